//! Which nodes the selected agent is running, and which are waiting their turn.

use std::collections::HashMap;

use greenroom_engine::{Address, NodeId};

use super::Debugger;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Light {
    Active,
    /// Not active, but its parent is.
    Pending,
}

impl Light {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Pending => "pending",
        }
    }
}

#[derive(Default)]
pub(crate) struct Lights<'a> {
    by_node: HashMap<NodeId, Light>,
    /// By file and address. A file that is used twice is active if either use is.
    by_place: HashMap<&'a str, HashMap<Address, Light>>,
}

impl Lights<'_> {
    pub(crate) fn of_node(&self, node: NodeId) -> Option<Light> {
        self.by_node.get(&node).copied()
    }

    pub(crate) fn of_place(&self, path: &str, address: &Address) -> Option<Light> {
        self.by_place.get(path)?.get(address).copied()
    }
}

impl Debugger {
    pub(crate) fn lights(&self) -> Lights<'_> {
        let mut lights = Lights::default();
        let Some((simulation, agent)) =
            self.simulation().zip(self.selected()).filter(|_| self.tick() > 0)
        else {
            return lights;
        };
        let (program, active) = (simulation.world().program(), self.active_nodes());
        let root = program.nodes(agent.actor()).next();
        let pending = active.iter().flat_map(|node| program.node(*node).children()).chain(&root);
        for (node, light) in pending
            .map(|it| (it, Light::Pending))
            .chain(active.iter().map(|it| (it, Light::Active)))
        {
            let view = program.node(*node);
            let (path, address) = view.written_at();
            lights.by_node.insert(*node, light);
            lights.by_place.entry(path).or_default().insert(address.clone(), light);
            let tops = view.file().into_iter().chain(view.parent().is_none().then_some(path));
            tops.for_each(|file| {
                _ = lights.by_place.entry(file).or_default().insert(Address::TOP, light)
            });
        }
        lights
    }
}
