//! The names in nodes and actions.

use greenroom_engine::Address;
use greenroom_engine::project::{Action, Behavior, DeleteJobs, Leg, NewJob, Node, Range, States};

use super::{Sort, Walk};
use crate::document::sheet::children::children;

impl Walk<'_> {
    pub(super) fn node(&mut self, node: &mut Node, at: &Address) {
        match node {
            Node::Use(call) => {
                self.arguments(&mut call.with, Some(&call.alias), at);
                self.name(Sort::Alias, &mut call.alias, &at.field("alias"));
            }
            Node::Behavior(behavior) => self.behavior(behavior, at),
            Node::Code(code) => {
                self.name(Sort::Code, &mut code.name, at);
                self.arguments(&mut code.with, None, at);
                let made = code.with.0.iter_mut().find(|(input, _)| input == "actor");
                if let Some((input, actor)) = made.filter(|_| code.name == "create") {
                    self.quoted_name(Sort::Actor, actor, &at.field("with").key(input));
                }
            }
            Node::Check(expr) | Node::Wait(expr) => self.expr(expr, at),
            Node::Do(actions) => self.actions(actions, at),
            Node::States(machine) => self.transitions(machine, &at.field("transitions")),
            Node::Jobs(jobs) => self.names(Sort::Alias, &mut jobs.accepts, &at.field("accepts")),
            Node::Satisfy(satisfy) => {
                self.name(Sort::Need, &mut satisfy.need, &at.field("need"));
                self.setting(&mut satisfy.within, &at.field("within"));
                self.setting(&mut satisfy.retry_after, &at.field("retry_after"));
            }
            Node::Transfer(legs) => self.transfer(legs, at),
            _ => {}
        }
        children(node, at).into_iter().for_each(|child| self.node(child.node, &child.address));
    }

    fn behavior(&mut self, behavior: &mut Behavior, at: &Address) {
        self.name(Sort::Inline, &mut behavior.name, &at.field("name"));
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
                Action::AppendJob(job) | Action::InsertJob(job) => self.new_job(job, at),
                Action::DeleteJobs(delete) => self.delete_jobs(delete, at),
                Action::Play(_, asset) | Action::Stop(_, asset) => {
                    self.name(Sort::Asset, asset, at)
                }
                _ => {}
            }
        }
    }

    pub(super) fn new_job(&mut self, job: &mut NewJob, at: &Address) {
        self.arguments(&mut job.with, Some(&job.alias), at);
        self.name(Sort::Alias, &mut job.alias, &at.field("alias"));
        self.setting(&mut job.duration, &at.field("duration"));
        self.setting(&mut job.to, &at.field("to"));
    }

    pub(super) fn delete_jobs(&mut self, delete: &mut DeleteJobs, at: &Address) {
        delete.alias.iter_mut().for_each(|alias| self.name(Sort::Alias, alias, at));
        self.setting(&mut delete.of, &at.field("of"));
    }

    fn transfer(&mut self, legs: &mut [Leg], at: &Address) {
        for (index, leg) in legs.iter_mut().enumerate() {
            let (Leg::Give(goods) | Leg::Make(goods) | Leg::Spend(goods)) = leg else { continue };
            let at = &at.index(index);
            if !self.quoted_name(Sort::Item, &mut goods.item, at) {
                self.expr(&mut goods.item, &at.field("item"));
            }
            self.setting(&mut goods.amount, &at.field("amount"));
            self.setting(&mut goods.from, &at.field("from"));
            self.setting(&mut goods.to, &at.field("to"));
        }
    }
}
