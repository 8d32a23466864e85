//! How tightly each operator binds, from loose to tight.

pub(super) const OR: u8 = 1;
pub(super) const AND: u8 = 2;
pub(super) const NOT: u8 = 3;
pub(super) const COMPARISON: u8 = 4;
pub(super) const SUM: u8 = 5;
pub(super) const PRODUCT: u8 = 6;
pub(super) const MINUS: u8 = 7;
pub(super) const ATOM: u8 = 8;
