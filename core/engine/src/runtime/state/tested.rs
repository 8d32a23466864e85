//! The results of tests, and keeping them for the starts that follow.

use std::cell::RefCell;

use super::reports::Verdict;
use crate::base::ObjectId;
use crate::program::NodeId;

/// A verdict with what a start needs of it. As two plain words, it is passed in registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tested {
    /// Of a Ready behavior.
    pub(crate) stimulus: Option<ObjectId>,
    /// The flags below, then a [`Link`] to its own [`KeptTest`], then the message.
    bits: u32,
}

const IS_READY: u32 = 1;
const IS_DONE: u32 = 2;
const IS_CRITICAL: u32 = 4;
const LINK_SHIFT: u32 = 3;
const LINK_MASK: u32 = (1 << (u16::BITS - LINK_SHIFT)) - 1;

impl Tested {
    pub(crate) const BLOCKED: Self = Self { stimulus: None, bits: 0 };
    pub(crate) const READY: Self = Self { stimulus: None, bits: IS_READY };
    pub(crate) const DONE: Self = Self { stimulus: None, bits: IS_DONE };

    #[inline]
    pub(crate) fn is_ready(self) -> bool {
        self.bits & IS_READY != 0
    }

    #[inline]
    pub(crate) fn verdict(self) -> Verdict {
        match self.bits & (IS_READY | IS_DONE) {
            IS_READY => Verdict::Ready,
            IS_DONE => Verdict::Done,
            _ => Verdict::Blocked,
        }
    }

    #[inline]
    pub(crate) fn is_critical(self) -> bool {
        self.bits & IS_CRITICAL != 0
    }

    /// Of a behavior that `takes`: the position in the inbox.
    #[inline]
    pub(crate) fn message(self) -> u16 {
        (self.bits >> u16::BITS) as u16
    }

    #[inline]
    pub(crate) fn with_critical(self, is_critical: bool) -> Self {
        Self { bits: self.bits & !IS_CRITICAL | if is_critical { IS_CRITICAL } else { 0 }, ..self }
    }

    #[inline]
    pub(crate) fn with_message(self, position: u16) -> Self {
        Self { bits: u32::from(self.bits as u16) | u32::from(position) << u16::BITS, ..self }
    }

    #[inline]
    pub(crate) fn with_stimulus(self, stimulus: Option<ObjectId>) -> Self {
        Self { stimulus, ..self }
    }

    #[inline]
    fn link(self) -> Link {
        Link((self.bits >> LINK_SHIFT & LINK_MASK) as u16)
    }

    #[inline]
    fn with_link(self, Link(link): Link) -> Self {
        let bits = self.bits & !(LINK_MASK << LINK_SHIFT) | u32::from(link) << LINK_SHIFT;
        Self { bits, ..self }
    }
}

/// One more than a position among the kept tests; 0 for none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link(u16);

#[derive(Clone, Copy, Debug)]
pub(crate) struct KeptTest {
    node: NodeId,
    /// To the test of the child that made it Ready.
    below: Link,
    /// To that of the next branch that is Ready, under a `Parallel`.
    beside: Link,
    /// Tells apart the scopes in which one parent may test it.
    scope_key: u64,
    tested: Tested,
}

/// Those of a `Parallel` that is being tested.
#[derive(Default)]
pub(crate) struct ReadyBranches {
    /// Its link is to the first of their tests that is kept.
    pub(crate) first: Option<Tested>,
    last: Link,
}

/// The Ready tests of a think. A node that starts runs the child that made it Ready, and without
/// these each level of a tree would test all those below it again.
pub(crate) struct KeptTests<'a> {
    all: RefCell<&'a mut Vec<KeptTest>>,
    /// The child of the node that has just started, and the link to its test.
    next: Option<(NodeId, Link)>,
}

impl<'a> KeptTests<'a> {
    pub(crate) fn new(buffer: &'a mut Vec<KeptTest>) -> Self {
        Self { all: RefCell::new(buffer), next: None }
    }

    /// For a new think, and after any change that the test of another node could tell.
    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.all.get_mut().clear();
        self.next = None;
    }

    /// `tested` is Ready, and has the link of the child that made it so. This gives it its own.
    #[inline(always)]
    pub(crate) fn keep(&self, node: NodeId, scope_key: u64, tested: Tested) -> Tested {
        let (all, below) = (&mut *self.all.borrow_mut(), tested.link());
        if all.len() == LINK_MASK as usize {
            return tested.with_link(Link::default());
        }
        let tested = tested.with_link(Link(all.len() as u16 + 1));
        all.push(KeptTest { node, below, beside: Link::default(), scope_key, tested });
        tested
    }

    /// Adds the Ready test of a later branch.
    #[inline(never)]
    pub(crate) fn add_branch(&self, branches: &mut ReadyBranches, tested: Tested) {
        let (first, link) = (branches.first.get_or_insert(tested), tested.link());
        if link.0 > 0 {
            let last = std::mem::replace(&mut branches.last, link);
            match self.all.borrow_mut().get_mut(usize::from(last.0).wrapping_sub(1)) {
                Some(last) => last.beside = link,
                None => *first = first.with_link(link),
            }
        }
    }

    /// When `node` starts on that test.
    #[inline(always)]
    pub(crate) fn go_below(&mut self, node: NodeId, tested: Tested) {
        let own = find(self.all.get_mut(), tested.link()).filter(|own| own.node == node);
        let below = own.map_or(Link::default(), |own| own.below);
        self.go_to(below);
    }

    /// When a node ends, which may not have come to run its child.
    #[inline(always)]
    pub(crate) fn go_nowhere(&mut self) {
        self.next = None;
    }

    #[inline(always)]
    fn go_to(&mut self, link: Link) {
        self.next = find(self.all.get_mut(), link).map(|kept| (kept.node, link));
    }

    /// The link to the next test, for a `Parallel` to come back to with [`go_beside`](Self::go_beside).
    pub(crate) fn next_link(&self) -> Link {
        self.next.map_or(Link::default(), |(_, link)| link)
    }

    /// Goes to the test at `link` if it is that of `branch`. Gives the link for the later branches.
    #[inline(never)]
    pub(crate) fn go_beside(&mut self, link: Link, branch: NodeId) -> Link {
        let kept = find(self.all.get_mut(), link).filter(|kept| kept.node == branch);
        let Some(&KeptTest { beside, .. }) = kept else { return link };
        self.next = Some((branch, link));
        beside
    }

    #[inline(always)]
    pub(crate) fn next_node(&self) -> Option<NodeId> {
        self.next.map(|(node, _)| node)
    }

    /// The next test, if it was made in that scope.
    #[inline(always)]
    pub(crate) fn next(&self, scope_key: u64) -> Option<Tested> {
        let all = self.all.borrow();
        Some(find(&all, self.next?.1).filter(|kept| kept.scope_key == scope_key)?.tested)
    }
}

#[inline(always)]
fn find(all: &[KeptTest], Link(link): Link) -> Option<&KeptTest> {
    all.get(usize::from(link).wrapping_sub(1))
}
