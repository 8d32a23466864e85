//! From files to an empty world in one call, with one error.

use super::objects::World;
use super::registry::{BindError, Registry};
use super::settings::Settings;
use crate::base::Problem;
use crate::check::check;
use crate::project::Project;
use crate::runtime::Host;

/// Why [`World::load`] gave no world.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The data has errors. It displays them one to a line.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Problems(Vec<Problem>),
    /// The data and the game disagree.
    #[error(transparent)]
    Unbound(#[from] BindError),
}

impl<H: Host> World<H> {
    /// Checks `project` against what `registry` provides, and gives an empty world that runs it.
    ///
    /// To see warnings, or to share one program among worlds, call [`check`] and [`World::new`].
    pub fn load(
        project: &Project,
        registry: &Registry<H>,
        settings: Settings,
    ) -> Result<Self, LoadError> {
        let program = check(project, registry.catalog()).into_program().map_err(|problems| {
            LoadError::Problems(problems.into_iter().filter(Problem::is_error).collect())
        })?;
        Ok(Self::new(program, registry, settings)?)
    }
}
