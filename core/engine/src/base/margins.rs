//! Notes how conditions have come out, and how near each has been to its other outcome.

#[cfg(feature = "tooling")]
use rustc_hash::FxHashMap as Map;
#[cfg(not(feature = "tooling"))]
use std::collections::BTreeMap as Map;

/// One outcome of one condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    /// The same for as long as the condition's program or formula lives. Its order means nothing.
    pub condition: usize,
    /// The outcome.
    pub holds: bool,
    /// The least difference between the numbers that it has compared; infinite if it has none.
    pub gap: f64,
    /// The first tick with that gap.
    pub tick: u64,
}

/// Each outcome that has been seen, in the order of first sight.
#[derive(Clone, Debug, Default)]
pub struct Margins {
    all: Vec<Margin>,
    positions: Map<(usize, bool), usize>,
}

impl Margins {
    pub(crate) fn note(&mut self, margin: Margin) {
        let position =
            *self.positions.entry((margin.condition, margin.holds)).or_insert(self.all.len());
        match self.all.get_mut(position) {
            None => self.all.push(margin),
            Some(known) if margin.gap < known.gap => *known = margin,
            Some(_) => {}
        }
    }

    /// All of them.
    pub fn all(&self) -> &[Margin] {
        &self.all
    }
}
