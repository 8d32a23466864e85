//! The project that a command works on.

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::Arc;

use greenroom::counted;
use greenroom_engine::project::{File, Kind, Project};
use greenroom_sandbox::{Build, StartError};

use super::{Failure, Mods};

/// The path of a project's file, as the system spells it.
pub(crate) fn file_in(folder: &Path, path: &str) -> PathBuf {
    folder.join(path.replace('/', MAIN_SEPARATOR_STR))
}

/// A project from disk, checked.
pub(crate) struct Opened {
    pub folder: PathBuf,
    pub project: Project,
    pub build: Build,
    /// The folders of the files that came from mods, by path.
    pub homes: BTreeMap<String, PathBuf>,
    /// Every file that has been read, those that a mod replaces too.
    pub sources: Vec<PathBuf>,
}

impl Opened {
    pub(crate) fn new(path: &Path) -> Result<Self, Failure> {
        Self::with_mods(path, &Mods::default())
    }

    /// `path` is the project's folder, or its manifest.
    pub(crate) fn with_mods(path: &Path, mods: &Mods) -> Result<Self, Failure> {
        let folder = greenroom::project_folder(path);
        if !folder.is_dir() {
            let message = format!("{}: there is no such folder", folder.display());
            return Err(Failure::WrongCall(message));
        }
        let mut project = Project::open(folder).map_err(Failure::failed)?;
        let mut sources = Vec::from_iter(project.files().map(|file| folder.join(file.path())));
        let homes = mods.lay_over(&mut project)?;
        sources.extend(homes.iter().map(|(path, home)| home.join(path)));
        let build = greenroom_sandbox::check(&project);
        Ok(Self { folder: folder.to_owned(), project, build, homes, sources })
    }

    /// Prints errors and warnings, and fails if there is an error.
    pub(crate) fn report_problems(&self) -> Result<(), Failure> {
        self.print(self.build.problems());
        self.fail_on_errors()
    }

    pub(crate) fn fail_on_errors(&self) -> Result<(), Failure> {
        let problems = self.build.problems();
        match problems.iter().filter(|problem| problem.is_error()).count() {
            0 => Ok(()),
            errors => Err(Failure::Summary(format!(
                "Found {} and {}.",
                counted(errors, "error"),
                counted(problems.len() - errors, "warning")
            ))),
        }
    }

    /// By its name, or its path in the project or from the current folder.
    pub(crate) fn find_scenario(&mut self, wanted: &str) -> Result<Arc<File>, Failure> {
        if let Some(file) = self.project.find(Kind::Scenario, wanted) {
            return Ok(file.clone());
        }
        if Path::new(wanted).is_file() {
            let file = Arc::new(File::open(Path::new(wanted), wanted, Kind::Scenario));
            self.build.add_scenario(&file);
            self.sources.push(wanted.into());
            return Ok(file);
        }
        if let Some(file) = self.project.file(wanted).filter(|file| file.kind() == Kind::Scenario) {
            return Ok(file.clone());
        }
        let known: Vec<_> = self.build.scenarios().collect();
        let hint = match known.is_empty() {
            true => "the project has none, so give the path of a .scenario file".to_owned(),
            false => format!("the project has: {}", known.join(", ")),
        };
        Err(Failure::WrongCall(format!(
            "{}; {hint}",
            StartError::NoSuchScenario(wanted.to_owned())
        )))
    }
}
