//! The words that stand in for animations, sounds and effects.

use crate::fixture::scene;

/// The captions of `me` after each of those ticks.
fn captions(steps: &str, ticks: &[usize]) -> Vec<String> {
    let run = scene(&format!("Sequential([{steps}, Idle])")).run(40);
    let after = |tick: &usize| {
        let simulation = run.each().nth(*tick).unwrap();
        let captions = simulation.find("me").unwrap().captions().iter();
        let words = captions.map(|caption| simulation.world().text(caption.asset).unwrap());
        words.collect::<Vec<_>>().join(" ")
    };
    ticks.iter().map(after).collect()
}

#[test]
fn each_caption_lasts_from_its_own_latest_play() {
    let steps = r#"Do([Play(Sound, "a"), Play(Sound, "b")]), Wait(1), Do([Play(Sound, "a")])"#;
    assert_eq!(captions(steps, &[0, 14, 15, 24, 25]), ["a b", "b a", "a", "a", ""]);
}

#[test]
fn a_stop_or_another_animation_ends_a_caption_early() {
    let steps = r#"Do([Play(Sound, "a"), Play(Animation, "sit")]), Wait(0.5), Do([Stop(Sound, "a"), Play(Animation, "run")])"#;
    assert_eq!(captions(steps, &[4, 5, 19, 20]), ["a sit", "run", "run", ""]);
}

#[test]
fn a_caption_ends_on_time_after_a_reload_has_raised_the_tick_rate() {
    let play = |asset| {
        format!(r#"Behavior(when: ["self.a"], on_activate: [Play(Sound, "{asset}")], run: Idle)"#)
    };
    let before = scene(&play("new"))
        .agent("other", 3.0, &play("old"))
        .set(99, "other.a", "true")
        .set(100, "me.a", "true");
    let mut simulation = before.run(100).end().clone();
    simulation.reload(&before.settings("tick_rate: 20").check()).unwrap();
    let count = |_| {
        simulation.step();
        simulation.find("me").unwrap().captions().len()
    };
    assert_eq!((0..40).map(count).sum::<usize>(), 30);
}
