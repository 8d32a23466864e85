//! What the scenario varies, and what else it might.

use egui::{CollapsingHeader, Sense, Ui};
use greenroom_engine::project::Kind;
use greenroom_sandbox::scenario::Vary;

use crate::commands::{Env, MenuCommand, Pane, Part};
use crate::debugger::SearchKind;
use crate::document::{Edit, Model};
use crate::widgets::{self, Row, colors, icon};

#[derive(Default)]
pub(super) struct List {
    /// With the file and the build's revision that they are for.
    suggestions: Option<((String, u64), Vec<Vary>)>,
}

impl List {
    pub(super) fn show(&mut self, ui: &mut Ui, env: &mut Env, kind: SearchKind) {
        let (document, name) =
            (env.document, env.debugger.sandbox().scenario().unwrap_or_default());
        let Some(level) =
            document.path_of(Kind::Scenario, name).and_then(|path| document.level(path))
        else {
            return;
        };
        let scenario = &level.own;
        let mut is_editing = widgets::heading(ui, &format!("What varies in {name}"), "", |ui| {
            ui.link("Edit").clicked()
        });
        if scenario.vary.is_empty() {
            widgets::hint(ui, "Only the seed. Add something that a player or the game could do.");
        }
        if kind == SearchKind::Explore && scenario.expect.is_empty() {
            widgets::hint(ui, "It has no expectations. Add a Never for what must not happen.");
        } else if kind == SearchKind::Sweep && scenario.measure.is_empty() {
            widgets::hint(ui, "It has no measures. Add one for each number that you want plotted.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for vary in &scenario.vary {
            is_editing |= Row::new(icon::SHUFFLE, colors(ui).teal, vary.to_string())
                .show(ui, Sense::click())
                .clicked();
        }
        if is_editing {
            env.select(&level.path, Part::File);
            env.send(MenuCommand::Show(Pane::Inspector));
        }
        ui.add_space(6.0);
        let header = CollapsingHeader::new("Suggestions")
            .id_salt(&level.path)
            .default_open(scenario.vary.is_empty());
        header.show_unindented(ui, |ui| {
            let key = (level.path.clone(), document.build_revision());
            self.suggestions.take_if(|(known, _)| *known != key);
            let (_, all) =
                self.suggestions.get_or_insert_with(|| (key, document.build().suggest_vary(name)));
            let mut added = Vec::new();
            ui.horizontal(|ui| {
                widgets::hint(
                    ui,
                    if all.is_empty() { "None is left." } else { "From what its agents read." },
                );
                if all.len() > 1 && ui.link("Add them all").clicked() {
                    added.clone_from(all);
                }
            });
            let is_clicked = |vary: &&Vary| {
                Row::new(icon::PLUS, colors(ui).weak, vary.to_string())
                    .show(ui, Sense::click())
                    .clicked()
            };
            added.extend(all.iter().filter(is_clicked).cloned());
            if !added.is_empty() {
                let mut edited = scenario.clone();
                edited.vary.extend(added);
                env.edit(Edit::replace(&level.path, Model::Scenario(edited)));
            }
        });
    }
}
