//! The list below a `Shuffled`: its children in an order that is drawn at its start.

use super::in_order::Progress;
use crate::program::{NodeId, ShuffledList};
use crate::runtime::eval::{Eval, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Note, Status, Tested};
use crate::runtime::think::{Run, Sibling, Think};

impl Run for ShuffledList {
    /// It counts turns, not positions.
    type State = Progress;

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let passed_over = if self.is_sequence { Tested::DONE } else { Tested::BLOCKED };
        let order = draw(think, id, scope);
        let found = (0..)
            .map_while(|turn| order.get(&think.eval, turn))
            .map(|(_, child)| think.test(child, scope))
            .find(|tested| tested.verdict() != passed_over.verdict());
        order.release(&think.eval);
        found.unwrap_or(passed_over)
    }

    #[inline(never)]
    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _: Tested,
        scope: &Scope<'_>,
    ) {
        let Order { start } = draw(think, id, scope);
        think.eval.in_scratch(|scratch| {
            let turns = &mut scratch.turns[start..];
            turns.iter_mut().zip(0_u32..).for_each(|((key, _), turn)| key[0] = turn.into());
            // Notes are kept in the order of their nodes.
            turns.sort_unstable_by_key(|(_, child)| *child);
            for ([turn, _], child) in scratch.turns.drain(start..) {
                think.agent_state.note(child, Note::Turn(turn as u32));
            }
        });
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let moves_on = if self.is_sequence { Status::Success } else { Status::Failure };
        let Progress { mut current } = think.state(id);
        if let Some(child) = think.active_child(id) {
            let status = think.update(child, scope);
            if status != moves_on {
                return status;
            }
            current = current.saturating_add(1);
        }
        let turn_of = |child: &NodeId| {
            let read = |note| if let Note::Turn(turn) = note { Some(turn) } else { None };
            let turn = think.agent_state.recall(*child, read).filter(|turn| *turn >= current)?;
            Some(([turn.into(), 0.0], *child))
        };
        let to_come = Order::of(&think.eval, think.node(id).children.iter().filter_map(turn_of));
        let (mut status, mut next) = (moves_on, 0);
        while status == moves_on
            && let Some(([turn, _], child)) = to_come.get(&think.eval, next)
        {
            think.set_state(id, Progress { current: turn as u32 });
            (status, next) = (think.run(child, scope), next + 1);
        }
        to_come.release(&think.eval);
        status
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        Some(format!("in the order that was drawn, it is the turn of {}", active?.label))
    }
}

/// Sorting by exponential waiting times is drawing by weight without putting back.
fn draw<H: AnyHost>(think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Order {
    let keyed = think.node(id).children.iter().zip(0..).map(|(child, site)| {
        let wait = -libm::log(1.0 - think.eval.random(scope.draws(), site));
        let weight = think.weight(*child, scope);
        ([if weight > 0.0 { wait / weight } else { f64::INFINITY }, wait], *child)
    });
    Order::of(&think.eval, keyed)
}

/// Children sorted by their keys, at the end of the thread's buffer, so that any number fit.
#[must_use]
struct Order {
    start: usize,
}

impl Order {
    fn of(eval: &Eval<'_>, keyed: impl Iterator<Item = ([f64; 2], NodeId)>) -> Self {
        let start = eval.in_scratch(|it| it.turns.len());
        keyed.for_each(|entry| eval.in_scratch(|it| it.turns.push(entry)));
        eval.in_scratch(|it| {
            it.turns[start..].sort_unstable_by(|(a, _), (b, _)| {
                a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1]))
            });
        });
        Self { start }
    }

    fn get(&self, eval: &Eval<'_>, position: usize) -> Option<([f64; 2], NodeId)> {
        eval.in_scratch(|it| it.turns.get(self.start + position).copied())
    }

    fn release(self, eval: &Eval<'_>) {
        eval.in_scratch(|it| it.turns.truncate(self.start));
    }
}
