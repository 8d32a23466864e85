//! Moves through a game's recording.

use std::path::Path;
use std::time::{Duration, Instant};

use greenroom_engine::attach::Error;
use greenroom_engine::attach::client::{Recording, View};

use super::frames::Frames;
use crate::debugger::common::{
    Abilities, Control, Link, LinkState, Origin, Session, Shown, Source, Stride,
};
use crate::document::{Document, Refusal};

/// A search that takes longer stops where it has got to, instead of freezing the window.
const SEARCH_BUDGET: Duration = Duration::from_millis(200);

pub(crate) struct Playback {
    recording: Recording,
    frames: Frames,
    is_playing: bool,
    position: usize,
    /// The reading of the game's clock that playing has reached.
    seconds: f64,
}

impl Playback {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let frames = Frames::new(Origin::Recording(path.to_owned()));
        let mut playback = Self {
            recording: Recording::open(path)?,
            frames,
            position: 0,
            seconds: 0.0,
            is_playing: false,
        };
        // Before the first tick there is nothing to see.
        let is_blank = playback.seek(0)?.frame().tick == 0;
        let view = playback.seek(usize::from(is_blank))?;
        playback.show(Ok(view));
        Ok(playback)
    }

    fn show(&mut self, view: Result<View, Error>) {
        let first = view
            .as_ref()
            .ok()
            .map(View::frame)
            .and_then(|it| it.watched.or(Some(it.agents.first()?.id)));
        self.frames.agent = self.frames.agent.or(first);
        self.frames.show(view.map(Some));
        self.is_playing &= self.frames.loss.is_none();
    }

    fn last(&self) -> usize {
        self.recording.frames() - 1
    }

    fn seek(&mut self, position: usize) -> Result<View, Error> {
        self.position = position.min(self.last());
        let view = self.recording.view(self.position)?;
        self.seconds = view.frame().seconds;
        Ok(view)
    }

    /// Goes a frame at a time, to the first that `is_goal` or to the end.
    fn search(&mut self, direction: isize, is_goal: impl Fn(&View) -> bool) -> Result<View, Error> {
        let began = Instant::now();
        loop {
            let view = self.seek(self.position.saturating_add_signed(direction))?;
            let is_at_end = self.position == 0 || self.position == self.last();
            if is_goal(&view) || is_at_end || began.elapsed() > SEARCH_BUDGET {
                return Ok(view);
            }
        }
    }
}

impl Source for Playback {
    fn abilities(&self) -> Abilities {
        let is_readable = self.frames.loss.is_none();
        Abilities { runs: is_readable, rewinds: is_readable, ..Abilities::default() }
    }

    fn control(&mut self, control: Control, _: &mut Session, _: &Document) -> Result<(), Refusal> {
        if let Control::Watch(id) = control {
            self.frames.agent = Some(id);
            return Ok(());
        }
        let agent = self.frames.agent;
        let doing = |view: &View| Some(view.agent(agent?)?.active.clone());
        let now = self.frames.view.as_ref().and_then(doing);
        self.is_playing = matches!(control, Control::PlayOrPause) && !self.is_playing;
        let view = match control {
            Control::PlayOrPause if self.position == self.last() => self.seek(0),
            Control::Restart => self.seek(0),
            Control::Seek(position) => self.seek(position as usize),
            Control::Forwards(Stride::Tick) => self.seek(self.position + 1),
            Control::Backwards(Stride::Tick) => self.seek(self.position.saturating_sub(1)),
            Control::Forwards(Stride::Change) => self.search(1, |it| doing(it) != now),
            Control::Backwards(Stride::Change) => self.search(-1, |it| doing(it) != now),
            _ => return Ok(()),
        };
        self.show(view);
        Ok(())
    }

    fn advance(&mut self, seconds: f64, session: &mut Session) {
        let Some(shown) = self.frames.seconds().filter(|_| self.is_playing) else { return };
        let due = self.seconds + seconds.min(0.25) * session.speed;
        if due >= shown {
            let view = self.search(1, |view| view.frame().seconds > due);
            self.show(view);
        }
        self.seconds = due;
        self.is_playing &= self.position < self.last();
    }

    fn follow(&mut self, _: &mut Session, document: &Document) -> bool {
        self.frames.follow(document)
    }

    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn is_busy(&self) -> bool {
        false
    }

    fn extent(&self) -> (u64, u64) {
        (self.position as u64, self.last() as u64)
    }

    fn shown(&self) -> &dyn Shown {
        &self.frames
    }

    fn link(&self) -> Option<Link<'_>> {
        Some(self.frames.link(LinkState::Recorded { frames: self.recording.frames() }))
    }
}
