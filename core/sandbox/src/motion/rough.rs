//! Geometry in single precision, which rules out four things at once before any exact work.

use std::ops::Sub;

use glam::{DVec2, Vec4};

/// Four points.
#[derive(Clone, Copy, Default)]
pub(crate) struct Four {
    pub(crate) x: Vec4,
    pub(crate) y: Vec4,
}

impl Sub for Four {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Four {
    #[inline(always)]
    pub(crate) fn of(points: [DVec2; 4]) -> Self {
        Self { x: points.map(|it| it.x as f32).into(), y: points.map(|it| it.y as f32).into() }
    }

    #[inline(always)]
    pub(crate) fn splat(point: DVec2) -> Self {
        let point = point.as_vec2();
        Self { x: Vec4::splat(point.x), y: Vec4::splat(point.y) }
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> Vec4 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub(crate) fn perp_dot(self, other: Self) -> Vec4 {
        self.x * other.y - self.y * other.x
    }
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// More than a few steps in single precision can be off, within `reach` of `point`. Where products
/// might overflow it is infinite, and nothing is ruled out.
#[inline(always)]
pub(crate) fn slack(point: DVec2, reach: f64) -> f64 {
    let size = point.abs().element_sum() + reach + 1.0;
    if size < 1e15 { 2e-6 * size } else { f64::INFINITY }
}
