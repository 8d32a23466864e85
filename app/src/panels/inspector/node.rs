//! The form for each kind of node.

use egui::{Sense, Ui};
use greenroom_engine::Address;
use greenroom_engine::project::{Code, Expr, Kind, Map, Node, Outcome, Transition, Use};

use super::fields::{self, list_heading, row};
use super::form::Form;
use crate::document::Edit;
use crate::document::sheet::{Capacity, ItemId, Sheet};
use crate::panels::graph::palette;
use crate::panels::{Command, kinds};
use crate::widgets::picker::{self, Choice, Picker};
use crate::widgets::theme::colors;
use crate::widgets::{self, Row, icon};

const ANY_STATE: &str = "Any other state";

impl Form<'_, '_> {
    pub(crate) fn node(&mut self, ui: &mut Ui, sheet: &Sheet, id: ItemId, node: &mut Node) {
        let at = &sheet[id].address;
        match node {
            Node::Behavior(behavior) => self.behavior(ui, behavior, id, at),
            Node::Use(call) => self.use_node(ui, sheet, call, at),
            Node::Code(code) => self.code(ui, sheet, code, at),
            Node::Check(condition) => self.labelled(ui, "Condition", "", condition, at),
            Node::Wait(seconds) => self.labelled(ui, "Seconds", "", seconds, at),
            Node::Do(actions) => {
                self.actions(ui, ["Actions", "Performed in order, in one instant."], actions, at)
            }
            Node::Repeat(repeat) => fields::optional_number(
                ui,
                "Times",
                "It succeeds after so many successes. Without, it goes on for ever.",
                &mut repeat.times,
                3,
            ),
            Node::Jobs(jobs) => self.jobs(ui, jobs, at),
            Node::Satisfy(satisfy) => self.satisfy(ui, satisfy, at),
            Node::Transfer(legs) => self.transfer(ui, legs, at),
            Node::States(machine) => {
                self.transitions(ui, &sheet.state_names(id), &mut machine.transitions, at)
            }
            list if Capacity::of(list) == Capacity::Many => {
                let (current, lists) = (
                    kinds::of_node(list).name,
                    palette::lists().map(|it| (kinds::of_node(&it).name, it)),
                );
                if let Some(other) = row(ui, "Kind", "", |ui| {
                    picker::options(ui, "Kind", current, ui.available_width(), lists)
                }) {
                    *list = other;
                }
            }
            _ => {}
        }
    }

    fn use_node(&mut self, ui: &mut Ui, sheet: &Sheet, call: &mut Use, at: &Address) {
        let (document, mut alias) = (self.document, call.alias.clone());
        row(ui, "Alias", "A behavior's name, unless a map or override says otherwise.", |ui| {
            self.name(ui, "Alias", &mut alias, &at.field("alias"), || palette::aliases(document));
        });
        let params = palette::params_of(document, &call.alias);
        let inputs = params.iter().map(|(name, ty)| (name, ty.to_string(), String::new()));
        self.arguments(ui, &mut call.with, at, inputs.collect());
        if alias != call.alias
            && let Node::Use(mut other) = palette::use_of(document, sheet, &alias)
        {
            keep_values(&call.with, &mut other.with);
            *call = other;
        }
        widgets::heading(
            ui,
            "Can mean",
            "The files that this alias stands for, for one actor or another.",
            |_| (),
        );
        let meanings = document.index().meanings(&call.alias);
        let paths: Vec<_> = meanings
            .iter()
            .filter_map(|name| Some((*name, document.path_of(Kind::Behavior, name)?)))
            .collect();
        for (name, path) in &paths {
            let row = Row {
                trailing: icon::ARROW_RIGHT.to_owned(),
                ..Row::new(icon::TREE_STRUCTURE, colors(ui).green, *name)
            };
            if row.show(ui, Sense::click()).clicked() {
                self.env.send(Command::Enter((*path).to_owned()));
            }
        }
        if paths.is_empty() && ui.button(format!("Create the behavior {}", call.alias)).clicked() {
            self.env.edit(Edit::Create { kind: Kind::Behavior, name: call.alias.clone() });
        }
    }

    fn code(&mut self, ui: &mut Ui, sheet: &Sheet, code: &mut Code, at: &Address) {
        let specs = &self.document.catalog().behaviors;
        let choices = || {
            specs
                .iter()
                .map(|it| Choice { help: it.note.clone(), ..Choice::plain(&it.name, it) })
                .collect()
        };
        let picked = row(ui, "Does", "", |ui| {
            picker::dropdown(ui, "Does", &code.name, || Picker::new(choices()))
        });
        let spec = specs.iter().find(|spec| spec.name == code.name);
        spec.into_iter().for_each(|spec| drop(widgets::hint(ui, &spec.note)));
        let inputs = spec.into_iter().flat_map(|spec| &spec.inputs).map(|input| {
            let hint = input.default.as_ref().map_or_else(|| input.ty.to_string(), Expr::to_string);
            (input.name.as_str(), hint, input.note.clone())
        });
        self.arguments(ui, &mut code.with, at, inputs.collect());
        if let Some(spec) = picked.filter(|spec| spec.name != code.name) {
            let mut other = palette::code_of(sheet, spec);
            keep_values(&code.with, &mut other.with);
            *code = other;
        }
    }

    /// A field for each input, given as name, hint and help, and for each argument that is none.
    pub(crate) fn arguments(
        &mut self,
        ui: &mut Ui,
        with: &mut Map<Expr>,
        owner: &Address,
        inputs: Vec<(&str, String, String)>,
    ) {
        let written = with.clone();
        let strays = written.keys().filter(|key| inputs.iter().all(|(name, ..)| name != key));
        let strays = strays.map(|key| [key, "", "Nothing asks for this. Empty it to remove it."]);
        for texts in inputs.iter().map(|(name, hint, help)| [*name, hint, help]).chain(strays) {
            let mut value = with.get(texts[0]).cloned();
            self.optional(ui, texts, &mut value, &owner.field("with").key(texts[0]));
            match value {
                Some(value) => with.insert(texts[0], value),
                None => with.0.retain(|(key, _)| key != texts[0]),
            }
        }
    }

    fn transitions(
        &mut self,
        ui: &mut Ui,
        states: &[&str],
        transitions: &mut Vec<Transition>,
        machine: &Address,
    ) {
        let add = list_heading(
            ui,
            "Transitions",
            "Tried in this order. They can also be dragged between states.",
        );
        let title =
            |it: &Transition| format!("{} → {}", it.from.as_deref().unwrap_or("any"), it.to);
        self.cards(
            ui,
            transitions,
            &machine.field("transitions"),
            title,
            |form, ui, transition, at| {
                form.transition(ui, states, transition, at);
            },
        );
        match states.last() {
            None => drop(widgets::hint(ui, "Add states first: they are this node's children.")),
            Some(last) if add.clicked() => {
                let mut transition = Transition::default();
                transition.to = (*last).to_owned();
                transitions.push(transition);
            }
            Some(_) => {}
        }
    }

    pub(crate) fn transition(
        &mut self,
        ui: &mut Ui,
        states: &[&str],
        transition: &mut Transition,
        at: &Address,
    ) {
        let named = || states.iter().map(|state| (*state, (*state).to_owned()));
        let origins =
            [(ANY_STATE, None)].into_iter().chain(named().map(|(text, state)| (text, Some(state))));
        let current = transition.from.as_deref().unwrap_or(ANY_STATE);
        if let Some(from) = row(ui, "From", "", |ui| {
            picker::options(ui, "From", current, ui.available_width(), origins)
        }) {
            transition.from = from;
        }
        if let Some(to) = row(ui, "To", "", |ui| {
            picker::options(ui, "To", &transition.to, ui.available_width(), named())
        }) {
            transition.to = to;
        }
        let moments = [
            ("While it runs", None),
            ("On success", Some(Outcome::Success)),
            ("On failure", Some(Outcome::Failure)),
        ];
        let current =
            moments.iter().find(|(_, on)| *on == transition.on).map_or("", |(text, _)| text);
        let picked = row(ui, "Taken", "", |ui| {
            picker::options(ui, "Taken", current, ui.available_width(), moments)
        });
        transition.on = picked.unwrap_or(transition.on);
        let when =
            ["When", "If there are any, one must hold. Here, elapsed is the time in the state."];
        self.conditions(ui, when, &mut transition.when, &at.field("when"));
    }
}

/// Carries over the arguments that the new choice has as well.
fn keep_values(old: &Map<Expr>, new: &mut Map<Expr>) {
    for (key, value) in &mut new.0 {
        old.get(key).into_iter().for_each(|kept| value.clone_from(kept));
    }
}
