//! Performs actions: writes to the agent itself at once, everything else as effects.

use super::agent_think::Think;
use super::host::Host;
use crate::base::{Type, Value, Variable, WriteFault};
use crate::expression::{Assignment, Owner, Term};
use crate::program::{Action, NewJob, NodeId};
use crate::runtime::eval::Scope;
use crate::runtime::state::{Change, Effect, Job, JobChange, JobFault, RunWarning};

impl<H: Host> Think<'_, H> {
    #[inline(always)]
    pub(crate) fn perform(&mut self, node: NodeId, actions: &[Action], scope: &Scope<'_>) {
        for action in actions {
            if !self.try_own_number(action, scope) {
                self.perform_any(node, action, scope);
            }
        }
    }

    /// Most actions write a number of the agent itself. False if this is not that.
    #[inline(always)]
    fn try_own_number(&mut self, action: &Action, scope: &Scope<'_>) -> bool {
        let Action::Assign(Assignment { owner, variable, value, adds, .. }) = action else {
            return false;
        };
        matches!(owner, Owner::Object(Term::Me))
            && variable.ty == Type::Number
            && self.eval.own_variables.try_assign_number(
                *variable,
                self.eval.number(value, scope),
                *adds,
            )
    }

    #[inline(never)]
    fn perform_any(&mut self, node: NodeId, action: &Action, scope: &Scope<'_>) {
        match action {
            Action::Assign(assignment) => self.assign(node, assignment, scope),
            Action::Send { event, to } => {
                if let Some(to) = self.eval.value(to, scope).object() {
                    self.emit(Effect::Send { event: *event, to });
                }
            }
            Action::Broadcast { event, radius } => {
                self.emit(Effect::Broadcast {
                    event: *event,
                    radius: self.eval.number(radius, scope),
                });
            }
            Action::Play(kind, asset) => self.trace(node, Change::Play(*kind, *asset)),
            Action::Stop(kind, asset) => self.trace(node, Change::Stop(*kind, *asset)),
            Action::NewJob(job) => self.change_jobs(node, &job.to, self.new_job(job, scope), scope),
            Action::DeleteJobs { alias, of } => {
                self.change_jobs(node, of, JobChange::Delete(*alias), scope)
            }
        }
    }

    fn new_job(&self, written: &NewJob, scope: &Scope<'_>) -> JobChange {
        let mut job = Job::new(written.alias);
        job.arguments.extend(
            written.arguments.iter().map(|(name, term)| (*name, self.eval.value(term, scope))),
        );
        job.seconds = written.duration.as_ref().map(|term| self.eval.amount(term, scope));
        if written.at_front { JobChange::Insert(job) } else { JobChange::Append(job) }
    }

    fn change_jobs(&mut self, node: NodeId, whose: &Term, change: JobChange, scope: &Scope<'_>) {
        let changed = match self.eval.value(whose, scope).object() {
            None => Err(JobFault::NoAgent),
            Some(of) if of == self.me.id => self.eval.own_jobs_mut().change(change),
            Some(of) => return self.emit(Effect::Jobs { node, of, change }),
        };
        if let Err(fault) = changed {
            self.emit(Effect::Warning(node, RunWarning::Job(fault)));
        }
    }

    fn assign(&mut self, node: NodeId, assignment: &Assignment, scope: &Scope<'_>) {
        let Assignment { variable, adds, .. } = *assignment;
        let value = self.eval.value(&assignment.value, scope);
        match &assignment.owner {
            Owner::World => self.emit(Effect::Write { node, owner: None, variable, value, adds }),
            Owner::Object(owner) => {
                self.write(node, self.eval.value(owner, scope), variable, value, adds)
            }
        }
    }

    pub(crate) fn write(
        &mut self,
        node: NodeId,
        owner: Value,
        variable: Variable,
        value: Value,
        adds: bool,
    ) {
        let written = match owner.object() {
            None => Err(WriteFault::NoOwner),
            Some(owner) if owner == self.me.id => {
                self.eval.own_variables.assign(variable, value, adds)
            }
            owner => return self.emit(Effect::Write { node, owner, variable, value, adds }),
        };
        if let Err(fault) = written {
            self.emit(Effect::Warning(node, RunWarning::Write(variable, fault)));
        }
    }
}
