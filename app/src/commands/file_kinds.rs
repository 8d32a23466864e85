//! The name, icon, colour and explanation of each kind of file.

use egui::Color32;
use greenroom_engine::project::Kind;

use crate::widgets::{Colors, icon};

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

pub(crate) fn look_of_file(kind: Kind) -> FileKind {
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
        Kind::Manifest => of(
            ["Project settings", "Settings", ""],
            icon::GEAR_SIX,
            |c| c.weak,
            "The project's name, and the variables that all agents share.",
        ),
    }
}
