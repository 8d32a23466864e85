//! Checks `Satisfy`, offers and `Transfer`.

use std::sync::Arc;

use super::builder::Builder;
use super::template::{Form, Template};
use crate::base::{Address, Finding, Type, deeper};
use crate::check::declarations::{Channel, Request, aliases};
use crate::expression::{Term, Ty};
use crate::program::{self, Kind, NamedTerms};
use crate::project::{Expr, Leg, Map, Offer, PROVIDER, Satisfy};

const DEFAULT_RETRY_AFTER_SECONDS: f64 = 10.0;

impl Builder<'_> {
    pub(crate) fn satisfy(&mut self, satisfy: &Satisfy, address: Address) -> Template {
        let (need, offers) = (satisfy.need.as_str(), &self.index.offers);
        if !offers.contains_key(need)
            && !self.compiler.vocabulary.unread.contains(&crate::project::Kind::Actor)
        {
            let finding = Finding::warning(
                &address.field("need"),
                format!("no actor has an offer for `{need}`"),
            );
            self.report(finding.suggest(need, offers.keys().copied()));
        }
        // An alias that nobody knows is reported once, at its offer.
        let aliases =
            offers.get(need).into_iter().flatten().filter(|alias| self.index.knows(alias));
        let children = aliases
            .map(|alias| Template::late_use(alias, Channel::Offer, address.key(alias)))
            .collect();
        let kind = Kind::Satisfy(program::Satisfy {
            need: self.compiler.uses.text(need),
            within: self
                .setting(&satisfy.within, &address.field("within"), Type::Number)
                .map(Arc::new),
            retry_after: self
                .number_or(
                    &satisfy.retry_after,
                    &address.field("retry_after"),
                    DEFAULT_RETRY_AFTER_SECONDS,
                )
                .into(),
        });
        Template::new(Form::Plain(kind), address, need, children)
    }

    pub(crate) fn offer(&mut self, offer: &Offer, address: &Address) -> program::Offer {
        if !self.index.knows(&offer.alias) {
            let params = vec![(PROVIDER.to_owned(), Type::Object)];
            self.report(aliases::no_such_alias(self.index, &offer.alias, params, address));
        }
        if offer.places == Some(0) {
            self.report(Finding::error(&address.field("places"), "`places` is at least 1"));
        }
        let provider = (PROVIDER, Term::Argument(0, PROVIDER.into()));
        let need = self.compiler.uses.text(&offer.need);
        let (rules, _) = self.conditions(&offer.rules, &address.field("rules"));
        let mut is_common = Vec::new();
        note_which_are_common(&rules, &mut is_common);
        program::Offer {
            need,
            rules,
            is_common: is_common.into(),
            score: self.number_or(&offer.score, &address.field("score"), 0.0),
            alias: self.compiler.uses.text(&offer.alias),
            arguments: self.request(
                Channel::Offer,
                &offer.alias,
                &offer.with,
                Some(provider),
                address,
            ),
            places: offer.places.unwrap_or(1),
        }
    }

    pub(crate) fn request(
        &mut self,
        channel: Channel,
        alias: &str,
        with: &Map<Expr>,
        object: Option<(&str, Term)>,
        address: &Address,
    ) -> NamedTerms {
        let written = with.iter().map(|(name, expr)| {
            let typed = self.compiler.typed(expr, &address.field("with").key(name));
            (name, typed.term, typed.ty)
        });
        let all: Vec<_> =
            written.chain(object.map(|(name, term)| (name, term, Ty::Is(Type::Object)))).collect();
        let given = all.iter().map(|(name, _, ty)| ((*name).to_owned(), *ty)).collect();
        self.requests.push(Request {
            channel,
            alias: alias.to_owned(),
            given,
            address: address.clone(),
        });
        all.into_iter().map(|(name, term, _)| (self.compiler.uses.text(name), term)).collect()
    }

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

/// See [`program::Offer::is_common`].
fn note_which_are_common(rules: &[Term], is_common: &mut Vec<bool>) {
    for rule in rules {
        match rule {
            Term::And(sides) => deeper(|| note_which_are_common(&sides[..], is_common)),
            _ => {
                is_common.push(rule.is_plain() && !rule.has(|it| matches!(it, Term::Argument(..))))
            }
        }
    }
}
