//! The state that every agent can read: objects, their variables, and the clock.

use super::lists::Lists;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use smallvec::SmallVec;

use super::claims::{Claim, Claims};
use super::clock::Clock;
use super::effects::Signed;
use super::inbox::Inbox;
use super::items::Inventory;
use super::jobs::JobList;
use super::playing::Playing;
use crate::base::prefetch::prefetch;
use crate::base::{ObjectId, Symbol, Value, Variable};
use crate::program::{Actor, ActorId, Kind, NodeId, Program};
use crate::runtime::sleep::{Signals, Wakers};

#[derive(Clone, Debug)]
pub(crate) struct WorldState {
    pub(crate) clock: Clock,
    /// Ticks completed.
    pub(crate) tick: u64,
    pub(crate) seed: u64,
    pub(crate) world_words: Box<[u64]>,
    /// In spawn order. A removed object keeps its position until the next tick.
    pub(crate) objects: Vec<Object>,
    /// The variables of all objects, in their order. One block is far quicker to sweep and to copy.
    pub(crate) words: Vec<u64>,
    /// In spawn order, and like `objects` with those just removed.
    groups: BTreeMap<Group, Members>,
    /// Texts that the host knows and the program does not.
    pub(crate) learnt: Arc<BTreeMap<Symbol, String>>,
    pub(crate) lists: Lists,
    pub(crate) claims: Claims,
    /// Empty unless something asks.
    pub(crate) playing: Playing,
    pub(crate) wakers: Wakers,
    pub(crate) slots: Vec<Slot>,
    pub(crate) free_slots: Vec<u32>,
    pub(crate) spawned: u64,
    /// Since it was made or restored.
    pub(crate) removals: u64,
    pub(crate) write_log: Option<Box<super::WriteLog>>,
}

/// Leads from an id to a position in `objects`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub(crate) generation: NonZeroU32,
    /// `VACANT` while no object has the slot.
    pub(crate) position: u32,
}

/// An id from another world, or from a later save, may have the generation of an empty slot.
pub(crate) const VACANT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub(crate) id: ObjectId,
    /// How many objects were spawned before it.
    pub(crate) serial: u64,
    pub(crate) actor: ActorId,
    /// Where its variables begin in `WorldState::words`.
    pub(crate) first_word: usize,
    pub(crate) inbox: Inbox,
    /// As at the end of its last think, parents first.
    pub(crate) active: SmallVec<[NodeId; 4]>,
    /// Absent until it has any, which keeps simple agents small.
    belongings: Option<Box<Belongings>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Belongings {
    pub(crate) items: Inventory,
    pub(crate) jobs: JobList,
    /// On its offers.
    pub(crate) claims: SmallVec<[Claim; 2]>,
}

/// Objects that searches go through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Tag(Symbol),
    /// Those with an offer for that need.
    Need(Symbol),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    pub(crate) objects: Vec<ObjectId>,
    pub(crate) actors: Vec<ActorId>,
}

impl Group {
    fn of(actor: &Actor) -> impl Iterator<Item = Self> {
        let tags = actor.tags.iter().map(|tag| Self::Tag(*tag));
        tags.chain(actor.offers.iter().map(|offer| Self::Need(offer.need)))
    }
}

impl Object {
    /// Its handle is always one of the running program, so this needs no look-up by name.
    #[inline]
    pub(crate) fn actor_in<'p>(&self, program: &'p Program) -> &'p Actor {
        &program.actors[self.actor.index as usize]
    }

    #[inline]
    pub(crate) fn belongings(&self) -> &Belongings {
        static NOTHING: Belongings = Belongings {
            items: Inventory::EMPTY,
            jobs: JobList::EMPTY,
            claims: SmallVec::new_const(),
        };
        self.belongings.as_deref().unwrap_or(&NOTHING)
    }

    #[inline]
    pub(crate) fn prefetch_belongings(&self) {
        self.belongings.as_deref().into_iter().for_each(prefetch);
    }

    /// Its items and its first job, once its belongings have come.
    #[inline]
    pub(crate) fn prefetch_contents(&self) {
        if let Some(belongings) = &self.belongings {
            prefetch(&*belongings.items.0);
            belongings.jobs.jobs.front().into_iter().for_each(prefetch);
        }
    }

    pub(crate) fn belongings_mut(&mut self) -> &mut Belongings {
        self.belongings.get_or_insert_default()
    }

    pub(crate) fn is_doing(&self, program: &Program, name: Symbol) -> bool {
        let mut kinds = self.active.iter().map(|node| &program.node_at(*node).kind);
        kinds.any(|kind| matches!(kind, Kind::Behavior(behavior) if behavior.goes_by(name)))
    }

    pub(crate) fn signed<T>(&self, item: T) -> Signed<T> {
        Signed { serial: self.serial, author: self.id, item }
    }
}

impl WorldState {
    pub(crate) fn new(units_per_second: f64, seed: u64) -> Self {
        Self {
            clock: Clock { now: 0, units_per_second },
            tick: 0,
            seed,
            world_words: Box::default(),
            objects: Vec::new(),
            words: Vec::new(),
            groups: BTreeMap::new(),
            learnt: Arc::default(),
            lists: Lists::default(),
            claims: Claims::default(),
            playing: Playing::default(),
            wakers: Wakers::default(),
            slots: Vec::new(),
            free_slots: Vec::new(),
            spawned: 0,
            removals: 0,
            write_log: None,
        }
    }

    /// The variable whose writes a debugger follows. In a game there is none, and no test for one.
    #[inline(always)]
    pub(crate) fn followed(&self) -> Option<(Option<ObjectId>, Variable)> {
        let log = self.write_log.as_ref().filter(|_| cfg!(feature = "tooling"))?;
        Some((log.owner, log.variable))
    }

    /// Returns its position.
    pub(crate) fn add(&mut self, actor: ActorId, definition: &Actor) -> usize {
        let position = self.objects.len();
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            make_room(&mut self.slots, 1);
            self.slots.push(Slot { generation: NonZeroU32::MIN, position: 0 });
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].position = position as u32;
        let id = ObjectId::new(slot, self.slots[slot as usize].generation);
        enlist(&mut self.groups, id, actor, definition);
        make_room(&mut self.objects, 1);
        self.objects.push(Object {
            id,
            serial: self.spawned,
            actor,
            first_word: self.words.len(),
            inbox: Inbox::default(),
            active: SmallVec::with_capacity(definition.room.frame as usize),
            belongings: None,
        });
        make_room(&mut self.words, definition.layout.words);
        self.words.resize(self.words.len() + definition.layout.words, 0);
        self.spawned += 1;
        position
    }

    pub(crate) fn regroup(&mut self, program: &Program) {
        self.groups.clear();
        self.objects.iter().for_each(|object| {
            enlist(&mut self.groups, object.id, object.actor, program.actor_at(object.actor))
        });
    }

    pub(crate) fn text<'a>(&'a self, program: &'a Program, symbol: Symbol) -> Option<&'a str> {
        program.text(symbol).or_else(|| self.learnt.get(&symbol).map(String::as_str))
    }

    /// Makes a living object's id stale.
    pub(crate) fn retire(&mut self, id: ObjectId) {
        self.wakers.raise(Signals::REMOVALS);
        self.removals += 1;
        self.playing.forget(id);
        self.slots[id.index()].position = VACANT;
        let generation = &mut self.slots[id.index()].generation;
        *generation = generation.saturating_add(1);
        if *generation < NonZeroU32::MAX {
            self.free_slots.push(id.slot());
        }
    }

    /// Closes the gaps that removed objects left, here and in the list that lies beside `objects`.
    pub(crate) fn compact<T>(&mut self, beside: &mut Vec<T>) {
        self.compact_words();
        let slots = &mut self.slots;
        let mut is_living = self.objects.iter().map(|object| is_current(slots, object.id));
        beside.retain(|_| is_living.next() == Some(true));
        self.objects.retain(|object| is_current(slots, object.id));
        self.groups
            .values_mut()
            .for_each(|members| members.objects.retain(|id| is_current(slots, *id)));
        for (object, position) in self.objects.iter().zip(0..) {
            slots[object.id.index()].position = position;
        }
    }

    fn compact_words(&mut self) {
        let mut kept = 0;
        for position in 0..self.objects.len() {
            let end = self.objects.get(position + 1).map_or(self.words.len(), |it| it.first_word);
            let object = &mut self.objects[position];
            let words = std::mem::replace(&mut object.first_word, kept)..end;
            if is_current(&self.slots, object.id) {
                self.words.copy_within(words.clone(), kept);
                kept += words.len();
            }
        }
        self.words.truncate(kept);
    }

    /// The object's words, and those of all later objects after them.
    #[inline]
    pub(crate) fn words_of(&self, object: &Object) -> &[u64] {
        &self.words[object.first_word..]
    }

    #[inline]
    pub(crate) fn words_at(&mut self, position: usize) -> &mut [u64] {
        &mut self.words[self.objects[position].first_word..]
    }

    #[inline]
    pub(crate) fn position(&self, id: ObjectId) -> Option<usize> {
        is_current(&self.slots, id).then(|| self.slots[id.index()].position as usize)
    }

    #[inline]
    pub(crate) fn object(&self, id: ObjectId) -> Option<&Object> {
        Some(&self.objects[self.position(id)?])
    }

    pub(crate) fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        let position = self.position(id)?;
        Some(&mut self.objects[position])
    }

    pub(crate) fn members(&self, group: Group) -> Option<&Members> {
        self.groups.get(&group)
    }

    pub(crate) fn total(&self, item: Symbol) -> f64 {
        let living = self.objects.iter().filter(|object| is_current(&self.slots, object.id));
        living.map(|object| object.belongings().items.count(item) as f64).sum()
    }

    /// A removed object reads as `none`.
    #[inline(always)]
    pub(crate) fn living(&self, value: Value) -> Value {
        match value {
            Value::Object(id) if !is_current(&self.slots, id) => Value::None,
            _ => value,
        }
    }

    /// Always inlined, so that a caller who wants one type builds no `Value`.
    #[inline(always)]
    pub(crate) fn variable(&self, program: &Program, id: ObjectId, variable: Variable) -> Value {
        let Some(object) = self.object(id) else { return Value::None };
        let word = |offset| self.words[object.first_word + offset];
        self.living(object.actor_in(program).layout.decode(variable, word))
    }

    pub(crate) fn world_variable(&self, program: &Program, variable: Variable) -> Value {
        self.living(program.world.read(&self.world_words, variable))
    }
}

/// Doubling, as `push` does, could leave a large crowd with as much spare room as it uses.
pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    if list.len() + more > list.capacity() {
        list.reserve_exact(list.len() / 16 + 4 * more);
    }
}

fn enlist(groups: &mut BTreeMap<Group, Members>, id: ObjectId, actor: ActorId, definition: &Actor) {
    for group in Group::of(definition) {
        let Members { objects, actors } = groups.entry(group).or_default();
        objects.extend((objects.last() != Some(&id)).then_some(id));
        actors.extend((!actors.contains(&actor)).then_some(actor));
    }
}

#[inline]
fn is_current(slots: &[Slot], id: ObjectId) -> bool {
    slots
        .get(id.index())
        .is_some_and(|slot| slot.generation.get() == id.generation() && slot.position != VACANT)
}
