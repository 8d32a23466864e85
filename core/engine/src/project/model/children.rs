//! Where a node keeps its children. Whatever walks a tree, or rebuilds one, does so through this.

use super::fields::Expr;
use super::node::Node;
use super::visit::Visitor;
use crate::base::Address;

/// What follows the name of a node's kind in a file.
pub(crate) trait Settings {
    /// [`children!`] writes this and the next for a kind that has any.
    fn slot(&self) -> Slot<&Node, &Vec<Node>> {
        Slot::None
    }

    fn slot_mut(&mut self) -> Slot<&mut Node, &mut Vec<Node>> {
        Slot::None
    }

    /// Shows the visitor each name and expression, but not those of the children.
    fn visit(&mut self, at: &Address, visitor: &mut impl Visitor);
}

/// A node's children, non-blocking ones aside, with the field that holds them.
pub(crate) enum Slot<One, Many> {
    None,
    One(Option<&'static str>, One),
    Many(Option<&'static str>, Many),
}

/// Says that `One` child, or `Many`, are in the field of that name.
macro_rules! children {
    ($how_many:ident, $field:ident) => {
        fn slot(&self) -> Slot<&Node, &Vec<Node>> {
            Slot::$how_many(Some(stringify!($field)), &self.$field)
        }

        fn slot_mut(&mut self) -> Slot<&mut Node, &mut Vec<Node>> {
            Slot::$how_many(Some(stringify!($field)), &mut self.$field)
        }
    };
}
pub(crate) use children;

impl Settings for Vec<Node> {
    fn slot(&self) -> Slot<&Node, &Vec<Node>> {
        Slot::Many(None, self)
    }

    fn slot_mut(&mut self) -> Slot<&mut Node, &mut Vec<Node>> {
        Slot::Many(None, self)
    }

    fn visit(&mut self, _: &Address, _: &mut impl Visitor) {}
}

impl Settings for Box<Node> {
    fn slot(&self) -> Slot<&Node, &Vec<Node>> {
        Slot::One(Some(Address::ONLY_CHILD), self)
    }

    fn slot_mut(&mut self) -> Slot<&mut Node, &mut Vec<Node>> {
        Slot::One(Some(Address::ONLY_CHILD), self)
    }

    fn visit(&mut self, _: &Address, _: &mut impl Visitor) {}
}

impl Settings for Expr {
    fn visit(&mut self, at: &Address, visitor: &mut impl Visitor) {
        visitor.expr(self, at);
    }
}

/// How many children a node takes, non-blocking ones aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capacity {
    /// It is a leaf.
    None,
    /// It has a `run`.
    One,
    /// It has a list.
    Many,
}

/// A child in its parent.
pub struct Child<N> {
    /// Where it is written.
    pub address: Address,
    /// Whether it runs beside its parent's `run`.
    pub non_blocking: bool,
    /// The node, or a reference to it.
    pub node: N,
}

impl<One, Many: IntoIterator<Item = One>> Slot<One, Many> {
    fn into_children(
        self,
        at: &Address,
        non_blocking: bool,
    ) -> impl Iterator<Item = Child<One>> + use<One, Many> {
        let (field, one, many) = match self {
            Self::None => (None, None, None),
            Self::One(field, one) => (field, Some(one), None),
            Self::Many(field, many) => (field, None, Some(many)),
        };
        let at = field.map_or_else(|| at.clone(), |field| at.field(field));
        let one = one.map(|node| (at.clone(), node));
        let many = many
            .into_iter()
            .flatten()
            .enumerate()
            .map(move |(index, node)| (at.index(index), node));
        one.into_iter().chain(many).map(move |(address, node)| Child {
            address,
            non_blocking,
            node,
        })
    }
}

const NON_BLOCKING: Option<&str> = Some("non_blocking");

impl Node {
    /// The children of the node at `at`, the non-blocking ones last.
    pub(crate) fn children(&self, at: &Address) -> std::vec::IntoIter<Child<&Node>> {
        let mut children: Vec<_> = self.slot().into_children(at, false).collect();
        if let Self::Behavior(behavior) = self {
            children
                .extend(Slot::Many(NON_BLOCKING, &behavior.non_blocking).into_children(at, true));
        }
        children.into_iter()
    }

    /// Itself and all below it, each before its children.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children(&Address::TOP).rev().map(|child| child.node));
            Some(node)
        })
    }

    /// As [`children`](Self::children), for changing them.
    pub(crate) fn children_mut(&mut self, at: &Address) -> Vec<Child<&mut Node>> {
        let Self::Behavior(behavior) = self else {
            return self.slot_mut().into_children(at, false).collect();
        };
        let run = Child { address: at.field("run"), non_blocking: false, node: &mut behavior.run };
        let beside = Slot::Many(NON_BLOCKING, &mut behavior.non_blocking).into_children(at, true);
        [run].into_iter().chain(beside).collect()
    }
}

#[cfg(feature = "tooling")]
impl Node {
    /// How many children it takes.
    pub fn capacity(&self) -> Capacity {
        match self.slot() {
            Slot::None => Capacity::None,
            Slot::One(..) => Capacity::One,
            Slot::Many(..) => Capacity::Many,
        }
    }

    /// Takes out the children of the node at `at`. A `run` that is `Idle` counts as none.
    pub fn take_children(&mut self, at: &Address) -> Vec<Child<Node>> {
        let has_run = self.capacity() == Capacity::One;
        let all = self.children_mut(at).into_iter().map(|Child { address, non_blocking, node }| {
            Child { address, non_blocking, node: std::mem::take(node) }
        });
        let taken = all.filter(|it| it.non_blocking || !has_run || it.node != Self::Idle).collect();
        self.set_children(Vec::new(), Vec::new());
        taken
    }

    /// Replaces its children with as many of these as it takes.
    pub fn set_children(&mut self, mut main: Vec<Node>, non_blocking: Vec<Node>) {
        match self.slot_mut() {
            Slot::None => {}
            Slot::One(_, run) => *run = main.pop().unwrap_or_default(),
            Slot::Many(_, list) => *list = main,
        }
        if let Self::Behavior(behavior) = self {
            behavior.non_blocking = non_blocking;
        }
    }
}
