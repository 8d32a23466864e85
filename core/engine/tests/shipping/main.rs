//! The engine as a game uses it, mostly through the example game.

#[path = "../../examples/game/game.rs"]
mod game;
#[path = "../../examples/game/level.rs"]
mod level;
#[path = "../../examples/game/town.rs"]
mod town;

#[cfg(feature = "attach")]
mod attached;
mod crowds;
mod deep_projects;
mod encodings;
mod fixture;
mod format_1;
mod format_2;
mod hashes;
mod lending;
mod loading;
mod saves;
mod stacks;
mod stand_ins;
mod traces;
