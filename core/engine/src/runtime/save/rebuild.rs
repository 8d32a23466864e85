//! Builds a world's state from a save game. It trusts nothing: whatever the runtime indexes with,
//! divides by or counts on is checked here, and `None` means that something does not fit.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use super::wire::{self, Deed, Spot};
use crate::limits::JOBS;
use crate::program::{Actor, Kind, Layout};
use crate::runtime::mind::{Frame, Hold, Mind, Timer};
use crate::runtime::nodes::states::FRESH;
use crate::runtime::outbox::Signed;
use crate::runtime::shared::{Heard, Slot, VACANT};
use crate::runtime::worker::Worker;
use crate::runtime::{Claim, Effect, Object, Shared};
use crate::{ActorId, Change, Ending, Job, JobChange, NodeId, ObjectId, Program, Symbol, Value};

/// No run counts this far, and so no counter that is restored can overflow.
const MOST_COUNTED: u64 = 1 << 62;
/// An agent takes a few bytes to write however much room its tree needs. This bounds the room.
const ROOM_PER_BYTE: usize = 256;

pub(super) struct Rebuilt<'s, C> {
    pub(super) shared: Shared,
    pub(super) minds: Vec<Mind>,
    pub(super) next_phases: BTreeMap<u32, u32>,
    pub(super) remover: Worker<C>,
    /// The active code behaviors, each with its own bytes.
    pub(super) code: Vec<(ObjectId, NodeId, &'s [u8])>,
}

pub(super) fn rebuild<'s, C>(save: &'s super::Save, program: &Program) -> Option<Rebuilt<'s, C>> {
    let state = &save.state;
    let by_name: BTreeMap<_, _> =
        program.actors().chain([program.marker()]).map(|id| (program.actor_name(id), id)).collect();
    let actors = state.actors.iter().map(|name| by_name.get(name.as_str()).copied());
    let reader = Reader { program, actors: actors.collect::<Option<_>>()? };

    let mut room_left = save.size.saturating_mul(ROOM_PER_BYTE);
    for object in &state.objects {
        let room = reader.actor(object.actor)?.1.room;
        room_left = room_left.checked_sub(room.frame as usize + room.local as usize)?;
    }
    require(state.next_phases.iter().all(|(every, next)| next < every))?;
    let mut rebuilt = Rebuilt {
        shared: reader.shared(state)?,
        minds: Vec::new(),
        next_phases: state.next_phases.iter().copied().collect(),
        remover: Worker::default(),
        code: Vec::new(),
    };
    for (saved, object) in state.objects.iter().zip(&mut rebuilt.shared.objects) {
        let mind = reader.mind(saved)?;
        object.active = mind.frames.iter().filter_map(Frame::occupant).collect();
        rebuilt.minds.push(mind);
        for active in &saved.active {
            let node = reader.node(active.spot)?;
            let is_code = matches!(program.node_at(node).kind, Kind::Code(_));
            rebuilt.code.extend(is_code.then_some((object.id, node, &*active.bytes)));
        }
    }
    for (serial, author, deed) in &state.last_deeds {
        let (serial, author) = (*serial, ObjectId::from_bits(*author)?);
        let outbox = &mut rebuilt.remover.outbox;
        match reader.deed(deed)? {
            Done::Effect(item) => outbox.effects.push(Signed { serial, author, item }),
            Done::Change(item) => outbox.changes.push(Signed { serial, author, item }),
        }
    }
    Some(rebuilt)
}

enum Done {
    Effect(Effect),
    Change((NodeId, Change)),
}

struct Reader<'a> {
    program: &'a Program,
    actors: Vec<ActorId>,
}

impl Reader<'_> {
    fn actor(&self, position: u32) -> Option<(ActorId, &Actor)> {
        let id = *self.actors.get(position as usize)?;
        Some((id, self.program.actor_at(id)))
    }

    fn node(&self, Spot(actor, offset): Spot) -> Option<NodeId> {
        self.actor(actor)?.1.nodes.clone().nth(offset as usize).map(NodeId)
    }

    fn shared(&self, state: &wire::State) -> Option<Shared> {
        require(state.now >= 0 && state.tick < MOST_COUNTED && state.spawned < MOST_COUNTED)?;
        let mut shared = Shared::new(state.clock_rate as f64, state.seed);
        shared.world_words = vec![0; self.program.world.words].into();
        write_variables(&self.program.world, &mut shared.world_words, &state.variables)?;
        shared.learnt =
            Arc::new(state.learnt.iter().map(|text| (Symbol::new(text), text.clone())).collect());

        let vacant = |generation: &u32| {
            Some(Slot { generation: NonZeroU32::new(*generation)?, position: VACANT })
        };
        shared.slots = state.generations.iter().map(vacant).collect::<Option<_>>()?;
        for saved in &state.objects {
            let (id, (actor, definition)) =
                (ObjectId::from_bits(saved.id)?, self.actor(saved.actor)?);
            let slot = shared.slots.get(id.index())?;
            require(slot.generation == id.generation && slot.position == VACANT)?;
            require((shared.spawned..state.spawned).contains(&saved.serial))?;
            // It is spawned again, with the id and the number that it had.
            shared.free_slots.push(id.slot);
            shared.spawned = saved.serial;
            let position = shared.add(actor, definition);
            write_variables(&definition.layout, shared.words_at(position), &saved.variables)?;
            self.fill(&mut shared.objects[position], definition, saved)?;
        }
        let mut is_free = vec![false; shared.slots.len()];
        for slot in state.free_slots.iter().map(|slot| *slot as usize) {
            require(shared.slots.get(slot)?.position == VACANT)?;
            require(!std::mem::replace(&mut is_free[slot], true))?;
        }
        shared.free_slots = state.free_slots.clone();
        (shared.clock.now, shared.tick, shared.spawned) = (state.now, state.tick, state.spawned);
        Some(shared)
    }

    fn fill(&self, object: &mut Object, actor: &Actor, saved: &wire::Object) -> Option<()> {
        for wire::Heard { event, sender, arrived, is_new } in &saved.inbox {
            let (event, sender) = (Symbol::from_bits(*event), ObjectId::from_bits(*sender)?);
            object.inbox.push(Heard { event, sender, arrived: *arrived, is_new: *is_new });
        }
        for (item, count) in &saved.items {
            object.belongings_mut().items.set(Symbol::from_bits(*item), *count);
        }
        require(saved.jobs.len() <= JOBS && saved.jobs.iter().all(|job| job.number != 0))?;
        if saved.latest_job != 0 {
            let list = &mut object.belongings_mut().jobs;
            list.jobs = saved.jobs.iter().map(job).collect();
            list.latest_number = saved.latest_job;
        }
        for claim in &saved.claims {
            require((claim.offer as usize) < actor.offers.len())?;
            object.belongings_mut().claims.push(self.claim(claim)?);
        }
        Some(())
    }

    fn mind(&self, saved: &wire::Object) -> Option<Mind> {
        let own_node = |spot: Spot| self.node(spot).filter(|_| spot.0 == saved.actor);
        require(saved.phase < saved.think_every)?;
        let mut mind = Mind::new(self.actor(saved.actor)?.1.room, saved.previous_think);
        (mind.think_every, mind.phase) = (saved.think_every, saved.phase);
        for active in &saved.active {
            self.activate(&mut mind, own_node(active.spot)?, active)?;
        }
        for (spot, hold, until) in &saved.timers {
            let hold = match *hold {
                wire::Hold::Cooldown => Hold::Cooldown,
                wire::Hold::Rest => Hold::Rest,
                wire::Hold::Shun(provider) => Hold::Shun(ObjectId::from_bits(provider)?),
            };
            mind.add_timer(Timer { node: own_node(*spot)?, hold, until: *until });
        }
        Some(mind)
    }

    fn activate(&self, mind: &mut Mind, id: NodeId, saved: &wire::Active) -> Option<()> {
        let node = self.program.node_at(id);
        let occupant = |id| mind.frames[self.program.node_at(id).room.frame as usize].occupant();
        require(occupant(id).is_none())?;
        require(node.parent.is_none_or(|parent| occupant(parent) == Some(parent)))?;
        require(saved.values.len() == node.kind.locals())?;
        require(match node.kind {
            Kind::States(_) => {
                saved.cursor == FRESH || (saved.cursor as usize) < node.children.len()
            }
            Kind::Sequential | Kind::Selector => saved.cursor as usize <= node.children.len(),
            // A `Check` is never Ready.
            Kind::Check(_) => false,
            Kind::Acts => !node.children.is_empty(),
            _ => true,
        })?;
        let mut frame = Frame::new(id, saved.since, saved.stimulus.and_then(ObjectId::from_bits));
        frame.cursor = saved.cursor;
        mind.frames[node.room.frame as usize] = frame;
        let locals = mind.locals[node.room.local as usize..].iter_mut();
        locals.zip(&saved.values).for_each(|(local, value)| *local = (*value).into());
        Some(())
    }

    fn claim(&self, saved: &wire::Claim) -> Option<Claim> {
        let (user, node) = (ObjectId::from_bits(saved.user)?, self.node(saved.spot)?);
        Some(Claim { offer: saved.offer, user, node })
    }

    fn deed(&self, deed: &Deed) -> Option<Done> {
        let (object, symbol) = (ObjectId::from_bits, Symbol::from_bits);
        let change = |spot, change| Some(Done::Change((self.node(spot)?, change)));
        let jobs = |spot, of, change| {
            Some(Effect::Jobs { node: self.node(spot)?, of: object(of)?, change })
        };
        Some(Done::Effect(match *deed {
            Deed::Interrupted(spot) => return change(spot, Change::End(Ending::Interrupted)),
            Deed::Play(spot, kind, name) => {
                return change(spot, Change::Play(kind.into(), symbol(name)));
            }
            Deed::Stop(spot, kind, name) => {
                return change(spot, Change::Stop(kind.into(), symbol(name)));
            }
            Deed::Write { spot, owner, ref variable, value, adds } => {
                let (owner, variable) = match owner {
                    Some(owner) => (Some(object(owner)?), self.program.variable(variable)?),
                    None => (None, self.program.world_variable(variable)?),
                };
                Effect::Write { node: self.node(spot)?, owner, variable, value: value.into(), adds }
            }
            Deed::Send { event, to } => Effect::Send { event: symbol(event), to: object(to)? },
            Deed::Broadcast { event, radius } => Effect::Broadcast { event: symbol(event), radius },
            Deed::AppendJob { spot, of, job: ref saved } => {
                jobs(spot, of, JobChange::Append(job(saved)))?
            }
            Deed::InsertJob { spot, of, job: ref saved } => {
                jobs(spot, of, JobChange::Insert(job(saved)))?
            }
            Deed::DeleteJobs { spot, of, alias } => {
                jobs(spot, of, JobChange::Delete(alias.map(symbol)))?
            }
            Deed::FreePlace { provider, ref claim } => {
                Effect::FreePlace(object(provider)?, self.claim(claim)?)
            }
        }))
    }
}

fn write_variables(layout: &Layout, words: &mut [u64], saved: &[wire::Value]) -> Option<()> {
    require(saved.len() == layout.first_values.len())?;
    let mut pairs = layout.first_values.iter().zip(saved);
    pairs
        .try_for_each(|((variable, _), value)| layout.write(words, *variable, (*value).into()).ok())
}

fn job(saved: &wire::Job) -> Job {
    let arguments = saved.arguments.iter();
    Job {
        alias: Symbol::from_bits(saved.alias),
        arguments: arguments
            .map(|(name, value)| (Symbol::from_bits(*name), Value::from(*value)))
            .collect(),
        seconds: saved.seconds.map(|seconds| seconds.max(0.0)),
        number: saved.number,
    }
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}
