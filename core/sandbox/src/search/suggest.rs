//! Suggests what a scenario might vary, from what its agents' trees read.

use std::collections::BTreeSet;

use glam::DVec2;
use greenroom_engine::analysis::{Compared, Readings};
use greenroom_engine::project::Expr;
use greenroom_engine::{Symbol, Value};

use super::variation::reference_to;
use crate::run::{BodyView, Build, Simulation};
use crate::scenario::{Anytime, Area, Between, CueSend, CueStep, OneOf, Vary};

const PLAYER: Symbol = Symbol::new("player");
/// A level without walls is taken to reach so many metres past what stands in it.
const OPEN_MARGIN: f64 = 5.0;

impl Build {
    /// For the first agent of each actor: the events that it listens for, and the variables in its
    /// conditions. Whoever has the tag `player` roams. What the scenario varies already is left out.
    pub fn suggest_vary(&self, scenario: &str) -> Vec<Vary> {
        let Ok(run) = self.start(scenario, None) else { return Vec::new() };
        let (world, program) = (&run.world, run.world.program());
        let player = run.bodies().find(|it| program.has_tag(it.actor(), PLAYER));
        let mut all = Vec::from_iter(player.map(|it| Vary::Roam(level(&run, it.name()))));
        let mut actors = BTreeSet::new();
        for agent in run.bodies().filter(|it| actors.insert(it.actor())) {
            let readings = Readings::of(agent.actor(), program, self.project());
            let (name, sender) = (reference_to(agent.name()), sender_for(agent, player, &run));
            for (variable, compared) in &readings.own {
                let first = program.variable(variable).map(|it| world.get(agent.id(), it));
                all.extend(self.values(format!("{name}.{variable}"), variable, first, compared));
            }
            for (variable, compared) in &readings.world {
                let first = program.world_variable(variable).map(|it| world.get_world(it));
                all.extend(self.values(format!("world.{variable}"), variable, first, compared));
            }
            all.extend(readings.events.into_iter().map(|event| {
                let send =
                    CueSend { event, to: name.clone(), from: sender.clone(), ..CueSend::default() };
                Vary::Anytime(Anytime { steps: vec![CueStep::Send(send)], most: Some(2) })
            }));
        }
        let mut subjects = BTreeSet::from_iter(run.scenario().vary.iter().map(subject));
        all.retain(|vary| subjects.insert(subject(vary)));
        all
    }

    fn values(
        &self,
        set: String,
        variable: &str,
        first: Option<Value>,
        compared: &Compared,
    ) -> Option<Vary> {
        let values: Vec<_> = match (first?, self.vocabulary().choices(variable)) {
            (Value::Number(first), _) => {
                // Half as far again as the farthest threshold, so that both sides of it are tried.
                let ends = compared.numbers.iter().map(|it| it * 1.5).chain([first]);
                let (from, to) =
                    ends.fold((0.0, 0.0), |(low, high), it| (it.min(low), it.max(high)));
                let to = if from == to { 2.0 } else { to };
                return Some(Vary::Between(Between { set: Expr(set), from, to }));
            }
            (Value::Bool(_), _) => vec!["true".into(), "false".into()],
            (Value::Text(_), Some(choices)) => {
                choices.iter().map(|it| Expr(format!("'{}'", it.replace('\'', "''")))).collect()
            }
            (Value::Text(_), None) => compared.texts.iter().cloned().map(Expr).collect(),
            _ => return None,
        };
        (!values.is_empty()).then_some(Vary::OneOf(OneOf { set: Expr(set), values }))
    }
}

/// The player, or else any other object: few trees react to an event from themselves.
fn sender_for(agent: BodyView<'_>, player: Option<BodyView<'_>>, run: &Simulation) -> Option<Expr> {
    let sender = player.into_iter().chain(run.bodies()).find(|it| it.id() != agent.id())?;
    Some(reference_to(sender.name()))
}

fn level(run: &Simulation, id: &str) -> Area {
    let margin = if run.walls().is_empty() { OPEN_MARGIN } else { 0.0 };
    let corners = run.walls().iter().flat_map(|wall| [wall.from, wall.to]);
    let points = corners.chain(run.bodies().map(BodyView::position)).map(DVec2::from);
    let (min, max) =
        points.fold((DVec2::MAX, DVec2::MIN), |(min, max), it| (it.min(min), it.max(max)));
    Area {
        id: id.to_owned(),
        from: (min - margin).floor().into(),
        to: (max + margin).ceil().into(),
    }
}

/// What an entry varies, whatever its settings.
fn subject(vary: &Vary) -> String {
    match vary {
        Vary::Between(Between { set, .. }) | Vary::OneOf(OneOf { set, .. }) => set.0.clone(),
        Vary::Somewhere(area) => format!("where {}", area.id),
        Vary::Roam(area) => format!("roam {}", area.id),
        Vary::Anytime(anytime) => anytime.steps.iter().map(CueStep::to_string).collect(),
    }
}
