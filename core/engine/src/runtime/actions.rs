//! Performs actions: writes to the agent itself at once, everything else as effects.

use super::{Change, Effect, Think, WriteFault};
use crate::expression::{Assignment, Owner, Scope};
use crate::program::Action;
use crate::{Host, NodeId, Value, Variable};

impl<H: Host> Think<'_, H> {
    pub(super) fn perform(&mut self, node: NodeId, actions: &[Action], scope: &Scope<'_>) {
        for action in actions {
            match action {
                Action::Assign(assignment) => self.assign(node, assignment, scope),
                Action::Send { event, to } => {
                    if let Some(to) = self.eval.value(to, scope).object() {
                        self.emit(Effect::Send { event: *event, to });
                    }
                }
                Action::Broadcast { event, radius } => {
                    self.emit(Effect::Broadcast {
                        event: *event,
                        radius: self.eval.number(radius, scope),
                    });
                }
                Action::Play(kind, asset) => self.trace(node, Change::Play(*kind, *asset)),
                Action::Stop(kind, asset) => self.trace(node, Change::Stop(*kind, *asset)),
            }
        }
    }

    fn assign(&mut self, node: NodeId, assignment: &Assignment, scope: &Scope<'_>) {
        let Assignment { variable, adds, .. } = *assignment;
        let value = self.eval.value(&assignment.value, scope);
        match &assignment.owner {
            Owner::World => self.emit(Effect::Write { node, owner: None, variable, value, adds }),
            Owner::Object(owner) => {
                self.write(node, self.eval.value(owner, scope), variable, value, adds)
            }
        }
    }

    pub(crate) fn write(
        &mut self,
        node: NodeId,
        owner: Value,
        variable: Variable,
        value: Value,
        adds: bool,
    ) {
        let written = match owner.object() {
            None => Err(WriteFault::NoOwner),
            Some(owner) if owner == self.me.id => {
                self.wrote_own = true;
                self.eval.layout.assign(self.eval.own, variable, value, adds)
            }
            owner => return self.emit(Effect::Write { node, owner, variable, value, adds }),
        };
        if let Err(fault) = written {
            self.emit(Effect::Refused { node, variable, fault });
        }
    }
}
