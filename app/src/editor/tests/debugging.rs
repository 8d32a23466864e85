//! From something odd to a test that keeps it mended.

use egui::{Key, vec2};

use super::designer::{CTRL, Designer};

impl Designer {
    fn doing(&self) -> &str {
        self.workspace().debugger.sandbox().selected().unwrap().doing().unwrap()
    }
}

#[test]
fn breakpoint_why_not_rewind_edit_play_on_and_save_as_a_test() {
    let mut designer = Designer::new();
    designer.click("New project");
    designer.click("Node nap");
    designer.key(Key::F9);
    designer.click("Play");
    designer.until_it_sees("Breakpoint: rex, nap starts");
    let late_nap = designer.workspace().debugger.tick();

    designer.click("Timeline panel");
    designer.click_at(designer.rect("Timeline view").center());
    let rewound = designer.workspace().debugger.tick();
    assert!(rewound.abs_diff(late_nap / 2) <= 1 && designer.doing() == "chase");
    designer.click("Why panel");
    assert!(designer.sees("self.energy <= 0 is false"));

    designer.fill("When", "self.energy <= 40");
    assert_eq!((designer.workspace().debugger.tick(), designer.doing()), (rewound, "chase"));
    designer.click("Play");
    designer.until_it_sees("Breakpoint: rex, nap starts");
    let early_nap = designer.workspace().debugger.tick();
    assert!((rewound..late_nap).contains(&early_nap));

    designer.click("Keep the run as a scenario");
    designer.click("Expect this");
    let (pinned, slack) = (early_nap - 1, ((early_nap - 1) / 10).max(30));
    let kept = designer.file("scenarios/main_run.scenario");
    assert!(kept.contains(&format!("By({},`time>=", pinned + slack)), "{kept}");
    assert!(kept.contains("andactive(rex,'nap')`)"), "{kept}");
    designer.press(CTRL, Key::T);
    let all = kept.matches("By(").count();
    designer.until_it_sees(&format!("main_run: {all} of {all} met"));

    designer.fill("When", "self.energy <= 0");
    designer.press(CTRL, Key::T);
    designer.until_it_sees(&format!("main_run: {} of {all} met", all - 2));
    designer.click("Restart");
    designer.click(&format!("Open the failure in tick {}", pinned + slack));
    designer.until_it_sees("self.energy <= 0 is false");
    assert_eq!(designer.workspace().debugger.tick(), early_nap + slack);
}

#[test]
fn an_agent_is_dragged_and_its_variable_typed_over() {
    let mut designer = Designer::with_files(&[
        ("a.actor", "Actor(vars: {`mood`: 1}, run: Idle)"),
        ("main.scenario", "Scenario(spawns: [Spawn(id: `bob`, actor: `a`)])"),
    ]);
    designer.click("Step");
    let middle = designer.rect("Sandbox view").center();
    designer.drag(middle, middle + vec2(90.0, 0.0));
    designer.fill("Value of mood", "7");
    designer.answer("Add a watch", "self.mood * 2");
    assert!(designer.sees("= 14"));
    assert!(designer.workspace().debugger.sandbox().selected().unwrap().position().0 > 3.0);
    assert!(
        designer.workspace().document.unsaved().is_empty(),
        "pokes belong to the run, not to the files"
    );
    designer.click("Step back");
    assert!(designer.sees("= 2"));
}

#[test]
fn the_profiler_lists_nodes_and_preconditions_and_leaves_the_run_alone() {
    let mut designer = Designer::new();
    designer.click("New project");
    designer.command("Profiler");
    designer.click("Measure from here");
    designer.until_it_sees("Clear");
    let debugger = &designer.workspace().debugger;
    let names =
        Vec::from_iter(debugger.sandbox().profile().unwrap().entries.iter().map(|it| &*it.name));
    assert!(names.contains(&"chase") && names.contains(&"spots_cat"), "{names:?}");
    assert_eq!(debugger.tick(), 0);
}
