//! The kinds of node, as written: one table, and the settings of each.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::behavior::Behavior;
use super::children::{Settings, Slot, children};
use super::expr::Expr;
use super::is_default;
use super::jobs::Jobs;
use super::map::Map;
use super::offers::Satisfy;
use super::table::node_kinds;
use super::transfer::Leg;
use super::visit::{Sort, Visitor};
use crate::base::{Address, deeper};

node_kinds! {
    Use(Use) = Use::default(),
        "Runs another behavior file. An alias map can give each actor its own version.";
    Code(Code) = Code::default(),
        "Something that the game does, such as walking or firing.";
    Behavior(Box<Behavior>) = Box::default(),
        "Says when the node below it may start and must end, and what happens then.";
    Prioritized(Vec<Node>) = Vec::new(),
        "Runs the first child that can start. An earlier child interrupts a later one.";
    Sequential(Vec<Node>) = Vec::new(),
        "Runs its children one after another, until one fails.";
    Selector(Vec<Node>) = Vec::new(),
        "Tries its children one after another, until one succeeds.";
    Random(Vec<Node>) = Vec::new(),
        "Draws one of the children that can start, by their weights.";
    Acts(Vec<Node>) = Vec::new(),
        "A goal, and below it the acts that make it possible. The highest that can run does.";
    States(States) = States::default(),
        "A state machine. Drag from the dot on top of one state to another for a transition.";
    Repeat(Repeat) = Repeat::default(),
        "Runs its child again and again, until that fails.";
    Check(Expr) = "true".into(),
        "Succeeds if its condition holds, and fails otherwise.";
    Do(Vec<Action>) = Vec::new(),
        "Writes variables, sends events or plays assets, then succeeds.";
    Wait(Expr) = "1".into(),
        "Succeeds after so many seconds.";
    Jobs(Jobs) = Jobs::default(),
        "Works through the agent's job list, from the front. A failed job cancels the rest.";
    Satisfy(Satisfy) = Satisfy::default(),
        "Meets a need through the best offer that some object or agent advertises.";
    Transfer(Vec<Leg>) = Vec::new(),
        "Moves, makes or uses up items and money, whole or not at all.";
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

impl Settings for Use {
    fn visit(&mut self, at: &Address, visitor: &mut impl Visitor) {
        visitor.arguments(&mut self.with, &self.alias, at);
        visitor.name(Sort::Alias, &mut self.alias, &at.field("alias"));
    }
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

impl Settings for Code {
    fn visit(&mut self, at: &Address, visitor: &mut impl Visitor) {
        visitor.name(Sort::Code, &mut self.name, at);
        for (input, value) in &mut self.with.0 {
            visitor.input(&self.name, input, value, &at.field("with").key(input));
        }
    }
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

impl Settings for Repeat {
    children!(One, run);

    fn visit(&mut self, _: &Address, _: &mut impl Visitor) {}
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

impl Settings for States {
    children!(Many, states);

    fn visit(&mut self, at: &Address, visitor: &mut impl Visitor) {
        for (index, transition) in self.transitions.iter_mut().enumerate() {
            let at = at.field("transitions").index(index);
            for end in transition.from.iter_mut().chain([&mut transition.to]) {
                let is_use =
                    self.states.iter().any(|it| matches!(it, Node::Use(it) if it.alias == *end));
                visitor.name(if is_use { Sort::Alias } else { Sort::InlineState }, end, &at);
            }
            visitor.exprs(&mut transition.when, &at.field("when"));
        }
    }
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
    /// The name by which transitions know this node as a state.
    pub fn state_name(&self) -> Option<&str> {
        match self {
            Self::Use(node) => Some(&node.alias),
            Self::Behavior(behavior) if !behavior.name.is_empty() => Some(&behavior.name),
            _ => None,
        }
    }
}
