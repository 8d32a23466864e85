//! The least host that can play a scene: positions on a plane, and a timeline.

mod scenario;
mod simulation;

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::project::{AssetKind, CodeSpec, Input, Kind, QuerySpec};
use greenroom_engine::{
    Call, Checked, CodeBehavior, Host, ObjectId, Place, Problem, Program, Project, Registry,
    Status, Symbol, Type, Value,
};

use scenario::Scenario;
pub(crate) use simulation::{Simulation, TraceLine};

thread_local! {
    /// How many distances the hosts of this test have been asked for.
    pub(crate) static DISTANCES: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Default)]
pub(crate) struct Plane {
    /// Also of those who are gone, whose last lines a trace still needs.
    names: BTreeMap<ObjectId, String>,
    positions: BTreeMap<ObjectId, (f64, f64)>,
}

impl Plane {
    fn locate(&self, place: Place) -> Option<(f64, f64)> {
        match place {
            Place::Object(object) => self.positions.get(&object).copied(),
            Place::Point([x, y, _]) => Some((x, y)),
        }
    }

    fn find(&self, is_meant: impl Fn(&str) -> bool) -> Option<ObjectId> {
        self.positions.keys().copied().find(|id| is_meant(&self.names[id]))
    }
}

impl Host for Plane {
    /// Where the agent goes.
    type Command = (f64, f64);

    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        DISTANCES.set(DISTANCES.get() + 1);
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        Some((x * x + y * y).sqrt())
    }

    fn point_of(&self, object: ObjectId) -> Option<[f64; 3]> {
        self.locate(object.into()).map(|(x, y)| [x, y, 0.0])
    }

    fn name(&self, object: ObjectId) -> Option<String> {
        self.names.get(&object).cloned()
    }
}

/// Goes half of the way in each think, and succeeds within a metre.
struct Approach;

impl CodeBehavior<Plane> for Approach {
    fn update(&self, call: &mut Call<'_, '_, Plane>) -> Status {
        let (plane, me) = (call.host(), Place::from(call.agent()));
        let Some(target) = call.input(0).place() else { return Status::Failure };
        let Some((from, to)) = plane.locate(me).zip(plane.locate(target)) else {
            return Status::Failure;
        };
        call.command((from.0.midpoint(to.0), from.1.midpoint(to.1)));
        if plane.distance(me, target) < Some(1.0) { Status::Success } else { Status::Running }
    }
}

/// Plays `song` from 0.7 seconds on.
struct Sing;

impl CodeBehavior<Plane> for Sing {
    fn update(&self, call: &mut Call<'_, '_, Plane>) -> Status {
        if call.has_lasted(0.7) {
            call.play(AssetKind::Sound, Symbol::new("song"));
        }
        Status::Running
    }
}

fn registry() -> Registry<Plane> {
    let mut registry = Registry::<Plane>::new();
    let input = |name, ty| [Input::required(name, ty, "")];
    registry.behavior(CodeSpec::new("approach", "", input("target", Type::Place)), Approach);
    registry.behavior(CodeSpec::new("sing", "", []), Sing);
    registry.query(QuerySpec::new("named", "", input("name", Type::Text), Type::Object), |ask| {
        ask.host().find(|name| ask.input(0) == Symbol::new(name).into()).into()
    });
    registry.query(
        QuerySpec::new("number_of", "", input("variable", Type::Text), Type::Number),
        |ask| {
            let name = ask.input(0).text().and_then(|name| ask.text(name));
            let variable = name.and_then(|name| ask.program().variable(name));
            ask.agent().zip(variable).map(|(me, variable)| ask.get(me, variable)).into()
        },
    );
    registry.announce_places();
    registry.announced_query(
        QuerySpec::new("position", "", input("of", Type::Place), Type::Point),
        |ask| {
            ask.input(0)
                .place()
                .and_then(|it| ask.host().locate(it))
                .map(|(x, y)| [x, y, 0.0])
                .into()
        },
    );
    registry.announced_query(
        QuerySpec::new("nearest", "", input("tag", Type::Text), Type::Object),
        |ask| {
            let Some((tag, me)) = ask.input(0).text().zip(ask.agent()) else { return Value::None };
            let mut others = Vec::new();
            ask.each_tagged(tag, None, |id| others.extend((id != me).then_some(id)));
            let distance =
                |id: &ObjectId| ask.host().distance(me.into(), (*id).into()).unwrap_or(f64::MAX);
            others.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).into()
        },
    );
    registry
}

/// A checked project.
pub(crate) struct Build {
    project: Project,
    checked: Checked,
}

pub(crate) fn check(project: &Project) -> Build {
    Build {
        project: project.clone(),
        checked: greenroom_engine::check(project, registry().catalog()),
    }
}

impl Build {
    pub(crate) fn problems(&self) -> &[Problem] {
        self.checked.problems()
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.program().is_none()
    }

    pub(crate) fn program(&self) -> Option<&Arc<Program>> {
        self.checked.program()
    }

    pub(crate) fn start(&self, name: &str, seed: Option<u64>) -> Option<Simulation> {
        let (scenario, problems) = self.project.find(Kind::Scenario, name)?.read::<Scenario>();
        assert_eq!(problems, []);
        Some(Simulation::new(self.program()?.clone(), scenario?, seed))
    }
}
