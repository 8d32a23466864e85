//! From the text of an expression to its syntax tree.

mod binding;
mod parse;
mod token;

pub(crate) use binding::{AND, ATOM, COMPARISON, MINUS, NOT, OR, PRODUCT, SUM};
pub(crate) use parse::{Form, Syntax, names_in, parse};
