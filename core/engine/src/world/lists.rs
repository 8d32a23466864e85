//! The game's handles on lists, and dropping those that nothing holds.

use super::apply_effects::LIST_CUT;
use super::objects::World;
use crate::base::{List, ObjectId, Value, Variable, WriteFault};
use crate::expression::Operation;
use crate::runtime::{AnyHost, Effect, Eval, Job, JobChange, NoHost, standalone_eval};

impl<H: AnyHost> World<H> {
    /// A list of objects, points, numbers or texts, all of one type and at most
    /// [`LIST_ITEMS`](crate::limits::LIST_ITEMS). See [`List`] for how long it lasts.
    pub fn list<T: Into<Value>>(
        &self,
        items: impl IntoIterator<Item = T>,
    ) -> Result<Value, WriteFault> {
        self.without_host(|eval| eval.checked_list(items.into_iter().map(Into::into)))
    }

    /// The items of a list, without removed objects. Any other value has none.
    pub fn list_items(&self, list: Value) -> impl Iterator<Item = Value> {
        let (list, lists) = (list.list().unwrap_or_default(), &self.world_state.lists);
        let stored =
            (0..).map_while(move |position| lists.read(list, |items| items.get(position).copied()));
        stored.filter(|item| self.world_state.living(*item) != Value::None)
    }

    pub(super) fn without_host<R>(&self, ask: impl FnOnce(&Eval<'_>) -> R) -> R {
        standalone_eval(&self.program, &self.world_state, &NoHost, None, &[], None, |eval, _| {
            ask(eval)
        })
    }

    #[inline(never)]
    pub(super) fn changed_list(
        &mut self,
        owner: Option<ObjectId>,
        variable: Variable,
        item: Value,
        operation: Operation,
    ) -> Result<Value, WriteFault> {
        let list = match owner {
            Some(owner) if !self.contains(owner) => return Err(WriteFault::NoOwner),
            Some(owner) => self.get(owner, variable),
            None => self.get_world(variable),
        };
        // Where it lies, so that a crowd can change one list without a copy each.
        self.world_state.lists.gather_outside();
        let in_place = if operation == Operation::Push {
            let list = self.without_host(|eval| eval.to_grow(list, item));
            list.and_then(|list| self.world_state.lists.kept.push(list, item))
        } else {
            let found = self.without_host(|eval| eval.to_shrink(list, item));
            found.and_then(|(list, at)| self.world_state.lists.kept.pull(list, at?))
        };
        self.without_host(|eval| match in_place {
            Some(list) => Ok(eval.without_gaps(list)),
            None => eval.changed(list, item, operation),
        })
    }

    /// Adds each list that the world holds, but not those in the fields of messages.
    pub(crate) fn held_lists(&self, held: &mut Vec<List>) {
        fn of_job(job: &Job) -> impl Iterator<Item = List> {
            job.arguments.iter().filter_map(|(_, value)| value.list())
        }
        let state = &self.world_state;
        held.extend(self.program.world.lists(&state.world_words));
        for (object, agent) in state.objects.iter().zip(&self.agent_states) {
            held.extend(object.actor_in(&self.program).layout.lists(state.words_of(object)));
            held.extend(object.belongings().jobs.jobs.iter().flat_map(of_job));
            held.extend(object.inbox.iter().map(|heard| state.lists.kept.by_number(heard.fields)));
            held.extend(agent.values.iter().filter_map(|value| value.list()));
            held.extend(agent.memories.iter().filter_map(|it| it.note.list()));
        }
        for signed in &self.remover.output.effects {
            match &signed.item {
                Effect::Write { value, .. } => held.extend(value.list()),
                Effect::Send { fields, .. } | Effect::Broadcast { fields, .. } => {
                    held.push(*fields)
                }
                Effect::Jobs {
                    change: JobChange::Append(job) | JobChange::Insert(job), ..
                } => held.extend(of_job(job)),
                Effect::Jobs { .. }
                | Effect::Claim(..)
                | Effect::FreePlace(..)
                | Effect::Ask { .. }
                | Effect::Release { .. }
                | Effect::Leg(_)
                | Effect::Transfer(_)
                | Effect::Followed(_)
                | Effect::Warning(..) => {}
            }
        }
    }

    /// Before the agents think.
    pub(super) fn tidy_lists(&mut self) {
        self.world_state.lists.gather_outside();
        if self.world_state.lists.take_overflow() {
            self.notices.insert(LIST_CUT.to_owned());
        }
        if self.world_state.lists.needs_collecting() {
            let mut held = std::mem::take(&mut self.held);
            self.held_lists(&mut held);
            let (state, objects) = (&mut self.world_state, self.agent_states.len());
            state.lists.collect(
                &held,
                state.objects.iter_mut().flat_map(|it| it.inbox.all_mut()).map(|it| &mut it.fields),
                objects,
            );
            held.clear();
            self.held = held;
        }
    }
}
