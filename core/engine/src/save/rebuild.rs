//! Builds a world's state from a save game. It trusts nothing: whatever the runtime indexes with,
//! divides by or counts on is checked here, and `None` means that something does not fit.

use crate::base::List;
use crate::expression::Operation;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use super::format_1;
use super::sections::Contents;
use super::wire::{self, Spot};
use crate::base::{JOBS, ObjectId, Symbol, Value};
use crate::program::{Actor, ActorId, Kind, Layout, NodeId, Program, each_kind};
use crate::runtime::{
    AgentState, Change, Claim, Effect, Ending, Frame, Heard, Job, JobChange, Memory, Note, Object,
    Resource, Run, Signed, Slot, VACANT, Worker, WorldState,
};

/// No run counts this far, and so no counter that is restored can overflow.
const MOST_COUNTED: u64 = 1 << 62;
/// An agent takes a few bytes to write however much room its tree needs. This bounds the room.
const ROOM_PER_BYTE: usize = 256;

pub(super) struct Rebuilt<'s, C> {
    pub(crate) world_state: WorldState,
    pub(crate) agent_states: Vec<AgentState>,
    pub(crate) next_phases: BTreeMap<u32, u32>,
    pub(crate) remover: Worker<C>,
    /// The active code behaviors, each with its own bytes.
    pub(crate) code: Vec<(ObjectId, NodeId, &'s [u8])>,
}

pub(super) fn rebuild<'s, C>(save: &'s super::Save, program: &Program) -> Option<Rebuilt<'s, C>> {
    let Contents { world: state, objects, effects, .. } = &save.contents;
    let by_name: BTreeMap<_, _> =
        program.actors().chain([program.marker()]).map(|id| (program.actor_name(id), id)).collect();
    let actors = state.actors.iter().map(|name| by_name.get(name.as_str()).copied());
    let reader = Reader { program, actors: actors.collect::<Option<_>>()? };

    let mut room_left = save.size.saturating_mul(ROOM_PER_BYTE);
    for object in objects {
        let room = reader.actor(object.actor)?.1.room;
        room_left = room_left.checked_sub(room.frame as usize + room.value as usize)?;
    }
    require(state.next_phases.iter().all(|(every, next)| next < every))?;
    let mut rebuilt = Rebuilt {
        world_state: reader.world_state(state, objects)?,
        agent_states: Vec::new(),
        next_phases: state.next_phases.iter().copied().collect(),
        remover: Worker::default(),
        code: Vec::new(),
    };
    let WorldState { lists, objects: restored, .. } = &mut rebuilt.world_state;
    for (list, items) in &save.contents.lists {
        lists.kept.insert(
            List::from_bits(*list),
            &Vec::from_iter(items.iter().map(|item| Value::from(*item))),
        );
    }
    for &(object, position, fields, is_taken) in &save.contents.messages {
        let heard =
            restored.get_mut(object as usize)?.inbox.all_mut().get_mut(position as usize)?;
        heard.fields = lists.kept.number_of(List::from_bits(fields));
        heard.set_taken(is_taken);
    }
    for (saved, object) in objects.iter().zip(&mut rebuilt.world_state.objects) {
        let agent_state = reader.agent_state(saved)?;
        object.active = agent_state.frames.iter().filter_map(Frame::occupant).collect();
        rebuilt.agent_states.push(agent_state);
        for active in &saved.active {
            let node = reader.node(active.spot)?;
            let is_code = matches!(program.node_at(node).kind, Kind::Code(_));
            rebuilt.code.extend(is_code.then_some((object.id, node, &*active.bytes)));
        }
    }
    for (serial, author, effect) in effects {
        let (serial, author) = (*serial, ObjectId::from_bits(*author)?);
        let output = &mut rebuilt.remover.output;
        match reader.effect(effect)? {
            Done::Effect(item) => output.effects.push(Signed { serial, author, item }),
            Done::Change(item) => output.changes.push(Signed { serial, author, item }),
        }
    }
    reader.judgement(&save.contents, &mut rebuilt)?;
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

    fn world_state(&self, state: &wire::World, objects: &[wire::Object]) -> Option<WorldState> {
        require(state.now >= 0 && state.tick < MOST_COUNTED && state.spawned < MOST_COUNTED)?;
        let mut world_state = WorldState::new(state.clock_rate as f64, state.seed);
        world_state.world_words = vec![0; self.program.world.words].into();
        write_variables(&self.program.world, &mut world_state.world_words, &state.variables)?;
        world_state.learnt =
            Arc::new(state.learnt.iter().map(|text| (Symbol::new(text), text.clone())).collect());

        let vacant = |generation: &u32| {
            Some(Slot { generation: NonZeroU32::new(*generation)?, position: VACANT })
        };
        world_state.slots = state.generations.iter().map(vacant).collect::<Option<_>>()?;
        for saved in objects {
            let (id, (actor, definition)) =
                (ObjectId::from_bits(saved.id)?, self.actor(saved.actor)?);
            let slot = world_state.slots.get(id.index())?;
            require(slot.generation.get() == id.generation() && slot.position == VACANT)?;
            require((world_state.spawned..state.spawned).contains(&saved.serial))?;
            // It is spawned again, with the id and the number that it had.
            world_state.free_slots.push(id.slot());
            world_state.spawned = saved.serial;
            let position = world_state.add(actor, definition);
            write_variables(&definition.layout, world_state.words_at(position), &saved.variables)?;
            self.fill(&mut world_state.objects[position], definition, saved)?;
        }
        let mut is_free = vec![false; world_state.slots.len()];
        for slot in state.free_slots.iter().map(|slot| *slot as usize) {
            require(world_state.slots.get(slot)?.position == VACANT)?;
            require(!std::mem::replace(&mut is_free[slot], true))?;
        }
        world_state.free_slots = state.free_slots.clone();
        (world_state.clock.now, world_state.tick, world_state.spawned) =
            (state.now, state.tick, state.spawned);
        Some(world_state)
    }

    /// The sections for `Claim`, `Utility` and `playing`.
    fn judgement<C>(&self, saved: &Contents, rebuilt: &mut Rebuilt<'_, C>) -> Option<()> {
        let (world_state, object) = (&mut rebuilt.world_state, ObjectId::from_bits);
        for &(agent, spot, of, name) in &saved.claims.held {
            let of = of.map_or(Some(None), |of| object(of).map(Some))?;
            let resource = Resource { of, name: Symbol::from_bits(name) };
            world_state.claims.grant((object(agent)?, self.node(spot)?), resource);
        }
        for &(serial, author, spot) in &saved.claims.freed {
            let item = Effect::Release { node: self.node(spot)? };
            rebuilt.remover.output.effects.push(Signed { serial, author: object(author)?, item });
        }
        for &(position, spot, item, until) in &saved.rests {
            require(saved.objects.get(position as usize)?.actor == spot.0)?;
            let agent_state = &mut rebuilt.agent_states[position as usize];
            agent_state.rest_item(self.node(spot)?, List::from_bits(item), until);
        }
        for &(position, kind, asset) in &saved.playing {
            let id = world_state.objects.get(position as usize)?.id;
            world_state.playing.play(id, (kind.into(), Symbol::from_bits(asset)));
        }
        Some(())
    }

    fn fill(&self, object: &mut Object, actor: &Actor, saved: &wire::Object) -> Option<()> {
        require(saved.inbox.len() <= crate::base::EVENTS)?;
        for wire::Heard { event, sender, arrived, is_new } in &saved.inbox {
            let (event, sender) = (Symbol::from_bits(*event), ObjectId::from_bits(*sender)?);
            let mut heard = Heard::new(event, sender, *arrived, 0);
            heard.is_new = *is_new;
            object.inbox.push(heard);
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

    fn agent_state(&self, saved: &wire::Object) -> Option<AgentState> {
        let own_node = |spot: Spot| self.node(spot).filter(|_| spot.0 == saved.actor);
        require(saved.phase < saved.think_every)?;
        let mut agent_state = AgentState::new(self.actor(saved.actor)?.1, saved.previous_think);
        (agent_state.think_every, agent_state.phase) = (saved.think_every, saved.phase);
        for active in &saved.active {
            self.activate(&mut agent_state, own_node(active.spot)?, active)?;
        }
        for (spot, note, until) in &saved.memories {
            let note = match *note {
                wire::Note::Cooldown => Note::Cooldown,
                wire::Note::Rest => Note::Rest,
                wire::Note::Starts(count) => Note::Starts(count),
                wire::Note::Ended(has_succeeded) => Note::Ended(has_succeeded),
                wire::Note::Item(position, list) => Note::Item(position, list),
                wire::Note::Watched => Note::Watched,
                wire::Note::Turn(turn) => Note::Turn(turn),
                wire::Note::Held(transition, since) => Note::Held(transition, since),
                wire::Note::Place(node) => Note::Place(own_node(node)?),
                wire::Note::Entry(node) => Note::Entry(own_node(node)?),

                wire::Note::ProviderCooldown(provider) => {
                    Note::avoiding(ObjectId::from_bits(provider)?)
                }
            };
            agent_state.remember(Memory { node: own_node(*spot)?, note, until: *until });
        }
        Some(agent_state)
    }

    fn activate(
        &self,
        agent_state: &mut AgentState,
        id: NodeId,
        saved: &wire::Active,
    ) -> Option<()> {
        let node = self.program.node_at(id);
        let occupant =
            |id| agent_state.frames[self.program.node_at(id).room.frame as usize].occupant();
        require(occupant(id).is_none())?;
        require(node.parent.is_none_or(|parent| occupant(parent) == Some(parent)))?;
        require(saved.values.len() == node.kind.value_count())?;
        let frame = match saved.frame {
            wire::Frame::Words(words) => Frame::restored(id, words),
            wire::Frame::Format1(old) => format_1::frame(id, &node.kind, old)?,
        };
        #[expect(clippy::unit_arg, reason = "the state of some kinds is `()`")]
        require(each_kind!(&node.kind, kind => kind.fits(frame.get(), node)))?;
        agent_state.frames[node.room.frame as usize] = frame;
        let kept = agent_state.values[node.room.value as usize..].iter_mut();
        kept.zip(&saved.values).for_each(|(kept, value)| *kept = (*value).into());
        Some(())
    }

    fn claim(&self, saved: &wire::Claim) -> Option<Claim> {
        let (user, node) = (ObjectId::from_bits(saved.user)?, self.node(saved.spot)?);
        Some(Claim { offer: saved.offer, user, node })
    }

    fn effect(&self, effect: &wire::Effect) -> Option<Done> {
        let (object, symbol) = (ObjectId::from_bits, Symbol::from_bits);
        let change = |spot, change| Some(Done::Change((self.node(spot)?, change)));
        let jobs = |spot, of, change| {
            Some(Effect::Jobs { node: self.node(spot)?, of: object(of)?, change })
        };
        let write = |spot, owner: Option<u64>, variable: &str, value: wire::Value, operation| {
            let (owner, variable) = match owner {
                Some(owner) => (Some(object(owner)?), self.program.variable(variable)?),
                None => (None, self.program.world_variable(variable)?),
            };
            Some(Effect::Write {
                node: self.node(spot)?,
                owner,
                variable,
                value: value.into(),
                operation,
            })
        };
        Some(Done::Effect(match *effect {
            wire::Effect::Interrupted(spot) => {
                return change(spot, Change::End(Ending::Interrupted));
            }
            wire::Effect::Play(spot, kind, name) => {
                return change(spot, Change::Play(kind.into(), symbol(name)));
            }
            wire::Effect::Stop(spot, kind, name) => {
                return change(spot, Change::Stop(kind.into(), symbol(name)));
            }
            wire::Effect::Write { spot, owner, ref variable, value, adds } => write(
                spot,
                owner,
                variable,
                value,
                if adds { Operation::Add } else { Operation::Set },
            )?,
            wire::Effect::ChangeList { spot, owner, ref variable, value, pushes } => write(
                spot,
                owner,
                variable,
                value,
                if pushes { Operation::Push } else { Operation::Pull },
            )?,
            wire::Effect::Send { event, to } => {
                Effect::Send { event: symbol(event), to: object(to)?, fields: List::EMPTY }
            }
            wire::Effect::SendWith { event, to, fields } => Effect::Send {
                event: symbol(event),
                to: object(to)?,
                fields: List::from_bits(fields),
            },
            wire::Effect::Broadcast { event, radius } => {
                Effect::Broadcast { event: symbol(event), radius, fields: List::EMPTY }
            }
            wire::Effect::BroadcastWith { event, radius, fields } => {
                Effect::Broadcast { event: symbol(event), radius, fields: List::from_bits(fields) }
            }
            wire::Effect::AppendJob { spot, of, job: ref saved } => {
                jobs(spot, of, JobChange::Append(job(saved)))?
            }
            wire::Effect::InsertJob { spot, of, job: ref saved } => {
                jobs(spot, of, JobChange::Insert(job(saved)))?
            }
            wire::Effect::DeleteJobs { spot, of, alias } => {
                jobs(spot, of, JobChange::Delete(alias.map(symbol)))?
            }
            wire::Effect::FreePlace { provider, ref claim } => {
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
