//! From a suggestion to a kept failure; a sweep's points; mutants on the graph.

use std::time::Duration;

use egui::{Key, ViewportId};

use super::designer::{CTRL, Designer};
use crate::debugger::{Control, SearchKind};
use crate::editor::Screen;

const GUARD: &str = "Actor(vars: {`health`: 100}, run: Prioritized([
    Behavior(name: `flee`, while: [`self.health < 10`]),
    Behavior(name: `sleep`, when: [`event('lull')`]),
    Behavior(name: `stand`),
]))";

fn in_the_yard(fields: &str) -> Designer {
    let yard = format!("Scenario(ticks: 20, spawns: [Spawn(id: `gus`, actor: `guard`)], {fields})");
    Designer::with_files(&[("guard.actor", GUARD), ("main.scenario", &yard)])
}

#[test]
fn a_failure_is_found_with_the_suggestions_opened_at_its_tick_and_kept() {
    let mut designer = in_the_yard("expect: [Never(`active(gus, 'sleep') and gus.health < 20`)]");
    designer.click("Explore panel");
    designer.click("Add them all");
    designer.click("Start");
    designer.until_it_sees("should never hold");
    designer.until("the failure is on show", |it| {
        it.workspace().debugger.sandbox().expectation_is_met(0) == Some(false)
    });
    let (tick, sandbox) =
        (designer.workspace().debugger.tick(), designer.workspace().debugger.sandbox());
    assert_eq!(sandbox.selected().unwrap().doing(), Some("sleep"));
    assert!(designer.sees(&format!("did after tick {}", tick - 1)));

    designer.click("Keep as a test");
    let kept = designer.file("main_found.scenario");
    assert!(
        kept.contains("Set(`gus.health`,1") && kept.contains("lull") && !kept.contains("vary"),
        "{kept}"
    );
    let run = designer.workspace().document.build().test("main_found", None, |_| true).unwrap();
    assert_eq!(run.failures[0].tick, tick - 1);
    designer.press(CTRL, Key::Z);
    designer.click("Back to the scenario as it is written");
    assert!(
        designer.workspace().debugger.sandbox().varied().is_none()
            && !designer.sees("Keep as a test")
    );
}

const SWEPT: &str =
    "vary: [Between(set: `gus.health`, from: 0, to: 20)], measure: {`left`: Last(`gus.health`)}";

#[test]
fn a_point_of_a_sweep_opens_its_run_and_a_second_sweep_compares() {
    let mut designer = in_the_yard(SWEPT);
    designer.command("Sweep this scenario");
    designer.until_it_sees("200 runs of main");
    // The points lie on the diagonal, and the axes take room at the left and below.
    designer.click_at(designer.rect("left against gus.health").center() + egui::vec2(16.0, -11.0));
    designer.until("the run is at its end", |it| it.workspace().debugger.tick() == 20);
    let health: f64 = designer.value("Value of health").unwrap().parse().unwrap();
    assert!((health - 10.0).abs() < 1.0, "{health}");

    designer.click("Keep the run as a scenario");
    designer.until_it_sees("Kept the run");
    assert!(designer.file("main_run.scenario").contains("Set(`gus.health`,"));
    designer.command("main");
    designer.command("Sweep this scenario");
    designer.until_it_sees("No run that has it both times differs");
}

#[test]
fn the_end_of_a_search_is_drawn_though_nobody_touches_the_window() {
    let mut designer = in_the_yard(SWEPT);
    designer.command("Sweep this scenario");
    designer.until_it_sees("200 runs of main");
    let Screen::Project(workspace) = &mut designer.window.state_mut().screen else { panic!() };
    workspace.control(Control::Search(SearchKind::Sweep, 3000)).unwrap();
    designer.window.step();
    while designer.window.output().viewport_output[&ViewportId::ROOT].repaint_delay < Duration::MAX
    {
        designer.window.step();
    }
    assert!(designer.sees("3000 runs of main") && !designer.labels().contains(&"Stop".to_owned()));
}

#[test]
fn a_renamed_variable_is_renamed_in_vary_and_measure() {
    let mut designer = in_the_yard(SWEPT);
    designer.command("guard");
    designer.click("Inspector panel");
    designer.fill("Name of health", "life");
    assert_eq!(designer.file("main.scenario").matches("gus.life").count(), 2);
}

#[test]
fn unnoticed_changes_are_listed_and_placed_on_their_nodes() {
    let mut designer = in_the_yard("expect: [Always(`active(gus, 'stand')`)]");
    designer.command("Mutate the behaviors");
    designer.until_it_sees("caught 5 of 11");
    designer.click("self.health < 10 becomes self.health < 5");
    let workspace = designer.workspace();
    let (graph, id) = workspace.focus.item(&workspace.document).unwrap();
    let changes = workspace.debugger.searches().unnoticed_at(
        &workspace.document,
        &graph.path,
        &graph[id].address,
    );
    assert_eq!((graph[id].node.state_name(), changes.count()), (Some("flee"), 3));
}
