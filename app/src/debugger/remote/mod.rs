//! A live game or its recording, in the sandbox's place. The same controls then drive that.

mod live;
mod nodes;
mod playback;
mod steering;

use std::collections::BTreeSet;
use std::path::PathBuf;

use greenroom_engine::attach::Error;
use greenroom_engine::attach::client::{Agent, View};

use live::Live;
use playback::Playback;

use crate::document::Document;

/// Where a game is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    Game { address: String, token: String },
    Recording(PathBuf),
}

#[derive(Clone, Debug)]
pub(crate) enum RemoteControl {
    Open(Origin),
    /// Goes back to the sandbox.
    Close,
    Watch(u64),
    Push,
    PushAsIEdit(bool),
}

enum Source {
    Live(Box<Live>),
    Playback(Playback),
    /// Why there is nothing more to come.
    Lost(String),
}

pub(crate) struct Remote {
    origin: Origin,
    source: Source,
    /// The last one stays when the game is lost.
    view: Option<View>,
    /// The agent on show. In a live game it is the watched one.
    agent: Option<u64>,
    /// The files that the game and the document do not have alike. Their nodes are not lit.
    differences: BTreeSet<String>,
    /// The revision of the document of which that is true.
    compared_revision: Option<u64>,
}

impl Remote {
    fn open(origin: Origin) -> Result<Self, Error> {
        let (source, view) = match &origin {
            Origin::Game { address, token } => {
                (Source::Live(Box::new(Live::new(address, token)?)), None)
            }
            Origin::Recording(path) => {
                let (playback, view) = Playback::open(path)?;
                (Source::Playback(playback), Some(view))
            }
        };
        let differences = BTreeSet::new();
        let mut remote =
            Self { origin, source, view: None, agent: None, differences, compared_revision: None };
        remote.show(Ok(view));
        Ok(remote)
    }

    fn show(&mut self, news: Result<Option<View>, Error>) {
        let view = match news {
            Ok(Some(view)) => view,
            Ok(None) => return,
            Err(error) => return self.source = Source::Lost(error.to_string()),
        };
        if !self.view.as_ref().is_some_and(|old| old.has_files_of(&view)) {
            self.compared_revision = None;
        }
        let watched = view.frame().watched;
        let first = view.frame().agents.first().map(|agent| agent.id);
        self.agent = match self.source {
            Source::Live(_) => watched.or(self.agent),
            _ => self.agent.or(watched).or(first),
        };
        self.view = Some(view);
    }

    fn compare(&mut self, document: &Document) {
        let revision = document.build_revision();
        if let Some(view) = &self.view
            && self.compared_revision.replace(revision) != Some(revision)
        {
            self.differences = view.differences(document.project());
        }
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    pub(crate) fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    pub(crate) fn agent(&self) -> Option<&Agent> {
        self.view()?.agent(self.agent?)
    }

    pub(crate) fn differences(&self) -> &BTreeSet<String> {
        &self.differences
    }

    /// The game, once it has answered and while it does.
    pub(crate) fn live(&self) -> Option<&Live> {
        match &self.source {
            Source::Live(live) => self.view().map(|_| &**live),
            _ => None,
        }
    }

    pub(crate) fn playback(&self) -> Option<&Playback> {
        match &self.source {
            Source::Playback(playback) => Some(playback),
            _ => None,
        }
    }

    pub(crate) fn loss(&self) -> Option<&str> {
        match &self.source {
            Source::Lost(reason) => Some(reason),
            _ => None,
        }
    }

    /// Whether news can arrive at any time.
    pub(crate) fn is_listening(&self) -> bool {
        matches!(self.source, Source::Live(_))
    }
}
