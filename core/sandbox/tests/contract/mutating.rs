//! The changes that `test --mutate` makes, and which of them count.

use std::sync::atomic::Ordering;

use greenroom_engine::Project;
use greenroom_engine::analysis::mutants;
use greenroom_engine::project::{File, Kind};
use greenroom_sandbox::search::Mutation;
use greenroom_sandbox::{Build, check};

use crate::exploring::{on, project};

/// Each change in words, with the file that it gives, without spaces.
fn changes(path: &str, text: &str) -> Vec<(String, String)> {
    let file = File::new(path, Kind::of(path).unwrap(), &text.replace('`', "\""));
    let changed = |it: greenroom_engine::analysis::Mutant| {
        let text = it.applied_to(&file).unwrap().text().replace([' ', '\n'], "").replace('"', "`");
        (it.change.replace('`', ""), text)
    };
    mutants(&file).into_iter().map(changed).collect()
}

fn mutate(build: &Build, threads: usize) -> Mutation {
    build.mutate(|_| true, &on(threads), |_| ()).unwrap()
}

#[test]
fn a_condition_is_moved_negated_and_dropped_whole_or_in_part() {
    let all = changes("p.precondition", "Precondition(rules: [`a > 3 and (b or c)`])");
    let rules = all
        .iter()
        .map(|(_, text)| text.trim_start_matches("Precondition(").trim_start_matches("rules:"));
    assert_eq!(
        Vec::from_iter(rules),
        [
            "[`a>1and(borc)`])",
            "[`a>6and(borc)`])",
            "[`not(a>3and(borc))`])",
            "[`(borc)`])",
            "[`a>3`])",
            ")"
        ]
    );
}

#[test]
fn each_kind_of_change_is_offered_once_and_changes_the_file() {
    let text = "Behavior(can_interrupt: false, critical: true, cooldown: 2, on_activate: [Play(Sound, `x`)], run: Sequential([
        Wait(1), Disabled(Check(`a`)), Shuffled(Selector([Use(alias: `u`), Use(alias: `v`)])),
        States(states: [Behavior(name: `s`)], transitions: [Transition(to: `s`, held: 1)])]))";
    let (words, texts): (Vec<_>, std::collections::BTreeSet<_>) =
        changes("b.behavior", text).into_iter().unzip();
    let expected = "critical is lifted; cooldown is lifted; can_interrupt is lifted; Play(x) is removed; Wait(1) is removed; \
        the Shuffled is removed; the States is removed; the Shuffled and the States change places; u is removed; v is removed; \
        s is removed; held: 1 becomes 0.5; held: 1 becomes 2; held is lifted; the transition from any state to s is removed";
    assert_eq!((words.join("; "), texts.len()), (expected.to_owned(), words.len()));
}

fn hurt(expect: &str) -> Build {
    let guard = "Actor(vars: {`health`: 100}, run: Prioritized([Behavior(name: `flee`, while: [`self.health < 30`]), Behavior(name: `rest`)]))";
    let main = format!(
        "Scenario(ticks: 3, spawns: [Spawn(id: `g`, actor: `guard`)], expect: [{expect}],
            timeline: [Cue(tick: 1, steps: [Set(`g.health`, 30)]), Cue(tick: 2, steps: [Set(`g.health`, 29)])])"
    );
    project(&[("guard.actor", guard), ("main.scenario", &main)])
}

#[test]
fn only_a_scenario_on_both_sides_of_a_threshold_notices_each_move() {
    let weak = mutate(&hurt("At(0, `active(g, 'rest')`), At(2, `active(g, 'flee')`)"), 1);
    assert_eq!(
        Vec::from_iter(weak.unnoticed.iter().map(|it| &it.change)),
        ["`self.health < 30` becomes `self.health < 60`"]
    );
    let sharp = mutate(&hurt("At(1, `active(g, 'rest')`), At(2, `active(g, 'flee')`)"), 3);
    assert_eq!((sharp.caught, sharp.counted(), mutate(&hurt(""), 1).caught), (7, 7, 0));
    let failing = mutate(&hurt("Always(false)"), 1);
    assert_eq!((failing.failing, failing.tried), (vec!["main".to_owned()], 0));
}

#[test]
fn a_change_that_fails_the_check_does_not_count() {
    let machine = "Actor(run: States(states: [Behavior(name: `a`), Behavior(name: `b`)], transitions: [Transition(from: `a`, to: `b`)]))";
    let mutation = mutate(&project(&[("guard.actor", machine)]), 1);
    assert_eq!((mutation.changes, mutation.counted()), (3, 1));
}

#[test]
fn a_cancelled_run_keeps_what_it_has() {
    let workers = on(2);
    let cancel = |it: &Mutation| workers.cancel.store(it.tried == 3, Ordering::Relaxed);
    assert_eq!(hurt("").mutate(|_| true, &workers, cancel).unwrap().unnoticed.len(), 3);
}

#[test]
fn passing_over_scenarios_that_do_not_reach_a_change_hides_no_catch() {
    let mut sample =
        Project::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples/haunt")).unwrap();
    ["main", "explore"]
        .iter()
        .for_each(|name| _ = sample.remove(&format!("scenarios/{name}.scenario")));
    let unnoticed = mutate(&check(&sample), 2).unnoticed;
    assert!(!unnoticed.is_empty());
    for mutant in unnoticed {
        let mut changed = sample.clone();
        changed.add(mutant.applied_to(sample.file(&mutant.path).unwrap()).unwrap());
        let build = check(&changed);
        let passes = |name| build.test(name, None, |_| true).unwrap().failures.is_empty();
        assert!(build.scenarios().all(passes), "{mutant:?}");
    }
}
