//! The forms for the things in a scenario's level.

use egui::Ui;
use greenroom_engine::Address;
use greenroom_engine::project::Kind;
use greenroom_sandbox::scenario::{Path, Scenario, Spawn, Wall, Zone};

use crate::commands::Part;
use crate::document::{Space, Symbol};
use crate::panels::inspector::form::{Form, fields, list_heading, row};
use crate::widgets::{Choice, Picker, picker};

const OWN_VARIABLES: &str = "Values that replace the actor's first ones.";
const OWN_ITEMS: &str = "Counts that replace the actor's.";

pub(crate) fn wall(ui: &mut Ui, wall: &mut Wall) {
    fields::position(ui, "From", &mut wall.from);
    fields::position(ui, "To", &mut wall.to);
}

impl Form<'_, '_> {
    /// `None` if the level has no such part.
    pub(crate) fn part_of_level(
        &mut self,
        ui: &mut Ui,
        scenario: &mut Scenario,
        part: &Part,
    ) -> Option<()> {
        let at = |list, index| Address::TOP.field(list).index(index);
        match *part {
            Part::Spawn(index) => {
                self.spawn(ui, scenario.spawns.get_mut(index)?, &at("spawns", index))
            }
            Part::Wall(index) => wall(ui, scenario.walls.get_mut(index)?),
            Part::Zone(index) => self.zone(ui, scenario.zones.get_mut(index)?, &at("zones", index)),
            Part::Path(index) => {
                self.curve(ui, scenario.paths.get_mut(index)?, &at("paths", index))
            }
            _ => return None,
        }
        Some(())
    }

    fn id_in_level(&mut self, ui: &mut Ui, id: &str) {
        let symbol = Symbol::new(Space::Local(self.path.clone()), id);
        row(ui, "Id", "Its name in this scenario's expressions.", |ui| {
            self.symbol(ui, "Id", symbol)
        });
    }

    fn spawn(&mut self, ui: &mut Ui, spawn: &mut Spawn, at: &Address) {
        let document = self.document;
        self.id_in_level(ui, &spawn.id);
        row(ui, "Actor", "", |ui| {
            self.name(ui, "Actor", &mut spawn.actor, &at.field("actor"), || {
                document.names_of(Kind::Actor)
            });
        });
        self.note(ui, &mut spawn.note, at);
        fields::position(ui, "At", &mut spawn.at);
        fields::number(
            ui,
            "Facing",
            "Degrees clockwise from the right.",
            &mut spawn.facing,
            -360.0,
        );
        fields::number(ui, "Arrives at", "The tick in which it comes on.", &mut spawn.tick, 0.0);
        fields::count(
            ui,
            "Count",
            "More than one makes a crowd, named id_1, id_2 and so on.",
            &mut spawn.count,
        );
        if spawn.count.is_some() || spawn.spread.is_some() || spawn.every > 0 {
            let spread = ["Spread", "0", "The radius within which the crowd is scattered."];
            self.optional(ui, spread, &mut spawn.spread, &at.field("spread"));
            fields::number(
                ui,
                "One every",
                "Ticks from one arrival to the next.",
                &mut spawn.every,
                0.0,
            );
        }
        fields::optional_number(
            ui,
            "Think every",
            "Ticks between its thinks, if not as its actor says.",
            &mut spawn.think_every,
            1,
        );
        ui.separator();
        self.variables(ui, OWN_VARIABLES, None, &mut spawn.vars, at);
        self.items(ui, OWN_ITEMS, &mut spawn.items, at);
    }

    fn zone(&mut self, ui: &mut Ui, zone: &mut Zone, at: &Address) {
        self.id_in_level(ui, &zone.id);
        let choices = || {
            let actors = picker::names(self.document.names_of(Kind::Actor));
            Picker::new([Choice::plain("None", String::new())].into_iter().chain(actors).collect())
        };
        let current = if zone.actor.is_empty() { "None" } else { &zone.actor };
        let help = "An actor gives it tags, variables and offers.";
        if let Some(actor) =
            row(ui, "Actor", help, |ui| picker::dropdown(ui, "Actor", current, choices))
        {
            zone.actor = actor;
        }
        fields::position(ui, "From", &mut zone.from);
        fields::position(ui, "To", &mut zone.to);
        ui.separator();
        self.variables(ui, OWN_VARIABLES, None, &mut zone.vars, at);
        self.items(ui, OWN_ITEMS, &mut zone.items, at);
    }

    fn curve(&mut self, ui: &mut Ui, path: &mut Path, at: &Address) {
        self.id_in_level(ui, &path.id);
        fields::flag(ui, "Closed", "It leads back to its first point.", &mut path.closed);
        if list_heading(
            ui,
            "Points",
            "The curve passes through each. They can be dragged in the sandbox.",
        )
        .clicked()
        {
            path.points.push(path.points.last().map_or((0.0, 0.0), |(x, y)| (x + 2.0, *y)));
        }
        self.lines(ui, "Points", &mut path.points, &at.field("points"), |_, ui, point, _| {
            fields::coordinates(ui, point)
        });
    }
}
