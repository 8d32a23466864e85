//! `Satisfy` and offers.

use crate::fixture::{Scene, assert_mentions, scene};
use crate::host::DISTANCES;

const SATISFY: &str = r#"Satisfy(need: "rest")"#;

/// Both props offer `sit`, which counts its updates in the provider's `n`.
fn resting(node: &str, offer: &str) -> Scene {
    scene(node)
        .file(
            "prop.actor",
            &format!(
                r#"Actor(vars: {{"n": 0}}, offers: [Offer(need: "rest", alias: "sit", {offer})])"#
            ),
        )
        .file(
            "sit.behavior",
            r#"Behavior(params: {"provider": Object}, on_update: [Add("provider.n", 1)])"#,
        )
}

fn used(scene: &Scene, ticks: usize) -> String {
    let run = scene.run(ticks);
    format!("near {} far {}", run.value("near.n"), run.value("far.n"))
}

#[test]
fn the_highest_score_wins_and_of_equals_the_nearest() {
    assert_eq!(used(&resting(SATISFY, ""), 3), "near 2 far 0");
    assert_eq!(used(&resting(SATISFY, r#"score: "distance(self, provider)""#), 3), "near 0 far 2");
}

#[test]
fn an_offer_is_closed_by_its_rules_its_distance_its_alias_or_its_behavior() {
    assert_eq!(
        used(&resting(SATISFY, r#"rules: ["distance(self, provider) > 5"]"#), 3),
        "near 0 far 2"
    );
    assert_eq!(resting(r#"Satisfy(need: "rest", within: 0.9)"#, "").trace(3), "");
    assert_eq!(
        resting(&format!(r#"Behavior(name: "x", overrides: {{"sit": None}}, run: {SATISFY})"#), "")
            .trace(3),
        ""
    );
    let picky = r#"Behavior(params: {"provider": Object}, while: ["distance(self, provider) > 5"], on_update: [Add("provider.n", 1)])"#;
    assert_eq!(used(&resting(SATISFY, "").file("sit.behavior", picky), 3), "near 0 far 2");
}

/// `me` looks for an offer with these rules in each of 40 ticks, and has `a` from tick 30 on.
fn looking_for(rules: &str) -> Scene {
    resting(SATISFY, &format!("rules: [{rules}]"))
        .file("sit.behavior", "Behavior(params: {\"provider\": Object}, run: Wait(0))")
        .file("has_a.precondition", r#"Precondition(params: {"who": Object}, rules: ["who.a"])"#)
        .file("lucky.precondition", r#"Precondition(rules: ["chance(0.2)"])"#)
        .set(0, "far.n", "1")
        .set(30, "me.a", "true")
}

#[test]
fn a_rule_that_fails_whoever_provides_spares_the_search() {
    for rules in [
        r#""self.a""#,
        r#""provider.n > 0", "has_a(self)""#,
        r#""provider.n > 0 and self.a and chance(1)""#,
    ] {
        DISTANCES.set(0);
        assert_eq!((looking_for(rules).trace(30), DISTANCES.get()), (String::new(), 0), "{rules}");
        assert!(looking_for(rules).trace(32).starts_with("[31] +sit"), "{rules}");
        assert!(DISTANCES.get() > 0);
    }
}

#[cfg(feature = "tooling")]
#[test]
fn a_rule_that_differs_between_providers_is_tried_on_each() {
    use crate::random_trees::{assert_same, steps};
    for rules in [
        r#""self.n == 0 and provider.n > 0", "not self.b""#,
        r#""self.b or provider.n > 0""#,
        r#""not has_a(provider)""#,
        r#""chance(0.2)""#,
        r#""self.n == 0 and random(0, 1) < 0.2""#,
        r#""lucky""#,
        r#""len(filter([1, 2], chance(0.5))) == 2""#,
    ] {
        let (mut hasty, mut thorough) = (looking_for(rules).start(), looking_for(rules).start());
        thorough.think_plainly();
        let lines = steps(&mut thorough, 200);
        assert!(!lines.is_empty(), "{rules}");
        assert_same(&lines, &steps(&mut hasty, 200), rules);
    }
}

#[test]
fn places_are_never_overbooked_and_any_ending_frees_one() {
    let scene = resting(SATISFY, "places: 3")
        .spawn(r#"Spawn(id: "crowd", actor: "me", at: (0, 0), count: 19)"#)
        .cue(5, r#"Remove("me")"#);
    let run = scene.run(9);
    assert_eq!(run.history("near.n"), "0 3 6 9 12 14 16 19 22");
    assert_eq!(run.history("far.n"), "0 0 3 6 9 12 15 18 21");
}

#[test]
fn it_fails_when_its_provider_is_removed() {
    let scene = resting(&format!(r#"Behavior(name: "x", cooldown: 9, run: {SATISFY})"#), "")
        .file("sit.behavior", "Behavior()");
    assert_eq!(scene.cue(3, r#"Remove("near")"#).trace(5), "[0] +x [1] +sit [3] sit:cut x:fail");
}

#[test]
fn a_provider_that_let_it_down_is_passed_over_for_a_while() {
    let sit = r#"Behavior(params: {"provider": Object}, timeout: 0, on_activate: [Add("provider.n", 1)])"#;
    let scene = resting(r#"Satisfy(need: "rest", retry_after: 2)"#, "").file("sit.behavior", sit);
    assert_eq!(used(&scene, 21), "near 1 far 1");
    assert_eq!(used(&scene, 23), "near 2 far 1");
}

#[test]
fn an_offer_passes_arguments_and_they_are_checked() {
    let sit = r#"Behavior(params: {"price": Number}, on_activate: [Set("self.n", "price")])"#;
    let priced = resting(SATISFY, r#"with: {"price": "3 + distance(self, provider)"}"#)
        .file("sit.behavior", sit);
    assert_eq!(priced.run(2).value("me.n"), "4");
    assert_mentions(
        &resting(SATISFY, "").file("sit.behavior", sit).error(),
        &["prop.actor:1:", "needs the argument `price`"],
    );
}

#[test]
fn a_search_tries_its_condition_on_each_tagged_object() {
    let actions = r#"Set("self.o", "find('thing', it.n > 0)"), Set("self.n", "sum('thing', it.n + 1)"), Set("self.m", "how_many('thing', true, 5)")"#;
    let run = scene(&format!("Do([{actions}])")).set(0, "far.n", "4").run(1);
    assert_eq!(["me.o", "me.n", "me.m"].map(|name| run.value(name)), ["far", "6", "1"]);
}

#[test]
fn a_search_by_radius_finds_the_same_among_many() {
    let count = |radius: &str| {
        scene(&format!(
            r#"Do([Set("self.n", "how_many('thing', distance(self, it) <= 7{radius})")])"#
        ))
        .spawn(r#"Spawn(id: "crowd", actor: "prop", at: (3, 0), count: 400, spread: 30)"#)
        .run(1)
        .value("me.n")
    };
    assert_ne!(count(""), "0");
    assert_eq!(count(", 7"), count(""));
}
