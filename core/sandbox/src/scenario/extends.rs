//! Joins a scenario with those that it extends, and remembers where each part is written.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::limits::{INHERITED, grouped};
use greenroom_engine::project::File;
use greenroom_engine::{Address, Finding, Findings, Project, Step};

use super::model::Scenario;

/// A field, and for a list a position.
type Part = (&'static str, Option<usize>);

/// The file that has each part of a joined scenario.
#[derive(Debug)]
pub struct Origins {
    own: Arc<File>,
    /// An entry of a list comes with its position in that file.
    parts: BTreeMap<Part, (Arc<File>, usize)>,
}

impl Origins {
    /// Where the value at that address of the joined scenario is written.
    pub fn locate(&self, address: &Address) -> (&File, Address) {
        let steps = address.steps();
        let (field, position) = match steps[..] {
            [Step::Field(field), Step::Index(position), ..] => (*field, Some(*position)),
            [Step::Field(field), ..] => (*field, None),
            _ => ("", None),
        };
        match self.parts.get(&(field, position)) {
            None => (&self.own, address.clone()),
            Some((file, _)) if position.is_none() => (file, address.clone()),
            Some((file, written)) => {
                let entry = Address::TOP.field(field).index(*written);
                (file, steps[2..].iter().fold(entry, |address, step| address.join((*step).clone())))
            }
        }
    }

    pub(crate) fn report(&self, finding: Finding, found: &mut Findings) {
        let (file, address) = self.locate(finding.address());
        found.add(file, finding.moved_to(address));
    }

    /// One list of all the files, the farthest first. An entry with an id that it inherits takes that
    /// one's place.
    fn joined<T>(
        &mut self,
        field: &'static str,
        all: &mut [(&Arc<File>, Scenario)],
        entries: impl Fn(&mut Scenario) -> &mut Vec<T>,
        id: impl Fn(&T) -> Option<&String>,
    ) -> Vec<T> {
        let (mut list, mut inherited) = (Vec::new(), BTreeMap::new());
        for (file, scenario) in all {
            let mut own = Vec::new();
            for (written, entry) in entries(scenario).drain(..).enumerate() {
                let position = id(&entry).and_then(|id| inherited.remove(id)).unwrap_or(list.len());
                own.extend(id(&entry).map(|id| (id.clone(), position)));
                list.splice(position..list.len().min(position + 1), [entry]);
                self.parts.insert((field, Some(position)), (Arc::clone(file), written));
            }
            inherited.extend(own);
        }
        list
    }
}

/// `scenario`, which is in `file`, with all that it inherits. `None` if a file on the way is missing
/// or cannot be read; a fault of its own is added to `findings`. `inherited` counts the entries that
/// the scenarios of one check have inherited.
pub(super) fn join(
    scenario: Scenario,
    file: &Arc<File>,
    project: &Project,
    inherited: &mut usize,
    findings: &mut Findings,
) -> Option<(Scenario, Origins)> {
    let mut origins = Origins { own: file.clone(), parts: BTreeMap::new() };
    if scenario.extends.is_empty() {
        return Some((scenario, origins));
    }
    // The first to pass the limit has said so.
    if *inherited > INHERITED {
        return None;
    }
    let read = RefCell::new(Vec::new());
    let (ancestors, fault) = project.ancestors(file, |it| {
        if std::ptr::eq(it, &**file) {
            return Some(scenario.extends.clone());
        }
        let (ancestor, problems) = it.read::<Scenario>();
        let ancestor = ancestor.filter(|_| problems.is_empty())?;
        Some(read.borrow_mut().push_mut(ancestor).extends.clone())
    });
    if let Some(fault) = fault {
        findings.add(file, fault);
        return None;
    }
    let read = Some(read.into_inner()).filter(|read| read.len() == ancestors.len())?;
    let mut all = Vec::from_iter(ancestors.into_iter().zip(read).rev());
    all.first().filter(|(_, first)| first.extends.is_empty())?;
    *inherited += all.iter().map(|(_, ancestor)| entries_of(ancestor)).sum::<usize>();
    if *inherited > INHERITED {
        let limit = grouped(INHERITED);
        let message = format!("the scenarios pass the limit of {limit} inherited entries together");
        findings.add(file, Finding::error(&Address::TOP.field("extends"), message));
        return None;
    }
    all.push((file, scenario));
    let mut joined = Scenario {
        walls: origins.joined("walls", &mut all, |it| &mut it.walls, |_| None),
        zones: origins.joined("zones", &mut all, |it| &mut it.zones, |it| Some(&it.id)),
        paths: origins.joined("paths", &mut all, |it| &mut it.paths, |it| Some(&it.id)),
        spawns: origins.joined("spawns", &mut all, |it| &mut it.spawns, |it| Some(&it.id)),
        timeline: origins.joined("timeline", &mut all, |it| &mut it.timeline, |_| None),
        ..Scenario::default()
    };
    for (file, part) in all {
        for field in ["seed", "tick_rate", "ticks", "tiles"].into_iter().filter(|it| part.gives(it))
        {
            origins.parts.insert((field, None), (file.clone(), 0));
        }
        if part.gives("seed") {
            joined.seed = part.seed;
        }
        if part.gives("tick_rate") {
            joined.tick_rate = part.tick_rate;
        }
        if part.gives("ticks") {
            joined.ticks = part.ticks;
        }
        if part.gives("tiles") {
            joined.tiles = part.tiles;
        }
        (joined.note, joined.expect) = (part.note, part.expect);
        (joined.vary, joined.measure) = (part.vary, part.measure);
    }
    Some((joined, origins))
}

fn entries_of(scenario: &Scenario) -> usize {
    let Scenario { walls, zones, paths, spawns, timeline, .. } = scenario;
    let steps: usize = timeline.iter().map(|cue| cue.steps.len().max(1)).sum();
    walls.len() + zones.len() + paths.len() + spawns.len() + steps
}

impl Scenario {
    /// The scenario in `file` with all that it inherits, if all that can be read.
    pub fn joined(file: &Arc<File>, project: &Project) -> Option<Self> {
        Some(Self::with_origins(file, project)?.0)
    }

    /// The same, and where each of its parts is written.
    pub fn with_origins(file: &Arc<File>, project: &Project) -> Option<(Self, Origins)> {
        join(file.read().0?, file, project, &mut 0, &mut Findings::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scenario_that_passes_the_limit_of_inherited_entries_says_so_and_later_ones_are_left() {
        let project = Project::from_iter([
            (
                "yard.scenario",
                r#"Scenario(spawns: [Spawn(id: "a", actor: "x")], timeline: [Cue(tick: 0, steps: [Remove("a")])])"#,
            ),
            (
                "night.scenario",
                r#"Scenario(extends: "yard", spawns: [Spawn(id: "b", actor: "x")])"#,
            ),
        ]);
        let file = project.file("night.scenario").unwrap();
        let (mut inherited, mut found) = (INHERITED - 2, Findings::default());
        let joins = [(); 3].map(|()| {
            join(file.read().0.unwrap(), file, &project, &mut inherited, &mut found).is_some()
        });
        assert_eq!(joins, [true, false, false]);
        let [problem] = &found.into_problems()[..] else { panic!("not one problem") };
        assert!(problem.to_string().contains("limit of 2,000,000 inherited entries"), "{problem}");
    }
}
