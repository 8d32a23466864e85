//! Moves through a game's recording.

use std::path::Path;
use std::time::{Duration, Instant};

use greenroom_engine::attach::Error;
use greenroom_engine::attach::client::{Recording, View};

/// A search that takes longer stops where it has got to, instead of freezing the window.
const SEARCH_BUDGET: Duration = Duration::from_millis(200);

pub(crate) struct Playback {
    recording: Recording,
    position: usize,
    /// The reading of the game's clock that playing has reached.
    seconds: f64,
}

impl Playback {
    pub(super) fn open(path: &Path) -> Result<(Self, View), Error> {
        let mut playback = Self { recording: Recording::open(path)?, position: 0, seconds: 0.0 };
        // Before the first tick there is nothing to see.
        let is_blank = playback.seek(0)?.frame().tick == 0;
        let view = playback.seek(usize::from(is_blank))?;
        Ok((playback, view))
    }

    pub(crate) fn position(&self) -> usize {
        self.position
    }

    pub(crate) fn last(&self) -> usize {
        self.recording.frames() - 1
    }

    pub(super) fn seek(&mut self, position: usize) -> Result<View, Error> {
        self.position = position.min(self.last());
        let view = self.recording.view(self.position)?;
        self.seconds = view.frame().seconds;
        Ok(view)
    }

    /// Goes a frame at a time, to the first that `is_goal` or to the end.
    pub(super) fn search(
        &mut self,
        direction: isize,
        is_goal: impl Fn(&View) -> bool,
    ) -> Result<View, Error> {
        let began = Instant::now();
        loop {
            let view = self.seek(self.position.saturating_add_signed(direction))?;
            let is_at_end = self.position == 0 || self.position == self.last();
            if is_goal(&view) || is_at_end || began.elapsed() > SEARCH_BUDGET {
                return Ok(view);
            }
        }
    }

    /// The frame that is due after so many seconds of the game's time, unless `shown` still is.
    pub(super) fn play(&mut self, shown: &View, seconds: f64) -> Result<Option<View>, Error> {
        let due = self.seconds + seconds;
        let is_due = due >= shown.frame().seconds;
        let view = is_due.then(|| self.search(1, |view| view.frame().seconds > due)).transpose();
        self.seconds = due;
        view
    }
}
