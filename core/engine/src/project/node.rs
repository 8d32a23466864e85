//! The nodes of a tree, as written.

use serde::{Deserialize, Serialize};

use super::{Action, Behavior, Expr, Jobs, Leg, Map, Satisfy, is_default};

/// One node of a behavior's or an actor's tree.
#[derive(Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Node {
    /// Another file, through an alias.
    Use(Use),
    /// A behavior written in place.
    Behavior(Box<Behavior>),
    /// A behavior that the game provides.
    Code(Code),
    /// Succeeds if the condition holds, else fails.
    Check(Expr),
    /// Performs actions and succeeds.
    Do(Vec<Action>),
    /// Succeeds after so many seconds.
    Wait(Expr),
    /// Never ends.
    #[default]
    Idle,
    /// Runs the first child that can start; earlier ones interrupt later ones.
    Prioritized(Vec<Node>),
    /// Runs its children in order until one fails.
    Sequential(Vec<Node>),
    /// Runs its children in order until one succeeds.
    Selector(Vec<Node>),
    /// Draws one child by weight.
    Random(Vec<Node>),
    /// A goal, then the acts that make it possible.
    Acts(Vec<Node>),
    /// Runs its child again and again.
    Repeat(Repeat),
    /// A state machine.
    States(States),
    /// Runs the agent's job list.
    Jobs(Jobs),
    /// Meets a need through the best open offer.
    Satisfy(Satisfy),
    /// Moves, makes and uses up items, whole or not at all.
    Transfer(Vec<Leg>),
}

/// A reference to a `.behavior` file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Use {
    /// Looked up in overrides and alias maps; failing that, a file's stem.
    pub alias: String,
    /// Arguments by parameter name.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub with: Map<Expr>,
}

/// A reference to a code behavior.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Code {
    /// Its name in a catalog.
    pub name: String,
    /// Inputs by name.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub with: Map<Expr>,
}

/// A loop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Repeat {
    /// Successes after which it succeeds; for ever if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<u32>,
    /// What is repeated.
    pub run: Box<Node>,
}

/// A state machine, which starts in its first state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct States {
    /// A `Use` is known by its alias, an inline behavior by its name.
    pub states: Vec<Node>,
    /// Tried in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub transitions: Vec<Transition>,
}

/// A way from one state to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Transition {
    /// Any other state if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The next state.
    pub to: String,
    /// Taken only when the state ends in this way; if absent, while it runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<Outcome>,
    /// If there are any, one must hold.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Vec<Expr>,
}

/// How a node ends of its own accord.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It did what it was for.
    Success,
    /// It could not.
    Failure,
}

impl Node {
    /// The nodes below, but for those of an inline behavior.
    pub(crate) fn children(&self) -> &[Node] {
        match self {
            Self::Prioritized(children)
            | Self::Sequential(children)
            | Self::Selector(children)
            | Self::Random(children)
            | Self::Acts(children) => children,
            Self::Repeat(repeat) => std::slice::from_ref(&repeat.run),
            Self::States(machine) => &machine.states,
            _ => &[],
        }
    }

    /// The name by which transitions know this node as a state.
    pub fn state_name(&self) -> Option<&str> {
        match self {
            Self::Use(node) => Some(&node.alias),
            Self::Behavior(behavior) if !behavior.name.is_empty() => Some(&behavior.name),
            _ => None,
        }
    }
}
