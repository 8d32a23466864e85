//! Who and what a scenario brings on stage, and when.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use greenroom_engine::limits::grouped;
use greenroom_engine::{ActorId, Address, Context, Finding, ObjectId, Program};

use super::{Scenario, Spawn};
use crate::Simulation;
use crate::map::Rect;
use crate::shape::Shape;

pub(crate) const MOST_OBJECTS: usize = 1_000_000;
/// The share of a turn between two seeds of a sunflower, which fill a disc evenly.
const GOLDEN_TURN: f64 = 0.381_966_011_250_105;

/// The objects of one tile: spawns, then zones, then paths.
#[derive(Debug, Default)]
pub(crate) struct Cast {
    pub(crate) roles: Vec<Role>,
    /// Into `roles`.
    pub(crate) by_name: BTreeMap<String, usize>,
    pub(crate) by_tick: BTreeMap<u64, Vec<usize>>,
}

#[derive(Debug)]
pub(crate) struct Role {
    pub(crate) name: String,
    part: Part,
}

/// With a position in the scenario's list of such.
#[derive(Clone, Copy, Debug)]
enum Part {
    /// And a number within the crowd, from 0.
    Spawn(usize, u32),
    Zone(usize),
    Path(usize),
}

impl Role {
    fn actor(&self, scenario: &Scenario, program: &Program) -> ActorId {
        let named = match self.part {
            Part::Spawn(position, _) => program.actor(&scenario.spawns[position].actor),
            Part::Zone(position) => program.actor(&scenario.zones[position].actor),
            Part::Path(_) => None,
        };
        named.unwrap_or(program.marker())
    }
}

impl Cast {
    pub(super) fn of(scenario: &Scenario, findings: &mut Vec<Finding>) -> Self {
        let mut cast = Self::default();
        let at = |field, position| Address::TOP.field(field).index(position);
        let room = MOST_OBJECTS / scenario.tile_count().max(1);
        for (position, spawn) in scenario.spawns.iter().enumerate() {
            let (address, count) = (at("spawns", position), spawn.count.unwrap_or(1));
            if cast.roles.len() + count as usize > room {
                let message =
                    format!("the scenario passes the limit of {} objects", grouped(MOST_OBJECTS));
                findings.push(Finding::error(&address.field("count"), message));
                continue;
            }
            let clashes = (0..count).filter_map(|number| {
                let name = spawn
                    .count
                    .map_or(spawn.id.clone(), |_| format!("{}_{}", spawn.id, number + 1));
                let tick = spawn.tick.saturating_add(spawn.every.saturating_mul(number.into()));
                cast.add(name, Part::Spawn(position, number), tick, &address)
            });
            findings.extend(clashes.reduce(|first, _| first));
        }
        for (position, zone) in scenario.zones.iter().enumerate() {
            findings.extend(cast.add(
                zone.id.clone(),
                Part::Zone(position),
                0,
                &at("zones", position),
            ));
        }
        for (position, path) in scenario.paths.iter().enumerate() {
            findings.extend(cast.add(
                path.id.clone(),
                Part::Path(position),
                0,
                &at("paths", position),
            ));
            if path.points.len() < 2 {
                findings.push(Finding::error(
                    &at("paths", position).field("points"),
                    "a path needs two points at least",
                ));
            }
        }
        cast
    }

    fn add(&mut self, name: String, part: Part, tick: u64, address: &Address) -> Option<Finding> {
        let clash = self.by_name.insert(name.clone(), self.roles.len());
        let clash = clash.map(|_| {
            Finding::error(&address.field("id"), format!("two spawns are called `{name}`"))
        });
        self.by_tick.entry(tick).or_default().push(self.roles.len());
        self.roles.push(Role { name, part });
        clash
    }
}

impl Simulation {
    /// Brings on those who arrive in this tick, in every tile.
    pub(crate) fn bring_on(&mut self, tick: u64) {
        let plan = self.plan.clone();
        let Some(arrivals) = plan.cast.by_tick.get(&tick) else { return };
        let size = plan.cast.roles.len();
        let everyone = || {
            plan.scenario
                .tile_offsets()
                .enumerate()
                .flat_map(|tile| arrivals.iter().map(move |role| (tile, *role)))
        };
        if tick == 0 {
            let program = self.world.program().clone();
            let actor =
                |(_, role): (_, usize)| plan.cast.roles[role].actor(&plan.scenario, &program);
            self.world.reserve(everyone().map(actor));
        }
        let cancel = self.stage.cancel.clone();
        let everyone = || everyone().take_while(|_| !cancel.is_set());
        for ((tile, offset), role) in everyone() {
            let id = self.enter(&plan.cast.roles[role], tile, offset.into());
            Arc::make_mut(&mut self.cast)[tile * size + role] = id;
        }
        self.stage.whereabouts.settle();

        // Only now, since one spawn's variables may name a later one.
        for ((tile, _), role) in everyone() {
            let (cast, Some(id)) = (self.cast.clone(), self.cast[tile * size + role]) else {
                continue;
            };
            let context = Context::new(Some(id), &cast[tile * size..][..size]);
            let setup = match plan.cast.roles[role].part {
                Part::Spawn(position, _) => &plan.spawns[position],
                Part::Zone(position) => &plan.zones[position],
                Part::Path(_) => continue,
            };
            for (address, variable, formula) in &setup.vars {
                let written = self.world.set(
                    id,
                    *variable,
                    self.world.evaluate(&self.stage, formula, context),
                );
                self.warn_if_refused(written, address);
            }
            for (item, formula) in &setup.items {
                let count =
                    self.world.evaluate(&self.stage, formula, context).number().unwrap_or(0.0);
                self.world.set_count(id, *item, count as u64);
            }
            self.note_full_health(id);
        }
    }

    fn enter(&mut self, role: &Role, tile: usize, offset: DVec2) -> Option<ObjectId> {
        let (plan, program) = (self.plan.clone(), self.world.program().clone());
        let name = if tile == 0 { role.name.clone() } else { format!("{}@{tile}", role.name) };
        let (position, shape) = match role.part {
            Part::Spawn(position, number) => {
                let spawn = &plan.scenario.spawns[position];
                let spread = plan.spawns[position]
                    .spread
                    .as_ref()
                    .and_then(|spread| self.value(spread).number());
                let position = self.place_in_crowd(spawn, number, spread.unwrap_or(0.0), offset);
                let id = self.spawn(program.actor(&spawn.actor)?, &name, position);
                spawn
                    .think_every
                    .into_iter()
                    .for_each(|ticks| self.world.set_think_every(id, ticks));
                self.stage.body_mut(id)?.facing = DVec2::from_angle(spawn.facing.to_radians());
                return Some(id);
            }
            Part::Zone(position) => {
                let zone = &plan.scenario.zones[position];
                let (from, to) = (DVec2::from(zone.from), DVec2::from(zone.to));
                let centre = from.midpoint(to);
                (centre, Shape::Zone(Rect::between(from - centre, to - centre)))
            }
            Part::Path(position) => {
                let path = &plan.scenario.paths[position];
                let start = DVec2::from(*path.points.first()?);
                let curve =
                    path.curve().into_iter().map(|point| DVec2::from(point) - start).collect();
                (start, Shape::Path { curve, is_closed: path.closed })
            }
        };
        let id = self.spawn(role.actor(&plan.scenario, &program), &name, position + offset);
        self.stage.give_shape(id, shape);
        Some(id)
    }

    fn place_in_crowd(&self, spawn: &Spawn, number: u32, spread: f64, tile_offset: DVec2) -> DVec2 {
        let (centre, count) = (DVec2::from(spawn.at) + tile_offset, spawn.count.unwrap_or(1));
        let turn = (f64::from(number) + (self.seed % 1000) as f64 / 7.0) * GOLDEN_TURN;
        let radius = spread * ((f64::from(number) + 0.5) / f64::from(count)).sqrt();
        if radius > 0.0 {
            self.stage.map.nearest_free(centre + DVec2::from_angle(TAU * turn) * radius)
        } else {
            centre
        }
    }
}
