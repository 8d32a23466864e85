//! The game's side: where things are, and the code that it gives the designers.

use std::collections::BTreeMap;

use greenroom_engine::project::{CodeSpec, Input, QuerySpec};
use greenroom_engine::{Call, CodeBehavior, Host, ObjectId, Place, Registry, Status, Type, Value};

/// The town's one lamp stands at the origin, and lights so many metres.
const LAMP_REACH: f64 = 5.0;

/// All that agents can see of the game.
#[derive(Clone, Default)]
pub(crate) struct Town {
    /// Also of those who have gone, whose last lines the trace still needs.
    pub(crate) names: BTreeMap<ObjectId, String>,
    pub(crate) positions: BTreeMap<ObjectId, [f64; 3]>,
}

/// Agents only read the town while they think. This is how they ask to change it.
#[derive(Clone)]
pub(crate) enum Command {
    MoveTo([f64; 3]),
}

impl Host for Town {
    type Command = Command;

    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        let (from, to) = (self.locate(from)?, self.locate(to)?);
        Some((0..3).map(|axis| (to[axis] - from[axis]).powi(2)).sum::<f64>().sqrt())
    }

    fn name(&self, object: ObjectId) -> Option<String> {
        self.names.get(&object).cloned()
    }
}

impl Town {
    fn locate(&self, place: Place) -> Option<[f64; 3]> {
        match place {
            Place::Object(object) => self.positions.get(&object).copied(),
            Place::Point(point) => Some(point),
        }
    }

    /// Where `walker` is after `stride` metres towards `target`, and whether that is there.
    fn stride(&self, walker: Place, target: Place, stride: f64) -> Option<([f64; 3], bool)> {
        let (from, to) = (self.locate(walker)?, self.locate(target)?);
        let gap = self.distance(walker, target)?;
        let part_way = |axis: usize| from[axis] + (to[axis] - from[axis]) * stride / gap;
        Some(if gap <= stride { (to, true) } else { ([0, 1, 2].map(part_way), false) })
    }
}

struct WalkTo;

impl CodeBehavior<Town> for WalkTo {
    fn update(&self, call: &mut Call<'_, '_, Town>) -> Status {
        let metres = call.input(1).number().unwrap_or(0.0).max(0.0) * call.dt();
        let stride = |target| call.host().stride(call.agent().into(), target, metres);
        let Some((position, has_arrived)) = call.input(0).place().and_then(stride) else {
            return Status::Failure;
        };
        call.command(Command::MoveTo(position));
        if has_arrived { Status::Success } else { Status::Running }
    }
}

/// The game's vocabulary.
pub(crate) fn registry() -> Registry<Town> {
    let mut registry = Registry::<Town>::new();

    let target = Input::required("target", Type::Place, "");
    let speed = Input::optional("speed", Type::Number, "2", "Metres a second.");
    registry
        .behavior(CodeSpec::new("walk_to", "Walks in a straight line.", [target, speed]), WalkTo);

    let place = Input::required("place", Type::Place, "");
    let is_lit = QuerySpec::new("is_lit", "Whether the lamp reaches it.", [place], Type::Bool);
    registry.query(is_lit, |ask| {
        let from_lamp = |place| ask.host().distance(Place::Point([0.0; 3]), place);
        let metres = ask.input(0).place().and_then(from_lamp);
        Value::Bool(metres.is_some_and(|metres| metres <= LAMP_REACH))
    });
    registry
}
