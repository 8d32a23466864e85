//! A run that misbehaves is told of, and never takes the window with it.

use egui::Key;

use super::designer::Designer;

fn with_actor(actor: &str, spawn: &str) -> Designer {
    let scenario =
        format!("Scenario(tick_rate: 10, spawns: [Spawn(id: `ann`, actor: `a`, {spawn})])");
    Designer::with_files(&[("a.actor", actor), ("main.scenario", &scenario)])
}

#[test]
fn a_tick_that_would_take_hours_is_stopped_by_pause_and_by_restart() {
    let endless = "Actor(tags: [`t`], run: Behavior(when: [
        `time > 0`], run: Check(`how_many('t', how_many('t', how_many('t', true) > 0) > 0) > 0`)))";
    let mut designer = with_actor(endless, "count: 1000, spread: 99");
    designer.key(Key::F10);
    designer.is_patient = false;
    for (start, stop, tick) in [("Play", "Pause", 1), ("Step", "Pause", 1), ("Play", "Restart", 0)]
    {
        designer.click(start);
        designer.until_it_sees("Tick 1 is taking long");
        designer.click(stop);
        let debugger = &designer.workspace().debugger;
        assert_eq!((debugger.is_moving(), debugger.tick()), (false, tick));
    }
}

#[test]
fn runaway_creation_pauses_the_run_at_its_node() {
    let mut designer = with_actor("Actor(run: Code(name: `create`, with: {`actor`: `'a'`}))", "");
    designer.click("Play");
    designer.until_it_sees("Paused: ");
    let workspace = designer.workspace();
    assert!(!workspace.debugger.is_moving());
    assert!(workspace.debugger.sandbox().simulation().unwrap().bodies().count() < 20_000);
    let (graph, id) = workspace.focus.item(&workspace.document).unwrap();
    assert!(matches!(graph[id].node, greenroom_engine::project::Node::Code(_)));
}

#[test]
fn flapping_shows_while_it_plays_and_goes_with_the_edit_that_cures_it() {
    let machine = "Actor(run: States(
        states: [Behavior(name: `calm`), Behavior(name: `wary`, run: Wait(0.1))],
        transitions: [Transition(from: `calm`, to: `wary`)]))";
    let mut designer = with_actor(machine, "");
    designer.click("Play");
    designer.until_it_sees("flaps");
    assert!(designer.sees("“wary”") && designer.sees("Problems (1)"));
    designer.click("Pause");
    designer.click("Node Wait");
    designer.fill("Seconds", "9");
    assert!(!designer.sees("flaps"));
}

#[test]
fn after_an_edit_an_agent_that_thinks_seldom_is_explained_by_its_next_think() {
    let actor = "Actor(think_every: 5, vars: {`n`: 0},
        run: Prioritized([Behavior(name: `nap`, when: [`self.n > 1`]), Idle]))";
    let mut designer = with_actor(actor, "");
    (0..3).for_each(|_| designer.key(Key::F10));
    designer.click("Node nap");
    assert!(designer.sees("at its last think, in tick 0: self.n > 1 is false"));
    designer.fill("When", "self.n > 2");
    designer.until_it_sees("at its next think, in tick 5: self.n > 2 is false");
    assert_eq!(designer.workspace().debugger.tick(), 3);
}

#[test]
fn the_breakpoint_banner_goes_with_its_cause() {
    for remove_cause in
        [|it: &mut Designer| it.key(Key::F9), |it: &mut Designer| it.fill("When", "false")]
    {
        let mut designer = with_actor("Actor(run: Behavior(name: `nap`, when: [`time > 0`]))", "");
        designer.click("Node nap");
        designer.key(Key::F9);
        designer.click("Play");
        designer.until_it_sees("Breakpoint: ann, nap starts");
        remove_cause(&mut designer);
        assert!(!designer.sees("Breakpoint: ann"));
    }
}
