//! Random variations, and what is measured in them.

use greenroom_engine::project::write;
use greenroom_sandbox::search::{Axis, Sample};
use greenroom_sandbox::{Build, check};

use crate::exploring::{on, yard};

const GUARD: &str = "Actor(vars: {`x`: 0, `n`: 0, `near`: 0, `mood`: `'a'`}, run: Behavior(
    on_event: [On(event: `a`, actions: [Add(`self.n`, 1)])], on_update: [Add(`self.near`, `distance(self, named('t')) * random(0, 1)`)]))";
const FIELDS: &str = "vary: [Between(set: `g.x`, from: 0, to: 40), OneOf(set: `g.mood`, values: [`'it''s'`, `'b'`]),
        Anytime(steps: [Send(event: `a`, to: `g`)], most: 2), Somewhere(id: `t`, from: (0, 0), to: (5, 5)), Roam(id: `t`, from: (0, 0), to: (9, 9))],
    measure: {`late`: When(`time >= g.x`), `n`: Last(`g.n`), `near`: Last(`g.near`)}, expect: [Never(`g.x > 30`), By(900, `false`)]";

fn sweep(build: &Build, runs: u64, seed: u64, threads: usize) -> Vec<Sample> {
    let mut samples = Vec::new();
    build.sweep("main", runs, Some(seed), &on(threads), |sample| samples.push(sample)).unwrap();
    samples
}

#[test]
fn each_run_is_measured_to_its_end_even_after_a_failure() {
    let build = yard(GUARD, FIELDS);
    let axes = Axis::all(&build.scenario("main").unwrap().vary);
    assert_eq!(axes[1].labels, ["it's", "b"]);
    let samples = sweep(&build, 100, 0, 2);
    for Sample { variation, measures, failures, .. } in &samples {
        let (x, times) = (axes[0].of(variation), axes[2].of(variation));
        assert_eq!(
            measures[..2],
            [Some((x * 10.0).ceil() / 10.0).filter(|it| *it < 30.0), Some(times)]
        );
        assert_eq!(failures[..], [(x > 30.0).then_some(0), Some(299)]);
    }
    let count = |axis: usize, wanted: fn(f64) -> bool| {
        samples.iter().filter(|it| wanted(axes[axis].of(&it.variation))).count()
    };
    for count in
        [count(0, |x| x < 13.3), count(2, |times| times == 0.0), count(2, |times| times == 2.0)]
    {
        assert!((20..47).contains(&count), "{count}");
    }
}

#[test]
fn a_seed_stands_for_one_run_on_any_threads_and_through_an_edit() {
    let samples = sweep(&yard(GUARD, FIELDS), 12, 5, 1);
    assert_eq!(samples[3..], sweep(&yard(GUARD, FIELDS), 9, 8, 4));
    let edited = sweep(&yard(&GUARD.replace("`self.n`, 1", "`self.n`, 2"), FIELDS), 12, 5, 1);
    assert!(
        samples.iter().zip(&edited).all(|(a, b)| a.variation == b.variation) && samples != edited
    );
}

#[test]
fn the_scenario_of_a_sample_replays_it() {
    let build = yard(GUARD, FIELDS);
    let scenario = build.scenario("main").unwrap();
    for sample in sweep(&build, 8, 0, 1) {
        let mut project = build.project().clone();
        project.insert(
            "main.scenario",
            &write(&sample.variation.applied_to(scenario, scenario), None).unwrap(),
        );
        let run = check(&project).test("main", None, |_| true).unwrap().simulation;
        let near = run
            .world()
            .get(run.find("g").unwrap().id(), run.world().program().variable("near").unwrap());
        assert_eq!(near.number(), sample.measures[2]);
    }
}
