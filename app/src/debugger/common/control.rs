//! The requests that the debugger takes.

use std::path::PathBuf;

use greenroom_engine::{NodeId, Why};
use greenroom_sandbox::scenario::{CueStep, Position};
use greenroom_sandbox::search::Variation;

use super::breakpoints::Breakpoint;
use super::question::{Question, SeenVariable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    /// One test, start or ending of the selected agent.
    Moment,
    Tick,
    /// To where one of the selected agent's named behaviors starts or ends.
    Change,
}

#[derive(Clone, Debug)]
pub(crate) enum Control {
    PlayOrPause,
    Forwards(Stride),
    Backwards(Stride),
    /// Goes to the state after so many ticks.
    Seek(u64),
    /// The same with that agent watched, and a node of the program that ran then selected.
    GoTo {
        ticks: u64,
        agent: String,
        node: Option<NodeId>,
    },
    /// Goes to the tick and the action that gave a variable its value.
    GoToWrite(SeenVariable),
    /// Sets out to answer it, or to bring its answer up to date.
    Ask(Question),
    ShowMoment(usize),
    Restart,
    Speed(f64),
    Scenario(String),
    /// Runs a scenario afresh through that tick.
    Visit {
        scenario: String,
        tick: u64,
        agent: Option<String>,
    },
    /// The same for one variation of it, which stays until another scenario or run is chosen.
    VisitVaried {
        scenario: String,
        tick: u64,
        agent: Option<String>,
        varied: Box<Varied>,
    },
    /// Goes back to the scenario as it is written.
    LeaveVaried,
    /// Watches the object of that name.
    Select(Option<String>),
    /// Watches the object with that id, since two in a game may have one name.
    Watch(u64),
    Breakpoints(Vec<Breakpoint>),
    /// Expressions about the watched agent.
    Watches(Vec<String>),
    Poke(CueStep),
    Spawn {
        actor: String,
        at: Position,
    },
    /// Hands the selected agent to the keyboard, or takes it back.
    ToggleSteering,
    /// Walks the steered agent that way; zero while no key is held.
    Steer(Position),
    /// Drops what comes after this tick, and goes on from it with the project as it is now.
    ApplyEdits,
    /// Runs the project as it is now up to this tick, with the same pokes.
    ReplayFromTheStart,
    Compare,
    RunTests,
    StopTests,
    ShowHeat(bool),
    /// Starts it on the scenario that is in the sandbox, with a budget of so many runs.
    Search(SearchKind, u64),
    StopSearching,
    ForgetSearch(SearchKind),
    /// Measures the coming ticks, or with `false` forgets the measurement.
    Profile(bool),
    /// Puts a game or its recording in the sandbox's place.
    Attach(Origin),
    /// Goes back to the sandbox.
    Detach,
    /// Sends the game the project as it is now.
    Push,
    PushAsIEdit(bool),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum SearchKind {
    #[default]
    Explore,
    Sweep,
    Mutate,
}

/// A run that a search has played.
#[derive(Clone, Debug)]
pub(crate) struct Varied {
    pub variation: Variation,
    /// What there is to see in it.
    pub why: Why,
    /// For the scenario that it may be kept as.
    pub note: String,
}

/// Where a game is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    Game { address: String, token: String },
    Recording(PathBuf),
}
