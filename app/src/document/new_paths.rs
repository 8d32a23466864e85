//! What a file that the editor makes, moves or renames may be called.

use std::path::Path;

use greenroom_engine::project::{Project, is_export};

use super::{Document, Refusal};

impl Document {
    /// `project` is the one that has the new file.
    pub(super) fn check_new_path(&self, _project: &Project, path: &str) -> Result<(), Refusal> {
        let mut folders = Path::new(path).ancestors().skip(1).filter(|it| *it != Path::new(""));
        let home = self.home.folder();
        match folders.find(|folder| home.is_some_and(|home| is_export(&home.join(folder)))) {
            Some(folder) => Refusal::because(format!(
                "{} holds an export, so a file there would be no part of the project.",
                folder.display()
            )),
            None => Ok(()),
        }
    }
}
