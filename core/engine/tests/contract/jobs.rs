//! Job lists.

use crate::fixture::{Scene, assert_mentions, scene};

const JOBS: &str = r#"Jobs(accepts: ["dig", "visit"])"#;

fn worker(node: &str) -> Scene {
    scene(node).file("dig.behavior", "Behavior(run: Wait(0.2))").file(
        "visit.behavior",
        r#"Behavior(params: {"who": Object}, on_update: [Add("who.n", 1)])"#,
    )
}

#[test]
fn an_agent_sees_its_own_new_jobs_at_once_and_those_from_others_next_tick() {
    let plan = r#"Do([AppendJob(alias: "dig"), Set("self.n", "jobs(self)")])"#;
    let run = worker(&format!("Sequential([{plan}, {JOBS}, Idle])")).run(1);
    assert_eq!((run.trace_of("me"), run.value("me.n")), ("[0] +dig".into(), "1".into()));

    let boss = r#"Behavior(on_activate: [AppendJob(alias: "dig", to: "nearest('hand')")])"#;
    let hired = worker("Idle")
        .actor("me", &format!(r#"tags: ["hand"], run: {JOBS}"#))
        .agent("boss", 2.0, boss);
    assert_eq!(hired.trace(5), "[1] +dig [3] dig:ok");
}

#[test]
fn jobs_succeeds_when_the_list_runs_out_and_fails_with_a_job() {
    let wrapped = worker(&format!(r#"Behavior(name: "list", run: {JOBS})"#));
    assert_eq!(
        wrapped.clone().cue(1, r#"AppendJob(alias: "dig", to: "me")"#).trace(6),
        "[1] +list +dig [3] dig:ok list:ok"
    );
    let doomed = wrapped
        .cue(0, r#"AppendJob(alias: "visit", with: {"who": "near"}, to: "me"), AppendJob(alias: "dig", to: "me")"#)
        .cue(2, r#"Remove("near")"#);
    assert_eq!(doomed.trace(20), "[0] +list +visit [2] visit:fail list:fail");
}

#[test]
fn a_job_keeps_its_time_left_while_jobs_itself_is_interrupted() {
    let scene =
        worker(&format!(r#"Prioritized([Behavior(name: "eat", while: ["self.a"]), {JOBS}])"#))
            .cue(0, r#"AppendJob(alias: "visit", with: {"who": "near"}, duration: 0.5, to: "me")"#)
            .set(2, "me.a", "true")
            .set(10, "me.a", "false");
    let run = scene.run(20);
    assert_eq!(
        run.trace_of("me"),
        "[0] +visit [2] visit:cut +eat [10] eat:fail +visit [13] visit:cut"
    );
    assert_eq!(run.value("near.n"), "5");
}

#[test]
fn deleting_the_current_job_interrupts_it_even_if_it_is_protected() {
    let scene = worker(JOBS)
        .file("visit.behavior", "Behavior(can_interrupt: false)")
        .cue(0, r#"AppendJob(alias: "visit", to: "me"), AppendJob(alias: "dig", to: "me")"#)
        .cue(3, r#"DeleteJobs(alias: "visit", of: "me")"#);
    assert_eq!(scene.trace(9), "[0] +visit [3] visit:cut +dig [5] dig:ok");
}

#[test]
fn a_job_that_is_not_accepted_fails_with_a_warning() {
    let run =
        worker(r#"Jobs(accepts: ["visit"])"#).cue(0, r#"AppendJob(alias: "dig", to: "me")"#).run(2);
    assert_eq!(run.end().warnings()[0].message, "this `Jobs` does not accept `dig`");
    assert_eq!(run.end().world().jobs(run.end().find("me").unwrap().id()).count(), 0);
}

#[test]
fn a_jobs_arguments_are_checked_against_the_file_that_takes_it() {
    let error = worker(&format!(
        r#"Sequential([Do([AppendJob(alias: "visit", with: {{"woh": "self"}})]), {JOBS}])"#
    ))
    .error();
    assert_mentions(&error, &["`visit` needs the argument `who`", "did you mean `who`?"]);
}

#[test]
fn a_list_stops_growing_at_its_limit() {
    let actions = r#"AppendJob(alias: "dig"),"#.repeat(3000);
    let run = worker(&format!("Behavior(on_update: [{actions}])")).run(4);
    assert_mentions(&run.end().warnings()[0].message, &["limit of 10000 jobs"]);
    assert_eq!(run.end().world().jobs(run.end().find("me").unwrap().id()).count(), 10_000);
}
