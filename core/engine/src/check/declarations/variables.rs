//! Declares variables from their first values.

use crate::base::deeper;
use crate::expression::variables_in;
use crate::project::Lineage;
use std::collections::BTreeMap;

use super::index::Index;
use super::notes::Notes;
use crate::base::{Address, Finding, Symbol, Type, Variable};
use crate::expression::{Compiler, Setting, Ty, Typed, Vocabulary, names_in};
use crate::program::Layout;
use crate::project::{Expr, File, Kind, Map};

/// The layouts of `world` and of each actor.
pub(crate) fn declare<'a>(
    index: &Index<'a>,
    vocabulary: &mut Vocabulary,
    notes: &mut Notes,
) -> (Layout, BTreeMap<&'a str, Layout>) {
    let mut declarer = Declarer { vocabulary, notes, declared_in: Vec::new() };
    let world = match index.manifest {
        Some((file, Some(manifest))) => declarer
            .layout(Vec::from_iter(manifest.vars.iter().map(|(name, expr)| (file, name, expr)))),
        _ => Layout::default(),
    };
    let actors = index
        .lineages
        .iter()
        .map(|(name, lineage)| (*name, declarer.layout(in_order_of_need(lineage))));
    let actors = actors.collect();
    check_choices(index, vocabulary, notes);
    (world, actors)
}

type FirstValue<'a> = (&'a File, &'a str, &'a Expr);

/// The variables of an actor in its parent's order, but with one that it replaces after those of its
/// own that the new value reads.
fn in_order_of_need<'a>(lineage: &Lineage<'a>) -> Vec<FirstValue<'a>> {
    fn add<'a>(
        position: usize,
        all: &[FirstValue<'a>],
        waiting: &mut BTreeMap<&str, usize>,
        ordered: &mut Vec<FirstValue<'a>>,
    ) {
        let (_, name, expr) = all[position];
        if waiting.remove(name).is_some() {
            for read in variables_in(&expr.0) {
                if let Some(&needed) = waiting.get(read) {
                    deeper(|| add(needed, all, waiting, ordered));
                }
            }
            ordered.push(all[position]);
        }
    }
    let all = lineage.merged(|actor| &actor.vars);
    if lineage.actors.len() == 1 {
        return all;
    }
    let (mut waiting, mut ordered) = (all.iter().map(|it| it.1).zip(0..).collect(), Vec::new());
    (0..all.len()).for_each(|position| add(position, &all, &mut waiting, &mut ordered));
    ordered
}

fn check_choices(index: &Index<'_>, vocabulary: &Vocabulary, notes: &mut Notes) {
    let Some((file, Some(manifest))) = index.manifest.filter(|_| vocabulary.unread.is_empty())
    else {
        return;
    };
    let all = || vocabulary.variables().chain(vocabulary.world_variables());
    let texts = || all().filter(|(_, it)| it.ty == Type::Text).map(|(name, _)| name);
    for (name, choices) in manifest.choices.iter() {
        choices.iter().for_each(|choice| _ = notes.uses.text(choice));
        let namesakes = [vocabulary.variable(name), vocabulary.world_variable(name)];
        let is_text = namesakes.iter().flatten().any(|it| it.ty == Type::Text);
        if !is_text && !texts().any(|it| crate::base::same(it, name)) {
            let finding = Finding::warning(
                &Address::TOP.field("choices").key(name),
                format!("there is no Text variable `{name}`"),
            );
            notes.add(file, finding.on_key().suggest(name, texts()));
        }
    }
}

struct Declarer<'a, 'v> {
    vocabulary: &'v mut Vocabulary,
    notes: &'v mut Notes,
    /// By variable index.
    declared_in: Vec<&'a File>,
}

impl<'a> Declarer<'a, '_> {
    fn layout(&mut self, vars: Vec<FirstValue<'a>>) -> Layout {
        let mut layout = Layout::default();
        for (site, (file, name, expr)) in vars.into_iter().enumerate() {
            let address = Address::TOP.field("vars").key(name);
            unnameable(name, &address).into_iter().for_each(|it| self.notes.add(file, it.on_key()));
            let has_self = file.kind() == Kind::Actor;
            let setting = Setting { has_self, is_first_value: true, ..Setting::default() };
            let mut compiler = Compiler::at(self.vocabulary, &address, setting);
            compiler.site = first_site(site);
            let Typed { term, ty } = compiler.typed(expr, &address);
            compiler.check_choice(name, &term);
            let uses = self.notes.absorb(file, compiler);
            for (variable, address, bytes) in uses.own.into_values() {
                if layout.offset(variable).is_none() {
                    let message = "a first value can read only the variables above it";
                    self.notes.add(file, Finding::error(&address, message).within(bytes));
                }
            }
            if let Some(variable) = self.variable(file, &address, name, ty) {
                layout.declare(variable, term);
            }
        }
        layout
    }

    fn variable(
        &mut self,
        file: &'a File,
        address: &Address,
        name: &str,
        ty: Ty,
    ) -> Option<Variable> {
        let vocabulary = &mut *self.vocabulary;
        let table = match file.kind() {
            Kind::Actor => &mut vocabulary.variables,
            _ => &mut vocabulary.world_variables,
        };
        let known = table.entry(name.to_owned()).or_default();
        let ty = ty.declares()?;
        let variable = *known.get_or_insert_with(|| {
            let (index, of_world) = (self.declared_in.len() as u32, file.kind() != Kind::Actor);
            let variable = Variable { index, name: Symbol::new(name), of_world, ty };
            vocabulary.by_key.insert(variable.key(), variable);
            vocabulary.by_index.push((name.to_owned(), variable));
            self.declared_in.push(file);
            variable
        });
        if variable.ty != ty {
            let first = self.declared_in[variable.index as usize].path();
            let message =
                format!("`{name}` is {} here but {} in {first}", Ty::Is(ty), Ty::Is(variable.ty));
            let help = "one name has one type across all actors";
            self.notes.add(file, Finding::error(address, message).help(help));
            return None;
        }
        Some(variable)
    }
}

/// Numbers the calls in an actor's first values apart, so that each draws its own random values.
pub(crate) fn first_site(position: usize) -> u32 {
    // The top bit keeps them apart from those of a scenario too.
    1 << 31 | (position as u32 % (1 << 19)) << 12
}

/// Warns of a name that no expression could mention.
fn unnameable(name: &str, address: &Address) -> Option<Finding> {
    (names_in(name) != [(name, false)]).then(|| {
        Finding::warning(address, format!("expressions cannot name `{name}`"))
            .help("use letters, digits and `_`, and begin with a letter")
    })
}

/// What is wrong with `name` as that of `what`.
pub(crate) fn name_faults(
    name: &str,
    what: &str,
    address: &Address,
) -> impl Iterator<Item = Finding> + use<> {
    let is_reserved =
        ["self", "world", "true", "false", "none", "and", "or", "not"].contains(&name);
    let reserved = is_reserved.then(|| {
        Finding::error(address, format!("`{name}` has a meaning of its own and cannot be {what}"))
    });
    reserved.into_iter().chain(unnameable(name, address))
}

pub(crate) fn check_params(file: &File, params: &Map<Type>, notes: &mut Notes) {
    for name in params.keys() {
        name_faults(name, "a parameter", &Address::TOP.field("params").key(name))
            .for_each(|it| notes.add(file, it.on_key()));
    }
}
