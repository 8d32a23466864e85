//! The crowd, which needs neither files nor a clock, so that it also runs under WebAssembly.

use std::error::Error;

use greenroom_engine::{Host, ObjectId, Place, Project, Registry, Settings, Type, Variable, World};

pub(crate) const AGENTS: usize = 10_000;

struct Nowhere;

impl Host for Nowhere {
    type Command = ();

    fn distance(&self, _: Place, _: Place) -> Option<f64> {
        None
    }
}

pub(crate) struct Crowd {
    world: World<Nowhere>,
    agents: Vec<ObjectId>,
    counter: Variable,
    numbers: [Variable; 12],
    random: u32,
}

impl Crowd {
    pub(crate) fn new() -> Result<Self, Box<dyn Error>> {
        let mut registry = Registry::new();
        let actor = registry.require_actor("agent");
        let counter = registry.require_variable("counter", Type::Number);
        let numbers =
            std::array::from_fn(|at| registry.require_variable(&format!("v{at}"), Type::Number));
        let project = Project::from_iter([
            ("greenroom.ron", include_str!("greenroom.ron")),
            ("agent.actor", include_str!("agent.actor")),
        ]);
        let mut world = World::load(&project, &registry, Settings::new(30))?;
        let agents = Vec::from_iter((0..AGENTS).map(|_| world.spawn(actor)));
        Ok(Self { world, agents, counter, numbers, random: 1 })
    }

    /// Plays one frame, and counts its happenings.
    pub(crate) fn frame(&mut self, tick: usize) -> Result<usize, Box<dyn Error>> {
        let mut draw = |below: usize| {
            self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (self.random >> 8) as usize % below
        };
        self.world.set_clock(tick as u64);
        for _ in 0..AGENTS / 3 {
            let agent = self.agents[draw(AGENTS)];
            self.world.set(agent, self.numbers[tick % 12], draw(1000) as f64 / 1000.0)?;
        }
        Ok(self.world.tick(&Nowhere).happenings().count())
    }

    /// The sum of the agents' counters.
    pub(crate) fn total(&self) -> f64 {
        self.world.numbers(self.counter).flatten().sum()
    }
}
