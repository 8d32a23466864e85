//! Tests that use the editor as a designer does: by mouse and keyboard, and by what is on screen.

mod attach;
mod capture_test;
mod debugging;
mod designer;
mod editing;
mod exploring;
mod graph;
mod panels;
mod preferences;
mod rasterizer;
mod running;
mod safety;
mod snapshots;
mod stories;
