//! Turns the table of node kinds into the type [`Node`](super::Node).

/// A row gives a kind's name, the type of its [`Settings`](super::Settings), those of a new node,
/// the help that designers read, and the words by which other tools know it.
macro_rules! node_kinds {
    ($($kind:ident($settings:ty) = $blank:expr, $help:literal, $words:literal;)*) => {
        /// One node of a behavior's or an actor's tree.
        #[derive(Debug, Default, Serialize, Deserialize)]
        #[cfg_attr(not(feature = "tooling"), non_exhaustive)]
        pub enum Node {
            $(#[doc = $help] $kind($settings),)*
            /// Never ends.
            #[default]
            Idle,
        }

        impl Node {
            pub(crate) fn slot(&self) -> Slot<&Node, &Vec<Node>> {
                match self {
                    $(Self::$kind(settings) => settings.slot(),)*
                    Self::Idle => Slot::None,
                }
            }

            pub(crate) fn slot_mut(&mut self) -> Slot<&mut Node, &mut Vec<Node>> {
                match self {
                    $(Self::$kind(settings) => settings.slot_mut(),)*
                    Self::Idle => Slot::None,
                }
            }

            pub(crate) fn visit_settings(&mut self, at: &Address, visitor: &mut impl Visitor) {
                match self {
                    $(Self::$kind(settings) => settings.visit(at, visitor),)*
                    Self::Idle => {}
                }
            }
        }

        #[cfg(feature = "tooling")]
        impl Node {
            /// A new node of each kind.
            pub fn blanks() -> Vec<Self> {
                vec![$(Self::$kind($blank),)* Self::Idle]
            }

            /// Its kind, as files spell it.
            pub fn kind_name(&self) -> &'static str {
                match self {
                    $(Self::$kind(_) => stringify!($kind),)*
                    Self::Idle => "Idle",
                }
            }

            /// What other tools call its kind, for a search.
            pub fn other_names(&self) -> &'static str {
                match self {
                    $(Self::$kind(_) => $words,)*
                    Self::Idle => "nothing running forever",
                }
            }

            /// What its kind does, for designers.
            pub fn help(&self) -> &'static str {
                match self {
                    $(Self::$kind(_) => $help,)*
                    Self::Idle => "Never ends. Last in a Prioritized, it keeps that active when \
                                   nothing else can run.",
                }
            }
        }

        // A written tree may be too deep for the caller's stack, so these two are not derived.
        impl Clone for Node {
            fn clone(&self) -> Self {
                match self {
                    $(Self::$kind(it) => Self::$kind(deeper(|| it.clone())),)*
                    Self::Idle => Self::Idle,
                }
            }
        }

        impl PartialEq for Node {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$kind(a), Self::$kind(b)) => deeper(|| a == b),)*
                    (Self::Idle, Self::Idle) => true,
                    _ => false,
                }
            }
        }
    };
}
pub(crate) use node_kinds;
