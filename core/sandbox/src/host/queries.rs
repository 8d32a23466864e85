//! What expressions can ask the sandbox.
//!
//! The announced queries read only variables, so there is never a change to announce.

use glam::DVec2;
use greenroom_engine::project::{Input, QuerySpec};
use greenroom_engine::{Ask, ObjectId, Registry, Symbol, Type, Value, accents};

use super::sandbox_host::SandboxHost;
use crate::space::Body;

/// An enemy this close is noticed even from behind.
const ELBOW_ROOM: f64 = 2.0;

pub(crate) fn register(registry: &mut Registry<SandboxHost>) {
    register_senses(registry);
    register_places(registry);
    register_belongings(registry);
}

fn target(ty: Type) -> [Input; 1] {
    [Input::required("target", ty, "What is asked about.")]
}

fn register_places(registry: &mut Registry<SandboxHost>) {
    let name = [Input::required("name", Type::Text, "Its name in traces, such as `crate#1`.")];
    let note =
        "The object of that name, for scenarios. This looks at every object, so ask it seldom.";
    registry.query(QuerySpec::new("named", note, name, Type::Object), |ask| {
        let named = |name| match ask.text(name) {
            Some(text) => accents::find(text, |form| ask.host().named(Symbol::new(form))),
            None => ask.host().named(name),
        };
        ask.input(0).text().and_then(named).into()
    });
    let zone = || Input::required("zone", Type::Object, "One of the scenario's zones.");
    let zone_at =
        |ask: &Ask<'_, SandboxHost>, position| ask.host().zone(ask.input(position).object()?);
    let [place] = target(Type::Place);
    registry.query(
        QuerySpec::new("inside", "Whether the target is in the zone.", [place, zone()], Type::Bool),
        move |ask| {
            target_position(ask)
                .zip(zone_at(ask, 1))
                .is_some_and(|(at, zone)| zone.grown(1e-9).contains(at))
                .into()
        },
    );
    let note = "A random point in the zone, outside walls, drawn anew in each tick.";
    registry.query(QuerySpec::new("spot_in", note, [zone()], Type::Point), move |ask| {
        let spot = zone_at(ask, 0)
            .map(|zone| ask.host().map.nearest_free(zone.spot(ask.random(0), ask.random(1))));
        spot.map(|spot| spot.extend(0.0).to_array()).into()
    });
    let path = [Input::required("path", Type::Object, "One of the scenario's paths.")];
    registry.query(
        QuerySpec::new("points", "The points of a path, in order.", path, Type::PointList),
        |ask| {
            let points = ask.input(0).object().and_then(|path| ask.host().points(path));
            points
                .and_then(|points| {
                    let points = points.take(greenroom_engine::limits::LIST_ITEMS);
                    ask.list(points.map(|at| at.extend(0.0).to_array())).ok()
                })
                .into()
        },
    );

    let ends = ["a", "b"].map(|name| Input::required(name, Type::Place, "An object or a point."));
    registry.query(
        QuerySpec::new("clear_between", "Whether no wall is between two places.", ends, Type::Bool),
        |ask| {
            let [a, b] = [0, 1].map(|end| position_of(ask.host(), ask.input(end)));
            a.zip(b).is_some_and(|(a, b)| ask.host().map.can_see(a, b)).into()
        },
    );

    let note = "Whether there is a way to the target. This plans a route, so ask it seldom.";
    registry.query(QuerySpec::new("can_reach", note, target(Type::Place), Type::Bool), |ask| {
        let SandboxHost { map, cancel, .. } = ask.host();
        let route = |(me, to): (&Body, _)| {
            map.route(map.nearest_free(me.position), map.nearest_free(to), cancel)
        };
        me(ask).zip(target_position(ask)).and_then(route).is_some().into()
    });
}

fn register_belongings(registry: &mut Registry<SandboxHost>) {
    let inputs = [
        Input::required("item", Type::Text, "An item's name."),
        Input::optional("who", Type::Object, "none", "The agent itself if left out."),
    ];
    let note = "Whether the item has been equipped, and is still in the inventory.";
    registry.query(QuerySpec::new("holding", note, inputs, Type::Bool), |ask| {
        let who = ask.input(1).object().or(ask.agent());
        let holds =
            |(who, item)| ask.host().in_hand.get(&who) == Some(&item) && ask.count(who, item) > 0;
        who.zip(ask.input(0).text()).is_some_and(holds).into()
    });
    let note = "Whether the agent is the target's `owner`, or the owner of its owner, and so on.";
    registry.announced_query(
        QuerySpec::new("owns", note, target(Type::Object), Type::Bool),
        |ask| {
            /// Owners may form a ring.
            const LONGEST_CHAIN: usize = 8;
            let mut owner = ask.input(0).object();
            let mut next_owner = || {
                owner = ask.get(owner?, ask.host().traits.owner?).object();
                owner
            };
            let mut owners = (0..LONGEST_CHAIN).map_while(|_| next_owner());
            owners.any(|owner| Some(owner) == ask.agent()).into()
        },
    );
}

fn register_senses(registry: &mut Registry<SandboxHost>) {
    let note = "Whether the agent is in the target's sight cone, with no wall between.";
    registry.query(QuerySpec::new("seen_by", note, target(Type::Object), Type::Bool), |ask| {
        let observer = ask.input(0).object().and_then(|id| ask.host().body(id));
        observer.zip(me(ask)).is_some_and(|(observer, me)| sees(ask, observer, me.position)).into()
    });
    let note = "Whether the target is in the agent's sight cone, with no wall between.";
    registry.query(QuerySpec::new("sees", note, target(Type::Place), Type::Bool), |ask| {
        me(ask).zip(target_position(ask)).is_some_and(|(me, target)| sees(ask, me, target)).into()
    });
    let note = "Whether no wall is between the agent and the target, whichever way it faces.";
    registry.query(QuerySpec::new("clear_line", note, target(Type::Place), Type::Bool), |ask| {
        me(ask)
            .zip(target_position(ask))
            .is_some_and(|(me, target)| ask.host().map.can_see(me.position, target))
            .into()
    });
    let note = "Where the target is now.";
    registry.query(QuerySpec::new("position", note, target(Type::Object), Type::Point), |ask| {
        let body = ask.input(0).object().and_then(|id| ask.host().body(id));
        body.map(|body| body.position.extend(0.0).to_array()).into()
    });
    let note = "Whether the target exists and has no `health`, or more than 0.";
    registry.announced_query(
        QuerySpec::new("alive", note, target(Type::Object), Type::Bool),
        |ask| {
            ask.input(0).object().is_some_and(|id| !ask.host().traits.of(ask, id).is_dead()).into()
        },
    );
    let note = "Whether the target is alive and of another `faction`.";
    registry.announced_query(
        QuerySpec::new("is_enemy", note, target(Type::Object), Type::Bool),
        |ask| {
            ask.agent()
                .zip(ask.input(0).object())
                .is_some_and(|(me, other)| is_enemy(ask, me, other))
                .into()
        },
    );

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

fn me<'a>(ask: &Ask<'a, SandboxHost>) -> Option<&'a Body> {
    ask.host().body(ask.agent()?)
}

fn sees(ask: &Ask<'_, SandboxHost>, me: &Body, target: glam::DVec2) -> bool {
    let (traits, offset) = (ask.host().traits.of(ask, me.id), target - me.position);
    let in_cone = || {
        offset
            .try_normalize()
            .is_none_or(|way| way.dot(me.facing) >= libm::cos(traits.field_of_view() / 2.0) - 1e-9)
    };
    !traits.is_dead()
        && offset.length() <= traits.sight()
        && in_cone()
        && ask.host().map.can_see(me.position, target)
}

fn is_enemy(ask: &Ask<'_, SandboxHost>, me: ObjectId, other: ObjectId) -> bool {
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

fn nearest_tagged(ask: &Ask<'_, SandboxHost>) -> Option<ObjectId> {
    let (host, me, tag) = (ask.host(), me(ask)?, ask.input(0).text()?);
    let is_other_and_alive = |id| id != me.id && !host.traits.of(ask, id).is_dead();
    let mut nearest = Nearest::default();
    ask.each_tagged(tag, ask.input(1).number(), |id| {
        let distance = host.body(id).map_or(f64::MAX, |body| body.position.distance(me.position));
        nearest.consider(id, distance, || is_other_and_alive(id));
    });
    nearest.object()
}

fn nearest_enemy(ask: &Ask<'_, SandboxHost>) -> Value {
    let (host, mut nearest) = (ask.host(), Nearest::default());
    if let Some(me) = me(ask).filter(|me| !host.traits.of(ask, me.id).is_dead()) {
        let radius = host.traits.of(ask, me.id).sight().max(ELBOW_ROOM);
        host.positions.everyone().within(me.position, radius, |id, position| {
            let distance = position.distance(me.position);
            let is_close = || distance <= ELBOW_ROOM && host.map.can_see(me.position, position);
            nearest.consider(id, distance, || {
                is_enemy(ask, me.id, id) && (sees(ask, me, position) || is_close())
            });
        });
    }
    nearest.object().into()
}

/// Where the first input is now.
pub(crate) fn target_position(ask: &Ask<'_, SandboxHost>) -> Option<DVec2> {
    position_of(ask.host(), ask.input(0))
}

pub(crate) fn position_of(host: &SandboxHost, value: Value) -> Option<DVec2> {
    host.position(value.place()?)
}
