//! The forms for a scenario's timeline and expectations.

use egui::{DragValue, RichText, Sense, Ui};
use greenroom_engine::project::{DeleteJobs, Expr, NewJob, Sort};
use greenroom_engine::{Address, Step, Type, Vocabulary};
use greenroom_sandbox::scenario::{Cue, CueBroadcast, CueSend, CueStep, Expectation, Wall};

use crate::commands::{Command, Picked};
use crate::document::{Level, stem};
use crate::panels::inspector::form::{Form, fields, list_heading};
use crate::widgets::{self, ROW_HEIGHT, Row, colors, icon, picker};

fn seconds(ticks: u64, rate: u32) -> f64 {
    ticks as f64 / f64::from(rate.max(1))
}

fn cue_title(cue: &Cue, rate: u32) -> String {
    format!("Tick {} · {} s", cue.tick, (seconds(cue.tick, rate) * 100.0).round() / 100.0)
}

/// A time, in ticks and in seconds. Either can be changed.
pub(super) fn ticks(ui: &mut Ui, [label, help]: [&str; 2], ticks: &mut u64, least: u64, rate: u32) {
    fields::row(ui, label, help, |ui| {
        ui.horizontal(|ui| {
            let size = [((ui.available_width() - 6.0) / 2.0).clamp(10.0, 84.0), ROW_HEIGHT];
            let field =
                DragValue::new(ticks).range(least..=u64::MAX).clamp_existing_to_range(false);
            widgets::label_for_access(&ui.add_sized(size, field.speed(0.25)), label);
            let mut time = seconds(*ticks, rate);
            let field =
                DragValue::new(&mut time).suffix(" s").speed(0.05).update_while_editing(false);
            let field =
                field.custom_formatter(|time, _| format!("{}", (time * 100.0).round() / 100.0));
            let field = ui.add_sized(size, field);
            widgets::label_for_access(&field, &format!("{label} in seconds"));
            // Leaving the field gives back the rounded text, which must not move the tick.
            if (time * 100.0).round() != (seconds(*ticks, rate) * 100.0).round() {
                *ticks = ((time * f64::from(rate)).round() as u64).max(least);
            }
        });
    });
}

fn step_title(step: &CueStep) -> String {
    let title = match step {
        CueStep::Set(..) => "Set a variable",
        CueStep::Add(..) => "Add to a variable",
        CueStep::Push(..) => "Push onto a list",
        CueStep::Pull(..) => "Pull from a list",
        CueStep::Send(_) => "Send an event",
        CueStep::Broadcast(_) => "Broadcast an event",
        CueStep::Steer(..) => "Steer an agent",
        CueStep::Move(..) => "Move an object",
        CueStep::Remove(_) => "Remove an object",
        CueStep::Stock(..) => "Set a count of items",
        CueStep::AppendJob(_) => "Add a job at the end",
        CueStep::InsertJob(_) => "Add a job at the front",
        CueStep::DeleteJobs(_) => "Delete jobs",
        CueStep::AddWall(_) => "Put up a wall",
        CueStep::RemoveWalls(_) => "Take down walls",
    };
    title.to_owned()
}

fn blank_steps(someone: &str) -> [CueStep; 15] {
    let (mut job, mut delete, mut wall) =
        (NewJob::default(), DeleteJobs::default(), Wall::default());
    (job.to, delete.of, wall.to) = (Some(someone.into()), Some(someone.into()), (1.0, 1.0));
    let (mut send, mut call) = (CueSend::default(), CueBroadcast::default());
    (send.event, send.to) = ("alert".to_owned(), someone.into());
    (call.event, call.radius, call.from) = ("alert".to_owned(), "10".into(), someone.into());
    [
        CueStep::Set(Expr::default(), "true".into()),
        CueStep::Add(Expr::default(), "1".into()),
        CueStep::Push(Expr::default(), someone.into()),
        CueStep::Pull(Expr::default(), someone.into()),
        CueStep::Send(send),
        CueStep::Broadcast(call),
        CueStep::Move(someone.into(), (0.0, 0.0)),
        CueStep::Steer(someone.into(), (1.0, 0.0)),
        CueStep::Remove(someone.into()),
        CueStep::Stock(someone.into(), "money".to_owned(), "1".into()),
        CueStep::AppendJob(job.clone()),
        CueStep::InsertJob(job),
        CueStep::DeleteJobs(delete),
        CueStep::AddWall(wall.clone()),
        CueStep::RemoveWalls(wall),
    ]
}

fn expectation_title(expectation: &Expectation) -> String {
    let title = match expectation {
        Expectation::At(..) => "At a tick",
        Expectation::By(..) => "By a tick",
        Expectation::Always(_) => "Always",
        Expectation::Never(_) => "Never",
    };
    title.to_owned()
}

impl Form<'_, '_> {
    pub(crate) fn timeline(&mut self, ui: &mut Ui, level: &Level, timeline: &mut Vec<Cue>) {
        if list_heading(ui, "Timeline", "What happens from outside, and at which tick.").clicked() {
            let mut cue = Cue::default();
            cue.tick = timeline.last().map_or(0, |last| last.tick).saturating_add(30);
            timeline.push(cue);
        }
        let rate = level.joined.tick_rate;
        self.inherited_cues(ui, level);
        let title = |cue: &Cue| cue_title(cue, rate);
        self.cards(ui, timeline, &Address::TOP.field("timeline"), title, |form, ui, cue, at| {
            ticks(ui, ["Tick", ""], &mut cue.tick, 0, rate);
            form.steps(ui, &mut cue.steps, at);
        });
    }

    pub(super) fn steps(&mut self, ui: &mut Ui, steps: &mut Vec<CueStep>, owner: &Address) {
        let add = list_heading(ui, "Steps", "Applied at once and in order, before anyone thinks.");
        self.cards(ui, steps, &owner.field("steps"), step_title, Self::step);
        let blanks = blank_steps(&self.first_local(owner).unwrap_or_default());
        steps.extend(picker::menu_of(&add, blanks.map(|step| (step_title(&step), step))));
    }

    /// A cue has no id by which it could be overridden, so a click leads to its file.
    fn inherited_cues(&mut self, ui: &mut Ui, level: &Level) {
        for (index, cue) in level.joined.timeline.iter().enumerate() {
            let (path, address) = level.written_at("timeline", index);
            if path == level.path {
                break;
            }
            let title = cue_title(cue, level.joined.tick_rate);
            let row = Row {
                trailing: format!("from {}", stem(path)),
                ..Row::new(icon::GIT_FORK, colors(ui).weak, title)
            };
            let row = row.show(ui, Sense::click()).on_hover_ui(|ui| {
                cue.steps.iter().for_each(|step| _ = ui.label(step_title(step)));
                widgets::hint(ui, &format!("Click to edit it in {}.", stem(path)));
            });
            if row.clicked() {
                self.env.send(Command::Reveal { path: path.to_owned(), address });
            }
        }
    }

    /// An expression for an object, which can also be picked.
    fn object(&mut self, ui: &mut Ui, label: &str, object: &mut Expr, at: &Address) {
        let picked = self.pickable(ui, label, Some(Type::Object), at, |form, ui| {
            form.labelled(ui, label, "", object, at)
        });
        picked.into_iter().for_each(|picked| *object = picked.expr());
    }

    fn step(&mut self, ui: &mut Ui, step: &mut CueStep, at: &Address) {
        let is_about_an_item = matches!(step, CueStep::Push(..) | CueStep::Pull(..));
        match step {
            CueStep::Set(target, value)
            | CueStep::Add(target, value)
            | CueStep::Push(target, value)
            | CueStep::Pull(target, value) => {
                self.labelled(ui, "Variable", "Such as guard.health.", target, &at.index(0));
                let ty = target.0.rsplit_once('.').and_then(|(owner, name)| {
                    let vocabulary = self.document.build().vocabulary();
                    let of = if owner.trim() == "world" {
                        Vocabulary::world_variable
                    } else {
                        Vocabulary::variable
                    };
                    let ty = of(vocabulary, name.trim())?.ty();
                    if is_about_an_item {
                        ty.item()
                    } else {
                        Some(ty).filter(|it| it.item().is_none())
                    }
                });
                let at = &at.index(1);
                let picked = self.pickable(ui, "the value", ty, at, |form, ui| {
                    form.value_for(ui, target, value, at)
                });
                picked.into_iter().for_each(|picked| *value = picked.expr());
            }
            CueStep::Send(send) => {
                self.event(ui, &mut send.event, at);
                self.object(ui, "To", &mut send.to, &at.field("to"));
                self.optional(ui, ["From", "the receiver", ""], &mut send.from, &at.field("from"));
                self.fields(ui, &send.event, &mut send.with, at);
            }
            CueStep::Broadcast(call) => {
                self.event(ui, &mut call.event, at);
                self.object(ui, "From", &mut call.from, &at.field("from"));
                self.labelled(ui, "Radius", "", &mut call.radius, &at.field("radius"));
                self.fields(ui, &call.event, &mut call.with, at);
            }
            CueStep::AppendJob(job) | CueStep::InsertJob(job) => self.new_job(ui, job, at),
            CueStep::DeleteJobs(delete) => self.delete_jobs(ui, delete, at),
            CueStep::AddWall(wall) | CueStep::RemoveWalls(wall) => super::level::wall(ui, wall),
            CueStep::Stock(object, item, count) => {
                let document = self.document;
                let items = || document.index().names(Sort::Item);
                self.object(ui, "Object", object, &at.index(0));
                fields::row(ui, "Item", "", |ui| self.name(ui, "Item", item, &at.index(1), items));
                self.labelled(ui, "Count", "", count, &at.index(2));
            }
            CueStep::Move(object, to) => {
                self.object(ui, "Object", object, &at.index(0));
                let field = |_: &mut Self, ui: &mut Ui| fields::position(ui, "To", to);
                if let Some(Picked::Point(point)) =
                    self.pickable(ui, "To", Some(Type::Point), &at.index(1), field)
                {
                    *to = point;
                }
            }
            CueStep::Steer(object, to) => {
                self.object(ui, "Object", object, &at.index(0));
                fields::position(ui, "To", to);
            }
            CueStep::Remove(object) => self.object(ui, "Object", object, at),
        }
    }

    pub(crate) fn expectations(&mut self, ui: &mut Ui, rate: u32, list: &mut Vec<Expectation>) {
        let add = list_heading(
            ui,
            "Expectations",
            "What must be true of a run. greenroom test checks them all.",
        );
        let (at, tick) = (Address::TOP.field("expect"), self.env.debugger.tick().saturating_sub(1));
        self.cards(ui, list, &at, expectation_title, |form, ui, expectation, at| {
            match expectation {
                Expectation::At(tick, condition) | Expectation::By(tick, condition) => {
                    ticks(ui, ["Tick", ""], tick, 0, rate);
                    form.expr(ui, "Expectation", "a condition", condition, &at.index(1));
                }
                Expectation::Always(condition) | Expectation::Never(condition) => {
                    form.expr(ui, "Expectation", "a condition", condition, at);
                }
            }
            if let Some((_, Step::Index(index))) = at.split_last() {
                form.verdict(ui, *index);
            }
        });
        let blank = Expr::default;
        let kinds = [
            Expectation::At(tick, blank()),
            Expectation::By(tick, blank()),
            Expectation::Always(blank()),
            Expectation::Never(blank()),
        ];
        if let Some(added) =
            picker::menu_of(&add, kinds.map(|kind| (expectation_title(&kind), kind)))
        {
            let has_tick = matches!(added, Expectation::At(..) | Expectation::By(..));
            let at = at.index(list.len());
            self.focus_next(ui, &if has_tick { at.index(1) } else { at });
            list.push(added);
        }
    }

    fn verdict(&self, ui: &mut Ui, index: usize) {
        if self.env.debugger.sandbox().scenario() != Some(crate::document::stem(&self.path)) {
            return;
        }
        let (glyph, words, color) = match self.env.debugger.sandbox().expectation_is_met(index) {
            Some(true) => (icon::CHECK_CIRCLE, "Met in this run", colors(ui).green),
            Some(false) => (icon::X_CIRCLE, "Failed in this run", colors(ui).red),
            None => return,
        };
        ui.label(RichText::new(format!("{glyph} {words}")).small().color(color));
    }
}
