//! Follows the outcomes of conditions, by which a search tells that a run is getting somewhere.

use std::cell::Cell;

use crate::base::Margins;
use crate::expression::Formula;
use crate::runtime::AnyHost;
use crate::world::{Context, World};

impl<H: AnyHost> World<H> {
    /// Starts noting afresh, in a world on one thread. Agents then take no shortcuts, and do the same.
    pub fn follow_margins(&mut self) {
        self.workers[0].margins = Some(Box::default());
    }

    /// Stops noting, and gives the notes.
    pub fn take_margins(&mut self) -> Option<Box<Margins>> {
        self.workers[0].margins.take()
    }

    /// Notes the conditions of a formula too. They count as of the next tick.
    pub fn note_margins(&mut self, host: &H::Lent<'_>, formula: &Formula, context: Context<'_>) {
        let margins = Cell::new(self.take_margins());
        let term = formula.term_in(&self.program.vocabulary);
        self.standalone_noting(
            host,
            context,
            formula.stack_bytes,
            Some(&margins),
            |eval, scope| eval.holds(term, scope),
        );
        self.workers[0].margins = margins.take();
    }
}
