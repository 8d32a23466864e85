//! The shape of a RON text, with positions and comments.

use std::ops::Range;

use crate::base::Finding;

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) root: Item,
    /// Comments on lines of their own after the value.
    pub(crate) closing: Vec<String>,
    /// The name of each `Some(x)`, with where its `x` starts. The tree holds only the `x`.
    pub(crate) somes: Vec<(Range<usize>, usize)>,
    pub(crate) warnings: Vec<Finding>,
}

/// A field, a map entry, or a member of a list or tuple.
#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) key: Option<Key>,
    pub(crate) value: Value,
    /// Comments on the lines above.
    pub(crate) above: Vec<String>,
    /// Comments at the end of its last line.
    pub(crate) beside: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Key {
    pub(crate) name: String,
    pub(crate) bytes: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Value {
    pub(crate) shape: Shape,
    /// The whole of a scalar; the name, or else the opening bracket, of a group.
    pub(crate) bytes: Range<usize>,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Text(String),
    Whole(i128),
    Decimal(f64),
    /// `true`, `None`, `Idle` and the like.
    Word(String),
    Group(Group),
}

#[derive(Debug)]
pub(crate) struct Group {
    /// Empty for lists, maps and plain tuples.
    pub(crate) name: String,
    pub(crate) bracket: Bracket,
    pub(crate) items: Vec<Item>,
    /// Comments after the last item.
    pub(crate) closing: Vec<String>,
    /// Just past its closing bracket.
    pub(crate) end: usize,
    pub(crate) habit: Habit,
}

/// How a group was laid out in the text that is being replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    None,
    /// It had a line to itself, which may grow by so many characters.
    OneLine {
        slack: usize,
    },
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
}

impl Bracket {
    pub(crate) fn pair(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Curly => ('{', '}'),
        }
    }
}

impl Item {
    pub(crate) fn key_name(&self) -> Option<&str> {
        self.key.as_ref().map(|key| key.name.as_str())
    }

    pub(crate) fn start(&self) -> usize {
        self.key.as_ref().map_or(self.value.bytes.start, |key| key.bytes.start)
    }

    pub(crate) fn has_comments(&self) -> bool {
        !self.above.is_empty() || !self.beside.is_empty()
    }
}

impl Value {
    /// All of its text.
    pub(crate) fn span(&self) -> Range<usize> {
        self.bytes.start..self.group().map_or(self.bytes.end, |group| group.end)
    }

    pub(crate) fn group(&self) -> Option<&Group> {
        match &self.shape {
            Shape::Group(group) => Some(group),
            _ => None,
        }
    }
}

impl Group {
    /// The `x` of `Name(x)`.
    pub(crate) fn wrapped(&self) -> Option<&Item> {
        match &self.items[..] {
            [only] if self.bracket == Bracket::Round && only.key.is_none() => Some(only),
            _ => None,
        }
    }
}
