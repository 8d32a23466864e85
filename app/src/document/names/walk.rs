//! Visits every name that a file mentions, inside expressions too. The visitor may replace it.

use greenroom_engine::Address;
use greenroom_engine::project::{
    Action, Actor, AliasMap, Behavior, Expr, Map, Node, Precondition, Range, States,
};
use greenroom_sandbox::scenario::{CueStep, Expectation, Scenario};

use super::lexer::{self, TokenKind};
use crate::document::Model;
use crate::document::sheet::children::children;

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
    let mut walk = Walk { locals: params, crowds: Vec::new(), visit };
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
        Model::Catalog(_) => {}
    }
}

/// Visits a node as if it stood alone, so that parameters count as free names.
pub(crate) fn visit_node(node: &mut Node, visit: Visitor) {
    Walk { locals: Vec::new(), crowds: Vec::new(), visit }.node(node, &Address::TOP);
}

struct Walk<'a> {
    locals: Vec<String>,
    /// Spawn ids that stand for `id_1`, `id_2` and so on.
    crowds: Vec<String>,
    visit: Visitor<'a>,
}

impl Walk<'_> {
    fn name(&mut self, sort: Sort, name: &mut String, address: &Address) {
        self.name_via(sort, name, address, "");
    }

    fn name_via(&mut self, sort: Sort, name: &mut String, address: &Address, alias: &str) {
        if let Some(new) = (self.visit)(Mention { sort, name, address, alias }) {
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

    fn node(&mut self, node: &mut Node, at: &Address) {
        match node {
            Node::Use(call) => {
                self.arguments(&mut call.with, Some(&call.alias), at);
                self.name(Sort::Alias, &mut call.alias, &at.field("alias"));
            }
            Node::Behavior(behavior) => self.behavior(behavior, at),
            Node::Code(code) => {
                self.name(Sort::Code, &mut code.name, at);
                self.arguments(&mut code.with, None, at);
            }
            Node::Check(expr) | Node::Wait(expr) => self.expr(expr, at),
            Node::Do(actions) => self.actions(actions, at),
            Node::States(machine) => self.transitions(machine, &at.field("transitions")),
            _ => {}
        }
        children(node, at).into_iter().for_each(|child| self.node(child.node, &child.address));
    }

    fn behavior(&mut self, behavior: &mut Behavior, at: &Address) {
        if !behavior.name.is_empty() {
            self.name(Sort::Inline, &mut behavior.name, &at.field("name"));
        }
        self.params(&mut behavior.params, at);
        self.exprs(&mut behavior.when, &at.field("when"));
        self.exprs(&mut behavior.while_, &at.field("while"));
        self.exprs(&mut behavior.until, &at.field("until"));
        if let Some(Range::Within(range) | Range::Beyond(range)) = &mut behavior.range {
            let at = at.field("range");
            self.expr(&mut range.target, &at.field("target"));
            self.expr(&mut range.start, &at.field("start"));
            self.expr(&mut range.stop, &at.field("stop"));
        }
        self.setting(&mut behavior.timeout, &at.field("timeout"));
        self.setting(&mut behavior.cooldown, &at.field("cooldown"));
        self.setting(&mut behavior.can_interrupt, &at.field("can_interrupt"));
        self.setting(&mut behavior.weight, &at.field("weight"));
        self.alias_map(&mut behavior.overrides, &at.field("overrides"));
        self.actions(&mut behavior.on_activate, &at.field("on_activate"));
        self.actions(&mut behavior.on_update, &at.field("on_update"));
        self.actions(&mut behavior.on_deactivate, &at.field("on_deactivate"));
    }

    fn transitions(&mut self, machine: &mut States, at: &Address) {
        for (index, transition) in machine.transitions.iter_mut().enumerate() {
            let at = at.index(index);
            for end in transition.from.iter_mut().chain([&mut transition.to]) {
                let is_use =
                    machine.states.iter().any(|it| matches!(it, Node::Use(it) if it.alias == *end));
                self.name(if is_use { Sort::Alias } else { Sort::InlineState }, end, &at);
            }
            self.exprs(&mut transition.when, &at.field("when"));
        }
    }

    fn actions(&mut self, actions: &mut [Action], at: &Address) {
        for (index, action) in actions.iter_mut().enumerate() {
            let at = &at.index(index);
            match action {
                Action::Set(target, value) | Action::Add(target, value) => {
                    self.exprs([target, value], at)
                }
                Action::Send(send) => {
                    self.name(Sort::Event, &mut send.event, &at.field("event"));
                    self.expr(&mut send.to, &at.field("to"));
                }
                Action::Broadcast(broadcast) => {
                    self.name(Sort::Event, &mut broadcast.event, &at.field("event"));
                    self.expr(&mut broadcast.radius, &at.field("radius"));
                }
                Action::Play(_, asset) | Action::Stop(_, asset) => {
                    self.name(Sort::Asset, asset, at)
                }
                _ => {}
            }
        }
    }

    fn precondition(&mut self, test: &mut Precondition) {
        let top = &Address::TOP;
        self.params(&mut test.params, top);
        self.setting(&mut test.stimulus, &top.field("stimulus"));
        self.exprs(&mut test.rules, &top.field("rules"));
    }

    fn actor(&mut self, actor: &mut Actor) {
        let top = &Address::TOP;
        self.names(Sort::Tag, &mut actor.tags, &top.field("tags"));
        self.vars(Sort::Variable, &mut actor.vars, top);
        self.names(Sort::AliasMap, &mut actor.aliases, &top.field("aliases"));
        self.alias_map(&mut actor.overrides, &top.field("overrides"));
        actor.run.iter_mut().for_each(|run| self.node(run, &top.field("run")));
    }

    fn scenario(&mut self, scenario: &mut Scenario) {
        let top = &Address::TOP;
        for spawn in &scenario.spawns {
            let ids = if spawn.count.is_some() { &mut self.crowds } else { &mut self.locals };
            ids.push(spawn.id.clone());
        }
        for (index, spawn) in scenario.spawns.iter_mut().enumerate() {
            let at = top.field("spawns").index(index);
            self.name(Sort::Local, &mut spawn.id, &at.field("id"));
            self.name(Sort::Actor, &mut spawn.actor, &at.field("actor"));
            self.setting(&mut spawn.spread, &at.field("spread"));
            self.vars(Sort::Variable, &mut spawn.vars, &at);
        }
        for (index, cue) in scenario.timeline.iter_mut().enumerate() {
            let at = top.field("timeline").index(index).field("steps");
            cue.steps
                .iter_mut()
                .enumerate()
                .for_each(|(index, it)| self.step(it, &at.index(index)));
        }
        for (index, expectation) in scenario.expect.iter_mut().enumerate() {
            use Expectation::{Always, At, By, Never};
            if let At(_, expr) | By(_, expr) | Always(expr) | Never(expr) = expectation {
                self.expr(expr, &top.field("expect").index(index));
            }
        }
    }

    fn step(&mut self, step: &mut CueStep, at: &Address) {
        match step {
            CueStep::Set(target, value) | CueStep::Add(target, value) => {
                self.exprs([target, value], at)
            }
            CueStep::Move(object, _) | CueStep::Remove(object) => self.expr(object, at),
            CueStep::Send(send) => {
                self.name(Sort::Event, &mut send.event, at);
                self.exprs(send.from.iter_mut().chain([&mut send.to]), at);
            }
            CueStep::Broadcast(broadcast) => {
                self.name(Sort::Event, &mut broadcast.event, at);
                self.exprs([&mut broadcast.radius, &mut broadcast.from], at);
            }
            _ => {}
        }
    }
}

/// What a text means as an argument of that function.
pub(crate) fn sort_of_text_in(function: &str) -> Option<Sort> {
    match function {
        "active" => Some(Sort::Active),
        "event" => Some(Sort::Event),
        "has_tag" | "nearest" => Some(Sort::Tag),
        _ => None,
    }
}
