//! Counts how often each written node has run.

use std::collections::{BTreeMap, HashMap};

use greenroom_engine::{Address, Change, NodeId, Program};

use crate::run::Simulation;

/// How often the nodes of one program have started.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    starts: BTreeMap<NodeId, u64>,
}

impl Coverage {
    /// Call this after each step of a simulation that
    /// [reports everything](Simulation::report_everything).
    pub fn observe(&mut self, simulation: &Simulation) {
        let starts = simulation
            .world
            .report()
            .happenings()
            .filter(|happening| happening.change == Change::Activate);
        starts.for_each(|start| *self.starts.entry(start.node).or_default() += 1);
    }

    /// Adds the counts of another run of the same program.
    pub fn merge(&mut self, other: &Self) {
        other
            .starts
            .iter()
            .for_each(|(node, starts)| *self.starts.entry(*node).or_default() += starts);
    }

    /// Each node that is written in some actor's tree, by file and address, with its starts over
    /// all the places where it is used. Parents come before their children. A `Check` is only ever
    /// tested, so it has the count of its parent.
    pub fn by_address<'a>(&self, program: &'a Program) -> Vec<(&'a str, &'a Address, u64)> {
        static TOP: Address = Address::TOP;
        let (mut all, mut positions) = (Vec::new(), HashMap::new());
        for id in program.actors().flat_map(|actor| program.nodes(actor)) {
            let node = program.node(id);
            let is_check = node.name().is_none() && node.label() == "Check";
            let starts = self
                .starts
                .get(&node.parent().filter(|_| is_check).unwrap_or(id))
                .copied()
                .unwrap_or(0);
            for (path, address) in
                [node.written_at()].into_iter().chain(node.file().map(|file| (file, &TOP)))
            {
                let position = *positions.entry((path, address)).or_insert(all.len());
                if position == all.len() {
                    all.push((path, address, 0));
                }
                all[position].2 += starts;
            }
        }
        all
    }
}
