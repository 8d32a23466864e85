//! The names in preconditions, actors, catalogs and scenarios.

use greenroom_engine::Address;
use greenroom_engine::project::{Actor, Catalog, Expr, Input, Map, Offer, Precondition};
use greenroom_sandbox::scenario::{CueStep, Expectation, Scenario};

use super::{Sort, Walk};
use crate::document::names::PROVIDER;

impl Walk<'_> {
    pub(super) fn precondition(&mut self, test: &mut Precondition) {
        let top = &Address::TOP;
        self.params(&mut test.params, top);
        self.setting(&mut test.stimulus, &top.field("stimulus"));
        self.exprs(&mut test.rules, &top.field("rules"));
    }

    pub(super) fn actor(&mut self, actor: &mut Actor) {
        let top = &Address::TOP;
        self.names(Sort::Tag, &mut actor.tags, &top.field("tags"));
        self.vars(Sort::Variable, &mut actor.vars, top);
        for (name, _) in &mut actor.drift.0 {
            self.name(Sort::Variable, name, &top.field("drift").key(&name.clone()));
        }
        self.items(&mut actor.items, top);
        for (index, offer) in actor.offers.iter_mut().enumerate() {
            self.offer(offer, &top.field("offers").index(index));
        }
        self.names(Sort::AliasMap, &mut actor.aliases, &top.field("aliases"));
        self.alias_map(&mut actor.overrides, &top.field("overrides"));
        actor.run.iter_mut().for_each(|run| self.node(run, &top.field("run")));
    }

    pub(super) fn scenario(&mut self, scenario: &mut Scenario) {
        let top = &Address::TOP;
        for spawn in &scenario.spawns {
            let ids = if spawn.count.is_some() { &mut self.crowds } else { &mut self.locals };
            ids.push(spawn.id.clone());
        }
        let shapes = scenario
            .zones
            .iter()
            .map(|zone| &zone.id)
            .chain(scenario.paths.iter().map(|path| &path.id));
        self.locals.extend(shapes.cloned());
        for (index, path) in scenario.paths.iter_mut().enumerate() {
            self.name(Sort::Local, &mut path.id, &top.field("paths").index(index).field("id"));
        }
        for (index, zone) in scenario.zones.iter_mut().enumerate() {
            let at = top.field("zones").index(index);
            self.name(Sort::Local, &mut zone.id, &at.field("id"));
            self.name(Sort::Actor, &mut zone.actor, &at.field("actor"));
            self.vars(Sort::Variable, &mut zone.vars, &at);
            self.items(&mut zone.items, &at);
        }
        for (index, spawn) in scenario.spawns.iter_mut().enumerate() {
            let at = top.field("spawns").index(index);
            self.name(Sort::Local, &mut spawn.id, &at.field("id"));
            self.name(Sort::Actor, &mut spawn.actor, &at.field("actor"));
            self.setting(&mut spawn.spread, &at.field("spread"));
            self.vars(Sort::Variable, &mut spawn.vars, &at);
            self.items(&mut spawn.items, &at);
        }
        for (index, cue) in scenario.timeline.iter_mut().enumerate() {
            let at = top.field("timeline").index(index).field("steps");
            cue.steps
                .iter_mut()
                .enumerate()
                .for_each(|(index, it)| self.step(it, &at.index(index)));
        }
        for (index, expectation) in scenario.expect.iter_mut().enumerate() {
            use Expectation::{Always, At, By, Never};
            if let At(_, expr) | By(_, expr) | Always(expr) | Never(expr) = expectation {
                self.expr(expr, &top.field("expect").index(index));
            }
        }
    }

    fn step(&mut self, step: &mut CueStep, at: &Address) {
        match step {
            CueStep::Set(target, value) | CueStep::Add(target, value) => {
                self.exprs([target, value], at)
            }
            CueStep::Move(object, _) | CueStep::Steer(object, _) | CueStep::Remove(object) => {
                self.expr(object, at)
            }
            CueStep::AppendJob(job) | CueStep::InsertJob(job) => self.new_job(job, at),
            CueStep::DeleteJobs(delete) => self.delete_jobs(delete, at),
            CueStep::Stock(object, item, count) => {
                self.name(Sort::Item, item, at);
                self.exprs([object, count], at);
            }
            CueStep::Send(send) => {
                self.name(Sort::Event, &mut send.event, at);
                self.exprs(send.from.iter_mut().chain([&mut send.to]), at);
            }
            CueStep::Broadcast(broadcast) => {
                self.name(Sort::Event, &mut broadcast.event, at);
                self.exprs([&mut broadcast.radius, &mut broadcast.from], at);
            }
            _ => {}
        }
    }

    pub(super) fn catalog(&mut self, catalog: &mut Catalog) {
        let at = |list, index| Address::TOP.field(list).index(index).field("stand_in");
        let names = |inputs: &[Input]| inputs.iter().map(|input| input.name.clone()).collect();
        for (index, code) in catalog.behaviors.iter_mut().enumerate() {
            self.locals = names(&code.inputs);
            code.stand_in.iter_mut().for_each(|node| self.node(node, &at("behaviors", index)));
        }
        for (index, query) in catalog.queries.iter_mut().enumerate() {
            self.locals = names(&query.inputs);
            self.setting(&mut query.stand_in, &at("queries", index));
        }
    }

    fn items(&mut self, items: &mut Map<Expr>, owner: &Address) {
        for (item, count) in &mut items.0 {
            let at = owner.field("items").key(item);
            self.name(Sort::Item, item, &at);
            self.expr(count, &at);
        }
    }

    fn offer(&mut self, offer: &mut Offer, at: &Address) {
        self.locals.push(PROVIDER.to_owned());
        self.name(Sort::Need, &mut offer.need, &at.field("need"));
        self.exprs(&mut offer.rules, &at.field("rules"));
        self.setting(&mut offer.score, &at.field("score"));
        self.name_via(Sort::Provider, &mut PROVIDER.to_owned(), at, &offer.alias);
        self.arguments(&mut offer.with, Some(&offer.alias), at);
        self.name(Sort::Alias, &mut offer.alias, &at.field("alias"));
        self.locals.pop();
    }
}
