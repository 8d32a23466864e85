//! Makes the objects that agents ask for, and warns when their number runs away.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use greenroom_engine::limits::grouped;
use greenroom_engine::{ActorId, Address, NodeId, NodeView, ObjectId};

use super::simulation::Simulation;
use crate::host::CREATED;
use crate::scenario::MOST_OBJECTS;

/// How many objects of a sort may exist at once without a warning.
struct Allowance {
    at_least: usize,
    for_each_of_the_scenario: usize,
}

/// For objects made by a node that also made one of their ancestors.
const BRED: Allowance = Allowance { at_least: 4_000, for_each_of_the_scenario: 2 };
const CREATED_AT_ALL: Allowance = Allowance { at_least: 10_000, for_each_of_the_scenario: 10 };
/// No scenario is allowed more, so that the warning comes well before the limit.
const LARGEST_ALLOWANCE: usize = MOST_OBJECTS / 5;

impl Allowance {
    fn given(&self, scenario_objects: usize) -> usize {
        (scenario_objects * self.for_each_of_the_scenario).clamp(self.at_least, LARGEST_ALLOWANCE)
    }
}

/// Which `create` nodes the existing objects came from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Growth {
    /// Numbers the objects.
    ever_created: u64,
    existing: Tally,
    sources: Vec<Source>,
    /// Into `sources`, for the running program.
    source_of: BTreeMap<NodeId, usize>,
    /// By `ObjectId::index`; `None` for the scenario's own objects.
    origins: Vec<Option<Origin>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    all: usize,
    bred: usize,
}

/// A `create` node as it is written, which every actor that uses its file shares.
#[derive(Clone, Debug)]
struct Source {
    written_at: (String, Address),
    existing: Tally,
    has_run_away: bool,
    /// Into the warnings. At the limit, a million agents may be refused in each tick.
    refusal: Option<usize>,
}

#[derive(Clone, Debug)]
struct Origin {
    source: usize,
    is_bred: bool,
    /// The sources of the object and of its ancestors, once each.
    lineage: Arc<[usize]>,
}

enum Runaway {
    Breeding,
    PilingUp,
}

impl Growth {
    /// After a reload, nodes have other ids.
    pub(crate) fn forget_nodes(&mut self) {
        self.source_of.clear();
    }

    pub(crate) fn remove(&mut self, id: ObjectId) {
        if let Some(origin) = self.origins.get_mut(id.index()).and_then(Option::take) {
            for tally in [&mut self.existing, &mut self.sources[origin.source].existing] {
                tally.all -= 1;
                tally.bred -= usize::from(origin.is_bred);
            }
        }
    }

    fn source(&mut self, id: NodeId, node: NodeView<'_>) -> usize {
        *self.source_of.entry(id).or_insert_with(|| {
            let (path, address) = node.written_at();
            let written_at = (path.to_owned(), address.clone());
            self.sources.iter().position(|it| it.written_at == written_at).unwrap_or_else(|| {
                let existing = Tally::default();
                self.sources.push(Source {
                    written_at,
                    existing,
                    has_run_away: false,
                    refusal: None,
                });
                self.sources.len() - 1
            })
        })
    }

    /// Counts a new object, and says if it is the one with which its source runs away.
    fn add(
        &mut self,
        id: ObjectId,
        creator: ObjectId,
        source: usize,
        scenario_objects: usize,
    ) -> Option<Runaway> {
        let inherited = self.origins.get(creator.index()).and_then(Option::as_ref);
        let (is_bred, lineage) = match inherited.map(|origin| &origin.lineage) {
            Some(lineage) if lineage.contains(&source) => (true, lineage.clone()),
            Some(lineage) => (false, lineage.iter().copied().chain([source]).collect()),
            None => (false, [source].into()),
        };
        for tally in [&mut self.existing, &mut self.sources[source].existing] {
            tally.all += 1;
            tally.bred += usize::from(is_bred);
        }
        let origin = Origin { source, is_bred, lineage };
        let runaway = self.runaway(&origin, scenario_objects);
        if runaway.is_some() {
            // Nodes that create each other's objects get one warning between them.
            let at_fault = if is_bred { &origin.lineage[..] } else { &[source] };
            at_fault.iter().for_each(|source| self.sources[*source].has_run_away = true);
        }
        self.origins.resize(self.origins.len().max(id.index() + 1), None);
        self.origins[id.index()] = Some(origin);
        runaway
    }

    fn runaway(&self, origin: &Origin, scenario_objects: usize) -> Option<Runaway> {
        // Only the node with the largest share is blamed, and not a modest one beside it.
        let exceeds = |allowance: Allowance, count: fn(Tally) -> usize| {
            let own = count(self.sources[origin.source].existing);
            count(self.existing) > allowance.given(scenario_objects)
                && self.sources.iter().all(|other| count(other.existing) <= own)
        };
        if origin.lineage.iter().any(|source| self.sources[*source].has_run_away) {
            None
        } else if origin.is_bred && exceeds(BRED, |tally| tally.bred) {
            Some(Runaway::Breeding)
        } else {
            exceeds(CREATED_AT_ALL, |tally| tally.all).then_some(Runaway::PilingUp)
        }
    }
}

impl Simulation {
    pub(crate) fn create(
        &mut self,
        creator: ObjectId,
        node: NodeId,
        actor: ActorId,
        at: DVec2,
    ) -> Option<ObjectId> {
        let source = self.growth.source(node, self.world.program().node(node));
        if self.host.population() >= MOST_OBJECTS {
            self.refuse(creator, node, source);
            return None;
        }
        self.growth.ever_created += 1;
        let actor_name = self.world.program().actor_name(actor);
        let id = self.spawn(actor, format!("{actor_name}#{}", self.growth.ever_created).into(), at);
        // An actor without an `owner` simply has none.
        let _ = self.host.traits.owner.map(|owner| self.world.set(id, owner, creator));
        self.world.send(CREATED, id, creator);
        if let Some(runaway) = self.growth.add(id, creator, source, self.arrivals.len()) {
            let message = self.runaway_in_words(runaway, actor);
            self.warn_and_pause(creator, node, message);
        }
        Some(id)
    }

    fn runaway_in_words(&self, runaway: Runaway, actor: ActorId) -> String {
        let name = self.world.program().actor_name(actor);
        let (cause, remedy) = match runaway {
            Runaway::Breeding => (
                format!("each `{name}` that it makes leads to more of them"),
                "a `when` that ends the growth, such as `how_many('tag', true) < 100`",
            ),
            Runaway::PilingUp => (
                format!("it makes one `{name}` after another, and they stay"),
                "a `cooldown` or a `when`, or `remove` what is no longer needed",
            ),
        };
        let count = grouped(self.host.population());
        format!(
            "`create` is running away: {cause}; there are {count} objects already. \
             Put it in a `Behavior` with {remedy}"
        )
    }

    fn refuse(&mut self, creator: ObjectId, node: NodeId, source: usize) {
        if let Some(known) = self.growth.sources[source].refusal {
            self.warnings[known].count += 1;
            return;
        }
        let limit = grouped(MOST_OBJECTS);
        let message = format!("nothing was created: the limit of {limit} objects is reached");
        self.growth.sources[source].refusal = Some(self.warn_and_pause(creator, node, message));
    }
}
