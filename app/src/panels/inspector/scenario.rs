//! The forms for a scenario and the things in its level.

use egui::{Sense, Ui};
use greenroom_engine::Address;
use greenroom_engine::project::Kind;
use greenroom_sandbox::scenario::{Scenario, Spawn};

use super::form::{self, Form, row};
use crate::document::names::{Space, Symbol};
use crate::panels::{Command, Part, sandbox};
use crate::widgets::{self, Row};

impl Form<'_, '_> {
    pub(crate) fn scenario(&mut self, ui: &mut Ui, scenario: &mut Scenario, part: &Part) {
        let top = &Address::TOP;
        if *part != Part::File
            && ui.link(format!("‹ All of {}", crate::document::stem(&self.path))).clicked()
        {
            self.env.send(Command::Open(self.path.clone()));
        }
        match *part {
            Part::Spawn(index) => {
                let at = top.field("spawns").index(index);
                scenario
                    .spawns
                    .get_mut(index)
                    .into_iter()
                    .for_each(|spawn| self.spawn(ui, spawn, &at));
            }
            Part::Wall(index) => {
                if let Some(wall) = scenario.walls.get_mut(index) {
                    form::position(ui, "From", &mut wall.from);
                    form::position(ui, "To", &mut wall.to);
                }
            }
            _ => self.whole_scenario(ui, scenario),
        }
    }

    fn whole_scenario(&mut self, ui: &mut Ui, scenario: &mut Scenario) {
        let top = &Address::TOP;
        self.note(ui, &mut scenario.note, top);
        form::number(
            ui,
            "Seed",
            "The same seed always gives the same run.",
            &mut scenario.seed,
            0.0,
        );
        form::number(ui, "Tick rate", "Ticks a second.", &mut scenario.tick_rate, 1.0);
        form::number(
            ui,
            "Ticks",
            "The length of a test run. Here, Play goes on past it.",
            &mut scenario.ticks,
            1.0,
        );
        ui.separator();
        widgets::heading(ui, "Spawns", "Who is there at the start.", |_| ());
        if scenario.spawns.is_empty() {
            widgets::hint(ui, "Drag an actor from the project into the sandbox.");
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, spawn) in scenario.spawns.iter().enumerate() {
                let (glyph, color) = sandbox::look_of(self.document, &spawn.actor);
                let trailing = spawn.count.map(|count| format!("× {count}")).unwrap_or_default();
                let row = Row {
                    detail: spawn.actor.clone(),
                    trailing,
                    ..Row::new(glyph, color, &spawn.id)
                };
                if row.show(ui, Sense::click()).clicked() {
                    self.env.select(&self.path, Part::Spawn(index));
                }
            }
        });
        ui.separator();
        self.timeline(ui, &mut scenario.timeline);
        ui.separator();
        self.expectations(ui, &mut scenario.expect);
    }

    fn spawn(&mut self, ui: &mut Ui, spawn: &mut Spawn, at: &Address) {
        let (document, symbol) =
            (self.document, Symbol::new(Space::Local(self.path.clone()), &spawn.id));
        row(ui, "Id", "Its name in this scenario's expressions.", |ui| {
            self.symbol(ui, "Id", symbol)
        });
        row(ui, "Actor", "", |ui| {
            self.name(ui, "Actor", &mut spawn.actor, &at.field("actor"), || {
                document.names_of(Kind::Actor)
            });
        });
        self.note(ui, &mut spawn.note, at);
        form::position(ui, "At", &mut spawn.at);
        form::number(ui, "Facing", "Degrees clockwise from the right.", &mut spawn.facing, -360.0);
        let mut count = spawn.count.unwrap_or(1);
        form::number(
            ui,
            "Count",
            "More than one makes a crowd, named id_1, id_2 and so on.",
            &mut count,
            1.0,
        );
        if count != spawn.count.unwrap_or(1) {
            spawn.count = (count > 1).then_some(count);
        }
        if spawn.count.is_some() || spawn.spread.is_some() {
            let spread = ["Spread", "0", "The radius within which the crowd is scattered."];
            self.optional(ui, spread, &mut spawn.spread, &at.field("spread"));
        }
        ui.separator();
        self.variables(
            ui,
            "Values that replace the actor's first ones.",
            None,
            &mut spawn.vars,
            at,
        );
    }
}
