//! Sizes at which the engine uses an index or shares work. The results are those of small sizes.

use crate::fixture::{Run, Scene, scene};
use crate::host::Simulation;
use crate::lists::once;

fn joined(numbers: impl IntoIterator<Item = usize>, each: impl Fn(usize) -> String) -> String {
    Vec::from_iter(numbers.into_iter().map(each)).join(", ")
}

fn list(numbers: impl IntoIterator<Item = usize>) -> String {
    format!("[{}]", joined(numbers, |n| n.to_string()))
}

/// `me` runs `node`. It and `world` have empty lists, and there are 100 props in a row.
fn with_lists(node: &str) -> Scene {
    let lists = r#""n": 0, "xs": "[Number]", "ys": "[Number]", "zs": "[Number]", "os": "[]""#;
    let props = joined(0..100, |n| format!(r#"Spawn(id: "p{n}", actor: "p", at: ({n}.5, 0.0))"#));
    scene("Idle")
        .file("me.actor", &format!("Actor(vars: {{{lists}}}, run: {node})"))
        .file("greenroom.ron", &format!("Project(format: 1, vars: {{{lists}}})"))
        .file("p.actor", r#"Actor(tags: ["p"])"#)
        .spawn(&props)
}

#[test]
fn lists_that_grow_from_one_list_stay_apart() {
    for owner in ["self", "world"] {
        let node = format!(
            r#"Behavior(limit: 1, run: Sequential([
                ForEach(item: "i", in: "{}", run: Do([Push("{owner}.xs", "i")])), Wait(0.1),
                Do([Set("{owner}.ys", "{owner}.xs"), Set("{owner}.zs", "{owner}.xs")]),
                ForEach(item: "i", in: "{}", run: Do([Push("{owner}.xs", "i"), Push("{owner}.ys", "i + 100")])),
                Do([Push("{owner}.xs", "1 / 0")])]))"#,
            list(0..50),
            list(50..150),
        );
        let mut run = with_lists(&node).start();
        (0..4).for_each(|_| run.step());
        let owner = owner.replace("self", "me");
        let (xs, ys, zs) = (list(0..150), list((0..50).chain(150..250)), list(0..50));
        let is_right = format!("{owner}.xs == {xs} and {owner}.ys == {ys} and {owner}.zs == {zs}");
        assert!(run.holds(&is_right), "{owner}");
        run.save_and_restore();
        assert!(run.holds(&is_right), "{owner}");
    }
}

#[test]
fn lists_that_share_items_outlive_a_collection() {
    let node = r#"Behavior(on_update: [Push("world.xs", "len(world.xs)"), Set("self.ys", "world.xs if len(world.xs) == 40 else self.ys")])"#;
    let mut run = with_lists(node).start();
    (0..600).for_each(|_| run.step());
    assert!(run.holds(&format!("world.xs == {} and me.ys == {}", list(0..600), list(0..40))));
}

#[test]
fn a_list_that_has_grown_has_the_handle_of_its_items() {
    let node = format!(
        r#"Behavior(limit: 1, on_activate: [Set("self.ys", "{0}")],
            run: ForEach(item: "i", in: "{0}", run: Do([Push("self.xs", "i")])))"#,
        list(0..80)
    );
    let run = with_lists(&node).run(1);
    let (world, me) = (run.end().world(), run.end().find("me").unwrap().id());
    let [xs, ys] = ["xs", "ys"].map(|it| world.get(me, world.program().variable(it).unwrap()));
    assert_eq!(xs, ys);
}

#[test]
fn removed_objects_drop_out_of_a_long_list() {
    let node = r#"Behavior(on_activate: [Set("self.os", "every('p', true)")],
        on_update: [Set("self.n", "len(self.os) * 1000 + distance(self, self.os[60])")])"#;
    let scene = with_lists(node).cue(1, r#"Remove("p0"), Remove("p61")"#);
    let run = scene.cue(2, r#"Remove("p62"), Remove("p99")"#).run(3);
    assert_eq!(run.history("me.n"), "100060.5 98062.5 96063.5");
    let mut run = run.end().clone();
    assert!(run.holds("me.os[95] == p98 and me.os[96] == none and me.os[1e30] == none"));
    run.remove("p1");
    assert!(run.holds("me.os[94] == p98 and len(me.os) == 95"));
}

#[test]
fn a_push_onto_a_long_list_leaves_out_removed_objects() {
    let node = r#"Behavior(on_activate: [Set("self.os", "every('p', true)")],
        on_update: [Push("self.os", "self"), Push("self.os", "none"), Push("self.os", "self"), Set("self.n", "len(self.os)")])"#;
    assert_eq!(with_lists(node).cue(1, r#"Remove("p7")"#).run(3).history("me.n"), "102 103 105");
}

#[test]
fn failing_candidates_go_by_what_they_are_worth_after_each_failure() {
    let order = |weight: &str, action: &str| {
        let node = format!(
            r#"Behavior(limit: 1, locals: {{"k": 0}}, run: Utility(choices: [Choice(item: "i", in: "{}", weight: "{weight}",
                run: Behavior(when: ["i != 5"], timeout: 0, on_activate: [Push("world.xs", "i"), {action}]))]))"#,
            list(1..7)
        );
        with_lists(&node).run(1).value("world.xs")
    };
    assert_eq!(order("i", ""), "[6, 4, 3, 2, 1]");
    assert_eq!(order("1", ""), "[1, 2, 3, 4, 6]");
    assert_eq!(order("9 - i if self.n >= 2 else i", r#"Add("self.n", 1)"#), "[6, 4, 1, 2, 3]");
    assert_eq!(order("9 - i if k >= 2 else i", r#"Add("k", 1)"#), "[6, 4, 1, 2, 3]");
}

#[test]
fn late_in_a_run_of_failures_a_weight_still_follows_all_that_it_reads() {
    for (count, action) in [
        ("self.n", r#"Add("self.n", 1)"#),
        ("(self.o or self).n", r#"Add("self.n", 1)"#),
        ("(8 if many else 0)", r#"Add("self.n", 1)"#),
        ("number_of('n')", r#"Add("self.n", 1)"#),
        ("k", r#"Add("k", 1)"#),
        ("jobs(self)", r#"AppendJob(alias: "rest")"#),
    ] {
        let node = format!(
            r#"Behavior(limit: 1, locals: {{"k": 0}}, run: Utility(choices: [Choice(item: "i", in: "{}", weight: "20 - i if {count} >= 8 else i",
                run: Behavior(timeout: 0, on_activate: [Push("self.xs", "i"), {action}]))]))"#,
            list(1..12)
        );
        let vars = r#""n": 0, "o": "none", "xs": "[Number]""#;
        let run = scene("Idle")
            .file("me.actor", &format!("Actor(vars: {{{vars}}}, run: {node})"))
            .file("many.precondition", r#"Precondition(rules: ["self.n >= 8"])"#)
            .file("rest.behavior", "Behavior()")
            .run(1);
        assert!(
            run.end().holds(&format!("me.xs == {}", list((4..12).rev().chain(1..4)))),
            "{count}"
        );
    }
}

#[test]
fn a_failure_late_in_a_run_can_make_a_better_candidate_ready() {
    let node = format!(
        r#"Utility(choices: [Choice(weight: 99, run: Behavior(when: ["self.n >= 8"])),
            Choice(item: "i", in: "{}", run: Behavior(timeout: 0, on_activate: [Add("self.n", 1)]))])"#,
        list(1..12)
    );
    assert_eq!(with_lists(&node).run(1).value("me.n"), "8");
}

#[test]
fn each_of_many_fields_is_read_from_its_own_message() {
    let send = |base: usize| {
        let fields = joined(0..80, |n| format!(r#""f{n}": {}"#, base + n));
        format!(r#"Send(event: "e", to: "self", with: {{{fields}}})"#)
    };
    let reads = joined([0, 31, 32, 79], |n| format!(r#"Push("self.xs", "message.f{n}")"#));
    let node = format!(
        r#"Behavior(on_activate: [{}, {}], on_event: [On(event: "e", actions: [{reads}])])"#,
        send(0),
        send(100)
    );
    assert_eq!(with_lists(&node).run(2).value("me.xs"), "[0, 31, 32, 79, 100, 131, 132, 179]");
}

#[test]
fn branches_that_end_together_around_others_each_run_once() {
    let branch = |n| {
        format!(
            r#"Behavior(cooldown: 0.1, on_activate: [Add("self.n", 1)], run: Wait(0.{}))"#,
            1 + n % 3
        )
    };
    let run = once(&format!("Parallel(branches: [{}])", joined(0..60, branch))).run(5);
    assert_eq!([run.trace_of("me"), run.value("me.n")], ["[0] +top [3] top:ok", "60"]);
}

#[test]
fn many_assets_play_and_stop_by_kind_and_outlast_a_save() {
    let plays = joined(0..50, |n| format!(r#"Play(Sound, "s{n}")"#));
    let node = format!(
        r#"Behavior(on_activate: [{plays}, Play(Effect, "s1"), Play(Sound, "s2"), Stop(Sound, "s1"), Stop(Sound, "s2"), Stop(Effect, "s3")],
        on_update: [Set("self.a", "playing(self, 's1') and not playing(self, 's2') and playing(self, 's3') and playing(self, 's49')")])"#
    );
    let run = scene(&node).run(2);
    assert_eq!(run.history("me.a"), "false true");
    let mut restored = run.end().clone();
    restored.save_and_restore();
    assert_eq!(Run::of(restored, 1).value("me.a"), "true");
}

#[test]
fn many_waiting_messages_are_each_taken_once_in_any_order() {
    let sends = joined(0..100, |n| format!(r#"Send(event: "e", to: "self", with: {{"n": {n}}})"#));
    let node = format!(
        r#"Behavior(on_activate: [{sends}], run: Sequential([Wait(0.1), Repeat(run: ForEach(item: "least", in: "[60, 30, 0, 0]",
            run: Behavior(takes: Take(event: "e", within: 9), when: ["message.n >= least"], run: Do([Push("self.xs", "message.n")]))))]))"#
    );
    assert_eq!(with_lists(&node).run(3).value("me.xs"), "[60, 30, 0, 1, 61, 31, 2, 3]");
}

#[test]
fn an_actor_has_only_its_own_among_many_variables() {
    let vars = |step: usize, value: usize| {
        joined((0..2000).step_by(step), |n| format!(r#""v{n}": {}"#, value + n))
    };
    let run = scene("Idle")
        .file("all.actor", &format!("Actor(vars: {{{}}})", vars(1, 0)))
        .file("prop.actor", &format!("Actor(vars: {{{}}})", vars(48, 5000)))
        .run(1);
    for n in (0..2000).step_by(24) {
        let value = if n % 48 == 0 { (5000 + n).to_string() } else { "none".to_owned() };
        assert!(run.end().holds(&format!("near.v{n} == {value}")), "v{n}");
    }
}

#[test]
fn pushes_and_pulls_anywhere_in_a_list_leave_its_earlier_values_whole() {
    for owner in ["self", "world"] {
        let node = format!(
            r#"Behavior(on_activate: [Set("{owner}.xs", "{}")], on_update: [Set("{owner}.ys", "{owner}.xs"),
                Pull("{owner}.xs", "{owner}.xs[0]"), Pull("{owner}.xs", "self.n + 30"), Pull("{owner}.xs", "self.n + 99"),
                Push("{owner}.xs", "self.n + 100"), Push("{owner}.xs", "self.n + 50"), Push("{owner}.xs", "self.n + 100"),
                Add("self.n", 1)], run: Behavior(until: ["self.n < 0"]))"#,
            list(0..60)
        );
        let mut run = with_lists(&node).start();
        let read = |run: &Simulation, name: &str| {
            let (world, variable) = (run.world(), owner.replace("self", "me") + "." + name);
            let value = match variable.split_once('.').unwrap() {
                ("world", name) => world.get_world(world.program().world_variable(name).unwrap()),
                (me, name) => {
                    world.get(run.find(me).unwrap().id(), world.program().variable(name).unwrap())
                }
            };
            let items = Vec::from_iter(world.list_items(value).map(|it| it.number().unwrap()));
            assert_eq!(world.list(items.clone()), Ok(value), "the handle is that of its items");
            items
        };
        run.step();
        for n in (1..300).map(f64::from) {
            let (before, mut expected) = (read(&run, "xs"), read(&run, "xs"));
            for item in [before[0], n + 30.0, n + 99.0] {
                expected.iter().position(|it| *it == item).map(|at| expected.remove(at));
            }
            expected.extend([n + 100.0, n + 50.0, n + 100.0]);
            run.step();
            assert_eq!([read(&run, "xs"), read(&run, "ys")], [expected, before], "{owner} {n}");
        }
    }
}

#[test]
fn a_list_can_be_pulled_empty_from_either_end() {
    for items in [list(0..50), list((0..50).rev())] {
        let node = format!(
            r#"Behavior(limit: 1, on_activate: [Set("self.xs", "{}")],
                run: ForEach(item: "i", in: "{items}", run: Do([Pull("self.xs", "i"), Add("self.n", "len(self.xs)")])))"#,
            list(0..50)
        );
        let run = with_lists(&node).run(1);
        assert_eq!([run.value("me.xs"), run.value("me.n")], ["[]", "1225"]);
    }
}

#[test]
fn a_long_inbox_is_drained_in_order_until_the_rest_has_waited_too_long() {
    let sends = joined(0..900, |n| format!(r#"Send(event: "e", to: "self", with: {{"n": {n}}})"#));
    let node = format!(
        r#"Behavior(on_activate: [{sends}], run: Prioritized([
            Behavior(takes: Take(event: "e", within: 30), run: Do([Push("self.xs", "message.n")])), Idle]))"#
    );
    let mut run = with_lists(&node).start();
    for tick in 0..302 {
        run.step();
        if tick == 150 {
            run.save_and_restore();
        }
    }
    assert!(run.holds(&format!("me.xs == {}", list(0..300))));
    #[cfg(feature = "tooling")]
    assert_eq!(run.world().events(run.find("me").unwrap().id()).count(), 0);
}

#[test]
fn messages_that_have_run_out_leave_room_for_others() {
    let sends = |count| joined(0..count, |_| r#"Send(event: "e", to: "self")"#.to_owned());
    let node = format!(
        r#"Behavior(on_activate: [{}], on_event: [On(event: "e", actions: [Add("self.n", 1)])],
            run: Sequential([Wait(0.4), Do([{}]), Prioritized([Behavior(takes: Take(event: "e", within: 0.2), when: ["false"]), Idle])]))"#,
        sends(4000),
        sends(4097)
    );
    assert_eq!(with_lists(&node).run(6).value("me.n"), "8096");
}
