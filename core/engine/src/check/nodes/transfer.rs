//! Checks a `Transfer`.

use super::builder::Builder;
use crate::base::{Address, Finding, Type};
use crate::program::{self, Kind};
use crate::project::{Expr, Leg};

impl Builder<'_> {
    pub(crate) fn transfer(&mut self, legs: &[Leg], list: &Address) -> Kind {
        let legs = legs.iter().enumerate().map(|(position, leg)| {
            let (address, Leg::Give(goods) | Leg::Make(goods) | Leg::Spend(goods)) =
                (list.index(position), leg);
            let mut party = |expr: &Option<Expr>, field, has_one: bool| {
                if !has_one && expr.is_some() {
                    let finding =
                        Finding::error(&address.field(field), format!("this has no `{field}`"));
                    self.report(finding.on_key().help("`Give` moves items between two objects"));
                }
                has_one.then(|| self.object_or_self(expr, &address.field(field)))
            };
            program::Leg {
                from: party(&goods.from, "from", !matches!(leg, Leg::Make(_))),
                to: party(&goods.to, "to", !matches!(leg, Leg::Spend(_))),
                item: self.compiler.term(&goods.item, &address.field("item"), Type::Text),
                amount: self.number_or(&goods.amount, &address.field("amount"), 1.0),
            }
        });
        Kind::Transfer(program::Transfer { legs: legs.collect() })
    }
}
