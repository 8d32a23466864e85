//! `explore`, `sweep` and `test --mutate`.

use crate::harness::{Desk, assert_mentions};

const GUARD: &str = r#"Actor(vars: {"health": 100, "mood": "'calm'"},
    run: Behavior(name: "sleep", when: ["event('lull')"],
        until: ["self.health < 10"]))"#;
const YARD: &str = r#"Scenario(ticks: 30, spawns: [Spawn(id: "guard", actor: "guard")],
    vary: [Between(set: "guard.health", from: 10, to: 100), OneOf(set: "guard.mood", values: ["'=1,2'"]),
        Anytime(steps: [Send(event: "lull", to: "guard")], most: 3)],
    measure: {"asleep": When("active(guard, 'sleep')"), "+left": Last("-guard.health")},
    expect: [Never("active(guard, 'sleep') and guard.health < 20")])"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("yard/greenroom.ron", "Project(format: 1)");
    desk.write("yard/guard.actor", GUARD);
    desk.write("yard/main.scenario", YARD);
    desk
}

#[test]
fn a_failing_run_is_written_as_a_scenario_that_fails_the_tests() {
    let desk = desk();
    desk.call("test yard", 0);
    let said = desk.call("explore yard main", 1);
    assert_mentions(
        &said.err,
        &["main.scenario:5:14: error: expectation failed", "guard, sleep:", "to 2."],
    );
    for threads in [1, 3] {
        desk.call(&format!("explore yard main --out yard/found.scenario --threads {threads}"), 1);
        assert_eq!(desk.files("yard")["found.scenario"], said.out);
    }
    assert!(!said.out.contains("vary") && desk.call("test yard", 1).out.contains("FAIL found"));
}

#[test]
fn explore_writes_over_nothing_but_an_earlier_find() {
    let desk = desk();
    desk.write("yard/other.scenario", "Scenario()");
    let before = desk.files("yard");
    for name in ["main.scenario", "other.scenario", "guard.actor", "new.actor"] {
        desk.call(&format!("explore yard main --out yard/{name}"), 2);
    }
    assert_mentions(
        &desk.call("explore yard main --out nowhere/a.scenario", 1).err,
        &["cannot be written"],
    );
    desk.call("explore yard main --runs 0", 2);
    desk.call("explore yard nothing", 2);
    assert_eq!(desk.files("yard"), before);
}

#[test]
fn without_a_failure_it_lists_what_was_never_reached() {
    let desk = desk();
    desk.write("yard/main.scenario", YARD.replace("lull", "other"));
    let said = desk.call("explore yard main --runs 10 --out found.scenario", 0);
    assert_mentions(
        &said.out,
        &["guard.actor:2:10: `sleep` never ran", "No expectation failed", "300 ticks"],
    );
    assert!(!desk.path("found.scenario").exists());
}

#[test]
fn a_sweep_sums_up_and_writes_a_row_for_each_run() {
    let desk = desk();
    let said = desk.call("sweep yard main --runs 50 --seed 7 --csv runs.csv", 0);
    let text = std::fs::read_to_string(desk.path("runs.csv")).unwrap();
    let rows = Vec::from_iter(
        csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap),
    );
    assert!(
        text.starts_with("seed,guard.health,guard.mood,asleep,'+left\n") && rows.len() == 50,
        "{text}"
    );
    for (row, seed) in rows.iter().zip(7..) {
        assert_eq!(
            [&row[0], &row[2], &row[4]],
            [&seed.to_string(), "'=1,2", &format!("-{}", &row[1])]
        );
    }
    let slept = Vec::from_iter(rows.iter().filter(|row| !row[3].is_empty()));
    let failed = slept.iter().filter(|row| row[1].parse::<f64>().unwrap() < 20.0).count();
    let counts = [
        format!("asleep: measured in {} of 50", slept.len()),
        format!("passed in {} of 50", 50 - failed),
    ];
    assert_mentions(&said.out, &[&counts[0], &counts[1], "median"]);
    assert_eq!(desk.call("sweep yard main --runs 50 --seed 7 --threads 1", 0).out, said.out);
}

#[test]
fn mutate_lists_what_no_scenario_notices_and_ends_with_the_count() {
    let desk = desk();
    desk.write("yard/main.scenario", YARD.replace(" and guard.health < 20", ""));
    let out = desk.call("test yard --mutate", 0).out;
    assert_mentions(&out, &["guard.actor:3:17: unnoticed: `self.health < 10` is dropped"]);
    assert!(!out.contains("guard.actor:2:") && out.ends_with("\ncaught 2 of 6\n"), "{out}");
    assert_eq!(desk.call("test yard --mutate --only yard/guard.actor", 0).out, out);
    assert!(
        desk.call("test yard --mutate --only main.scenario", 0).out.ends_with("caught 0 of 0\n")
    );
    desk.call("test yard --mutate --only nothing", 2);
    desk.write("yard/bad.scenario", "Scenario(expect: [Always(false)])");
    assert!(!desk.call("test yard --mutate", 1).out.contains("caught"));
}
