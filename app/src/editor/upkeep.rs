//! What goes on by itself while a project is open: watching its folder and keeping a draft.

use egui::Context;

use crate::document::recovery::Drafts;
use crate::document::{Document, Home, Refusal, Watch};

/// A checkout changes many files, and an editor may write one in several steps.
const SETTLE_SECONDS: f64 = 0.15;
/// The most work that a crash can cost.
const DRAFT_SECONDS: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Upkeep {
    watch: Option<Watch>,
    reload_at: Option<f64>,
    draft_at: Option<f64>,
    drafted_revision: u64,
}

impl Upkeep {
    pub(crate) fn watch(&mut self, ctx: &Context, document: &Document) -> Result<(), Refusal> {
        if let Home::Folder(folder) = document.home() {
            let ctx = ctx.clone();
            let watch = Watch::new(folder, move || ctx.request_repaint());
            let explain =
                |error| Refusal(format!("Changes made outside will not be noticed: {error}"));
            self.watch = Some(watch.map_err(explain)?);
        }
        Ok(())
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
        if std::mem::replace(&mut self.drafted_revision, document.revision()) != document.revision()
        {
            self.draft_at.get_or_insert(now + DRAFT_SECONDS);
        }
        let is_due = |deadline: &mut Option<f64>| {
            let is_due = deadline.take_if(|at| *at <= now).is_some();
            deadline.iter().for_each(|at| ctx.request_repaint_after_secs((at - now) as f32));
            is_due
        };
        let (is_draft_due, is_reload_due) =
            (is_due(&mut self.draft_at), is_due(&mut self.reload_at));
        let reloaded = if is_reload_due { document.reload() } else { Ok(0) };
        if is_draft_due {
            let explain =
                |error| Refusal(format!("Unsaved work cannot be kept safe from a crash: {error}"));
            drafts.keep(document).map_err(explain)?;
        }
        reloaded.map_err(|error| Refusal(error.to_string()))
    }
}
