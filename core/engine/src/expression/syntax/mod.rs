//! From the text of an expression to its syntax tree.

mod binding;
mod operator;
mod parse;
mod token;

pub(crate) use binding::{AND, ATOM, COMPARISON, MINUS, NOT, OR, PRODUCT, SUM};
pub(crate) use operator::{Arithmetic, Comparison, Infix, Prefix};
pub(crate) use parse::{Form, Syntax, names_in, parse, variables_in};
