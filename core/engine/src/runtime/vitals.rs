//! What an attached editor must know of a world beyond what a game can ask.

use super::World;
use crate::{Host, ObjectId};

#[derive(Clone, Copy)]
pub(crate) struct Vitals {
    pub(crate) tick: u64,
    pub(crate) seconds: f64,
    pub(crate) watched: Option<ObjectId>,
    pub(crate) reports_everything: bool,
}

impl<H: Host> World<H> {
    pub(crate) fn vitals(&self) -> Vitals {
        Vitals {
            tick: self.shared.tick,
            seconds: self.shared.clock.seconds_since(0),
            watched: self.watched,
            reports_everything: self.reports_everything,
        }
    }
}
