//! Checks a scenario against its project, and compiles its expressions.

use super::extends::{self, Origins};
use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::limits::grouped;
use greenroom_engine::project::{EventSpec, Expr, File, Kind, Map};
use greenroom_engine::{
    Address, Compiler, Finding, Findings, Formula, Problem, Project, Symbol, Type, Variable,
    Vocabulary,
};

use super::arrivals::Arrivals;
use super::model::{CueStep, Expectation, Scenario, Spawn, Zone};
use super::steps::Step;
use crate::space::{Position, Wall, map};

const MOST_TILES: usize = 10_000;
const MOST_WALLS: usize = 100_000;
/// In metres from the origin.
const FARTHEST_WALL: f64 = 1_000_000.0;

/// A checked scenario.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) file: Arc<File>,
    /// With all that it inherits.
    pub(crate) scenario: Scenario,
    pub(crate) origins: Origins,
    pub(crate) map: Arc<map::Map>,
    pub(crate) arrivals: Arrivals,
    /// Beside the scenario's lists of those names.
    pub(crate) spawns: Vec<Setup>,
    pub(crate) zones: Vec<Setup>,
    pub(crate) steps: BTreeMap<u64, Vec<(Address, Step)>>,
    /// Beside `scenario.expect`.
    pub(crate) conditions: Vec<Formula>,
    /// Beside `scenario.measure`.
    pub(crate) measures: Vec<Formula>,
    pub(crate) texts: Vec<String>,
    /// Whether one of its expressions calls `playing`.
    pub(crate) reads_assets: bool,
}

/// What is computed when a spawn or zone comes on.
#[derive(Debug, Default)]
pub(crate) struct Setup {
    pub(crate) items: Vec<(Symbol, Formula)>,
    pub(crate) spread: Option<Formula>,
    pub(crate) vars: Vec<(Address, Variable, Formula)>,
}

/// What adds up over the scenarios of one check.
#[derive(Default)]
pub(crate) struct Tally {
    /// With the fields that their messages have and the vocabulary lacks.
    pub(crate) events: Vec<EventSpec>,
    inherited: usize,
}

impl Plan {
    /// There is a plan unless one of the problems is an error.
    pub(crate) fn check(
        file: &Arc<File>,
        project: &Project,
        vocabulary: &Vocabulary,
        tally: &mut Tally,
    ) -> (Option<Self>, Vec<Problem>) {
        let (scenario, mut problems) = file.read_with_warnings::<Scenario>();
        let Some(scenario) = scenario else { return (None, problems) };
        let (plan, found) = Self::of(scenario, file, project, vocabulary, tally, None);
        problems.extend(found);
        (plan.filter(|_| !problems.iter().any(Problem::is_error)), problems)
    }

    /// The same for a scenario that stands in the place of what `file` says. `map` is that of its
    /// walls, if that is known.
    pub(crate) fn of(
        scenario: Scenario,
        file: &Arc<File>,
        project: &Project,
        vocabulary: &Vocabulary,
        tally: &mut Tally,
        map: Option<Arc<map::Map>>,
    ) -> (Option<Self>, Vec<Problem>) {
        let mut found = Findings::default();
        let Some((scenario, origins)) =
            extends::join(scenario, file, project, &mut tally.inherited, &mut found)
        else {
            return (None, found.into_problems());
        };
        let mut findings = settings(&scenario);
        let arrivals = Arrivals::of(&scenario, &mut findings);
        let mut checker = Checker { findings, ..Checker::new(project, vocabulary, &arrivals) };

        let list = |field| (0..).map(move |position| Address::TOP.field(field).index(position));
        let spawns = scenario
            .spawns
            .iter()
            .zip(list("spawns"))
            .map(|(spawn, at)| checker.spawn(spawn, &at))
            .collect();
        let zones = scenario
            .zones
            .iter()
            .zip(list("zones"))
            .map(|(zone, at)| checker.zone(zone, &at))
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
        // Last, so that they change no random value of the rest.
        let measures = scenario.measure.iter();
        let measures = measures
            .map(|(name, it)| checker.measure(it, &Address::TOP.field("measure").key(name)));
        let measures = measures.collect();
        checker.vary(&scenario);

        let Checker { compiler, mut findings, .. } = checker;
        tally.events.extend(compiler.new_fields());
        let ids = scenario.spawns.iter().map(|spawn| spawn.id.as_str());
        let ids = ids.chain(scenario.zones.iter().map(|zone| zone.id.as_str()));
        let ids = ids.chain(scenario.paths.iter().map(|path| path.id.as_str()));
        findings.extend(vocabulary.collisions(file, compiler.texts().chain(ids)));
        let texts = compiler.texts().map(str::to_owned).collect();
        let reads_assets = compiler.reads_assets();
        findings
            .into_iter()
            .chain(compiler.into_findings())
            .for_each(|finding| origins.report(finding, &mut found));
        let problems = found.into_problems();
        let plan = (!problems.iter().any(Problem::is_error)).then(|| {
            let map =
                map.unwrap_or_else(|| Arc::new(map::Map::new(tiled_walls(&scenario).collect())));
            Self {
                file: file.clone(),
                scenario,
                origins,
                map,
                arrivals,
                spawns,
                zones,
                steps,
                conditions,
                measures,
                texts,
                reads_assets,
            }
        });
        (plan, problems)
    }

    /// A step that is not in the file, and the texts that it brings.
    pub(crate) fn check_poke(
        &self,
        step: &CueStep,
        vocabulary: &Vocabulary,
    ) -> Result<(Step, Vec<String>), Vec<Problem>> {
        let project = &Project::default();
        let mut checker = Checker::new(project, vocabulary, &self.arrivals);
        let step = checker.step(step, &Address::TOP);
        let texts = checker.compiler.texts().map(str::to_owned).collect();
        let mut found = Findings::default();
        let findings = checker.findings.into_iter().chain(checker.compiler.into_findings());
        findings.for_each(|finding| found.add(&self.file, finding));
        let errors: Vec<_> = found.into_problems().into_iter().filter(Problem::is_error).collect();
        step.filter(|_| errors.is_empty()).map(|step| (step, texts)).ok_or(errors)
    }
}

fn settings(scenario: &Scenario) -> Vec<Finding> {
    let mut findings = Vec::new();
    if scenario.tick_rate == 0 {
        findings
            .push(Finding::error(&Address::TOP.field("tick_rate"), "`tick_rate` is at least 1"));
    }
    let (walls, tiles) = (Address::TOP.field("walls"), scenario.tile_count());
    if !(1..=MOST_TILES).contains(&tiles) {
        let message = format!("there must be from 1 to {} tiles", grouped(MOST_TILES));
        findings.push(Finding::error(&Address::TOP.field("tiles"), message));
    } else if scenario.walls.len() * tiles > MOST_WALLS {
        findings.push(Finding::error(
            &walls,
            format!("the level passes the limit of {} walls", grouped(MOST_WALLS)),
        ));
    } else {
        let placed = tiled_walls(scenario).zip((0..scenario.walls.len()).cycle());
        findings.extend(
            placed.filter_map(|(wall, position)| check_wall(&wall, &walls.index(position))),
        );
    }
    findings
}

fn tiled_walls(scenario: &Scenario) -> impl Iterator<Item = Wall> {
    scenario.tile_offsets().flat_map(|(x, y)| {
        scenario.walls.iter().map(move |Wall { from, to }| Wall {
            from: (from.0 + x, from.1 + y),
            to: (to.0 + x, to.1 + y),
        })
    })
}

pub(super) fn check_wall(Wall { from, to }: &Wall, address: &Address) -> Option<Finding> {
    check_place("wall", [*from, *to], address)
}

/// `what` is the rectangle with those corners.
pub(super) fn check_place(
    what: &str,
    [from, to]: [Position; 2],
    address: &Address,
) -> Option<Finding> {
    let is_near = [from.0, from.1, to.0, to.1].iter().all(|metres| metres.abs() <= FARTHEST_WALL);
    let limit = || grouped(FARTHEST_WALL as usize);
    (!is_near).then(|| {
        Finding::error(
            address,
            format!("the {what} passes the limit of {} metres from the origin", limit()),
        )
    })
}

pub(super) struct Checker<'a> {
    project: &'a Project,
    vocabulary: &'a Vocabulary,
    pub(super) arrivals: &'a Arrivals,
    pub(super) compiler: Compiler<'a>,
    pub(super) findings: Vec<Finding>,
}

impl<'a> Checker<'a> {
    fn new(project: &'a Project, vocabulary: &'a Vocabulary, arrivals: &'a Arrivals) -> Self {
        let mut compiler = Compiler::new(vocabulary);
        compiler.allow_objects(&arrivals.by_name);
        Self { project, vocabulary, arrivals, compiler, findings: Vec::new() }
    }

    /// One with nothing found so far.
    pub(super) fn afresh(&self) -> Self {
        Self::new(self.project, self.vocabulary, self.arrivals)
    }

    fn spawn(&mut self, spawn: &Spawn, address: &Address) -> Setup {
        if spawn.think_every == Some(0) {
            self.findings
                .push(Finding::error(&address.field("think_every"), "`think_every` is at least 1"));
        }
        let spread = spawn.spread.as_ref();
        let spread = spread
            .map(|expr| self.compiler.formula(expr, &address.field("spread"), Some(Type::Number)));
        Setup { spread, ..self.setup(Some(&spawn.actor), &spawn.vars, &spawn.items, address) }
    }

    fn zone(&mut self, zone: &Zone, address: &Address) -> Setup {
        self.setup(
            (!zone.actor.is_empty()).then_some(&zone.actor),
            &zone.vars,
            &zone.items,
            address,
        )
    }

    fn setup(
        &mut self,
        actor: Option<&str>,
        vars: &Map<Expr>,
        items: &Map<Expr>,
        address: &Address,
    ) -> Setup {
        let declared = actor.map_or(Some(Vec::new()), |actor| {
            declared(self.project, actor, address, &mut self.findings)
        });
        self.compiler.allow_self(true);
        let mut setup = Setup::default();
        for (name, expr) in vars.iter() {
            let (address, variable) =
                (address.field("vars").key(name), self.vocabulary.variable(name));
            if let Some(declared) = declared.as_ref().filter(|declared| {
                !declared.iter().any(|it| greenroom_engine::accents::same(it, name))
            }) {
                let owner = actor.map_or("a zone without an actor".to_owned(), |actor| {
                    format!("the actor `{actor}`")
                });
                let message = format!("{owner} has no variable `{name}`");
                let finding = if variable.is_some() {
                    Finding::warning(&address, message)
                } else {
                    Finding::error(&address, message)
                };
                self.findings.push(finding.on_key().suggest(name, declared.iter().copied()));
            }
            let formula = match variable {
                Some(variable) => self.compiler.value_for(variable, expr, &address),
                None => self.compiler.formula(expr, &address, None),
            };
            setup.vars.extend(variable.map(|variable| (address, variable, formula)));
        }
        for (item, expr) in items.iter() {
            let count =
                self.compiler.formula(expr, &address.field("items").key(item), Some(Type::Number));
            setup.items.push((self.compiler.text(item), count));
        }
        self.compiler.allow_self(false);
        setup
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

/// The actor's variables, if its file exists and can be read.
fn declared<'a>(
    project: &'a Project,
    actor: &str,
    address: &Address,
    findings: &mut Vec<Finding>,
) -> Option<Vec<&'a str>> {
    let Some(file) = project.find(Kind::Actor, actor) else {
        let known = project.files_of(Kind::Actor).map(|file| file.name());
        findings.push(
            Finding::error(&address.field("actor"), format!("there is no actor `{actor}`"))
                .suggest(actor, known),
        );
        return None;
    };
    let lineage = file.content().map(|_| project.lineage(file)).filter(|it| it.is_complete())?;
    Some(lineage.merged(|actor| &actor.vars).into_iter().map(|(_, name, _)| name).collect())
}
