//! Spawns a scenario's objects when their tick has come.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use greenroom_engine::{Context, ObjectId};

use super::simulation::Simulation;
use crate::scenario::{Arrival, Part, Spawn};
use crate::space::{Rect, Shape};

/// The share of a turn between two seeds of a sunflower, which fill a disc evenly.
const GOLDEN_TURN: f64 = 0.381_966_011_250_105;

impl Simulation {
    /// Spawns those who arrive in this tick, in every tile.
    pub(crate) fn spawn_arrivals(&mut self, tick: u64) {
        let plan = self.plan.clone();
        let Some(arrivals) = plan.arrivals.by_tick.get(&tick) else { return };
        let size = plan.arrivals.objects.len();
        let everyone = || {
            plan.scenario
                .tile_offsets()
                .enumerate()
                .flat_map(|tile| arrivals.iter().map(move |arrival| (tile, *arrival)))
        };
        if tick == 0 {
            let program = self.world.program().clone();
            let actor = |(_, arrival): (_, usize)| {
                plan.arrivals.objects[arrival].actor(&plan.scenario, &program)
            };
            self.world.reserve(everyone().map(actor));
        }
        let cancel = self.host.cancel.clone();
        let everyone = || everyone().take_while(|_| !cancel.is_set());
        for ((tile, offset), arrival) in everyone() {
            let id = self.enter(&plan.arrivals.objects[arrival], tile, offset.into());
            Arc::make_mut(&mut self.arrivals)[tile * size + arrival] = id;
        }
        self.host.positions.settle();

        // Only now, since one spawn's variables may name a later one.
        for ((tile, _), arrival) in everyone() {
            let (arrivals, Some(id)) =
                (self.arrivals.clone(), self.arrivals[tile * size + arrival])
            else {
                continue;
            };
            let context = Context::new(Some(id), &arrivals[tile * size..][..size]);
            let setup = match plan.arrivals.objects[arrival].part {
                Part::Spawn(position, _) => &plan.spawns[position],
                Part::Zone(position) => &plan.zones[position],
                Part::Path(_) => continue,
            };
            for (address, variable, formula) in &setup.vars {
                let written = self.world.set(
                    id,
                    *variable,
                    self.world.evaluate(&self.host, formula, context),
                );
                self.warn_if_refused(written, address);
            }
            for (item, formula) in &setup.items {
                let count =
                    self.world.evaluate(&self.host, formula, context).number().unwrap_or(0.0);
                self.world.set_count(id, *item, count as u64);
            }
            self.note_full_health(id);
        }
    }

    fn enter(&mut self, arrival: &Arrival, tile: usize, offset: DVec2) -> Option<ObjectId> {
        let (plan, program) = (self.plan.clone(), self.world.program().clone());
        let name = if tile == 0 {
            arrival.name.clone()
        } else {
            format!("{}@{tile}", arrival.name).into()
        };
        let (position, shape) = match arrival.part {
            Part::Spawn(position, number) => {
                let spawn = &plan.scenario.spawns[position];
                let spread = plan.spawns[position]
                    .spread
                    .as_ref()
                    .and_then(|spread| self.value(spread).number());
                let centre = DVec2::from(*self.places.get(&position).unwrap_or(&spawn.at)) + offset;
                let position = self.place_in_crowd(spawn, number, spread.unwrap_or(0.0), centre);
                let id = self.spawn(program.actor(&spawn.actor)?, name, position);
                spawn
                    .think_every
                    .into_iter()
                    .for_each(|ticks| self.world.set_think_every(id, ticks));
                *self.host.positions.facing_mut(id)? = DVec2::from_angle(spawn.facing.to_radians());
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
                let points = path.points.iter().map(|point| DVec2::from(*point) - start).collect();
                (start, Shape::Path { curve, points, is_closed: path.closed })
            }
        };
        let id = self.spawn(arrival.actor(&plan.scenario, &program), name, position + offset);
        self.host.give_shape(id, shape);
        Some(id)
    }

    fn place_in_crowd(&self, spawn: &Spawn, number: u32, spread: f64, centre: DVec2) -> DVec2 {
        let count = spawn.count.unwrap_or(1);
        let turn = (f64::from(number) + (self.seed % 1000) as f64 / 7.0) * GOLDEN_TURN;
        let radius = spread * ((f64::from(number) + 0.5) / f64::from(count)).sqrt();
        if radius > 0.0 {
            self.host.map.nearest_free(centre + DVec2::from_angle(TAU * turn) * radius)
        } else {
            centre
        }
    }
}
