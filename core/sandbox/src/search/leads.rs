//! Keeps the runs that have reached something new, and picks the one to go on from.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::attempt::{Feature, Sighting, Snapshot};
use super::variation::Variation;

/// What the snapshots may take together. The oldest give way.
const SNAPSHOT_BYTES: usize = 250 << 20;
/// What the variations may take together. Past it, no new one is kept.
const VARIATION_BYTES: usize = 100 << 20;
const BYTES_OF_A_CUE: usize = 48;

/// The tick of a run at which it reached one feature or several.
#[derive(Clone)]
pub(super) struct Lead {
    /// The number of the attempt, and the tick.
    pub(super) id: (u64, u64),
    pub(super) variation: Arc<Variation>,
    /// That of the feature for which it was picked.
    pub(super) gap: f64,
    /// How often it has been picked before.
    pub(super) tries: u32,
    /// A snapshot of its run, at its tick or earlier.
    pub(super) snapshot: Option<u64>,
}

struct Kept {
    lead: Lead,
    /// How many features have it as their best.
    features: usize,
}

/// The best that is known of a feature.
struct Record {
    lead: (u64, u64),
    gap: f64,
    /// The `Anytime` cues that had been used up by then.
    spent: usize,
    /// How many attempts have reached it. This and the next are halved with each better lead.
    hits: u32,
    /// How often it has been picked.
    tries: u32,
    /// It is a comparison whose other outcome has never been seen.
    is_open: bool,
}

#[derive(Default)]
pub(super) struct Leads {
    /// In the order of first sight, since that of features differs from one process to the next.
    records: Vec<Record>,
    positions: FxHashMap<Feature, usize>,
    kept: BTreeMap<(u64, u64), Kept>,
    variation_bytes: usize,
    /// By the number of the attempt that took it.
    snapshots: BTreeMap<u64, Arc<Snapshot>>,
    snapshot_bytes: usize,
}

impl Leads {
    /// Takes in what the attempt of that number has reached. `snapshot` gives one of its run up to a tick.
    pub(super) fn take(
        &mut self,
        number: u64,
        variation: &Arc<Variation>,
        sightings: &[Sighting],
        snapshot: impl Fn(u64) -> Option<u64>,
    ) {
        let anytimes = Vec::from_iter(variation.cues.iter().filter(|cue| cue.way.is_none()));
        for &Sighting { feature, tick, gap } in sightings {
            let (id, spent) = ((number, tick), anytimes.partition_point(|cue| cue.tick <= tick));
            let has_room = self.variation_bytes < VARIATION_BYTES;
            let replaced = match self.positions.get(&feature).map(|at| &mut self.records[*at]) {
                Some(record) => {
                    record.hits += 1;
                    let is_nearer = record.is_open && gap < record.gap;
                    let is_as_near = !record.is_open || gap == record.gap;
                    // With fewer cues spent, or sooner, more can follow.
                    let is_cheaper = spent < record.spent
                        || spent == record.spent && tick + tick / 8 + 1 < record.lead.1;
                    if !has_room || !(is_nearer || is_as_near && is_cheaper) {
                        continue;
                    }
                    (record.tries, record.hits) = (record.tries / 2, record.hits / 2);
                    (record.gap, record.spent) = (gap, spent);
                    Some(std::mem::replace(&mut record.lead, id))
                }
                None if has_room => {
                    let is_open = gap.is_finite() && !self.close_the_opposite(feature);
                    self.positions.insert(feature, self.records.len());
                    self.records.push(Record { lead: id, gap, spent, hits: 1, tries: 0, is_open });
                    None
                }
                None => continue,
            };
            let kept = self.kept.entry(id).or_insert_with(|| {
                self.variation_bytes += variation.cues.len() * BYTES_OF_A_CUE;
                let lead = Lead {
                    id,
                    variation: variation.clone(),
                    gap,
                    tries: 0,
                    snapshot: snapshot(tick),
                };
                Kept { lead, features: 0 }
            });
            kept.features += 1;
            replaced.into_iter().for_each(|id| self.release(id));
        }
    }

    /// Says whether the condition's other outcome is known.
    fn close_the_opposite(&mut self, feature: Feature) -> bool {
        let Feature::Outcome(condition, holds) = feature else { return false };
        let opposite = self.positions.get(&Feature::Outcome(condition, !holds));
        opposite.inspect(|at| self.records[**at].is_open = false).is_some()
    }

    fn release(&mut self, id: (u64, u64)) {
        let Some(kept) = self.kept.get_mut(&id) else { return };
        kept.features -= 1;
        if kept.features == 0 {
            self.variation_bytes -= kept.lead.variation.cues.len() * BYTES_OF_A_CUE;
            self.kept.remove(&id);
        }
    }

    /// Favours what few attempts have reached, and comparisons that keep coming nearer.
    pub(super) fn pick(&mut self, rng: &mut Rng) -> Option<Lead> {
        let wants_open = rng.bool() && self.records.iter().any(|record| record.is_open);
        let weight = |record: &Record| {
            let wear = match wants_open {
                true if !record.is_open => return 0.0,
                true => f64::from(record.tries) + 4.0,
                false => f64::from(record.tries) + f64::from(record.hits) + 8.0,
            };
            1.0 / (wear * wear)
        };
        let mut rest = rng.f64() * self.records.iter().map(weight).sum::<f64>();
        let record = self.records.iter_mut().find(|record| {
            rest -= weight(record);
            rest < 0.0
        })?;
        record.tries += 1;
        let lead = &mut self.kept.get_mut(&record.lead)?.lead;
        lead.tries += 1;
        Some(Lead { gap: record.gap, tries: lead.tries - 1, ..lead.clone() })
    }

    pub(super) fn snapshot(&self, key: Option<u64>) -> Option<&Arc<Snapshot>> {
        self.snapshots.get(&key?)
    }

    /// Keeps a snapshot that the attempt of that number has taken for a lead.
    pub(super) fn keep(&mut self, number: u64, lead: (u64, u64), snapshot: Snapshot) {
        self.kept.get_mut(&lead).into_iter().for_each(|kept| kept.lead.snapshot = Some(number));
        self.snapshot_bytes += snapshot.run.bytes();
        self.snapshots.insert(number, Arc::new(snapshot));
        while self.snapshot_bytes > SNAPSHOT_BYTES
            && let Some((_, oldest)) = self.snapshots.pop_first()
        {
            self.snapshot_bytes -= oldest.run.bytes();
        }
    }
}
