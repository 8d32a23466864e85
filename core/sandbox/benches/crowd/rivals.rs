//! The same priorities in `bonsai-bt`, and written by hand.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status, UpdateArgs};

use crate::priorities::Crowd;

#[derive(Clone, Default)]
struct Numbers {
    values: [f64; 12],
    counter: f64,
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
            agent.counter +=
                (agent.values.iter().position(|value| *value > 0.9).unwrap_or(12) + 1) as f64;
        }
    }

    fn total(&self) -> f64 {
        self.0.iter().map(|agent| agent.counter).sum()
    }
}

#[derive(Clone)]
enum Leaf {
    IsHigh(usize),
    Count(f64),
}

pub(crate) struct Bonsai(Vec<BT<Leaf, Numbers>>);

impl Crowd for Bonsai {
    fn new(agents: usize) -> Self {
        let count = |k: usize| Behavior::Action(Leaf::Count((k + 1) as f64));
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
        let event: Event = UpdateArgs { dt: 1.0 / 30.0 }.into();
        for tree in &mut self.0 {
            tree.tick(&event, &mut |args: ActionArgs<Event, Leaf>, numbers| match *args.action {
                Leaf::IsHigh(k) if numbers.values[k] > 0.9 => (Status::Success, args.dt),
                Leaf::IsHigh(_) => (Status::Failure, args.dt),
                Leaf::Count(amount) => {
                    numbers.counter += amount;
                    RUNNING
                }
            });
        }
    }

    fn total(&self) -> f64 {
        self.0.iter().map(|tree| tree.blackboard().counter).sum()
    }
}
