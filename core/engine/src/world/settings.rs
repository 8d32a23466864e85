//! Making a world: what a game decides beforehand, and loading in one call with one error.

use super::objects::World;
use super::registry::{BindError, Registry};
use crate::base::{CallerStack, Problem, grouped};
use crate::check::check;
use crate::program::{Program, StackNeed};
use crate::project::Project;
use crate::runtime::AnyHost;

/// What is fixed for the whole of a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// How many units of the host's clock make a second: 1,000,000 for microseconds, or the tick
    /// rate if it counts ticks.
    pub clock_rate: u64,
    /// Decides every random value.
    pub seed: u64,
    /// See [`with_stack`](Self::with_stack).
    pub stack_bytes: Option<usize>,
}

impl Settings {
    /// Settings for a clock with that many units a second, and the seed 0.
    pub fn new(clock_rate: u64) -> Self {
        Self { clock_rate, seed: 0, stack_bytes: None }
    }

    /// The same with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Declares how much stack is free where the game calls the world, of which 16 KB are left for
    /// the game's own code behaviors and queries. Below 1 MB, a program that needs more is refused.
    ///
    /// Without this nothing is refused, and deep trees think on a stack that the engine allocates.
    pub fn with_stack(self, bytes: usize) -> Self {
        Self { stack_bytes: Some(bytes), ..self }
    }
}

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

impl<H: AnyHost> World<H> {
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

/// Every legal project runs on a stack of this size, so only a smaller one has any refused.
const ENOUGH_BYTES: usize = 1 << 20;

impl CallerStack {
    /// A game that declares a small stack counts on its code being called there.
    pub(crate) fn admit(self, program: &Program) -> Result<(), BindError> {
        let need = &program.stack_need;
        match self.declared_bytes {
            Some(bytes) if bytes < ENOUGH_BYTES && bytes < need.bytes() => {
                Err(refusal(need, bytes))
            }
            _ => Ok(()),
        }
    }
}

fn refusal(need: &StackNeed, declared_bytes: usize) -> BindError {
    let StackNeed { tree, expression } = need;
    let mut message = format!(
        "thinking needs {} KB of stack, and the game has declared {} KB",
        grouped(need.bytes().div_ceil(1024)),
        grouped(declared_bytes / 1024),
    );
    let parts = [("the tree of the actor", tree), ("an expression in", expression)];
    for (what, part) in parts.into_iter().filter(|(_, part)| part.bytes > 0) {
        let (levels, size) = (grouped(part.levels), grouped(part.bytes.div_ceil(1024)));
        message +=
            &format!("; {what} `{}` has a depth of {levels}, which takes {size} KB", part.source);
    }
    BindError::new(message)
}
