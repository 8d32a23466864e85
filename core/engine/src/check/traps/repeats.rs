//! `event('x', seconds)` holds for all those seconds, so a behavior that ends at once is run again in
//! every think. This warns unless the tree shows something that may prevent it.

use super::conditions::{self, BELONGINGS, Conditions, Recall, State, constant};
use super::{Spot, Warner};
use crate::check::trees::Forest;
use crate::expression::Term;
use crate::program::{
    Action, Kind, Node, NodeId, TestRule, Traits, Transition, UpdateRule, Writes,
};
use crate::project::Outcome;

#[derive(Clone, Copy, Default)]
struct Facts {
    /// It ends in the think in which it starts or, like `Transfer`, as soon as that has applied.
    is_instant: bool,
    /// What it sets. Counting up or down takes many runs to change a condition, so `Add` is left out.
    sets: State,
    /// What the conditions in it read.
    reads: State,
    /// What the conditions round it read, and those of the rivals that come before it.
    context: State,
}

pub(crate) fn check(forest: &Forest, warner: &mut Warner<'_>) {
    let mut trees = Trees {
        nodes: &forest.nodes,
        facts: vec![Facts::default(); forest.nodes.len()],
        conditions: Conditions::default(),
    };
    let ids = || (0..forest.nodes.len() as u32).map(NodeId);
    ids().rev().for_each(|id| trees.sum_up(id));
    ids().for_each(|id| trees.pass_down(id));
    ids().for_each(|id| trees.warn(id, warner));
}

struct Trees<'a> {
    nodes: &'a [Node],
    facts: Vec<Facts>,
    conditions: Conditions,
}

impl Trees<'_> {
    fn own_reads(&mut self, node: &Node) -> State {
        let mut reads = |terms: &mut dyn Iterator<Item = &Term>| {
            terms.fold(0, |all, term| all | self.conditions.of(term).reads)
        };
        let Traits { test, update, .. } = node.kind.traits();
        if let TestRule::Behavior(behavior) = test {
            let (rules, arguments) =
                (&behavior.rules, behavior.parameters().iter().map(|it| &*it.term));
            reads(&mut rules.when.iter().chain(&rules.while_).chain(&rules.until).chain(arguments))
        } else if let TestRule::Condition(term) = test {
            reads(&mut [term].into_iter())
        } else if let UpdateRule::Machine(transitions) = update {
            reads(&mut transitions.iter().flat_map(|it| &*it.when))
        } else {
            0
        }
    }

    fn sum_up(&mut self, id: NodeId) {
        let node = &self.nodes[id.index()];
        let reads = self.own_reads(node);
        let children = || node.children.iter().map(|child| self.facts[child.index()]);
        let is_zero = |term: &Term| constant(term).number().is_some_and(|seconds| seconds <= 0.0);
        let (is_instant, sets) = match node.kind.traits().update {
            UpdateRule::Behavior(behavior) => {
                let rules = &behavior.rules;
                let actions = [&rules.on_activate, &rules.on_update, &rules.on_deactivate];
                let is_instant = children().take(1).all(|run| run.is_instant)
                    || rules.timeout.as_ref().is_some_and(is_zero);
                (is_instant, sets(actions.into_iter().flatten()))
            }
            UpdateRule::Performs(actions) => (true, sets(actions.iter())),
            UpdateRule::MovesItems => (true, BELONGINGS),
            UpdateRule::Waits(seconds) => (is_zero(seconds), 0),
            UpdateRule::Sequence
            | UpdateRule::Fallback
            | UpdateRule::OneChild
            | UpdateRule::Repeats(Some(1)) => (children().all(|child| child.is_instant), 0),
            UpdateRule::Never
            | UpdateRule::Priority
            | UpdateRule::Goal
            | UpdateRule::Repeats(_)
            | UpdateRule::Machine(_)
            | UpdateRule::Unknown => (false, 0),
        };
        let own = Facts { is_instant, sets, reads, context: 0 };
        self.facts[id.index()] = children().fold(own, |all, child| Facts {
            sets: all.sets | child.sets,
            reads: all.reads | child.reads,
            ..all
        });
    }

    fn pass_down(&mut self, id: NodeId) {
        let node = &self.nodes[id.index()];
        let mut context = self.facts[id.index()].context | self.own_reads(node);
        for child in &node.children {
            self.facts[child.index()].context = context;
            if matches!(
                node.kind.traits().update,
                UpdateRule::Priority | UpdateRule::Goal | UpdateRule::Fallback
            ) {
                context |= self.facts[child.index()].reads;
            }
        }
    }

    fn warn<'w>(&mut self, id: NodeId, warner: &mut Warner<'w>) {
        let node = &self.nodes[id.index()];
        match node.kind.traits().update {
            UpdateRule::Behavior(behavior) if self.facts[id.index()].is_instant => {
                for (field, terms) in
                    [("when", &behavior.rules.when), ("while", &behavior.rules.while_)]
                {
                    for (position, term) in terms.iter().enumerate() {
                        let Some(recall) = self.repeating(term, id) else { continue };
                        let (path, address) = warner.settings(id);
                        report(warner, (path, address.field(field).index(position)), id, recall);
                    }
                }
                for parameter in behavior.parameters().iter().filter(|it| it.is_required) {
                    let Some(recall) = self.repeating(&parameter.term, id) else { continue };
                    let (path, address) = warner.spot(id);
                    let name = warner.text(parameter.name).unwrap_or_default();
                    let address = address.field("with").key(name);
                    report(warner, (path, address), id, recall);
                }
            }
            UpdateRule::Sequence if self.facts[id.index()].is_instant => {
                for child in &node.children {
                    let TestRule::Condition(term) = self.nodes[child.index()].kind.traits().test
                    else {
                        continue;
                    };
                    let Some(recall) = self.repeating(term, id) else { continue };
                    report(warner, warner.spot(*child), id, recall);
                }
            }
            UpdateRule::Machine(transitions) => self.warn_of_transitions(id, transitions, warner),
            UpdateRule::Behavior(_)
            | UpdateRule::Sequence
            | UpdateRule::Never
            | UpdateRule::Waits(_)
            | UpdateRule::Performs(_)
            | UpdateRule::MovesItems
            | UpdateRule::Priority
            | UpdateRule::Goal
            | UpdateRule::Fallback
            | UpdateRule::OneChild
            | UpdateRule::Repeats(_)
            | UpdateRule::Unknown => {}
        }
    }

    /// An instant state that leads straight back to where its transition applies.
    fn warn_of_transitions(
        &mut self,
        id: NodeId,
        transitions: &[Transition],
        warner: &mut Warner<'_>,
    ) {
        let states = &self.nodes[id.index()].children;
        let mut next = vec![None; states.len()];
        let on_success = || transitions.iter().filter(|it| it.on == Some(Outcome::Success));
        on_success().rev().for_each(|it| it.from.iter().for_each(|from| next[*from] = Some(it.to)));
        let from_any = on_success().find(|it| it.from.is_none()).map(|it| it.to);
        for transition in transitions.iter().filter(|it| it.on.is_none()) {
            let (state, next) = (states[transition.to], next[transition.to].or(from_any));
            if !self.facts[state.index()].is_instant || !transition.leaves(next.unwrap_or(0)) {
                continue;
            }
            for (position, term) in transition.when.iter().enumerate() {
                let Some(recall) = self.conditions.of(term).needs else { continue };
                if !self.is_held_back(state, recall)
                    && (next.is_some() || self.comes_again(id, recall))
                {
                    let (path, machine) = warner.spot(id);
                    let address =
                        machine.field("transitions").index(transition.written_at as usize);
                    report(warner, (path, address.field("when").index(position)), state, recall);
                }
            }
        }
    }

    /// The event in `condition` for which the instant node `id` runs more than once.
    fn repeating(&mut self, condition: &Term, id: NodeId) -> Option<Recall> {
        let recall = self.conditions.of(condition).needs?;
        (!self.is_held_back(id, recall) && self.comes_again(id, recall)).then_some(recall)
    }

    /// By a cooldown of its own or of its `run`, or since it sets what a condition reads.
    fn is_held_back(&self, id: NodeId, recall: Recall) -> bool {
        let Facts { sets, reads, context, .. } = self.facts[id.index()];
        let run = |node: &&Node| {
            let runs_first = matches!(
                node.kind.traits().update,
                UpdateRule::Behavior(_) | UpdateRule::Sequence | UpdateRule::Repeats(_)
            );
            Some(&self.nodes[node.children.first().filter(|_| runs_first)?.index()])
        };
        sets & (reads | context) != 0
            || std::iter::successors(Some(&self.nodes[id.index()]), run)
                .any(|node| cools_down(node, recall))
    }

    /// Whether `id`, having succeeded, is tested again by the next think.
    fn comes_again(&self, mut id: NodeId, recall: Recall) -> bool {
        while let Some(above) = self.nodes[id.index()].parent {
            let (parent, facts) = (&self.nodes[above.index()], self.facts[above.index()]);
            let is_first = parent.children.first() == Some(&id);
            let ends_too = match parent.kind.traits().update {
                UpdateRule::Priority => return true,
                UpdateRule::Repeats(times) if times != Some(1) => return true,
                UpdateRule::Behavior(_) | UpdateRule::Goal if !is_first => return true,
                UpdateRule::Behavior(_) | UpdateRule::Sequence => {
                    let is_instant = facts.is_instant || matches!(parent.kind, Kind::Behavior(_));
                    is_instant
                        && !cools_down(parent, recall)
                        && !(facts.is_instant && self.is_held_back(above, recall))
                }
                UpdateRule::Goal
                | UpdateRule::Fallback
                | UpdateRule::OneChild
                | UpdateRule::Repeats(_) => true,
                UpdateRule::Machine(transitions) => {
                    is_first
                        && !transitions
                            .iter()
                            .any(|it| it.on == Some(Outcome::Success) && it.leaves(0))
                }
                UpdateRule::Never
                | UpdateRule::Waits(_)
                | UpdateRule::Performs(_)
                | UpdateRule::MovesItems
                | UpdateRule::Unknown => false,
            };
            if !ends_too {
                return false;
            }
            id = above;
        }
        true
    }
}

fn sets<'a>(actions: impl Iterator<Item = &'a Action>) -> State {
    actions.fold(0, |all, action| match action.writes() {
        Writes::Variable { variable, adds: false } => all | conditions::variable(variable),
        Writes::Jobs | Writes::Local => all | BELONGINGS,
        Writes::Variable { adds: true, .. } | Writes::Nothing => all,
    })
}

/// An event counts up to exactly its seconds, so an equal cooldown is too short. A computed one is trusted.
fn cools_down(node: &Node, recall: Recall) -> bool {
    let Kind::Behavior(behavior) = &node.kind else { return false };
    behavior.rules.limit.is_some()
        || behavior.rules.cooldown.as_ref().is_some_and(|cooldown| {
            constant(cooldown)
                .number()
                .is_none_or(|cooldown| cooldown > recall.seconds.unwrap_or(0.0))
        })
}

fn report<'w>(warner: &mut Warner<'w>, spot: Spot<'w>, id: NodeId, recall: Recall) {
    let event = recall.event.and_then(|event| warner.text(event));
    let event = event.map_or("...".to_owned(), |event| format!("'{}'", event.replace('\'', "''")));
    let seconds = recall.seconds.map_or("...".to_owned(), |seconds| seconds.to_string());
    let message = format!(
        "{} ends at once while `event({event}, {seconds})` goes on holding, so it runs again for the same event",
        warner.name(id, "this behavior")
    );
    let longer = recall.seconds.map_or("those seconds".to_owned(), |seconds| seconds.to_string());
    let help = format!(
        "give it a `cooldown` of more than {longer}, or write `event({event})`, which holds for one think"
    );
    warner.warn(spot, message, help);
}
