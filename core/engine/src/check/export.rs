//! Exports only what has passed a check.

use std::path::Path;

use super::check;
use crate::project::io::ExportError;
use crate::project::{Catalog, Project};

impl Project {
    /// Checks the project against `host`'s vocabulary and writes what a game needs into `out`: all
    /// but scenarios and layouts. Returns the number of files.
    ///
    /// A failure leaves `out` as it was. While several files change places it has no manifest, so
    /// that even a killed export leaves nothing that loads as a mix of two versions.
    pub fn export(&self, host: &Catalog, out: impl AsRef<Path>) -> Result<usize, ExportError> {
        check(self, host).into_program().map_err(ExportError::Problems)?;
        self.write_export(out.as_ref())
    }
}
