//! Gathers what came to nothing in a run.

use std::fmt::Display;

use greenroom_engine::{Address, NodeId, NodeView, ObjectId, WriteFault};

use super::simulation::Simulation;

/// Different warnings past this many are dropped.
const MOST_WARNINGS: usize = 1000;

/// An action that came to nothing, however often it did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunWarning {
    /// When it first happened.
    pub tick: u64,
    /// To whom it first happened; `None` for the scenario's own steps.
    pub agent: Option<String>,
    /// The file.
    pub path: String,
    /// The node or step in that file.
    pub address: Address,
    /// What went wrong.
    pub message: String,
    /// How often it has happened.
    pub count: u64,
    is_urgent: bool,
}

impl RunWarning {
    /// Whether the run is getting out of hand, so that whoever plays it should pause.
    pub fn should_pause(&self) -> bool {
        self.is_urgent
    }
}

impl Simulation {
    pub(crate) fn warn_at_node(&mut self, agent: ObjectId, node: NodeView<'_>, message: String) {
        let (path, address) = node.file().map_or(node.written_at(), |file| (file, &Address::TOP));
        let (path, address) = (path.to_owned(), address.clone());
        self.warn(self.name_of(agent).map(str::to_owned), path, address, message);
    }

    /// Adds a warning however many there are, and gives its position.
    pub(crate) fn warn_and_pause(
        &mut self,
        agent: ObjectId,
        node: NodeId,
        message: String,
    ) -> usize {
        let (path, address) = self.world.program().node(node).written_at();
        self.warnings.push(RunWarning {
            tick: self.tick(),
            agent: self.name_of(agent).map(str::to_owned),
            path: path.to_owned(),
            address: address.clone(),
            message,
            count: 1,
            is_urgent: true,
        });
        self.warnings.len() - 1
    }

    fn warn(&mut self, agent: Option<String>, path: String, address: Address, message: String) {
        let (tick, is_full) = (self.tick(), self.warnings.len() >= MOST_WARNINGS);
        let same = |known: &&mut RunWarning| {
            (&known.message, &known.path, &known.address) == (&message, &path, &address)
        };
        match self.warnings.iter_mut().find(same) {
            Some(known) => known.count += 1,
            None if is_full => {}
            None => {
                let is_urgent = false;
                self.warnings.push(RunWarning {
                    tick,
                    agent,
                    path,
                    address,
                    message,
                    count: 1,
                    is_urgent,
                })
            }
        }
    }

    pub(crate) fn warn_if_refused(&mut self, written: Result<(), WriteFault>, address: &Address) {
        if let Err(fault) = written {
            self.warn_in_scenario(format_args!("the variable was not written: {fault}"), address);
        }
    }

    pub(crate) fn warn_in_scenario(&mut self, message: impl Display, address: &Address) {
        let (file, address) = self.plan.origins.locate(address);
        self.warn(None, file.path().to_owned(), address, message.to_string());
    }
}
