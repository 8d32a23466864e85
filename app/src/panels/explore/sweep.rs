//! A sweep's results: each measure as a histogram, and against each varied value.

use egui::{RichText, Ui, vec2};
use greenroom_sandbox::search::{Axis, Sample, Spread};

use super::plots::{self, Plotted};
use super::series::{Series, Unit};
use super::status;
use crate::commands::Env;
use crate::debugger::{Control, Search, SearchKind, Varied};
use crate::widgets::{colors, counted, theme};

const LEAST_PLOT_WIDTH: f32 = 185.0;
const PLOT_HEIGHT: f32 = 140.0;

/// One sweep, ready to be plotted.
struct Results<'a> {
    samples: &'a [Sample],
    axes: Vec<Axis>,
    series: Vec<Series>,
}

impl<'a> Results<'a> {
    fn of(search: &'a Search<Vec<Sample>>) -> Option<Self> {
        let (scenario, samples) = (search.build.scenario(&search.scenario)?, &search.so_far);
        Some(Self {
            samples,
            axes: Axis::all(&scenario.vary),
            series: Series::all(scenario, samples),
        })
    }

    fn like(&self, series: &Series) -> Option<&Series> {
        self.series.iter().find(|it| (&it.name, it.unit) == (&series.name, series.unit))
    }

    fn plotted(&self, series: &Series, axis: &Axis) -> Option<Plotted<'_>> {
        let axis =
            self.axes.iter().find(|it| (&it.name, &it.labels) == (&axis.name, &axis.labels))?;
        Some(Plotted {
            series: self.like(series)?,
            across: self.samples.iter().map(|it| axis.of(&it.variation)).collect(),
        })
    }
}

pub(super) fn show(ui: &mut Ui, env: &mut Env, search: &Search<Vec<Sample>>) {
    let (done, runaways) =
        (search.so_far.len(), search.so_far.iter().filter(|it| it.has_run_away).count());
    let words = format!(
        "{} of {}. Intervals are of 95% confidence.",
        counted(done, "run"),
        search.scenario
    );
    status(ui, env, SearchKind::Sweep, search, done as f64 / search.runs as f64, &words);
    if runaways > 0 {
        ui.colored_label(
            colors(ui).yellow,
            format!("{} made objects without end, and stopped there.", counted(runaways, "run")),
        );
    }
    let Some(results) = Results::of(search) else { return };
    let earlier = env.debugger.searches().earlier_sweep.as_ref().and_then(Results::of);
    // Where a measure has few plots, several stand side by side.
    let width = (results.axes.len() + 1) as f32 * (LEAST_PLOT_WIDTH + 50.0);
    let columns = ((ui.available_width() / width) as usize).max(1);
    for row in results.series.chunks(columns) {
        ui.columns(columns, |columns| {
            for (ui, series) in columns.iter_mut().zip(row) {
                let clicked =
                    ui.vertical(|ui| section(ui, series, &results, earlier.as_ref())).inner;
                env.commands.extend(
                    clicked.and_then(|sample| visit(search, series, sample)).map(Into::into),
                );
            }
        });
    }
}

/// Gives the position of the sample that was clicked.
fn section(
    ui: &mut Ui,
    series: &Series,
    results: &Results,
    earlier: Option<&Results>,
) -> Option<usize> {
    let (numbers, before) = (series.numbers(), earlier.and_then(|it| it.like(series)));
    let spread = Spread::of(&numbers)?;
    let figure = series
        .estimate(&numbers)
        .map_or_else(|| series.spell(spread.mean), |it| series.spell_estimate(it));
    let summary = match series.unit {
        Unit::Share(verb) => format!("{verb} in {figure} of the runs"),
        _ => format!("mean {figure}, median {}", series.spell(spread.quartiles[2])),
    };
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(&series.name).font(theme::strong(12.5)));
        ui.label(summary);
    });
    if let Some((words, is_clear)) = before.and_then(|before| series.change_since(before)) {
        ui.label(RichText::new(words).small().color(if is_clear {
            colors(ui).yellow
        } else {
            colors(ui).weak
        }));
    }
    if spread.quartiles[0] == spread.quartiles[4] && before.is_none_or(|it| it.numbers() == numbers)
    {
        return None;
    }
    let columns = (ui.available_width() / LEAST_PLOT_WIDTH)
        .floor()
        .clamp(1.0, results.axes.len() as f32 + 1.0);
    let size = vec2(((ui.available_width() + 6.0) / columns - 6.5).min(340.0), PLOT_HEIGHT);
    let plots = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let mut clicked = plots::histogram(ui, size, series, before);
        for axis in &results.axes {
            let data = || {
                Some((
                    results.plotted(series, axis)?,
                    earlier.and_then(|it| it.plotted(series, axis)),
                ))
            };
            clicked = clicked.or(plots::scatter(ui, size, &series.name, axis, data));
        }
        clicked
    });
    plots.inner
}

/// To the tick of what was measured, or of the first failure, or else to the last.
fn visit(search: &Search<Vec<Sample>>, series: &Series, position: usize) -> Option<Control> {
    let (scenario, sample) = (search.build.scenario(&search.scenario)?, &search.so_far[position]);
    let measured =
        scenario.measure.iter().zip(&sample.measures).find(|((name, _), _)| *name == series.name);
    let tick = match (measured, series.unit) {
        (Some((_, seconds)), Unit::Seconds | Unit::Share(_)) => {
            seconds.map(|it| (it * f64::from(scenario.tick_rate)).round() as u64)
        }
        (Some(_), Unit::Number) => None,
        (None, _) => sample.failures.iter().flatten().min().copied(),
    };
    let axes = Axis::all(&scenario.vary).into_iter().filter(|axis| axis.is_set);
    let values = axes.map(|axis| {
        format!(", `{}` = {}", axis.name, plots::label_on(&axis, axis.of(&sample.variation)))
    });
    let words = format!("seed {}{}", sample.variation.seed(), String::from_iter(values));
    let note = format!("A run of `{}`, with {words}.", search.scenario);
    let varied = Varied { variation: sample.variation.clone(), why: words.into(), note }.into();
    let tick = tick.unwrap_or(scenario.ticks.saturating_sub(1));
    Some(Control::VisitVaried { scenario: search.scenario.clone(), tick, agent: None, varied })
}
