//! Turns a world into a save game.

use super::sections::Contents;
use super::wire::{self, Spot};
use crate::base::List;
use crate::base::{ObjectId, Symbol};
use crate::expression::Operation;
use crate::program::{Kind, Layout, NodeId};
use crate::runtime::{
    AgentState, AnyHost, Change, Claim, Effect, Host, Job, JobChange, Note, Object,
};
use crate::world::World;

impl<H: Host> World<H> {
    /// The whole state of the world, between two ticks, with the game's own `extra` bytes. See
    /// [`Save`](crate::Save).
    ///
    /// Commands are the game's own type, so it leaves out any that a code behavior has issued on
    /// being ended by a [`remove`](Self::remove) since the latest tick.
    pub fn save(&self, host: &H, extra: &[u8]) -> Vec<u8> {
        self.save_lent(host, extra)
    }
}

impl<H: AnyHost> World<H> {
    /// As [`save`](Self::save), for any host.
    pub fn save_lent(&self, host: &H::Lent<'_>, extra: &[u8]) -> Vec<u8> {
        let (world_state, output) = (&self.world_state, &self.remover.output);
        let living = world_state
            .objects
            .iter()
            .zip(&self.agent_states)
            .filter(|(object, _)| self.contains(object.id));
        let effects = output.effects.iter().filter_map(|signed| {
            Some((signed.serial, signed.author.to_bits(), self.saved_effect(&signed.item)?))
        });
        let changes = output.changes.iter().filter_map(|signed| {
            Some((signed.serial, signed.author.to_bits(), self.saved_change(signed.item)?))
        });
        let world = wire::World {
            clock_rate: world_state.clock.units_per_second as u64,
            now: world_state.clock.now,
            drifted_at: self.drifted_at,
            tick: world_state.tick,
            seed: world_state.seed,
            spawned: world_state.spawned,
            actors: self.program.actors.iter().map(|actor| actor.name.clone()).collect(),
            variables: variables(&self.program.world, &world_state.world_words),
            learnt: world_state.learnt.values().cloned().collect(),
            generations: world_state.slots.iter().map(|slot| slot.generation.get()).collect(),
            free_slots: world_state.free_slots.clone(),
            next_phases: self.next_phases.iter().map(|(every, next)| (*every, *next)).collect(),
        };
        let messages = living.clone().zip(0..).flat_map(|((object, _), number)| {
            let special = object
                .inbox
                .iter()
                .zip(0..)
                .filter(|(heard, _)| heard.fields > 0 || heard.is_taken());
            special.map(move |(heard, position)| {
                (
                    number,
                    position,
                    world_state.lists.kept.by_number(heard.fields).to_bits(),
                    heard.is_taken(),
                )
            })
        });
        let rests = living.clone().zip(0..).flat_map(|((_, agent_state), number)| {
            let rests =
                agent_state.memories.iter().filter(|it| matches!(it.note, Note::ItemRest(_)));
            rests.filter_map(move |it| {
                Some((number, self.spot(it.node), it.note.list()?.to_bits(), it.until))
            })
        });
        let playing = living.clone().zip(0..).flat_map(|((object, _), number)| {
            let assets = world_state.playing.of(object.id);
            assets.map(move |(kind, asset)| (number, kind.into(), asset.to_bits()))
        });
        super::seal(&Contents {
            claims: self.saved_places(),
            rests: rests.collect(),
            playing: playing.collect(),
            lists: self.saved_lists(),
            messages: messages.collect(),
            declarations: wire::Declarations::of(&self.program),
            sources: wire::Sources::of(&self.program),
            extra: extra.to_vec(),
            world,
            objects: living
                .map(|(object, agent_state)| self.saved_object(host, object, agent_state))
                .collect(),
            effects: effects.chain(changes).collect(),
        })
    }

    fn saved_places(&self) -> wire::Places {
        let held = self.world_state.claims.all().into_iter().map(|((agent, node), it)| {
            (agent.to_bits(), self.spot(node), it.of.map(ObjectId::to_bits), it.name.to_bits())
        });
        let freed = self.remover.output.effects.iter().filter_map(|signed| match signed.item {
            Effect::Release { node } => {
                Some((signed.serial, signed.author.to_bits(), self.spot(node)))
            }
            _ => None,
        });
        wire::Places { held: held.collect(), freed: freed.collect() }
    }

    fn saved_lists(&self) -> Vec<wire::List> {
        let (mut waiting, mut saved) = (Vec::new(), std::collections::BTreeMap::new());
        self.held_lists(&mut waiting);
        while let Some(list) = waiting.pop() {
            if list != List::EMPTY && !saved.contains_key(&list.to_bits()) {
                let items = self.world_state.lists.read(list, <[_]>::to_vec);
                waiting.extend(items.iter().filter_map(|item| item.list()));
                saved.insert(list.to_bits(), items.into_iter().map(Into::into).collect());
            }
        }
        saved.into_iter().collect()
    }

    fn saved_object(
        &self,
        host: &H::Lent<'_>,
        object: &Object,
        agent_state: &AgentState,
    ) -> wire::Object {
        let belongings = object.belongings();
        let inbox = object.inbox.iter().map(|heard| wire::Heard {
            event: heard.event.to_bits(),
            sender: heard.sender.to_bits(),
            arrived: heard.arrived,
            is_new: heard.is_new,
        });
        let memories = agent_state.memories.iter().filter_map(|memory| {
            let note = match memory.note {
                Note::Cooldown => wire::Note::Cooldown,
                Note::Rest => wire::Note::Rest,
                // These have a section of their own.
                Note::ItemRest(_) => return None,
                Note::Starts(count) => wire::Note::Starts(count),
                Note::Ended(has_succeeded) => wire::Note::Ended(has_succeeded),
                Note::Item(position, list) => wire::Note::Item(position, list),
                Note::Watched => wire::Note::Watched,
                Note::Turn(turn) => wire::Note::Turn(turn),
                Note::Held(transition, since) => wire::Note::Held(transition, since),
                Note::Place(node) => wire::Note::Place(self.spot(node)),
                Note::Entry(node) => wire::Note::Entry(self.spot(node)),

                Note::ProviderCooldown([low, high]) => {
                    wire::Note::ProviderCooldown(u64::from(high) << 32 | u64::from(low))
                }
            };
            Some((self.spot(memory.node), note, memory.until))
        });
        let active = self.active_nodes(object.id).iter();
        wire::Object {
            id: object.id.to_bits(),
            serial: object.serial,
            actor: self.program.current_actor(object.actor).index,
            variables: variables(
                &self.program.actor_at(object.actor).layout,
                self.world_state.words_of(object),
            ),
            inbox: inbox.collect(),
            items: belongings
                .items
                .0
                .iter()
                .map(|(item, count)| (item.to_bits(), *count))
                .collect(),
            jobs: belongings.jobs.jobs.iter().map(saved_job).collect(),
            latest_job: belongings.jobs.latest_number,
            claims: belongings.claims.iter().map(|claim| self.saved_claim(claim)).collect(),
            previous_think: agent_state.previous_think,
            think_every: agent_state.think_every,
            phase: agent_state.phase,
            active: active
                .map(|node| self.saved_node(host, object.id, agent_state, *node))
                .collect(),
            memories: memories.collect(),
        }
    }

    fn saved_node(
        &self,
        host: &H::Lent<'_>,
        agent: ObjectId,
        agent_state: &AgentState,
        id: NodeId,
    ) -> wire::Active {
        let node = self.program.node_at(id);
        let frame = &agent_state.frames[node.room.frame as usize];
        let values = &agent_state.values[node.room.value as usize..][..node.kind.value_count()];
        let code = match &node.kind {
            Kind::Code(code) => self.bindings.behaviors[code.index].as_ref(),
            _ => None,
        };
        wire::Active {
            spot: self.spot(id),
            frame: wire::Frame::Words(frame.words),
            values: values.iter().map(|value| (*value).into()).collect(),
            bytes: code.map(|code| code.save(host, agent, id)).unwrap_or_default(),
        }
    }

    fn spot(&self, node: NodeId) -> Spot {
        let actors = &self.program.actors;
        // The trees lie in the order of their actors. The marker, which comes last, has none.
        let actor = actors[..actors.len() - 1].partition_point(|actor| actor.nodes.end <= node.0);
        Spot(actor as u32, node.0 - actors[actor].nodes.start)
    }

    fn saved_claim(&self, claim: &Claim) -> wire::Claim {
        wire::Claim { offer: claim.offer, user: claim.user.to_bits(), spot: self.spot(claim.node) }
    }

    fn saved_effect(&self, effect: &Effect) -> Option<wire::Effect> {
        Some(match effect {
            Effect::Write { node, owner, variable, value, operation } => {
                let (spot, owner, value) =
                    (self.spot(*node), owner.map(ObjectId::to_bits), (*value).into());
                let variable = self.program.vocabulary.name_of(*variable).to_owned();
                match *operation {
                    Operation::Set | Operation::Add => wire::Effect::Write {
                        spot,
                        owner,
                        variable,
                        value,
                        adds: *operation == Operation::Add,
                    },
                    Operation::Push | Operation::Pull => wire::Effect::ChangeList {
                        spot,
                        owner,
                        variable,
                        value,
                        pushes: *operation == Operation::Push,
                    },
                }
            }
            Effect::Send { event, to, fields: List::EMPTY } => {
                wire::Effect::Send { event: event.to_bits(), to: to.to_bits() }
            }
            Effect::Send { event, to, fields } => wire::Effect::SendWith {
                event: event.to_bits(),
                to: to.to_bits(),
                fields: fields.to_bits(),
            },
            Effect::Broadcast { event, radius, fields: List::EMPTY } => {
                wire::Effect::Broadcast { event: event.to_bits(), radius: *radius }
            }
            Effect::Broadcast { event, radius, fields } => wire::Effect::BroadcastWith {
                event: event.to_bits(),
                radius: *radius,
                fields: fields.to_bits(),
            },
            Effect::Jobs { node, of, change } => {
                let (spot, of) = (self.spot(*node), of.to_bits());
                match change {
                    JobChange::Append(job) => {
                        wire::Effect::AppendJob { spot, of, job: saved_job(job) }
                    }
                    JobChange::Insert(job) => {
                        wire::Effect::InsertJob { spot, of, job: saved_job(job) }
                    }
                    JobChange::Delete(alias) => {
                        wire::Effect::DeleteJobs { spot, of, alias: alias.map(Symbol::to_bits) }
                    }
                }
            }
            Effect::FreePlace(provider, claim) => wire::Effect::FreePlace {
                provider: provider.to_bits(),
                claim: self.saved_claim(claim),
            },
            // It is in the section of the places.
            Effect::Release { .. } => return None,
            // No ending claims or transfers anything, and a warning changes nothing.
            Effect::Claim(..)
            | Effect::Ask { .. }
            | Effect::Leg(_)
            | Effect::Transfer(_)
            | Effect::Warning(..)
            | Effect::Followed(_) => return None,
        })
    }

    fn saved_change(&self, (node, change): (NodeId, Change)) -> Option<wire::Effect> {
        let spot = self.spot(node);
        match change {
            Change::End(_) => Some(wire::Effect::Interrupted(spot)),
            Change::Play(kind, asset) => {
                Some(wire::Effect::Play(spot, kind.into(), asset.to_bits()))
            }
            Change::Stop(kind, asset) => {
                Some(wire::Effect::Stop(spot, kind.into(), asset.to_bits()))
            }
            Change::Activate | Change::Heard(..) | Change::Transition(_) => None,
        }
    }
}

fn variables(layout: &Layout, words: &[u64]) -> Vec<wire::Value> {
    layout.first_values.iter().map(|(variable, _)| layout.read(words, *variable).into()).collect()
}

fn saved_job(job: &Job) -> wire::Job {
    let arguments = job.arguments.iter().map(|(name, value)| (name.to_bits(), (*value).into()));
    wire::Job {
        alias: job.alias.to_bits(),
        arguments: arguments.collect(),
        seconds: job.seconds,
        number: job.number,
    }
}
