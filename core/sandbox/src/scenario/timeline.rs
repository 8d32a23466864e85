//! Sets a scenario's objects up, and applies its timeline.

use std::f64::consts::TAU;

use glam::DVec2;
use greenroom_engine::{Address, Context, Formula, ObjectId, Value, WriteFault};

use super::plan::Step;
use crate::Simulation;

/// The share of a turn between two seeds of a sunflower, which fill a disc evenly.
const GOLDEN_TURN: f64 = 0.381_966_011_250_105;

impl Simulation {
    pub(crate) fn populate(&mut self, seed: u64) {
        let (plan, program) = (self.plan.clone(), self.world.program().clone());
        plan.texts.iter().for_each(|text| _ = self.world.learn(text));
        let (mut cast, mut spawn_of) = (Vec::new(), Vec::new());
        for (spawn, planned) in plan.scenario.spawns.iter().zip(&plan.spawns) {
            let Some(actor) = program.actor(&spawn.actor) else { continue };
            let spread = planned
                .spread
                .as_ref()
                .and_then(|spread| self.value(spread).number())
                .unwrap_or(0.0);
            let count = f64::from(spawn.count.unwrap_or(1));
            for (name, number) in spawn.names().zip(0_u32..) {
                let turn = (f64::from(number) + (seed % 1000) as f64 / 7.0) * GOLDEN_TURN;
                let offset = DVec2::from_angle(TAU * turn)
                    * spread.max(0.0)
                    * ((f64::from(number) + 0.5) / count).sqrt();
                let at = DVec2::from(spawn.at);
                let position = if offset == DVec2::ZERO {
                    at
                } else {
                    self.stage.map.nearest_free(at + offset)
                };
                cast.push(self.spawn(
                    actor,
                    &name,
                    position,
                    DVec2::from_angle(spawn.facing.to_radians()),
                ));
                spawn_of.push(planned);
            }
        }
        self.cast = cast.into();
        self.stage.settle();

        // Only now, since one spawn's variables may name a later one.
        for (id, planned) in self.cast.clone().iter().zip(spawn_of) {
            for (address, variable, formula) in &planned.vars {
                let value =
                    self.world.evaluate(&self.stage, formula, Context::new(Some(*id), &self.cast));
                let written = self.world.set(*id, *variable, value);
                self.warn_if_refused(written, address);
            }
            self.note_full_health(*id);
        }
    }

    pub(crate) fn apply_timeline(&mut self) {
        let plan = self.plan.clone();
        for (address, step) in plan.steps.get(&self.tick()).into_iter().flatten() {
            self.apply(step, address);
            self.stage.settle();
        }
    }

    /// A step about an object that has been removed does nothing.
    fn apply(&mut self, step: &Step, address: &Address) -> Option<()> {
        match step {
            Step::Assign(assignment) => {
                let written =
                    self.world.assign(&self.stage, assignment, Context::new(None, &self.cast));
                self.warn_if_refused(written, address);
            }
            Step::Send { event, to, from } => {
                let (to, from) = (self.object(to)?, self.object(from.as_ref().unwrap_or(to))?);
                self.world.send(*event, from, to);
            }
            Step::Broadcast { event, radius, from } => {
                let (from, radius) = (self.object(from)?, self.value(radius).number()?);
                self.world.broadcast(&self.stage, *event, from, radius);
            }
            Step::Move(who, to) => self.stage.put(self.object(who)?, (*to).into()),
            Step::Remove(who) => self.remove(self.object(who)?),
        }
        Some(())
    }

    pub(crate) fn value(&self, formula: &Formula) -> Value {
        self.world.evaluate(&self.stage, formula, Context::new(None, &self.cast))
    }

    fn object(&self, formula: &Formula) -> Option<ObjectId> {
        self.value(formula).object()
    }

    fn warn_if_refused(&mut self, written: Result<(), WriteFault>, address: &Address) {
        if let Err(fault) = written {
            let path = self.plan.file.path().to_owned();
            self.warn(
                None,
                path,
                address.clone(),
                format!("the variable was not written: {fault}"),
            );
        }
    }
}
