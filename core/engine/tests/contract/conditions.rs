//! Conditions outside any tree sleep, and yet tell of every change.

#![cfg(feature = "tooling")]

use std::collections::BTreeMap;

use greenroom_engine::{Address, Compiler, Conditions, Context, Formula, ObjectId};

use crate::fixture::{Scene, runner, scene};
use crate::host::Simulation;
use crate::random_trees::TICKS;
use crate::shortcuts::{changing, plain_tree};

const NAMES: [&str; 6] = ["c_1", "c_2", "c_3", "near", "far", "late"];

fn compiled(run: &Simulation, texts: &[&str]) -> Vec<Formula> {
    let names = BTreeMap::from_iter(NAMES.map(str::to_owned).into_iter().zip(0..));
    let mut compiler = Compiler::new(run.world().program().vocabulary());
    compiler.allow_objects(&names);
    let formula = |text: &&str| compiler.formula(&(*text).into(), &Address::TOP, None);
    let formulas = texts.iter().map(formula).collect();
    let findings = compiler.into_findings();
    assert!(findings.is_empty(), "{findings:?}");
    formulas
}

fn objects(run: &Simulation) -> [Option<ObjectId>; 6] {
    NAMES.map(|name| run.find(name).map(|it| it.id()))
}

fn with_a_latecomer(scene: Scene) -> Scene {
    scene.spawn(r#"Spawn(id: "late", actor: "prop", at: (3.0, 3.0), tick: 23, vars: {"n": 2})"#)
}

#[test]
fn the_last_word_of_a_condition_is_always_its_value() {
    let texts = [
        "c_1.n > 2",
        "c_2.n == 2",
        "c_3.n != far.n",
        "time == 3",
        "c_3.n <= c_1.m",
        "c_1.a or c_2.o.a",
        "c_1.t == 'y'",
        "c_2.tired * 2 > 5",
        "c_3",
        "late",
        "late.n > 1",
        "c_2.o",
        "far.n + 1 > 0",
        "world.n > 1",
        "world.n < c_1.n",
        "time >= 2.5 and not (time > 4)",
        "floor(time) == 3",
        "time - c_1.n < 1.5",
        "active(c_1, 'optional')",
        "active(c_2.o, 'n1') or active(c_2, 'n1') and c_1.a",
        "jobs(c_1) > 0",
        "count(c_1, 'coin') > 1",
        "total('coin') < 8",
        "claims(world, 'turn') > 0",
        "how_many('thing', it.n > 1) == 1",
        "near.n + far.n + c_1.o.n + c_1.m + c_1.n + c_2.m > 5",
        "c_1.c or c_2.c or c_3.c or c_2.t == 'y' or near.n > 1",
        "distance(c_1, c_2) < 5",
        "distance(c_2.o, point(9, 9)) > 3 + c_1.n",
        "floor(distance(c_2, far)) == 4",
        "distance(near, far) >= 2",
        "playing(c_1, 'beep') and not playing(c_2, 'tick')",
        "chance(0.5)",
    ];
    let result = runner(40, 5).run(&plain_tree(1), |tree| {
        let turn = r#"Behavior(cooldown: 1.5, on_activate: [Play(Sound, "beep")], on_deactivate: [Stop(Sound, "beep")], run: Claim(name: "turn", run: Wait(0.4)))"#;
        let tree = format!("Behavior(non_blocking: [{turn}], run: {tree})");
        let mut run = with_a_latecomer(changing(&tree)).start();
        run.follow_assets();
        let (formulas, mut followers) = (compiled(&run, &texts), Vec::new());
        for tick in 0..TICKS {
            run.step();
            // Each falls asleep in another tick, and every third looks only now and then.
            followers.push((Conditions::new(0..texts.len()), texts.map(|_| None)));
            let (world, host, objects) = (run.world(), run.host(), objects(&run));
            let holds = |it| Some(world.evaluate(host, it, Context::new(None, &objects)).holds());
            let values = Vec::from_iter(formulas.iter().map(holds));
            for (number, (conditions, told)) in followers.iter_mut().enumerate() {
                if number % 3 == 0 && tick % 4 != 0 {
                    continue;
                }
                world.follow(host, conditions, &formulas, &objects, |position, holds| {
                    told[position] = Some(holds);
                    false
                });
                let wrong = (0..texts.len()).find(|at| told[*at] != values[*at]);
                assert_eq!(wrong.map(|at| texts[at]), None, "after tick {tick} of {tree}");
            }
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_condition_is_evaluated_only_when_its_outcome_may_have_changed() {
    let busy =
        r#"Repeat(run: Behavior(name: "step", run: Do([Add("self.n", 1), Add("world.n", 1)])))"#;
    let scene = with_a_latecomer(scene("Idle").agent("c_1", 0.0, busy));
    let scene = scene.cue(20, r#"Move("far", (5.0, 0.0))"#).cue(33, r#"Move("far", (1.5, 0.0))"#);
    for (text, expected) in [
        ("c_1.n > 30", vec![0, 30]),
        ("c_1.n == 30", vec![0, 29]),
        ("world.n >= 20", vec![0, 19]),
        ("time >= 3.05", vec![0, 30, 31]),
        ("2 * time - near.n >= 6.1", vec![0, 30, 31]),
        ("late.n > 1", vec![0, 23]),
        ("active(near, 'step')", vec![0]),
        ("distance(near, far) < 1", vec![0, 33]),
        ("playing(c_1, 'song')", vec![0]),
        ("chance(0)", (0..40).collect()),
    ] {
        let (mut run, mut conditions, mut ticks) = (scene.start(), Conditions::new([0]), vec![]);
        let formulas = compiled(&run, &[text]);
        for tick in 0..40 {
            run.step();
            run.world().follow(
                run.host(),
                &mut conditions,
                &formulas,
                &objects(&run),
                |_, holds| {
                    ticks.push(tick);
                    holds
                },
            );
        }
        assert_eq!(ticks, expected, "{text}");
    }
}

#[test]
fn a_write_by_the_game_after_a_tick_is_told_before_the_next() {
    let mut run = scene("Idle").agent("c_1", 0.0, "Idle").agent("c_2", 0.0, "Idle").start();
    // Past a few variables of others, a condition waits for signals instead.
    let formulas = compiled(&run, &["near.n + far.n + c_1.n + c_2.n + c_1.m + c_2.m > 0"]);
    let (mut conditions, mut told) = (Conditions::new([0]), Vec::new());
    for tick in 0..9 {
        run.step();
        if tick == 5 {
            run.set("c_2.m", "1");
        }
        run.world().follow(run.host(), &mut conditions, &formulas, &objects(&run), |_, holds| {
            told.push((tick, holds));
            holds
        });
    }
    assert_eq!(told, [(0, false), (5, true)]);
}
