//! `--mod`: folders laid over a project.

use std::collections::BTreeMap;
use std::path::PathBuf;

use greenroom_engine::Project;

use super::Failure;

#[derive(Default, clap::Args)]
pub(crate) struct Mods {
    /// A folder whose files replace those of the same kind and name; of several, the last wins
    #[arg(long = "mod", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl Mods {
    /// Gives the folder of each file that a mod has brought, by the file's path.
    pub(crate) fn lay_over(
        &self,
        project: &mut Project,
    ) -> Result<BTreeMap<String, PathBuf>, Failure> {
        let mut homes = BTreeMap::new();
        for folder in &self.folders {
            if !folder.is_dir() {
                return Err(Failure::WrongCall(format!(
                    "{}: there is no such folder",
                    folder.display()
                )));
            }
            let layer = Project::open_mod(folder).map_err(Failure::failed)?;
            homes.extend(layer.files().map(|file| (file.path().to_owned(), folder.clone())));
            project.lay_over(&layer);
        }
        Ok(homes)
    }
}
