//! The form for a catalog: what a game's code provides.

use egui::Ui;
use greenroom_engine::project::{Catalog, Code, CodeSpec, Input, Node, QuerySpec, Use};
use greenroom_engine::{Address, Type};

use crate::document::fresh_name;
use crate::panels::inspector::form::{Form, list_heading, row, type_dropdown};
use crate::widgets::picker;

const INPUTS: [&str; 2] = ["Inputs", "In the order in which the code reads them."];

impl Form<'_, '_> {
    pub(crate) fn catalog(&mut self, ui: &mut Ui, catalog: &mut Catalog) {
        let top = &Address::TOP;
        self.note(ui, &mut catalog.note, top);
        if list_heading(ui, "Code behaviors", "What Code nodes can name.").clicked() {
            let name =
                fresh_name("behavior", |name| catalog.behaviors.iter().any(|it| it.name == name));
            catalog.behaviors.push(CodeSpec::new(&name, "", []));
        }
        self.cards(
            ui,
            &mut catalog.behaviors,
            &top.field("behaviors"),
            |it| it.name.clone(),
            |form, ui, code, at| {
                form.name_and_note(ui, &mut code.name, &mut code.note, at);
                form.inputs(ui, INPUTS, &mut code.inputs, &at.field("inputs"));
                form.inputs(
                    ui,
                    ["Outputs", "What it hands to the Into of its node."],
                    &mut code.outputs,
                    &at.field("outputs"),
                );
                form.stand_in(ui, &mut code.stand_in, &at.field("stand_in"));
            },
        );
        if list_heading(ui, "Queries", "What expressions can ask the game.").clicked() {
            let name = fresh_name("query", |name| catalog.queries.iter().any(|it| it.name == name));
            catalog.queries.push(QuerySpec::new(&name, "", [], Type::Bool));
        }
        self.cards(
            ui,
            &mut catalog.queries,
            &top.field("queries"),
            |it| it.name.clone(),
            |form, ui, query, at| {
                form.name_and_note(ui, &mut query.name, &mut query.note, at);
                row(ui, "Returns", "", |ui| type_dropdown(ui, "Returns", &mut query.returns));
                form.inputs(ui, INPUTS, &mut query.inputs, &at.field("inputs"));
                let stand_in = ["Stand-in", "none", "What the sandbox answers in its place."];
                form.optional(ui, stand_in, &mut query.stand_in, &at.field("stand_in"));
            },
        );
        if list_heading(ui, "Events", "Those that the game sends with fields.").clicked() {
            let name = fresh_name("event", |name| catalog.events.iter().any(|it| it.name == name));
            catalog.events.push(greenroom_engine::project::EventSpec::new(&name, "", []));
        }
        self.cards(
            ui,
            &mut catalog.events,
            &top.field("events"),
            |it| it.name.clone(),
            |form, ui, event, at| {
                form.name_and_note(ui, &mut event.name, &mut event.note, at);
                form.inputs(
                    ui,
                    ["Fields", "What its messages carry."],
                    &mut event.inputs,
                    &at.field("inputs"),
                );
            },
        );
    }

    /// A stand-in with a tree of its own is made as a behavior, and named here.
    fn stand_in(&mut self, ui: &mut Ui, stand_in: &mut Option<Node>, at: &Address) {
        let options = [
            ("None", None),
            ("Use", Some(Node::Use(Use::default()))),
            ("Code", Some(Node::Code(Code::default()))),
        ];
        let current = stand_in.as_ref().map_or("None", Node::kind_name);
        let help = "What the sandbox runs in its place, with the inputs as parameters.";
        let picked = row(ui, "Stand-in", help, |ui| {
            picker::options(ui, "Stand-in", current, ui.available_width(), options)
        });
        match stand_in {
            Some(Node::Use(call)) => self.late_call(ui, &mut call.alias, &mut call.with, None, at),
            Some(Node::Code(code)) => {
                let specs = &self.document.catalog().behaviors;
                row(ui, "Does", "", |ui| {
                    self.name(ui, "Does", &mut code.name, &at.field("name"), || {
                        specs.iter().map(|it| &*it.name)
                    })
                });
                let inputs = specs
                    .iter()
                    .filter(|spec| spec.name == code.name)
                    .flat_map(|spec| &spec.inputs);
                let inputs = inputs
                    .map(|input| (&*input.name, input.ty.to_string(), input.note.clone()))
                    .collect();
                self.arguments(ui, &mut code.with, at, inputs);
            }
            _ => {}
        }
        if let Some(other) =
            picked.filter(|it| it.as_ref().map_or("None", Node::kind_name) != current)
        {
            *stand_in = other;
        }
    }

    fn name_and_note(&mut self, ui: &mut Ui, name: &mut String, note: &mut String, at: &Address) {
        row(ui, "Name", "As the game's code spells it.", |ui| {
            self.text(ui, "Name", name, &at.field("name"))
        });
        self.note(ui, note, at);
    }

    fn inputs(
        &mut self,
        ui: &mut Ui,
        [title, help]: [&str; 2],
        inputs: &mut Vec<Input>,
        at: &Address,
    ) {
        let has_defaults = title == INPUTS[0];
        if list_heading(ui, title, help).clicked() {
            let name = fresh_name("input", |name| inputs.iter().any(|it| it.name == name));
            inputs.push(Input::required(&name, Type::Object, ""));
        }
        self.cards(
            ui,
            inputs,
            at,
            |it| it.name.clone(),
            |form, ui, input, at| {
                form.name_and_note(ui, &mut input.name, &mut input.note, at);
                row(ui, "Type", "", |ui| type_dropdown(ui, "Type", &mut input.ty));
                let default = ["Default", "required", "Used when the input is left out."];
                if has_defaults {
                    form.optional(ui, default, &mut input.default, &at.field("default"));
                }
            },
        );
    }
}
