//! Counts how often each written node has run, and each transition has been taken.

use std::collections::{BTreeMap, HashMap, HashSet};

use greenroom_engine::{Address, Change, NodeId, Program, Step};

use crate::run::Simulation;

/// How often the nodes of one program have started.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    starts: BTreeMap<NodeId, u64>,
    /// By machine and written position.
    taken: BTreeMap<(NodeId, u32), u64>,
}

impl Coverage {
    /// Call this after each step of a simulation that
    /// [reports everything](Simulation::report_everything).
    pub fn observe(&mut self, simulation: &Simulation) {
        for happening in simulation.world.report().happenings() {
            match happening.change {
                Change::Activate => *self.starts.entry(happening.node).or_default() += 1,
                Change::Transition(at) => *self.taken.entry((happening.node, at)).or_default() += 1,
                _ => {}
            }
        }
    }

    pub(crate) fn started(&self) -> impl Iterator<Item = NodeId> {
        self.starts.keys().copied()
    }

    /// The nodes that never ran and the transitions that were never taken, by file and address, each
    /// with words to that effect. Of a branch that never ran, only the top is named.
    pub fn gaps<'a>(&self, program: &'a Program) -> Vec<(&'a str, Address, &'static str)> {
        let nodes = self.by_address(program).into_iter().filter(|(.., starts)| *starts == 0);
        let nodes = Vec::from_iter(nodes.map(|(path, address, _)| (path, address)));
        let missed = HashSet::<_>::from_iter(nodes.iter().copied());
        let nodes = nodes.into_iter().map(|(path, address)| {
            let is_run = address.split_last().is_some_and(|(_, step)| *step == Step::Field("run"));
            (path, address.clone(), if is_run { "its `run` never ran" } else { "never ran" })
        });
        let transitions = self.transitions(program).into_iter().filter(|(.., times)| *times == 0);
        let all =
            nodes.chain(transitions.map(|(path, address, _)| (path, address, "was never taken")));
        all.filter(|(path, address, _)| {
            address.ancestors().skip(1).all(|above| !missed.contains(&(*path, above)))
        })
        .collect()
    }

    /// What the nodes are called that never ran, by file and address.
    pub fn names_of_missed<'a>(
        &self,
        program: &'a Program,
    ) -> HashMap<(&'a str, Address), &'a str> {
        let all = program.actors().flat_map(|actor| program.nodes(actor));
        let missed = all.filter(|id| !self.starts.contains_key(id)).map(|id| program.node(id));
        missed
            .map(|node| ((node.written_at().0, node.written_at().1.clone()), node.label()))
            .collect()
    }

    /// Adds the counts of another run of the same program.
    pub fn merge(&mut self, other: &Self) {
        other
            .starts
            .iter()
            .for_each(|(node, starts)| *self.starts.entry(*node).or_default() += starts);
        other.taken.iter().for_each(|(way, times)| *self.taken.entry(*way).or_default() += times);
    }

    /// Each transition that is in some actor's tree, by file and address, with how often it was
    /// taken over all the places where its machine is used.
    pub fn transitions<'a>(&self, program: &'a Program) -> Vec<(&'a str, Address, u64)> {
        let (mut all, mut positions) = (Vec::new(), HashMap::new());
        for id in program.actors().flat_map(|actor| program.nodes(actor)) {
            for written_at in program.node(id).transitions() {
                let (path, address) = program.node(id).transition_at(written_at);
                let position = *positions.entry((path, address.clone())).or_insert(all.len());
                if position == all.len() {
                    all.push((path, address, 0));
                }
                all[position].2 += self.taken.get(&(id, written_at)).copied().unwrap_or(0);
            }
        }
        all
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
