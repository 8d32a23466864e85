//! A progress bar, shown if a run takes a while and a terminal is watching.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::problems::printable;

/// Shorter runs end before a bar could be read.
const DELAY: Duration = Duration::from_millis(400);

/// The bar goes away when this is dropped.
pub(crate) struct Progress {
    title: String,
    unit: &'static str,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new(title: &str) -> Self {
        Self::counting("tick", title)
    }

    pub(crate) fn counting(unit: &'static str, title: &str) -> Self {
        Self { title: printable(title), unit, started: Instant::now(), bar: None }
    }

    pub(crate) fn show(&mut self, done: u64, ticks: u64) {
        if self.bar.is_some() || self.started.elapsed() > DELAY {
            self.bar
                .get_or_insert_with(|| new_bar(&self.title, self.unit, done, ticks))
                .set_position(done);
        }
    }
}

fn new_bar(title: &str, unit: &str, done: u64, ticks: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{msg}} {{wide_bar}} {unit} {{pos}}/{{len}}, {{eta}} left"
    ));
    let bar = ProgressBar::new(ticks)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(title.to_owned())
        .with_position(done)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}
