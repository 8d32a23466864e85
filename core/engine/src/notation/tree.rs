//! The shape of a RON text, with positions and comments.

use std::ops::Range;

use crate::Finding;

#[derive(Debug)]
pub(super) struct Document {
    pub(super) root: Item,
    /// Comments on lines of their own after the value.
    pub(super) closing: Vec<String>,
    /// The name of each `Some(x)`, with where its `x` starts. The tree holds only the `x`.
    pub(super) somes: Vec<(Range<usize>, usize)>,
    pub(super) warnings: Vec<Finding>,
}

/// A field, a map entry, or a member of a list or tuple.
#[derive(Debug)]
pub(super) struct Item {
    pub(super) key: Option<Key>,
    pub(super) value: Value,
    /// Comments on the lines above.
    pub(super) above: Vec<String>,
    /// Comments at the end of its last line.
    pub(super) beside: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Key {
    pub(super) name: String,
    pub(super) bytes: Range<usize>,
}

#[derive(Debug)]
pub(super) struct Value {
    pub(super) shape: Shape,
    /// The whole of a scalar; the name, or else the opening bracket, of a group.
    pub(super) bytes: Range<usize>,
}

#[derive(Debug)]
pub(super) enum Shape {
    Text(String),
    Whole(i128),
    Decimal(f64),
    /// `true`, `None`, `Idle` and the like.
    Word(String),
    Group(Group),
}

#[derive(Debug)]
pub(super) struct Group {
    /// Empty for lists, maps and plain tuples.
    pub(super) name: String,
    pub(super) bracket: Bracket,
    pub(super) items: Vec<Item>,
    /// Comments after the last item.
    pub(super) closing: Vec<String>,
    /// Just past its closing bracket.
    pub(super) end: usize,
    pub(super) habit: Habit,
}

/// How a group was laid out in the text that is being replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    None,
    /// It had a line to itself, which may grow by so many characters.
    OneLine {
        slack: usize,
    },
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
}

impl Bracket {
    pub(super) fn pair(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Curly => ('{', '}'),
        }
    }
}

impl Item {
    pub(super) fn key_name(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.name.as_str())
    }

    pub(super) fn start(&self) -> usize {
        self.key.as_ref().map_or(self.value.bytes.start, |key| key.bytes.start)
    }

    pub(super) fn has_comments(&self) -> bool {
        !self.above.is_empty() || !self.beside.is_empty()
    }
}

impl Value {
    /// All of its text.
    pub(super) fn span(&self) -> Range<usize> {
        self.bytes.start..self.group().map_or(self.bytes.end, |group| group.end)
    }

    pub(super) fn group(&self) -> Option<&Group> {
        match &self.shape {
            Shape::Group(group) => Some(group),
            _ => None,
        }
    }
}

impl Group {
    /// The `x` of `Name(x)`.
    pub(super) fn wrapped(&self) -> Option<&Item> {
        match &self.items[..] {
            [only] if self.bracket == Bracket::Round && only.key.is_none() => Some(only),
            _ => None,
        }
    }
}
