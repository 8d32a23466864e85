//! Names a value inside a file by the way down to it, which survives reformatting.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// One move from a value to a part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A field, as spelt in the file: `run`, `while`.
    Field(&'static str),
    /// A position in a list, or in a tuple such as `Set(target, value)`.
    Index(usize),
    /// The value of a map entry.
    Key(Arc<str>),
}

/// The way from the top of a file to one of its values.
///
/// A wrapper around a single value takes no step: the second child of
/// `Behavior(run: Prioritized([a, b]))` is at `run`, `1`, and `Wait(2)` shares its address with
/// its `2`.
#[derive(Clone, Default)]
pub struct Address(Option<Arc<Link>>);

struct Link(Address, Step);

// An address can be thousands of steps long, so none of these recurses.
impl Drop for Link {
    fn drop(&mut self) {
        let mut above = self.0.0.take();
        while let Some(mut link) = above.and_then(Arc::into_inner) {
            above = link.0.0.take();
        }
    }
}

impl PartialEq for Address {
    fn eq(&self, other: &Self) -> bool {
        self.steps_upwards().eq(other.steps_upwards())
    }
}

impl Eq for Address {}

impl Hash for Address {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.ancestors().for_each(|it| it.split_last().map(|(_, step)| step).hash(state));
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Address").field(&self.steps()).finish()
    }
}

impl Address {
    /// The file's top value.
    pub const TOP: Self = Self(None);

    /// The address one step further down.
    pub fn join(&self, step: Step) -> Self {
        Self(Some(Arc::new(Link(self.clone(), step))))
    }

    /// The field that stands for the node in `Invert(node)`, which needs an address of its own.
    pub(crate) const ONLY_CHILD: &'static str = "child";

    /// The address of a field of this value.
    pub fn field(&self, name: &'static str) -> Self {
        self.join(Step::Field(name))
    }

    /// The address of an item of this list or tuple.
    pub fn index(&self, index: usize) -> Self {
        self.join(Step::Index(index))
    }

    /// The address of an entry of this map.
    pub fn key(&self, key: &str) -> Self {
        self.join(Step::Key(key.into()))
    }

    /// The address one step further up, and the step back down.
    pub fn split_last(&self) -> Option<(&Address, &Step)> {
        self.0.as_deref().map(|Link(parent, step)| (parent, step))
    }

    /// This address, then each one above it, ending with the top.
    pub fn ancestors(&self) -> impl Iterator<Item = &Address> {
        std::iter::successors(Some(self), |address| Some(address.split_last()?.0))
    }

    /// The steps from the top down.
    pub fn steps(&self) -> Vec<&Step> {
        let mut steps: Vec<_> = self.steps_upwards().collect();
        steps.reverse();
        steps
    }

    fn steps_upwards(&self) -> impl Iterator<Item = &Step> {
        self.ancestors().filter_map(Self::split_last).map(|(_, step)| step)
    }
}
