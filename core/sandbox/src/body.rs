//! An object's place in the sandbox, and the standing orders that move it between thinks.

use std::sync::Arc;

use glam::DVec2;
use greenroom_engine::{NodeId, ObjectId, Place};

/// Bounds the search for who is in the way.
pub(crate) const LARGEST_RADIUS: f64 = 1.5;

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) id: ObjectId,
    pub(crate) name: Arc<str>,
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) facing: DVec2,
    pub(crate) walk: Option<Box<Walk>>,
    /// What it turns to, instead of the way that it walks, and the node that asked for it.
    pub(crate) aim: Option<(NodeId, Place)>,
    /// The most health that it has had.
    pub(crate) full_health: f64,
}

/// An order to go somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub(crate) target: Place,
    /// How near is near enough.
    pub(crate) within: f64,
    /// A multiple of the walker's speed.
    pub(crate) pace: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// The node that gave the order, which alone can take it back.
    pub(crate) owner: NodeId,
    pub(crate) goal: Goal,
    /// The next one is last.
    pub(crate) waypoints: Vec<DVec2>,
    /// Where the target was when the way was planned.
    pub(crate) planned_for: Option<DVec2>,
    pub(crate) has_failed: bool,
    /// Where it last made headway, and the seconds since.
    pub(crate) headway: (DVec2, f64),
}

impl Body {
    pub(crate) fn walk_of(&self, node: NodeId) -> Option<&Walk> {
        self.walk.as_deref().filter(|walk| walk.owner == node)
    }

    pub(crate) fn order(&mut self, owner: NodeId, goal: Goal) {
        let headway = (self.position, 0.0);
        let walk = Walk {
            owner,
            goal,
            waypoints: Vec::new(),
            planned_for: None,
            has_failed: false,
            headway,
        };
        self.walk = Some(Box::new(walk));
    }

    pub(crate) fn release(&mut self, owner: NodeId) {
        self.walk.take_if(|walk| walk.owner == owner);
        self.aim.take_if(|(node, _)| *node == owner);
    }
}
