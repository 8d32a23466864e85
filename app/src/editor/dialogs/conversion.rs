//! The dialog that converts files to UTF-8, with a preview of each.

use std::collections::BTreeSet;

use egui::{Label, RichText, ScrollArea, Ui};
use greenroom_engine::project::Encoding;

use crate::commands::Command;
use crate::document::{Document, Edit, converted};
use crate::panels::messages;
use crate::widgets::{self, colors, picker};

/// Each with the label that `fmt --from-encoding` takes.
const ENCODINGS: [(&str, &str); 16] = [
    ("Western European", "windows-1252"),
    ("Central European", "windows-1250"),
    ("Cyrillic", "windows-1251"),
    ("Greek", "windows-1253"),
    ("Turkish", "windows-1254"),
    ("Hebrew", "windows-1255"),
    ("Arabic", "windows-1256"),
    ("Baltic", "windows-1257"),
    ("Vietnamese", "windows-1258"),
    ("Thai", "windows-874"),
    ("Japanese", "shift_jis"),
    ("Simplified Chinese", "gbk"),
    ("Traditional Chinese", "big5"),
    ("Korean", "euc-kr"),
    ("UTF-16, as Windows writes it", "utf-16le"),
    ("UTF-16, big-endian", "utf-16be"),
];
const PREVIEW_LINES: usize = 3;
/// Of a long line, shown before its first unusual letter.
const LEAD_CHARS: usize = 24;

#[derive(Default)]
pub(crate) struct Conversion {
    choice: usize,
    left_out: BTreeSet<String>,
    /// For each file: some of its lines, or why it does not fit the encoding. Of one revision.
    previews: Vec<(String, Result<Vec<String>, String>)>,
    previewed: Option<(u64, usize)>,
}

impl Conversion {
    /// Draws the form, and returns what its button does.
    pub(crate) fn show(&mut self, ui: &mut Ui, document: &Document) -> Command {
        ui.heading("Convert to UTF-8");
        widgets::hint(
            ui,
            "Choose the encoding in which the text below reads right. Nothing is written until you save.",
        );
        let title = |index: usize| format!("{} ({})", ENCODINGS[index].0, ENCODINGS[index].1);
        let options = (0..ENCODINGS.len()).map(|index| (title(index), index));
        let chosen =
            picker::options(ui, "Encoding", &title(self.choice), ui.available_width(), options);
        self.choice = chosen.unwrap_or(self.choice);
        let encoding: Encoding = match ENCODINGS[self.choice].1.parse() {
            Ok(encoding) => encoding,
            Err(error) => return Command::Complain(error.to_string()),
        };
        let state = Some((document.revision(), self.choice));
        if std::mem::replace(&mut self.previewed, state) != state {
            let preview = |file| converted(file, encoding).map(|text| telling_lines(&text));
            self.previews =
                document.unconverted().map(|it| (it.path().to_owned(), preview(it))).collect();
        }
        ScrollArea::vertical()
            .max_height(260.0)
            .auto_shrink([false, true])
            .show(ui, |ui| self.list(ui));
        let fitting =
            self.previews.iter().filter(|(path, it)| it.is_ok() && !self.left_out.contains(path));
        match Vec::from_iter(fitting.map(|(path, _)| path.clone())) {
            paths if paths.is_empty() => Command::Complain("No file is ticked.".to_owned()),
            paths => Command::Edit(Edit::Convert { paths, encoding }),
        }
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (path, preview) in &self.previews {
            let mut is_ticked = preview.is_ok() && !self.left_out.contains(path);
            let tick = ui.add_enabled(preview.is_ok(), egui::Checkbox::new(&mut is_ticked, path));
            if tick.changed() && !self.left_out.remove(path) {
                self.left_out.insert(path.clone());
            }
            ui.indent(path, |ui| match preview {
                Ok(lines) => lines.iter().for_each(|line| {
                    ui.add(Label::new(RichText::new(line).monospace()).truncate());
                }),
                Err(cause) => drop(ui.colored_label(colors(ui).yellow, messages::plain(cause))),
            });
        }
    }
}

/// The first lines with letters that depend on the encoding, or else simply the first.
fn telling_lines(text: &str) -> Vec<String> {
    let is_plain = text.is_ascii();
    let lines = text.lines().zip(1..).filter(|(line, _)| is_plain || !line.is_ascii());
    let excerpt = |(line, number): (&str, usize)| {
        let skipped = line
            .trim()
            .chars()
            .position(|it| !it.is_ascii())
            .unwrap_or(0)
            .saturating_sub(LEAD_CHARS);
        let shown: String = line.trim().chars().skip(skipped).take(100).collect();
        format!("{number}: {}{shown}", if skipped > 0 { "…" } else { "" })
    };
    lines.take(PREVIEW_LINES).map(excerpt).collect()
}
