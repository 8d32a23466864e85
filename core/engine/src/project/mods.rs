//! Lays mods over a project.

use std::collections::BTreeSet;
use std::path::Path;

use super::{File, OpenError, Project, folder};

impl Project {
    /// Reads the project files in `folder`, which needs no manifest, for
    /// [`lay_over`](Self::lay_over).
    pub fn open_mod(folder: impl AsRef<Path>) -> Result<Self, OpenError> {
        let folder = folder.as_ref();
        std::fs::read_dir(folder).map_err(|error| OpenError::Unreadable(folder.into(), error))?;
        let mut project = Self::default();
        // One stack for all files, each of which would otherwise get its own.
        crate::stack::on_own_stack(|| {
            for found in folder::list(folder)? {
                project.add(File::open(&found.on_disk, &found.path, found.kind));
            }
            Ok(project)
        })
    }

    /// Adds the files of `layer`. Each replaces the file of its kind and name, in whatever
    /// subfolder that is.
    ///
    /// ```
    /// use greenroom_engine::Project;
    ///
    /// let mut project = Project::from_iter([("ai/nap.behavior", "Behavior(run: Wait(60))")]);
    /// project.lay_over(&Project::from_iter([("nap.behavior", "Behavior(run: Wait(5))")]));
    /// let paths: Vec<_> = project.files().map(|file| file.path()).collect();
    /// assert_eq!(paths, ["nap.behavior"]);
    /// ```
    pub fn lay_over(&mut self, layer: &Self) {
        let identity = |file: &File| (file.kind(), file.name().to_lowercase());
        // All go before any comes, so that `check` still finds two namesakes within the layer.
        let replaced: BTreeSet<_> = layer.files().map(|file| identity(file)).collect();
        self.files.retain(|_, file| !replaced.contains(&identity(file)));
        layer.files().for_each(|file| self.add(file.clone()));
    }
}
