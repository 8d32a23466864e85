//! The name, icon, colour and explanation of each kind of file and node.

use egui::Color32;
use greenroom_engine::Severity;
use greenroom_engine::project::{Kind, Look, Node};

use crate::widgets::icon;
use crate::widgets::theme::Colors;

/// The kinds of file that a designer makes, in the order in which they are listed.
pub(crate) const CREATABLE: [Kind; 6] =
    [Kind::Scenario, Kind::Actor, Kind::Behavior, Kind::Precondition, Kind::Aliases, Kind::Catalog];

/// Picks a colour from whichever theme is on.
pub(crate) type Tint = fn(&Colors) -> Color32;

pub(crate) struct FileKind {
    pub name: &'static str,
    pub plural: &'static str,
    /// The title of the command that makes one.
    pub create: &'static str,
    pub glyph: &'static str,
    pub tint: Tint,
    pub help: &'static str,
}

pub(crate) fn of_file(kind: Kind) -> FileKind {
    let of = |[name, plural, create]: [&'static str; 3], glyph, tint: Tint, help| FileKind {
        name,
        plural,
        create,
        glyph,
        tint,
        help,
    };
    match kind {
        Kind::Behavior => of(
            ["Behavior", "Behaviors", "New behavior"],
            icon::TREE_STRUCTURE,
            |c| c.green,
            "Something that an agent does, as a tree of nodes.",
        ),
        Kind::Precondition => of(
            ["Precondition", "Preconditions", "New precondition"],
            icon::FUNNEL,
            |c| c.yellow,
            "A test with a name, for use in any condition.",
        ),
        Kind::Aliases => of(
            ["Alias map", "Alias maps", "New alias map"],
            icon::SWAP,
            |c| c.violet,
            "Says which behavior a name such as melee means, for the actors that have this map.",
        ),
        Kind::Actor => of(
            ["Actor", "Actors", "New actor"],
            icon::USER,
            |c| c.pink,
            "A kind of character or prop: its variables and the root of its tree.",
        ),
        Kind::Scenario => of(
            ["Scenario", "Scenarios", "New scenario"],
            icon::MAP_TRIFOLD,
            |c| c.teal,
            "A level to watch agents in, with a script and what to expect.",
        ),
        Kind::Catalog => of(
            ["Catalog", "Catalogs", "New catalog"],
            icon::BOOK_OPEN,
            |c| c.weak,
            "The code behaviors and queries that your game provides.",
        ),
        Kind::Layout => {
            of(["Layout", "Layouts", ""], icon::LAYOUT, |c| c.weak, "How a graph is arranged.")
        }
        _ => of(
            ["Project settings", "Settings", ""],
            icon::GEAR_SIX,
            |c| c.weak,
            "The project's name, and the variables that all agents share.",
        ),
    }
}

pub(crate) struct NodeKind {
    pub name: &'static str,
    pub glyph: &'static str,
    pub tint: Tint,
    pub help: &'static str,
}

pub(crate) fn of_node(node: &Node) -> NodeKind {
    let of = |name, glyph, tint: Tint, help| NodeKind { name, glyph, tint, help };
    match node {
        Node::Behavior(_) => of(
            "Behavior",
            icon::DIAMOND,
            |c| c.green,
            "Says when the node below it may start and must end, and what happens then.",
        ),
        Node::Use(_) => of(
            "Use",
            icon::ARROW_SQUARE_OUT,
            |c| c.teal,
            "Runs another behavior file. An alias map can give each actor its own version.",
        ),
        Node::Code(_) => of(
            "Code",
            icon::LIGHTNING,
            |c| c.pink,
            "Something that the game does, such as walking or firing.",
        ),
        Node::Check(_) => of(
            "Check",
            icon::QUESTION,
            |c| c.yellow,
            "Succeeds if its condition holds, and fails otherwise.",
        ),
        Node::Do(_) => of(
            "Do",
            icon::PENCIL_SIMPLE_LINE,
            |c| c.pink,
            "Writes variables, sends events or plays assets, then succeeds.",
        ),
        Node::Wait(_) => of("Wait", icon::TIMER, |c| c.weak, "Succeeds after so many seconds."),
        Node::Idle => of(
            "Idle",
            icon::MOON,
            |c| c.weak,
            "Never ends. Last in a Prioritized, it keeps that active when nothing else can run.",
        ),
        Node::Prioritized(_) => of(
            "Prioritized",
            icon::RANKING,
            |c| c.violet,
            "Runs the first child that can start. An earlier child interrupts a later one.",
        ),
        Node::Sequential(_) => of(
            "Sequential",
            icon::LIST_NUMBERS,
            |c| c.violet,
            "Runs its children one after another, until one fails.",
        ),
        Node::Selector(_) => of(
            "Selector",
            icon::GIT_FORK,
            |c| c.violet,
            "Tries its children one after another, until one succeeds.",
        ),
        Node::Random(_) => of(
            "Random",
            icon::DICE_FIVE,
            |c| c.violet,
            "Draws one of the children that can start, by their weights.",
        ),
        Node::Acts(_) => of(
            "Acts",
            icon::LADDER_SIMPLE,
            |c| c.yellow,
            "A goal, and below it the acts that make it possible. The highest that can run does.",
        ),
        Node::Repeat(_) => of(
            "Repeat",
            icon::REPEAT,
            |c| c.violet,
            "Runs its child again and again, until that fails.",
        ),
        Node::States(_) => of(
            "States",
            icon::GRAPH,
            |c| c.red,
            "A state machine. Drag from the dot on top of one state to another for a transition.",
        ),
        Node::Jobs(_) => of(
            "Jobs",
            icon::LIST_CHECKS,
            |c| c.teal,
            "Works through the agent's job list, from the front. A failed job cancels the rest.",
        ),
        Node::Satisfy(_) => of(
            "Satisfy",
            icon::STOREFRONT,
            |c| c.teal,
            "Meets a need through the best offer that some object or agent advertises.",
        ),
        Node::Transfer(_) => of(
            "Transfer",
            icon::ARROWS_LEFT_RIGHT,
            |c| c.pink,
            "Moves, makes or uses up items and money, whole or not at all.",
        ),
        _ => of("Node", icon::CIRCLE, |c| c.weak, ""),
    }
}

pub(crate) fn of_severity(severity: Severity, colors: &Colors) -> (&'static str, Color32) {
    match severity {
        Severity::Error => (icon::X_CIRCLE, colors.red),
        _ => (icon::WARNING, colors.yellow),
    }
}

/// The name of each icon, as an actor file spells it.
pub(crate) fn icon_names() -> impl Iterator<Item = (String, &'static str)> {
    icon::ICONS.iter().map(|(name, glyph)| (name.to_lowercase().replace('_', "-"), *glyph))
}

/// An actor's icon and colour. Without a colour of its own, it gets one by its name.
pub(crate) fn of_actor(name: &str, look: &Look) -> (&'static str, Color32) {
    let wanted = look.icon.to_uppercase().replace('-', "_");
    let glyph = icon::ICONS.iter().find(|(name, _)| *name == wanted).map_or(icon::USER, |it| it.1);
    let color = Color32::from_hex(&look.color).unwrap_or_else(|_| {
        let hue = name.bytes().fold(0_u8, |hue, byte| hue.wrapping_mul(31).wrapping_add(byte));
        egui::ecolor::HsvaGamma { h: f32::from(hue) / 256.0, s: 0.5, v: 0.85, a: 1.0 }.into()
    });
    (glyph, color)
}
