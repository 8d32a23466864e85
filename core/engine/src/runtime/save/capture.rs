//! Turns a world into a save game.

use super::wire::{self, Deed, Spot};
use crate::program::{Kind, Layout};
use crate::runtime::mind::{Hold, Mind};
use crate::runtime::{Claim, Effect, Object};
use crate::{Change, Host, Job, JobChange, NodeId, ObjectId, Symbol, World};

impl<H: Host> World<H> {
    /// The whole state of the world, between two ticks, with the game's own `extra` bytes. See
    /// [`Save`](crate::Save).
    ///
    /// Commands are the game's own type, so it leaves out any that a code behavior has issued on
    /// being ended by a [`remove`](Self::remove) since the latest tick.
    pub fn save(&self, host: &H, extra: &[u8]) -> Vec<u8> {
        let (shared, outbox) = (&self.shared, &self.remover.outbox);
        let living =
            shared.objects.iter().zip(&self.minds).filter(|(object, _)| self.contains(object.id));
        let effects = outbox.effects.iter().filter_map(|signed| {
            Some((signed.serial, signed.author.to_bits(), self.saved_effect(&signed.item)?))
        });
        let changes = outbox.changes.iter().filter_map(|signed| {
            Some((signed.serial, signed.author.to_bits(), self.saved_change(signed.item)?))
        });
        super::seal(&wire::State {
            sources: wire::Sources::of(&self.program),
            extra: extra.to_vec(),
            clock_rate: shared.clock.units_per_second as u64,
            now: shared.clock.now,
            drifted_at: self.drifted_at,
            tick: shared.tick,
            seed: shared.seed,
            spawned: shared.spawned,
            actors: self.program.actors.iter().map(|actor| actor.name.clone()).collect(),
            variables: variables(&self.program.world, &shared.world_words),
            learnt: shared.learnt.values().cloned().collect(),
            generations: shared.slots.iter().map(|slot| slot.generation.get()).collect(),
            free_slots: shared.free_slots.clone(),
            next_phases: self.next_phases.iter().map(|(every, next)| (*every, *next)).collect(),
            objects: living.map(|(object, mind)| self.saved_object(host, object, mind)).collect(),
            last_deeds: effects.chain(changes).collect(),
        })
    }

    fn saved_object(&self, host: &H, object: &Object, mind: &Mind) -> wire::Object {
        let belongings = object.belongings();
        let inbox = object.inbox.iter().map(|heard| wire::Heard {
            event: heard.event.to_bits(),
            sender: heard.sender.to_bits(),
            arrived: heard.arrived,
            is_new: heard.is_new,
        });
        let timers = mind.timers.iter().map(|timer| {
            let hold = match timer.hold {
                Hold::Cooldown => wire::Hold::Cooldown,
                Hold::Rest => wire::Hold::Rest,
                Hold::Shun(provider) => wire::Hold::Shun(provider.to_bits()),
            };
            (self.spot(timer.node), hold, timer.until)
        });
        let active = self.active_nodes(object.id).iter();
        wire::Object {
            id: object.id.to_bits(),
            serial: object.serial,
            actor: self.program.current_actor(object.actor).index,
            variables: variables(
                &self.program.actor_at(object.actor).layout,
                self.shared.words_of(object),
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
            previous_think: mind.previous_think,
            think_every: mind.think_every,
            phase: mind.phase,
            active: active.map(|node| self.saved_node(host, object.id, mind, *node)).collect(),
            timers: timers.collect(),
        }
    }

    fn saved_node(&self, host: &H, agent: ObjectId, mind: &Mind, id: NodeId) -> wire::Active {
        let node = self.program.node_at(id);
        let frame = &mind.frames[node.room.frame as usize];
        let values = &mind.locals[node.room.local as usize..][..node.kind.locals()];
        let code = match &node.kind {
            Kind::Code(code) => self.bindings.behaviors[code.index].as_ref(),
            _ => None,
        };
        wire::Active {
            spot: self.spot(id),
            cursor: frame.cursor,
            since: frame.since,
            stimulus: frame.stimulus.map(ObjectId::to_bits),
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

    fn saved_effect(&self, effect: &Effect) -> Option<Deed> {
        Some(match effect {
            Effect::Write { node, owner, variable, value, adds } => Deed::Write {
                spot: self.spot(*node),
                owner: owner.map(ObjectId::to_bits),
                variable: self.program.vocabulary.name_of(*variable).to_owned(),
                value: (*value).into(),
                adds: *adds,
            },
            Effect::Send { event, to } => Deed::Send { event: event.to_bits(), to: to.to_bits() },
            Effect::Broadcast { event, radius } => {
                Deed::Broadcast { event: event.to_bits(), radius: *radius }
            }
            Effect::Jobs { node, of, change } => {
                let (spot, of) = (self.spot(*node), of.to_bits());
                match change {
                    JobChange::Append(job) => Deed::AppendJob { spot, of, job: saved_job(job) },
                    JobChange::Insert(job) => Deed::InsertJob { spot, of, job: saved_job(job) },
                    JobChange::Delete(alias) => {
                        Deed::DeleteJobs { spot, of, alias: alias.map(Symbol::to_bits) }
                    }
                }
            }
            Effect::FreePlace(provider, claim) => {
                Deed::FreePlace { provider: provider.to_bits(), claim: self.saved_claim(claim) }
            }
            // No ending claims or transfers anything, and a mishap changes nothing.
            Effect::Claim(..) | Effect::Transfer(..) | Effect::Mishap(..) => return None,
        })
    }

    fn saved_change(&self, (node, change): (NodeId, Change)) -> Option<Deed> {
        let spot = self.spot(node);
        match change {
            Change::End(_) => Some(Deed::Interrupted(spot)),
            Change::Play(kind, asset) => Some(Deed::Play(spot, kind.into(), asset.to_bits())),
            Change::Stop(kind, asset) => Some(Deed::Stop(spot, kind.into(), asset.to_bits())),
            Change::Activate | Change::Heard(..) => None,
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
