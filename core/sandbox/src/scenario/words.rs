//! Steps, expectations and entries of `vary`, in a line of words each.

use std::fmt;

use greenroom_engine::project::{Expr, NewJob};

use super::model::{CueStep, Expectation};
use super::vary::Vary;

impl fmt::Display for CueStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let owner = |it: &Option<Expr>| it.clone().unwrap_or_default();
        match self {
            Self::Set(target, value) => write!(f, "set {target} to {value}"),
            Self::Add(target, amount) => write!(f, "add {amount} to {target}"),
            Self::Push(list, item) => write!(f, "push {item} onto {list}"),
            Self::Pull(list, item) => write!(f, "pull {item} from {list}"),
            Self::Send(send) => write!(f, "send {} to {}", send.event, send.to),
            Self::Broadcast(call) => write!(f, "broadcast {} from {}", call.event, call.from),
            Self::Move(who, (x, y)) => write!(f, "move {who} to ({x}, {y})"),
            Self::Steer(who, (0.0, 0.0)) => write!(f, "stop steering {who}"),
            Self::Steer(who, (x, y)) => write!(f, "steer {who} along ({x}, {y})"),
            Self::Remove(who) => write!(f, "remove {who}"),
            Self::Stock(who, item, count) => write!(f, "stock {who} with {count} {item}"),
            Self::AppendJob(NewJob { alias, to, .. })
            | Self::InsertJob(NewJob { alias, to, .. }) => {
                write!(f, "give {} the job {alias}", owner(to))
            }
            Self::DeleteJobs(delete) => write!(f, "delete jobs of {}", owner(&delete.of)),
            Self::AddWall(wall) => write!(f, "put up a wall at ({}, {})", wall.from.0, wall.from.1),
            Self::RemoveWalls(area) => {
                write!(f, "take down walls at ({}, {})", area.from.0, area.from.1)
            }
        }
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(tick, condition) => write!(f, "at tick {tick}, {condition}"),
            Self::By(tick, condition) => write!(f, "by tick {tick}, {condition}"),
            Self::Always(condition) => write!(f, "always {condition}"),
            Self::Never(condition) => write!(f, "never {condition}"),
        }
    }
}

impl fmt::Display for Vary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Between(it) => write!(f, "{} starts between {} and {}", it.set, it.from, it.to),
            Self::OneOf(it) => {
                let values = Vec::from_iter(it.values.iter().map(|value| value.0.as_str()));
                write!(f, "{} starts as {}", it.set, values.join(" or "))
            }
            Self::Somewhere(area) => write!(f, "{} starts somewhere", area.id),
            Self::Roam(area) => write!(f, "{} roams", area.id),
            Self::Anytime(it) => {
                let steps = Vec::from_iter(it.steps.iter().map(CueStep::to_string));
                write!(f, "at any time, {}", steps.join(", "))
            }
        }
    }
}
