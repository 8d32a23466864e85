//! Performs actions: writes to the agent itself at once, everything else as effects.

use super::agent_think::Think;
use crate::base::{List, Symbol};
use crate::base::{Value, Variable, WriteFault};
use crate::expression::{Assignment, Owner, Term};
use crate::expression::{Operation, Target, Ty};
use crate::program::{Action, Kind, NewJob, NodeId};
use crate::runtime::eval::{Eval, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{
    ActionList, Change, Effect, Followed, Job, JobChange, JobFault, RunWarning,
};

impl<H: AnyHost> Think<'_, H> {
    #[inline(always)]
    pub(crate) fn perform(&mut self, node: NodeId, actions: &[Action], scope: &Scope<'_>) {
        if let Some((_, variable)) = self.eval.world_state.followed() {
            return self.perform_following(variable, node, actions, scope);
        }
        for action in actions {
            match self.eval.try_own_number(action, scope) {
                true => self.kept_tests.clear(),
                false => self.perform_any(node, action, scope),
            }
        }
    }

    /// As [`perform`](Self::perform), and says which actions write the variable that is followed.
    #[cold]
    #[inline(never)]
    fn perform_following(
        &mut self,
        followed: Variable,
        node: NodeId,
        actions: &[Action],
        scope: &Scope<'_>,
    ) {
        for (position, action) in actions.iter().enumerate() {
            self.kept_tests.clear();
            if let Action::Assign(Assignment { target: Target::Variable(_, variable), .. }) = action
                && *variable == followed
                && let Some(list) = list_of(&self.node(node).kind, actions)
            {
                self.emit(Effect::Followed(Followed::Action(list, position)));
            } else if self.eval.try_own_number(action, scope) {
                continue;
            }
            self.perform_any(node, action, scope);
        }
    }

    #[inline(never)]
    fn perform_any(&mut self, node: NodeId, action: &Action, scope: &Scope<'_>) {
        match action {
            Action::Assign(Assignment { target, value, operation, .. }) => {
                self.assign(node, target, self.eval.value(value, scope), *operation, scope)
            }
            Action::Send { event, to, fields } => {
                if let Some(to) = self.eval.value(to, scope).object() {
                    self.emit(Effect::Send {
                        event: *event,
                        to,
                        fields: self.fields(fields, scope),
                    });
                }
            }
            Action::Broadcast { event, radius, fields } => {
                self.emit(Effect::Broadcast {
                    event: *event,
                    radius: self.eval.number(radius, scope),
                    fields: self.fields(fields, scope),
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
        job.arguments = self.eval.in_scratch(|it| it.spare_jobs.arguments(written.arguments.len()));
        job.arguments.extend(
            written.arguments.iter().map(|(name, term)| (*name, self.eval.value(term, scope))),
        );
        job.seconds = written.duration.as_ref().map(|term| self.eval.amount(term, scope));
        if written.at_front { JobChange::Insert(job) } else { JobChange::Append(job) }
    }

    fn change_jobs(&mut self, node: NodeId, whose: &Term, change: JobChange, scope: &Scope<'_>) {
        let changed = match self.eval.value(whose, scope).object() {
            None => Err(JobFault::NoAgent),
            Some(of) if of == self.me.id => {
                self.kept_tests.clear();
                self.eval.change_own_jobs(|jobs, spare| jobs.change(change, spare))
            }
            Some(of) => return self.emit(Effect::Jobs { node, of, change }),
        };
        if let Err(fault) = changed {
            self.emit(Effect::Warning(node, RunWarning::Job(fault)));
        }
    }

    fn fields(&self, fields: &[(Symbol, Term)], scope: &Scope<'_>) -> List {
        self.eval.fields(fields.iter().map(|(name, term)| (*name, self.eval.value(term, scope))))
    }

    pub(crate) fn assign(
        &mut self,
        node: NodeId,
        target: &Target,
        value: Value,
        operation: Operation,
        scope: &Scope<'_>,
    ) {
        match *target {
            Target::Variable(Owner::World, variable) => {
                self.emit(Effect::Write { node, owner: None, variable, value, operation })
            }
            Target::Variable(Owner::Object(ref owner), variable) => {
                self.write(node, self.eval.value(owner, scope), variable, value, operation)
            }
            Target::Local { distance, name, ty } => {
                if let Err(fault) = self.write_local(distance, ty, value, operation, scope) {
                    self.emit(Effect::Warning(node, RunWarning::Local(name, fault)));
                }
            }
        }
    }

    fn write_local(
        &mut self,
        distance: usize,
        ty: Ty,
        value: Value,
        operation: Operation,
        scope: &Scope<'_>,
    ) -> Result<(), WriteFault> {
        self.kept_tests.clear();
        let (local, slot) = scope.local(distance).ok_or(WriteFault::NoSuchVariable)?;
        let value = match operation {
            Operation::Set => value,
            Operation::Add => local.get().number().zip(value.number()).map(|(a, b)| a + b).into(),
            Operation::Push | Operation::Pull => {
                self.eval.changed(local.get(), value, operation)?
            }
        };
        let value = ty.declares().map_or(value, |ty| value.conform(ty));
        if value == Value::None && !ty.is_object() {
            return Err(WriteFault::NoValue);
        }
        self.branches.has_local_changed |= local.get() != value;
        local.set(value);
        slot.into_iter().for_each(|slot| self.agent_state.values[slot] = value);
        Ok(())
    }

    pub(crate) fn write(
        &mut self,
        node: NodeId,
        owner: Value,
        variable: Variable,
        value: Value,
        operation: Operation,
    ) {
        if owner == self.me.id.into() {
            self.kept_tests.clear();
        }
        let written = match owner.object() {
            None => Err(WriteFault::NoOwner),
            Some(owner) if owner == self.me.id => match operation {
                Operation::Set | Operation::Add => {
                    self.eval.own_variables.assign(variable, value, operation == Operation::Add)
                }
                Operation::Push | Operation::Pull => {
                    let list =
                        self.eval.changed(self.eval.own_variables.read(variable), value, operation);
                    list.and_then(|list| self.eval.own_variables.assign(variable, list, false))
                }
            },
            owner => return self.emit(Effect::Write { node, owner, variable, value, operation }),
        };
        if let Err(fault) = written {
            self.emit(Effect::Warning(node, RunWarning::Write(variable, fault)));
        } else if self.eval.world_state.followed() == Some((Some(self.me.id), variable)) {
            let value = self.eval.own_variables.read(variable);
            self.emit(Effect::Followed(Followed::OwnWrite(node, value)));
        }
    }
}

impl Eval<'_> {
    /// Most actions write a number of the agent itself. False if this is not that, or the write fails.
    #[inline(always)]
    pub(crate) fn try_own_number(&mut self, action: &Action, scope: &Scope<'_>) -> bool {
        let Some((variable, value, adds)) = action.own_number() else { return false };
        self.own_variables.try_assign_number(variable, self.number(value, scope), adds)
    }
}

fn list_of(kind: &Kind, actions: &[Action]) -> Option<ActionList> {
    let is_it = |list: &[Action]| std::ptr::eq(list, actions);
    match kind {
        Kind::Do(_) => Some(ActionList::Do),
        Kind::States(machine) => {
            machine.transitions.iter().position(|it| is_it(&it.actions)).map(ActionList::Transition)
        }
        Kind::Behavior(it) if is_it(&it.rules.on_activate) => Some(ActionList::OnActivate),
        Kind::Behavior(it) if is_it(&it.rules.on_update) => Some(ActionList::OnUpdate),
        Kind::Behavior(it) if is_it(&it.rules.on_deactivate) => Some(ActionList::OnDeactivate),
        Kind::Behavior(it) => {
            let handlers = &it.rules.data.as_ref()?.handlers;
            handlers.iter().position(|it| is_it(&it.actions)).map(ActionList::Handler)
        }
        _ => None,
    }
}
