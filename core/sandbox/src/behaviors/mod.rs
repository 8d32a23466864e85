//! The sandbox's code behaviors. They read the host and issue commands, as a game's would.

mod create;
mod equip;
mod face;
mod fire_weapon;
mod flee;
mod follow_spline;
mod melee;
mod path_follow;
mod remove;
mod strafe;
mod teleport;
mod wander;

use glam::DVec2;
use greenroom_engine::project::Input;
use greenroom_engine::{Ask, Call, CodeBehavior, Ending, Registry, Status, Type};

use crate::host::{Command, Goal, SandboxHost, Walk, point};
use crate::space::Body;

type Act<'t, 'a> = Call<'t, 'a, SandboxHost>;

pub(crate) fn register(registry: &mut Registry<SandboxHost>) {
    registry
        .behavior(path_follow::spec(), Bodily(path_follow::PathFollow))
        .behavior(follow_spline::spec(), Bodily(follow_spline::FollowSpline))
        .behavior(wander::spec(), Bodily(wander::Wander))
        .behavior(flee::spec(), Bodily(flee::Flee))
        .behavior(strafe::spec(), Bodily(strafe::Strafe))
        .behavior(face::spec(), Bodily(face::Face))
        .behavior(melee::spec(), Bodily(melee::Melee))
        .behavior(fire_weapon::spec(), Bodily(fire_weapon::FireWeapon))
        .behavior(equip::spec(), Bodily(equip::Equip))
        .behavior(create::spec(), create::Create)
        .behavior(remove::spec(), remove::Remove)
        .behavior(teleport::spec(), teleport::Teleport);
}

/// Something that takes a living body. The dead cannot start it, and fail it.
trait BodyBehavior: Send + Sync + 'static {
    fn can_start(&self, _: &Ask<'_, SandboxHost>, _: &Body) -> bool {
        true
    }

    fn start(&self, _: &mut Act<'_, '_>, _: &Body) {}

    /// `None`, as from a `?` on a vanished target, is failure.
    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status>;
}

struct Bodily<B>(B);

fn living<'a>(ask: &Ask<'_, SandboxHost>, host: &'a SandboxHost) -> Option<&'a Body> {
    host.body(ask.agent()?).filter(|body| !host.traits.of(ask, body.id).is_dead())
}

impl<B: BodyBehavior> CodeBehavior<SandboxHost> for Bodily<B> {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>) -> bool {
        living(ask, ask.host()).is_some_and(|me| self.0.can_start(ask, me))
    }

    fn start(&self, call: &mut Act<'_, '_>) {
        if let Some(me) = living(&call.ask(), call.host()) {
            self.0.start(call, me);
        }
    }

    fn update(&self, call: &mut Act<'_, '_>) -> Status {
        living(&call.ask(), call.host())
            .and_then(|me| self.0.update(call, me))
            .unwrap_or(Status::Failure)
    }

    fn end(&self, call: &mut Act<'_, '_>, _: Ending) {
        call.command(Command::Release(call.node()));
    }
}

fn pace_input(default: &str) -> Input {
    Input::optional("pace", Type::Number, default, "A multiple of the agent's `speed`.")
}

/// A number input; 0 if it is `none`.
fn number(ask: &Ask<'_, SandboxHost>, position: usize) -> f64 {
    ask.input(position).number().unwrap_or(0.0)
}

fn aim_at_target(call: &mut Act<'_, '_>) {
    if let Some(target) = call.input(0).place() {
        call.command(Command::Aim(call.node(), target));
    }
}

/// The node's walk. Only an order given in an earlier think of this activation counts.
fn own_walk<'a>(call: &Act<'_, 'a>) -> Option<&'a Walk> {
    let walk = call.host().orders(call.agent())?.walk.as_ref();
    walk.filter(|walk| walk.owner == call.node() && call.elapsed() > 0.0)
}

/// Sees to it that the body walks to `goal`, and tells how that is going.
fn keep_walking(call: &mut Act<'_, '_>, me: &Body, goal: Goal) -> Status {
    // There is none at first, or if another node has borrowed the legs and given them back.
    match own_walk(call) {
        Some(walk) if walk.has_caught_up && !walk.has_failed => return Status::Success,
        _ if call.host().has_arrived(me.position, &goal) => return Status::Success,
        Some(walk) if walk.has_failed => return Status::Failure,
        Some(_) => {}
        None => call.command(Command::Walk(call.node(), goal)),
    }
    Status::Running
}

/// Near enough for a spot that the behavior picked itself, where someone else may be standing.
const ROUGHLY: f64 = 0.5;

fn walk_to(call: &mut Act<'_, '_>, spot: DVec2, pace: f64) {
    call.command(Command::Walk(
        call.node(),
        Goal { target: point(spot), within: ROUGHLY / 2.0, pace, along: None },
    ));
}

/// Whether the node's latest walk is over, for better or worse.
fn is_walk_over(call: &Act<'_, '_>, me: &Body) -> bool {
    own_walk(call).is_none_or(|walk| {
        walk.has_failed
            || call.host().has_arrived(me.position, &Goal { within: ROUGHLY, ..walk.goal })
    })
}
