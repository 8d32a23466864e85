//! What expressions compute and variables hold.

use super::list::List;
use super::object_id::ObjectId;
use std::fmt;

use serde::{Deserialize, Serialize};

/// The type of a variable, parameter or input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Spelling", into = "Spelling")]
#[non_exhaustive]
pub enum Type {
    /// A finite 64-bit number.
    Number,
    /// True or false.
    Bool,
    /// A name or a phrase.
    Text,
    /// An agent or a prop.
    #[default]
    Object,
    /// A position.
    Point,
    /// An object or a point. For parameters and inputs only.
    Place,
    /// Spelt `List(Object)`.
    ObjectList,
    /// Spelt `List(Point)`.
    PointList,
    /// Spelt `List(Number)`.
    NumberList,
    /// Spelt `List(Text)`.
    TextList,
}

/// [`Type`] as files have it. That has no fields, so that programs can go on casting it to a number.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Type")]
enum Spelling {
    Number,
    Bool,
    Text,
    Object,
    Point,
    Place,
    List(Item),
}

#[derive(Debug, Serialize, Deserialize)]
enum Item {
    Object,
    Point,
    Number,
    Text,
}

impl From<Type> for Spelling {
    fn from(ty: Type) -> Self {
        match ty {
            Type::Number => Self::Number,
            Type::Bool => Self::Bool,
            Type::Text => Self::Text,
            Type::Object => Self::Object,
            Type::Point => Self::Point,
            Type::Place => Self::Place,
            Type::ObjectList => Self::List(Item::Object),
            Type::PointList => Self::List(Item::Point),
            Type::NumberList => Self::List(Item::Number),
            Type::TextList => Self::List(Item::Text),
        }
    }
}

impl From<Spelling> for Type {
    fn from(spelling: Spelling) -> Self {
        match spelling {
            Spelling::Number => Self::Number,
            Spelling::Bool => Self::Bool,
            Spelling::Text => Self::Text,
            Spelling::Object => Self::Object,
            Spelling::Point => Self::Point,
            Spelling::Place => Self::Place,
            Spelling::List(Item::Object) => Self::ObjectList,
            Spelling::List(Item::Point) => Self::PointList,
            Spelling::List(Item::Number) => Self::NumberList,
            Spelling::List(Item::Text) => Self::TextList,
        }
    }
}

impl Type {
    const LISTS: [(Self, Self); 4] = [
        (Self::Object, Self::ObjectList),
        (Self::Point, Self::PointList),
        (Self::Number, Self::NumberList),
        (Self::Text, Self::TextList),
    ];

    /// The type of its items, if it is a list.
    pub fn item(self) -> Option<Self> {
        Self::LISTS.iter().find(|(_, list)| *list == self).map(|(item, _)| *item)
    }

    /// The type of a list of these, if there is one.
    pub fn list(self) -> Option<Self> {
        Self::LISTS.iter().find(|(item, _)| *item == self).map(|(_, list)| *list)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", Spelling::from(*self))
    }
}

/// A text, reduced to a 64-bit hash that is the same in every program and on every machine.
/// [`check`](crate::check()) and [`World::learn`](crate::World::learn) warn of two texts with one hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub(crate) u64);

impl Symbol {
    /// The symbol for `text`. It can be a `const`.
    pub const fn new(text: &str) -> Self {
        let (bytes, mut hash, mut index) = (text.as_bytes(), 0, 0);
        while index < bytes.len() {
            hash = crate::base::random::mix(hash, bytes[index] as u64);
            index += 1;
        }
        Self(hash)
    }

    /// The hash itself.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The symbol with that hash.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// A value of any type.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
// With a whole word for its tag, it is copied in whole words.
#[repr(u64)]
pub enum Value {
    /// No value: a removed object, a missing variable, a division by zero.
    #[default]
    None,
    /// A finite number.
    Number(f64),
    /// True or false.
    Bool(bool),
    /// A text.
    Text(Symbol),
    /// An agent or a prop.
    Object(ObjectId),
    /// `x`, `y` and `z`.
    Point([f64; 3]),
    /// Objects, points, numbers or texts.
    List(List),
}

impl Value {
    /// The list, if it is one.
    pub fn list(self) -> Option<List> {
        if let Self::List(list) = self { Some(list) } else { None }
    }

    /// Whether it holds as a condition: it is true, an object or a point.
    pub fn holds(self) -> bool {
        matches!(self, Self::Bool(true) | Self::Object(_) | Self::Point(_))
    }

    /// The number, if it is one.
    pub fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The text, if it is one.
    pub fn text(self) -> Option<Symbol> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The object, if it is one.
    pub fn object(self) -> Option<ObjectId> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// The object or point, if it is either.
    pub fn place(self) -> Option<Place> {
        match self {
            Self::Object(object) => Some(Place::Object(object)),
            Self::Point(point) => Some(Place::Point(point)),
            _ => None,
        }
    }

    /// The value as a `ty`, or `None` if it is not one.
    #[inline(always)]
    pub(crate) fn conform(self, ty: Type) -> Self {
        match (self, ty) {
            (Self::Number(number), Type::Number) => number.into(),
            (Self::Text(_), Type::Text) | (Self::Object(_), Type::Object | Type::Place) => self,
            _ => self.conform_otherwise(ty),
        }
    }

    #[inline(never)]
    fn conform_otherwise(self, ty: Type) -> Self {
        match (self, ty) {
            (Self::None | Self::Object(_) | Self::Point(_) | Self::Bool(_), Type::Bool) => {
                Self::Bool(self.holds())
            }
            (Self::Point(point), Type::Point | Type::Place) => point.into(),
            (Self::List(list), _) if ty.item().is_some_and(|item| list.can_hold(item)) => self,
            _ => Self::None,
        }
    }
}

impl From<List> for Value {
    fn from(list: List) -> Self {
        Self::List(list)
    }
}

impl From<f64> for Value {
    /// Infinity and NaN become `None`.
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::None }
    }
}

impl From<[f64; 3]> for Value {
    fn from(point: [f64; 3]) -> Self {
        if point.iter().all(|part| part.is_finite()) { Self::Point(point) } else { Self::None }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Bool(flag)
    }
}

impl From<Symbol> for Value {
    fn from(text: Symbol) -> Self {
        Self::Text(text)
    }
}

impl From<ObjectId> for Value {
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

/// Something that a distance can be measured to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// Wherever the host has this object.
    Object(ObjectId),
    /// `x`, `y` and `z`.
    Point([f64; 3]),
}

impl From<ObjectId> for Place {
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

/// A handle to a variable of the actors or of `world`, from [`Program`](crate::Program). It also
/// serves in any other program that has a variable of that name and type.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Variable {
    pub(crate) index: u32,
    pub(crate) name: Symbol,
    pub(crate) of_world: bool,
    pub(crate) ty: Type,
}

// The index is only a short cut, so handles from different programs compare by name and type.
impl PartialEq for Variable {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.key(), self.ty) == (other.key(), other.ty)
    }
}

impl std::hash::Hash for Variable {
    fn hash<S: std::hash::Hasher>(&self, state: &mut S) {
        (self.key(), self.ty).hash(state);
    }
}

impl Variable {
    /// The type that its first value gave it.
    pub fn ty(self) -> Type {
        self.ty
    }

    #[inline]
    pub(crate) fn key(self) -> (Symbol, bool) {
        (self.name, self.of_world)
    }
}

/// Why a write changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteFault {
    /// The object is `none` or has been removed.
    #[error("its owner is `none`")]
    NoOwner,
    /// The object's actor does not declare the variable.
    #[error("its owner has no such variable")]
    NoSuchVariable,
    /// A `Number`, `Text` or `Point` cannot hold `none`.
    #[error("the value is `none`")]
    NoValue,
    /// The value is not of the variable's type.
    #[error("the value is of another type")]
    WrongType,
    /// The [`Assignment`](crate::Assignment) was compiled before a reload changed the variables.
    #[error("it was compiled for another version of the project")]
    Stale,
    /// A list would have too many items.
    #[error("the list would pass the limit of 1,024 items")]
    ListFull,
}
