//! The list below a `Shuffled`: its children in an order that is drawn at its start.

use smallvec::SmallVec;

use super::in_order::Progress;
use crate::program::NodeId;
use crate::runtime::eval::Scope;
use crate::runtime::state::{Note, Status};
use crate::runtime::think::{Host, Sibling, Tested, Think};

/// Each child after its key.
type Order<Key> = SmallVec<[(Key, NodeId); 16]>;

/// Sorting by exponential waiting times is drawing by weight without putting back.
fn draw<H: Host>(think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Order<(f64, f64)> {
    let keyed = think.node(id).children.iter().zip(0..).map(|(child, site)| {
        let wait = -libm::log(1.0 - think.eval.random(scope.draws(), site));
        let weight = think.weight(*child, scope);
        ((if weight > 0.0 { wait / weight } else { f64::INFINITY }, wait), *child)
    });
    let mut order: Order<(f64, f64)> = keyed.collect();
    order.sort_unstable_by(|(a, _), (b, _)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    order
}

#[inline(never)]
pub(super) fn test<H: Host>(
    think: &Think<'_, H>,
    id: NodeId,
    passed_over: Tested,
    scope: &Scope<'_>,
) -> Tested {
    let order = draw(think, id, scope);
    let mut tests = order.iter().map(|(_, child)| think.test(*child, scope));
    tests.find(|tested| tested.verdict != passed_over.verdict).unwrap_or(passed_over)
}

#[inline(never)]
pub(super) fn start<H: Host>(think: &mut Think<'_, H>, id: NodeId, scope: &Scope<'_>) {
    let mut turns: Order<u32> =
        draw(think, id, scope).iter().zip(0..).map(|((_, child), turn)| (turn, *child)).collect();
    // Notes are kept in the order of their nodes.
    turns.sort_unstable_by_key(|(_, child)| *child);
    turns.iter().for_each(|(turn, child)| think.agent_state.note(*child, Note::Turn(*turn)));
}

/// The list's [`Progress`] counts turns, not positions.
#[inline(never)]
pub(super) fn update<H: Host>(
    think: &mut Think<'_, H>,
    id: NodeId,
    moves_on: Status,
    scope: &Scope<'_>,
) -> Status {
    let Progress { mut current } = think.state(id);
    if let Some(child) = think.active_child(id) {
        let status = think.update(child, scope);
        if status != moves_on {
            return status;
        }
        current = current.saturating_add(1);
    }
    let turn_of = |child: &NodeId| {
        let read = |note| if let Note::Turn(turn) = note { Some((turn, *child)) } else { None };
        think.agent_state.recall(*child, read).filter(|(turn, _)| *turn >= current)
    };
    let mut to_come: Order<u32> = think.node(id).children.iter().filter_map(turn_of).collect();
    to_come.sort_unstable();
    for &(current, child) in &to_come {
        think.set_state(id, Progress { current });
        let status = think.run(child, scope);
        if status != moves_on {
            return status;
        }
    }
    moves_on
}

pub(super) fn why_passed_over(active: Sibling<'_>) -> String {
    format!("in the order that was drawn, it is the turn of {}", active.label)
}
