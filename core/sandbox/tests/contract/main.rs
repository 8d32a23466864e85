//! The rules of how behaviors run and how files are spelt, one small example each.

mod acts;
mod aliases;
mod behavior;
mod code;
mod events;
mod expressions;
mod fixture;
mod items;
mod jobs;
mod limits;
mod lists;
mod offers;
mod prioritized;
mod problems;
mod random_trees;
mod reload;
mod removal;
mod senses;
mod slicing;
mod spellings;
mod states;
mod tick;
mod values;
mod verdicts;
mod walking;
mod why;
