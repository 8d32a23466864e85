//! Visits every name that a file mentions, inside expressions too. The visitor may replace it.

mod files;
mod nodes;

use greenroom_engine::Address;
use greenroom_engine::project::{AliasMap, Expr, Map, Node};

use super::lexer::{self, TokenKind};
use crate::document::Model;

/// The part that a name plays where it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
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
    /// The text in `active(…, 'name')`.
    Active,
    /// A free name in an expression: a precondition, function or query.
    Name,
    /// A parameter, or a spawn id.
    Local,
    /// A key in the `with` of a `Use`.
    Argument,
    Variable,
    WorldVariable,
    AliasMap,
    Actor,
    Event,
    Tag,
    Code,
    Asset,
    Need,
    Item,
    /// The argument that an offer passes without writing it.
    Provider,
}

/// One name in one place.
pub(crate) struct Mention<'a> {
    pub sort: Sort,
    pub name: &'a str,
    pub address: &'a Address,
    /// For an argument, the alias that it is passed to; for an alias target, its key.
    pub alias: &'a str,
}

type Visitor<'a> = &'a mut dyn FnMut(Mention) -> Option<String>;

/// `params` are the names that are local to the file, which a layout cannot know by itself.
pub(crate) fn visit_model(model: &mut Model, params: Vec<String>, visit: Visitor) {
    let is_scenario = matches!(model, Model::Scenario(_));
    let mut walk = Walk { locals: params, crowds: Vec::new(), is_scenario, visit };
    let top = &Address::TOP;
    match model {
        Model::Manifest(manifest) => walk.vars(Sort::WorldVariable, &mut manifest.vars, top),
        Model::Behavior(behavior) => {
            let mut node = Node::Behavior(std::mem::take(behavior));
            walk.node(&mut node, top);
            if let Node::Behavior(changed) = node {
                *behavior = changed;
            }
        }
        Model::Precondition(test) => walk.precondition(test),
        Model::Aliases(aliases) => walk.alias_map(&mut aliases.map, &top.field("map")),
        Model::Actor(actor) => walk.actor(actor),
        Model::Scenario(scenario) => walk.scenario(scenario),
        Model::Layout(layout) => {
            for (index, node) in layout.unattached.iter_mut().enumerate() {
                walk.node(node, &top.field("unattached").index(index));
            }
        }
        Model::Catalog(catalog) => walk.catalog(catalog),
    }
}

/// Visits a node as if it stood alone, so that parameters count as free names.
pub(crate) fn visit_node(node: &mut Node, visit: Visitor) {
    Walk { locals: Vec::new(), crowds: Vec::new(), is_scenario: false, visit }
        .node(node, &Address::TOP);
}

struct Walk<'a> {
    locals: Vec<String>,
    /// Spawn ids that stand for `id_1`, `id_2` and so on.
    crowds: Vec<String>,
    is_scenario: bool,
    visit: Visitor<'a>,
}

impl Walk<'_> {
    fn name(&mut self, sort: Sort, name: &mut String, address: &Address) {
        self.name_via(sort, name, address, "");
    }

    fn name_via(&mut self, sort: Sort, name: &mut String, address: &Address, alias: &str) {
        if !name.is_empty()
            && let Some(new) = (self.visit)(Mention { sort, name, address, alias })
        {
            *name = new;
        }
    }

    fn names(&mut self, sort: Sort, names: &mut [String], at: &Address) {
        names.iter_mut().enumerate().for_each(|(index, it)| self.name(sort, it, &at.index(index)));
    }

    fn expr(&mut self, expr: &mut Expr, address: &Address) {
        let tokens = lexer::tokens(&expr.0);
        let mut changes = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let of_world = index >= 2 && tokens[index - 2].text == "world";
            let (sort, name) = match (token.kind, token.call) {
                (TokenKind::Variable, _) if of_world => (Sort::WorldVariable, token.text),
                (TokenKind::Variable, _) => (Sort::Variable, token.text),
                (TokenKind::Name, _) => self.resolve(token.text),
                (TokenKind::Text, Some("named")) if self.is_scenario => {
                    match self.resolve(token.text.trim_matches('\'')) {
                        spawn @ (Sort::Local, _) => spawn,
                        _ => continue,
                    }
                }
                (TokenKind::Text, Some(call)) => match sort_of_text_in(call) {
                    Some(sort) => (sort, token.text.trim_matches('\'')),
                    None => continue,
                },
                _ => continue,
            };
            if let Some(new) = (self.visit)(Mention { sort, name, address, alias: "" }) {
                let start = token.bytes.start + usize::from(token.kind == TokenKind::Text);
                changes.push((start..start + name.len(), new));
            }
        }
        changes.into_iter().rev().for_each(|(bytes, new)| expr.0.replace_range(bytes, &new));
    }

    /// Visits an expression that is nothing but a text, and says whether it was one.
    fn quoted_name(&mut self, sort: Sort, expr: &mut Expr, address: &Address) -> bool {
        let text = expr.0.trim().strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        let Some(name) = text.filter(|name| !name.contains('\'')) else { return false };
        if let Some(new) = (self.visit)(Mention { sort, name, address, alias: "" }) {
            expr.0 = format!("'{new}'");
        }
        true
    }

    fn resolve<'t>(&self, name: &'t str) -> (Sort, &'t str) {
        let crowd = name.rsplit_once('_').filter(|(id, number)| {
            number.parse::<u32>().is_ok() && self.crowds.iter().any(|crowd| crowd == id)
        });
        match crowd {
            _ if self.locals.iter().any(|local| local == name) => (Sort::Local, name),
            Some((id, _)) => (Sort::Local, id),
            None => (Sort::Name, name),
        }
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>, at: &Address) {
        exprs.into_iter().enumerate().for_each(|(index, expr)| self.expr(expr, &at.index(index)));
    }

    fn setting(&mut self, setting: &mut Option<Expr>, at: &Address) {
        setting.iter_mut().for_each(|expr| self.expr(expr, at));
    }

    fn params<T>(&mut self, params: &mut Map<T>, owner: &Address) {
        for (name, _) in &mut params.0 {
            self.locals.push(name.clone());
            self.name(Sort::Local, name, &owner.field("params").key(&name.clone()));
        }
    }

    fn vars(&mut self, sort: Sort, vars: &mut Map<Expr>, owner: &Address) {
        for (name, value) in &mut vars.0 {
            let at = owner.field("vars").key(name);
            self.name(sort, name, &at);
            self.expr(value, &at);
        }
    }

    fn alias_map(&mut self, map: &mut AliasMap, at: &Address) {
        for (alias, target) in &mut map.0 {
            let at = at.key(alias);
            target.iter_mut().for_each(|file| self.name_via(Sort::AliasTarget, file, &at, alias));
            self.name(Sort::AliasKey, alias, &at);
        }
    }

    /// Arguments that go to the file behind `alias`, if there is one, and otherwise to code.
    fn arguments(&mut self, with: &mut Map<Expr>, alias: Option<&str>, owner: &Address) {
        for (key, value) in &mut with.0 {
            let at = owner.field("with").key(key);
            alias.iter().for_each(|alias| self.name_via(Sort::Argument, key, &at, alias));
            self.expr(value, &at);
        }
    }
}

/// What a text means as an argument of that function.
pub(crate) fn sort_of_text_in(function: &str) -> Option<Sort> {
    match function {
        "active" => Some(Sort::Active),
        "event" => Some(Sort::Event),
        "jobs" => Some(Sort::Alias),
        "count" | "total" | "holding" => Some(Sort::Item),
        "has_tag" | "nearest" | "find" | "how_many" | "sum" => Some(Sort::Tag),
        _ => None,
    }
}
