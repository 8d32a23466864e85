//! The form for a scenario as a whole.

use egui::{Sense, Ui};
use greenroom_engine::Address;
use greenroom_sandbox::scenario::{Scenario, Tiles};

use crate::commands::Part;
use crate::document::stem;
use crate::panels::common::look_of;
use crate::panels::inspector::form::{Form, fields};
use crate::widgets::{self, Row, colors, icon};

impl Form<'_, '_> {
    pub(crate) fn scenario(&mut self, ui: &mut Ui, scenario: &mut Scenario, part: &Part) {
        if *part != Part::File {
            if ui.link(format!("‹ All of {}", stem(&self.path))).clicked() {
                self.env.select(&self.path, Part::File);
            }
            self.problems.retain(|problem| Part::of_level(&problem.address).as_ref() == Some(part));
            self.part_of_level(ui, scenario, part);
            return;
        }
        self.note(ui, &mut scenario.note, &Address::TOP);
        let help = "It starts from that scenario's level and timeline, without its expectations.";
        self.extends(ui, greenroom_engine::project::Kind::Scenario, help, &mut scenario.extends);
        let joined = self
            .document
            .build()
            .scenario(stem(&self.path))
            .filter(|_| !scenario.extends.is_empty());
        let Scenario { seed, tick_rate, ticks, tiles: tiling, .. } = joined.unwrap_or(scenario);
        let before = (*seed, *tick_rate, *ticks, tiling.clone());
        let mut edited = before.clone();
        fields::number(ui, "Seed", "The same seed always gives the same run.", &mut edited.0, 0.0);
        fields::number(ui, "Tick rate", "Ticks a second.", &mut edited.1, 1.0);
        fields::number(
            ui,
            "Ticks",
            "The length of a test run. Here, Play goes on past it.",
            &mut edited.2,
            1.0,
        );
        tiles(ui, &mut edited.3);
        if edited.0 != before.0 {
            scenario.seed = edited.0;
            scenario.give("seed");
        }
        if edited.1 != before.1 {
            scenario.tick_rate = edited.1;
            scenario.give("tick_rate");
        }
        if edited.2 != before.2 {
            scenario.ticks = edited.2;
            scenario.give("ticks");
        }
        if edited.3 != before.3 {
            scenario.tiles = edited.3;
            scenario.give("tiles");
        }

        ui.separator();
        self.timeline(ui, &mut scenario.timeline);
        ui.separator();
        self.expectations(ui, &mut scenario.expect);
        ui.separator();
        self.cast(ui, scenario);
    }

    /// All that has an id, as a way to select it.
    fn cast(&mut self, ui: &mut Ui, scenario: &Scenario) {
        widgets::heading(ui, "In the level", "What expressions here can name.", |_| ());
        if scenario.spawns.is_empty() {
            widgets::hint(ui, "Drag an actor from the project into the sandbox.");
        }
        let (document, teal) = (self.document, colors(ui).teal);
        let spawns = scenario.spawns.iter().enumerate().map(|(index, spawn)| {
            let (glyph, color) = look_of(document, &spawn.actor);
            let trailing = spawn.count.map(|count| format!("× {count}")).unwrap_or_default();
            (
                Part::Spawn(index),
                Row { detail: spawn.actor.clone(), trailing, ..Row::new(glyph, color, &spawn.id) },
            )
        });
        let zones = scenario
            .zones
            .iter()
            .enumerate()
            .map(|(index, it)| (Part::Zone(index), Row::new(icon::SELECTION, teal, &it.id)));
        let paths = scenario
            .paths
            .iter()
            .enumerate()
            .map(|(index, it)| (Part::Path(index), Row::new(icon::BEZIER_CURVE, teal, &it.id)));
        ui.spacing_mut().item_spacing.y = 0.0;
        for (part, row) in spawns.chain(zones).chain(paths) {
            if row.show(ui, Sense::click()).clicked() {
                self.env.select(&self.path, part);
            }
        }
    }
}

fn tiles(ui: &mut Ui, tiles: &mut Option<Tiles>) {
    let mut is_tiled = tiles.is_some();
    fields::flag(
        ui,
        "Tiled",
        "Repeats the whole level in a grid, to try a large population.",
        &mut is_tiled,
    );
    *tiles = is_tiled.then(|| {
        tiles.take().unwrap_or_else(|| {
            let mut fresh = Tiles::default();
            (fresh.columns, fresh.size) = (2, (50.0, 50.0));
            fresh
        })
    });
    if let Some(tiles) = tiles {
        fields::number(ui, "Columns", "", &mut tiles.columns, 1.0);
        fields::number(ui, "Rows", "", &mut tiles.rows, 1.0);
        fields::position(ui, "Tile size", &mut tiles.size);
    }
}
