//! The things that have a name.

use greenroom_engine::analysis::{Index, Usage};
use greenroom_engine::project::{Kind, Sort, name_of};

/// Something that has a name by which other things refer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    pub space: Space,
    pub name: String,
}

/// Among which names a symbol's is unique.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    /// Files of one kind. Behaviors share their names with aliases, since an alias that no map has
    /// means the file of that name.
    File(Kind),
    /// The parameters or spawn ids of the file at that path.
    Local(String),
    Variable,
    WorldVariable,
}

impl Symbol {
    pub(crate) fn new(space: Space, name: &str) -> Self {
        Self { space, name: name.to_owned() }
    }

    pub(crate) fn of_file(path: &str) -> Option<Self> {
        Some(Self::new(Space::File(Kind::of(path)?), &name_of(path)))
    }

    /// Where it is mentioned, by file.
    pub(crate) fn usages<'a>(&self, index: &'a Index) -> Vec<&'a Usage> {
        let all = self.sorts().iter().flat_map(|sort| index.mentions(*sort, &self.name));
        let in_reach =
            |usage: &&Usage| !matches!(&self.space, Space::Local(path) if *path != usage.path);
        let mut usages: Vec<_> = all.filter(in_reach).collect();
        usages.sort_by_key(|usage| &usage.path);
        usages
    }

    pub(super) fn sorts(&self) -> &'static [Sort] {
        match self.space {
            Space::File(Kind::Behavior) => {
                &[Sort::Alias, Sort::AliasKey, Sort::AliasTarget, Sort::Active]
            }
            Space::File(Kind::Precondition) => &[Sort::Name],
            Space::File(Kind::Aliases) => &[Sort::AliasMap],
            Space::File(Kind::Actor) => &[Sort::Actor],
            Space::File(Kind::Scenario) => &[Sort::Scenario],
            Space::File(Kind::Manifest | Kind::Catalog | Kind::Layout) => &[],
            Space::Local(_) => &[Sort::Local],
            Space::Variable => &[Sort::Variable],
            Space::WorldVariable => &[Sort::WorldVariable],
        }
    }
}
