//! The Browse button of a dialog. The window goes on while the system's picker is open.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Wake, Waker};
use std::time::{Duration, Instant};

use egui::{Button, Context, ScrollArea, Sense, Ui};

use crate::platform::is_hidden;
use crate::widgets::{self, ROW_HEIGHT, Row, colors, icon};

/// Where the system has no picker, the answer is that of Cancel, but sooner than anyone can click.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);
const LIST_HEIGHT: f32 = 8.5 * ROW_HEIGHT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Folder,
    File,
}

pub(crate) enum Browse {
    Closed,
    /// The system's picker is open, and has been since then.
    Picking(Pin<Box<dyn Future<Output = Option<PathBuf>>>>, Instant),
    /// The editor's own list of what is in a folder.
    Listing(PathBuf, Vec<PathBuf>),
}

impl Browse {
    pub(crate) fn button(&mut self, ui: &mut Ui, typed: &Path, wanted: Wanted) {
        let button = Button::new(format!("{} Browse", icon::FOLDER_OPEN));
        if ui.add_enabled(!matches!(self, Self::Picking(..)), button).clicked() {
            let dialog = rfd::AsyncFileDialog::new().set_directory(nearest_folder(typed));
            let picker = async move {
                match wanted {
                    Wanted::Folder => dialog.pick_folder().await.map(PathBuf::from),
                    Wanted::File => dialog.pick_file().await.map(PathBuf::from),
                }
            };
            *self = Self::Picking(Box::pin(picker), Instant::now());
        }
    }

    fn list(folder: PathBuf, wanted: Wanted) -> Self {
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| !is_hidden(&entry.file_name()));
        let mut inner: Vec<_> = visible.map(|it| it.path()).collect();
        inner.retain(|path| wanted == Wanted::File || path.is_dir());
        inner.sort_by_cached_key(|path| (!path.is_dir(), path.to_string_lossy().to_lowercase()));
        Self::Listing(folder, inner)
    }

    /// Returns a path in the frame in which it is chosen.
    pub(crate) fn show(&mut self, ui: &mut Ui, typed: &Path, wanted: Wanted) -> Option<PathBuf> {
        match self {
            Self::Closed => None,
            Self::Picking(picker, since) => {
                let waker = Waker::from(Arc::new(Repaint(ui.ctx().clone())));
                let Poll::Ready(picked) =
                    picker.as_mut().poll(&mut task::Context::from_waker(&waker))
                else {
                    widgets::hint(ui, "Choose in the other window, or type a path here.");
                    return None;
                };
                let has_no_picker = picked.is_none() && since.elapsed() < QUICKEST_CANCEL;
                *self = if has_no_picker {
                    Self::list(nearest_folder(typed), wanted)
                } else {
                    Self::Closed
                };
                ui.ctx().request_repaint();
                picked
            }
            Self::Listing(folder, inner) => {
                let chosen = show_list(ui, folder, inner)?;
                *self =
                    if chosen.is_dir() { Self::list(chosen.clone(), wanted) } else { Self::Closed };
                Some(chosen)
            }
        }
    }
}

fn show_list(ui: &mut Ui, folder: &Path, inner: &[PathBuf]) -> Option<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or(path.as_os_str()).display().to_string();
    let (mut chosen, tint) = (None, colors(ui).weak);
    widgets::hint(ui, &format!("In {}", folder.display()));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(parent) = folder.parent() {
            let row = Row::new(icon::ARROW_UP, tint, format!("Up to {}", name(parent)));
            chosen = row.show(ui, Sense::click()).clicked().then(|| parent.to_owned());
        }
        let list = ScrollArea::vertical().id_salt(folder).auto_shrink(false);
        let list = list.min_scrolled_height(LIST_HEIGHT).max_height(LIST_HEIGHT);
        list.show_rows(ui, ROW_HEIGHT, inner.len(), |ui, visible| {
            for path in &inner[visible] {
                let glyph = if path.is_dir() { icon::FOLDER_SIMPLE } else { icon::FILE };
                if Row::new(glyph, tint, name(path)).show(ui, Sense::click()).clicked() {
                    chosen = Some(path.clone());
                }
            }
        });
    });
    chosen
}

fn nearest_folder(typed: &Path) -> PathBuf {
    let folder = typed.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned())
}

struct Repaint(Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}
