//! An object's place in the sandbox.

use std::sync::Arc;

use glam::DVec2;
use greenroom_engine::{ActorId, ObjectId, Symbol};

use crate::space::{Rect, Shape};

/// Bounds the search for who is in the way.
pub(crate) const LARGEST_RADIUS: f64 = 1.5;

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) id: ObjectId,
    pub(crate) actor: ActorId,
    pub(crate) name: Arc<str>,
    /// Only `SandboxHost::put` changes it.
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) facing: DVec2,
    pub(crate) in_hand: Option<Symbol>,
    pub(crate) shape: Option<Arc<Shape>>,
    /// The most health that it has had.
    pub(crate) full_health: f64,
}

impl Body {
    pub(crate) fn new(id: ObjectId, actor: ActorId, name: Arc<str>, position: DVec2) -> Self {
        Self {
            id,
            actor,
            name,
            position,
            facing: DVec2::X,
            in_hand: None,
            shape: None,
            full_health: 0.0,
        }
    }

    pub(crate) fn zone(&self) -> Option<Rect> {
        match self.shape.as_deref()? {
            Shape::Zone(rect) => {
                Some(Rect { min: rect.min + self.position, max: rect.max + self.position })
            }
            Shape::Path { .. } => None,
        }
    }

    /// Those that a path was drawn through.
    pub(crate) fn points(&self) -> Option<impl Iterator<Item = DVec2>> {
        let Shape::Path { points, .. } = self.shape.as_deref()? else { return None };
        Some(points.iter().map(|point| *point + self.position))
    }

    /// Relative to its position, with whether it is closed.
    pub(crate) fn curve(&self) -> Option<(&[DVec2], bool)> {
        match self.shape.as_deref()? {
            Shape::Path { curve, is_closed, .. } => Some((curve, *is_closed)),
            Shape::Zone(_) => None,
        }
    }
}
