//! Who and what a scenario spawns, and when.

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::limits::grouped;
use greenroom_engine::{ActorId, Address, Finding, Program};

use super::model::Scenario;

pub(crate) const MOST_OBJECTS: usize = 1_000_000;

/// The objects of one tile: spawns, then zones, then paths.
#[derive(Debug, Default)]
pub(crate) struct Arrivals {
    pub(crate) objects: Vec<Arrival>,
    /// Into `objects`.
    pub(crate) by_name: BTreeMap<String, usize>,
    pub(crate) by_tick: BTreeMap<u64, Vec<usize>>,
}

#[derive(Debug)]
pub(crate) struct Arrival {
    pub(crate) name: Arc<str>,
    pub(crate) part: Part,
}

/// With a position in the scenario's list of such.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    /// And a number within the crowd, from 0.
    Spawn(usize, u32),
    Zone(usize),
    Path(usize),
}

impl Arrival {
    pub(crate) fn actor(&self, scenario: &Scenario, program: &Program) -> ActorId {
        let named = match self.part {
            Part::Spawn(position, _) => program.actor(&scenario.spawns[position].actor),
            Part::Zone(position) => program.actor(&scenario.zones[position].actor),
            Part::Path(_) => None,
        };
        named.unwrap_or(program.marker())
    }
}

impl Arrivals {
    pub(crate) fn of(scenario: &Scenario, findings: &mut Vec<Finding>) -> Self {
        let mut arrivals = Self::default();
        let at = |field, position| Address::TOP.field(field).index(position);
        let room = MOST_OBJECTS / scenario.tile_count().max(1);
        for (position, spawn) in scenario.spawns.iter().enumerate() {
            let (address, count) = (at("spawns", position), spawn.count.unwrap_or(1));
            if arrivals.objects.len() + count as usize > room {
                let message =
                    format!("the scenario passes the limit of {} objects", grouped(MOST_OBJECTS));
                findings.push(Finding::error(&address.field("count"), message));
                continue;
            }
            arrivals.objects.reserve(count as usize);
            let clashes = (0..count).filter_map(|number| {
                let name = spawn
                    .count
                    .map_or(spawn.id.clone(), |_| format!("{}_{}", spawn.id, number + 1));
                let tick = spawn.tick.saturating_add(spawn.every.saturating_mul(number.into()));
                arrivals.add(name, Part::Spawn(position, number), tick, &address)
            });
            findings.extend(clashes.reduce(|first, _| first));
        }
        for (position, zone) in scenario.zones.iter().enumerate() {
            findings.extend(arrivals.add(
                zone.id.clone(),
                Part::Zone(position),
                0,
                &at("zones", position),
            ));
        }
        for (position, path) in scenario.paths.iter().enumerate() {
            findings.extend(arrivals.add(
                path.id.clone(),
                Part::Path(position),
                0,
                &at("paths", position),
            ));
            if path.points.len() < 2 {
                findings.push(Finding::error(
                    &at("paths", position).field("points"),
                    "a path needs two points at least",
                ));
            }
        }
        // Built at once, a map has full nodes and takes half the room.
        Self { by_name: arrivals.by_name.into_iter().collect(), ..arrivals }
    }

    fn add(&mut self, name: String, part: Part, tick: u64, address: &Address) -> Option<Finding> {
        let clash = self.by_name.insert(name.clone(), self.objects.len());
        let clash = clash.map(|_| {
            Finding::error(&address.field("id"), format!("two spawns are called `{name}`"))
        });
        self.by_tick.entry(tick).or_default().push(self.objects.len());
        self.objects.push(Arrival { name: name.into(), part });
        clash
    }
}
