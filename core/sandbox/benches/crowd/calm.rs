//! A crowd in which nothing changes, with one rule spelt in many ways.

use crate::measure::{best_of_each, cpu_seconds, load};

const AGENTS: usize = 10_000;
const TICKS: u64 = 300;

const ABOVE: &str = r#"Precondition(params: {"least": Number}, rules: ["self.v > least"])"#;
const COUNT: &str = r#"Behavior(params: {"rate": Number, "most": Number}, until: ["self.v > most"], on_update: [Add("self.counter", "rate * dt")])"#;
const REST: &str = r#"on_update: [Add("self.counter", 1)]"#;

fn before_rest(condition: &str) -> String {
    format!(r#"Prioritized([Behavior(name: "act", while: ["{condition}"]), Behavior({REST})])"#)
}

pub(crate) fn run() {
    let states = format!(
        r#"States(states: [Behavior(name: "rest", {REST}), Behavior(name: "act")],
            transitions: [Transition(from: "rest", to: "act", when: ["self.v > self.limit"], held: 1)])"#
    );
    let spellings = [
        ("a literal", before_rest("self.v > 0.9")),
        ("a variable", before_rest("self.v > self.limit")),
        ("world", before_rest("self.v > world.limit")),
        ("a precondition", before_rest("above(self.limit)")),
        ("another's variable", before_rest("self.friend.v > self.limit")),
        ("time", before_rest("time - self.v > 999")),
        ("dt", before_rest("self.v > 0.9").replace(", 1)", r#", "dt")"#)),
        ("a function", before_rest("self.v > 0.9").replace(", 1)", r#", "min(self.limit, dt)")"#)),
        ("elapsed", before_rest("self.v > 0.9").replace(", 1)", r#", "dt / (1 + elapsed)")"#)),
        ("a timeout", before_rest("self.v > 0.9").replace(REST, &format!("timeout: 999, {REST}"))),
        (
            "parameters",
            r#"Use(alias: "count", with: {"rate": 30, "most": "self.limit"})"#.to_owned(),
        ),
        ("states", states),
        (
            "a utility",
            format!(
                r#"Utility(choices: [Choice(scores: [Score(of: "self.v")], run: Idle), Choice(weight: 0.9, run: Behavior({REST}))])"#
            ),
        ),
    ];
    let costs: [f64; 13] = best_of_each(|spelling| {
        let tree = &spellings[spelling].1;
        let actor = format!(
            r#"Actor(vars: {{"v": "random(0, 0.5)", "limit": 0.9, "counter": 0, "friend": "none"}}, run: {tree})"#
        );
        seconds(&actor) * 1e9 / (AGENTS as f64 * TICKS as f64)
    });
    for ((name, _), nanoseconds) in spellings.iter().zip(costs) {
        println!("  {name:<18} {nanoseconds:>6.1} ns a think");
    }
    let (least, most) =
        costs.into_iter().fold((f64::MAX, 0.0), |(least, most), it| (it.min(least), it.max(most)));
    println!("  the dearest costs {:.2} times the cheapest", most / least);
}

fn seconds(actor: &str) -> f64 {
    let manifest = r#"Project(format: 1, vars: {"limit": 0.9})"#;
    let mut world = load(&[
        ("greenroom.ron", manifest),
        ("agent.actor", actor),
        ("above.precondition", ABOVE),
        ("count.behavior", COUNT),
    ]);
    let (actor, friend) =
        world.program().actor("agent").zip(world.program().variable("friend")).expect("the actor");
    let agents = Vec::from_iter((0..AGENTS).map(|_| world.spawn(actor)));
    agents.windows(2).for_each(|pair| world.set(pair[0], friend, pair[1]).expect("an object"));
    cpu_seconds(|| {
        for tick in 0..TICKS {
            world.set_clock(tick);
            world.tick(&crate::measure::Row);
        }
    })
}
