//! Traders who use `sum`, jobs with arguments, transfers and lists in every few thinks.

use crate::measure::{Row, allocations, cpu_seconds, load};

const AGENTS: usize = 2_000;
const TICKS: u64 = 300;

const FILES: [(&str, &str); 3] = [
    (
        "trader.actor",
        r#"Actor(vars: {"worth": 0}, items: {"coin": 9}, run: Prioritized([
            Jobs(accepts: ["pay"]),
            Behavior(run: Sequential([Wait(0.1), Do([
                Set("self.worth", "sum('stall', it.price)"),
                AppendJob(alias: "pay", with: {"stall": "best(every('stall', true), it.price)", "coins": 1}),
                AppendJob(alias: "pay", with: {"stall": "every('stall', true)[1]", "coins": 2}),
            ])])),
        ]))"#,
    ),
    (
        "stall.actor",
        r#"Actor(tags: ["stall"], vars: {"price": "random(1, 9)"}, items: {"coin": 1})"#,
    ),
    (
        "pay.behavior",
        r#"Behavior(params: {"stall": Object, "coins": Number},
            run: Transfer([Make(item: "'coin'", amount: "coins"), Give(item: "'coin'", amount: "coins", to: "stall")]))"#,
    ),
];

pub(crate) fn run() {
    let mut world = load(&FILES);
    let (stall, trader) =
        world.program().actor("stall").zip(world.program().actor("trader")).expect("both actors");
    let stalls = [(); 4].map(|()| world.spawn(stall));
    (0..AGENTS).for_each(|_| _ = world.spawn(trader));
    let (mut seconds, mut steady) = (0.0, 0);
    for tick in 0..TICKS {
        let before = allocations();
        world.set_clock(tick);
        seconds += cpu_seconds(|| _ = world.tick(&Row));
        steady += if tick < TICKS - 100 { 0 } else { allocations() - before };
    }
    let coins: u64 = stalls.iter().flat_map(|it| world.items(*it)).map(|(_, count)| count).sum();
    println!(
        "  {:.1} ns a think, and {coins} coins paid",
        seconds * 1e9 / (AGENTS as f64 * TICKS as f64)
    );
    println!("  {steady} allocations in the last 100 ticks");
}
