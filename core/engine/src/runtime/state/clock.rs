//! The host's clock, kept as an integer so that memories never drift.

/// Lets `0.1 + 0.2` seconds be three ticks at ten a second.
const TOLERANCE_SECONDS: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub(crate) now: i64,
    pub(crate) units_per_second: f64,
}

impl Clock {
    /// As it was at that reading.
    pub(crate) fn at(self, now: i64) -> Self {
        Self { now, ..self }
    }

    pub(crate) fn seconds_since(&self, moment: i64) -> f64 {
        self.now.saturating_sub(moment) as f64 / self.units_per_second
    }

    /// The first reading at which `seconds` have passed since `moment`.
    pub(crate) fn deadline(&self, moment: i64, seconds: f64) -> i64 {
        let units = ((seconds - TOLERANCE_SECONDS) * self.units_per_second).ceil().max(0.0);
        moment.saturating_add(units as i64)
    }

    /// A reading before which fewer than `seconds` have surely passed since `moment`.
    pub(crate) fn just_before(&self, moment: i64, seconds: f64) -> i64 {
        moment.saturating_add((seconds * self.units_per_second * (1.0 - 1e-12)) as i64)
    }

    pub(crate) fn is_within(&self, moment: i64, seconds: f64) -> bool {
        self.seconds_since(moment) <= seconds + TOLERANCE_SECONDS
    }
}
