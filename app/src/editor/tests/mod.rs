//! Tests that use the editor as a designer does: by mouse and keyboard, and by what is on screen.

mod attach;
mod debugging;
mod designer;
mod graph;
mod keeping;
mod panels;
mod preferences;
mod running;
mod safety;
mod stories;
