//! `Satisfy`: claims the best offer for a need, and runs it once the claim is settled.

use std::ops::ControlFlow;
use std::slice;

use crate::base::{ObjectId, Symbol, Value, Why, mix};
use crate::expression::Term;
use crate::program::{Node, NodeId, Offer, Program, Satisfy, matching_offer};
use crate::runtime::eval::{Args, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Signals;
use crate::runtime::state::{
    Claim, Effect, Ending, Group, Memory, Note, Object, Status, Tested, node_state,
};
use crate::runtime::think::{Edit, Preview, Run, Shown, Sibling, Think};

node_state! {
    /// The state of a `Satisfy`.
    struct Claimed {
        /// `None` until it has claimed an offer.
        provider: Option<ObjectId>,
        /// The offer's position in the provider's file.
        offer: u32,
    }
}

impl Run for Satisfy {
    type State = Claimed;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        match think.has_an_offer(id, self, scope) {
            true => Tested::READY,
            false => think.verdict(Tested::BLOCKED, || think.no_offer(id, self, scope)),
        }
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let living = think.living_claim(id);
        let (provider, status) = match (think.active_child(id), living) {
            // A settled claim lasts as long as its provider does.
            (Some(child), Some((provider, _))) => (provider, think.update(child, scope)),
            (Some(_), None) => {
                return think.finish(Status::Failure, || "its provider has been removed");
            }
            (None, _) => {
                think.eval.stay_awake(|| "a `Satisfy` is claiming a place".to_owned());
                let Some((provider, offer)) = living.and_then(|claim| think.settled(claim)) else {
                    return think.claim_best(id, self, scope);
                };
                let child = think.child_for(id, provider, offer, scope);
                let status = child.map_or(Status::Failure, |(child, args)| {
                    think.run(child, &Scope { args: &args, ..*scope })
                });
                (provider.id, status)
            }
        };
        if status == Status::Failure {
            let clock = think.clock();
            let until = clock.deadline(clock.now, think.eval.amount(&self.retry_after, scope));
            think.agent_state.remember(Memory { node: id, note: Note::avoiding(provider), until });
        }
        status
    }

    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        node: &Node,
        _: &Scope<'_>,
    ) -> Preview {
        Preview::updating(think.living_claim(id).and(think.active_child_of(node)))
    }

    fn end<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: Ending, outer: &Scope<'_>) {
        think.interrupt_children(id, outer);
        if let Some((provider, claim)) = think.own_claim(id) {
            think.emit(Effect::FreePlace(provider, claim));
        }
    }

    fn carry(&self, state: Self::State, edit: &Edit<'_>) -> Option<Self::State> {
        let Some(provider) = state.provider.and_then(|id| edit.world_state.object(id)) else {
            return Some(state);
        };
        Some(Claimed {
            offer: matching_offer(edit.old, edit.new, provider.actor, state.offer)?,
            ..state
        })
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        Some(active.map_or("a claim has yet to be settled".to_owned(), |active| {
            format!("the offer that was claimed runs {}", active.label)
        }))
    }

    fn shown<'p>(&self, state: Self::State, _: &'p Program) -> Shown<'p> {
        Shown { object: state.provider.map(|object| ("provider", object)), ..Shown::default() }
    }
}

impl<'a, H: AnyHost> Think<'a, H> {
    fn own_claim(&self, id: NodeId) -> Option<(ObjectId, Claim)> {
        let Claimed { provider, offer } = self.state(id);
        Some((provider?, Claim { offer, user: self.me.id, node: id }))
    }

    /// Unless its provider has been removed.
    #[inline(never)]
    fn living_claim(&self, id: NodeId) -> Option<(ObjectId, Claim)> {
        self.eval.depends_on(Signals::REMOVALS);
        self.own_claim(id)
            .filter(|(provider, _)| self.eval.world_state.position(*provider).is_some())
    }

    /// The provider and its offer, if the claim has won a place there.
    fn settled(&self, (provider, claim): (ObjectId, Claim)) -> Option<(&'a Object, &'a Offer)> {
        let provider = self.eval.world_state.object(provider)?;
        let offer = provider.actor_in(self.eval.program).offers.get(claim.offer as usize)?;
        provider.belongings().claims.contains(&claim).then_some((provider, offer))
    }

    fn claim_best(&mut self, id: NodeId, satisfy: &Satisfy, scope: &Scope<'_>) -> Status {
        let Some((provider, offer)) = self.best_offer(id, satisfy, scope) else {
            return self.finish(Status::Failure, || self.no_offer(id, satisfy, scope));
        };
        self.set_state(id, Claimed { provider: Some(provider), offer });
        self.emit(Effect::Claim(provider, Claim { offer, user: self.me.id, node: id }));
        Status::Running
    }

    fn radius(&self, satisfy: &Satisfy, scope: &Scope<'_>) -> Option<f64> {
        satisfy.within.as_ref().map(|radius| self.eval.number(radius, scope))
    }

    /// Visits at least the wanted offers for the need that are in reach, each with provider and position.
    #[inline]
    fn each_offer(
        &self,
        need: Symbol,
        radius: Option<f64>,
        is_wanted: impl Fn(&Offer) -> bool,
        mut visit: impl FnMut(&Object, &Offer, u32) -> ControlFlow<()>,
    ) {
        let has_one = |actor| {
            let offers = &self.eval.program.actor_at(actor).offers;
            offers.iter().any(|offer| offer.need == need && is_wanted(offer))
        };
        self.eval.each_candidate(Group::Need(need), radius, has_one, |provider| {
            let offers = provider.actor_in(self.eval.program).offers.iter().zip(0..);
            offers
                .filter(|(offer, _)| offer.need == need)
                .try_for_each(|(offer, position)| visit(provider, offer, position))
        });
    }

    #[inline]
    fn is_full(&self, id: NodeId, provider: &Object, offer: &Offer, position: u32) -> bool {
        let places = offer.places as usize;
        // Its own place is as good as free: it is being given up in this very think.
        let is_anothers = |claim: &&Claim| (claim.user, claim.node) != (self.me.id, id);
        provider.belongings().claims.len() >= places
            && provider.claims_on(position).filter(is_anothers).count() >= places
    }

    fn avoids(&self, id: NodeId, provider: &Object) -> bool {
        self.agent_state.memory(id, Note::avoiding(provider.id)).is_some()
    }

    /// False if a rule closes the offer whoever provides it, which spares the search for providers.
    fn may_be_open(&self, offer: &Offer) -> bool {
        // Exploring learns from the conditions that it reaches, in the order in which they are written.
        self.eval.follows_margins()
            || self.common_rules_hold(&offer.rules, &mut offer.is_common.iter())
    }

    fn common_rules_hold(&self, rules: &[Term], is_common: &mut slice::Iter<'_, bool>) -> bool {
        rules.iter().all(|rule| match rule {
            Term::And(sides) => self.common_rules_hold(&sides[..], is_common),
            _ => is_common.next() != Some(&true) || self.eval.holds(rule, &self.eval.outermost(0)),
        })
    }

    fn broken_rule<'o>(&self, offer: &'o Offer, terms: &Scope<'_>) -> Option<&'o Term> {
        offer.rules.iter().find(|rule| !self.eval.holds(rule, terms))
    }

    /// Whether an offer that is in reach and has a free place is open. The dearest question comes last.
    #[inline]
    fn suits(&self, id: NodeId, provider: &Object, offer: &Offer, scope: &Scope<'_>) -> bool {
        let args = [provider.id.into()];
        let can_start = |(child, args): (NodeId, Args)| {
            self.test(child, &Scope { args: &args, ..*scope }).is_ready()
        };
        self.broken_rule(offer, &self.offer_scope(provider, &args, scope)).is_none()
            && !self.avoids(id, provider)
            && self.child_for(id, provider, offer, scope).is_some_and(can_start)
    }

    /// Without a radius it measures nothing, so the agent can sleep wherever things move.
    #[inline(never)]
    fn has_an_offer(&self, id: NodeId, satisfy: &Satisfy, scope: &Scope<'_>) -> bool {
        let (radius, mut is_found) = (self.radius(satisfy, scope), false);
        let may_be_open = |offer: &Offer| self.may_be_open(offer);
        self.each_offer(satisfy.need, radius, may_be_open, |provider, offer, position| {
            let is_full = self.is_full(id, provider, offer, position);
            is_found = !is_full
                && self.eval.is_within(provider, radius)
                && self.suits(id, provider, offer, scope);
            // What closes any other offer does so whoever comes and goes.
            if is_full || is_found {
                self.eval.depends_on(Signals::OFFERS);
            }
            if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        is_found
    }

    /// The highest score wins, then the nearest provider, then the first spawned.
    #[inline(never)]
    fn best_offer(
        &self,
        id: NodeId,
        satisfy: &Satisfy,
        scope: &Scope<'_>,
    ) -> Option<(ObjectId, u32)> {
        let mut best: Option<((f64, f64, u64), ObjectId, u32)> = None;
        let radius = self.radius(satisfy, scope);
        let may_be_open = |offer: &Offer| self.may_be_open(offer);
        self.each_offer(satisfy.need, radius, may_be_open, |provider, offer, position| {
            let is_full = self.is_full(id, provider, offer, position);
            let distance = if is_full { None } else { self.eval.distance_within(provider, radius) };
            let Some(distance) = distance else { return ControlFlow::Continue(()) };
            let args = [provider.id.into()];
            let terms = &self.offer_scope(provider, &args, scope);
            let rank = || {
                let score = self.eval.value(&offer.score, terms).number().unwrap_or(f64::MIN);
                (-score, distance, provider.serial)
            };
            if best.is_none_or(|(best, ..)| rank() < best) && self.suits(id, provider, offer, scope)
            {
                best = Some((rank(), provider.id, position));
            }
            ControlFlow::Continue(())
        });
        best.map(|(_, provider, position)| (provider, position))
    }

    fn no_offer(&self, id: NodeId, satisfy: &Satisfy, scope: &Scope<'_>) -> Why {
        const MOST_SHOWN: usize = 12;
        let mut reasons = Vec::new();
        let radius = self.radius(satisfy, scope);
        let note_why = |provider: &Object, offer: &Offer, position| {
            let Some(distance) = self.eval.distance_within(provider, radius) else {
                return ControlFlow::Continue(());
            };
            let args = [provider.id.into()];
            let terms = &self.offer_scope(provider, &args, scope);
            let closure = match self.is_full(id, provider, offer, position) {
                true => Some("every place is taken".into()),
                false => self.avoids(id, provider).then(|| "it failed there a moment ago".into()),
            };
            let rule = || Some(self.eval.explain(self.broken_rule(offer, terms)?, terms));
            let why = match (closure.or_else(rule), self.child_for(id, provider, offer, scope)) {
                (Some(why), _) => why,
                (None, None) => "its alias is removed for this actor".into(),
                (None, Some((child, args))) => {
                    self.test(child, &Scope { args: &args, ..*scope });
                    self.latest(child, |_| true).map(|test| test.why).unwrap_or_default()
                }
            };
            let why = why.after(format_args!("{}: ", self.eval.describe(args[0])));
            reasons.push((distance, provider.serial, why));
            ControlFlow::Continue(())
        };
        self.each_offer(satisfy.need, radius, |_| true, note_why);
        reasons.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (need, state) = (
            self.eval.describe(satisfy.need.into()),
            if reasons.is_empty() { "in reach" } else { "open" },
        );
        Why::with_parts(
            format!("no offer for {need} is {state}"),
            reasons.into_iter().take(MOST_SHOWN).map(|(.., why)| why),
        )
    }

    fn offer_scope<'s>(
        &self,
        provider: &Object,
        args: &'s [Value; 1],
        scope: &Scope<'_>,
    ) -> Scope<'s> {
        Scope { args, ..self.eval.outermost(mix(scope.draws(), provider.serial)) }
    }

    fn child_for(
        &self,
        id: NodeId,
        provider: &Object,
        offer: &Offer,
        scope: &Scope<'_>,
    ) -> Option<(NodeId, Args)> {
        let args = [provider.id.into()];
        let terms = &self.offer_scope(provider, &args, scope);
        self.child_by_alias(id, offer.alias, |name| {
            let argument = offer.arguments.iter().find(|(given, _)| *given == name);
            argument.map(|(_, term)| self.eval.value(term, terms)).into()
        })
    }
}
