//! A crowd in plain Rust, against which an integration's cost is measured.
//!
//! It prints the nanoseconds of a frame for each agent, the happenings, and the counters' total.

mod crowd;

use std::error::Error;
use std::time::Instant;

use crowd::{AGENTS, Crowd};

const TICKS: usize = 300;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut crowd, mut happenings, mut frames) = (Crowd::new()?, 0, Vec::new());
    for tick in 0..TICKS {
        let start = Instant::now();
        happenings += crowd.frame(tick)?;
        frames.push(start.elapsed());
    }
    frames.sort();
    let nanoseconds = frames[TICKS / 2].as_nanos() as f64 / AGENTS as f64;
    println!("{nanoseconds:.1} {happenings} {}", crowd.total());
    Ok(())
}
