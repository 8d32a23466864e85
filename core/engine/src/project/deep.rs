//! Cloning, comparing and dropping written trees, which may be too deep for the caller's stack.

use std::ops::Deref;

use super::{Content, Node};
use crate::stack::{deeper, on_own_stack};

macro_rules! clone_and_compare {
    (leaves: $($leaf:ident)*; branches: $($branch:ident)*) => {
        impl Clone for Node {
            fn clone(&self) -> Self {
                match self {
                    Self::Idle => Self::Idle,
                    $(Self::$leaf(it) => Self::$leaf(it.clone()),)*
                    $(Self::$branch(it) => Self::$branch(deeper(|| it.clone())),)*
                }
            }
        }

        impl PartialEq for Node {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    (Self::Idle, Self::Idle) => true,
                    $((Self::$leaf(a), Self::$leaf(b)) => a == b,)*
                    $((Self::$branch(a), Self::$branch(b)) => deeper(|| a == b),)*
                    _ => false,
                }
            }
        }
    };
}

clone_and_compare!(
    leaves: Use Code Check Do Wait Jobs Satisfy Transfer;
    branches: Behavior Prioritized Sequential Selector Random Acts Repeat States
);

/// A text with no more brackets than this holds a tree that any stack can drop.
const FEW_BRACKETS: usize = 32;

/// What a file says. Even a project that was refused for its depth has to be dropped.
#[derive(Debug, Default)]
pub(super) struct Stored {
    content: Option<Content>,
    may_be_deep: bool,
}

impl Stored {
    pub(super) fn new(content: Option<Content>, text: &str) -> Self {
        Self { content, may_be_deep: text.matches('(').nth(FEW_BRACKETS).is_some() }
    }
}

impl Deref for Stored {
    type Target = Option<Content>;

    fn deref(&self) -> &Self::Target {
        &self.content
    }
}

impl Drop for Stored {
    fn drop(&mut self) {
        if self.may_be_deep {
            on_own_stack(|| self.content = None);
        }
    }
}
