//! Checks the precondition library, each after those that it calls.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::index::Index;
use super::notes::Notes;
use super::variables;
use crate::base::{Address, Finding, Type, accents, deeper};
use crate::expression::{Callable, Compiler, Rule, Setting, Term, Vocabulary, names_in};
use crate::project::{Expr, File, Precondition};

pub(crate) fn declare(index: &Index<'_>, vocabulary: &mut Vocabulary, notes: &mut Notes) {
    vocabulary.preconditions =
        index.preconditions.keys().map(|name| ((*name).to_owned(), None)).collect();
    let mut walk = Walk { index, vocabulary, notes, seen: BTreeSet::new(), callers: Vec::new() };
    index.preconditions.keys().for_each(|name| walk.visit(name));
}

struct Walk<'a, 'w> {
    index: &'w Index<'a>,
    vocabulary: &'w mut Vocabulary,
    notes: &'w mut Notes,
    seen: BTreeSet<&'a str>,
    callers: Vec<&'a str>,
}

impl<'a> Walk<'a, '_> {
    fn visit(&mut self, name: &'a str) {
        let Some(&(file, Some(precondition))) = self.index.preconditions.get(name) else { return };
        if !self.seen.insert(name) {
            return;
        }
        self.callers.push(name);
        for (expr, address) in expressions(precondition) {
            let index = self.index;
            let is_param = |name: &str| {
                // Names as they are written come before their other forms.
                let is_file = index.preconditions.contains_key(name);
                precondition.params.find(name).is_some_and(|(param, _)| param == name || !is_file)
            };
            for (callee, _) in
                names_in(&expr.0).into_iter().filter(|(name, called)| *called || !is_param(name))
            {
                let Some((file_called, _)) = accents::get(&index.preconditions, callee) else {
                    continue;
                };
                let callee = file_called.name();
                match self.callers.iter().position(|caller| *caller == callee) {
                    Some(first) => {
                        let cycle = self.callers[first..].join(" -> ");
                        let message = format!(
                            "the precondition `{callee}` calls itself: {cycle} -> {callee}"
                        );
                        self.notes.add(file, Finding::error(&address, message));
                    }
                    None => deeper(|| self.visit(callee)),
                }
            }
        }
        self.callers.pop();
        let callable = compile(file, precondition, self.vocabulary, self.notes);
        self.vocabulary.preconditions.insert(name.to_owned(), callable);
    }
}

fn expressions(precondition: &Precondition) -> impl Iterator<Item = (&Expr, Address)> {
    let stimulus = precondition.stimulus.iter().map(|expr| (expr, Address::TOP.field("stimulus")));
    let rules = precondition.rules.iter().enumerate();
    stimulus
        .chain(rules.map(|(position, expr)| (expr, Address::TOP.field("rules").index(position))))
}

fn compile(
    file: &File,
    precondition: &Precondition,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) -> Option<Callable> {
    variables::check_params(file, &precondition.params, notes);
    let params = &precondition.params.0;
    let mut compiler = Compiler::at(
        vocabulary,
        &Address::TOP,
        Setting { params, has_self: true, ..Setting::default() },
    );
    let (mut stimulus, mut conditions) = (None, Vec::new());
    let mut extent = compiler.extent;
    for (expr, address) in expressions(precondition) {
        if precondition.stimulus.is_some() && stimulus.is_none() {
            stimulus = Some(compiler.term(expr, &address, Type::Object));
            let setting = Setting { has_stimulus: true, ..compiler.setting };
            compiler.enter(&Address::TOP.field("rules"), setting);
        } else {
            conditions.push(compiler.condition(expr, &address).term);
        }
        extent.terms = extent.terms.saturating_add(compiler.extent.terms);
        extent.depth = extent.depth.max(compiler.extent.depth);
    }
    compiler.extent = extent;
    let fits = compiler.within_limits();
    let uses = notes.absorb(file, compiler);
    let stack_bytes = stimulus.iter().chain(&conditions).map(Term::stack_bytes).fold(0, usize::max);
    let (name, conditions) = (file.name().to_owned(), conditions.into());
    let rule = Arc::new(Rule { name, stimulus, conditions, stack_bytes });
    fits.then(|| Callable { rule, params: params.clone(), extent, uses })
}
