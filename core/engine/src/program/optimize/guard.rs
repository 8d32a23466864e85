//! A quick way to see that a pending node cannot be Ready.
//!
//! Most tests fail at a plain condition on the agent itself. Those conditions are gathered here for
//! whole branches, so that a think passes over a branch with a few comparisons.

use super::clause::{Clause, Operand};
use crate::base::{Type, deeper};
use crate::expression::{Builtin, Term};
use crate::program::tree::{Actor, Layout, Node, NodeId, TestRule};

/// A longer guard would cost more than the test that it spares.
const MOST_CLAUSES: usize = 24;

/// The node can be Ready only if one of the clauses holds. Without a guard, only the test can tell.
type Guard = Option<Box<[Clause]>>;

/// By node.
#[derive(Debug, Default)]
pub(crate) struct Guards(Vec<Guard>);

impl Guards {
    pub(crate) fn new(actors: &[Actor], nodes: &[Node], world: &Layout) -> Self {
        let mut guards = Self(vec![None; nodes.len()]);
        for actor in actors {
            let layouts = Layouts { own: &actor.layout, world };
            for id in actor.nodes.clone().rev().map(NodeId) {
                guards.0[id.index()] = layouts.of_node(&nodes[id.index()], nodes, &guards);
            }
        }
        guards
    }

    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> Option<&[Clause]> {
        self.0[node.index()].as_deref()
    }
}

struct Layouts<'a> {
    own: &'a Layout,
    world: &'a Layout,
}

impl Layouts<'_> {
    fn of_node(&self, node: &Node, nodes: &[Node], guards: &Guards) -> Guard {
        let of_child = |id: &NodeId| guards.0[id.index()].clone();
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
            (Term::Compare(comparison, sides), _) => Clause::Compare {
                comparison: *comparison,
                sides: [self.operand(&sides[0])?, self.operand(&sides[1])?],
                outcome,
            },
            _ => return None,
        };
        Some(Box::new([clause]))
    }

    fn operand(&self, term: &Term) -> Option<Operand> {
        match *term {
            Term::Constant(value) => value.number().map(Operand::Constant),
            Term::Argument(position, _) => Some(Operand::Argument(position)),
            Term::Own(variable) if variable.ty == Type::Number => {
                Some(Operand::Own(variable, self.own.offset(variable)?))
            }
            Term::World(variable) if variable.ty == Type::Number => {
                Some(Operand::World(variable, self.world.offset(variable)?))
            }
            _ => None,
        }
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
