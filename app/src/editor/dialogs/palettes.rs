//! The two searchable palettes: commands and files, and nodes to add.

use egui::{Align2, Color32, Context, Id, Modal, Pos2, Ui, vec2};
use greenroom_engine::project::Kind;

use super::dialog::Answer;
use crate::commands::{Command, Env, MenuCommand, look_of_file};
use crate::document::{Edit, Place, TreeEdit};
use crate::panels::palette;
use crate::widgets::{Choice, Picker, Row, colors};

pub(crate) fn commands(ctx: &Context, env: &Env) -> Option<Answer> {
    float(ctx, None, 480.0, |ui| {
        let colors = colors(ui);
        let menu_commands = MenuCommand::all()
            .filter(|menu_command| {
                *menu_command != MenuCommand::Palette && menu_command.applies(env)
            })
            .map(|menu_command| {
                let row = Row {
                    trailing: menu_command.shortcut_text(ctx),
                    ..Row::new(menu_command.glyph(), colors.weak, menu_command.title())
                };
                Choice::new(row, menu_command.help(), Command::Menu(menu_command))
            });
        let files =
            env.document.project().files().filter(|file| file.kind() != Kind::Layout).map(|file| {
                let kind = look_of_file(file.kind());
                let row = Row {
                    trailing: kind.name.to_owned(),
                    ..Row::new(kind.glyph, (kind.tint)(colors), file.name())
                };
                Choice::new(row, file.path(), Command::Open(file.path().to_owned()))
            });
        Picker::new(menu_commands.chain(files).collect()).show(ui, "Search commands and files")
    })
}

pub(crate) fn nodes(
    ctx: &Context,
    env: &Env,
    path: &str,
    place: Place,
    at: Option<Pos2>,
) -> Option<Answer> {
    let Some(graph) = env.document.graph(path) else { return Some(Answer::Cancel) };
    float(ctx, at, 310.0, |ui| {
        let node = Picker::new(palette::choices(env.document, &graph, colors(ui)))
            .show(ui, "Search nodes")?;
        Some(Command::Edit(Edit::tree(path, TreeEdit::Add { nodes: vec![node], place })))
    })
}

/// A popup at a point, or else near the top of the window, that a click beside it closes.
fn float(
    ctx: &Context,
    at: Option<Pos2>,
    width: f32,
    content: impl FnOnce(&mut Ui) -> Option<Command>,
) -> Option<Answer> {
    let id = Id::new(("palette", at.is_some()));
    let area = match at {
        Some(at) => egui::Area::new(id)
            .kind(egui::UiKind::Modal)
            .order(egui::Order::Foreground)
            .fixed_pos(at),
        None => Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 90.0)),
    };
    let shown = Modal::new(id).area(area).backdrop_color(Color32::TRANSPARENT).show(ctx, |ui| {
        ui.set_width(width);
        content(ui)
    });
    let is_dismissed = shown.should_close();
    shown.inner.map(Answer::Do).or(is_dismissed.then_some(Answer::Cancel))
}
