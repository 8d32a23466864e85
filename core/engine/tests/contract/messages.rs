//! Events with fields, `on_event` and `takes`.

use crate::fixture::{Scene, assert_mentions, scene};

fn hearing(node: &str, messages: &[(u64, u32)]) -> Scene {
    let catalog = r#"Catalog(events: [Event(name: "hit", inputs: [Input(name: "n", type: Number), Input(name: "who", type: Object)])])"#;
    messages.iter().fold(scene(node).file("game.catalog", catalog), |scene, (tick, n)| {
        scene.cue(
            *tick,
            &format!(r#"Send(event: "hit", to: "me", from: "near", with: {{"n": {n}}})"#),
        )
    })
}

const LOG: &str = r#"Set("self.n", "self.n * 10 + message.n")"#;

#[test]
fn handlers_go_message_by_message_before_the_endings() {
    let node = format!(
        r#"Behavior(name: "x", until: ["self.n > 100"], on_event: [On(event: "hit", actions: [{LOG}]),
        On(event: "hit", when: ["message.n == 1 and message.who == none"], actions: [Set("self.n", "self.n * 10"), Set("self.o", "message.sender")])])"#
    );
    let run = hearing(&node, &[(1, 1), (1, 2)]).run(2);
    assert_eq!(
        [run.trace_of("me"), run.value("me.n"), run.value("me.o")],
        ["[0] +x [1] x:ok", "102", "near"]
    );
}

#[test]
fn a_place_handles_once_in_a_think_and_siblings_each_do() {
    let handler =
        format!(r#"Behavior(on_event: [On(event: "hit", actions: [{LOG}])], run: Wait(0.1))"#);
    assert_eq!(hearing(&format!("Repeat(run: {handler})"), &[(1, 3)]).run(2).value("me.n"), "3");
    assert_eq!(
        hearing(&format!("Sequential([{handler}, {handler}])"), &[(1, 3)]).run(2).value("me.n"),
        "33"
    );
}

#[test]
fn takes_settles_on_the_oldest_that_meets_its_when_and_uses_it_once() {
    let taker = |when| {
        format!(
            r#"Behavior(takes: Take(event: "hit", within: 1), when: [{when}], run: Do([{LOG}]))"#
        )
    };
    let both = format!("Parallel(branches: [{}, {}])", taker(r#""message.n > 1""#), taker(""));
    assert_eq!(
        hearing(&both, &[(0, 1), (0, 2), (0, 3), (0, 4), (0, 5)]).run(3).history("me.n"),
        "21 2134 21345"
    );
}

#[test]
fn a_message_waits_only_within_its_seconds_and_event_still_sees_a_taken_one() {
    for (within, log) in [(0.2, "7"), (0.1, "0")] {
        let node = format!(
            r#"Behavior(takes: Take(event: "hit", within: {within}), when: ["time >= 0.2"], run: Do([{LOG}]))"#
        );
        assert_eq!(hearing(&node, &[(0, 7)]).run(5).value("me.n"), log);
    }
    let node =
        r#"Behavior(takes: Take(event: "hit"), run: Behavior(name: "x", when: ["event('hit')"]))"#;
    assert_eq!(hearing(node, &[(0, 7)]).trace(1), "[0] +x");
}

#[test]
fn many_messages_from_one_sender_all_wait() {
    let node =
        r#"Behavior(takes: Take(event: "hit", within: 99), run: Do([Add("self.n", "message.n")]))"#;
    let messages = Vec::from_iter((1..=200).map(|n| (0, n)));
    assert_eq!(hearing(node, &messages).run(201).value("me.n"), "20100");
}

#[test]
fn sending_declares_a_field_also_through_another_message() {
    let scene = scene(
        r#"Behavior(on_activate: [Send(event: "a", to: "self", with: {"x": "[4, 5]"})], on_event: [
        On(event: "b", actions: [Set("self.n", "message.y")]),
        On(event: "a", actions: [Send(event: "b", to: "self", with: {"y": "message.x[1]"})])])"#,
    );
    assert_eq!(scene.check().problems(), []);
    assert_eq!(scene.run(3).history("me.n"), "0 0 5");
}

#[test]
fn a_field_that_nothing_declares_is_a_warning_and_none() {
    let scene = hearing(
        r#"Behavior(name: "x", takes: Take(event: "hit"), locals: {"m": "message.m"}, while: ["m == none or m > 1"])"#,
        &[(0, 1)],
    );
    assert_mentions(&scene.check().problems()[0].message, &["nothing declares the field `m`"]);
    assert_eq!(scene.trace(1), "[0] +x");
}

#[test]
fn faults_have_a_cause() {
    assert_mentions(&scene(r#"Check("message.sender")"#).error(), &["no `message` here"]);
    assert_mentions(
        &scene(r#"Do([Send(event: "a", to: "self", with: {"sender": 1})])"#).error(),
        &["cannot be a field"],
    );
    assert_mentions(&scene(r#"Do([Send(event: "a", to: "self", with: {"x": 1}), Broadcast(event: "a", radius: 1, with: {"x": true})])"#).error(), &["is a Bool here but a Number in me.actor"]);
}
