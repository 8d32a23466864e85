//! Checks actions.

use super::builder::Builder;
use crate::base::{Address, Type};
use crate::program::Action;
use crate::project;

impl Builder<'_> {
    pub(crate) fn actions(&mut self, actions: &[project::Action], list: &Address) -> Box<[Action]> {
        let numbered = actions.iter().enumerate();
        numbered
            .filter_map(|(position, action)| self.action(action, &list.index(position)))
            .collect()
    }

    fn action(&mut self, action: &project::Action, address: &Address) -> Option<Action> {
        let compiler = &mut self.compiler;
        Some(match action {
            project::Action::Set(target, value) => {
                Action::Assign(compiler.set(target, value, address)?)
            }
            project::Action::Add(target, amount) => {
                Action::Assign(compiler.add(target, amount, address)?)
            }
            project::Action::Push(target, value) => {
                Action::Assign(compiler.push(target, value, address)?)
            }
            project::Action::Pull(target, value) => {
                Action::Assign(compiler.pull(target, value, address)?)
            }
            project::Action::Send(send) => Action::Send {
                event: compiler.uses.text(&send.event),
                to: compiler.term(&send.to, &address.field("to"), Type::Object),
                fields: compiler.field_terms(&send.event, &send.with, address),
            },
            project::Action::Broadcast(broadcast) => Action::Broadcast {
                event: compiler.uses.text(&broadcast.event),
                radius: compiler.term(&broadcast.radius, &address.field("radius"), Type::Number),
                fields: compiler.field_terms(&broadcast.event, &broadcast.with, address),
            },
            project::Action::Play(kind, asset) => Action::Play(*kind, compiler.uses.text(asset)),
            project::Action::Stop(kind, asset) => Action::Stop(*kind, compiler.uses.text(asset)),
            project::Action::AppendJob(job) => self.new_job(job, false, address),
            project::Action::InsertJob(job) => self.new_job(job, true, address),
            project::Action::DeleteJobs(delete) => self.delete_jobs(delete, address),
        })
    }
}
