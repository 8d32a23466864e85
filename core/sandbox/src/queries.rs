//! What expressions can ask the sandbox.

use greenroom_engine::project::{Input, QuerySpec};
use greenroom_engine::{Ask, ObjectId, Registry, Type, Value};

use crate::Stage;
use crate::body::Body;

/// An enemy this close is noticed even from behind.
const ELBOW_ROOM: f64 = 2.0;

pub(crate) fn register(registry: &mut Registry<Stage>) {
    let target = |ty| [Input::required("target", ty, "What is asked about.")];
    let note = "Whether the target is in the agent's sight cone, with no wall between.";
    registry.query(QuerySpec::new("sees", note, target(Type::Place), Type::Bool), |ask| {
        let target = ask.input(0).place().and_then(|place| ask.host().position(place));
        me(ask).zip(target).is_some_and(|(me, target)| sees(ask, me, target)).into()
    });
    let note = "Whether no wall is between the agent and the target, whichever way it faces.";
    registry.query(QuerySpec::new("clear_line", note, target(Type::Place), Type::Bool), |ask| {
        let target = ask.input(0).place().and_then(|place| ask.host().position(place));
        me(ask)
            .zip(target)
            .is_some_and(|(me, target)| ask.host().map.can_see(me.position, target))
            .into()
    });
    let note = "Where the target is now.";
    registry.query(QuerySpec::new("position", note, target(Type::Object), Type::Point), |ask| {
        let body = ask.input(0).object().and_then(|id| ask.host().body(id));
        body.map(|body| body.position.extend(0.0).to_array()).into()
    });
    let note = "Whether the target exists and has no `health`, or more than 0.";
    registry.query(QuerySpec::new("alive", note, target(Type::Object), Type::Bool), |ask| {
        ask.input(0).object().is_some_and(|id| !ask.host().traits.of(ask, id).is_dead()).into()
    });
    let note = "Whether the target is alive and of another `faction`.";
    registry.query(QuerySpec::new("is_enemy", note, target(Type::Object), Type::Bool), |ask| {
        ask.agent()
            .zip(ask.input(0).object())
            .is_some_and(|(me, other)| is_enemy(ask, me, other))
            .into()
    });

    let inputs = [
        Input::required("tag", Type::Text, "A tag of its actor."),
        Input::optional(
            "radius",
            Type::Number,
            "none",
            "How far to look; any distance if left out.",
        ),
    ];
    let note = "The nearest other living object with that tag, seen or not.";
    registry.query(QuerySpec::new("nearest", note, inputs, Type::Object), |ask| {
        nearest_tagged(ask).into()
    });
    let note = "The nearest living object of another `faction` that the agent sees, or that is within 2 m.";
    registry.query(QuerySpec::new("nearest_enemy", note, [], Type::Object), nearest_enemy);
}

fn me<'a>(ask: &Ask<'a, Stage>) -> Option<&'a Body> {
    ask.host().body(ask.agent()?)
}

fn sees(ask: &Ask<'_, Stage>, me: &Body, target: glam::DVec2) -> bool {
    let (sheet, offset) = (ask.host().traits.of(ask, me.id), target - me.position);
    let in_cone = || {
        offset
            .try_normalize()
            .is_none_or(|way| way.dot(me.facing) >= (sheet.field_of_view() / 2.0).cos() - 1e-9)
    };
    !sheet.is_dead()
        && offset.length() <= sheet.sight()
        && in_cone()
        && ask.host().map.can_see(me.position, target)
}

fn is_enemy(ask: &Ask<'_, Stage>, me: ObjectId, other: ObjectId) -> bool {
    let (mine, theirs) = (ask.host().traits.of(ask, me), ask.host().traits.of(ask, other));
    mine.faction().zip(theirs.faction()).is_some_and(|(mine, theirs)| mine != theirs)
        && !theirs.is_dead()
}

/// Keeps the nearest of the objects that it is shown; of equals, the one with the lowest id.
#[derive(Default)]
struct Nearest(Option<(f64, ObjectId)>);

impl Nearest {
    fn consider(&mut self, id: ObjectId, distance: f64, qualifies: impl FnOnce() -> bool) {
        if self.0.is_none_or(|best| (distance, id) < best) && qualifies() {
            self.0 = Some((distance, id));
        }
    }

    fn object(self) -> Option<ObjectId> {
        self.0.map(|(_, id)| id)
    }
}

fn nearest_tagged(ask: &Ask<'_, Stage>) -> Option<ObjectId> {
    let (stage, me, tag) = (ask.host(), me(ask)?, ask.input(0).text()?);
    let is_other_and_alive = |id| id != me.id && !stage.traits.of(ask, id).is_dead();
    let mut nearest = Nearest::default();
    match ask.input(1).number() {
        Some(radius) => stage.neighbours.within(me.position, radius, |id, position| {
            let has_tag =
                || ask.actor_of(id).is_some_and(|actor| ask.program().has_tag(actor, tag));
            nearest.consider(id, position.distance(me.position), || {
                has_tag() && is_other_and_alive(id)
            });
        }),
        None => {
            for body in stage.tagged(tag).iter().filter_map(|id| stage.body(*id)) {
                nearest.consider(body.id, body.position.distance(me.position), || {
                    is_other_and_alive(body.id)
                });
            }
        }
    }
    nearest.object()
}

fn nearest_enemy(ask: &Ask<'_, Stage>) -> Value {
    let (stage, mut nearest) = (ask.host(), Nearest::default());
    if let Some(me) = me(ask).filter(|me| !stage.traits.of(ask, me.id).is_dead()) {
        let radius = stage.traits.of(ask, me.id).sight().max(ELBOW_ROOM);
        stage.neighbours.within(me.position, radius, |id, position| {
            let distance = position.distance(me.position);
            let is_close = || distance <= ELBOW_ROOM && stage.map.can_see(me.position, position);
            nearest.consider(id, distance, || {
                is_enemy(ask, me.id, id) && (sees(ask, me, position) || is_close())
            });
        });
    }
    nearest.object().into()
}
