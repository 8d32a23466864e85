//! Another thread can cut a step short. Left alone, each long step here would take seconds or years.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::fixture::{Scene, scene};

fn is_cut_short(scene: &Scene, threads: usize) -> bool {
    let (mut simulation, cancel) = (scene.start(), Arc::new(AtomicBool::new(false)));
    simulation.set_threads(threads);
    std::thread::scope(|scope| {
        let step = scope.spawn(|| simulation.step_unless(&cancel));
        std::thread::sleep(Duration::from_millis(20));
        cancel.store(true, Ordering::Relaxed);
        !step.join().unwrap()
    })
}

#[test]
fn searches_are_cut_short_wherever_they_are_asked() {
    let endless = (0..6).fold("true".to_owned(), |it, _| format!("how_many('thing', {it}) > 0"));
    let among_props =
        |node: &str| scene(node).spawn(r#"Spawn(id: "p", actor: "prop", at: (0, 0), count: 200)"#);
    for scene in [
        among_props(&format!(r#"Behavior(when: ["{endless}"])"#)),
        among_props("Idle").set(0, "me.a", &endless),
        among_props("Idle").settings(&format!(r#"expect: [Always("{endless}")]"#)),
    ] {
        assert!(is_cut_short(&scene, 1) && is_cut_short(&scene, 2));
    }
}

#[test]
fn a_crowd_that_shouts_or_jostles_is_cut_short() {
    let shouts = format!("Do([{}])", r#"Broadcast(event: "x", radius: 9),"#.repeat(20));
    for node in [&shouts, r#"Code(name: "path_follow", with: {"target": "point(50, 0)"})"#] {
        let crowd = scene("Idle").actor("one", &format!("run: {node}"));
        assert!(is_cut_short(
            &crowd.spawn(r#"Spawn(id: "c", actor: "one", at: (0, 0), count: 30000)"#),
            2
        ));
    }
}

#[test]
fn a_step_that_is_not_cancelled_is_an_ordinary_one() {
    let mut plain = scene(r#"Behavior(name: "stroll", run: Code(name: "wander"))"#).start();
    let (mut guarded, cancel) = (plain.clone(), Arc::new(AtomicBool::new(false)));
    assert!(guarded.step_unless(&cancel));
    // The flag of an earlier step has no hold on later ones.
    cancel.store(true, Ordering::Relaxed);
    assert!(!guarded.clone().step_unless(&cancel));
    guarded.step();
    (0..2).for_each(|_| plain.step());
    let [plain, guarded] =
        [plain, guarded].map(|it| (it.tick(), it.find("me").unwrap().position()));
    assert_eq!(plain, guarded);
    assert_ne!(plain.1, (0.0, 0.0));
}

#[test]
fn a_cancelled_test_gives_no_result() {
    let build = scene("Idle").check();
    let run =
        |cancel| build.test_unless("main", None, &Arc::new(AtomicBool::new(cancel)), |_| true);
    assert!(run(false).unwrap().is_some() && run(true).unwrap().is_none());
}
