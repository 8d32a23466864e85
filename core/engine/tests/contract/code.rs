//! `Code`, and what else only a game's own host can show.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{
    Ask, Call, CodeBehavior, Ending, Host, Place, Project, Registry, Settings, Status, Type, World,
    check,
};

struct Game;

impl Host for Game {
    type Command = String;

    fn distance(&self, _: Place, _: Place) -> Option<f64> {
        Some(42.0)
    }
}

/// Reports every call. It cannot start if `k` is negative, and ends after `k` seconds.
struct Work;

impl CodeBehavior<Game> for Work {
    fn can_start(&self, ask: &Ask<'_, Game>) -> bool {
        ask.input(0).number().is_none_or(|k| k >= 0.0)
    }

    fn start(&self, call: &mut Call<'_, '_, Game>) {
        call.command("start".into());
    }

    fn update(&self, call: &mut Call<'_, '_, Game>) -> Status {
        call.command(format!("update({})", call.dt()));
        match (Some(call.elapsed()) >= call.input(0).number(), call.input(1).holds()) {
            (false, _) => Status::Running,
            (true, true) => Status::Success,
            (true, false) => Status::Failure,
        }
    }

    fn end(&self, call: &mut Call<'_, '_, Game>, ending: Ending) {
        call.command(format!("{ending:?}"));
    }
}

/// The calls that the host gets if the agent thinks at these seconds and is then removed.
fn calls(node: &str, seconds: &[u64]) -> String {
    let mut registry = Registry::new();
    let inputs = [
        Input::required("k", Type::Number, ""),
        Input::optional("wins", Type::Bool, "true", ""),
        Input::optional("who", Type::Object, "none", ""),
    ];
    registry.behavior(CodeSpec::new("work", "", inputs), Work);
    let actor = format!("Actor(run: {node})");
    let project =
        Project::from_iter([("greenroom.ron", "Project(format: 1)"), ("me.actor", &actor)]);
    let program = check(&project, registry.catalog()).into_program().unwrap();
    let mut world = World::new(program.clone(), &registry, Settings::new(1_000_000)).unwrap();
    let me = world.spawn(program.actor("me").unwrap());
    let mut calls = Vec::new();
    for second in seconds {
        world.set_clock(second * 1_000_000);
        calls.extend(world.tick(&Game).commands().map(|(_, call)| call.clone()));
    }
    world.remove(&Game, me);
    calls.extend(world.tick(&Game).commands().map(|(_, call)| call.clone()));
    calls.join(" ")
}

#[test]
fn code_is_started_updated_at_once_and_told_how_it_ended() {
    assert_eq!(
        calls(r#"Behavior(cooldown: 9, run: Code(name: "work", with: {"k": 1}))"#, &[0, 1]),
        "start update(0) update(1) Succeeded"
    );
    assert_eq!(
        calls(r#"Code(name: "work", with: {"k": 0, "wins": false})"#, &[0]),
        "start update(0) Failed"
    );
}

#[test]
fn code_is_interrupted_by_an_ending_above_it_and_by_removal() {
    let node = r#"Behavior(timeout: 1, run: Code(name: "work", with: {"k": 9}))"#;
    assert_eq!(calls(node, &[0, 1]), "start update(0) Interrupted");
    assert_eq!(calls(node, &[0]), "start update(0) Interrupted");
}

#[test]
fn code_is_blocked_by_the_host_or_by_a_required_input_of_none() {
    assert_eq!(calls(r#"Code(name: "work", with: {"k": -1})"#, &[0, 1]), "");
    assert_eq!(calls(r#"Code(name: "work", with: {"k": "1 / 0"})"#, &[0, 1]), "");
    assert_eq!(
        calls(r#"Code(name: "work", with: {"k": 0, "who": "none"})"#, &[0]),
        "start update(0) Succeeded"
    );
}

#[test]
fn the_inputs_of_code_are_fixed_at_its_start() {
    assert_eq!(
        calls(
            r#"Behavior(cooldown: 9, run: Code(name: "work", with: {"k": "time + 1"}))"#,
            &[0, 1]
        ),
        "start update(0) update(1) Succeeded"
    );
}

#[test]
fn the_host_defines_distance_and_may_space_thinks_unevenly() {
    let node = r#"Sequential([Check("distance(self, self) == 42"), Wait(2), Code(name: "work", with: {"k": 9})])"#;
    assert_eq!(calls(node, &[0, 1, 5, 8]), "start update(0) update(3) Interrupted");
}
