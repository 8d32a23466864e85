//! What a branch takes from the behaviors around it, and would lose by moving to another file.

use greenroom_engine::project::{Behavior, Content, Expr, Kind, Node, Project, Range};
use greenroom_engine::{Address, FUNCTIONS, Step, Type};

use super::{ItemId, Sheet};
use crate::document::names::lexer::{self, TokenKind};
use crate::document::names::{Mention, Sort, visit_node};
use crate::document::{Refusal, vocabulary};

pub(super) const STIMULUS: &str = "stimulus";

impl Sheet {
    /// Offers each free name in the item's own expressions to `visit`, which may replace it. The
    /// flag says whether it stands in `when`, which belongs to the enclosing behavior.
    pub(super) fn visit_names(
        &mut self,
        id: ItemId,
        mut visit: impl FnMut(&str, bool) -> Option<String>,
    ) {
        visit_node(&mut self[id].node, &mut |mention: Mention| {
            let in_when = mention.address.steps().first() == Some(&&Step::Field("when"));
            (mention.sort == Sort::Name).then(|| visit(mention.name, in_when)).flatten()
        });
    }

    /// Whether the branch reads `elapsed` or `dt` of a behavior above it.
    pub(super) fn reads_outer_clock(&mut self, id: ItemId) -> bool {
        let is_behavior = matches!(self[id].node, Node::Behavior(_));
        // A transition has the clock of its state.
        let is_machine = matches!(self[id].node, Node::States(_));
        let mut reads = false;
        self.visit_names(id, |name, in_when| {
            reads |= matches!(name, "elapsed" | "dt") && !is_machine && (in_when || !is_behavior);
            None
        });
        let children = if is_behavior { Vec::new() } else { self[id].children.clone() };
        reads || children.into_iter().any(|child| self.reads_outer_clock(child))
    }

    /// Replaces each `stimulus` that the branch inherits from above, and says if there was one.
    pub(super) fn replace_outer_stimulus(
        &mut self,
        project: &Project,
        id: ItemId,
        by: &str,
    ) -> Result<bool, Refusal> {
        let sources = stimulus_sources(&self[id].node, project);
        let inherits = !sources.contains(&true);
        let always_own = matches!(self[id].node, Node::Behavior(_)) && !sources.contains(&false);
        if !inherits && !always_own && self.mentions(id, STIMULUS) {
            return Refusal::because(
                "In this branch, stimulus is sometimes its own and sometimes that of the behavior \
                 above it, and no parameter can stand for that.",
            );
        }
        let mut found = false;
        self.visit_names(id, |name, in_when| {
            let is_outer = name == STIMULUS && (inherits || in_when);
            found |= is_outer;
            is_outer.then(|| by.to_owned())
        });
        for child in if inherits { self[id].children.clone() } else { Vec::new() } {
            found |= self.replace_outer_stimulus(project, child, by)?;
        }
        Ok(found)
    }

    /// Whether an expression anywhere in the branch has that free name.
    pub(super) fn mentions(&self, id: ItemId, name: &str) -> bool {
        let mut found = false;
        visit_node(&mut self.branch(id), &mut |mention: Mention| {
            found |= mention.sort == Sort::Name && mention.name == name;
            None
        });
        found
    }

    /// Whether something above the item gives it a `stimulus`.
    pub(super) fn inherits_stimulus(&self, project: &Project, id: ItemId) -> bool {
        self.ancestors(id).skip(1).any(|above| gives_stimulus(&self[above].node, project))
    }

    /// Whether the item cannot run anyway while the `stimulus` from above is `none`. Only then does
    /// it make no difference that an argument of `none` stops a behavior.
    pub(super) fn needs_outer_stimulus(&self, project: &Project, id: ItemId) -> bool {
        for above in self.ancestors(id) {
            let node = &self[above].node;
            let gives = gives_stimulus(node, project);
            if matches!(node, Node::Behavior(it) if stops_without_stimulus(it))
                && !(gives && above == id)
            {
                return true;
            }
            if gives && above != id {
                break;
            }
        }
        false
    }

    pub(super) fn new_behavior(&mut self, behavior: Behavior) -> ItemId {
        self.adopt(Node::Behavior(Box::new(behavior)), Address::TOP)
    }
}

fn stops_without_stimulus(behavior: &Behavior) -> bool {
    let target = match &behavior.range {
        Some(Range::Within(range) | Range::Beyond(range)) => Some(&range.target),
        _ => None,
    };
    behavior.while_.iter().chain(target).any(|expr| expr.0.trim() == STIMULUS)
}

pub(super) fn gives_stimulus(node: &Node, project: &Project) -> bool {
    stimulus_sources(node, project).contains(&true)
}

/// For each condition that could set the node's `stimulus`, whether it gives an object.
fn stimulus_sources(node: &Node, project: &Project) -> Vec<bool> {
    let conditions: Vec<_> = match node {
        Node::Behavior(behavior) => behavior.when.iter().collect(),
        Node::States(machine) => machine.transitions.iter().flat_map(|it| &it.when).collect(),
        _ => Vec::new(),
    };
    conditions.into_iter().map(|condition| gives_object(condition, project)).collect()
}

/// A condition gives an object if one of the terms that `and` and `or` join is an object.
fn gives_object(condition: &Expr, project: &Project) -> bool {
    let tokens = lexer::tokens(&condition.0);
    let outermost: Vec<_> = tokens.iter().filter(|token| token.call.is_none()).collect();
    outermost.split(|token| matches!(token.text, "and" | "or")).any(|term| {
        let is_test = |text: &str| text == "not" || text.starts_with(['<', '>', '=', '!']);
        let last = term.iter().rfind(|it| matches!(it.kind, TokenKind::Name | TokenKind::Variable));
        !term.iter().any(|token| is_test(token.text))
            && last.is_some_and(|token| is_object(token.kind, token.text, project))
    })
}

fn is_object(kind: TokenKind, name: &str, project: &Project) -> bool {
    if kind == TokenKind::Variable {
        return project.files().filter_map(|file| file.content()).any(|content| match content {
            Content::Actor(actor) => actor.vars.get(name).is_some_and(|first| first.0 == "none"),
            Content::Manifest(top) => top.vars.get(name).is_some_and(|first| first.0 == "none"),
            _ => false,
        });
    }
    if let Some(Content::Precondition(test)) =
        project.find(Kind::Precondition, name).and_then(|file| file.content())
    {
        return test.stimulus.is_some();
    }
    match vocabulary(project).queries.iter().find(|query| query.name == name) {
        Some(query) => query.returns == Type::Object,
        None => FUNCTIONS
            .iter()
            .all(|function| function.name != name || function.returns == Type::Object),
    }
}
