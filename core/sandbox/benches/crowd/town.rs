//! The `metropolis` scenario of the `city` sample, and the same town ten times larger.

use greenroom_engine::Project;
use greenroom_engine::project::{self, Kind};
use greenroom_sandbox::scenario::Scenario;

use crate::measure::{cpu_seconds, heap_bytes};

const SIMULATED_SECONDS: u32 = 30;

/// CPU seconds and the peak of the heap between ticks, with the tiles repeated so many times over.
fn measure(across: u32, down: u32) -> (f64, f64) {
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
    let mut peak = 0;
    let seconds = cpu_seconds(|| {
        for _ in 0..SIMULATED_SECONDS * scenario.tick_rate {
            simulation.step();
            peak = peak.max(heap_bytes() - before);
        }
    });
    let (objects, speed, megabytes) =
        (simulation.bodies().count(), f64::from(SIMULATED_SECONDS) / seconds, peak as f64 / 1e6);
    println!("  {objects} agents and props: {speed:.1} times real time, {megabytes:.1} MB of heap");
    (seconds, megabytes)
}

pub(crate) fn run() {
    let (small, large) = (measure(1, 1), measure(5, 2));
    println!(
        "  ten times larger: {:.1} times the time, {:.1} times the memory",
        large.0 / small.0,
        large.1 / small.1
    );
}
