//! Where a run comes from: the sandbox, a live game, or the recording of one.

mod frames;
mod game;
mod recording;
mod sandbox;

pub(crate) use game::Game;
pub(crate) use recording::Playback;
pub(crate) use sandbox::{
    Answer, Argument, Comparison, Difference, Input, PROFILED_TICKS, Pick, Recording, Remark,
    Sandbox, check_with,
};
