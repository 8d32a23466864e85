//! The `metropolis` scenario of the `city` sample, and the same town ten times larger.
//! The fingerprint covers every start, ending and final position, so tuning must not change it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use greenroom_engine::Project;
use greenroom_engine::project::{self, Kind};
use greenroom_sandbox::BodyView;
use greenroom_sandbox::scenario::Scenario;

use crate::measure::{cpu_seconds, heap_bytes};

const SIMULATED_SECONDS: u32 = 30;

struct Cost {
    /// CPU time on one thread, and the wall clock on several.
    seconds: f64,
    /// The peak of the heap between ticks.
    megabytes: f64,
}

/// Runs the town with its tiles repeated so many times over.
fn measure(across: u32, down: u32, threads: usize) -> Cost {
    let before = heap_bytes();
    let mut project = Project::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/city"))
        .expect("the sample");
    let file = project.find(Kind::Scenario, "metropolis").expect("the scenario").clone();
    let mut scenario: Scenario = file.read().0.expect("a readable scenario");
    let tiles = scenario.tiles.as_mut().expect("tiles");
    (tiles.columns, tiles.rows) = (tiles.columns * across, tiles.rows * down);
    scenario.expect.clear();
    project.insert(file.path(), &project::write(&scenario, None).expect("a writable scenario"));

    let mut simulation =
        greenroom_sandbox::check(&project).start("metropolis", None).expect("no errors");
    assert!(simulation.set_threads(threads));
    let (mut peak, mut seconds, mut history) = (0, 0.0, DefaultHasher::new());
    for tick in 0..SIMULATED_SECONDS * scenario.tick_rate {
        let (began, cpu) = (Instant::now(), cpu_seconds(|| simulation.step()));
        seconds += if threads == 1 { cpu } else { began.elapsed().as_secs_f64() };
        peak = peak.max(heap_bytes() - before);
        let happenings = simulation.world().report().happenings();
        happenings.for_each(|it| (tick, it.agent, it.node, it.change).hash(&mut history));
    }
    for (x, y) in simulation.bodies().map(BodyView::position) {
        (x.to_bits(), y.to_bits()).hash(&mut history);
    }
    let (objects, speed, megabytes) =
        (simulation.bodies().count(), f64::from(SIMULATED_SECONDS) / seconds, peak as f64 / 1e6);
    println!(
        "  {objects} agents and props, {threads} thread(s): {speed:.1} times real time, \
         {megabytes:.1} MB of heap, fingerprint {:016x}",
        history.finish()
    );
    Cost { seconds, megabytes }
}

pub(crate) fn metropolis() {
    for threads in [1, 2] {
        measure(1, 1, threads);
    }
}

pub(crate) fn sprawl() {
    // The small town plays as long as the large one, before and after it, to meet the same noise.
    let five_small = || [(); 5].map(|()| measure(1, 1, 1));
    let (before, large, after) = (five_small(), measure(5, 2, 1), five_small());
    let small_seconds = before.iter().chain(&after).map(|it| it.seconds).sum::<f64>() / 10.0;
    println!(
        "  ten times larger: {:.1} times the time, {:.1} times the memory",
        large.seconds / small_seconds,
        large.megabytes / before[0].megabytes
    );
}
