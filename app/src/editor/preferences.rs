//! What the editor remembers between runs, whatever the project.

use std::fs;
use std::path::{Path, PathBuf};

use egui_tiles::Tree;
use serde::{Deserialize, Serialize};

use super::dock;
use crate::document::write_atomically;
use crate::panels::Pane;

const FILE_NAME: &str = "preferences.json";
const MOST_RECENT: usize = 6;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub recent: Vec<PathBuf>,
    pub light_theme: bool,
    pub dock: Tree<Pane>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { recent: Vec::new(), light_theme: false, dock: dock::standard() }
    }
}

impl Preferences {
    /// Whatever cannot be read falls back to its default.
    pub(crate) fn load(folder: &Path) -> Self {
        let stored = fs::read(folder.join(FILE_NAME))
            .ok()
            .and_then(|text| serde_json::from_slice(&text).ok());
        let mut preferences: Self = stored.unwrap_or_default();
        if Pane::ALL.iter().any(|pane| preferences.dock.tiles.find_pane(pane).is_none()) {
            preferences.dock = dock::standard();
        }
        preferences
    }

    /// Failing to remember these is not worth interrupting the designer for.
    pub(crate) fn store(&self, folder: &Path) {
        if let Ok(text) = serde_json::to_string(self) {
            let _ = write_atomically(&folder.join(FILE_NAME), &text);
        }
    }

    pub(crate) fn theme(&self) -> egui::Theme {
        if self.light_theme { egui::Theme::Light } else { egui::Theme::Dark }
    }

    pub(crate) fn remember(&mut self, project: &Path) {
        self.recent.retain(|other| other != project);
        self.recent.insert(0, project.to_owned());
        self.recent.truncate(MOST_RECENT);
    }
}
