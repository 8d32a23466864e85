//! Paints a sweep's histograms and scatter plots. What an earlier sweep gave is grey.

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, remap, vec2,
};
use greenroom_sandbox::search::Axis;

use super::series::{Series, Unit};
use crate::widgets::{self, Colors, colors, counted, figure};

const BARS: usize = 16;
/// The stretches of an axis for which a mean is drawn.
const STRETCHES: usize = 6;
/// In points, within which a sample counts as pointed at.
const REACH: f32 = 9.0;

/// A series against an axis.
pub(super) struct Plotted<'a> {
    pub series: &'a Series,
    /// Beside its values.
    pub across: Vec<f64>,
}

/// Cuts a range into equal parts: one for each whole number, if there are only a few of those.
#[derive(Clone, Copy)]
struct Scale {
    least: f64,
    most: f64,
    parts: usize,
    is_whole: bool,
}

impl Scale {
    fn of(numbers: impl Iterator<Item = f64> + Clone, parts: usize) -> Self {
        let (least, most) =
            numbers.clone().fold((f64::MAX, f64::MIN), |(a, b), it| (it.min(a), it.max(b)));
        let is_whole = least == most
            || most - least < BARS as f64 && numbers.into_iter().all(|it| it.fract() == 0.0);
        Self {
            least,
            most,
            parts: if is_whole { (most - least) as usize + 1 } else { parts },
            is_whole,
        }
    }

    /// From 0 to 1.
    fn share(self, number: f64) -> f32 {
        let margin = if self.is_whole { 0.5 } else { 0.0 };
        ((number - self.least + margin) / (self.most - self.least + 2.0 * margin)) as f32
    }

    fn part(self, number: f64) -> usize {
        ((self.share(number) * self.parts as f32) as usize).min(self.parts - 1)
    }

    fn middle(self, part: usize) -> f32 {
        (part as f32 + 0.5) / self.parts as f32
    }
}

struct Plot {
    painter: Painter,
    response: Response,
    colors: &'static Colors,
    /// Within the axes.
    area: Rect,
}

impl Plot {
    /// `None` if it is out of view.
    fn new(ui: &mut Ui, size: Vec2, name: &str, caption: &str) -> Option<Self> {
        let (response, painter) = ui.allocate_painter(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
        let (rect, colors) =
            (Some(response.rect).filter(|it| ui.is_rect_visible(*it))?, colors(ui));
        let area = Rect::from_min_max(rect.min + vec2(42.0, 10.0), rect.max - vec2(10.0, 32.0));
        painter.rect_filled(rect, 6.0, colors.field);
        painter.hline(area.x_range(), area.bottom() + 3.0, (1.0, colors.line));
        let caption = widgets::one_line(
            &painter,
            caption,
            FontId::proportional(11.0),
            colors.text,
            size.x - 12.0,
        );
        painter.galley(
            rect.center_bottom() - vec2(caption.size().x / 2.0, 17.0),
            caption,
            colors.text,
        );
        Some(Self { painter, response, colors, area })
    }

    /// Both are shares, and `up` counts from the bottom.
    fn at(&self, across: f32, up: f32) -> Pos2 {
        self.area.lerp_inside(vec2(across, 1.0 - up))
    }

    fn label(&self, at: Pos2, anchor: Align2, words: &str, width: f32) {
        let text = widgets::one_line(
            &self.painter,
            words,
            FontId::proportional(10.0),
            self.colors.weak,
            width,
        );
        self.painter.galley(anchor.anchor_size(at, text.size()).min, text, self.colors.weak);
    }

    fn label_up(&self, up: f32, words: &str) {
        self.label(self.at(0.0, up) - vec2(6.0, 0.0), Align2::RIGHT_CENTER, words, 35.0);
    }

    fn label_across(&self, scale: Scale, spell: impl Fn(f64) -> String) {
        let below = |across| self.at(across, 0.0) + vec2(0.0, 4.0);
        if scale.is_whole && scale.parts <= 6 {
            for part in 0..scale.parts {
                let words = spell(scale.least + part as f64);
                self.label(
                    below(scale.middle(part)),
                    Align2::CENTER_TOP,
                    &words,
                    self.area.width() / scale.parts as f32,
                );
            }
        } else {
            self.label(below(0.0), Align2::LEFT_TOP, &spell(scale.least), 60.0);
            self.label(below(1.0), Align2::RIGHT_TOP, &spell(scale.most), 60.0);
        }
    }

    /// Gives `sample` if it is clicked.
    fn offer(self, sample: usize, words: &str) -> Option<usize> {
        let response = self.response.on_hover_cursor(CursorIcon::PointingHand);
        response.on_hover_text_at_pointer(words).clicked().then_some(sample)
    }
}

/// Gives the first sample of the bar that was clicked.
pub(super) fn histogram(
    ui: &mut Ui,
    size: Vec2,
    series: &Series,
    earlier: Option<&Series>,
) -> Option<usize> {
    let plot = Plot::new(ui, size, &format!("Histogram of {}", series.name), &series.name)?;
    let (numbers, before) = (series.numbers(), earlier.map(Series::numbers).unwrap_or_default());
    let scale = Scale::of(numbers.iter().chain(&before).copied(), BARS);
    let [now, then] = [&numbers, &before].map(|numbers| {
        let mut shares = vec![0.0; scale.parts];
        numbers.iter().for_each(|it| shares[scale.part(*it)] += 1.0 / numbers.len() as f32);
        shares
    });
    let tallest = now.iter().chain(&then).copied().fold(0.0, f32::max);
    let bar = |part: usize, share: f32| {
        let [left, right] = [part, part + 1].map(|it| it as f32 / scale.parts as f32);
        Rect::from_two_pos(plot.at(left, 0.0), plot.at(right, share / tallest))
            .shrink2(vec2(0.7, 0.0))
    };
    let pointed = plot
        .response
        .hover_pos()
        .map(|it| remap(it.x, plot.area.x_range(), 0.0..=scale.parts as f32) as usize);
    for part in 0..scale.parts {
        let fill = plot.colors.teal.gamma_multiply(if pointed == Some(part) { 1.0 } else { 0.7 });
        plot.painter.rect_filled(bar(part, now[part]), 1.0, fill);
        if then[part] > 0.0 {
            plot.painter.rect_stroke(
                bar(part, then[part]),
                1.0,
                (1.0, plot.colors.weak),
                StrokeKind::Inside,
            );
        }
    }
    plot.label_up(1.0, &format!("{:.0}%", tallest * 100.0));
    plot.label_across(scale, |it| series.spell_one(it));
    let is_inside = |value: &&Option<f64>| value.is_some_and(|it| Some(scale.part(it)) == pointed);
    let (first, runs) = (
        series.values.iter().position(|it| is_inside(&it))?,
        series.values.iter().filter(is_inside).count(),
    );
    plot.offer(first, &format!("{}. Click to open one.", counted(runs, "run")))
}

/// Gives the sample that was clicked. `data` is this sweep's and the earlier one's.
pub(super) fn scatter<'a>(
    ui: &mut Ui,
    size: Vec2,
    name: &str,
    axis: &Axis,
    data: impl FnOnce() -> Option<(Plotted<'a>, Option<Plotted<'a>>)>,
) -> Option<usize> {
    let plot = Plot::new(ui, size, &format!("{name} against {}", axis.name), &axis.name)?;
    let (now, earlier) = data()?;
    let both = || [&now].into_iter().chain(&earlier);
    let across = Scale::of(both().flat_map(|it| &it.across).copied(), STRETCHES);
    let is_share = matches!(now.series.unit, Unit::Share(_));
    let ends = [0.0, 1.0].into_iter().filter(|_| is_share);
    let up = Scale::of(
        both().flat_map(|it| it.series.values.iter().flatten()).copied().chain(ends),
        BARS,
    );
    let up = Scale { is_whole: up.least == up.most, ..up };
    plot.label_up(0.0, &now.series.spell(up.least));
    plot.label_up(1.0, &now.series.spell(up.most));
    plot.label_across(across, |it| label_on(axis, it));

    let points = Vec::from_iter(now.series.values.iter().zip(&now.across).enumerate().filter_map(
        |(sample, (value, x))| {
            // Samples with one value are set a little apart, so that each can be clicked.
            let aside = |step: f32, is_wanted: bool| {
                if is_wanted { (sample as f32 * step).fract() - 0.5 } else { 0.0 }
            };
            let x = across.share(*x) + aside(0.618, across.is_whole) * 0.6 / across.parts as f32;
            Some((
                sample,
                plot.at(x, up.share((*value)?)) + vec2(0.0, aside(0.755, is_share) * 6.0),
            ))
        },
    ));
    let ink = plot.colors.teal.gamma_multiply(if points.len() > 500 { 0.25 } else { 0.5 });
    plot.painter.extend(points.iter().map(|(_, at)| Shape::circle_filled(*at, 2.0, ink)));
    earlier.iter().for_each(|it| trend(&plot, it, [across, up], plot.colors.weak, -2.0));
    trend(&plot, &now, [across, up], plot.colors.yellow, 0.0);

    let pointer = plot.response.hover_pos()?;
    let nearest = points
        .into_iter()
        .min_by(|a, b| a.1.distance_sq(pointer).total_cmp(&b.1.distance_sq(pointer)));
    let (sample, at) = nearest.filter(|(_, at)| at.distance(pointer) <= REACH)?;
    plot.painter.circle_stroke(at, 4.5, (1.5, plot.colors.text));
    let value = now.series.spell_one(now.series.values[sample]?);
    plot.offer(
        sample,
        &format!("{value}, at {}. Click to open this run.", label_on(axis, now.across[sample])),
    )
}

/// The mean of each stretch, with its interval.
fn trend(plot: &Plot, data: &Plotted, [across, up]: [Scale; 2], ink: Color32, shift: f32) {
    let mut stretches = vec![Vec::new(); across.parts];
    data.series
        .values
        .iter()
        .zip(&data.across)
        .for_each(|(value, x)| stretches[across.part(*x)].extend(value));
    let mut line = Vec::new();
    for (part, numbers) in stretches.iter().enumerate() {
        let Some(estimate) = data.series.estimate(numbers) else { continue };
        let at = |number| {
            plot.at(across.middle(part), up.share(number).clamp(0.0, 1.0)) + vec2(shift, 0.0)
        };
        plot.painter.line_segment([at(estimate.interval.0), at(estimate.interval.1)], (1.0, ink));
        plot.painter.circle_filled(at(estimate.value), 2.2, ink);
        line.push(at(estimate.value));
    }
    plot.painter.line(line, Stroke::new(1.5, ink));
}

pub(super) fn label_on(axis: &Axis, number: f64) -> String {
    axis.labels.get(number as usize).cloned().unwrap_or_else(|| figure(number))
}
