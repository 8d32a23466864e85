//! What can be named at a place, and what type an expression has.

use crate::base::{Address, Type};
use crate::expression::{
    BUILT_IN_NAMES, Compiler, KEYWORDS, Locals, ScopeAt, Setting, Ty, Vocabulary,
};
use crate::project::{Catalog, CodeSpec, Expr, Map, Node, QuerySpec};

/// What the check let expressions name at that address of the file at `path`, or else at the
/// nearest one above it.
pub fn scope_at(vocabulary: &Vocabulary, path: &str, address: &Address) -> ScopeAt {
    let scopes = vocabulary.scopes.get(path).map_or(&[][..], Vec::as_slice);
    let found = address.ancestors().find_map(|at| scopes.iter().rfind(|(start, _)| start == at));
    found.map(|(_, scope)| scope.clone()).unwrap_or_default()
}

/// Whether expressions give the word a meaning of its own.
pub fn is_reserved(name: &str) -> bool {
    KEYWORDS.contains(&name) || BUILT_IN_NAMES.iter().any(|it| it.name == name)
}

/// The code behaviors and queries that the check went by, whoever declared them.
pub fn catalog(vocabulary: &Vocabulary) -> Catalog {
    let code = vocabulary
        .code
        .iter()
        .map(|it| CodeSpec::new(&it.name, &it.note, &*it.inputs).with_outputs(&*it.outputs));
    let queries = vocabulary
        .queries
        .iter()
        .map(|it| QuerySpec::new(&it.name, &it.note, &*it.inputs, it.returns.unwrap_or_default()));
    Catalog {
        behaviors: code.collect(),
        queries: queries.collect(),
        events: vocabulary.events.clone(),
        ..Catalog::default()
    }
}

/// The types of the expressions in a behavior, which need not be in any file yet.
pub struct Types<'a> {
    vocabulary: &'a Vocabulary,
    params: &'a [(String, Type)],
    locals: Locals,
}

impl<'a> Types<'a> {
    /// For a behavior with those parameters.
    pub fn new(vocabulary: &'a Vocabulary, params: &'a Map<Type>) -> Self {
        Self { vocabulary, params: &params.0, locals: Locals::default() }
    }

    /// The same with the locals, items and messages that the file at `path` has in sight at or below `inside`.
    pub fn with_locals_of(mut self, path: &str, inside: &Address) -> Self {
        let scopes = self.vocabulary.scopes.get(path).into_iter().flatten();
        let below = scopes
            .filter(|(at, _)| at.ancestors().any(|it| it == inside))
            .map(|(_, scope)| scope.in_sight.clone());
        self.locals = Locals::default();
        self.locals.extend(below.flatten().chain(scope_at(self.vocabulary, path, inside).in_sight));
        self
    }

    /// `None` if the expression has an error.
    pub fn of(&self, expr: &Expr) -> Option<Type> {
        let setting = Setting { params: self.params, has_self: true, ..Setting::default() };
        let mut compiler = Compiler::in_setting(self.vocabulary, setting);
        compiler.locals.clone_from(&self.locals);
        compiler.typed(expr, &Address::TOP).ty.declares()
    }

    /// The conditions that could set the node's `stimulus`, each with whether it gives an object.
    /// That is `None` for one with an error.
    pub fn stimulus_sources<'n>(&self, node: &'n Node) -> Vec<(&'n Expr, Option<bool>)> {
        let conditions: Vec<_> = if let Node::Behavior(behavior) = node {
            behavior.when.iter().collect()
        } else if let Node::States(machine) = node {
            machine.transitions.iter().flat_map(|it| &it.when).collect()
        } else {
            Vec::new()
        };
        conditions
            .into_iter()
            .map(|it| (it, self.of(it).map(|ty| Ty::Is(ty).is_object())))
            .collect()
    }

    /// Whether the node may give those below it a `stimulus`.
    pub fn gives_stimulus(&self, node: &Node) -> bool {
        self.stimulus_sources(node).iter().any(|(_, gives)| *gives == Some(true))
    }
}
