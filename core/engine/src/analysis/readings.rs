//! What an actor's tree reads that can be changed from outside: events, and variables in conditions.

use std::collections::{BTreeMap, BTreeSet};

use super::tokens::{Token, TokenKind, thresholds, tokens};
use crate::base::{Address, Step};
use crate::program::{ActorId, Program};
use crate::project::model::{Sort, Visitor};
use crate::project::{Content, Expr, Kind, Node, Project};

/// What one actor's tree reads, in its own files and in the preconditions that they call.
#[derive(Debug, Default, PartialEq)]
pub struct Readings {
    /// The events that it listens for.
    pub events: BTreeSet<String>,
    /// The variables of `self` in its conditions.
    pub own: BTreeMap<String, Compared>,
    /// Those of `world`.
    pub world: BTreeMap<String, Compared>,
    /// Free names that have yet to be looked up as preconditions.
    calls: Vec<String>,
}

/// What a variable is compared with.
#[derive(Debug, Default, PartialEq)]
pub struct Compared {
    /// Thresholds.
    pub numbers: Vec<f64>,
    /// With their quotes.
    pub texts: BTreeSet<String>,
}

impl Readings {
    /// `program` is that of `project`.
    pub fn of(actor: ActorId, program: &Program, project: &Project) -> Self {
        let (mut readings, top) = (Self::default(), &Address::TOP);
        let nodes = program.nodes(actor).map(|id| program.node(id));
        let paths = BTreeSet::from_iter(
            nodes.flat_map(|it| it.file().into_iter().chain([it.written_at().0])),
        );
        for content in paths.into_iter().filter_map(|path| project.file(path)?.content()) {
            match content {
                Content::Behavior(it) => readings.node(&mut Node::Behavior(it.clone()), top),
                Content::Actor(it) => readings.node(&mut it.run.clone().unwrap_or_default(), top),
                _ => {}
            }
        }
        let mut seen = BTreeSet::new();
        while let Some(name) = readings.calls.pop() {
            let file = seen.insert(name.clone()).then(|| project.find(Kind::Precondition, &name));
            if let Some(Content::Precondition(test)) = file.flatten().and_then(|it| it.content()) {
                test.rules.iter().chain(&test.stimulus).for_each(|it| readings.read(it, true));
            }
        }
        readings
    }

    fn read(&mut self, expr: &Expr, is_condition: bool) {
        let tokens = tokens(&expr.0);
        let thresholds = thresholds(&tokens);
        for (at, token) in tokens.iter().enumerate() {
            match (token.kind, &tokens[..at]) {
                (TokenKind::Name, _) => self.calls.push(token.text.to_owned()),
                (TokenKind::Text, [.., Token { text: "event", .. }, _]) => {
                    self.events.insert(token.text[1..token.text.len() - 1].replace("''", "'"));
                }
                (TokenKind::Variable, [.., owner, _]) if is_condition => {
                    let variables = match owner.text {
                        "self" => &mut self.own,
                        "world" => &mut self.world,
                        _ => continue,
                    };
                    let compared = variables.entry(token.text.to_owned()).or_default();
                    let beside =
                        thresholds.iter().filter(|it| it.sign == at + 1 || it.sign + 3 == at);
                    compared.numbers.extend(beside.map(|it| it.value));
                    if let [Token { text: "==" | "!=", .. }, other, ..] = &tokens[at + 1..] {
                        compared.numbers.extend(other.number());
                        compared
                            .texts
                            .extend((other.kind == TokenKind::Text).then(|| other.text.to_owned()));
                    }
                }
                _ => {}
            }
        }
    }
}

fn is_in(fields: &[&'static str], at: &Address) -> bool {
    let owner = at.split_last().and_then(|(owner, _)| owner.split_last());
    matches!(owner, Some((_, Step::Field(field))) if fields.contains(field))
}

impl Visitor for Readings {
    fn name_via(&mut self, sort: Sort, name: &mut String, at: &Address, _: &str) {
        let is_handled =
            || at.split_last().is_some_and(|(handler, _)| is_in(&["on_event"], handler));
        if sort == Sort::Event && (is_in(&["takes"], at) || is_handled()) {
            self.events.insert(name.clone());
        }
    }

    fn expr(&mut self, expr: &mut Expr, at: &Address) {
        self.read(expr, is_in(&["when", "while", "until"], at) || expr.0.contains(['<', '>', '=']));
    }

    fn node(&mut self, node: &mut Node, at: &Address) {
        match node {
            Node::Disabled(_) => return,
            Node::Check(condition) => self.read(condition, true),
            _ => node.visit_settings(at, self),
        }
        for child in node.children_mut(at) {
            crate::base::deeper(|| self.node(child.node, &child.address));
        }
    }
}
