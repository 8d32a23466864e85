//! An object's place in the sandbox, and the standing orders that move it between thinks.

use std::sync::Arc;

use glam::DVec2;
use greenroom_engine::{ActorId, NodeId, ObjectId, Place, Symbol};

use crate::map::Rect;
use crate::shape::Shape;

/// Bounds the search for who is in the way.
pub(crate) const LARGEST_RADIUS: f64 = 1.5;

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) id: ObjectId,
    pub(crate) actor: ActorId,
    pub(crate) name: Arc<str>,
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) facing: DVec2,
    pub(crate) walk: Option<Box<Walk>>,
    /// What it turns to, instead of the way that it walks, and the node that asked for it.
    pub(crate) aim: Option<(NodeId, Place)>,
    /// A direction from the keyboard, which wins over any walk.
    pub(crate) steering: Option<DVec2>,
    /// Its actor has a `radius`.
    pub(crate) is_sized: bool,
    pub(crate) in_hand: Option<Symbol>,
    pub(crate) shape: Option<Arc<Shape>>,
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
    /// If the target is a path to follow: the next point of its curve.
    pub(crate) along: Option<usize>,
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
    /// A line that is known to be free, which spares a straight walk its looks at walls.
    pub(crate) free_line: Option<[DVec2; 2]>,
    /// The wall that last hid the waypoint after the next.
    pub(crate) in_the_way: Option<Rect>,
    /// Its latest step got there, though a target that moves may have left again since.
    pub(crate) has_caught_up: bool,
    pub(crate) has_failed: bool,
    /// Where it last made headway, and the seconds since.
    pub(crate) headway: (DVec2, f64),
}

impl Body {
    pub(crate) fn new(id: ObjectId, actor: ActorId, name: &str, position: DVec2) -> Self {
        Self {
            id,
            actor,
            name: name.into(),
            position,
            facing: DVec2::X,
            walk: None,
            aim: None,
            steering: None,
            is_sized: false,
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

    /// Relative to its position, with whether it is closed.
    pub(crate) fn curve(&self) -> Option<(&[DVec2], bool)> {
        match self.shape.as_deref()? {
            Shape::Path { curve, is_closed } => Some((curve, *is_closed)),
            Shape::Zone(_) => None,
        }
    }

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
            free_line: None,
            in_the_way: None,
            has_caught_up: false,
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
