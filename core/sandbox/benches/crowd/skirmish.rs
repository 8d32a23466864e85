//! A busier tree: parameters, preconditions, events, sequences and frequent interruptions.

use greenroom_engine::{ObjectId, Registry, Symbol, Variable, World};

use crate::measure::{Dice, Row, allocations, best_of_each, cpu_seconds, load_with};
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

#[derive(Clone, Copy, Default)]
struct Outcome {
    seconds: f64,
    changes: usize,
    steady_allocations: usize,
}

fn play(mut fighters: impl Fighters) -> Outcome {
    let (mut outcome, mut dice) = (Outcome::default(), Dice(2));
    for tick in 0..TICKS {
        for _ in 0..AGENTS / 30 {
            let agent = dice.below(AGENTS - 8);
            fighters.provoke(agent, agent + 1 + dice.below(8));
        }
        let before = allocations();
        outcome.seconds += cpu_seconds(|| outcome.changes += fighters.think(tick));
        outcome.steady_allocations += if tick < TICKS - 100 { 0 } else { allocations() - before };
    }
    outcome
}

type Contender = (&'static str, fn() -> Outcome);

const CONTENDERS: [Contender; 4] = [
    ("Greenroom", || play(Greenroom::new(&Registry::new()))),
    // Nobody in a row ever moves.
    ("with places announced", || play(Greenroom::new(Registry::new().announce_places()))),
    ("bonsai-bt", || play(Bonsai::new())),
    ("by hand", || play(ByHand::new())),
];

pub(crate) fn run() {
    let (mut outcomes, thinks) = ([Outcome::default(); 4], AGENTS as f64 * TICKS as f64);
    let costs @ [ours, _, bonsai, by_hand] = best_of_each(|contender| {
        outcomes[contender] = CONTENDERS[contender].1();
        outcomes[contender].seconds * 1e9 / thinks
    });
    let changes = outcomes.map(|it| it.changes as f64 / thinks);
    for (at, (name, _)) in CONTENDERS.iter().enumerate() {
        println!(
            "  {name:<22} {:>6.1} ns a think, {:.3} starts and endings in each, {} allocations in the last 100 ticks",
            costs[at], changes[at], outcomes[at].steady_allocations
        );
    }
    assert_eq!((changes[0], changes[2]), (changes[1], changes[3]));
    // The rivals draw other random numbers.
    assert!((changes[0] / changes[3] - 1.0).abs() < 0.05, "the rivals fight differently");
    println!(
        "  {:.1} times faster than bonsai-bt, {:.1} times slower than by hand",
        bonsai / ours,
        ours / by_hand
    );
}
