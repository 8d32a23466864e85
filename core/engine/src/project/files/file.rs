//! One file of a project: its text and what it says.

use std::io;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::encoding::{Decoded, decode};
use super::stored::Stored;
use crate::base::{Address, Finding, Problem, accents, limits};
use crate::notation::{self, locate};
use crate::project::model::{Actor, Aliases, Behavior, Catalog, FORMAT, Manifest, Precondition};

/// The name of the file that makes a folder a project.
pub const MANIFEST: &str = "greenroom.ron";

/// What a file holds, told by its ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(not(feature = "tooling"), non_exhaustive)]
pub enum Kind {
    /// `greenroom.ron`
    Manifest,
    /// `*.behavior`
    Behavior,
    /// `*.precondition`
    Precondition,
    /// `*.aliases`
    Aliases,
    /// `*.actor`
    Actor,
    /// `*.scenario`, which the sandbox reads.
    Scenario,
    /// `*.catalog`
    Catalog,
    /// `*.layout`, which the editor reads.
    Layout,
}

impl Kind {
    const BY_ENDING: [Self; 7] = [
        Self::Behavior,
        Self::Precondition,
        Self::Aliases,
        Self::Actor,
        Self::Scenario,
        Self::Catalog,
        Self::Layout,
    ];

    /// The ending of such a file, without the dot.
    pub fn ending(self) -> &'static str {
        match self {
            Self::Manifest => "ron",
            Self::Behavior => "behavior",
            Self::Precondition => "precondition",
            Self::Aliases => "aliases",
            Self::Actor => "actor",
            Self::Scenario => "scenario",
            Self::Catalog => "catalog",
            Self::Layout => "layout",
        }
    }

    /// Whether a game needs such a file.
    pub(crate) fn ships(self) -> bool {
        !matches!(self, Self::Scenario | Self::Layout)
    }

    /// The kind of the file at `path`, relative to the project, if it belongs to the project.
    pub fn of(path: &str) -> Option<Self> {
        if path.eq_ignore_ascii_case(MANIFEST) {
            return Some(Self::Manifest);
        }
        // Hidden files, and the lock files of office programs.
        if path
            .split('/')
            .any(|part| part.is_empty() || part.starts_with('.') || part.starts_with("~$"))
        {
            return None;
        }
        let (_, ending) = path.rsplit_once('.')?;
        Self::BY_ENDING.into_iter().find(|kind| kind.ending().eq_ignore_ascii_case(ending))
    }
}

/// What a file says.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "tooling"), non_exhaustive)]
pub enum Content {
    /// The project's settings.
    Manifest(Manifest),
    /// One behavior.
    Behavior(Box<Behavior>),
    /// One reusable test.
    Precondition(Precondition),
    /// One alias map.
    Aliases(Aliases),
    /// One kind of character or prop.
    Actor(Box<Actor>),
    /// A game's vocabulary.
    Catalog(Catalog),
}

/// One file. It never changes: an edit makes a new one.
#[derive(Debug)]
pub struct File {
    path: String,
    name: String,
    kind: Kind,
    text: Arc<str>,
    is_loaded: bool,
    /// Also there after a slip that has an obvious reading, so that checking can go on.
    content: Stored,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
    /// Kept only if some are bad, since the text then does not stand for them.
    unconverted: Option<Box<[u8]>>,
}

/// The [name](File::name) of the file at `path`.
pub fn name_of(path: &str) -> String {
    let last = path.rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or_default();
    // macOS may store an `é` as two characters, where people type one.
    accents::composed(last.rsplit_once('.').map_or(last, |(stem, _)| stem)).into_owned()
}

impl File {
    /// Reads `text` as a file of that kind.
    pub fn new(path: &str, kind: Kind, text: &str) -> Self {
        let mut file = Self::without_content(path, kind, text);
        let (content, problems) = match kind {
            Kind::Manifest => file.read_manifest(),
            Kind::Behavior => file.read_as(Content::Behavior),
            Kind::Precondition => file.read_as(Content::Precondition),
            Kind::Aliases => file.read_as(Content::Aliases),
            Kind::Actor => file.read_as(Content::Actor),
            Kind::Catalog => file.read_as(Content::Catalog),
            Kind::Scenario | Kind::Layout => (None, Vec::new()),
        };
        file.content = Stored::new(content, text);
        (file.problems, file.warnings) = problems.into_iter().partition(Problem::is_error);
        file
    }

    pub(crate) fn from_bytes(path: &str, kind: Kind, bytes: &[u8]) -> Self {
        match within_limit(bytes.len() as u64) {
            Ok(()) => Self::decoded(path, kind, bytes),
            Err(error) => Self::refused(path, kind, &error),
        }
    }

    pub(crate) fn refused(path: &str, kind: Kind, error: &io::Error) -> Self {
        Self::unreadable(path, kind, format!("the file cannot be read: {error}"))
    }

    fn decoded(path: &str, kind: Kind, bytes: &[u8]) -> Self {
        let Decoded { text, fault } = decode(bytes);
        let Some(fault) = fault else { return Self::new(path, kind, &text) };
        let problems = locate(path, &text, vec![fault]);
        let mut file = if problems.iter().any(Problem::is_error) {
            Self { problems, is_loaded: false, ..Self::without_content(path, kind, "") }
        } else {
            let mut file = Self::new(path, kind, &text);
            file.warnings.extend(problems);
            file
        };
        file.unconverted = Some(bytes.into());
        file
    }

    /// Stands for a file whose text could not be had.
    fn unreadable(path: &str, kind: Kind, cause: String) -> Self {
        let problems = locate(path, "", vec![Finding::error(&Address::TOP, cause)]);
        Self { problems, is_loaded: false, ..Self::without_content(path, kind, "") }
    }

    fn without_content(path: &str, kind: Kind, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).into();
        let name = name_of(path);
        let (path, problems) = (path.to_owned(), Vec::new());
        Self {
            path,
            name,
            kind,
            text,
            is_loaded: true,
            content: Stored::default(),
            problems,
            warnings: Vec::new(),
            unconverted: None,
        }
    }

    /// False if its text could not be had, for its size, its permissions or its encoding. It is
    /// then empty.
    pub fn is_loaded(&self) -> bool {
        self.is_loaded
    }

    /// Whether it came from bytes that are not text, in a comment or elsewhere. Writing its
    /// [`text`](Self::text) back would lose them.
    pub fn has_bad_bytes(&self) -> bool {
        self.unconverted.is_some()
    }

    /// All its bytes, if it [has bad ones](Self::has_bad_bytes).
    #[cfg(feature = "tooling")]
    pub fn unconverted_bytes(&self) -> Option<&[u8]> {
        self.unconverted.as_deref()
    }

    /// Its place in the project, with `/` between the parts.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Its stem, by which other files know it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What sort of file it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it says, unless it has [`problems`](Self::problems) or is a scenario or layout.
    pub fn content(&self) -> Option<&Content> {
        self.content.as_ref().filter(|_| self.problems.is_empty())
    }

    /// Why it cannot be read; empty if it can.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// What reading it found that does not keep it from being read.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// Reads the text as a `T`. A value that comes with problems is a guess: check it, never save it.
    pub fn read<T: DeserializeOwned>(&self) -> (Option<T>, Vec<Problem>) {
        let (value, mut problems) = self.read_with_warnings();
        problems.retain(Problem::is_error);
        (value, problems)
    }

    /// As [`read`](Self::read), with all warnings too, which do not make the value a guess.
    pub fn read_with_warnings<T: DeserializeOwned>(&self) -> (Option<T>, Vec<Problem>) {
        if self.text.is_empty() && !self.problems.is_empty() {
            return (None, self.problems.clone());
        }
        let (value, findings) = notation::read_with_warnings(&self.text);
        let mut problems = locate(&self.path, &self.text, findings);
        for warning in &self.warnings {
            if !problems.contains(warning) {
                problems.push(warning.clone());
            }
        }
        (value, problems)
    }

    pub(crate) fn best_guess(&self) -> Option<&Content> {
        self.content.as_ref()
    }

    pub(crate) fn shared_text(&self) -> Arc<str> {
        self.text.clone()
    }

    fn read_as<T: DeserializeOwned>(
        &self,
        wrap: fn(T) -> Content,
    ) -> (Option<Content>, Vec<Problem>) {
        let (value, problems) = self.read_with_warnings();
        (value.map(wrap), problems)
    }

    fn read_manifest(&self) -> (Option<Content>, Vec<Problem>) {
        let (manifest, problems) = self.read_with_warnings::<Manifest>();
        let finding = match manifest.as_ref().map(|manifest| manifest.format) {
            None | Some(1..=FORMAT) => return (manifest.map(Content::Manifest), problems),
            Some(0) => Finding::error(&Address::TOP.field("format"), "there is no format 0")
                .help(format!("write `format: {FORMAT}`")),
            Some(newer) => Finding::error(
                &Address::TOP.field("format"),
                format!("the project has format {newer}; this version reads up to format {FORMAT}"),
            )
            .help("it needs a newer Greenroom"),
        };
        (None, locate(&self.path, &self.text, vec![finding]))
    }
}

pub(crate) fn within_limit(bytes: u64) -> io::Result<()> {
    if bytes > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES >> 20;
        return Err(io::Error::other(format!("it is larger than the limit of {megabytes} MB")));
    }
    Ok(())
}
