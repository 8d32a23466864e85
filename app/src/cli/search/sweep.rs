//! `greenroom sweep`.

use std::fs;
use std::path::PathBuf;

use greenroom::{counted, figure, percent};
use greenroom_sandbox::StartError;
use greenroom_sandbox::scenario::Scenario;
use greenroom_sandbox::search::{Axis, Estimate, Sample, Spread};

use super::target::{Target, with_workers};
use crate::cli::common::Failure;
use crate::cli::common::problems::{say, warn};
use crate::cli::common::progress::Progress;

/// Every measured number is kept, for the quartiles.
const MOST_NUMBERS: u64 = 20_000_000;

#[derive(clap::Args)]
pub(crate) struct Sweep {
    #[command(flatten)]
    target: Target,
    /// How many variations to play
    #[arg(long, value_name = "N", default_value_t = Sample::USUAL_RUNS, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Also write a row for each run to this file: its seed, each `set` and each measure
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

pub(crate) fn sweep(Sweep { target, runs, csv }: &Sweep) -> Result<(), Failure> {
    let (opened, file) = target.open()?;
    let scenario =
        opened.build.scenario(file.name()).ok_or(StartError::Errors).map_err(Failure::failed)?;
    if runs.saturating_mul(scenario.measure.0.len() as u64) > MOST_NUMBERS {
        return Err(Failure::WrongCall(
            "the runs times the measures pass the limit of 20,000,000".to_owned(),
        ));
    }
    let output = csv.as_deref().map(|path| opened.create_output(path)).transpose()?;
    let mut table = output.map(|file| Table::new(file, scenario));
    let mut totals = Totals::new(scenario);
    with_workers(target.threads, |workers| {
        let mut progress = Progress::counting("run", file.name());
        let swept = opened.build.sweep(file.name(), *runs, target.seed, workers, |sample| {
            table.iter_mut().for_each(|table| table.add(&sample));
            totals.add(&sample);
            progress.show(totals.runs as u64, *runs);
        });
        drop(progress);
        swept.map_err(Failure::failed)?;
        totals.print(file.name(), scenario);
        let written = table.zip(csv.as_ref()).map(|(table, path)| (table.finish(), path));
        written
            .into_iter()
            .try_for_each(|(it, path)| it.map_err(|error| Failure::unwritable(path, &error.into())))
    })
}

struct Totals {
    runs: usize,
    runaways: usize,
    /// Beside the scenario's `measure`.
    numbers: Vec<Vec<f64>>,
    /// Beside its `expect`.
    passes: Vec<usize>,
}

impl Totals {
    fn new(scenario: &Scenario) -> Self {
        let (numbers, passes) =
            (vec![Vec::new(); scenario.measure.0.len()], vec![0; scenario.expect.len()]);
        Self { runs: 0, runaways: 0, numbers, passes }
    }

    fn add(&mut self, sample: &Sample) {
        self.runs += 1;
        self.runaways += usize::from(sample.has_run_away);
        self.numbers.iter_mut().zip(&sample.measures).for_each(|(all, number)| all.extend(number));
        for (passes, failure) in self.passes.iter_mut().zip(&sample.failures) {
            *passes += usize::from(failure.is_none());
        }
    }

    fn print(&self, name: &str, scenario: &Scenario) {
        if self.runaways > 0 {
            warn(&format!(
                "objects were made without end in {}, which stopped there",
                counted(self.runaways, "run")
            ));
        }
        say(&format!(
            "Swept {name}: {}. Intervals are of 95% confidence.",
            counted(self.runs, "run")
        ));
        for (name, numbers) in scenario.measure.keys().zip(&self.numbers) {
            match numbers.len() == self.runs {
                true => say(&format!("{name}: measured in every run")),
                false => say(&format!("{name}: measured in {}", self.share(numbers.len()))),
            }
            let Some(Spread { quartiles, mean, .. }) = Spread::of(numbers) else { continue };
            let [least, low, median, high, most] = quartiles.map(figure);
            let interval = Estimate::mean(numbers)
                .map(|it| format!(" ({} to {})", figure(it.interval.0), figure(it.interval.1)));
            say(&format!(
                "    mean {}{}; min {least}, quartiles {low} and {high}, median {median}, max {most}",
                figure(mean),
                interval.unwrap_or_default()
            ));
        }
        for (expectation, passes) in scenario.expect.iter().zip(&self.passes) {
            say(&format!("{expectation}: passed in {}", self.share(*passes)));
        }
    }

    fn share(&self, hits: usize) -> String {
        let Some(Estimate { value, interval: (low, high), .. }) = Estimate::share(hits, self.runs)
        else {
            return "no run".to_owned();
        };
        format!(
            "{hits} of {}, {} ({} to {})",
            self.runs,
            percent(value),
            percent(low),
            percent(high)
        )
    }
}

struct Table {
    writer: csv::Writer<fs::File>,
    sets: Vec<Axis>,
    /// The first fault.
    written: csv::Result<()>,
}

impl Table {
    fn new(file: fs::File, scenario: &Scenario) -> Self {
        let sets = Vec::from_iter(Axis::all(&scenario.vary).into_iter().filter(|axis| axis.is_set));
        let names = sets.iter().map(|axis| axis.name.as_str()).chain(scenario.measure.keys());
        let mut writer = csv::Writer::from_writer(file);
        let written = writer.write_record(["seed"].into_iter().chain(names).map(as_text));
        Self { writer, sets, written }
    }

    fn add(&mut self, Sample { variation, measures, .. }: &Sample) {
        let sets =
            self.sets.iter().map(|axis| match axis.labels.get(axis.of(variation) as usize) {
                Some(label) => as_text(label),
                None => axis.of(variation).to_string(),
            });
        let measures =
            measures.iter().map(|it| it.map_or(String::new(), |number| number.to_string()));
        if self.written.is_ok() {
            self.written = self.writer.write_record(
                [variation.seed().to_string()].into_iter().chain(sets).chain(measures),
            );
        }
    }

    fn finish(mut self) -> csv::Result<()> {
        self.written.and(Ok(self.writer.flush()?))
    }
}

/// Keeps a spreadsheet from taking a name or a text for a formula.
fn as_text(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<f64>().is_err();
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}
