//! Checks `Jobs`, `Satisfy` and `Transfer`, the job actions, and offers.

use std::sync::Arc;

use super::aliases;
use super::arguments::{Channel, Request};
use super::template::{Builder, Form, Template};
use crate::expression::{Term, Ty};
use crate::program::{self, Action, Kind, NamedTerms};
use crate::project::{DeleteJobs, Expr, Jobs, Leg, Map, NewJob, Offer, Satisfy};
use crate::{Address, Finding, Type, Value};

const DEFAULT_RETRY_AFTER_SECONDS: f64 = 10.0;
pub(super) const PROVIDER: &str = "provider";

impl Builder<'_> {
    pub(super) fn jobs(&mut self, jobs: &Jobs, address: Address) -> Template {
        let mut children = Vec::new();
        for (position, alias) in jobs.accepts.iter().enumerate() {
            let address = address.field("accepts").index(position);
            if jobs.accepts[..position].contains(alias) {
                self.report(Finding::error(&address, format!("`{alias}` is accepted twice")));
            }
            self.note_alias(alias, &address);
            children.push(Template::late_use(alias, Channel::Job, address));
        }
        let accepts = jobs.accepts.iter().map(|alias| self.compiler.uses.text(alias)).collect();
        Template::new(Form::Plain(Kind::Jobs { accepts }), address, "Jobs", children)
    }

    pub(super) fn satisfy(&mut self, satisfy: &Satisfy, address: Address) -> Template {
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
        let kind = Kind::Satisfy(Arc::new(program::Satisfy {
            need: self.compiler.uses.text(need),
            within: self.setting(&satisfy.within, &address.field("within"), Type::Number),
            retry_after: self.number_or(
                &satisfy.retry_after,
                &address.field("retry_after"),
                DEFAULT_RETRY_AFTER_SECONDS,
            ),
        }));
        Template::new(Form::Plain(kind), address, need, children)
    }

    pub(super) fn offer(&mut self, offer: &Offer, address: &Address) -> program::Offer {
        if !self.index.knows(&offer.alias) {
            self.report(aliases::no_such_alias(self.index, &offer.alias, address));
        }
        if offer.places == Some(0) {
            self.report(Finding::error(&address.field("places"), "`places` is at least 1"));
        }
        let provider = (PROVIDER, Term::Argument(0, PROVIDER.into()));
        program::Offer {
            need: self.compiler.uses.text(&offer.need),
            rules: self.conditions(&offer.rules, &address.field("rules")).0,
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

    pub(super) fn new_job(&mut self, job: &NewJob, at_front: bool, address: &Address) -> Action {
        self.compiler.doubt_job(&job.alias, &address.field("alias"));
        Action::NewJob(Box::new(program::NewJob {
            alias: self.compiler.uses.text(&job.alias),
            arguments: self.request(Channel::Job, &job.alias, &job.with, None, address),
            duration: self.setting(&job.duration, &address.field("duration"), Type::Number),
            to: self.object_or_self(&job.to, &address.field("to")),
            at_front,
        }))
    }

    pub(super) fn delete_jobs(&mut self, delete: &DeleteJobs, address: &Address) -> Action {
        delete
            .alias
            .iter()
            .for_each(|alias| self.compiler.doubt_job(alias, &address.field("alias")));
        Action::DeleteJobs {
            alias: delete.alias.as_ref().map(|alias| self.compiler.uses.text(alias)),
            of: self.object_or_self(&delete.of, &address.field("of")),
        }
    }

    fn request(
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

    pub(super) fn transfer(&mut self, legs: &[Leg], list: &Address) -> Kind {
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
        Kind::Transfer(legs.collect())
    }

    fn number_or(&mut self, expr: &Option<Expr>, address: &Address, default: f64) -> Term {
        self.setting(expr, address, Type::Number).unwrap_or(Term::Constant(Value::Number(default)))
    }

    fn object_or_self(&mut self, expr: &Option<Expr>, address: &Address) -> Term {
        self.setting(expr, address, Type::Object).unwrap_or(Term::Me)
    }
}
