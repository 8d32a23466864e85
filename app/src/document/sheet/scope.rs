//! What a branch takes from the behaviors around it, and would lose by moving to another file.

use greenroom_engine::project::{Behavior, Expr, Map, Node, Range};
use greenroom_engine::{Address, Step, Type, Vocabulary};

use super::{ItemId, Sheet};
use crate::document::Refusal;
use crate::document::names::{Mention, Sort, visit_node};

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
        types: &Types,
        id: ItemId,
        by: &str,
    ) -> Result<bool, Refusal> {
        let sources = stimulus_sources(&self[id].node, types);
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
            found |= self.replace_outer_stimulus(types, child, by)?;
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
    pub(super) fn inherits_stimulus(&self, types: &Types, id: ItemId) -> bool {
        self.ancestors(id).skip(1).any(|above| gives_stimulus(&self[above].node, types))
    }

    /// Whether the item cannot run anyway while the `stimulus` from above is `none`. Only then does
    /// it make no difference that an argument of `none` stops a behavior.
    pub(super) fn needs_outer_stimulus(&self, types: &Types, id: ItemId) -> bool {
        for above in self.ancestors(id) {
            let node = &self[above].node;
            let gives = gives_stimulus(node, types);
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

/// Asks the engine for the types of one file's expressions.
pub(super) struct Types<'a> {
    vocabulary: &'a Vocabulary,
    params: Vec<(String, Type)>,
}

impl<'a> Types<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary, params: &Map<Type>) -> Self {
        Self {
            vocabulary,
            params: params.iter().map(|(name, ty)| (name.to_owned(), *ty)).collect(),
        }
    }

    pub(super) fn of(&self, expr: &Expr) -> Option<Type> {
        self.vocabulary.type_of(expr, &self.params)
    }

    /// Refuses if it cannot be told which of these nodes give a `stimulus`.
    pub(super) fn check<'n>(&self, nodes: impl Iterator<Item = &'n Node>) -> Result<(), Refusal> {
        match nodes.flat_map(stimulus_conditions).find(|it| self.of(it).is_none()) {
            Some(condition) => Refusal::because(format!(
                "The condition \"{condition}\" has an error, so it is not known whether it gives \
                 a stimulus. Mend it first."
            )),
            None => Ok(()),
        }
    }
}

pub(super) fn gives_stimulus(node: &Node, types: &Types) -> bool {
    stimulus_sources(node, types).contains(&true)
}

/// For each condition that could set the node's `stimulus`, whether it gives an object.
fn stimulus_sources(node: &Node, types: &Types) -> Vec<bool> {
    stimulus_conditions(node).into_iter().map(|it| types.of(it) == Some(Type::Object)).collect()
}

fn stimulus_conditions(node: &Node) -> Vec<&Expr> {
    match node {
        Node::Behavior(behavior) => behavior.when.iter().collect(),
        Node::States(machine) => machine.transitions.iter().flat_map(|it| &it.when).collect(),
        _ => Vec::new(),
    }
}
