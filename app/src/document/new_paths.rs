//! What a file that the editor makes, moves or renames may be called.

use greenroom_engine::project::{Kind, Project, clash_key, is_export, why_not_portable};

use super::Document;
use crate::document::files::Refusal;

impl Document {
    /// `edited` is the project that has the new file.
    pub(super) fn check_new_path(&self, edited: &Project, path: &str) -> Result<(), Refusal> {
        // A layout takes its name from its behavior or actor.
        if Kind::of(path) != Some(Kind::Layout) {
            self.check_is_portable(path)?;
        }
        self.check_folders_are_distinct(edited, path)?;
        let home = self.home.folder();
        match folders(path).find(|folder| home.is_some_and(|home| is_export(&home.join(folder)))) {
            Some(folder) => Refusal::because(format!(
                "{folder} holds an export, so a file there would be no part of the project."
            )),
            None => Ok(()),
        }
    }

    /// Names that the project has already are left to `check`, so that they block no other edit.
    fn check_is_portable(&self, path: &str) -> Result<(), Refusal> {
        let is_known = |name: &str| {
            self.project.files().any(|file| file.path().split('/').any(|known| known == name))
        };
        let cause = |name| why_not_portable(name).filter(|_| !is_known(name));
        match path.split('/').find_map(cause) {
            Some(cause) => Refusal::because(format!("{cause}.")),
            None => Ok(()),
        }
    }

    fn check_folders_are_distinct(&self, edited: &Project, path: &str) -> Result<(), Refusal> {
        let all = |project| Project::files(project).flat_map(|file| folders(file.path()));
        for new in folders(path).filter(|folder| all(&self.project).all(|old| old != *folder)) {
            let key = clash_key(new);
            if let Some(other) = all(edited).find(|it| *it != new && clash_key(it) == key) {
                return Refusal::because(format!(
                    "On Windows and macOS, {new} would be the folder {other}."
                ));
            }
        }
        Ok(())
    }
}

/// The paths of the folders that hold a file, the outermost first.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}
