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

    /// The lowest two bits are the type of the items, and the next keeps it from being 0. The rest
    /// is a polynomial of the items, so that one can be added or taken out without going through all.
    pub(crate) fn of(items: &[Value]) -> Self {
        let Some(first) = items.first() else { return Self::EMPTY };
        let ty = ITEM_TYPES.iter().position(|ty| first.conform(*ty) != Value::None).unwrap_or(0);
        Self(Self::hash_of(items) << 3 | 4 | ty as u64)
    }

    pub(crate) fn hash_of(items: &[Value]) -> u64 {
        items.iter().fold(0, |hash, item| with_item(hash, *item))
    }

    /// The handle with one more item. This list is not empty.
    pub(crate) fn followed_by(self, item: Value) -> Self {
        Self(with_item(self.0 >> 3, item) << 3 | self.0 & 7)
    }

    /// The handle without the one at `position` among its `items`.
    pub(crate) fn without(self, items: &[Value], position: usize) -> Self {
        if items.len() == 1 {
            return Self::EMPTY;
        }
        let before = Self::hash_of(&items[..position]);
        let change = reduced(before + PRIME - with_item(before, items[position]));
        let hash = (self.0 >> 3) + product(change, power(items.len() - 1 - position));
        Self(reduced(hash) << 3 | self.0 & 7)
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

/// The polynomials are taken modulo this, at `BASE`, which is any large number.
const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0d6e_8feb_8666_59fd;

#[inline(always)]
fn product(a: u64, b: u64) -> u64 {
    let whole = u128::from(a) * u128::from(b);
    reduced((whole as u64 & PRIME) + (whole >> 61) as u64)
}

/// `sum` is less than twice the prime.
#[inline(always)]
fn reduced(sum: u64) -> u64 {
    sum.checked_sub(PRIME).unwrap_or(sum)
}

/// Of `BASE`.
fn power(exponent: usize) -> u64 {
    let Some(highest) = exponent.checked_ilog2() else { return 1 };
    (0..highest).rev().fold(BASE, |power, bit| {
        let square = product(power, power);
        if exponent >> bit & 1 == 1 { product(square, BASE) } else { square }
    })
}

#[inline(always)]
fn with_item(hash: u64, item: Value) -> u64 {
    reduced(product(hash, BASE) + (hash_of_item(item) & PRIME))
}

#[inline(always)]
fn hash_of_item(item: Value) -> u64 {
    match item {
        Value::None => mix(0, 0),
        Value::Number(number) => mix(mix(0, 1), number.to_bits()),
        Value::Bool(flag) => mix(mix(0, 2), flag.into()),
        Value::Text(text) => mix(mix(0, 3), text.to_bits()),
        Value::Object(object) => mix(mix(0, 4), object.to_bits()),
        Value::Point(point) => point.iter().fold(mix(0, 5), |hash, part| mix(hash, part.to_bits())),
        Value::List(list) => mix(mix(0, 6), list.0),
    }
}
