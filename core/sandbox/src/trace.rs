//! The lines of a trace.

use greenroom_engine::{Change, Ending};
use serde::Serialize;

use crate::Simulation;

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
    /// What happened in the latest step.
    pub fn trace(&self) -> impl Iterator<Item = TraceLine> {
        self.world.report().happenings().filter_map(|happening| {
            let (event, asset) = match happening.change {
                Change::Activate => ("activate", None),
                Change::End(Ending::Succeeded) => ("succeed", None),
                Change::End(Ending::Failed) => ("fail", None),
                Change::End(Ending::Interrupted) => ("interrupt", None),
                Change::Play(_, asset) => ("play", self.world.text(asset)),
                Change::Stop(_, asset) => ("stop", self.world.text(asset)),
                _ => return None,
            };
            Some(TraceLine {
                tick: self.tick() - 1,
                agent: self.name_of(happening.agent)?.to_owned(),
                event,
                path: self.world.program().node(happening.node).path(),
                asset: asset.map(str::to_owned),
            })
        })
    }
}
