//! The questions that come before attaching to a game, or opening its recording.

use std::path::{Path, PathBuf};

use egui::{TextEdit, Ui};
use greenroom_engine::attach::DEFAULT_ADDRESS;

use crate::commands::Command;
use crate::debugger::{Control, Link, Origin};
use crate::panels::common::{Browse, Wanted};
use crate::widgets;

pub(crate) enum AttachForm {
    Game { address: String, token: String },
    Recording { path: String, browse: Browse },
}

impl AttachForm {
    pub(crate) fn recording() -> Self {
        Self::Recording { path: String::new(), browse: Browse::Closed }
    }

    /// Filled in with the game that is open, if one is.
    pub(crate) fn game(link: Option<Link>) -> Self {
        match link.map(|link| link.origin.clone()) {
            Some(Origin::Game { address, token }) => Self::Game { address, token },
            _ => Self::Game { address: DEFAULT_ADDRESS.to_owned(), token: String::new() },
        }
    }

    /// Returns the title of the usual answer, and what it does. `field` draws the main field.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        field: fn(&mut Ui, &str, &mut String),
    ) -> (&'static str, Command) {
        match self {
            Self::Game { address, token } => {
                ui.heading("Attach to a game");
                widgets::hint(
                    ui,
                    "The address at which the running game listens. One on another machine asks for its token too.",
                );
                field(ui, "Address", address);
                let secret = TextEdit::singleline(token)
                    .password(true)
                    .hint_text(widgets::placeholder("Token, if it has one"))
                    .return_key(None);
                let secret = ui
                    .add(secret.margin(widgets::FIELD_MARGIN).desired_width(ui.available_width()));
                widgets::label_for_access(&secret, "Token");
                let has_port = address
                    .trim()
                    .rsplit_once(':')
                    .is_some_and(|(_, port)| port.parse::<u16>().is_ok());
                let origin =
                    Origin::Game { address: address.trim().to_owned(), token: token.clone() };
                let complaint = || {
                    Command::Complain(format!("Type a host and a port, such as {DEFAULT_ADDRESS}."))
                };
                ("Attach", if has_port { Control::Attach(origin).into() } else { complaint() })
            }
            Self::Recording { path, browse } => {
                ui.heading("Open a recording");
                widgets::hint(ui, "A file that a game has recorded while running this project.");
                super::row(ui, |ui| {
                    browse.button(ui, Path::new(path.trim()), Wanted::File);
                    field(ui, "Recording file", path);
                });
                if let Some(picked) = browse.show(ui, Path::new(path.trim()), Wanted::File) {
                    *path = picked.display().to_string();
                }
                ("Open", Control::Attach(Origin::Recording(PathBuf::from(path.trim()))).into())
            }
        }
    }
}
