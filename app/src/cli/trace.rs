//! Writes a trace so that it ends in a whole line, whenever the run is stopped.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use greenroom_sandbox::Simulation;

use super::common::interrupt::uninterrupted;
use super::common::{Failure, Opened};

/// Whole ticks are gathered until they have so many bytes.
const BATCH_BYTES: usize = 16 << 10;

pub(super) struct Trace {
    /// Without one, standard output.
    file: Option<(fs::File, PathBuf)>,
    batch: Vec<u8>,
    bytes_written: u64,
}

impl Trace {
    pub(crate) fn create(opened: &Opened, path: &Path) -> Result<Self, Failure> {
        let file = match path == Path::new("-") {
            true => None,
            false => Some((opened.create_output(path)?, path.to_owned())),
        };
        Ok(Self { file, batch: Vec::new(), bytes_written: 0 })
    }

    pub(super) fn is_stdout(&self) -> bool {
        self.file.is_none()
    }

    pub(super) fn add_tick(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        for line in simulation.trace() {
            serde_json::to_writer(&mut self.batch, &line).map_err(Failure::failed)?;
            self.batch.push(b'\n');
        }
        if self.batch.len() >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> Result<(), Failure> {
        uninterrupted(|| match &mut self.file {
            None => Ok(io::stdout().write_all(&self.batch)?),
            Some((file, path)) => file.write_all(&self.batch).map_err(|error| {
                // A full disk has taken a part of the batch.
                let _ = file.set_len(self.bytes_written);
                Failure::unwritable(path, &error)
            }),
        })?;
        self.bytes_written += self.batch.len() as u64;
        self.batch.clear();
        Ok(())
    }
}
