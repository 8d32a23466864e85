//! Drops written trees, which may be too deep for the caller's stack.

use std::ops::Deref;

use super::file::Content;
use crate::base::on_own_stack;

/// A text with no more brackets than this holds a tree that any stack can drop.
const FEW_BRACKETS: usize = 32;

/// What a file says. Even a project that was refused for its depth has to be dropped.
#[derive(Debug, Default)]
pub(super) struct Stored {
    content: Option<Content>,
    may_be_deep: bool,
}

impl Stored {
    pub(crate) fn new(content: Option<Content>, text: &str) -> Self {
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
