//! What each alias means for an actor.

use crate::check::Choices;
use crate::project::{Content, File, Kind, Project};

/// The aliases of one actor, before any branch overrides them.
pub struct ActorAliases<'a>(Choices<'a>);

/// What an alias stands for.
#[derive(Clone, Copy)]
pub struct Meaning<'a> {
    /// The stem of a behavior file; `None` if the alias removes its nodes.
    pub stem: Option<&'a str>,
    /// The alias map or the actor that says so. Without one, the alias is the stem itself.
    pub decided_by: Option<&'a File>,
}

impl<'a> ActorAliases<'a> {
    /// `None` unless `file` is an actor that can be read.
    pub fn new(project: &'a Project, file: &'a File) -> Option<Self> {
        let Content::Actor(_) = file.best_guess()? else { return None };
        let find_map = |name: &str| {
            let file = project.find(Kind::Aliases, name)?;
            let Content::Aliases(aliases) = file.best_guess()? else { return None };
            Some((&**file, aliases))
        };
        Some(Self(Choices::of_actor(&project.lineage(file), find_map)))
    }

    /// What a `Use` of `alias` comes to.
    pub fn meaning(&self, alias: &'a str) -> Meaning<'a> {
        match self.0.get(alias) {
            Some(choice) => Meaning { stem: choice.stem, decided_by: Some(choice.file) },
            None => Meaning { stem: Some(alias), decided_by: None },
        }
    }
}
