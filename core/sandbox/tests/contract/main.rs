//! The rules of how behaviors run and how files are spelt, one small example each.

mod acts;
mod aliases;
mod behavior;
mod code;
mod events;
mod expressions;
mod fixture;
mod limits;
mod lists;
mod prioritized;
mod problems;
mod random_trees;
mod removal;
mod spellings;
mod states;
mod tick;
mod values;
mod verdicts;
