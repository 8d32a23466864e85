//! Checks the stand-ins of the project's catalogs, and puts them in place of code that the host
//! lacks.

use crate::program::FileCall;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::template::{Form, Source, Templates};
use crate::base::{Address, EXPRESSION_DEPTH, Finding, NODES, Symbol, Type, deeper};
use crate::check::declarations::{Index, Notes};
use crate::expression::{Compiler, Setting, Signature, Term, Vocabulary};
use crate::program::{Code, Kind, Parameter};
use crate::project::{Catalog, Expr, File, Input, Node};

#[derive(Default)]
pub(crate) struct StandIns<'a> {
    /// By [`key`].
    code: BTreeMap<String, StandIn<'a, Node>>,
    /// By the query's index.
    queries: BTreeMap<u32, StandIn<'a, Expr>>,
    /// What each stand-in that runs takes, by the query's index.
    costs: BTreeMap<u32, Cost>,
}

struct StandIn<'a, T> {
    file: &'a File,
    address: Address,
    params: Vec<(String, Type)>,
    body: &'a T,
}

#[derive(Default)]
struct Cost {
    terms: usize,
    depth: usize,
    calls: BTreeSet<u32>,
}

/// Its name among the templates. No file's stem has a `/`.
fn key(code: &str) -> String {
    format!("stand-in/{code}")
}

fn params(inputs: &[Input]) -> Vec<(String, Type)> {
    inputs.iter().map(|input| (input.name.clone(), input.ty)).collect()
}

impl<'a> StandIns<'a> {
    /// Marks in `vocabulary` those that will run.
    pub(crate) fn find(index: &Index<'a>, host: &Catalog, vocabulary: &mut Vocabulary) -> Self {
        let mut found = Self::default();
        let real_code = BTreeMap::from_iter(host.behaviors.iter().map(|it| (&it.name, it)));
        let real_queries = BTreeMap::from_iter(host.queries.iter().map(|it| (&it.name, it)));
        for (file, catalog) in index.catalogs.values() {
            let at = |list, position| Address::TOP.field(list).index(position).field("stand_in");
            let Some(catalog) = catalog else { continue };
            for (position, spec) in catalog.behaviors.iter().enumerate() {
                let Some(body) = &spec.stand_in else { continue };
                let (address, params) = (at("behaviors", position), params(&spec.inputs));
                let real = real_code.get(&spec.name);
                let is_real = real.is_some_and(|real| {
                    self::params(&real.inputs) == params
                        && self::params(&real.outputs).starts_with(&self::params(&spec.outputs))
                });
                mark(&mut vocabulary.code, &spec.name, !is_real);
                found.code.insert(key(&spec.name), StandIn { file, address, params, body });
            }
            for (position, spec) in catalog.queries.iter().enumerate() {
                let Some(body) = &spec.stand_in else { continue };
                let (address, params) = (at("queries", position), params(&spec.inputs));
                let real = real_queries.get(&spec.name);
                let is_real = real.is_some_and(|real| {
                    real.returns == spec.returns && self::params(&real.inputs) == params
                });
                let index = mark(&mut vocabulary.queries, &spec.name, !is_real);
                found.queries.extend(index.zip(Some(StandIn { file, address, params, body })));
            }
        }
        found
    }

    /// After the preconditions, which they may call.
    pub(crate) fn check_queries(&mut self, vocabulary: &mut Vocabulary, notes: &mut Notes) {
        for (index, StandIn { file, address, params, body }) in &self.queries {
            let setting = Setting { params, has_self: true, ..Setting::default() };
            let mut compiler = Compiler::at(vocabulary, address, setting);
            let returns = vocabulary.queries[*index as usize].returns.unwrap_or_default();
            let term = compiler.term(body, address, returns);
            let (terms, depth) = (compiler.extent.terms, compiler.extent.depth);
            let calls = notes.absorb(file, compiler).queries;
            let query = &mut vocabulary.queries[*index as usize];
            if query.is_stood_in {
                query.answer = Some(term);
                self.costs.insert(*index, Cost { terms, depth, calls });
            }
        }
        let mut walk = Walk { stand_ins: self, vocabulary, notes, totals: BTreeMap::new() };
        self.costs.keys().for_each(|index| _ = walk.total(*index));
    }

    pub(crate) fn templates<'s>(
        &'s self,
        index: &Index<'s>,
        vocabulary: &Vocabulary,
        notes: &mut Notes,
    ) -> Templates<'s> {
        // Backwards, so that the first of a name wins.
        let declared = BTreeMap::from_iter(
            vocabulary.code.iter().rev().map(|code| (key(&code.name), &code.outputs[..])),
        );
        let sources = self.code.iter().map(|(key, StandIn { file, address, params, body })| {
            params.iter().for_each(|(name, _)| _ = notes.uses.text(name));
            let outputs = declared.get(key).copied().unwrap_or_default();
            (
                &**key,
                Source::of_stand_in(
                    file,
                    (body, address),
                    (params, outputs),
                    index,
                    vocabulary,
                    notes,
                ),
            )
        });
        sources.collect()
    }

    /// Adds the queries that the stand-ins among `in_use` call in their turn.
    pub(crate) fn add_calls(&self, in_use: &mut BTreeSet<u32>) {
        let mut open: Vec<u32> = in_use.iter().copied().collect();
        while let Some(index) = open.pop() {
            let calls = self.costs.get(&index).into_iter().flat_map(|cost| &cost.calls);
            open.extend(calls.filter(|callee| in_use.insert(**callee)));
        }
    }
}

fn mark(signatures: &mut [Signature], name: &str, is_stood_in: bool) -> Option<u32> {
    let index = Signature::position(signatures, name)?;
    signatures[index].is_stood_in = is_stood_in;
    Some(index as u32)
}

/// Follows the calls among the stand-ins of queries, which must come to an end, and soon.
struct Walk<'w> {
    stand_ins: &'w StandIns<'w>,
    vocabulary: &'w Vocabulary,
    notes: &'w mut Notes,
    /// `None` while its callees are being visited.
    totals: BTreeMap<u32, Option<(usize, usize)>>,
}

impl Walk<'_> {
    /// At most how many terms and levels answering takes; the least once that has been reported.
    fn total(&mut self, index: u32) -> (usize, usize) {
        const LEAST: (usize, usize) = (1, 0);
        let Some(cost) = self.stand_ins.costs.get(&index) else { return LEAST };
        match self.totals.get(&index) {
            Some(Some(total)) => return *total,
            Some(None) => {
                self.report(index, "calls its own query, directly or not");
                return LEAST;
            }
            None => self.totals.insert(index, None),
        };
        let callees = cost.calls.iter().map(|callee| deeper(|| self.total(*callee)));
        let (terms, depth) = callees.fold(LEAST, |a, b| (a.0.max(b.0), a.1.max(b.1)));
        // Any of its terms may be the dearest call.
        let mut total = (cost.terms.saturating_mul(terms), cost.depth + depth);
        if total.0 > NODES || total.1 > EXPRESSION_DEPTH {
            self.report(index, "calls too long a chain of other stand-ins");
            total = LEAST;
        }
        self.totals.insert(index, Some(total));
        total
    }

    fn report(&mut self, index: u32, fault: &str) {
        let StandIn { file, address, .. } = &self.stand_ins.queries[&index];
        let name = &self.vocabulary.queries[index as usize].name;
        self.notes.add(file, Finding::error(address, format!("the stand-in of `{name}` {fault}")));
    }
}

/// A checked `Code` node as it is, or else as a call of its stand-in.
pub(crate) fn form(code: Code, inputs: Vec<(Term, bool)>, vocabulary: &Vocabulary) -> Form {
    let signature = &vocabulary.code[code.index];
    if !signature.is_stood_in {
        return Form::Plain(Kind::Code(Code { inputs: inputs.into(), ..code }));
    }
    let parameters =
        inputs.into_iter().zip(&signature.inputs).map(|((term, is_required), input)| Parameter {
            name: Symbol::new(&input.name),
            ty: input.ty,
            term: Arc::new(term),
            is_required,
        });
    Form::StandIn {
        key: key(&signature.name),
        call: FileCall {
            alias: FileCall::NO_ALIAS,
            parameters: parameters.collect(),
            into: code.into,
        },
    }
}
