//! A busier tree: parameters, preconditions, events, sequences and frequent interruptions.

use greenroom_engine::Symbol;

use crate::measure::{Dice, Row, allocations, best, cpu_seconds, load};

const AGENTS: usize = 10_000;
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

pub(crate) fn run() {
    let (mut lines, mut steady_allocations) = (0, 0);
    let seconds = best(|| {
        let mut world = load(&FILES);
        let program = world.program().clone();
        let (actor, foe) =
            program.actor("fighter").zip(program.variable("foe")).expect("a fighter");
        let agents: Vec<_> = (0..AGENTS).map(|_| world.spawn(actor)).collect();
        let mut dice = Dice(2);
        (lines, steady_allocations) = (0, 0);
        let tick = |tick| {
            for _ in 0..AGENTS / 30 {
                let agent = dice.below(AGENTS - 8);
                let other = agents[agent + 1 + dice.below(8)];
                world.set(agents[agent], foe, other).expect("an object");
                world.send(Symbol::new("hit"), other, agents[agent]);
            }
            world.set_clock(tick);
            let before = allocations();
            let seconds = cpu_seconds(|| lines += world.tick(&Row).happenings().count());
            steady_allocations += if tick < TICKS - 100 { 0 } else { allocations() - before };
            seconds
        };
        (0..TICKS).map(tick).sum()
    });
    let thinks = AGENTS as f64 * TICKS as f64;
    println!(
        "  {:.1} ns a think, with {:.2} starts and endings in each",
        seconds * 1e9 / thinks,
        lines as f64 / thinks
    );
    println!("  {steady_allocations} allocations in the last 100 ticks");
}
