//! A quick way to see that a pending node cannot be Ready.
//!
//! Most tests fail at a plain condition on the agent itself. Those conditions are gathered here for
//! whole branches, so that a think passes over a branch with a few comparisons.

use crate::base::{Type, Value, deeper};
use crate::expression::{Builtin, Comparison, Term};
use crate::program::tree::{Actor, Layout, Node, NodeId, TestRule};

/// A longer guard would cost more than the test that it spares.
const MOST_CLAUSES: usize = 24;

/// The node can be Ready only if one of the clauses holds. Without a guard, only the test can tell.
pub(super) type Guard = Option<Box<[Clause]>>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Clause {
    /// The agent's number at `offset` is from `low` to `high`.
    Between {
        offset: u32,
        low: f64,
        high: f64,
    },
    /// The agent's `Bool` at `offset` has that value, or its `Object` has been set.
    Flag {
        offset: u32,
        is_set: bool,
    },
    HasEvents,
    HasJobs,
}

/// Those of one tree.
pub(super) struct Clauses {
    first: u32,
    all: Vec<Guard>,
}

impl Clauses {
    /// Those of the nodes of one actor's tree.
    pub(crate) fn new(nodes: &[Node], actor: &Actor) -> Self {
        let mut guards = Self { first: actor.nodes.start, all: vec![None; actor.nodes.len()] };
        for position in actor.nodes.clone().rev() {
            guards.all[(position - guards.first) as usize] =
                of_node(&nodes[position as usize], nodes, &guards, &actor.layout);
        }
        guards
    }

    pub(crate) fn of(&self, node: NodeId) -> Guard {
        self.all[(node.0 - self.first) as usize].clone()
    }
}

fn of_node(node: &Node, nodes: &[Node], guards: &Clauses, layout: &Layout) -> Guard {
    let child = |id: &NodeId| &nodes[id.0 as usize];
    let of = |term: &Term| of_term(term, &[], layout);
    let first_child = || guards.of(*node.children.first()?);
    match node.kind.traits().test {
        TestRule::Behavior(behavior) => {
            let objects = behavior
                .parameters()
                .iter()
                .filter(|parameter| parameter.is_required && parameter.ty == Type::Object);
            let when = of_when(&behavior.rules.when, layout);
            let mut others =
                behavior.rules.while_.iter().chain(objects.map(|parameter| &*parameter.term));
            when.or_else(|| others.find_map(of)).or_else(first_child)
        }
        TestRule::AnyChild | TestRule::BlockedOrAChild | TestRule::Fallback | TestRule::Goal => {
            any(node.children.iter().map(|id| guards.of(*id)))
        }
        TestRule::Sequence => {
            let TestRule::Condition(condition) = child(node.children.first()?).kind.traits().test
            else {
                return None;
            };
            of(condition)
        }
        TestRule::FirstChild => first_child(),
        TestRule::Condition(_) => Some(Box::default()),
        TestRule::HasJobs => Some(Box::new([Clause::HasJobs])),
        TestRule::Ready | TestRule::Inputs(_) | TestRule::Unknown { .. } => None,
    }
}

/// An empty `when` is no obstacle.
fn of_when(when: &[Term], layout: &Layout) -> Guard {
    any(when.iter().map(|term| of_term(term, &[], layout))).filter(|_| !when.is_empty())
}

/// Clauses of which one must hold if `term` does not.
fn of_negation(term: &Term, layout: &Layout) -> Guard {
    let clause = match term {
        Term::Not(inner) => return of_term(inner, &[], layout),
        Term::And(sides) => {
            return any(sides.iter().map(|side| deeper(|| of_negation(side, layout))));
        }
        // An object that has been set may have been removed since, so only a `Bool` will do.
        Term::Own(variable) if variable.ty == Type::Bool => {
            Clause::Flag { offset: layout.offset(*variable)? as u32, is_set: false }
        }
        Term::Compare(..) => match *of_term(term, &[], layout)? {
            [Clause::Between { offset, low: f64::MIN, high }] => {
                Clause::Between { offset, low: high.next_up(), high: f64::MAX }
            }
            [Clause::Between { offset, low, .. }] => {
                Clause::Between { offset, low: f64::MIN, high: low.next_down() }
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(Box::new([clause]))
}

fn any(guards: impl Iterator<Item = Guard>) -> Guard {
    let mut clauses = Vec::new();
    for guard in guards {
        for clause in guard? {
            clauses.extend((!clauses.contains(&clause)).then_some(clause));
        }
        if clauses.len() > MOST_CLAUSES {
            return None;
        }
    }
    Some(clauses.into())
}

/// Clauses of which one must hold if `term` does. Inside a precondition, `arguments` are the call's.
fn of_term(term: &Term, arguments: &[Term], layout: &Layout) -> Guard {
    let of = |term: &Term| deeper(|| of_term(term, arguments, layout));
    let offset = |term: &Term| {
        if let Term::Own(variable) = term { Some(layout.offset(*variable)? as u32) } else { None }
    };
    let clause = match term {
        // Without its owner, a variable is `none`.
        Term::Truth(inner) | Term::Of(inner, _) => return of(inner),
        Term::And(sides) | Term::LeftIfBoth(sides) | Term::RightIfBoth(sides) => {
            return sides.iter().find_map(of);
        }
        Term::Or(sides) | Term::FirstObject(sides) => return any(sides.iter().map(of)),
        Term::Precondition { rule, arguments, .. } => {
            return rule
                .stimulus
                .iter()
                .chain(&rule.conditions)
                .find_map(|term| deeper(|| of_term(term, arguments, layout)));
        }
        Term::Builtin { function: Builtin::Event, .. } => Clause::HasEvents,
        // A point holds wherever it is, even if all its bits are 0.
        Term::Own(variable) if variable.ty == Type::Point => return None,
        Term::Own(_) => Clause::Flag { offset: offset(term)?, is_set: true },
        Term::Not(inner) => return deeper(|| of_negation(inner, layout)),
        Term::Compare(comparison, sides) => {
            let bound = match &sides[1] {
                Term::Argument(position, _) => arguments.get(*position)?,
                term => term,
            };
            let Term::Constant(Value::Number(bound)) = *bound else { return None };
            let (low, high) = match comparison {
                Comparison::Less => (f64::MIN, bound.next_down()),
                Comparison::AtMost => (f64::MIN, bound),
                Comparison::Greater => (bound.next_up(), f64::MAX),
                Comparison::AtLeast => (bound, f64::MAX),
            };
            Clause::Between { offset: offset(&sides[0])?, low, high }
        }
        _ => return None,
    };
    Some(Box::new([clause]))
}
