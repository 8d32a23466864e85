//! Whole jobs, from nothing to a run.

use std::fs;

use egui::{Key, vec2};
use greenroom_engine::Project;
use greenroom_engine::project::{File, Kind};
use greenroom_sandbox::{Build, Simulation};

use super::designer::{CTRL, Designer};

fn trace(build: &Build, ticks: u64) -> (Vec<String>, Simulation) {
    let (mut run, mut lines) = (build.start("main", None).unwrap(), Vec::new());
    for _ in 0..ticks {
        run.step();
        lines.extend(
            run.trace()
                .map(|line| format!("{} {} {} {}", line.tick, line.agent, line.event, line.path)),
        );
    }
    (lines, run)
}

fn positions(run: &Simulation) -> Vec<(f64, f64)> {
    run.bodies().map(|body| body.position()).collect()
}

#[test]
fn a_behavior_built_by_clicks_is_obeyed_and_its_export_runs_the_same() {
    let mut designer = Designer::new();
    designer.click("New project");
    designer.click("Node Prioritized");
    designer.add("Behavior");
    designer.fill("Name", "go_home");
    designer.answer("Add to When", "time >= 1");
    designer.add("path_follow");
    designer.fill("target", "point(10, 4)");
    designer.click("Node go_home");
    for _ in 0..3 {
        designer.press(egui::Modifiers::ALT, Key::ArrowLeft);
    }
    assert!(
        designer
            .file("behaviors/watchdog.behavior")
            .contains("Prioritized([Behavior(name:`go_home`")
    );

    designer.click("Step");
    assert_eq!(designer.value("Node go_home").as_deref(), Some("pending"));
    designer.click("Play");
    let distance_from_home = |designer: &Designer| {
        let (x, y) = designer.workspace().debugger.sandbox().selected().unwrap().position();
        (x - 10.0).hypot(y - 4.0)
    };
    let mut was_lit = false;
    while distance_from_home(&designer) > 1.5 {
        assert!(designer.workspace().debugger.tick() < 600, "the dog never came home");
        designer.wait();
        was_lit |= designer.value("Node go_home").as_deref() == Some("active");
    }
    designer.click("Pause");
    assert!(was_lit);

    let (saved, exported) = (designer.path("saved"), designer.path("exported"));
    designer.press(CTRL, Key::S);
    designer.enter(saved.to_str().unwrap());
    designer.click("Export");
    designer.enter(exported.to_str().unwrap());

    let mut shipped = greenroom_sandbox::check(&Project::open(&exported).unwrap());
    let scenario = fs::read_to_string(saved.join("scenarios/main.scenario")).unwrap();
    shipped.add_scenario(&File::new("main.scenario", Kind::Scenario, &scenario).into());
    let workspace = designer.workspace();
    let (lines, run) = trace(&shipped, workspace.debugger.tick());
    assert!(lines.contains(&"30 rex activate watchdog/go_home".to_owned()), "{lines:#?}");
    assert_eq!(lines, trace(workspace.document.build(), run.tick()).0);
    assert_eq!(positions(&run), positions(workspace.debugger.sandbox().simulation().unwrap()));
    assert!(workspace.document.unsaved().is_empty());
}

impl Designer {
    fn behavior_with_param(&mut self, name: &str, param: &str) {
        self.create("behavior", name);
        self.answer("Add to Parameters", param);
    }

    fn range(&mut self, kind: &str, start: &str, stop: &str) {
        self.click("Range");
        self.click(kind);
        self.fill("Start", start);
        self.fill("Stop", stop);
    }

    fn map_alias(&mut self, list: &str, alias: &str, file: &str) {
        self.answer(&format!("Add to {list}"), alias);
        self.answer(&format!("Meaning of {alias}"), file);
    }

    fn variable(&mut self, name: &str, value: &str) {
        self.answer("Add to Variables", name);
        self.enter(value);
    }

    fn transition(&mut self, from: &str, to: &str) {
        self.drag(
            self.rect(&format!("Node {from}")).center_top(),
            self.rect(&format!("Node {to}")).center(),
        );
    }
}

/// Stay near the ward, else fight, else keep watch; `approach` means two things in two branches.
fn build_protect(designer: &mut Designer) {
    for (name, code) in [("run_to", "path_follow"), ("circle", "strafe")] {
        designer.behavior_with_param(name, "target");
        designer.add(code);
    }
    designer.create("alias map", "guards");
    designer.map_alias("Aliases", "approach", "run_to");

    designer.create("actor", "dummy");
    designer.create("actor", "bodyguard");
    designer.variable("ward", "none");
    designer.variable("foe", "none");
    designer.answer("Add to Alias maps", "guards");

    designer.create("precondition", "foe_is_near");
    designer.fill("Stimulus", "self.foe");
    designer.click("Add to Rules");
    designer.answer("Subject", "distance(self, stimulus)");
    designer.click("Comparison");
    designer.click("is less than");
    designer.answer("Value", "5");

    designer.behavior_with_param("combat", "enemy");
    designer.range("Within", "5", "8");
    designer.map_alias("Overrides", "approach", "circle");
    designer.add("approach");

    designer.behavior_with_param("protect", "ward");
    designer.add("Prioritized");
    designer.add("Behavior");
    designer.fill("Name", "keep_up");
    designer.range("Beyond", "6", "2");
    designer.add("approach");
    designer.add("combat");
    designer.fill("enemy", "stimulus");
    designer.click("Preconditions panel");
    designer.drag(designer.rect("foe_is_near").center(), designer.rect("Node combat").center());

    designer.click("Node Prioritized");
    designer.add("States");
    for state in ["look", "rest"] {
        designer.click("Node States");
        designer.add("Behavior");
        designer.fill("Name", state);
    }
    for (from, to) in [("look", "rest"), ("rest", "look")] {
        designer.transition(from, to);
        designer.answer("Add to When", "elapsed >= 0.5");
    }

    designer.click("Tab bodyguard");
    designer.add("protect");
    designer.fill("ward", "self.ward");
}

#[test]
fn the_protect_example_is_built_from_an_empty_project() {
    let mut designer = Designer::new();
    designer.click("New empty project");
    build_protect(&mut designer);

    designer.create("scenario", "main");
    for (id, x) in [("mayor", 150.0), ("alien", 215.0)] {
        designer.place("dummy", vec2(x, 0.0));
        designer.fill("Id", id);
    }
    designer.place("bodyguard", vec2(0.0, 0.0));
    designer.variable("ward", "mayor");
    designer.variable("foe", "alien");
    designer.click("‹ All of main");
    designer.click("Add to Timeline");
    designer.fill("Tick", "120");
    designer.click("Add to Steps");
    designer.click("Remove an object");
    designer.fill("Object", "alien");
    designer.click("Add to Expectations");
    designer.click("Never");
    designer.enter("active(bodyguard, 'keep_up') and active(bodyguard, 'circle')");

    assert_eq!(
        designer.file("foe_is_near.precondition"),
        "Precondition(stimulus:`self.foe`,rules:[`distance(self,stimulus)<5`])"
    );
    let build = designer.workspace().document.build();
    assert_eq!(build.problems(), []);
    let (lines, run) = trace(build, 300);
    let mut starts = lines.iter().filter_map(|line| Some(line.split_once("activate protect/")?.1));
    for path in ["keep_up/run_to", "combat/circle", "look", "rest", "look"] {
        assert!(starts.any(|start| start == path), "no {path} in {lines:#?}");
    }
    assert_eq!((run.outcomes().len(), run.failures()), (1, Vec::new()));
}
