//! The same priorities in `bonsai-bt`, and written by hand.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status, UpdateArgs};

use crate::priorities::Crowd;

const DT: f64 = 1.0 / 30.0;

#[derive(Clone)]
struct Numbers {
    values: [f64; 12],
    limit: f64,
    counter: f64,
    running: usize,
}

impl Default for Numbers {
    fn default() -> Self {
        Self { values: [0.0; 12], limit: 0.9, counter: 0.0, running: usize::MAX }
    }
}

impl Numbers {
    fn count(&mut self, behavior: usize, dt: f64) {
        if std::mem::replace(&mut self.running, behavior) == behavior {
            self.counter += (behavior + 1) as f64 * dt;
        }
    }
}

pub(crate) struct ByHand(Vec<Numbers>);

impl Crowd for ByHand {
    fn new(agents: usize) -> Self {
        Self(vec![Numbers::default(); agents])
    }

    fn set(&mut self, agent: usize, number: usize, value: f64) {
        self.0[agent].values[number] = value;
    }

    fn think(&mut self, _: u64) {
        for agent in &mut self.0 {
            agent.count(
                agent.values.iter().position(|value| *value > agent.limit).unwrap_or(12),
                DT,
            );
        }
    }

    fn total(&self) -> f64 {
        self.0.iter().map(|agent| agent.counter).sum()
    }
}

#[derive(Clone)]
enum Leaf {
    IsHigh(usize),
    Count(usize),
}

pub(crate) struct Bonsai(Vec<BT<Leaf, Numbers>>);

impl Crowd for Bonsai {
    fn new(agents: usize) -> Self {
        let count = |k: usize| Behavior::Action(Leaf::Count(k));
        let guarded =
            |k| Behavior::Sequence(vec![Behavior::Action(Leaf::IsHigh(k)), count(k)]).memory(false);
        let group = |group: usize| {
            Behavior::Select((4 * group..4 * group + 4).map(guarded).collect()).memory(false)
        };
        let tree = Behavior::Select((0..3).map(group).chain([count(12)]).collect()).memory(false);
        Self((0..agents).map(|_| BT::new(tree.clone(), Numbers::default())).collect())
    }

    fn set(&mut self, agent: usize, number: usize, value: f64) {
        self.0[agent].blackboard_mut().values[number] = value;
    }

    fn think(&mut self, _: u64) {
        let event: Event = UpdateArgs { dt: DT }.into();
        for tree in &mut self.0 {
            tree.tick(&event, &mut |args: ActionArgs<Event, Leaf>, numbers| match *args.action {
                Leaf::IsHigh(k) if numbers.values[k] > numbers.limit => (Status::Success, args.dt),
                Leaf::IsHigh(_) => (Status::Failure, args.dt),
                Leaf::Count(k) => {
                    numbers.count(k, args.dt);
                    RUNNING
                }
            });
        }
    }

    fn total(&self) -> f64 {
        self.0.iter().map(|tree| tree.blackboard().counter).sum()
    }
}
