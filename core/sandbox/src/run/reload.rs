//! Lets a simulation go on with an edited project.

use std::collections::HashMap;
use std::sync::Arc;

use greenroom_engine::Warning;

use super::build::{Build, StartError};
use super::simulation::Simulation;
use super::trace;
use crate::scenario::{Outcome, Plan, Verdicts};

impl Simulation {
    /// Goes on from the next tick with the files of `build`, by the rules of
    /// [`World::reload`](greenroom_engine::World::reload). Of an edited scenario, the walls apply
    /// at once, and cues and spawns that are still to come; its past stays as it was. On an error,
    /// nothing changes.
    pub fn reload(&mut self, build: &Build) -> Result<(), StartError> {
        let (program, plan) = build.runnable(self.plan.file.name())?;
        if !Arc::ptr_eq(&program, self.world.program()) {
            let reloaded =
                self.world.reload(&self.host, program, &crate::run::build::registry())?;
            let lines = trace::lines(self, reloaded.old_program(), reloaded.report(), self.tick())
                .collect::<Vec<_>>();
            self.lines_to_come.extend(lines);
            for Warning { agent, node, message, .. } in reloaded.report().warnings() {
                self.warn_at_node(*agent, reloaded.old_program().node(*node), message.clone());
            }
            self.growth.forget_nodes();
            self.host.recast(&self.world);
            for (agent, command) in reloaded.report().commands() {
                self.obey(agent, command.clone());
            }
            self.host.orders.iter_mut().for_each(|it| it.renumber(|node| reloaded.node(node)));
        }
        self.replace_plan(plan);
        Ok(())
    }

    fn replace_plan(&mut self, plan: Arc<Plan>) {
        let old = std::mem::replace(&mut self.plan, plan.clone());
        plan.texts.iter().for_each(|text| _ = self.world.learn(text));
        if plan.reads_assets {
            self.follow_assets();
        }
        let size = old.arrivals.objects.len();
        let objects = (0..plan.scenario.tile_count())
            .flat_map(|tile| plan.arrivals.objects.iter().map(move |arrival| (tile, arrival)));
        self.arrivals = objects
            .map(|(tile, arrival)| {
                *self.arrivals.get(tile * size + old.arrivals.by_name.get(&*arrival.name)?)?
            })
            .collect();
        if plan.map.walls() != old.map.walls() {
            self.host.change_map(plan.map.clone().after(&self.wall_steps).into());
        }
        let known =
            HashMap::<_, _>::from_iter(old.scenario.expect.iter().zip(&self.verdicts.outcomes));
        self.verdicts = Verdicts::new(&plan, |it| known.get(it).map_or(Outcome::Open, |it| **it));
    }
}
