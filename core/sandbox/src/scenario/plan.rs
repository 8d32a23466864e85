//! Checks a scenario against its project, and compiles its expressions.

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::limits::grouped;
use greenroom_engine::project::{Content, File, Kind};
use greenroom_engine::{
    Address, Assignment, Compiler, Finding, Findings, Formula, Problem, Project, Symbol, Type,
    Variable, Vocabulary,
};

use super::{CueStep, Expectation, Position, Scenario, Spawn};
use crate::map::Map;

const MOST_OBJECTS: usize = 1_000_000;
const MOST_WALLS: usize = 100_000;
/// In metres from the origin.
const FARTHEST_WALL: f64 = 1_000_000.0;

/// A checked scenario.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) file: Arc<File>,
    pub(crate) scenario: Scenario,
    pub(crate) map: Arc<Map>,
    /// Beside `scenario.spawns`.
    pub(crate) spawns: Vec<PlannedSpawn>,
    pub(crate) steps: BTreeMap<u64, Vec<(Address, Step)>>,
    /// Beside `scenario.expect`.
    pub(crate) conditions: Vec<Formula>,
    pub(crate) texts: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct PlannedSpawn {
    pub(crate) spread: Option<Formula>,
    pub(crate) vars: Vec<(Address, Variable, Formula)>,
}

#[derive(Debug)]
pub(crate) enum Step {
    Assign(Assignment),
    Send { event: Symbol, to: Formula, from: Option<Formula> },
    Broadcast { event: Symbol, radius: Formula, from: Formula },
    Move(Formula, Position),
    Remove(Formula),
}

impl Spawn {
    /// The name of the object, or of each in the crowd.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let numbers = (1..=self.count.unwrap_or(1)).map(|number| self.count.map(|_| number));
        numbers
            .map(|number| number.map_or(self.id.clone(), |number| format!("{}_{number}", self.id)))
    }
}

impl Plan {
    /// There is a plan unless one of the problems is an error.
    pub(crate) fn check(
        file: &Arc<File>,
        project: &Project,
        vocabulary: &Vocabulary,
    ) -> (Option<Self>, Vec<Problem>) {
        let (scenario, mut problems) = file.read::<Scenario>();
        let Some(scenario) = scenario else { return (None, problems) };
        let mut findings = settings(&scenario);
        let names = names(&scenario, &mut findings);
        let mut compiler = Compiler::new(vocabulary);
        compiler.allow_objects(&names);
        let mut checker = Checker { project, vocabulary, compiler, findings };

        let list = |field| (0..).map(move |position| Address::TOP.field(field).index(position));
        let spawns = scenario
            .spawns
            .iter()
            .zip(list("spawns"))
            .map(|(spawn, at)| checker.spawn(spawn, &at))
            .collect();
        let mut steps: BTreeMap<u64, Vec<_>> = BTreeMap::new();
        for (cue, address) in scenario.timeline.iter().zip(list("timeline")) {
            for (position, step) in cue.steps.iter().enumerate() {
                let address = address.field("steps").index(position);
                steps
                    .entry(cue.tick)
                    .or_default()
                    .extend(checker.step(step, &address).map(|step| (address, step)));
            }
        }
        let expectations = scenario.expect.iter().zip(list("expect"));
        let conditions = expectations
            .map(|(expectation, at)| checker.condition(expectation, &at, scenario.ticks))
            .collect();

        let Checker { compiler, findings, .. } = checker;
        let texts = compiler.texts().map(str::to_owned).collect();
        let mut found = Findings::default();
        findings
            .into_iter()
            .chain(compiler.into_findings())
            .for_each(|finding| found.add(file, finding));
        problems.extend(found.into_problems());
        let plan = (!problems.iter().any(Problem::is_error)).then(|| {
            let map = Arc::new(Map::new(&scenario.walls));
            Self { file: file.clone(), scenario, map, spawns, steps, conditions, texts }
        });
        (plan, problems)
    }
}

fn settings(scenario: &Scenario) -> Vec<Finding> {
    let mut findings = Vec::new();
    if scenario.tick_rate == 0 {
        findings
            .push(Finding::error(&Address::TOP.field("tick_rate"), "`tick_rate` is at least 1"));
    }
    let walls = Address::TOP.field("walls");
    if scenario.walls.len() > MOST_WALLS {
        findings.push(Finding::error(
            &walls,
            format!("the level passes the limit of {} walls", grouped(MOST_WALLS)),
        ));
    }
    for (position, wall) in scenario.walls.iter().enumerate() {
        if [wall.from.0, wall.from.1, wall.to.0, wall.to.1]
            .iter()
            .any(|metres| metres.abs() > FARTHEST_WALL)
        {
            let limit = grouped(FARTHEST_WALL as usize);
            let message = format!("the wall passes the limit of {limit} metres from the origin");
            findings.push(Finding::error(&walls.index(position), message));
        }
    }
    findings
}

/// Each object's name, and its place in spawn order.
fn names(scenario: &Scenario, findings: &mut Vec<Finding>) -> BTreeMap<String, usize> {
    let (mut names, mut total) = (BTreeMap::new(), 0);
    for (position, spawn) in scenario.spawns.iter().enumerate() {
        let address = Address::TOP.field("spawns").index(position);
        let count = spawn.count.unwrap_or(1) as usize;
        if total + count > MOST_OBJECTS {
            let message =
                format!("the scenario passes the limit of {} objects", grouped(MOST_OBJECTS));
            findings.push(Finding::error(&address.field("count"), message));
            continue;
        }
        let repeated = spawn
            .names()
            .zip(total..)
            .filter(|(name, index)| names.insert(name.clone(), *index).is_some());
        if let Some((name, _)) = repeated.last() {
            findings.push(Finding::error(
                &address.field("id"),
                format!("two spawns are called `{name}`"),
            ));
        }
        total += count;
    }
    names
}

struct Checker<'a> {
    project: &'a Project,
    vocabulary: &'a Vocabulary,
    compiler: Compiler<'a>,
    findings: Vec<Finding>,
}

impl Checker<'_> {
    fn spawn(&mut self, spawn: &Spawn, address: &Address) -> PlannedSpawn {
        let file = self.project.find(Kind::Actor, &spawn.actor);
        if file.is_none() {
            let known = self.project.files_of(Kind::Actor).map(|file| file.name());
            let finding = Finding::error(
                &address.field("actor"),
                format!("there is no actor `{}`", spawn.actor),
            );
            self.findings.push(finding.suggest(&spawn.actor, known));
        }
        let declared = file.and_then(|file| match file.content()? {
            Content::Actor(actor) => Some(&actor.vars),
            _ => None,
        });
        let spread = spawn.spread.as_ref();
        let spread = spread
            .map(|expr| self.compiler.formula(expr, &address.field("spread"), Some(Type::Number)));

        self.compiler.allow_self(true);
        let mut vars = Vec::new();
        for (name, expr) in spawn.vars.iter() {
            let (address, variable) =
                (address.field("vars").key(name), self.vocabulary.variable(name));
            if let Some(declared) = declared.filter(|declared| declared.get(name).is_none()) {
                let message = format!("the actor `{}` has no variable `{name}`", spawn.actor);
                let finding = if variable.is_some() {
                    Finding::warning(&address, message)
                } else {
                    Finding::error(&address, message)
                };
                self.findings.push(finding.on_key().suggest(name, declared.keys()));
            }
            let formula = self.compiler.formula(expr, &address, variable.map(Variable::ty));
            vars.extend(variable.map(|variable| (address, variable, formula)));
        }
        self.compiler.allow_self(false);
        PlannedSpawn { spread, vars }
    }

    fn step(&mut self, step: &CueStep, address: &Address) -> Option<Step> {
        let compiler = &mut self.compiler;
        let mut object =
            |expr, address: Address| compiler.formula(expr, &address, Some(Type::Object));
        Some(match step {
            CueStep::Set(target, value) => Step::Assign(compiler.set(target, value, address)?),
            CueStep::Add(target, amount) => Step::Assign(compiler.add(target, amount, address)?),
            CueStep::Send(send) => Step::Send {
                event: Symbol::new(&send.event),
                to: object(&send.to, address.field("to")),
                from: send.from.as_ref().map(|from| object(from, address.field("from"))),
            },
            CueStep::Broadcast(broadcast) => Step::Broadcast {
                event: Symbol::new(&broadcast.event),
                from: object(&broadcast.from, address.field("from")),
                radius: compiler.formula(
                    &broadcast.radius,
                    &address.field("radius"),
                    Some(Type::Number),
                ),
            },
            CueStep::Move(who, to) => Step::Move(object(who, address.index(0)), *to),
            CueStep::Remove(who) => Step::Remove(object(who, address.clone())),
        })
    }

    fn condition(&mut self, expectation: &Expectation, address: &Address, ticks: u64) -> Formula {
        if let Expectation::At(tick, _) = expectation
            && *tick >= ticks
        {
            let message =
                format!("a run of {ticks} ticks ends before tick {tick}, so this will fail");
            self.findings
                .push(Finding::warning(&address.index(0), message).help("ticks count from 0"));
        }
        let (expr, address) = expectation.condition(address);
        self.compiler.formula(expr, &address, Some(Type::Bool))
    }
}
