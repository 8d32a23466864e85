//! The form for a scenario as a whole.

use egui::{Sense, Ui};
use greenroom_engine::Address;
use greenroom_sandbox::scenario::{Scenario, Tiles};

use super::level::address_of;
use super::script;
use crate::commands::Part;
use crate::document::{Level, stem};
use crate::panels::common::look_of;
use crate::panels::inspector::form::{Form, fields};
use crate::widgets::{self, Row, colors, icon};

impl Form<'_, '_> {
    pub(crate) fn scenario(&mut self, ui: &mut Ui, scenario: &mut Scenario, part: &Part) {
        let Some(level) = self.document.level(&self.path) else { return };
        if *part != Part::File {
            if ui.link(format!("‹ All of {}", stem(&self.path))).clicked() {
                self.env.select(&self.path, Part::File);
            }
            let mut edited = level.joined.clone();
            let places: Vec<_> =
                part.each().iter().filter_map(|it| address_of(&level, it)).collect();
            self.problems.retain(|it| {
                it.address.ancestors().chain([&it.address]).any(|at| places.contains(at))
            });
            match part {
                Part::Several(parts) => self.parts_of_level(ui, &level, &mut edited, parts),
                _ => _ = self.part_of_level(ui, &level, &mut edited, part),
            }
            *scenario = level.written(&edited);
            return;
        }
        self.note(ui, &mut scenario.note, &Address::TOP);
        let help = "It starts from that scenario's level and timeline, without what it expects, varies and measures.";
        self.extends(ui, greenroom_engine::project::Kind::Scenario, help, &mut scenario.extends);
        let Scenario { seed, tick_rate, ticks, tiles: tiling, .. } = &level.joined;
        let before = (*seed, *tick_rate, *ticks, tiling.clone());
        let mut edited = before.clone();
        fields::number(ui, "Seed", "The same seed always gives the same run.", &mut edited.0, 0.0);
        fields::number(ui, "Tick rate", "Ticks a second.", &mut edited.1, 1.0);
        let length = ["Ticks", "The length of a test run. Here, Play goes on past it."];
        script::ticks(ui, length, &mut edited.2, 1, *tick_rate);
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
        self.timeline(ui, &level, &mut scenario.timeline);
        ui.separator();
        self.expectations(ui, *tick_rate, &mut scenario.expect);
        ui.separator();
        self.vary(ui, &level.joined, &mut scenario.vary);
        self.measures(ui, &mut scenario.measure);
        ui.separator();
        self.cast(ui, &level);
    }

    /// All that has an id, as a way to select it.
    fn cast(&mut self, ui: &mut Ui, level: &Level) {
        widgets::heading(ui, "In the level", "What expressions here can name.", |_| ());
        if level.joined.spawns.is_empty() {
            widgets::hint(ui, "Drag an actor from the project into the sandbox.");
        }
        let parts = Part::all_in(&level.joined).filter(|it| !matches!(it, Part::Wall(_)));
        self.rows_of_level(ui, level, parts);
    }

    /// A line for each part, which selects it.
    pub(super) fn rows_of_level(
        &mut self,
        ui: &mut Ui,
        level: &Level,
        parts: impl Iterator<Item = Part>,
    ) {
        let (teal, scenario) = (colors(ui).teal, &level.joined);
        ui.spacing_mut().item_spacing.y = 0.0;
        for part in parts {
            let Some((id, (list, index))) = part.id_in(scenario).zip(part.entry()) else {
                continue;
            };
            let mut row = match part {
                Part::Spawn(index) => {
                    let spawn = &scenario.spawns[index];
                    let (glyph, color) = look_of(self.document, &spawn.actor);
                    let count = spawn.count.map(|count| format!(" × {count}")).unwrap_or_default();
                    let detail = format!("{}{count}", spawn.actor);
                    Row { detail, ..Row::new(glyph, colors(ui).legible(color), id) }
                }
                Part::Zone(_) => Row::new(icon::SELECTION, teal, id),
                _ => Row::new(icon::BEZIER_CURVE, teal, id),
            };
            let (path, _) = level.written_at(list, index);
            if path != level.path {
                row.trailing = format!("from {}", stem(path));
            }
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
