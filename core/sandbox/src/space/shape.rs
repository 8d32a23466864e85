//! Objects that are more than a point: zones and paths.

use glam::DVec2;

use super::geometry::Rect;
use super::level::{Path, Position};

/// Points of the curve from one control point to the next.
const SAMPLES_PER_SPAN: u32 = 8;

/// Relative to the object's position, so that moving the object moves its shape.
#[derive(Debug)]
pub(crate) enum Shape {
    Zone(Rect),
    Path { curve: Vec<DVec2>, points: Vec<DVec2>, is_closed: bool },
}

impl Path {
    /// A smooth curve through all its points: a Catmull-Rom spline, as short straight pieces.
    pub fn curve(&self) -> Vec<Position> {
        let count = self.points.len() as isize;
        let control = |index: isize| {
            let index =
                if self.closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) };
            DVec2::from(self.points[index as usize])
        };
        let spans = if self.closed { count } else { count - 1 };
        let samples =
            (0..spans).flat_map(|span| (0..SAMPLES_PER_SPAN).map(move |sample| (span, sample)));
        let curve = samples.map(|(span, sample)| {
            let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| control(span + offset));
            let t = f64::from(sample) / f64::from(SAMPLES_PER_SPAN);
            (b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a))))
                .into()
        });
        curve.chain(self.points.last().copied().filter(|_| !self.closed)).collect()
    }
}
