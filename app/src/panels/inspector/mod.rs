//! The inspector: a form for whatever is selected.

mod actor;
mod catalog;
mod form;
mod level;
mod level_several;
mod level_variables;
mod nodes;
mod precondition;
mod scenario;
mod script;
mod vary;

use egui::{Frame, Id, RichText, ScrollArea, Ui};
use greenroom_engine::project::{Kind, Node};
use greenroom_engine::{Address, Problem};

use crate::commands::{Env, MenuCommand, Part, Selection, Tint, look_of_file};
use crate::document::{Edit, GraphDocument, ItemId, Model, TreeEdit, stem};
use crate::panels::common::messages;
use crate::widgets::{self, colors, icon, theme};
use form::Form;

pub(crate) use form::{alias_targets, guesses};
pub(crate) use nodes::{Line, Summary, look_of_node, palette};

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    let Selection { path, part } = &env.focus.selection;
    let subject = env.focus.item(env.document).map(|(_, id)| id);
    ScrollArea::vertical().id_salt((path, subject)).auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(10).show(ui, |ui| {
            let Some(model) = env.document.model(path) else { return unreadable(ui, env, path) };
            let problems = env.document.problems_in(path).cloned().collect();
            let document = env.document;
            let (renames, removed) = (Vec::new(), None);
            let mut form = Form { env, document, path: path.clone(), problems, renames, removed };
            match document.graph(path) {
                Some(graph) => form.part_of_graph(ui, &graph, part, &model),
                None => form.file(ui, &model, part),
            }
            form.problems.iter().for_each(|problem| messages::note(ui, problem));
            form.renames.into_iter().for_each(|rename| form.env.send(rename));
        });
    });
}

impl Form<'_, '_> {
    fn title(&mut self, ui: &mut Ui, (glyph, tint): (&str, Tint), title: &str, help: &str) {
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), 26.0),
            egui::Layout::right_to_left(egui::Align::Center),
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                for menu_command in
                    [MenuCommand::Delete, MenuCommand::FindUsages, MenuCommand::Rename]
                {
                    if menu_command.applies(self.env) {
                        self.env.tool(ui, menu_command);
                    }
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.label(RichText::new(glyph).size(18.0).color(tint(colors(ui))));
                    ui.add_space(7.0);
                    ui.add(
                        egui::Label::new(RichText::new(title).font(theme::strong(15.0))).truncate(),
                    );
                });
            },
        );
        widgets::hint(ui, help);
        ui.add_space(4.0);
    }

    fn file_title(&mut self, ui: &mut Ui) {
        let (path, kind) = (self.path.clone(), Kind::of(&self.path).unwrap_or(Kind::Manifest));
        let look = look_of_file(kind);
        let title = if kind == Kind::Manifest { look.name } else { stem(&path) };
        self.title(ui, (look.glyph, look.tint), title, look.help);
    }

    fn file(&mut self, ui: &mut Ui, model: &Model, part: &Part) {
        let (top, mut edited) = (&Address::TOP, model.clone());
        match part {
            Part::Spawn(_) => self.title(
                ui,
                (icon::MAP_PIN, |c| c.pink),
                "Spawn",
                "Who stands here at the start.",
            ),
            Part::Wall(_) => {
                self.title(ui, (icon::WALL, |c| c.weak), "Wall", "Blocks walking, sight and shots.")
            }
            Part::Zone(_) => self.title(
                ui,
                (icon::SELECTION, |c| c.teal),
                "Zone",
                "An area that expressions can name, as in inside(self, yard).",
            ),
            Part::Path(_) => self.title(
                ui,
                (icon::BEZIER_CURVE, |c| c.teal),
                "Path",
                "A curve that follow_spline can walk.",
            ),
            Part::Several(parts) => self.title(
                ui,
                (icon::SELECTION_PLUS, |c| c.accent),
                &level_several::title(parts),
                "A change here is made to all of them.",
            ),
            _ => self.file_title(ui),
        }
        match &mut edited {
            Model::Manifest(manifest) => self.manifest(ui, manifest),
            Model::Precondition(test) => self.precondition(ui, test),
            Model::Actor(actor) => self.actor(ui, actor),
            Model::Scenario(scenario) => self.scenario(ui, scenario, part),
            Model::Catalog(catalog) => self.catalog(ui, catalog),
            Model::Aliases(aliases) => {
                self.note(ui, &mut aliases.note, top);
                let map = ["Aliases", "The file that each alias means. None removes its nodes."];
                self.alias_map(ui, map, &mut aliases.map, &top.field("map"));
            }
            Model::Behavior(_) | Model::Layout(_) | Model::SandboxView(_) => {}
        }
        if edited != *model {
            self.submit(Edit::replace(&self.path, edited));
        }
    }

    fn part_of_graph(&mut self, ui: &mut Ui, graph: &GraphDocument, part: &Part, model: &Model) {
        let id = match part {
            Part::Items(items) if items.len() > 1 => return self.several(ui, items.len()),
            Part::Frame(index) => return self.comment(ui, graph, *index),
            Part::Items(items) => items.first().copied(),
            Part::Transition { machine, .. } => Some(*machine),
            _ => None,
        };
        let id = id.filter(|id| graph.get(*id).is_some()).unwrap_or(GraphDocument::ROOT);
        self.problems.retain(|problem| graph.item_at(&problem.address) == id);
        if id == GraphDocument::ROOT && graph.actor.is_some() {
            return self.file(ui, model, &Part::File);
        }
        let mut node = graph[id].node.clone();
        match (part, &mut node) {
            (Part::Transition { index, .. }, Node::States(machine))
                if *index < machine.transitions.len() =>
            {
                self.title(
                    ui,
                    (icon::FLOW_ARROW, |c| c.red),
                    "Transition",
                    "A way from one state to another.",
                );
                let at = graph[id].address.field("transitions").index(*index);
                self.transition(
                    ui,
                    &graph.state_paths(self.document, id),
                    &mut machine.transitions[*index],
                    &at,
                );
            }
            (_, node) => {
                self.node_title(ui, node, id);
                self.node(ui, graph, id, node);
            }
        }
        if node != graph[id].node {
            self.submit(Edit::tree(&self.path, TreeEdit::Set { item: id, node }));
        }
    }

    fn node_title(&mut self, ui: &mut Ui, node: &Node, id: ItemId) {
        if id == GraphDocument::ROOT {
            return self.file_title(ui);
        }
        let kind = look_of_node(node);
        self.title(ui, (kind.glyph, kind.tint), node.kind_name(), node.help());
    }

    fn several(&mut self, ui: &mut Ui, count: usize) {
        self.problems.clear();
        let help = "Drag them together, or select a single one to edit it.";
        self.title(ui, (icon::SELECTION, |c| c.weak), &widgets::counted(count, "node"), help);
    }

    fn comment(&mut self, ui: &mut Ui, graph: &GraphDocument, index: usize) {
        self.problems.clear();
        self.title(
            ui,
            (icon::CHAT_TEXT, |c| c.yellow),
            "Comment",
            "It follows the branches that it is drawn round.",
        );
        let mut frames = graph.frames.clone();
        let (id, revision) = (Id::new(("comment", index)), self.document.revision());
        let Some(frame) = frames.get_mut(index) else { return };
        let field =
            widgets::text_field(ui, id, &mut frame.text, "Comment", "What these branches are for");
        // A new comment takes the keyboard, once.
        if frame.text.is_empty() && ui.data(|data| data.get_temp(id)) != Some(revision) {
            ui.data_mut(|data| data.insert_temp(id, revision));
            field.request_focus();
        }
        if field.changed() {
            self.env.edit(Edit::tree(&self.path, TreeEdit::Frames(frames)));
        }
    }
}

/// Stands in for a file that cannot be parsed: its errors, and the lines that they are in.
pub(crate) fn unreadable(ui: &mut Ui, env: &Env, path: &str) {
    let Some(file) = env.document.project().file(path) else { return };
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.label(RichText::new(format!("{path} cannot be read")).font(theme::strong(14.0)));
    widgets::hint(
        ui,
        "It is left exactly as it is. Once it is mended on disk, it opens here by itself.",
    );
    let problems: Vec<Problem> = Model::read(file).err().unwrap_or_default();
    for problem in problems.iter().take(5) {
        messages::note(ui, problem);
        let line: String = problem.source_line.trim().chars().take(200).collect();
        ui.label(RichText::new(format!("{}:  {line}", problem.line)).monospace().weak());
    }
}
