//! One arm for each kind of node in each of three: its look, its summary and its form.

use egui::Ui;
use greenroom_engine::project::Node;

use super::summary::Summary;
use crate::commands::Tint;
use crate::document::{GraphDocument, ItemId};
use crate::panels::inspector::form::{Form, fields, row};
use crate::widgets::{icon, picker};

pub(crate) struct NodeLook {
    pub glyph: &'static str,
    pub tint: Tint,
}

pub(crate) fn look_of_node(node: &Node) -> NodeLook {
    let (glyph, tint): (_, Tint) = match node {
        Node::Behavior(_) => (icon::DIAMOND, |c| c.green),
        Node::Use(_) => (icon::ARROW_SQUARE_OUT, |c| c.teal),
        Node::Code(_) => (icon::LIGHTNING, |c| c.pink),
        Node::Check(_) => (icon::QUESTION, |c| c.yellow),
        Node::Do(_) => (icon::PENCIL_SIMPLE_LINE, |c| c.pink),
        Node::Wait(_) => (icon::TIMER, |c| c.weak),
        Node::Idle => (icon::MOON, |c| c.weak),
        Node::Prioritized(_) => (icon::RANKING, |c| c.violet),
        Node::Sequential(_) => (icon::LIST_NUMBERS, |c| c.violet),
        Node::Selector(_) => (icon::GIT_FORK, |c| c.violet),
        Node::Random(_) => (icon::DICE_FIVE, |c| c.violet),
        Node::Acts(_) => (icon::LADDER_SIMPLE, |c| c.yellow),
        Node::Repeat(_) => (icon::REPEAT, |c| c.violet),
        Node::States(_) => (icon::GRAPH, |c| c.red),
        Node::Jobs(_) => (icon::LIST_CHECKS, |c| c.teal),
        Node::Satisfy(_) => (icon::STOREFRONT, |c| c.teal),
        Node::Transfer(_) => (icon::ARROWS_LEFT_RIGHT, |c| c.pink),
    };
    NodeLook { glyph, tint }
}

impl Summary {
    /// What the node's card says. `is_act` is whether its parent is an `Acts`.
    pub(crate) fn of(node: &Node, is_act: bool) -> Self {
        let mut card = Self { title: node.kind_name().to_owned(), lines: Vec::new() };
        match node {
            Node::Behavior(behavior) => {
                if !behavior.name.is_empty() {
                    card.title.clone_from(&behavior.name);
                }
                if !behavior.params.is_empty() {
                    card.line("takes", behavior.params.keys().collect::<Vec<_>>().join(", "));
                }
                card.rules(behavior, is_act);
            }
            Node::Use(call) => card.call(&call.alias, &call.with),
            Node::Code(code) => card.call(&code.name, &code.with),
            Node::Check(condition) => card.line("", condition),
            Node::Wait(seconds) => card.line("", format!("{seconds} s")),
            Node::Do(actions) => card.actions("", actions),
            Node::Jobs(jobs) => card.line("accepts", jobs.accepts.join(", ")),
            Node::Satisfy(satisfy) => {
                card.line("need", &satisfy.need);
                satisfy.within.iter().for_each(|distance| card.line("within", distance));
            }
            Node::Transfer(legs) => legs.iter().for_each(|leg| card.leg(leg)),
            Node::Repeat(repeat) => card.line(
                "",
                repeat.times.map_or("for ever".to_owned(), |times| format!("{times} times")),
            ),
            Node::Idle
            | Node::Prioritized(_)
            | Node::Sequential(_)
            | Node::Selector(_)
            | Node::Random(_)
            | Node::Acts(_)
            | Node::States(_) => {}
        }
        card
    }
}

impl Form<'_, '_> {
    pub(crate) fn node(&mut self, ui: &mut Ui, graph: &GraphDocument, id: ItemId, node: &mut Node) {
        let at = &graph[id].address;
        match node {
            Node::Behavior(behavior) => self.behavior(ui, behavior, id, at),
            Node::Use(call) => self.use_node(ui, graph, call, at),
            Node::Code(code) => self.code(ui, graph, code, at),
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
                self.transitions(ui, &graph.state_names(id), &mut machine.transitions, at)
            }
            Node::Prioritized(_)
            | Node::Sequential(_)
            | Node::Selector(_)
            | Node::Random(_)
            | Node::Acts(_) => {
                let lists =
                    [Node::Prioritized, Node::Sequential, Node::Selector, Node::Random, Node::Acts]
                        .map(|list| list(Vec::new()));
                let (current, lists) = (node.kind_name(), lists.map(|it| (it.kind_name(), it)));
                if let Some(other) = row(ui, "Kind", "", |ui| {
                    picker::options(ui, "Kind", current, ui.available_width(), lists)
                }) {
                    *node = other;
                }
            }
            Node::Idle => {}
        }
    }
}
