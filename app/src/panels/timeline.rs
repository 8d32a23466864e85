//! The selected agent's past: a lane for each depth of its tree, its events, and plots of its
//! variables. A click or drag goes to that tick.

use std::collections::BTreeSet;

use egui::emath::remap;
use egui::{
    Align2, FontId, Painter, Rangef, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType,
    pos2, vec2,
};
use greenroom_engine::ObjectId;

use crate::commands::{Env, MenuCommand};
use crate::debugger::{AgentLog, Control, Input, Recording, describe_change};
use crate::panels::common::ending_color;
use crate::widgets::{self, Colors, colors, icon, one_line, picker};

const LANE_HEIGHT: f32 = 17.0;
const RULER_HEIGHT: f32 = 30.0;
const PLOT_HEIGHT: f32 = 38.0;

#[derive(Default)]
pub(crate) struct Timeline {
    /// The ticks in view, once the designer has zoomed in.
    window: Option<Rangef>,
    /// Variables whose plot is shown, or hidden, against the rule that those that change are.
    toggled: BTreeSet<String>,
}

/// One variable, at the ticks of the snapshots.
struct Series<'a> {
    name: &'a str,
    points: Vec<(f32, f32)>,
    range: Rangef,
}

struct Chart<'a> {
    painter: &'a Painter,
    colors: &'a Colors,
    rect: Rect,
    ticks: Rangef,
    pointer: Option<egui::Pos2>,
    /// What the pointer is on.
    tooltip: Option<String>,
}

impl Timeline {
    pub(crate) fn show(&mut self, ui: &mut Ui, env: &mut Env) {
        let debugger = env.debugger;
        if !debugger.can().has_moments {
            let advice = "Only the sandbox has a timeline. The slider above scrubs a recording.";
            return widgets::empty_state(ui, icon::CLOCK_COUNTER_CLOCKWISE, advice);
        }
        let Some((recording, agent)) = debugger
            .sandbox()
            .recording()
            .filter(|it| it.end() > 0)
            .zip(debugger.sandbox().selected())
        else {
            return widgets::empty_state(
                ui,
                icon::CLOCK_COUNTER_CLOCKWISE,
                "Play, and the selected agent's past shows here. Click in it to go back.",
            );
        };
        let mut plots = series(recording, agent.id());
        widgets::heading(
            ui,
            agent.name(),
            "Ctrl and the wheel zoom; a drag with the right button pans.",
            |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let button = widgets::icon_button(ui, icon::CHART_LINE, "Choose the plots");
                if let Some(name) =
                    picker::menu_of(&button, plots.iter().map(|it| (it.name, it.name)))
                    && !self.toggled.remove(name)
                {
                    self.toggled.insert(name.to_owned());
                }
                [MenuCommand::NextChange, MenuCommand::PreviousChange]
                    .into_iter()
                    .for_each(|menu_command| env.tool(ui, menu_command));
            },
        );
        plots.retain(|it| (it.range.span() > 0.0) != self.toggled.contains(it.name));
        let nothing = AgentLog::default();
        let agent_log = recording.event_log().agent_log(agent.id()).unwrap_or(&nothing);
        let lanes = f32::from(agent_log.spans.iter().map(|span| span.lane + 1).max().unwrap_or(0));
        let plots_top = RULER_HEIGHT + lanes * LANE_HEIGHT + 6.0;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let size = vec2(
                ui.available_width(),
                (plots_top + plots.len() as f32 * PLOT_HEIGHT).max(ui.available_height() - 2.0),
            );
            let (view, painter) = ui.allocate_painter(size, Sense::CLICK | Sense::DRAG);
            view.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Timeline view"));
            let ticks = self.steer(&view, recording.end().max(30) as f32);
            let mut chart = Chart {
                painter: &painter,
                colors: colors(ui),
                rect: view.rect,
                ticks,
                pointer: view.hover_pos(),
                tooltip: None,
            };
            chart.ruler(recording.now().scenario().tick_rate as f32);
            chart.lanes(recording, agent_log);
            chart.marks(recording, agent_log);
            for (index, plot) in plots.iter().enumerate() {
                chart.plot(plot, view.rect.top() + plots_top + index as f32 * PLOT_HEIGHT);
            }
            painter.vline(
                chart.x(debugger.sandbox().wanted_tick()),
                view.rect.y_range(),
                (1.5, chart.colors.text),
            );
            if let Some(pointer) = view
                .interact_pointer_pos()
                .filter(|_| view.clicked() || view.dragged_by(egui::PointerButton::Primary))
            {
                let ticks = (remap(pointer.x, view.rect.x_range(), ticks).round() as u64)
                    .min(recording.end());
                if ticks != debugger.sandbox().wanted_tick() {
                    env.send(Control::Seek(ticks));
                }
            }
            chart
                .tooltip
                .into_iter()
                .for_each(|words| drop(view.clone().on_hover_text_at_pointer(words)));
        });
    }

    fn steer(&mut self, view: &Response, end: f32) -> Rangef {
        let whole = Rangef::new(0.0, end);
        let mut ticks = self.window.unwrap_or(whole);
        if let Some(pointer) = view.hover_pos() {
            let (pivot, zoom) = (
                remap(pointer.x, view.rect.x_range(), ticks),
                view.ctx.input(|it| it.zoom_delta()),
            );
            let zoom = zoom.min(ticks.span() / 10.0);
            ticks =
                Rangef::new(pivot - (pivot - ticks.min) / zoom, pivot + (ticks.max - pivot) / zoom);
        }
        let pan = if view.dragged_by(egui::PointerButton::Secondary) {
            view.drag_delta().x / view.rect.width().max(1.0)
        } else {
            0.0
        };
        let start = (ticks.min - pan * ticks.span()).min(end - ticks.span()).max(0.0);
        self.window = (ticks.span() < end - 0.5).then(|| Rangef::new(start, start + ticks.span()));
        self.window.unwrap_or(whole)
    }
}

fn series(recording: &Recording, agent: ObjectId) -> Vec<Series<'_>> {
    let numbers =
        recording.now().world().variables(agent).filter(|(_, value)| value.number().is_some());
    let of = |name| {
        let points = recording.snapshots().filter_map(|run| {
            let value = run.world().get(agent, run.world().program().variable(name)?).number()?;
            Some((run.tick() as f32, value as f32))
        });
        let points: Vec<_> = points.collect();
        let range = points
            .iter()
            .fold(Rangef::NOTHING, |all, (_, it)| Rangef::new(all.min.min(*it), all.max.max(*it)));
        Series { name, points, range }
    };
    numbers.map(|(name, _)| of(name)).collect()
}

impl Chart<'_> {
    fn x(&self, tick: u64) -> f32 {
        remap(tick as f32, self.ticks, self.rect.x_range().shrink(1.0))
    }

    fn explain(&mut self, area: Rect, words: impl FnOnce() -> String) {
        if self.pointer.is_some_and(|pointer| area.contains(pointer)) {
            self.tooltip = Some(words());
        }
    }

    fn ruler(&self, tick_rate: f32) {
        let least = self.ticks.span() / tick_rate * 56.0 / self.rect.width().max(56.0);
        let power = 10.0_f32.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * power)
            .into_iter()
            .find(|it| *it >= least)
            .unwrap_or(10.0 * power);
        for index in (self.ticks.min / tick_rate / step).ceil() as u32
            ..=(self.ticks.max / tick_rate / step) as u32
        {
            let seconds = (index as f32 * step * 1000.0).round() / 1000.0;
            let x = self.x((seconds * tick_rate).round() as u64);
            self.painter.vline(x, self.rect.y_range(), (1.0, self.colors.line));
            self.painter.text(
                pos2(x + 3.0, self.rect.top()),
                Align2::LEFT_TOP,
                format!("{seconds} s"),
                FontId::proportional(10.0),
                self.colors.weak,
            );
        }
    }

    /// A span shows from the state after the tick in which it started.
    fn lanes(&mut self, recording: &Recording, agent_log: &AgentLog) {
        let mut drawn_up_to = std::collections::HashMap::new();
        for span in &agent_log.spans {
            let (left, right) = (
                self.x(span.start + 1),
                self.x(span.end.map_or(recording.end(), |(tick, _)| tick + 1)),
            );
            let reached = drawn_up_to.entry(span.lane).or_insert(f32::MIN);
            if right < self.rect.left() || left > self.rect.right() || right < *reached + 0.5 {
                continue;
            }
            *reached = right;
            let (name, top) = (
                recording.event_log().name(span.name),
                self.rect.top() + RULER_HEIGHT + f32::from(span.lane) * LANE_HEIGHT,
            );
            let bar = Rect::from_x_y_ranges(
                left.max(self.rect.left())..=(right - 1.0).max(left + 1.0),
                top..=top + LANE_HEIGHT - 2.0,
            );
            self.painter.rect_filled(
                bar,
                2.0,
                self.colors.panel.lerp_to_gamma(self.colors.active, 0.3),
            );
            span.end.into_iter().for_each(|(_, ending)| {
                _ = self.painter.vline(
                    bar.right() - 0.5,
                    bar.y_range(),
                    (1.5, ending_color(ending, self.colors)),
                )
            });
            if bar.width() > 22.0 {
                let text = one_line(
                    self.painter,
                    name,
                    FontId::proportional(10.5),
                    self.colors.text,
                    bar.width() - 6.0,
                );
                self.painter.galley(bar.min + vec2(4.0, 1.0), text, self.colors.text);
            }
            let ending = || {
                span.end.map(|(tick, how)| {
                    format!(", and {} in tick {tick}", describe_change(Some(how)))
                })
            };
            self.explain(bar.expand2(vec2(1.0, 0.0)), || {
                format!("{name} starts in tick {}{}", span.start, ending().unwrap_or_default())
            });
        }
    }

    fn marks(&mut self, recording: &Recording, agent_log: &AgentLog) {
        let (y, mut last_x) = (self.rect.top() + RULER_HEIGHT - 9.0, f32::MIN);
        for heard in &agent_log.heard {
            let at = pos2(self.x(heard.tick + 1), y);
            if at.x > last_x + 2.0 && self.rect.contains(at) {
                last_x = at.x;
                self.painter.circle_filled(at, 2.5, self.colors.yellow);
                let sender = || recording.now().name_of(heard.sender).unwrap_or("someone");
                let words = || {
                    format!(
                        "Hears {} from {} in tick {}",
                        recording.event_log().name(heard.event),
                        sender(),
                        heard.tick
                    )
                };
                self.explain(Rect::from_pos(at).expand(4.0), words);
            }
        }
        for (tick, input) in recording.inputs() {
            let (glyph, what) = if matches!(input, Input::Edit(_)) {
                (icon::PENCIL_SIMPLE, "An edit")
            } else {
                (icon::HAND_POINTING, "A poke")
            };
            let at = pos2(self.x(tick + 1), y);
            let area = self.painter.text(
                at,
                Align2::CENTER_CENTER,
                glyph,
                FontId::proportional(12.0),
                self.colors.accent,
            );
            self.explain(area, || format!("{what}, before tick {tick}"));
        }
    }

    fn plot(&self, series: &Series, top: f32) {
        let heights = Rangef::new(top + PLOT_HEIGHT - 4.0, top + 12.0);
        let values =
            if series.range.span() > 0.0 { series.range } else { series.range.expand(1.0) };
        let line = series
            .points
            .iter()
            .map(|(tick, value)| pos2(self.x(*tick as u64), remap(*value, values, heights)));
        self.painter.line(line.collect(), (1.3, self.colors.teal));
        let title = format!("{}  {:.0} to {:.0}", series.name, series.range.min, series.range.max);
        self.painter.text(
            pos2(self.rect.left() + 3.0, top),
            Align2::LEFT_TOP,
            title,
            FontId::proportional(10.0),
            self.colors.weak,
        );
    }
}

/// The whole run as a slider, `width` wide.
pub(crate) fn scrubber(ui: &mut Ui, env: &mut Env, width: f32) {
    let (now, end) = env.debugger.source().extent();
    let (rect, response) =
        ui.allocate_exact_size(vec2(width.max(40.0), 24.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, now as f64, "Time"));
    let (colors, track) = (colors(ui), rect.shrink2(vec2(7.0, 10.0)));
    let x = track.left() + track.width() * (now as f32 / end.max(now).max(1) as f32);
    ui.painter().rect_filled(track, 2.0, colors.line);
    ui.painter().rect_filled(track.with_max_x(x), 2.0, colors.accent.gamma_multiply(0.6));
    ui.painter().circle_filled(
        pos2(x, track.center().y),
        5.5,
        if end > 0 { colors.text } else { colors.wire },
    );
    if let Some(pointer) = response.on_hover_text("Drag to go back in time.").interact_pointer_pos()
    {
        let ticks = (((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * end as f32)
            .round() as u64;
        if ticks != now {
            env.send(Control::Seek(ticks));
        }
    }
}
