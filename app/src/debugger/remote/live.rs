//! Keeps a running game in line with the editor: its files and its breakpoints.

use greenroom_engine::Ending;
use greenroom_engine::attach::Error;
use greenroom_engine::attach::client::{self, Client, Occasion, Request, View};

use crate::debugger::Breakpoint;
use crate::debugger::breakpoints::{Scope, Trigger};
use crate::document::Document;

pub(crate) struct Live {
    client: Client,
    /// At first, whether the game runs the open project. Another one must not be pushed unasked.
    pub(super) pushes_edits: Option<bool>,
    pushed_revision: Option<u64>,
    sent_breakpoints: Vec<client::Breakpoint>,
}

impl Live {
    pub(super) fn new(address: &str, token: &str) -> Result<Self, Error> {
        let client = Client::connect(address, Some(token).filter(|token| !token.is_empty()))?;
        Ok(Self { client, pushes_edits: None, pushed_revision: None, sent_breakpoints: Vec::new() })
    }

    pub(super) fn poll(&mut self) -> Result<Option<View>, Error> {
        Ok(self.client.poll()?.then(|| self.client.view().cloned()).flatten())
    }

    pub(super) fn send(&self, request: Request) {
        self.client.send(request);
    }

    pub(super) fn push(&mut self, document: &Document) {
        if !self.client.is_pushing() {
            self.client.push(document.project());
            self.pushed_revision = Some(document.build_revision());
        }
    }

    /// For a game that has answered.
    pub(super) fn keep_up(&mut self, document: &Document, differs: bool, all: &[Breakpoint]) {
        let is_untried = self.pushed_revision != Some(document.build_revision());
        if *self.pushes_edits.get_or_insert(!differs) && differs && is_untried {
            self.push(document);
        }
        let wanted: Vec<_> = all.iter().filter_map(for_game).collect();
        if wanted != self.sent_breakpoints {
            self.send(Request::Breakpoints(wanted.clone()));
            self.sent_breakpoints = wanted;
        }
    }

    pub(crate) fn pushes_edits(&self) -> bool {
        self.pushes_edits == Some(true)
    }

    pub(crate) fn is_pushing(&self) -> bool {
        self.client.is_pushing()
    }

    pub(crate) fn push_errors(&self) -> &[String] {
        self.client.push_errors()
    }
}

/// `None` for one that is disabled or not filled in yet.
pub(super) fn for_game(breakpoint: &Breakpoint) -> Option<client::Breakpoint> {
    let filled = |text: &String| (!text.trim().is_empty()).then(|| text.clone());
    let trigger = match &breakpoint.trigger {
        _ if !breakpoint.is_enabled => return None,
        Trigger::Node(spot, ending) => client::Trigger::Node {
            at: client::Spot::new(&spot.path, &spot.address),
            name: spot.name.clone(),
            on: match ending {
                None => Occasion::Start,
                Some(Ending::Succeeded) => Occasion::Success,
                Some(Ending::Failed) => Occasion::Failure,
                Some(Ending::Interrupted) => Occasion::Interruption,
            },
        },
        Trigger::Event(name) => client::Trigger::Event(filled(name)?),
        Trigger::Changes(source) => client::Trigger::Changes(filled(source)?),
        Trigger::Holds(source) => client::Trigger::Holds(filled(source)?),
    };
    let scope = match &breakpoint.scope {
        Scope::Everyone => client::Scope::Everyone,
        Scope::Actor(name) => client::Scope::Actor(name.clone()),
        Scope::Agent(name) => client::Scope::Agent(name.clone()),
    };
    let mut converted = client::Breakpoint::new(trigger, scope);
    converted.pause_from = breakpoint.pause_from;
    Some(converted)
}
