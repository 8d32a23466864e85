//! Sizes past which a project is refused, so that no file can exhaust time, memory or the stack.

/// Bytes in one project file.
pub const FILE_BYTES: u64 = 32 << 20;
/// Values of any kind in one project file.
pub const FILE_VALUES: usize = 1_000_000;
/// Events that one agent has yet to hear or still remembers.
pub const EVENTS: usize = 4_096;
/// Nodes in one actor's tree, and terms in one expression, once everything is expanded.
pub const NODES: usize = 100_000;
/// Nodes in the trees of all actors together.
pub const PROJECT_NODES: usize = 1_000_000;
/// Problems in the expressions and nodes of one file, after which its checking stops.
pub const FILE_PROBLEMS: usize = 5_000;
/// Nodes on one path from the root of a tree down, across files.
pub const TREE_DEPTH: usize = 1_000;
/// Terms on one path through an expression and the preconditions that it calls.
pub const EXPRESSION_DEPTH: usize = 1_000;
/// Files on one chain of `extends`.
pub const EXTENDS_DEPTH: usize = 100;
/// Entries of lists and maps that all actors together inherit by `extends`; likewise all scenarios.
pub const INHERITED: usize = 2_000_000;

/// Items in one list.
pub const LIST_ITEMS: usize = 1_024;

/// Locals, items and parts of messages in sight at one place.
pub const LOCALS: usize = 4_096;

/// Jobs in one agent's list.
pub const JOBS: usize = 10_000;
/// Open brackets in a file. A list node takes two, so the deepest legal tree fits.
pub const BRACKET_DEPTH: usize = 2 * TREE_DEPTH + 16;

/// A limit as messages show it: `100,000`.
pub fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
