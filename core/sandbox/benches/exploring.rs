//! What following a run costs an exploration, against plain runs of the same variations.

use std::time::Instant;

use greenroom_engine::Project;
use greenroom_engine::project::write;
use greenroom_sandbox::check;
use greenroom_sandbox::search::Workers;

const RUNS: u64 = 200;

fn main() {
    let project = Project::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/heist"))
        .expect("the sample");
    let (build, workers) = (check(&project), Workers { threads: Some(1), ..Workers::default() });
    let (file, joined) = project
        .file("scenarios/explore.scenario")
        .zip(build.scenario("explore"))
        .expect("a scenario");
    let (written, mut plain) = (file.read().0.expect("no errors"), project.clone());
    let mut names = Vec::new();
    let swept = build.sweep("explore", RUNS, None, &workers, |sample| {
        let (name, scenario) =
            (format!("run_{}", names.len()), sample.variation.applied_to(&written, joined));
        plain.insert(&format!("{name}.scenario"), &write(&scenario, None).expect("a text"));
        names.push(name);
    });
    swept.expect("no errors");
    let plain = check(&plain);
    let mut ratios = [(); 15].map(|()| {
        let start = Instant::now();
        for name in &names {
            let mut run = plain.start(name, None).expect("no errors");
            (0..joined.ticks).for_each(|_| run.step());
        }
        let (plain_rate, start) =
            ((RUNS * joined.ticks) as f64 / start.elapsed().as_secs_f64(), Instant::now());
        let exploration =
            build.explore("explore", RUNS, None, &workers, |_| ()).expect("no errors");
        let rate = exploration.ticks as f64 / start.elapsed().as_secs_f64();
        println!("  ticks a second: {plain_rate:.0} plain, {rate:.0} exploring");
        rate / plain_rate
    });
    ratios.sort_by(f64::total_cmp);
    println!(
        "  exploring makes {:.0}% of the ticks a second of plain runs",
        ratios[ratios.len() / 2] * 100.0
    );
}
