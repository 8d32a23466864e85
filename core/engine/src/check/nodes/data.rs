//! Checks locals, messages, `ForEach` and `into`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::builder::Builder;
use super::template::Template;
use crate::base::{Address, Finding, Type, accents, limits};
use crate::check::declarations::variables;
use crate::expression::{Local, Target, Term, Ty, Typed};
use crate::program::{Data, FirstValue, ForEach, Handler, Handlers, Kind};
use crate::project::{self, Behavior, Expr, Input, Map, Node, On};

/// One entry of an `into`.
pub(crate) type Wanted = (String, Arc<Target>);

impl Builder<'_> {
    /// Brings a name into sight, for all that is checked from here on.
    pub(super) fn declare(
        &mut self,
        local: Local,
        address: &Address,
        point: fn(Finding) -> Finding,
    ) {
        if self.compiler.locals.len() >= limits::LOCALS {
            let message = format!(
                "this passes the limit of {} locals and items in sight",
                limits::grouped(limits::LOCALS)
            );
            return self.report(point(Finding::error(address, message)));
        }
        let name = &local.name;
        let is_param =
            self.compiler.setting.params.iter().any(|(param, _)| accents::same(param, name));
        if is_param || self.compiler.local(name).is_some() {
            let finding = Finding::error(
                address,
                format!("`{name}` is already the name of a parameter, item or local here"),
            );
            self.report(point(finding.help("choose another name")));
        }
        self.compiler
            .findings
            .extend(variables::name_faults(name, "a local or an item", address).map(point));
        self.compiler.locals.push(local);
    }

    /// Before the behavior's `when`, which sees the message.
    pub(super) fn take(&mut self, behavior: &Behavior) {
        self.compiler
            .locals
            .extend(behavior.takes.iter().flat_map(|take| Local::message(&take.event)));
    }

    /// After the behavior's `when`. It leaves the locals in sight.
    pub(super) fn data(&mut self, behavior: &Behavior, address: &Address) -> Option<Box<Data>> {
        let takes = behavior.takes.as_ref().map(|take| {
            let (event, within) =
                (self.compiler.uses.text(&take.event), take.within.unwrap_or(0.0).max(0.0));
            self.compiler.uses.remember_event(Some(event), within);
            (event, within)
        });
        let locals = behavior.locals.iter().map(|(name, expr)| {
            let address = address.field("locals").key(name);
            self.compiler.enter(&address, self.compiler.setting);
            let Typed { term, ty } = self.compiler.typed(expr, &address);
            let ty = ty.declares().map_or(ty, Ty::Is);
            self.declare(
                Local { is_writable: true, ..Local::read_only(name, ty) },
                &address,
                Finding::on_key,
            );
            FirstValue {
                name: self.compiler.uses.text(name),
                term,
                ty,
                is_required: matches!(ty, Ty::Is(ty) if ty != Type::Object),
            }
        });
        let locals: Box<[_]> = locals.collect();
        let handlers = behavior.on_event.iter().enumerate();
        let handlers: Handlers = handlers
            .map(|(position, on)| self.handler(on, &address.field("on_event").index(position)))
            .collect();
        (takes.is_some() || !locals.is_empty() || !handlers.is_empty())
            .then(|| Box::new(Data { takes, locals, handlers }))
    }

    fn handler(&mut self, on: &On, address: &Address) -> Handler {
        let in_sight = self.compiler.locals.len();
        self.compiler.locals.extend(Local::message(&on.event));
        self.compiler.enter(address, self.compiler.setting);
        let (when, actions) = (
            self.conditions(&on.when, &address.field("when")).0,
            self.actions(&on.actions, &address.field("actions")),
        );
        self.compiler.locals.truncate(in_sight);
        Handler { event: self.compiler.uses.text(&on.event), when, actions }
    }

    /// A stand-in writes the outputs of its code as locals. It leaves them in sight.
    pub(super) fn outputs(&mut self, outputs: &[Input], address: &Address) -> Option<Box<Data>> {
        let locals = outputs.iter().map(|output| {
            self.declare(
                Local { is_writable: true, ..Local::read_only(&output.name, Ty::Is(output.ty)) },
                address,
                |it| it,
            );
            FirstValue {
                name: self.compiler.uses.text(&output.name),
                term: Term::NONE,
                ty: Ty::Is(output.ty),
                is_required: false,
            }
        });
        (!outputs.is_empty()).then(|| {
            Box::new(Data { takes: None, locals: locals.collect(), handlers: Handlers::default() })
        })
    }

    pub(super) fn for_each(
        &mut self,
        each: &project::ForEach,
        node: &Node,
        address: Address,
    ) -> Template {
        let (list, in_sight) =
            (self.compiler.typed(&each.in_, &address.field("in")), self.compiler.locals.len());
        let ty = self.compiler.item_type(list.ty, 0..each.in_.0.len());
        self.compiler.locals.push(Local::read_only("", list.ty));
        self.declare(Local::read_only(&each.item, ty), &address.field("item"), |it| it);
        self.compiler.enter(&address.field("run"), self.compiler.setting);
        let run = match &*each.run {
            Node::Behavior(behavior) => Some((&**behavior, address.field("run").field("cooldown"))),
            Node::Use(call) => accents::get(&self.index.behaviors, &call.alias)
                .and_then(|(_, file)| Some(((*file)?, address.field("run")))),
            _ => None,
        };
        if let Some((_, address)) = run.filter(|(behavior, _)| behavior.cooldown.is_some()) {
            let finding = Finding::warning(
                &address,
                "all items share one `cooldown`, so the second fails the `ForEach`",
            );
            self.report(finding.help(
                "put the cooldown on a behavior above the `ForEach`, or a `Wait` after each item",
            ));
        }
        let kind = Kind::ForEach(ForEach {
            item: self.compiler.uses.text(&each.item),
            list: list.term.into(),
        });
        let template = self.plain(kind, node, address).fixing(&each.in_);
        self.compiler.locals.truncate(in_sight);
        template
    }

    pub(super) fn wanted(&mut self, into: &Map<Expr>, owner: &Address) -> Vec<Wanted> {
        let targets = into.iter().filter_map(|(name, target)| {
            Some((
                name.to_owned(),
                Arc::new(self.compiler.target(target, &owner.field("into").key(name))?),
            ))
        });
        targets.collect()
    }
}

/// Lines the `into` of the node at `owner` up with the locals or outputs (`what`) that `giver` has.
pub(crate) fn bind_into(
    wanted: &[Wanted],
    has: &[(&str, Ty)],
    [giver, what]: [&str; 2],
    owner: &Address,
    faults: &mut Vec<Finding>,
) -> Box<[(usize, Arc<Target>)]> {
    if wanted.is_empty() {
        return Box::default();
    }
    // Backwards, so that the first of a name wins.
    let positions = BTreeMap::from_iter(has.iter().enumerate().rev().map(|(at, it)| (it.0, at)));
    let bound = wanted.iter().filter_map(|(name, target)| {
        let (address, names) = (owner.field("into").key(name), has.iter().map(|(name, _)| *name));
        let as_written = positions.get(name.as_str()).copied();
        let Some(position) = as_written.or_else(|| accents::position(names.clone(), name)) else {
            let finding =
                Finding::error(&address, format!("`{giver}` has no {what} `{name}`")).on_key();
            faults.push(
                finding.help(format!("declare it under `{what}s` there")).suggest(name, names),
            );
            return None;
        };
        if let (Ty::Is(ty), given) = (target.ty(), has[position].1)
            && !given.fits(ty)
        {
            faults.push(Finding::error(
                &address,
                format!("`{name}` of `{giver}` is {given}, but this is {}", Ty::Is(ty)),
            ));
        }
        Some((position, target.clone()))
    });
    bound.collect()
}
