//! What goes on by itself while a project is open: watching its folder and keeping a draft.

use egui::Context;

use crate::document::{Document, Drafts, Refusal};
use crate::platform::Watch;

/// A checkout changes many files, and an editor may write one in several steps.
const SETTLE_SECONDS: f64 = 0.15;
/// The most work that a crash can cost.
const DRAFT_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Autosave {
    watch: Option<Watch>,
    reload_at: Option<f64>,
    draft_at: Option<f64>,
    drafted_revision: (u64, usize, bool),
}

impl Autosave {
    pub(crate) fn watch(&mut self, ctx: &Context, document: &Document) -> Result<(), Refusal> {
        let ctx = ctx.clone();
        self.watch =
            document.home().folder().map(|it| Watch::new(it, move || ctx.request_repaint()));
        match self.watch.as_ref().and_then(Watch::refusal).filter(|_| !document.is_folder_gone()) {
            Some(error) => {
                Err(Refusal(format!("Changes made outside will not be noticed: {error}")))
            }
            None => Ok(()),
        }
    }

    /// Writes the draft if one is waiting, for when no further frame may come.
    pub(crate) fn keep_draft_now(&mut self, document: &Document, drafts: &mut Drafts) {
        if self.draft_at.is_some() && drafts.keep(document).is_ok() {
            self.draft_at = None;
        }
    }

    /// Does what is due. Returns how many files were reloaded.
    pub(crate) fn run(
        &mut self,
        ctx: &Context,
        document: &mut Document,
        drafts: &mut Drafts,
    ) -> Result<usize, Refusal> {
        let now = ctx.input(|input| input.time);
        if self.watch.as_ref().is_some_and(Watch::take_change) {
            self.reload_at.get_or_insert(now + SETTLE_SECONDS);
        }
        let is_due = |deadline: &mut Option<f64>| {
            let is_due = deadline.take_if(|at| *at <= now).is_some();
            deadline.iter().for_each(|at| ctx.request_repaint_after_secs((at - now) as f32));
            is_due
        };
        let mut reloaded = Ok(0);
        if is_due(&mut self.reload_at) {
            // First, so that no change falls between the two. A refusal was told on opening.
            let _ = self.watch(ctx, document);
            reloaded = document.reload();
            ctx.request_repaint();
        }
        let revision = document.draft_revision();
        if std::mem::replace(&mut self.drafted_revision, revision) != revision {
            self.draft_at.get_or_insert(now + DRAFT_SECONDS);
        }
        if is_due(&mut self.draft_at) {
            let explain =
                |error| Refusal(format!("Unsaved work cannot be kept safe from a crash: {error}"));
            drafts.keep(document).map_err(explain)?;
        }
        reloaded.map_err(|error| Refusal(error.to_string()))
    }
}
