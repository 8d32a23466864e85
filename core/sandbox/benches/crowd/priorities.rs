//! Twelve prioritized behaviors in three groups, each guarded by one of the agent's numbers.
//! As in the engine, a behavior's `dt` is 0 in the think that starts it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use greenroom_engine::{ObjectId, Variable, World};

use crate::measure::{Dice, Row, allocations, best_of_each, cpu_seconds, heap_bytes, load, median};
use crate::rivals::{Bonsai, ByHand};

const AGENTS: usize = 10_000;
const TICKS: u64 = 150;

pub(crate) trait Crowd {
    fn new(agents: usize) -> Self;
    fn set(&mut self, agent: usize, number: usize, value: f64);
    fn think(&mut self, tick: u64);
    fn total(&self) -> f64;
}

struct Greenroom {
    world: World<Row>,
    agents: Vec<ObjectId>,
    numbers: Vec<Variable>,
}

impl Crowd for Greenroom {
    fn new(agents: usize) -> Self {
        let counting = |k: usize| format!(r#"Use(alias: "count", with: {{"amount": {}}})"#, k + 1);
        let behavior = |k: usize| {
            format!(
                r#"Behavior(name: "b{k}", while: ["self.v{k} > self.limit"], run: {}),"#,
                counting(k)
            )
        };
        let groups: String = (0..3)
            .map(|group| {
                format!(
                    "Prioritized([{}]),",
                    (4 * group..4 * group + 4).map(behavior).collect::<String>()
                )
            })
            .collect();
        let vars: String = (0..12).map(|k| format!(r#""v{k}": 0,"#)).collect();
        let actor = format!(
            r#"Actor(vars: {{{vars} "limit": 0.9, "counter": 0}}, run: Prioritized([{groups} {}]))"#,
            counting(12)
        );
        let count = r#"Behavior(params: {"amount": Number}, on_update: [Add("self.counter", "amount * dt")])"#;
        let mut world = load(&[("agent.actor", &actor), ("count.behavior", count)]);
        let program = world.program().clone();
        let actor = program.actor("agent").expect("the actor");
        Self {
            agents: (0..agents).map(|_| world.spawn(actor)).collect(),
            numbers: (0..12).filter_map(|k| program.variable(&format!("v{k}"))).collect(),
            world,
        }
    }

    fn set(&mut self, agent: usize, number: usize, value: f64) {
        self.world.set(self.agents[agent], self.numbers[number], value).expect("a number");
    }

    fn think(&mut self, tick: u64) {
        self.world.set_clock(tick);
        self.world.tick(&Row);
    }

    fn total(&self) -> f64 {
        let counter = self.world.program().variable("counter").expect("the counter");
        self.agents.iter().filter_map(|agent| self.world.get(*agent, counter).number()).sum()
    }
}

/// Hands each tick's thinking to `timed`, and sums what that gives.
fn play<C: Crowd>(crowd: &mut C, agents: usize, mut timed: impl FnMut(&mut C, u64) -> f64) -> f64 {
    let mut dice = Dice(1);
    let tick = |tick| {
        (0..agents / 3).for_each(|_| crowd.set(dice.below(agents), dice.below(12), dice.unit()));
        timed(crowd, tick)
    };
    (0..TICKS).map(tick).sum()
}

/// Nanoseconds a think, heap bytes an agent, and the counters' total.
fn measure<C: Crowd>() -> (f64, usize, f64) {
    let before = heap_bytes();
    let mut crowd = C::new(AGENTS);
    let seconds = play(&mut crowd, AGENTS, |crowd, tick| cpu_seconds(|| crowd.think(tick)));
    (
        seconds * 1e9 / (AGENTS as f64 * TICKS as f64),
        (heap_bytes() - before) / AGENTS,
        crowd.total(),
    )
}

pub(crate) fn against_rivals() {
    let (contenders, mut outcomes) =
        ([measure::<Greenroom>, measure::<ByHand>, measure::<Bonsai>], [(0.0, 0, 0.0); 3]);
    let costs @ [ours, by_hand, bonsai] = best_of_each(|contender| {
        outcomes[contender] = contenders[contender]();
        outcomes[contender].0
    });
    for (name, (nanoseconds, (_, bytes, total))) in
        ["Greenroom", "by hand", "bonsai-bt"].into_iter().zip(costs.into_iter().zip(outcomes))
    {
        println!(
            "  {name:<10} {nanoseconds:>7.1} ns a think {bytes:>6} bytes an agent   total {total}"
        );
        assert!((total / outcomes[1].2 - 1.0).abs() < 1e-9, "{name} counted differently");
    }
    println!(
        "  {:.1} times faster than bonsai-bt, {:.1} times slower than by hand",
        bonsai / ours,
        ours / by_hand
    );

    let steady = play(&mut Greenroom::new(AGENTS), AGENTS, |crowd, tick| {
        let before = allocations();
        crowd.think(tick);
        if tick < TICKS / 3 { 0.0 } else { (allocations() - before) as f64 }
    });
    println!("  {steady} allocations in the last {} ticks", TICKS - TICKS / 3);
}

/// The seconds that a crowd thinks on so many threads, and a hash of its trace.
fn race(agents: usize, threads: usize) -> (f64, u64) {
    let (mut crowd, mut trace) = (Greenroom::new(agents), DefaultHasher::new());
    assert!(crowd.world.set_threads(threads));
    let seconds = play(&mut crowd, agents, |crowd, tick| {
        let start = Instant::now();
        crowd.think(tick);
        let seconds = start.elapsed().as_secs_f64();
        let lines = crowd.world.report().happenings();
        lines.for_each(|line| (tick, line.agent, line.node, line.change).hash(&mut trace));
        seconds
    });
    (seconds, trace.finish())
}

pub(crate) fn scaling() {
    let thinking = |agents| {
        play(&mut Greenroom::new(agents), agents, |crowd, tick| cpu_seconds(|| crowd.think(tick)))
    };
    // The small crowd plays as long as the large one, before and after it, to meet the same noise.
    let five_small = || (0..5).map(|_| thinking(AGENTS)).sum::<f64>();
    let growth = median(|| {
        let (before, large, after) = (five_small(), thinking(10 * AGENTS), five_small());
        10.0 * large / (before + after)
    });
    println!("  100,000 agents take {growth:.1} times as long as 10,000");

    let gain = median(|| {
        let [(one, first_trace), (two, second_trace)] =
            [1, 2].map(|threads| race(10 * AGENTS, threads));
        assert_eq!(first_trace, second_trace, "threads changed the trace");
        one / two
    });
    println!("  two threads are {gain:.2} times as fast as one, with the same trace");
}
