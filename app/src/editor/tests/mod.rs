//! Tests that use the editor as a designer does: by mouse and keyboard, and by what is on screen.

mod designer;
mod graph;
mod panels;
mod safety;
mod stories;
