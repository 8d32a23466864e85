//! Applies a scenario's timeline.

use greenroom_engine::Symbol;
use greenroom_engine::{Address, Context, Formula, Job, JobChange, ObjectId, Problem, Value};

use super::simulation::Simulation;
use crate::scenario::{CueStep, Step};
use crate::space::WallStep;

impl Simulation {
    pub(crate) fn apply_timeline(&mut self) {
        let plan = self.plan.clone();
        let mut steps = plan.steps.get(&self.tick()).into_iter().flatten().peekable();
        while let Some((address, step)) = steps.next() {
            if self.host.cancel.is_set() {
                return;
            }
            self.apply(step, address);
            // Settling takes a look at everyone, so a row of moves or of removals shares one.
            let goes_on = matches!(
                (step, steps.peek()),
                (Step::Move(..), Some((_, Step::Move(..))))
                    | (Step::Remove(_), Some((_, Step::Remove(_))))
            );
            if !goes_on {
                self.host.positions.settle();
            }
        }
        self.apply_pokes();
    }

    pub(crate) fn apply_pokes(&mut self) {
        for poke in std::mem::take(&mut self.pokes) {
            self.apply(&poke.1, &poke.0);
            self.host.positions.settle();
        }
    }

    /// Has the next tick apply a step, exactly as if it were the last of that tick's cues.
    pub fn poke(&mut self, step: &CueStep) -> Result<(), Vec<Problem>> {
        self.poke_from(Address::TOP, step)
    }

    /// The step's warnings stand at that address of the scenario.
    pub(crate) fn poke_from(
        &mut self,
        address: Address,
        step: &CueStep,
    ) -> Result<(), Vec<Problem>> {
        let (step, texts) = self.plan.check_poke(step, self.world.program().vocabulary())?;
        texts.iter().for_each(|text| _ = self.world.learn(text));
        self.pokes.push((address, step).into());
        Ok(())
    }

    /// A step about an object that has been removed does nothing.
    fn apply(&mut self, step: &Step, address: &Address) -> Option<()> {
        match step {
            Step::Assign(assignment) => {
                let written =
                    self.world.assign(&self.host, assignment, Context::new(None, &self.arrivals));
                self.warn_if_refused(written, address);
            }
            Step::Send { event, to, from, fields } => {
                let (to, from) = (self.object(to)?, self.object(from.as_ref().unwrap_or(to))?);
                self.world.send_with(*event, from, to, &self.fields(fields));
            }
            Step::Broadcast { event, radius, from, fields } => {
                let (from, radius) = (self.object(from)?, self.value(radius).number()?);
                self.world.broadcast_with(&self.host, *event, from, radius, &self.fields(fields));
            }
            Step::Move(who, to) => self.host.positions.put(self.object(who)?, (*to).into()),
            Step::Steer(who, way) => self.steer(self.object(who)?, Some(*way)),
            Step::Remove(who) => self.remove(self.object(who)?),
            Step::Stock { owner, item, count } => {
                self.world.set_count(self.object(owner)?, *item, self.value(count).number()? as u64)
            }
            Step::NewJob { alias, arguments, duration, to, at_front } => {
                let mut job = arguments.iter().fold(Job::new(*alias), |job, (name, value)| {
                    job.with(*name, self.value(value))
                });
                if let Some(seconds) = duration {
                    job = job.lasting(self.value(seconds).number().unwrap_or(0.0));
                }
                let change =
                    if *at_front { JobChange::Insert(job) } else { JobChange::Append(job) };
                self.change_jobs(self.object(to)?, change, address);
            }
            Step::DeleteJobs { alias, of } => {
                self.change_jobs(self.object(of)?, JobChange::Delete(*alias), address)
            }
            Step::AddWall(wall) => self.change_walls(WallStep::Add(wall.clone())),
            Step::RemoveWalls(area) => self.change_walls(WallStep::Remove(area.clone())),
        }
        Some(())
    }

    fn change_walls(&mut self, step: WallStep) {
        let map = std::mem::take(&mut self.host.map);
        self.host.change_map(map.after([&step]).into());
        self.wall_steps.push(step);
    }

    pub(crate) fn value(&self, formula: &Formula) -> Value {
        self.world.evaluate(&self.host, formula, Context::new(None, &self.arrivals))
    }

    fn fields(&self, fields: &[(Symbol, Formula)]) -> Vec<(Symbol, Value)> {
        fields.iter().map(|(name, formula)| (*name, self.value(formula))).collect()
    }

    fn object(&self, formula: &Formula) -> Option<ObjectId> {
        self.value(formula).object()
    }

    fn change_jobs(&mut self, agent: ObjectId, change: JobChange, address: &Address) {
        if let Err(fault) = self.world.change_jobs(agent, change) {
            self.warn_in_scenario(fault, address);
        }
    }
}
