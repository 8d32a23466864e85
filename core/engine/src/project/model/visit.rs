//! Visits every name and expression of a tree. Renaming, searching and refactoring all go this way.

use super::behavior::AliasMap;
use super::fields::Map;
use super::fields::{Expr, Score};
use super::jobs::{DeleteJobs, NewJob};
use super::node::Node;
use crate::base::{Address, Type, deeper};

/// The part that a name plays where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    /// What a `Use` asks for.
    Alias,
    /// The left side of an alias map or override.
    AliasKey,
    /// The right side of one.
    AliasTarget,
    /// The name of an inline behavior.
    Inline,
    /// An end of a transition whose state is inline.
    InlineState,
    /// A later part of a path such as `air/fall`. Its `alias` is the part before it.
    InnerState,
    /// The text in `active(…, 'name')`.
    Active,
    /// A free name in an expression: a precondition, function or query.
    Name,
    /// A parameter, or a spawn id.
    Local,
    /// A key in the `with` of a `Use`.
    Argument,
    /// A variable of the actors.
    Variable,
    /// A variable of `world`.
    WorldVariable,
    /// The name of an alias map.
    AliasMap,
    /// The name of an actor.
    Actor,
    /// The name of a scenario.
    Scenario,
    /// The name of an event.
    Event,
    /// A field of a message.
    Field,
    /// A tag of an actor.
    Tag,
    /// The name of a code behavior.
    Code,
    /// What `Play` and `Stop` name.
    Asset,
    /// What an offer meets.
    Need,
    /// The name of an item.
    Item,
    /// The argument that an offer passes without writing it.
    Provider,
    /// The name of a `Claim`.
    Claim,
}

/// Is shown what a file mentions, and may change it. Only a visitor that tells local names
/// from others needs to follow what is declared.
pub trait Visitor: Sized {
    /// A name. `alias` is the one that an argument is passed to, or the key of an alias target.
    fn name_via(&mut self, _sort: Sort, _name: &mut String, _at: &Address, _alias: &str) {}

    /// An expression.
    fn expr(&mut self, expr: &mut Expr, at: &Address);

    /// An expression whose value is a name of that sort.
    fn naming_expr(&mut self, _sort: Sort, expr: &mut Expr, at: &Address) {
        self.expr(expr, at);
    }

    /// The value for an input of a code behavior.
    fn input(&mut self, _code: &str, _input: &str, value: &mut Expr, at: &Address) {
        self.expr(value, at);
    }

    /// A name that the expressions from here on know.
    fn declare(&mut self, _name: &str) {}

    /// The expressions from here on know a `message`.
    fn declare_message(&mut self) {}

    /// How many names have been declared.
    fn declared(&self) -> usize {
        0
    }

    /// Forgets all but the first so many declared names.
    fn keep_declared(&mut self, _count: usize) {}

    /// The `with` of `owner`, which sends that event.
    fn fields(&mut self, with: &mut Map<Expr>, event: &str, owner: &Address) {
        for (key, value) in &mut with.0 {
            let at = owner.field("with").key(key);
            self.name_via(Sort::Field, key, &at, event);
            self.expr(value, &at);
        }
    }

    /// A name that is tied to no alias.
    fn name(&mut self, sort: Sort, name: &mut String, at: &Address) {
        self.name_via(sort, name, at, "");
    }

    /// A list of names.
    fn names(&mut self, sort: Sort, names: &mut [String], at: &Address) {
        names.iter_mut().enumerate().for_each(|(index, it)| self.name(sort, it, &at.index(index)));
    }

    /// A list or tuple of expressions.
    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>, at: &Address) {
        exprs.into_iter().enumerate().for_each(|(index, expr)| self.expr(expr, &at.index(index)));
    }

    /// An expression that may be absent.
    fn setting(&mut self, setting: &mut Option<Expr>, at: &Address) {
        setting.iter_mut().for_each(|expr| self.expr(expr, at));
    }

    /// The `params` of `owner`.
    fn params(&mut self, params: &mut Map<Type>, owner: &Address) {
        for (name, _) in &mut params.0 {
            self.declare(name);
            self.name(Sort::Local, name, &owner.field("params").key(&name.clone()));
        }
    }

    /// The `item` of `owner`, which the expressions from here on know.
    fn item(&mut self, item: &mut String, owner: &Address) {
        self.declare(item);
        self.name(Sort::Local, item, &owner.field("item"));
    }

    /// The `scores` of `owner`.
    fn scores(&mut self, scores: &mut [Score], owner: &Address) {
        for (index, score) in scores.iter_mut().enumerate() {
            let at = owner.field("scores").index(index);
            self.expr(&mut score.of, &at.field("of"));
            self.setting(&mut score.from, &at.field("from"));
            self.setting(&mut score.to, &at.field("to"));
        }
    }

    /// A map from names of one sort to expressions, such as `vars`.
    fn entries(&mut self, sort: Sort, map: &mut Map<Expr>, at: &Address) {
        for (name, value) in &mut map.0 {
            let at = at.key(name);
            self.name(sort, name, &at);
            self.expr(value, &at);
        }
    }

    /// An alias map, or overrides.
    fn alias_map(&mut self, map: &mut AliasMap, at: &Address) {
        for (alias, target) in &mut map.0 {
            let at = at.key(alias);
            target.iter_mut().for_each(|file| self.name_via(Sort::AliasTarget, file, &at, alias));
            self.name(Sort::AliasKey, alias, &at);
        }
    }

    /// The `with` of `owner`, which goes to the file behind `alias`.
    fn arguments(&mut self, with: &mut Map<Expr>, alias: &str, owner: &Address) {
        for (key, value) in &mut with.0 {
            let at = owner.field("with").key(key);
            self.name_via(Sort::Argument, key, &at, alias);
            self.expr(value, &at);
        }
    }

    /// The settings of `AppendJob` or `InsertJob`.
    fn new_job(&mut self, job: &mut NewJob, at: &Address) {
        self.arguments(&mut job.with, &job.alias, at);
        self.name(Sort::Alias, &mut job.alias, &at.field("alias"));
        self.setting(&mut job.duration, &at.field("duration"));
        self.setting(&mut job.to, &at.field("to"));
    }

    /// The settings of `DeleteJobs`.
    fn delete_jobs(&mut self, delete: &mut DeleteJobs, at: &Address) {
        delete.alias.iter_mut().for_each(|alias| self.name(Sort::Alias, alias, at));
        self.setting(&mut delete.of, &at.field("of"));
    }

    /// A node and all below it.
    fn node(&mut self, node: &mut Node, at: &Address) {
        let known = self.declared();
        node.visit_settings(at, self);
        for child in node.children_mut(at) {
            deeper(|| self.node(child.node, &child.address));
        }
        self.keep_declared(known);
    }
}
