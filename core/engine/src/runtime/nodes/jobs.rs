//! `Jobs`: runs the agent's job list from the front.

use crate::base::{Symbol, Value};
use crate::program::{Jobs, Kind, NodeId};
use crate::runtime::eval::{Args, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Effect, Ending, Job, RunWarning, Status, Tested, node_state};
use crate::runtime::think::{Run, Sibling, Starts, Think};

const NO_JOB: u32 = 0;

node_state! {
    /// The state of a `Jobs`.
    struct CurrentJob {
        /// That of the job, or [`NO_JOB`].
        number: u32,
        /// The clock at which the job's duration is up.
        deadline: i64,
    }
}

impl Run for Jobs {
    type State = CurrentJob;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, _: NodeId, _: &Scope<'_>) -> Tested {
        match think.eval.own_jobs().jobs.is_empty() {
            true => think.verdict(Tested::BLOCKED, || "the job list is empty"),
            false => Tested::READY,
        }
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        think.counting_starts(|think, starts| {
            loop {
                think.review_current_job(id, scope);
                let Some(job) = think.current_job(id) else {
                    return think.finish(Status::Success, || "the job list has run out");
                };
                let (number, repeats) = (job.number, job.seconds.is_some());
                let is_time_up = think.eval.is_due(think.state::<CurrentJob>(id).deadline);
                let status = match think.active_child(id) {
                    Some(child) if is_time_up && !think.is_protected(child, scope) => {
                        think.because(|| "its job's duration is up");
                        think.end(child, Ending::Interrupted, scope);
                        None
                    }
                    Some(child) => Some(think.update(child, scope)),
                    None if is_time_up => None,
                    None => think.start_job(id, &self.accepts, starts, scope),
                };
                match status {
                    Some(Status::Running) => return Status::Running,
                    Some(Status::Failure) => {
                        think.delete_jobs(|_| true);
                        return Status::Failure;
                    }
                    Some(Status::Success) if repeats => {}
                    Some(Status::Success) | None => think.delete_jobs(|job| job.number == number),
                }
            }
        })
    }

    fn end<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: Ending, outer: &Scope<'_>) {
        think.interrupt_children(id, outer);
        think.keep_time_left(id);
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(|active| format!("the current job is {}", active.label))
    }
}

impl<H: AnyHost> Think<'_, H> {
    fn current_job(&self, id: NodeId) -> Option<&Job> {
        self.eval.own_jobs().find(self.state::<CurrentJob>(id).number)
    }

    fn delete_jobs(&mut self, is_meant: impl Fn(&Job) -> bool) {
        self.eval.change_own_jobs(|jobs, spare| jobs.delete(is_meant, spare));
        self.kept_tests.clear();
    }

    /// Makes the front job the current one, unless that would cut a protected job short.
    fn review_current_job(&mut self, id: NodeId, scope: &Scope<'_>) {
        let front = self.eval.own_jobs().jobs.front().map(|job| (job.number, job.seconds));
        if front.is_some_and(|(number, _)| number == self.state::<CurrentJob>(id).number) {
            return;
        }
        if let Some(child) = self.active_child(id) {
            if self.current_job(id).is_some() && self.is_protected(child, scope) {
                return;
            }
            self.because(|| {
                if self.current_job(id).is_some() {
                    "another job was put in front"
                } else {
                    "its job was deleted"
                }
            });
            self.end(child, Ending::Interrupted, scope);
            // Its `on_deactivate` may have changed the list again.
            return self.review_current_job(id, scope);
        }
        self.keep_time_left(id);
        let (clock, (number, seconds)) = (self.clock(), front.unwrap_or((NO_JOB, None)));
        let deadline = seconds.map_or(i64::MAX, |seconds| clock.deadline(clock.now, seconds));
        self.set_state(id, CurrentJob { number, deadline });
    }

    /// So that an interrupted job starts again later with the duration that it had left.
    fn keep_time_left(&mut self, id: NodeId) {
        let CurrentJob { number, deadline } = self.state(id);
        if self.current_job(id).is_some_and(|job| job.seconds.is_some()) {
            let left = (-self.clock().seconds_since(deadline)).max(0.0);
            self.eval.change_own_jobs(|list, _| {
                list.jobs
                    .iter_mut()
                    .filter(|job| job.number == number)
                    .for_each(|job| job.seconds = Some(left))
            });
        }
    }

    /// `None` if the job's alias is removed for this actor, and the job with it.
    fn start_job(
        &mut self,
        id: NodeId,
        accepts: &[Symbol],
        starts: Starts,
        scope: &Scope<'_>,
    ) -> Option<Status> {
        let job = self.current_job(id)?;
        let argument = |name| {
            job.arguments.iter().find(|(given, _)| *given == name).map(|(_, value)| *value).into()
        };
        let Some((child, args)) = self.child_by_alias(id, job.alias, argument) else {
            let alias = job.alias;
            return (!accepts.contains(&alias)).then(|| {
                self.emit(Effect::Warning(id, RunWarning::JobNotAccepted(alias)));
                Status::Failure
            });
        };
        if !self.is_first_start(child, starts) {
            return Some(Status::Running);
        }
        Some(self.run(child, &Scope { args: &args, ..*scope }))
    }

    /// The child that `alias` became, and the values for its parameters in order.
    pub(super) fn child_by_alias(
        &self,
        id: NodeId,
        alias: Symbol,
        argument: impl Fn(Symbol) -> Value,
    ) -> Option<(NodeId, Args)> {
        self.node(id).children.iter().find_map(|child| {
            let Kind::Behavior(behavior) = &self.node(*child).kind else { return None };
            let call = behavior.call.as_ref().filter(|call| call.alias == alias)?;
            Some((
                *child,
                call.parameters.iter().map(|parameter| argument(parameter.name)).collect(),
            ))
        })
    }
}
