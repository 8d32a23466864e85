//! `follow_spline`: walks along one of the level's paths.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Ask, Status, Type};

use super::{Act, BodyBehavior, keep_walking, number, own_walk, pace_input};
use crate::host::{Goal, SandboxHost};
use crate::space::Body;

pub(super) fn spec() -> CodeSpec {
    let inputs =
        [Input::required("path", Type::Object, "One of the scenario's paths."), pace_input("1")];
    let note = "Joins the path at its nearest point and follows it: to the end, or round and round if it is closed.";
    CodeSpec::new("follow_spline", note, inputs)
}

pub(super) struct FollowSpline;

fn goal(ask: &Ask<'_, SandboxHost>, me: &Body) -> Option<Goal> {
    let path = ask.host().body(ask.input(0).object()?)?;
    let distances = ask
        .host()
        .curve(path.id)?
        .0
        .iter()
        .map(|point| me.position.distance(path.position + *point));
    let (nearest, _) = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(Goal { target: path.id.into(), within: 0.0, pace: number(ask, 1), along: Some(nearest) })
}

impl BodyBehavior for FollowSpline {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>, me: &Body) -> bool {
        goal(ask, me).is_some()
    }

    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let under_way = own_walk(call).map(|walk| walk.goal);
        let goal = under_way.or_else(|| goal(&call.ask(), me))?;
        Some(keep_walking(call, me, goal))
    }
}
