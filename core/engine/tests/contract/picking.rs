//! Preconditions that pick the best object or point.

use proptest::prelude::*;

use crate::fixture::{Scene, assert_hold, assert_mentions, runner, scene};
use crate::why::why;

fn with(fields: &str) -> Scene {
    scene("Idle").file("pick.precondition", &format!("Precondition({fields})"))
}

const PROPS: &str = r#"item: "x", in: "every('thing', true)","#;
const FARTHER: &str = r#"scores: [Score(of: "distance(self, x)", to: 20)],"#;

#[test]
fn it_gives_the_best_item_for_which_its_rules_hold() {
    assert_hold(&with(&format!("{PROPS} {FARTHER}")), &["pick == far"]);
    let within = format!(
        r#"params: {{"most": Number}}, {PROPS} {FARTHER} rules: ["distance(self, x) < most"]"#
    );
    assert_hold(
        &with(&within),
        &["pick(11) == far", "pick(5) == near", "pick(0) == none", "not pick(0)"],
    );
}

#[test]
fn a_worth_of_0_will_do_and_of_equals_the_first_wins() {
    assert_hold(&with(&format!("{PROPS} scores: [Score(of: 0)]")), &["pick == near"]);
    assert_hold(
        &with(&format!(r#"{PROPS} scores: [Score(of: "distance(self, x)", to: 1e11)]"#)),
        &["pick == near"],
    );
    assert_hold(&with(PROPS), &["pick == near"]);
    assert_hold(&with(&format!(r#"{PROPS} rules: ["distance(self, x) > 1"]"#)), &["pick == far"]);
    assert_hold(&with(r#"item: "x", in: "none""#), &["pick == none"]);
}

#[test]
fn an_object_becomes_the_stimulus_and_a_point_leaves_it() {
    let run = |fields: &str| {
        let node = r#"run: Behavior(when: ["self"], run: Behavior(when: ["pick"], on_activate: [Set("self.o", "stimulus")]))"#;
        with(fields).actor("me", node).run(1).value("me.o")
    };
    assert_eq!([run(PROPS), run(r#"item: "x", in: "ring(self, 1, 4)""#)], ["near", "me"]);
}

#[test]
fn a_point_holds_as_a_condition() {
    let cover = with(
        r#"params: {"least": Number}, item: "x", in: "[point(0, 0), point(3, 0)]", rules: ["distance(self, x) >= least"]"#,
    );
    let conditions = [
        "pick(0)",
        "self.p",
        "not pick(9)",
        "pick(1) == point(3, 0)",
        "(pick(9) or pick(1)) == point(3, 0)",
        "(true and pick(1)) == point(3, 0)",
        "(pick(1) and far) == far",
        "(pick(1) if true else false) == true",
    ];
    assert_hold(&cover, &conditions);
    assert_eq!(
        cover.actor("me", r#"run: Do([Set("self.a", "pick(0)")])"#).run(1).value("me.a"),
        "true"
    );
    assert_eq!(scene(r#"Behavior(name: "x", when: ["self.p"])"#).trace(1), "[0] +x");
}

#[test]
fn each_item_has_draws_of_its_own_and_sees_it_beside_its_name() {
    let drawn = with(&format!(r#"{PROPS} scores: [Score(of: "random(0, 1)")]"#));
    let history = drawn
        .actor("me", r#"run: Behavior(on_update: [Set("self.o", "pick")])"#)
        .run(20)
        .history("me.o");
    assert_mentions(&history, &["near", "far"]);
    assert_hold(
        &with(&format!(
            r#"{PROPS} rules: ["find('thing', distance(self, it) < distance(self, x))"]"#
        )),
        &["pick == far"],
    );
}

#[test]
fn why_gives_the_winner_or_what_each_rule_struck_out() {
    let explained = |rules: &str| {
        let node = r#"run: Behavior(name: "x", when: ["pick"])"#;
        why(&with(&format!("{PROPS} {FARTHER} rules: [{rules}]")).actor("me", node), 1, "x")
    };
    assert_mentions(
        &explained(""),
        &["pick: far is the best of 2, and worth 0.5", "scores 0.5 from 0 to 20"],
    );
    assert_mentions(
        &explained(r#""distance(self, x) < 5", "x.n > 0""#),
        &[
            "the rules hold for none of 2",
            "struck out far: `distance(self, x) < 5` is false",
            "struck out near: `x.n > 0`",
        ],
    );
}

#[test]
fn faults_have_a_cause() {
    assert_mentions(&with(r#"item: "x""#).error(), &["`item` needs an `in`"]);
    assert_mentions(&with(r#"in: "[self]""#).error(), &["`in` needs an `item`"]);
    assert_mentions(&with(r#"item: "x", in: "[1]""#).error(), &["objects or points", "best(list"]);
    assert_mentions(&with(&format!(r#"{PROPS} stimulus: "self""#)).error(), &["has no `stimulus`"]);
    assert_mentions(
        &with(&format!(r#"{PROPS} params: {{"x": Number}}"#)).error(),
        &["already the name"],
    );
    assert_mentions(&with("scores: [Score(of: 1)]").error(), &["nothing to score"]);
    assert_mentions(&with(r#"item: "x", in: "[x]""#).error(), &["unknown name `x`"]);
    assert_mentions(
        &with(&format!(r#"{PROPS} scores: [Score(of: "pick.n")]"#)).error(),
        &["calls itself"],
    );
}

/// The engine tries the rules only on items that can still win, and stops scoring at a 0.
#[test]
fn skipping_work_gives_what_scoring_and_trying_every_item_does() {
    // Few values, some a hair apart, so that there are many ties.
    let value =
        || prop::sample::select(vec![0.0, 0.2, 0.5, 0.500_000_000_3, 0.500_000_003, 0.9, 1.0]);
    let items = prop::collection::vec((value(), value(), any::<bool>()), 0..12);
    let result = runner(300, 5).run(&items, |items| {
        let worth = |(a, b, _): &(f64, f64, bool)| [*a, b * b].iter().map(|s| s + s * (1.0 - s) * 0.5).product::<f64>();
        let passing = || items.iter().zip(0..).filter(|(item, _)| item.2);
        let most = passing().map(|(item, _)| worth(item)).fold(0.0, f64::max);
        let winner = passing().find(|(item, _)| worth(item) >= most - 1e-9);

        let column = |of: &dyn Fn(&(f64, f64, bool)) -> f64| {
            format!("{:?}[distance(x, point(0, 0))]", Vec::from_iter(items.iter().map(of).chain([0.0])))
        };
        let points = Vec::from_iter((0..items.len()).map(|at| format!("point({at}, 0)")));
        let fields = format!(
            r#"item: "x", in: "[{}] if true else [Point]", rules: ["{} > 0"], scores: [Score(of: "{}"), Score(of: "{}", curve: Square)]"#,
            points.join(", "), column(&|it| f64::from(it.2)), column(&|it| it.0), column(&|it| it.1),
        );
        let expected = winner.map_or("none".to_owned(), |(_, at): (_, i32)| format!("point({at}, 0)"));
        assert_hold(&with(&fields), &[&format!("pick == {expected}")]);
        Ok(())
    });
    result.unwrap();
}

#[cfg(feature = "tooling")]
#[test]
fn a_debugger_is_told_the_arguments_and_how_every_item_fares() {
    use greenroom_engine::PickCall;

    let fields = format!(
        r#"params: {{"most": Number}}, {PROPS} {FARTHER} rules: ["true", "distance(self, x) < most"]"#
    );
    let mut simulation = with(&fields).actor("me", r#"run: Check("pick(2 + 3)")"#).start();
    let agent = simulation.find("me").unwrap().id();
    simulation.watch(Some(agent));
    simulation.step();
    let (world, host) = (simulation.world(), simulation.host());
    let call =
        PickCall { agent, name: "pick", arguments: &world.decisions().unwrap().picks["pick"] };
    let items = world.picked_items(host, call).unwrap();
    let facts = items.iter().map(|it| (it.worth, it.broken_rule, it.is_winner));
    assert_eq!(Vec::from_iter(facts), [(0.5, Some(1), false), (0.05, None, true)]);
    let why = world.explain_item(host, call, &items[0]).unwrap().why.to_string();
    assert_mentions(&why, &["`far` is struck out by rule 2", "most is 5"]);
    assert_eq!(world.picked_items(host, PickCall { arguments: &[], ..call }), None);
}
