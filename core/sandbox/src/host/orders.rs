//! The standing orders that move a body between thinks.

use glam::DVec2;
use greenroom_engine::{NodeId, Place};
use smallvec::SmallVec;

use crate::space::Rect;

#[derive(Clone, Debug, Default)]
pub(crate) struct Orders {
    pub(crate) walk: Option<Walk>,
    /// What it turns to, instead of the way that it walks, and the node that asked for it.
    pub(crate) aim: Option<(NodeId, Place)>,
    /// A direction from the keyboard, which wins over any walk.
    pub(crate) steering: Option<DVec2>,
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
    pub(crate) way: Way,
    /// Its latest step got there, though a target that moves may have left again since.
    pub(crate) has_caught_up: bool,
    pub(crate) has_failed: bool,
    /// Where it last made headway, and the seconds since.
    pub(crate) headway: (DVec2, f64),
}

/// What a walker has worked out from the walls.
#[derive(Clone, Debug, Default)]
pub(crate) struct Way {
    /// The next one is last.
    pub(crate) waypoints: SmallVec<[DVec2; 4]>,
    /// Where the target was when the way was planned.
    pub(crate) planned_for: Option<DVec2>,
    /// A line that is known to be free, which spares a straight walk its looks at walls.
    pub(crate) free_line: Option<[DVec2; 2]>,
    /// The wall that last hid the waypoint after the next.
    pub(crate) in_the_way: Option<Rect>,
}

impl Walk {
    pub(crate) fn new(owner: NodeId, goal: Goal, from: DVec2) -> Self {
        let (way, headway) = (Way::default(), (from, 0.0));
        Self { owner, goal, way, has_caught_up: false, has_failed: false, headway }
    }
}

impl Orders {
    /// What it walks to, and what it turns to.
    #[inline]
    pub(crate) fn targets(&self) -> impl Iterator<Item = Place> {
        let goal = self.walk.as_ref().map(|walk| walk.goal.target);
        goal.into_iter().chain(self.aim.map(|(_, target)| target))
    }

    pub(crate) fn release(&mut self, owner: NodeId) {
        self.walk.take_if(|walk| walk.owner == owner);
        self.aim.take_if(|(node, _)| *node == owner);
    }

    /// After a reload, the nodes that gave the orders have other ids.
    pub(crate) fn renumber(&mut self, counterpart: impl Fn(NodeId) -> Option<NodeId>) {
        self.aim = self.aim.and_then(|(node, target)| Some((counterpart(node)?, target)));
        self.walk =
            self.walk.take().and_then(|it| Some(Walk { owner: counterpart(it.owner)?, ..it }));
    }
}
