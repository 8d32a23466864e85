//! Clocks, a counting allocator, and a plain host.

use std::alloc::System;
use std::fs;

use cpu_time::ThreadTime;
use greenroom_engine::{Host, Place, Project, Registry, Settings, World, check};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

pub(crate) fn heap_bytes() -> usize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

pub(crate) fn allocations() -> usize {
    let stats = ALLOCATOR.stats();
    stats.allocations + stats.reallocations
}

/// CPU time, which other processes disturb less than they do the wall clock.
pub(crate) fn cpu_seconds(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least of three, as the one that was least disturbed.
pub(crate) fn best(mut seconds: impl FnMut() -> f64) -> f64 {
    (0..3).map(|_| seconds()).fold(f64::MAX, f64::min)
}

/// The least of five for each of several contenders. They take turns, so that all meet the same noise.
pub(crate) fn best_of_each<const N: usize>(mut seconds: impl FnMut(usize) -> f64) -> [f64; N] {
    let mut least = [f64::MAX; N];
    for contender in (0..5).flat_map(|_| 0..N) {
        least[contender] = least[contender].min(seconds(contender));
    }
    least
}

/// The middle one of five, for a ratio, which noise can move either way.
pub(crate) fn median(mut ratio: impl FnMut() -> f64) -> f64 {
    let mut ratios = [(); 5].map(|()| ratio());
    ratios.sort_by(f64::total_cmp);
    ratios[2]
}

/// A linear congruential generator, so that every contender gets the same numbers.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn unit(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.unit() * bound as f64) as usize
    }
}

/// Its objects stand in a row, a metre apart.
pub(crate) struct Row;

impl Host for Row {
    type Command = ();

    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        let x = |place| match place {
            Place::Object(id) => id.index() as f64,
            Place::Point([x, ..]) => x,
        };
        Some((x(from) - x(to)).abs())
    }
}

/// Loads the files from disk, as a game would.
pub(crate) fn load(files: &[(&str, &str)]) -> World<Row> {
    load_with(files, &Registry::new())
}

pub(crate) fn load_with(files: &[(&str, &str)], registry: &Registry<Row>) -> World<Row> {
    let folder = tempfile::tempdir().expect("a scratch folder");
    for (name, text) in [("greenroom.ron", "Project(format: 1)")].iter().chain(files) {
        fs::write(folder.path().join(name), text).expect("a writable folder");
    }
    let project = Project::open(folder.path()).expect("a project");
    let program = check(&project, registry.catalog()).into_program().expect("no errors");
    World::new(program, registry, Settings::new(30)).expect("no code to bind")
}
