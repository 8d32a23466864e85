//! Steps a simulation, with a progress bar if that takes a while and a terminal is watching.

use std::time::{Duration, Instant};

use greenroom_sandbox::Simulation;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::Failure;
use super::problems::printable;

/// Shorter runs end before a bar could be read.
const DELAY: Duration = Duration::from_millis(400);

/// Runs `ticks` ticks and calls `after_each`. Without a `title` there is no bar.
pub(super) fn simulate(
    simulation: &mut Simulation,
    ticks: u64,
    title: Option<&str>,
    mut after_each: impl FnMut(&Simulation) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (started, mut bar) = (Instant::now(), None);
    for tick in 1..=ticks {
        simulation.step();
        after_each(simulation)?;
        if let Some(title) = title.filter(|_| bar.is_some() || started.elapsed() > DELAY) {
            bar.get_or_insert_with(|| new_bar(title, tick, ticks)).set_position(tick);
        }
    }
    Ok(())
}

fn new_bar(title: &str, done: u64, ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} tick {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(ticks)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(printable(title))
        .with_position(done)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}
