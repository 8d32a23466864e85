//! The operators.

#[derive(Clone, Copy, Debug)]
pub(crate) enum Prefix {
    Not,
    Minus,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Infix {
    Or,
    And,
    Equal,
    Unequal,
    Compare(Comparison),
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}
