//! An upright rectangle.

use glam::DVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
}

impl Rect {
    pub(crate) fn between(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    pub(crate) fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The edge counts as outside.
    pub(crate) fn contains(self, point: DVec2) -> bool {
        point.cmpgt(self.min).all() && point.cmplt(self.max).all()
    }

    /// The point at those shares of its width and height, keeping a little off its edge.
    pub(crate) fn spot(self, across: f64, down: f64) -> DVec2 {
        let margin = ((self.max - self.min) / 2.0).min(DVec2::splat(0.8));
        self.min + margin + (self.max - self.min - 2.0 * margin) * DVec2::new(across, down)
    }

    pub(crate) fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    /// The points of the four sides that are level with `inside`.
    pub(crate) fn exits(self, inside: DVec2) -> [DVec2; 4] {
        let Self { min, max } = self;
        [inside.with_x(min.x), inside.with_x(max.x), inside.with_y(min.y), inside.with_y(max.y)]
    }

    #[inline(always)]
    pub(crate) fn blocks(self, from: DVec2, to: DVec2) -> bool {
        self.crossing(from, to).is_some()
    }

    /// The shares of the way between which the segment is inside. Grazing the edge is a miss.
    #[inline(always)]
    pub(crate) fn crossing(self, from: DVec2, to: DVec2) -> Option<(f64, f64)> {
        let run = to - from;
        let (a, b) = ((self.min - from) / run, (self.max - from) / run);
        // Along an axis on which it stands still, the shares are infinite, or NaN on the edge.
        let (enters, leaves) = (a.min(b).max(DVec2::ZERO), a.max(b).min(DVec2::ONE));
        let (enters, leaves) = (enters.max_element(), leaves.min_element());
        ((enters < leaves) & !a.is_nan() & !b.is_nan()).then_some((enters, leaves))
    }
}
