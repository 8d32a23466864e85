//! The game loop of a build that the editor can attach to, and that can record itself.

use std::io::Write;
use std::time::Duration;

use greenroom_engine::attach::Link;

use super::Options;
use super::game::{Game, Result};
use super::town::Command;

pub(crate) fn play(
    game: &mut Game,
    options: &Options,
    frame_time: Duration,
    out: &mut impl Write,
) -> Result<()> {
    let mut link = Link::new();
    if let Some(address) = &options.attach {
        let address = link.listen(address.parse()?, options.token.as_deref())?;
        eprintln!("the editor can attach to {address}");
        game.level.ticks = options.ticks.unwrap_or(u64::MAX);
    }
    if let Some(path) = &options.record {
        link.record(path).map_err(|error| format!("{path}: {error}"))?;
        // A recording holds the reasons of one agent.
        let first = game.world.objects().next();
        game.world.watch(first);
    }
    loop {
        let update = link.update(&mut game.world, &game.town, &game.registry);
        // Nodes that an edit has removed end here, outside any tick.
        if let Some(reloaded) = update.reloaded {
            for (agent, Command::MoveTo(position)) in reloaded.report().commands() {
                game.town.positions.insert(agent, *position);
            }
            for happening in reloaded.report().happenings() {
                let line = game.trace_line(reloaded.old_program(), game.world.ticks(), happening);
                out.write_all(line.unwrap_or_default().as_bytes())?;
            }
        }
        if game.is_over() {
            return Ok(link.stop_recording()?);
        }
        if !update.is_paused {
            out.write_all(game.frame()?.as_bytes())?;
        }
        if options.real_time || options.attach.is_some() {
            std::thread::sleep(frame_time);
        }
    }
}
