//! `Transfer`: moves items, whole or not at all, and learns which at the next think.

use crate::expression::Term;
use crate::program::{Leg, NodeId, Transfer};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Signals;
use crate::runtime::state::{Effect, Movement, Movements, Status, Tested, node_state};
use crate::runtime::think::{Run, Think};

node_state! {
    /// The state of a `Transfer`, which is written when its effect is applied.
    struct Settlement {
        /// `None` until then.
        is_settled: Option<bool>,
    }
}

impl Run for Transfer {
    type State = Settlement;

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, _: NodeId, scope: &Scope<'_>) -> Tested {
        think.eval.depends_on(Signals::ITEMS);
        match think
            .movements(&self.legs, scope)
            .map(|movements| think.eval.world_state.balances_after(&movements))
        {
            Err(position) => think.verdict(Tested::BLOCKED, || {
                format!("leg {} has a `none` in it, or an amount below 0", position + 1)
            }),
            Ok(Err(position)) => think.verdict(Tested::BLOCKED, || {
                think.shortage(&self.legs, position, scope).unwrap_or_default()
            }),
            Ok(Ok(_)) => Tested::READY,
        }
    }

    #[inline(never)]
    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _: Tested,
        scope: &Scope<'_>,
    ) {
        match think.movements(&self.legs, scope) {
            Ok(movements) => {
                movements.into_iter().for_each(|leg| think.emit(Effect::Leg(leg)));
                think.emit(Effect::Transfer(id))
            }
            Err(_) => think.set_state(id, Settlement { is_settled: Some(false) }),
        }
    }

    fn update<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: &Scope<'_>) -> Status {
        match think.state::<Settlement>(id).is_settled {
            Some(true) => Status::Success,
            Some(false) => think.finish(
                Status::Failure,
                || "what it needed had been taken by the time it was settled",
            ),
            None => Status::Running,
        }
    }

    /// It is under way for one think, and its behavior must learn how it went.
    fn protector<H: AnyHost>(&self, _: &Think<'_, H>, id: NodeId, _: &Scope<'_>) -> Option<NodeId> {
        Some(id)
    }
}

impl<H: AnyHost> Think<'_, H> {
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

    fn shortage(&self, legs: &[Leg], position: usize, scope: &Scope<'_>) -> Option<String> {
        let Movement { item, amount, from, to } = self.movements(legs, scope).ok()?[position];
        let owner = self.eval.world_state.object(from.or(to)?)?;
        let (who, what) = (self.eval.describe(owner.id.into()), self.eval.describe(item.into()));
        Some(format!(
            "it moves {amount} {what}, and {who} has {}",
            owner.belongings().items.count(item)
        ))
    }
}
