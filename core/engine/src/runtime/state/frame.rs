//! The state of one active node. Each kind has a type of its own, which is packed into a few words.

use crate::base::ObjectId;
use crate::program::NodeId;

/// So many words make a frame of 24 bytes.
pub(crate) const FRAME_WORDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    occupant: u32,
    pub(crate) words: [u32; FRAME_WORDS],
}

impl Frame {
    pub(crate) const FREE: Self = Self { occupant: u32::MAX, words: [0; FRAME_WORDS] };

    /// Its state begins as zeros: `0`, `false` and `None`.
    pub(crate) fn new(node: NodeId) -> Self {
        Self { occupant: node.0, ..Self::FREE }
    }

    pub(crate) fn restored(node: NodeId, words: [u32; FRAME_WORDS]) -> Self {
        Self { occupant: node.0, words }
    }

    pub(crate) fn with<S: NodeState>(mut self, state: S) -> Self {
        self.set(state);
        self
    }

    #[inline]
    pub(crate) fn occupant(&self) -> Option<NodeId> {
        (self.occupant != u32::MAX).then_some(NodeId(self.occupant))
    }

    #[inline]
    pub(crate) fn get<S: NodeState>(&self) -> S {
        S::read(&self.words)
    }

    #[inline]
    pub(crate) fn set<S: NodeState>(&mut self, state: S) {
        const { assert!(S::WORDS <= FRAME_WORDS, "this state is too large for a frame") };
        state.write(&mut self.words);
    }
}

/// What can be kept in a frame. Any words are a valid value, since they may come from a save game.
pub(crate) trait NodeState: Copy {
    const WORDS: usize;
    fn read(words: &[u32]) -> Self;
    fn write(self, words: &mut [u32]);
}

/// Declares a struct that is a [`NodeState`]. Save games hold its words, so once it is released,
/// fields may be added only at its end.
macro_rules! node_state {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub(crate) $field: $ty,)*
        }

        const _: () = {
            use $crate::runtime::state::NodeState;

            impl NodeState for $name {
                const WORDS: usize = 0 $(+ <$ty>::WORDS)*;

                #[inline(always)]
                fn read(mut words: &[u32]) -> Self {
                    $(let $field = <$ty>::read(words.split_off(..<$ty>::WORDS).unwrap_or(&[]));)*
                    Self { $($field),* }
                }

                #[inline(always)]
                fn write(self, mut words: &mut [u32]) {
                    $(self.$field.write(words.split_off_mut(..<$ty>::WORDS).unwrap_or(&mut []));)*
                }
            }
        };
    };
}
pub(crate) use node_state;

node_state! {
    /// The state of a behavior, written or in code.
    struct Activation {
        /// The clock at its start.
        since: i64,
        stimulus: Option<ObjectId>,
    }
}

node_state! {
    /// The state of a node that waits.
    struct Deadline {
        /// The clock at which its time is up.
        at: i64,
    }
}

node_state! {
    /// The state of a `States`.
    struct Machine {
        /// The position of the current state. It is `None` until the first update, in which no
        /// transition is tried before the first state runs.
        current: Option<u32>,
        /// The clock when that state became current.
        since: i64,
        stimulus: Option<ObjectId>,
    }
}

impl Machine {
    pub(crate) fn position(self) -> usize {
        self.current.unwrap_or(0) as usize
    }
}

impl NodeState for () {
    const WORDS: usize = 0;
    fn read(_: &[u32]) {}
    fn write(self, _: &mut [u32]) {}
}

/// Implements [`NodeState`] through the bits of a number.
macro_rules! as_bits {
    ($($ty:ty: $words:literal, $from_bits:expr, $to_bits:expr;)*) => {$(
        impl NodeState for $ty {
            const WORDS: usize = $words;

            #[inline(always)]
            fn read(words: &[u32]) -> Self {
                let high = if $words > 1 { u64::from(words[1]) << 32 } else { 0 };
                $from_bits(high | u64::from(words[0]))
            }

            #[inline(always)]
            fn write(self, words: &mut [u32]) {
                let bits: u64 = $to_bits(self);
                words[..$words].copy_from_slice(&[bits as u32, (bits >> 32) as u32][..$words]);
            }
        }
    )*};
}

as_bits! {
    bool: 1, |bits| bits != 0, u64::from;
    Option<bool>: 1, |bits| (bits != 0).then_some(bits == 1), |it: Self| it.map_or(0, |it| 2 - u64::from(it));
    u32: 1, |bits| bits as u32, u64::from;
    Option<u32>: 1, |bits| (bits as u32).checked_sub(1), |it: Self| it.map_or(0, |it| u64::from(it) + 1);
    i64: 2, |bits| bits as i64, |it| it as u64;
    Option<ObjectId>: 2, ObjectId::from_bits, |it: Self| it.map_or(0, ObjectId::to_bits);
}
