//! The handle of a list.

use super::random::mix;
use super::value::{Type, Value};

const ITEM_TYPES: [Type; 4] = [Type::Object, Type::Point, Type::Number, Type::Text];

/// A list, reduced to a hash of its items. [`World::list`](crate::World::list) makes one and
/// [`World::list_items`](crate::World::list_items) reads it. It lasts for as long as the world holds
/// it anywhere, and otherwise until the next tick begins. After that it may read as empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct List(u64);

impl List {
    /// It serves as a list of any type.
    pub const EMPTY: Self = Self(0);

    /// The handle as a number.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The handle that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The lowest two bits are the type of the items, and the next keeps it from being 0.
    pub(crate) fn of(items: &[Value]) -> Self {
        let Some(first) = items.first() else { return Self::EMPTY };
        let ty = ITEM_TYPES.iter().position(|ty| first.conform(*ty) != Value::None).unwrap_or(0);
        Self(Self::hash_of(items) << 3 | 4 | ty as u64)
    }

    /// A handle has room for only part of this.
    pub(crate) fn hash_of(items: &[Value]) -> u64 {
        items.iter().fold(0, |hash, item| mix_item(hash, *item))
    }

    /// The handle and hash with one more item, given the hash of this list, which is not empty.
    pub(crate) fn followed_by(self, item: Value, hash: u64) -> (Self, u64) {
        let hash = mix_item(hash, item);
        (Self(hash << 3 | self.0 & 7), hash)
    }

    /// Whether `item` is of the type of its items.
    pub(crate) fn accepts(self, item: Value) -> bool {
        item.conform(ITEM_TYPES[self.0 as usize & 3]) != Value::None
    }

    pub(crate) fn can_hold(self, item: Type) -> bool {
        self == Self::EMPTY || ITEM_TYPES[self.0 as usize & 3] == item
    }

    pub(crate) fn halves(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }

    pub(crate) fn from_halves([low, high]: [u32; 2]) -> Self {
        Self(u64::from(high) << 32 | u64::from(low))
    }
}

#[inline(always)]
fn mix_item(hash: u64, item: Value) -> u64 {
    match item {
        Value::None => mix(hash, 0),
        Value::Number(number) => mix(mix(hash, 1), number.to_bits()),
        Value::Bool(flag) => mix(mix(hash, 2), flag.into()),
        Value::Text(text) => mix(mix(hash, 3), text.to_bits()),
        Value::Object(object) => mix(mix(hash, 4), object.to_bits()),
        Value::Point(point) => {
            point.iter().fold(mix(hash, 5), |hash, part| mix(hash, part.to_bits()))
        }
        Value::List(list) => mix(mix(hash, 6), list.0),
    }
}
