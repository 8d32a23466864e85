//! What a program was made from, and what it needs of a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Program;
use crate::program::tree::Kind;
use crate::project::{Catalog, CodeSpec, File, Project, QuerySpec};

/// Enough to make the same program again, which is how a save game outlives a patch.
#[derive(Debug, Default)]
pub(crate) struct Sources {
    pub(crate) files: Vec<Arc<File>>,
    pub(crate) host: Catalog,
    pub(crate) with_stand_ins: bool,
}

impl Sources {
    pub(crate) fn new(project: &Project, host: &Catalog, with_stand_ins: bool) -> Self {
        let files = project.files().filter(|file| file.kind().ships()).cloned().collect();
        Self { files, host: host.clone(), with_stand_ins }
    }
}

impl Program {
    /// The code behaviors and queries that its actors use, which a game has to provide.
    pub fn needs(&self) -> Catalog {
        let code = self.nodes.iter().filter_map(|node| match &node.kind {
            Kind::Code(code) => Some(code.index),
            _ => None,
        });
        let code = code.collect::<BTreeSet<_>>().into_iter().map(|at| &self.vocabulary.code[at]);
        let queries = self.queries_in_use.iter().map(|at| &self.vocabulary.queries[*at as usize]);
        let queries = queries.filter(|query| !query.is_stood_in).map(|query| {
            QuerySpec::new(&query.name, "", &*query.inputs, query.returns.unwrap_or_default())
        });
        Catalog {
            behaviors: code
                .map(|code| {
                    CodeSpec::new(&code.name, "", &*code.inputs).with_outputs(&*code.outputs)
                })
                .collect(),
            queries: queries.collect(),
            ..Catalog::default()
        }
    }
}
