//! The lines of a trace.

use greenroom_engine::{Change, Ending, Program, Report};
use serde::Serialize;

use super::simulation::Simulation;
use crate::host::Command;

/// One line of a trace. It serializes to the documented JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceLine {
    /// When.
    pub tick: u64,
    /// Who.
    pub agent: String,
    /// `activate`, `succeed`, `fail`, `interrupt`, `play` or `stop`.
    pub event: &'static str,
    /// The named behaviors from the root down.
    pub path: String,
    /// For `play` and `stop`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asset: Option<String>,
}

impl Simulation {
    /// What happened in the latest step, beginning with what a reload just before it ended.
    pub fn trace(&self) -> impl Iterator<Item = TraceLine> {
        let tick = self.tick().saturating_sub(1);
        self.early_lines.iter().cloned().chain(lines(
            self,
            self.world.program(),
            self.world.report(),
            tick,
        ))
    }
}

pub(crate) fn lines(
    simulation: &Simulation,
    program: &Program,
    report: &Report<Command>,
    tick: u64,
) -> impl Iterator<Item = TraceLine> {
    report.happenings().filter_map(move |happening| {
        let node = program.node(happening.node);
        let spelt = |asset| program.text(asset).or(simulation.world.text(asset));
        let (event, asset) = match happening.change {
            Change::Activate | Change::End(_) if node.name().is_none() => return None,
            Change::Activate => ("activate", None),
            Change::End(Ending::Succeeded) => ("succeed", None),
            Change::End(Ending::Failed) => ("fail", None),
            Change::End(Ending::Interrupted) => ("interrupt", None),
            Change::Play(_, asset) => ("play", spelt(asset)),
            Change::Stop(_, asset) => ("stop", spelt(asset)),
            _ => return None,
        };
        let agent = simulation.name_of(happening.agent)?.to_owned();
        Some(TraceLine { tick, agent, event, path: node.path(), asset: asset.map(str::to_owned) })
    })
}
