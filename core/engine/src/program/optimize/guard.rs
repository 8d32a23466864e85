//! A quick way to see that a pending node cannot be Ready.
//!
//! Most tests fail at a plain condition on the agent itself. Those conditions are gathered here for
//! whole branches, so that a think passes over a branch with a few comparisons.

use std::ops::Range;

use super::clause::Clause;
use super::operand::{Layouts, Operand};
use crate::base::{Type, deeper};
use crate::expression::{Builtin, Comparison, Term};
use crate::program::tree::{Actor, Layout, Node, NodeId, TestRule};

/// A longer guard would cost more than the test that it spares.
const MOST_CLAUSES: usize = 24;

/// The node can be Ready only if one of the clauses holds. Without a guard, only the test can tell.
type Guard = Option<Box<[Clause]>>;

#[derive(Debug, Default)]
pub(crate) struct Guards {
    /// Those of siblings follow one another.
    clauses: Vec<Clause>,
    by_node: Vec<Parts>,
}

/// Of the clauses.
#[derive(Clone, Debug, Default)]
struct Parts {
    own: Option<Range<u32>>,
    earlier_siblings: Option<Range<u32>>,
}

impl Guards {
    pub(crate) fn new(actors: &[Actor], nodes: &[Node], world: &Layout) -> Self {
        let mut guards = Self { clauses: Vec::new(), by_node: vec![Parts::default(); nodes.len()] };
        let mut waiting: Vec<Guard> = vec![None; nodes.len()];
        for actor in actors {
            let layouts = Layouts { own: &actor.layout, world };
            for id in actor.nodes.clone().rev().map(NodeId) {
                waiting[id.index()] = layouts.of_node(&nodes[id.index()], nodes, &waiting);
                guards.add_siblings(&nodes[id.index()].children, &mut waiting);
            }
            guards.add_siblings(actor.root().as_slice(), &mut waiting);
        }
        guards
    }

    fn add_siblings(&mut self, siblings: &[NodeId], waiting: &mut [Guard]) {
        let mut first = Some(self.clauses.len() as u32);
        for id in siblings {
            let start = self.clauses.len() as u32;
            let own = waiting[id.index()].take().map(|guard| {
                self.clauses.extend(guard);
                start..self.clauses.len() as u32
            });
            let earlier_siblings = first.map(|first| first..start);
            first = first.filter(|_| own.is_some());
            self.by_node[id.index()] = Parts { own, earlier_siblings };
        }
    }

    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> Option<&[Clause]> {
        self.part(&self.by_node[node.index()].own)
    }

    /// One guard for all the siblings before the node.
    #[inline]
    pub(crate) fn of_earlier_siblings(&self, node: NodeId) -> Option<&[Clause]> {
        self.part(&self.by_node[node.index()].earlier_siblings)
    }

    #[inline]
    fn part(&self, range: &Option<Range<u32>>) -> Option<&[Clause]> {
        range.as_ref().map(|range| &self.clauses[range.start as usize..range.end as usize])
    }
}

impl Layouts<'_> {
    fn of_node(&self, node: &Node, nodes: &[Node], guards: &[Guard]) -> Guard {
        let of_child = |id: &NodeId| guards[id.index()].clone();
        let of = |term: &Term| self.of_term(term, true);
        match node.kind.traits().test {
            TestRule::Behavior(behavior) => {
                let (rules, parameters) = (&behavior.rules, behavior.parameters());
                let in_caller = |guard: Guard| match behavior.call {
                    Some(_) => self.called(guard, |at| Some(&*parameters.get(at)?.term)),
                    None => guard,
                };
                let when = any(rules.when.iter().map(of)).filter(|_| !rules.when.is_empty());
                let mut objects =
                    parameters.iter().filter(|it| it.is_required && it.ty == Type::Object);
                in_caller(when)
                    .or_else(|| rules.while_.iter().find_map(|term| in_caller(of(term))))
                    .or_else(|| objects.find_map(|parameter| of(&parameter.term)))
                    .or_else(|| in_caller(of_child(node.children.first()?)))
            }
            TestRule::AnyChild
            | TestRule::BlockedOrAChild
            | TestRule::Fallback
            | TestRule::Goal => any(node.children.iter().map(of_child)),
            TestRule::Sequence => match nodes[node.children.first()?.index()].kind.traits().test {
                TestRule::Condition(condition) => of(condition),
                _ => None,
            },
            TestRule::FirstChild => of_child(node.children.first()?),
            TestRule::Condition(_) => Some(Box::default()),
            TestRule::HasJobs => Some(Box::new([Clause::HasJobs])),
            TestRule::Ready | TestRule::Inputs(_) | TestRule::Unknown { .. } => None,
        }
    }

    /// Clauses of which one must hold if `term` has that `outcome`.
    fn of_term(&self, term: &Term, outcome: bool) -> Guard {
        let of = |term: &Term| deeper(|| self.of_term(term, outcome));
        let clause = match (term, outcome) {
            (Term::Not(inner), _) => return deeper(|| self.of_term(inner, !outcome)),
            // Without its owner, a variable is `none`.
            (Term::Truth(inner) | Term::Of(inner, _), true) => return of(inner),
            (Term::And(sides) | Term::LeftIfBoth(sides) | Term::RightIfBoth(sides), true)
            | (Term::Or(sides), false) => return sides.iter().find_map(of),
            (Term::Or(sides) | Term::FirstObject(sides), true) | (Term::And(sides), false) => {
                return any(sides.iter().map(of));
            }
            // One that picks has its item as a further argument, for which the call has no term.
            (Term::Precondition { rule, arguments, .. }, true) => {
                let mut needed = rule.stimulus.iter().chain(&rule.conditions);
                return needed.find_map(|term| self.called(of(term), |at| arguments.get(at)));
            }
            (Term::Builtin { function: Builtin::Event, .. }, true) => Clause::HasEvents,
            // An object that has been set may have been removed since.
            (Term::Own(variable), _)
                if variable.ty == Type::Bool || variable.ty == Type::Object && outcome =>
            {
                Clause::Flag { offset: self.own.offset(*variable)?, is_set: outcome }
            }
            (Term::Compare(comparison, sides), _) => {
                compare(*comparison, [self.operand(&sides[0])?, self.operand(&sides[1])?], outcome)?
            }
            _ => return None,
        };
        Some(Box::new([clause]))
    }

    /// The guard of a file or a precondition, as its caller sees it.
    fn called<'t>(&self, guard: Guard, argument: impl Fn(usize) -> Option<&'t Term>) -> Guard {
        let mut clauses = guard?;
        for clause in &mut clauses {
            let Clause::Compare { sides, .. } = clause else { continue };
            for side in sides {
                if let Operand::Argument(position) = *side {
                    *side = self.operand(argument(position)?)?;
                }
            }
        }
        Some(clauses)
    }
}

fn compare(comparison: Comparison, [left, right]: [Operand; 2], outcome: bool) -> Option<Clause> {
    let may_be_none = [left, right].iter().any(|side| matches!(side, Operand::Argument(_)));
    let (sides, outcome) = match comparison {
        Comparison::Greater => ([left, right], outcome),
        Comparison::Less => ([right, left], outcome),
        // With `none`, neither this nor its opposite holds.
        _ if may_be_none && !outcome => return None,
        Comparison::AtMost => ([left, right], !outcome),
        Comparison::AtLeast => ([right, left], !outcome),
    };
    Some(Clause::Compare { sides, outcome })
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
