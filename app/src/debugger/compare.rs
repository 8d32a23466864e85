//! Runs two versions of a project side by side until they first differ.

use greenroom_sandbox::{BodyView, Simulation, TraceLine};

pub(super) struct Difference {
    pub(super) tick: u64,
    pub(super) agent: String,
    pub(super) words: String,
}

pub(super) fn first_difference(
    [mut before, mut after]: [Simulation; 2],
    ticks: u64,
    should_go_on: impl Fn() -> bool,
) -> Option<Difference> {
    (0..ticks).take_while(|_| should_go_on()).find_map(|tick| {
        before.step();
        after.step();
        let (agent, words) = in_traces(&before, &after).or_else(|| in_bodies(&before, &after))?;
        Some(Difference { tick, agent, words })
    })
}

fn in_traces(before: &Simulation, after: &Simulation) -> Option<(String, String)> {
    let [old, new] = [before, after].map(|run| run.trace().collect::<Vec<_>>());
    let only_in = |ours: &[TraceLine], theirs: &[TraceLine]| {
        ours.iter().find(|line| !theirs.contains(line)).cloned()
    };
    let added = || only_in(&new, &old).map(|line| (line, "now has"));
    let (line, lead) = (old != new)
        .then(|| added().or_else(|| only_in(&old, &new).map(|line| (line, "no longer has"))))??;
    Some((line.agent, format!("{lead} `{} {}`", line.event, line.asset.unwrap_or(line.path))))
}

fn in_bodies(before: &Simulation, after: &Simulation) -> Option<(String, String)> {
    let differ = |(old, new): (BodyView, BodyView)| {
        let changed = after.world().variables(new.id()).find_map(|(name, value)| {
            let (_, was) = before.world().variables(old.id()).find(|(other, _)| *other == name)?;
            (was != value).then(|| {
                format!("has `{name}` {}, not {}", after.describe(value), before.describe(was))
            })
        });
        let moved = (old.position() != new.position()).then(|| "is somewhere else".to_owned());
        changed.or(moved).map(|words| (new.name().to_owned(), words))
    };
    before.bodies().zip(after.bodies()).find_map(differ)
}
