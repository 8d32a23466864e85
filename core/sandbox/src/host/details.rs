//! What is seldom asked about an object, kept apart from its body.

use std::sync::Arc;

use glam::DVec2;
use greenroom_engine::{ActorId, ObjectId};

use super::sandbox_host::SandboxHost;
use crate::space::{Rect, Shape};

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub(crate) actor: ActorId,
    pub(crate) name: Arc<str>,
    pub(crate) shape: Option<Arc<Shape>>,
    /// The most health that it has had.
    pub(crate) full_health: f64,
}

impl Details {
    pub(crate) fn new(actor: ActorId, name: Arc<str>) -> Self {
        Self { actor, name, shape: None, full_health: 0.0 }
    }
}

impl SandboxHost {
    /// With the position that it is relative to.
    fn shape(&self, id: ObjectId) -> Option<(&Shape, DVec2)> {
        Some((self.details(id)?.shape.as_deref()?, self.body(id)?.position))
    }

    pub(crate) fn zone(&self, id: ObjectId) -> Option<Rect> {
        let (Shape::Zone(rect), position) = self.shape(id)? else { return None };
        Some(Rect { min: rect.min + position, max: rect.max + position })
    }

    /// Those that a path was drawn through.
    pub(crate) fn points(&self, path: ObjectId) -> Option<impl Iterator<Item = DVec2>> {
        let (Shape::Path { points, .. }, position) = self.shape(path)? else { return None };
        Some(points.iter().map(move |point| *point + position))
    }

    /// Relative to the path's position, with whether it is closed.
    pub(crate) fn curve(&self, path: ObjectId) -> Option<(&[DVec2], bool)> {
        let (Shape::Path { curve, is_closed, .. }, _) = self.shape(path)? else { return None };
        Some((curve, *is_closed))
    }
}
