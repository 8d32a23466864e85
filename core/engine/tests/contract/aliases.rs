//! How an alias finds its file, and what `None` removes.

use crate::fixture::{Scene, assert_mentions, scene};

/// `me` has these fields, among the idle behaviors `x`, `p`, `q`, `r` and `s`.
fn actor(fields: &str) -> Scene {
    let add = |scene: Scene, name| scene.file(&format!("{name}.behavior"), "Behavior()");
    ["x", "p", "q", "r", "s"]
        .into_iter()
        .fold(scene("Idle"), add)
        .file("first.aliases", r#"Aliases(map: {"x": "p"})"#)
        .file("last.aliases", r#"Aliases(map: {"x": "q", "q": "r"})"#)
        .actor("me", fields)
}

/// The trace of a node in which the alias `gone` is `None`.
fn without(node: &str) -> String {
    actor(&format!(r#"overrides: {{"gone": None}}, run: {node}"#)).trace(1)
}

#[test]
fn an_alias_is_found_in_overrides_then_maps_from_last_to_first_then_by_stem() {
    let chosen = |fields: &str| actor(&format!(r#"{fields} run: Use(alias: "x")"#)).trace(1);
    assert_eq!(chosen(""), "[0] +x");
    assert_eq!(chosen(r#"aliases: ["last", "first"],"#), "[0] +p");
    assert_eq!(chosen(r#"aliases: ["first"], overrides: {"x": "s"},"#), "[0] +s");
}

#[test]
fn the_result_is_a_file_never_another_alias() {
    assert_eq!(actor(r#"aliases: ["first", "last"], run: Use(alias: "x")"#).trace(1), "[0] +q");
}

#[test]
fn the_nearest_enclosing_override_wins_across_files_and_only_below_itself() {
    let scene = actor(
        r#"overrides: {"x": "s"}, run: Behavior(non_blocking: [
            Behavior(overrides: {"x": "p"}, run: Use(alias: "branch")), Use(alias: "x")])"#,
    )
    .file(
        "branch.behavior",
        r#"Behavior(run: Behavior(overrides: {"x": "q"}, non_blocking: [Use(alias: "x")]),
            non_blocking: [Use(alias: "x")])"#,
    );
    assert_eq!(scene.trace(1), "[0] +branch +q +p +s");
}

#[test]
fn an_override_brings_back_what_the_actor_removed() {
    assert_eq!(without(r#"Behavior(overrides: {"gone": "p"}, run: Use(alias: "gone"))"#), "[0] +p");
}

#[test]
fn none_removes_a_node_as_if_it_had_not_been_written() {
    for list in ["Sequential", "Selector", "Prioritized", "Random"] {
        assert_eq!(without(&format!(r#"{list}([Use(alias: "gone"), Use(alias: "p")])"#)), "[0] +p");
    }
    assert_eq!(without(r#"Acts([Use(alias: "p"), Use(alias: "gone")])"#), "[0] +p");
    assert_eq!(without(r#"Behavior(name: "b", non_blocking: [Use(alias: "gone")])"#), "[0] +b");
    assert_eq!(without(r#"Use(alias: "gone")"#), "");
}

#[test]
fn none_also_removes_what_depended_on_the_node() {
    for node in [
        r#"Behavior(name: "b", run: Use(alias: "gone"), non_blocking: [Use(alias: "q")])"#,
        r#"Repeat(run: Behavior(run: Use(alias: "gone")))"#,
        r#"Acts([Use(alias: "gone"), Use(alias: "q")])"#,
        r#"States(states: [Use(alias: "gone"), Use(alias: "q")])"#,
    ] {
        // A node that was merely Blocked or Done would stop one of the two.
        for list in ["Sequential", "Selector"] {
            assert_eq!(
                without(&format!(r#"{list}([{node}, Use(alias: "p")])"#)),
                "[0] +p",
                "{node}"
            );
        }
    }
}

#[test]
fn a_list_that_none_has_emptied_stays_as_an_empty_list() {
    assert_eq!(without(r#"Selector([Sequential([Use(alias: "gone")]), Use(alias: "p")])"#), "");
    assert_eq!(without(r#"Sequential([Selector([Use(alias: "gone")]), Use(alias: "p")])"#), "");
}

#[test]
fn none_removes_the_transitions_from_and_to_a_state() {
    let node = r#"States(states: [Behavior(name: "a", run: Do([])), Use(alias: "gone"), Use(alias: "p"), Use(alias: "q")],
        transitions: [Transition(from: "gone", to: "q", on: Success), Transition(from: "a", to: "gone", on: Success),
            Transition(from: "a", to: "p", on: Success)])"#;
    assert_eq!(without(node), "[0] +a a:ok +p");
}

#[test]
fn what_is_removed_need_not_resolve() {
    let node =
        r#"Selector([Acts([Use(alias: "gone"), Use(alias: "unheard_of")]), Use(alias: "p")])"#;
    assert_eq!(without(node), "[0] +p");
}

#[test]
fn a_file_that_reaches_itself_is_an_error_naming_the_cycle_and_the_actor() {
    let scene = scene("Idle")
        .actor("juggler", r#"run: Use(alias: "ping")"#)
        .file("ping.behavior", r#"Behavior(run: Use(alias: "pong"))"#)
        .file("pong.behavior", r#"Behavior(non_blocking: [Use(alias: "ping")])"#);
    assert_mentions(&scene.error(), &["ping", "pong", "juggler"]);
}

#[test]
fn a_file_may_reach_itself_if_an_override_ends_it() {
    let scene = actor(r#"overrides: {"inner": "wrap"}, run: Use(alias: "twice")"#)
        .file("twice.behavior", r#"Behavior(run: Use(alias: "inner"))"#)
        .file("wrap.behavior", r#"Behavior(overrides: {"inner": "p"}, run: Use(alias: "twice"))"#);
    assert_eq!(scene.trace(1), "[0] +twice +wrap +twice +p");
}

#[test]
fn a_file_that_every_actor_keeps_from_reaching_itself_is_no_error() {
    let scene = actor(r#"overrides: {"attack": "p", "entry": "attack"}, run: Use(alias: "entry")"#)
        .file("attack.behavior", r#"Behavior(run: Use(alias: "attack"))"#);
    assert_eq!(scene.trace(1), "[0] +attack +p");
}

#[test]
fn variants_may_declare_a_parameter_with_different_types() {
    let scene = actor(r#"run: Behavior(non_blocking: [Use(alias: "call"), Behavior(overrides: {"x": "flag"}, run: Use(alias: "call"))])"#)
        .file("call.behavior", r#"Behavior(run: Use(alias: "x", with: {"who": "self.o"}))"#)
        .file("x.behavior", r#"Behavior(params: {"who": Object})"#)
        .file("flag.behavior", r#"Behavior(params: {"who": Bool})"#);
    assert_eq!(scene.trace(1), "[0] +call +flag");
}

#[test]
fn a_removed_node_leaves_random_values_as_if_it_had_not_been_written() {
    let draws = |first: &str| {
        let run =
            format!(r#"Sequential([{first} Behavior(run: Do([Set("self.n", "random(0, 1)")]))])"#);
        actor(&format!(r#"overrides: {{"gone": None}}, run: {run}"#)).run(3).history("me.n")
    };
    assert_eq!(draws(r#"Behavior(run: Use(alias: "gone")),"#), draws(""));
}

#[test]
fn active_matches_the_name_and_the_alias() {
    let run = actor(r#"aliases: ["first"], run: Use(alias: "x")"#).run(1);
    assert!(run.end().holds("active(me, 'x') and active(me, 'p') and not active(me, 'q')"));
    assert!(run.end().holds("not active(near, 'x') and not active(me.o, 'x')"));
}
