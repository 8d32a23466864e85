//! The two searchable palettes: commands and files, and nodes to add.

use egui::{Align2, Color32, Context, Id, Modal, Pos2, Ui, vec2};
use greenroom_engine::project::Kind;

use super::dialog::Answer;
use crate::document::Edit;
use crate::document::sheet::{Place, TreeEdit};
use crate::panels::graph::palette;
use crate::panels::{Command, Env, Verb, kinds};
use crate::widgets::Row;
use crate::widgets::picker::{Choice, Picker};
use crate::widgets::theme::colors;

pub(crate) fn commands(ctx: &Context, env: &Env) -> Option<Answer> {
    float(ctx, None, 480.0, |ui| {
        let colors = colors(ui);
        let verbs =
            Verb::all().filter(|verb| *verb != Verb::Palette && verb.applies(env)).map(|verb| {
                let row = Row {
                    trailing: verb.shortcut_text(ctx),
                    ..Row::new(verb.glyph(), colors.weak, verb.title())
                };
                Choice::new(row, verb.help(), Command::Verb(verb))
            });
        let files =
            env.document.project().files().filter(|file| file.kind() != Kind::Layout).map(|file| {
                let kind = kinds::of_file(file.kind());
                let row = Row {
                    trailing: kind.name.to_owned(),
                    ..Row::new(kind.glyph, (kind.tint)(colors), file.name())
                };
                Choice::new(row, file.path(), Command::Open(file.path().to_owned()))
            });
        Picker::new(verbs.chain(files).collect()).show(ui, "Search commands and files")
    })
}

pub(crate) fn nodes(
    ctx: &Context,
    env: &Env,
    path: &str,
    place: Place,
    at: Option<Pos2>,
) -> Option<Answer> {
    let Some(sheet) = env.document.sheet(path) else { return Some(Answer::Cancel) };
    float(ctx, at, 310.0, |ui| {
        let node = Picker::new(palette::choices(env.document, &sheet, colors(ui)))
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
