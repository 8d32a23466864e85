//! Builds a small project from strings, runs it, and gives its trace in one line.
//!
//! A [`Scene`] runs at 10 ticks a second. It holds the agent `me` at the origin, and the props
//! `near` and `far`, 1 and 10 metres away. `me` has the variables of [`VARIABLES`]; a prop and
//! `world` have only `n`.
//!
//! A trace reads `[0] +a [3] a:ok`: `a` activates in tick 0 and succeeds in tick 3. The other
//! endings are `a:fail` and `a:cut`, and assets are `play:x` and `stop:x`.

use crate::host::{Build, Simulation, TraceLine};
use greenroom_engine::{Problem, Project, Value};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// What every agent of a scene starts with.
pub(crate) const VARIABLES: &str = r#""a": false, "b": false, "c": false, "n": 0, "m": 0, "t": "'x'", "o": "none", "p": "point(0, 0)""#;

/// A project with one scenario, `main`.
#[derive(Clone)]
pub(crate) struct Scene {
    files: Vec<(String, String)>,
    settings: String,
    spawns: String,
    timeline: String,
}

/// A scene in which `me` runs `node`.
pub(crate) fn scene(node: &str) -> Scene {
    let (files, timeline) = Default::default();
    Scene { files, settings: "tick_rate: 10,".into(), spawns: String::new(), timeline }
        .file("greenroom.ron", r#"Project(format: 1, vars: {"n": 0})"#)
        .file("prop.actor", r#"Actor(tags: ["thing"], vars: {"n": 0})"#)
        .agent("me", 0.0, node)
        .spawn(r#"Spawn(id: "near", actor: "prop", at: (1.0, 0.0))"#)
        .spawn(r#"Spawn(id: "far", actor: "prop", at: (10.0, 0.0))"#)
}

impl Scene {
    /// Adds or replaces a file.
    pub(crate) fn file(mut self, path: &str, text: &str) -> Self {
        self.files.push((path.into(), text.into()));
        self
    }

    /// Adds or replaces an actor that has the usual variables and these fields.
    pub(crate) fn actor(self, name: &str, fields: &str) -> Self {
        self.file(&format!("{name}.actor"), &format!("Actor(vars: {{{VARIABLES}}},\n{fields})"))
    }

    /// Adds an agent with an actor of its own, `x` metres from `me`.
    pub(crate) fn agent(self, id: &str, x: f64, node: &str) -> Self {
        self.actor(id, &format!("run: {node}"))
            .spawn(&format!(r#"Spawn(id: "{id}", actor: "{id}", at: ({x:?}, 0.0))"#))
    }

    /// Adds a `Spawn(...)`.
    pub(crate) fn spawn(mut self, spawn: &str) -> Self {
        self.spawns += &format!("{spawn},\n");
        self
    }

    /// Adds steps to the timeline.
    pub(crate) fn cue(mut self, tick: u64, steps: &str) -> Self {
        self.timeline += &format!("Cue(tick: {tick}, steps: [{steps}]),\n");
        self
    }

    /// Has the timeline write one variable.
    pub(crate) fn set(self, tick: u64, variable: &str, value: &str) -> Self {
        self.cue(tick, &format!("Set({variable:?}, {value:?})"))
    }

    /// Replaces the scenario's other fields, the tick rate among them.
    pub(crate) fn settings(self, fields: &str) -> Self {
        Self { settings: format!("{},", fields.trim_end_matches([' ', ','])), ..self }
    }

    pub(crate) fn check(&self) -> Build {
        let Self { files, settings, spawns, timeline } = self;
        let scenario = format!("Scenario({settings}\nspawns: [{spawns}], timeline: [{timeline}])");
        let files = files.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        let all = [("main.scenario", scenario.as_str())].into_iter().chain(files);
        crate::host::check(&Project::from_iter(all))
    }

    pub(crate) fn errors(&self) -> Vec<Problem> {
        self.check().problems().iter().filter(|problem| problem.is_error()).cloned().collect()
    }

    /// The scene's only error, with its place and its fix.
    #[track_caller]
    pub(crate) fn error(&self) -> String {
        let errors: Vec<_> = self.errors().iter().map(Problem::to_string).collect();
        assert_eq!(errors.len(), 1, "expected one error: {errors:#?}");
        errors[0].clone()
    }

    /// The simulation before its first tick.
    #[track_caller]
    pub(crate) fn start(&self) -> Simulation {
        let build = self.check();
        let problems: Vec<_> = build.problems().iter().map(Problem::to_string).collect();
        assert!(!build.has_errors(), "{problems:#?}");
        build.start("main", None).expect("a checked scene starts")
    }

    #[track_caller]
    pub(crate) fn run(&self, ticks: usize) -> Run {
        Run::of(self.start(), ticks)
    }

    /// The trace of `me` over so many ticks.
    #[track_caller]
    pub(crate) fn trace(&self, ticks: usize) -> String {
        self.run(ticks).trace_of("me")
    }
}

/// The simulation as it stood after each tick.
pub(crate) struct Run(Vec<Simulation>);

impl Run {
    pub(crate) fn of(mut simulation: Simulation, ticks: usize) -> Self {
        let step = |_| {
            simulation.step();
            simulation.clone()
        };
        Self((0..ticks).map(step).collect())
    }

    pub(crate) fn each(&self) -> impl Iterator<Item = &Simulation> {
        self.0.iter()
    }

    pub(crate) fn end(&self) -> &Simulation {
        self.0.last().expect("at least one tick")
    }

    pub(crate) fn lines(&self) -> Vec<TraceLine> {
        self.0.iter().flat_map(Simulation::trace).collect()
    }

    pub(crate) fn trace_of(&self, agent: &str) -> String {
        let (mut words, mut tick) = (Vec::new(), None);
        for line in self.lines().into_iter().filter(|line| line.agent == agent) {
            if tick.replace(line.tick) != Some(line.tick) {
                words.push(format!("[{}]", line.tick));
            }
            let name = line.path.rsplit('/').next().unwrap_or_default();
            words.push(match line.event {
                "activate" => format!("+{name}"),
                "succeed" => format!("{name}:ok"),
                "fail" => format!("{name}:fail"),
                "interrupt" => format!("{name}:cut"),
                event => format!("{event}:{}", line.asset.as_deref().unwrap_or(name)),
            });
        }
        words.join(" ")
    }

    /// A variable such as `me.n` or `world.n` after the last tick.
    pub(crate) fn value(&self, variable: &str) -> String {
        read(self.end(), variable)
    }

    /// A variable after each tick.
    pub(crate) fn history(&self, variable: &str) -> String {
        self.0.iter().map(|after| read(after, variable)).collect::<Vec<_>>().join(" ")
    }
}

fn read(simulation: &Simulation, variable: &str) -> String {
    let (owner, name) = variable.split_once('.').expect("owner.name");
    let (world, program) = (simulation.world(), simulation.world().program());
    let value = match owner {
        "world" => world.get_world(program.world_variable(name).expect("a variable")),
        _ => {
            let owner = simulation.find(owner).expect("a living object").id();
            world.get(owner, program.variable(name).expect("a variable"))
        }
    };
    match value {
        Value::Number(number) => ((number * 1e6).round() / 1e6).to_string(),
        other => simulation.describe(other),
    }
}

/// Asserts that each condition holds for `me` in tick 0, with `near` and `far` as parameters.
#[track_caller]
pub(crate) fn assert_hold(base: &Scene, conditions: &[&str]) {
    let wrong = conditions.iter().filter(|condition| {
        let behavior = format!(
            r#"Behavior(params: {{"near": Object, "far": Object}}, when: [{condition:?}])"#
        );
        let trace = (base.clone().file("held.behavior", &behavior))
            .actor("me", r#"run: Use(alias: "held", with: {"near": "event('near')", "far": "event('far')"})"#)
            .cue(0, r#"Send(event: "near", to: "me", from: "near"), Send(event: "far", to: "me", from: "far")"#)
            .trace(1);
        trace != "[0] +held"
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [&""; 0], "these do not hold");
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in: {text}");
    }
}

/// For a property test. `PROPTEST_CASES` makes it a long hunt, from a random seed or `PROPTEST_RNG_SEED`.
pub(crate) fn runner(cases: u32, seed: u64) -> TestRunner {
    let hunt = Config { failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    TestRunner::new(match std::env::var_os("PROPTEST_CASES") {
        Some(_) => hunt,
        None => Config { cases, rng_seed: RngSeed::Fixed(seed), ..hunt },
    })
}
