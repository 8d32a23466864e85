//! The functions that the engine itself provides.

use super::term::{Builtin, Search};
use super::term::{OnLists, OnNumbers};
use crate::base::Type::{self, Bool, Number, Object, Place, Point, Text};
use crate::project::model::Sort;

/// A built-in function.
#[derive(Debug)]
#[non_exhaustive]
pub struct Function {
    /// Its name in expressions.
    pub name: &'static str,
    /// A call with its arguments named.
    pub usage: &'static str,
    /// What it gives.
    pub note: &'static str,
    /// The type of what it gives; for one that takes any list, given a list of objects.
    pub returns: Type,
    pub(crate) builtin: Builtin,
    pub(crate) inputs: &'static [Type],
    pub(crate) required: usize,
}

impl Function {
    /// What a text among its arguments is the name of.
    pub(crate) fn text_names(&self) -> Option<Sort> {
        match self.builtin {
            Builtin::Active => Some(Sort::Active),
            Builtin::Event => Some(Sort::Event),
            Builtin::Jobs => Some(Sort::Alias),
            Builtin::Claims => Some(Sort::Claim),
            Builtin::Playing => Some(Sort::Asset),
            Builtin::Count | Builtin::Total => Some(Sort::Item),
            Builtin::HasTag | Builtin::Search(_) | Builtin::OnLists(OnLists::Every) => {
                Some(Sort::Tag)
            }
            Builtin::OnNumbers(_)
            | Builtin::Random
            | Builtin::Chance
            | Builtin::Point
            | Builtin::Towards
            | Builtin::OnLists(_)
            | Builtin::Distance => None,
        }
    }

    /// If so, a first value cannot use it.
    pub(crate) fn asks_host(&self) -> bool {
        self.builtin == Builtin::Distance || self.builtin.is_search()
    }
}

/// Every built-in function.
pub const FUNCTIONS: &[Function] = &[
    Function {
        name: "event",
        usage: "event('name'[, seconds])",
        note: "The nearest sender of that event since the previous think, or within so many seconds.",
        returns: Object,
        builtin: Builtin::Event,
        inputs: &[Text, Number],
        required: 1,
    },
    Function {
        name: "active",
        usage: "active(object, 'behavior')",
        note: "Whether the object is running a behavior with that name or alias.",
        returns: Bool,
        builtin: Builtin::Active,
        inputs: &[Object, Text],
        required: 2,
    },
    Function {
        name: "has_tag",
        usage: "has_tag(object, 'tag')",
        note: "Whether the object's actor has that tag.",
        returns: Bool,
        builtin: Builtin::HasTag,
        inputs: &[Object, Text],
        required: 2,
    },
    Function {
        name: "min",
        usage: "min(a, b, ...)",
        note: "The smallest of the numbers.",
        returns: Number,
        builtin: Builtin::OnNumbers(OnNumbers::Min),
        inputs: &[Number; 16],
        required: 2,
    },
    Function {
        name: "max",
        usage: "max(a, b, ...)",
        note: "The largest of the numbers.",
        returns: Number,
        builtin: Builtin::OnNumbers(OnNumbers::Max),
        inputs: &[Number; 16],
        required: 2,
    },
    Function {
        name: "abs",
        usage: "abs(number)",
        note: "The number without its sign.",
        returns: Number,
        builtin: Builtin::OnNumbers(OnNumbers::Abs),
        inputs: &[Number],
        required: 1,
    },
    Function {
        name: "random",
        usage: "random(low, high)",
        note: "A number from low up to high, drawn anew in each tick.",
        returns: Number,
        builtin: Builtin::Random,
        inputs: &[Number, Number],
        required: 2,
    },
    Function {
        name: "chance",
        usage: "chance(p)",
        note: "True with a probability from 0 to 1, drawn anew in each tick.",
        returns: Bool,
        builtin: Builtin::Chance,
        inputs: &[Number],
        required: 1,
    },
    Function {
        name: "point",
        usage: "point(x, y[, z])",
        note: "A position.",
        returns: Point,
        builtin: Builtin::Point,
        inputs: &[Number; 3],
        required: 2,
    },
    Function {
        name: "distance",
        usage: "distance(a, b)",
        note: "How far apart two objects or points are.",
        returns: Number,
        builtin: Builtin::Distance,
        inputs: &[Place, Place],
        required: 2,
    },
    Function {
        name: "count",
        usage: "count(object, 'item')",
        note: "How many of an item the object has.",
        returns: Number,
        builtin: Builtin::Count,
        inputs: &[Object, Text],
        required: 2,
    },
    Function {
        name: "total",
        usage: "total('item')",
        note: "How many of an item all objects have together.",
        returns: Number,
        builtin: Builtin::Total,
        inputs: &[Text],
        required: 1,
    },
    Function {
        name: "jobs",
        usage: "jobs(object[, 'alias'])",
        note: "How many jobs the object has, or how many with that alias.",
        returns: Number,
        builtin: Builtin::Jobs,
        inputs: &[Object, Text],
        required: 1,
    },
    Function {
        name: "claims",
        usage: "claims(object, 'name')",
        note: "How many places of that `Claim` are held on the object, or on `world`.",
        returns: Number,
        builtin: Builtin::Claims,
        inputs: &[Object, Text],
        required: 2,
    },
    Function {
        name: "playing",
        usage: "playing(object, 'asset')",
        note: "Whether the object has played that asset, and not stopped it since.",
        returns: Bool,
        builtin: Builtin::Playing,
        inputs: &[Object, Text],
        required: 2,
    },
    Function {
        name: "find",
        usage: "find('tag', condition[, radius])",
        note: "The nearest other object with that tag for which the condition holds. It is `it` there.",
        returns: Object,
        builtin: Builtin::Search(Search::Find),
        inputs: &[Text, Bool, Number],
        required: 2,
    },
    Function {
        name: "how_many",
        usage: "how_many('tag', condition[, radius])",
        note: "For how many objects with that tag the condition holds. Each is `it` there.",
        returns: Number,
        builtin: Builtin::Search(Search::HowMany),
        inputs: &[Text, Bool, Number],
        required: 2,
    },
    Function {
        name: "sum",
        usage: "sum('tag', number[, radius])",
        note: "The number summed over the objects with that tag. Each is `it` there.",
        returns: Number,
        builtin: Builtin::Search(Search::Sum),
        inputs: &[Text, Number, Number],
        required: 2,
    },
    Function {
        name: "len",
        usage: "len(list)",
        note: "How many items the list has.",
        returns: Number,
        builtin: Builtin::OnLists(OnLists::Len),
        inputs: &[Type::ObjectList],
        required: 1,
    },
    Function {
        name: "contains",
        usage: "contains(list, item)",
        note: "Whether the list has that item.",
        returns: Bool,
        builtin: Builtin::OnLists(OnLists::Contains),
        inputs: &[Type::ObjectList, Object],
        required: 2,
    },
    Function {
        name: "every",
        usage: "every('tag', condition[, radius])",
        note: "All that `find` could give, nearest first.",
        returns: Type::ObjectList,
        builtin: Builtin::OnLists(OnLists::Every),
        inputs: &[Text, Bool, Number],
        required: 2,
    },
    Function {
        name: "filter",
        usage: "filter(list, condition)",
        note: "The items for which the condition holds. Each is `it` there.",
        returns: Type::ObjectList,
        builtin: Builtin::OnLists(OnLists::Filter),
        inputs: &[Type::ObjectList, Bool],
        required: 2,
    },
    Function {
        name: "best",
        usage: "best(list, number)",
        note: "The first item with the highest number. Each is `it` there.",
        returns: Object,
        builtin: Builtin::OnLists(OnLists::Best),
        inputs: &[Type::ObjectList, Number],
        required: 2,
    },
    Function {
        name: "ring",
        usage: "ring(centre, radius, n)",
        note: "So many points on a circle.",
        returns: Type::PointList,
        builtin: Builtin::OnLists(OnLists::Ring),
        inputs: &[Place, Number, Number],
        required: 3,
    },
    Function {
        name: "grid",
        usage: "grid(centre, radius, spacing)",
        note: "The points of a grid that lie within a circle.",
        returns: Type::PointList,
        builtin: Builtin::OnLists(OnLists::Grid),
        inputs: &[Place, Number, Number],
        required: 3,
    },
    Function {
        name: "towards",
        usage: "towards(from, to, metres)",
        note: "The point so far along that line; negative is away.",
        returns: Point,
        builtin: Builtin::Towards,
        inputs: &[Place, Place, Number],
        required: 3,
    },
    Function {
        name: "clamp",
        usage: "clamp(x, low, high)",
        note: "The number, held between the other two.",
        returns: Number,
        builtin: Builtin::OnNumbers(OnNumbers::Clamp),
        inputs: &[Number; 3],
        required: 3,
    },
    Function {
        name: "floor",
        usage: "floor(number)",
        note: "The number rounded down.",
        returns: Number,
        builtin: Builtin::OnNumbers(OnNumbers::Floor),
        inputs: &[Number],
        required: 1,
    },
    Function {
        name: "sqrt",
        usage: "sqrt(number)",
        note: "The square root.",
        returns: Number,
        builtin: Builtin::OnNumbers(OnNumbers::Sqrt),
        inputs: &[Number],
        required: 1,
    },
];
