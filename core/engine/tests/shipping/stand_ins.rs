//! Stand-ins run in tools where the host lacks the code, and never in a game.

use greenroom_engine::project::Catalog;
use greenroom_engine::{Project, Settings, World, check, check_with_stand_ins};

use crate::fixture::project;
use crate::town::{self, Town};

fn with_catalog(catalog: &str, run: &str) -> Project {
    let actor = format!(r#"Actor(vars: {{"n": 0}}, run: {run})"#);
    project(&[("game.catalog", catalog), ("one.actor", &actor)])
}

/// `n` after each of four ticks, a second apart.
fn values(project: &Project) -> Vec<f64> {
    let (registry, mut town) = (town::registry(), Town::default());
    let program = check_with_stand_ins(project, registry.catalog()).into_program().unwrap();
    let mut world = World::new(program.clone(), &registry, Settings::new(1)).unwrap();
    let one = world.spawn(program.actor("one").unwrap());
    town.positions.insert(one, [0.0; 3]);
    let after = |second| {
        world.set_clock(second);
        assert_eq!(world.tick(&town).happenings().count(), 0, "code leaves no lines in a trace");
        world.get(one, program.variable("n").unwrap()).number().unwrap()
    };
    (0..4).map(after).collect()
}

fn errors(catalog: &str, run: &str) -> Vec<String> {
    let checked = check_with_stand_ins(&with_catalog(catalog, run), town::registry().catalog());
    checked.problems().iter().filter(|it| it.is_error()).map(ToString::to_string).collect()
}

const THROW: &str = r#"Catalog(behaviors: [Code(name: "throw", inputs: [
    Input(name: "target", type: Place),
    Input(name: "fuse", type: Number, default: 2),
    Input(name: "helper", type: Object, default: "none"),
], stand_in: Sequential([Wait("fuse"), Do([Add("self.n", "distance(self, target)")])]))])"#;
const THROWING: &str = r#"Code(name: "throw", with: {"target": "point(3, 4)"})"#;

#[test]
fn a_node_stands_in_with_the_inputs_and_their_defaults() {
    assert_eq!(values(&with_catalog(THROW, THROWING)), [0.0, 0.0, 5.0, 5.0]);
    let without_target = r#"Code(name: "throw", with: {"target": "none", "fuse": 0})"#;
    let run = format!(r#"Selector([{without_target}, Do([Add("self.n", 1)])])"#);
    assert_eq!(values(&with_catalog(THROW, &run)), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn an_expression_stands_in_and_may_call_other_queries() {
    let catalog = r#"Catalog(queries: [
        Query(name: "glare", returns: Bool, stand_in: "is_lit(self) and twice() > 1"),
        Query(name: "twice", inputs: [Input(name: "x", type: Number, default: 1)], returns: Number, stand_in: "2 * x + self.n"),
    ])"#;
    let run = r#"Behavior(when: ["glare()"], on_update: [Set("self.n", "twice(3)")])"#;
    assert_eq!(values(&with_catalog(catalog, run)), [6.0, 12.0, 18.0, 24.0]);
}

#[test]
fn the_real_thing_wins_if_the_host_provides_it_as_declared() {
    let catalog = |input: &str| {
        format!(
            r#"Catalog(queries: [Query(name: "is_lit", inputs: [{input}], returns: Bool, stand_in: false)])"#
        )
    };
    let run = r#"Behavior(when: ["is_lit(self)"], on_activate: [Set("self.n", 1)])"#;
    assert_eq!(
        values(&with_catalog(&catalog(r#"Input(name: "place", type: Place)"#), run))[0],
        1.0
    );
    assert_eq!(values(&with_catalog(&catalog(r#"Input(name: "who", type: Object)"#), run))[0], 0.0);
}

#[test]
fn a_game_is_told_what_it_lacks_and_never_reads_a_stand_in() {
    let data =
        with_catalog(&THROW.replace("Wait(\"fuse\")", r#"Code(name: "only_in_tools")"#), THROWING);
    let refusal =
        World::load(&data, &town::registry(), Settings::new(1)).err().unwrap().to_string();
    assert!(refusal.starts_with("the data uses `throw(target: Place"), "{refusal}");
    let needs = check(&data, &Catalog::default()).into_program().unwrap().needs();
    assert_eq!((needs.behaviors.len(), &*needs.behaviors[0].name), (1, "throw"));
}

#[test]
fn tools_can_tell_a_stand_in() {
    let checked = check_with_stand_ins(&with_catalog(THROW, THROWING), town::registry().catalog());
    assert!(checked.vocabulary().code_is_stand_in("throw"));
    assert!(!checked.vocabulary().code_is_stand_in("walk_to"));
    let program = checked.program().unwrap();
    let root = program.node(program.nodes(program.actor("one").unwrap()).next().unwrap());
    assert_eq!(
        (root.is_stand_in(), root.label(), root.written_at().0),
        (true, "throw", "one.actor")
    );
    let inside = program.node(root.children()[0]);
    assert_eq!((inside.is_stand_in(), inside.written_at().0), (false, "game.catalog"));
}

#[test]
fn faults_are_found_in_the_catalog_even_if_nothing_uses_it() {
    let [slip] = &errors(&THROW.replace("Wait(\"fuse\")", "Wait(\"fuze\")"), "Idle")[..] else {
        panic!()
    };
    assert!(slip.starts_with("game.catalog:5:") && slip.contains("`fuse`?"), "{slip}");
    let wrong_type = r#"Catalog(queries: [Query(name: "q", returns: Number, stand_in: true)])"#;
    assert!(
        errors(wrong_type, "Idle")[0].contains("expected a Number"),
        "{:?}",
        errors(wrong_type, "Idle")
    );
}

#[test]
fn stand_ins_that_never_end_are_errors() {
    let code = r#"Catalog(behaviors: [Code(name: "a", stand_in: Code(name: "a"))])"#;
    assert!(errors(code, r#"Code(name: "a")"#)[0].contains("reaches itself"));

    let chain = |last: &str| {
        let query =
            |n, body: &str| format!(r#"Query(name: "q{n}", returns: Number, stand_in: "{body}"),"#);
        let links = (0..40).map(|n| query(n, &format!("q{0}() + q{0}()", n + 1)));
        format!("Catalog(queries: [{}{}])", links.collect::<String>(), query(40, last))
    };
    assert!(errors(&chain("q39()"), "Idle").iter().any(|it| it.contains("calls its own query")));
    assert!(errors(&chain("1"), "Idle")[0].contains("too long a chain"));
}

#[test]
fn writing_the_catalog_again_keeps_stand_ins_and_comments() {
    let previous = "// Ask Ada.\nCatalog(behaviors: [Code(name: \"walk_to\", stand_in: Wait(3))])";
    let registry = town::registry();
    let text = registry.catalog().to_text(Some(previous)).unwrap();
    assert!(
        ["// Ask Ada.", "stand_in: Wait(3)", "is_lit"].iter().all(|it| text.contains(it)),
        "{text}"
    );
    assert!(registry.catalog().to_text(Some("Catalog(behaviors: [")).is_err());
}
