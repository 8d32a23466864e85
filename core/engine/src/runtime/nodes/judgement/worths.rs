//! What the choices of an agent's active `Utility` nodes are worth, asked between two ticks.

use crate::base::deeper;
use crate::program::{Kind, NodeId, each_kind};
use crate::runtime::eval::{Args, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::think::{Run, Think};

/// One `Choice`, by its active candidate or else its best.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Worth {
    /// The `Choice`.
    pub choice: NodeId,
    /// What it runs, as in `attack`.
    pub name: String,
    /// With its item, as in `attack(wolf)`.
    pub label: String,
    /// 0 if it has no candidate.
    pub worth: f64,
    /// Whether it is the one that runs.
    pub is_active: bool,
}

impl<H: AnyHost> Think<'_, H> {
    /// From the node `id` down.
    pub(crate) fn gather_worths(&self, id: NodeId, outer: &Scope<'_>, found: &mut Vec<Worth>) {
        if !self.is_active(id) {
            return;
        }
        let (node, buffer) = (self.node(id), &mut Args::new());
        let scope = &each_kind!(&node.kind, kind => kind.scope_below(self, id, outer, buffer));
        let layer = self.saved_layer(id, scope);
        for (&child, position) in node.children.iter().zip(0..) {
            if let Kind::Utility(_) = node.kind {
                found.push(self.worth_of_choice(child, position, scope));
            }
            deeper(|| self.gather_worths(child, &scope.with(&layer), found));
        }
    }

    fn worth_of_choice(&self, choice: NodeId, position: u32, scope: &Scope<'_>) -> Worth {
        let is_active = self.is_active(choice);
        let (item, worth) = if is_active {
            let item = self.active_item(choice);
            (item, self.worth_of(choice, item, scope))
        } else {
            let mut all = Vec::new();
            self.weigh(choice, position, scope, &mut all);
            let best =
                all.into_iter().reduce(|best, it| if it.worth > best.worth { it } else { best });
            best.map(|it| (it.item, it.worth)).unwrap_or_default()
        };
        let (name, label) = (self.name_of(choice, Default::default()), self.name_of(choice, item));
        Worth { choice, name, label, worth, is_active }
    }
}
