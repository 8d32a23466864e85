//! A busier tree: parameters, preconditions, events, sequences and frequent interruptions.

use greenroom_engine::{ObjectId, Registry, Symbol, Variable, World};

use crate::measure::{Dice, Row, allocations, best, cpu_seconds, load_with};
use crate::skirmish_rivals::{Bonsai, ByHand};

pub(crate) const AGENTS: usize = 10_000;
const TICKS: u64 = 300;

const FILES: [(&str, &str); 5] = [
    (
        "fighter.actor",
        r#"Actor(vars: {"health": "random(20, 100)", "foe": "none"}, run: Prioritized([
            Behavior(name: "dodge", when: ["attacked"], cooldown: 0.3, run: Wait(0.1)),
            Behavior(name: "heal", when: ["below(30)"], until: ["self.health > 60"], on_update: [Add("self.health", "40 * dt")]),
            Use(alias: "fight", with: {"enemy": "self.foe"}),
            Behavior(name: "stand"),
        ]))"#,
    ),
    (
        "fight.behavior",
        r#"Behavior(params: {"enemy": Object}, while: ["enemy.health > 25"], range: Within(target: "enemy", start: 6, stop: 9),
            run: Repeat(run: Sequential([Wait("random(0.1, 0.4)"), Use(alias: "strike", with: {"enemy": "enemy", "damage": 4})])))"#,
    ),
    (
        "strike.behavior",
        r#"Behavior(params: {"enemy": Object, "damage": Number}, can_interrupt: "elapsed > 0.05",
            run: Sequential([Wait(0.1), Do([Add("enemy.health", "-damage"), Send(event: "hit", to: "enemy")])]))"#,
    ),
    (
        "attacked.precondition",
        r#"Precondition(stimulus: "event('hit')", rules: ["distance(self, stimulus) < 8"])"#,
    ),
    (
        "below.precondition",
        r#"Precondition(params: {"level": Number}, rules: ["self.health < level"])"#,
    ),
];

pub(crate) trait Fighters {
    /// `foe` hits `agent`, and becomes its foe.
    fn provoke(&mut self, agent: usize, foe: usize);
    /// Gives the number of starts and endings.
    fn think(&mut self, tick: u64) -> usize;
}

struct Greenroom {
    world: World<Row>,
    agents: Vec<ObjectId>,
    foe: Variable,
}

impl Greenroom {
    fn new(registry: &Registry<Row>) -> Self {
        let mut world = load_with(&FILES, registry);
        let program = world.program().clone();
        let (actor, foe) =
            program.actor("fighter").zip(program.variable("foe")).expect("a fighter");
        Self { agents: (0..AGENTS).map(|_| world.spawn(actor)).collect(), world, foe }
    }
}

impl Fighters for Greenroom {
    fn provoke(&mut self, agent: usize, foe: usize) {
        let (agent, foe) = (self.agents[agent], self.agents[foe]);
        self.world.set(agent, self.foe, foe).expect("an object");
        self.world.send(Symbol::new("hit"), foe, agent);
    }

    fn think(&mut self, tick: u64) -> usize {
        self.world.set_clock(tick);
        self.world.tick(&Row).happenings().count()
    }
}

/// Nanoseconds a think, and the starts and endings in one.
fn measure<F: Fighters>(name: &str, new: impl Fn() -> F) -> (f64, f64) {
    let (mut changes, mut steady_allocations) = (0, 0);
    let seconds = best(|| {
        let (mut fighters, mut dice) = (new(), Dice(2));
        (changes, steady_allocations) = (0, 0);
        let tick = |tick| {
            for _ in 0..AGENTS / 30 {
                let agent = dice.below(AGENTS - 8);
                fighters.provoke(agent, agent + 1 + dice.below(8));
            }
            let before = allocations();
            let seconds = cpu_seconds(|| changes += fighters.think(tick));
            steady_allocations += if tick < TICKS - 100 { 0 } else { allocations() - before };
            seconds
        };
        (0..TICKS).map(tick).sum()
    });
    let thinks = AGENTS as f64 * TICKS as f64;
    let (nanoseconds, changes) = (seconds * 1e9 / thinks, changes as f64 / thinks);
    println!(
        "  {name:<28} {nanoseconds:>6.1} ns a think, {changes:.3} starts and endings in each, \
         {steady_allocations} allocations in the last 100 ticks"
    );
    (nanoseconds, changes)
}

pub(crate) fn run() {
    let ours = measure("Greenroom", || Greenroom::new(&Registry::new()));
    // Nobody in a row ever moves.
    let announced =
        measure("with places announced", || Greenroom::new(Registry::new().announce_places()));
    let (bonsai, by_hand) = (measure("bonsai-bt", Bonsai::new), measure("by hand", ByHand::new));
    assert_eq!((ours.1, bonsai.1), (announced.1, by_hand.1));
    // The rivals draw other random numbers.
    assert!((ours.1 / by_hand.1 - 1.0).abs() < 0.05, "the rivals fight differently");
    println!(
        "  {:.1} times faster than bonsai-bt, {:.1} times slower than by hand",
        bonsai.0 / ours.0,
        ours.0 / by_hand.0
    );
}
