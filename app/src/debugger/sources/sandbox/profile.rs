//! Where the time of thinking goes, measured on a copy of the run.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Instant;

use greenroom_engine::Address;
use greenroom_sandbox::Simulation;

pub(crate) const PROFILED_TICKS: u64 = 150;

pub(crate) struct Entry {
    pub name: String,
    /// The file and address of a node; a precondition has none.
    pub place: Option<(String, Address)>,
    pub microseconds_per_tick: f64,
    /// Of all thinking.
    pub share: f32,
}

pub(crate) struct Profile {
    /// The dearest first. A node's time includes its preconditions, but not its children.
    pub entries: Vec<Entry>,
    /// What keeps agents from sleeping, each with its share of all thinks, the largest first.
    pub awake: Vec<(String, f64)>,
    shares: HashMap<String, HashMap<Address, f32>>,
}

impl Profile {
    /// Runs on from where `run` stands.
    pub(super) fn measure(mut run: Simulation, step: impl Fn(&mut Simulation) -> bool) -> Self {
        run.watch(None);
        run.report_everything(false);
        run.set_profiling(Some(nanoseconds));
        (0..PROFILED_TICKS).all(|_| step(&mut run));
        let (costs, program) = (run.world().profile(), run.world().program());
        let mut by_place = HashMap::<_, (&str, u64)>::new();
        for (id, cost) in &costs.nodes {
            let node = program.node(*id);
            let (path, address) = node.written_at();
            by_place.entry((path, address.clone())).or_insert((node.label(), 0)).1 += cost.time;
        }
        let total = costs.nodes.values().map(|cost| cost.time).sum::<u64>().max(1);
        let entry = |name: &str, place, time: u64| Entry {
            name: name.to_owned(),
            place,
            microseconds_per_tick: time as f64 / 1000.0 / PROFILED_TICKS as f64,
            share: time as f32 / total as f32,
        };
        let nodes = by_place
            .into_iter()
            .map(|((path, at), (name, time))| entry(name, Some((path.to_owned(), at)), time));
        let tests = costs.preconditions.iter().map(|(name, cost)| entry(name, None, cost.time));
        let mut entries: Vec<_> = nodes.chain(tests).collect();
        entries.sort_by(|a, b| b.share.total_cmp(&a.share));
        let mut shares = HashMap::<_, HashMap<_, _>>::new();
        for (entry, (path, address)) in
            entries.iter().filter_map(|it| Some((it, it.place.clone()?)))
        {
            shares.entry(path).or_default().insert(address, entry.share);
        }
        let awake = costs
            .awake
            .iter()
            .map(|(why, thinks)| (why.clone(), *thinks as f64 / costs.thinks as f64));
        let mut awake = Vec::from_iter(awake);
        awake.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { entries, awake, shares }
    }

    pub(crate) fn share_of(&self, path: &str, address: &Address) -> Option<f32> {
        self.shares.get(path)?.get(address).copied()
    }
}

fn nanoseconds() -> u64 {
    static FIRST_READING: OnceLock<Instant> = OnceLock::new();
    FIRST_READING.get_or_init(Instant::now).elapsed().as_nanos() as u64
}
