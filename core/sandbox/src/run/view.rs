//! What there is to see of a simulation.

use glam::DVec2;
use greenroom_engine::{ActorId, NodeView, ObjectId, Symbol, Value, World};

use super::simulation::Simulation;
use crate::host::{Caption, Details, SandboxHost, TraitValues};
use crate::space::{Body, Position};

/// One agent or prop.
#[derive(Clone, Copy)]
pub struct BodyView<'a> {
    simulation: &'a Simulation,
    body: &'a Body,
    details: &'a Details,
}

impl Simulation {
    /// Every agent and prop in spawn order, zones and paths aside.
    pub fn bodies(&self) -> impl Iterator<Item = BodyView<'_>> {
        self.world
            .objects()
            .filter_map(|id| self.body(id))
            .filter(|view| view.details.shape.is_none())
    }

    /// Every zone, with two opposite corners.
    pub fn zones(&self) -> impl Iterator<Item = (BodyView<'_>, Position, Position)> {
        let all = self.world.objects().filter_map(|id| self.body(id));
        all.filter_map(|view| {
            self.host.zone(view.id()).map(|zone| (view, zone.min.into(), zone.max.into()))
        })
    }

    /// One object, unless it has been removed.
    pub fn body(&self, id: ObjectId) -> Option<BodyView<'_>> {
        Some(BodyView {
            simulation: self,
            body: self.host.body(id)?,
            details: self.host.details(id)?,
        })
    }

    /// The object of that name.
    pub fn find(&self, name: &str) -> Option<BodyView<'_>> {
        let bodies = || self.world.objects().filter_map(|id| self.body(id));
        greenroom_engine::accents::find(name, |form| bodies().find(|body| body.name() == form))
    }

    /// The name of an object that exists, or was removed in the latest step.
    pub fn name_of(&self, id: ObjectId) -> Option<&str> {
        let departed = || self.departed.iter().find(|(gone, _)| *gone == id).map(|(_, name)| name);
        self.host.details(id).map(|it| &it.name).or_else(departed).map(|name| &**name)
    }

    /// A value as an expression would spell it, with numbers rounded to thousandths.
    pub fn describe(&self, value: Value) -> String {
        self.world.describe(&self.host, value)
    }
}

impl<'a> BodyView<'a> {
    fn traits(self) -> TraitValues<'a, World<SandboxHost>> {
        self.simulation.host.traits.of(&self.simulation.world, self.body.id)
    }

    /// Its id in the engine.
    pub fn id(self) -> ObjectId {
        self.body.id
    }

    /// Its name in traces.
    pub fn name(self) -> &'a str {
        &self.details.name
    }

    /// Its kind.
    pub fn actor(self) -> ActorId {
        self.details.actor
    }

    /// Where its centre is.
    pub fn position(self) -> Position {
        self.body.position.into()
    }

    /// The way that it faces, in radians clockwise from the `x` axis.
    pub fn facing(self) -> f64 {
        self.body.facing.to_angle()
    }

    /// Its size.
    pub fn radius(self) -> f64 {
        self.traits().radius()
    }

    /// Its health and what counts as full, if it has any.
    pub fn health(self) -> Option<(f64, f64)> {
        self.traits().health().map(|health| (health, self.details.full_health.max(health)))
    }

    /// Whether its health has run out.
    pub fn is_dead(self) -> bool {
        self.traits().is_dead()
    }

    /// The far edge of what it can see, cut short by walls, as so many points from left to right.
    pub fn sight_edge(self, points: u32) -> impl Iterator<Item = Position> + use<'a> {
        let (range, width, from) =
            (self.traits().sight().max(0.0), self.traits().field_of_view(), self.body.position);
        (0..points).map(move |point| {
            let turn = width * (f64::from(point) / f64::from(points.max(2) - 1) - 0.5);
            let to = from + DVec2::from_angle(turn).rotate(self.body.facing) * range;
            from.lerp(to, self.simulation.host.map.visible_share(from, to)).into()
        })
    }

    /// The waypoints that lie ahead of it, the next one first.
    pub fn path(self) -> impl Iterator<Item = Position> + use<'a> {
        let walk = self.simulation.host.orders(self.body.id).and_then(|it| it.walk.as_ref());
        walk.into_iter().flat_map(|walk| walk.way.waypoints.iter()).map(Position::from)
    }

    /// The item that it has equipped and still has, which [`World::text`] spells out.
    pub fn in_hand(self) -> Option<Symbol> {
        let item = self.simulation.host.in_hand.get(&self.body.id);
        item.copied().filter(|item| self.simulation.world.count(self.body.id, *item) > 0)
    }

    /// The assets that it has just played, oldest first.
    pub fn captions(self) -> &'a [Caption] {
        self.simulation.captions.of(self.body.id)
    }

    /// The name of the deepest named behavior that it is running, `non_blocking` ones aside.
    pub fn doing(self) -> Option<&'a str> {
        self.main_chain().rev().find_map(NodeView::name)
    }

    /// What it is about: the first named behavior below its topmost choice, such as a state of its
    /// machine. In a tree that makes no choice, a step of its topmost sequence.
    pub fn about(self) -> Option<&'a str> {
        let below = |is_fork: fn(&NodeView) -> bool| {
            let mut rest = self.main_chain().skip_while(|node| !is_fork(node));
            rest.next().map(|_| rest.find_map(NodeView::name))
        };
        below(is_choice).or_else(|| below(is_list)).flatten().or_else(|| self.doing())
    }

    /// Its active nodes from the root down, `non_blocking` ones aside.
    fn main_chain(self) -> impl DoubleEndedIterator<Item = NodeView<'a>> {
        let world = &self.simulation.world;
        let (program, active) = (world.program(), world.active_nodes(self.body.id));
        let chain = active
            .windows(2)
            .take_while(|pair| program.node(pair[1]).parent() == Some(pair[0]))
            .count();
        active.iter().take(chain + 1).map(|node| program.node(*node))
    }
}

/// A behavior's further children are `non_blocking`, and no alternatives to its first.
fn is_list(node: &NodeView) -> bool {
    node.children().len() > 1 && node.name().is_none() && node.label() != "Behavior"
}

fn is_choice(node: &NodeView) -> bool {
    is_list(node) && !matches!(node.label(), "Sequential" | "ReactiveSequential" | "Parallel")
}
