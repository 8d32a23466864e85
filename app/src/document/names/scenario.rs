//! The names in a scenario, which is the sandbox's file and not the engine's.

use greenroom_engine::Address;
use greenroom_engine::analysis::Mentions;
use greenroom_engine::project::{Expr, Sort, Visitor};
use greenroom_sandbox::scenario::{CueStep, Expectation, Measure, Scenario, Vary};

/// The ids of a scenario's spawns, zones and paths.
pub(crate) fn ids_in(scenario: &Scenario) -> impl Iterator<Item = &str> {
    let spawns = scenario.spawns.iter().map(|spawn| spawn.id.as_str());
    let zones = scenario.zones.iter().map(|zone| zone.id.as_str());
    spawns.chain(zones).chain(scenario.paths.iter().map(|path| path.id.as_str()))
}

pub(super) fn visit_scenario(visitor: &mut Mentions, scenario: &mut Scenario) {
    let top = &Address::TOP;
    visitor.name(Sort::Scenario, &mut scenario.extends, &top.field("extends"));
    // So far it knows the inherited ids, any of which may be that of a crowd.
    visitor.numbered.clone_from(&visitor.locals);
    for spawn in &scenario.spawns {
        let ids = if spawn.count.is_some() { &mut visitor.numbered } else { &mut visitor.locals };
        ids.push(spawn.id.clone());
    }
    let shapes = scenario
        .zones
        .iter()
        .map(|zone| &zone.id)
        .chain(scenario.paths.iter().map(|path| &path.id));
    visitor.locals.extend(shapes.cloned());
    for (index, path) in scenario.paths.iter_mut().enumerate() {
        visitor.name(Sort::Local, &mut path.id, &top.field("paths").index(index).field("id"));
    }
    for (index, zone) in scenario.zones.iter_mut().enumerate() {
        let at = top.field("zones").index(index);
        visitor.name(Sort::Local, &mut zone.id, &at.field("id"));
        visitor.name(Sort::Actor, &mut zone.actor, &at.field("actor"));
        visitor.entries(Sort::Variable, &mut zone.vars, &at.field("vars"));
        visitor.entries(Sort::Item, &mut zone.items, &at.field("items"));
    }
    for (index, spawn) in scenario.spawns.iter_mut().enumerate() {
        let at = top.field("spawns").index(index);
        visitor.name(Sort::Local, &mut spawn.id, &at.field("id"));
        visitor.name(Sort::Actor, &mut spawn.actor, &at.field("actor"));
        visitor.setting(&mut spawn.spread, &at.field("spread"));
        visitor.entries(Sort::Variable, &mut spawn.vars, &at.field("vars"));
        visitor.entries(Sort::Item, &mut spawn.items, &at.field("items"));
    }
    for (index, cue) in scenario.timeline.iter_mut().enumerate() {
        let at = top.field("timeline").index(index).field("steps");
        cue.steps
            .iter_mut()
            .enumerate()
            .for_each(|(index, it)| visit_step(visitor, it, &at.index(index)));
    }
    for (index, vary) in scenario.vary.iter_mut().enumerate() {
        visit_vary(visitor, vary, &top.field("vary").index(index));
    }
    for (name, Measure::When(expr) | Measure::Last(expr)) in &mut scenario.measure.0 {
        visitor.expr(expr, &top.field("measure").key(name));
    }
    for (index, expectation) in scenario.expect.iter_mut().enumerate() {
        use Expectation::{Always, At, By, Never};
        let (At(_, expr) | By(_, expr) | Always(expr) | Never(expr)) = expectation;
        visitor.expr(expr, &top.field("expect").index(index));
    }
}

fn visit_vary(visitor: &mut Mentions, vary: &mut Vary, at: &Address) {
    match vary {
        Vary::Between(between) => visitor.expr(&mut between.set, &at.field("set")),
        Vary::OneOf(one_of) => {
            visitor.expr(&mut one_of.set, &at.field("set"));
            visitor.exprs(&mut one_of.values, &at.field("values"));
        }
        Vary::Somewhere(area) | Vary::Roam(area) => {
            // As an expression, so that `guard_2` follows its crowd.
            let mut id = Expr(std::mem::take(&mut area.id));
            visitor.expr(&mut id, &at.field("id"));
            area.id = id.0;
        }
        Vary::Anytime(anytime) => {
            for (index, step) in anytime.steps.iter_mut().enumerate() {
                visit_step(visitor, step, &at.field("steps").index(index));
            }
        }
    }
}

fn visit_step(visitor: &mut Mentions, step: &mut CueStep, at: &Address) {
    match step {
        CueStep::Set(target, value)
        | CueStep::Add(target, value)
        | CueStep::Push(target, value)
        | CueStep::Pull(target, value) => visitor.exprs([target, value], at),
        CueStep::Move(object, _) | CueStep::Steer(object, _) | CueStep::Remove(object) => {
            visitor.expr(object, at)
        }
        CueStep::AppendJob(job) | CueStep::InsertJob(job) => visitor.new_job(job, at),
        CueStep::DeleteJobs(delete) => visitor.delete_jobs(delete, at),
        CueStep::Stock(object, item, count) => {
            visitor.name(Sort::Item, item, at);
            visitor.exprs([object, count], at);
        }
        CueStep::Send(send) => {
            visitor.fields(&mut send.with, &send.event, at);
            visitor.name(Sort::Event, &mut send.event, at);
            visitor.exprs(send.from.iter_mut().chain([&mut send.to]), at);
        }
        CueStep::Broadcast(broadcast) => {
            visitor.fields(&mut broadcast.with, &broadcast.event, at);
            visitor.name(Sort::Event, &mut broadcast.event, at);
            visitor.exprs([&mut broadcast.radius, &mut broadcast.from], at);
        }
        CueStep::AddWall(_) | CueStep::RemoveWalls(_) => {}
    }
}
