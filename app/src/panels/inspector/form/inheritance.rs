//! The field by which an actor or a scenario starts from another.

use egui::Ui;
use greenroom_engine::Address;
use greenroom_engine::project::Kind;

use super::draft::Form;
use super::fields::row;
use crate::document::stem;
use crate::widgets::picker::{self, Choice, Picker};

impl Form<'_, '_> {
    pub(crate) fn extends(&mut self, ui: &mut Ui, kind: Kind, help: &str, parent: &mut String) {
        const NOTHING: &str = "Nothing";
        let choices = || {
            let others =
                self.document.names_of(kind).into_iter().filter(|name| *name != stem(&self.path));
            Picker::new(
                [Choice::plain(NOTHING, String::new())]
                    .into_iter()
                    .chain(picker::names(others))
                    .collect(),
            )
        };
        let current = if parent.is_empty() { NOTHING } else { parent.as_str() };
        if let Some(picked) =
            row(ui, "Extends", help, |ui| picker::dropdown(ui, "Extends", current, choices))
        {
            *parent = picked;
        }
        self.problems_at(ui, &Address::TOP.field("extends"));
    }
}
