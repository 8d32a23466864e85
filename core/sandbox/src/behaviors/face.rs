//! `face`: turns to a target.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Status, Type};

use super::{Act, BodyBehavior, aim_at_target};
use crate::host::target_position;
use crate::space::Body;

/// The cosine of about 5 degrees.
const SQUARELY: f64 = 0.996;

pub(super) fn spec() -> CodeSpec {
    let inputs = [Input::required("target", Type::Place, "What to turn to.")];
    CodeSpec::new("face", "Turns until it faces the target.", inputs)
}

pub(super) struct Face;

impl BodyBehavior for Face {
    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let way = (target_position(&call.ask())? - me.position).normalize_or(me.facing);
        aim_at_target(call);
        Some(if way.dot(me.facing) >= SQUARELY { Status::Success } else { Status::Running })
    }
}
