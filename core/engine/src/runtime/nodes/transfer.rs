//! `Transfer`: moves items, whole or not at all, and learns which at the next think.
//!
//! Its frame's cursor is written when the transfer lands.

use crate::expression::{Scope, Term};
use crate::program::Leg;
use crate::runtime::items::{Movement, Movements};
use crate::runtime::verdict::Tested;
use crate::runtime::{Effect, Status, Think};
use crate::{Host, NodeId};

pub(in crate::runtime) const SETTLED: u32 = 1;
pub(in crate::runtime) const REFUSED: u32 = 2;

impl<H: Host> Think<'_, H> {
    /// Or else the position of a leg that has a `none` or a negative amount in it.
    fn movements(&self, legs: &[Leg], scope: &Scope<'_>) -> Result<Movements, usize> {
        let party = |term: &Option<Term>| {
            term.as_ref().map_or(Some(None), |term| self.eval.value(term, scope).object().map(Some))
        };
        let movement = |leg: &Leg| {
            Some(Movement {
                item: self.eval.value(&leg.item, scope).text()?,
                amount: self
                    .eval
                    .value(&leg.amount, scope)
                    .number()
                    .filter(|amount| *amount >= 0.0)? as u64,
                from: party(&leg.from)?,
                to: party(&leg.to)?,
            })
        };
        legs.iter().enumerate().map(|(position, leg)| movement(leg).ok_or(position)).collect()
    }

    #[inline(never)]
    pub(in crate::runtime) fn test_transfer(&self, legs: &[Leg], scope: &Scope<'_>) -> Tested {
        match self
            .movements(legs, scope)
            .map(|movements| self.eval.shared.balances_after(&movements))
        {
            Err(position) => self.verdict(Tested::BLOCKED, || {
                format!("leg {} has a `none` in it, or an amount below 0", position + 1)
            }),
            Ok(Err(position)) => self.verdict(Tested::BLOCKED, || {
                self.shortage(legs, position, scope).unwrap_or_default()
            }),
            Ok(Ok(_)) => Tested::READY,
        }
    }

    fn shortage(&self, legs: &[Leg], position: usize, scope: &Scope<'_>) -> Option<String> {
        let Movement { item, amount, from, to } = self.movements(legs, scope).ok()?[position];
        let owner = self.eval.shared.object(from.or(to)?)?;
        let (who, what) = (self.eval.describe(owner.id.into()), self.eval.describe(item.into()));
        Some(format!(
            "it moves {amount} {what}, and {who} has {}",
            owner.belongings().items.count(item)
        ))
    }

    #[inline(never)]
    pub(in crate::runtime) fn start_transfer(
        &mut self,
        id: NodeId,
        legs: &[Leg],
        scope: &Scope<'_>,
    ) {
        match self.movements(legs, scope) {
            Ok(movements) => self.emit(Effect::Transfer(id, movements.into_boxed_slice())),
            Err(_) => self.frame_mut(id).cursor = REFUSED,
        }
    }

    pub(in crate::runtime) fn update_transfer(&self, id: NodeId) -> Status {
        match self.frame(id).cursor {
            SETTLED => Status::Success,
            REFUSED => self.finish(
                Status::Failure,
                || "what it needed had been taken by the time it was settled",
            ),
            _ => Status::Running,
        }
    }
}
