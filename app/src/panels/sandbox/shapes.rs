//! The parts of a level as geometry: what is under the pointer, and what dragging it does.

use egui::Pos2;
use greenroom_sandbox::scenario::{Position, Scenario};

use super::camera::Camera;
use crate::commands::Part;

/// How near the pointer must come to something small, in points.
pub(crate) const REACH: f32 = 13.0;
const HANDLE_REACH: f32 = 7.0;
const THINNEST: f64 = 0.5;

/// A part, and where it is held.
#[derive(Clone)]
pub(crate) struct Grip {
    pub part: Part,
    /// An index into its [`handles`]; without one it is held as a whole.
    handle: Option<usize>,
}

/// The corners of a wall or zone, with opposite ones two apart, or the points of a path.
pub(crate) fn handles(scenario: &Scenario, part: &Part) -> Vec<Position> {
    let corners = |a: Position, b: Position| vec![a, (b.0, a.1), b, (a.0, b.1)];
    let found = match *part {
        Part::Wall(index) => scenario.walls.get(index).map(|wall| corners(wall.from, wall.to)),
        Part::Zone(index) => scenario.zones.get(index).map(|zone| corners(zone.from, zone.to)),
        Part::Path(index) => scenario.paths.get(index).map(|path| path.points.clone()),
        _ => None,
    };
    found.unwrap_or_default()
}

/// The top left and bottom right of a rectangle that has some thickness even if drawn as a line.
pub(crate) fn rectangle(a: Position, b: Position) -> (Position, Position) {
    let near = (a.0.min(b.0), a.1.min(b.1));
    (near, (a.0.max(b.0).max(near.0 + THINNEST), a.1.max(b.1).max(near.1 + THINNEST)))
}

/// Small things win over large ones, and the handles of the selected one over all.
pub(crate) fn grip_at(
    scenario: &Scenario,
    selected: Option<&Part>,
    camera: Camera,
    at: Pos2,
) -> Option<Grip> {
    let distance = |position: &Position| camera.to_window(*position).distance(at);
    let covers = |from, to| camera.rect(from, to).expand(3.0).contains(at);
    let handle = selected.and_then(|part| {
        let handle = handles(scenario, part).iter().position(|it| distance(it) <= HANDLE_REACH)?;
        Some(Grip { part: part.clone(), handle: Some(handle) })
    });
    let spawns = scenario.spawns.iter().map(|spawn| distance(&spawn.at)).enumerate();
    let spawn = spawns.filter(|(_, gap)| *gap <= REACH).min_by(|a, b| a.1.total_cmp(&b.1));
    let path = || {
        scenario
            .paths
            .iter()
            .rposition(|it| it.curve().iter().any(|it| distance(it) <= HANDLE_REACH))
    };
    let part = (spawn.map(|(index, _)| Part::Spawn(index)))
        .or_else(|| path().map(Part::Path))
        .or_else(|| scenario.walls.iter().rposition(|it| covers(it.from, it.to)).map(Part::Wall))
        .or_else(|| scenario.zones.iter().rposition(|it| covers(it.from, it.to)).map(Part::Zone));
    handle.or(part.map(|part| Grip { part, handle: None }))
}

impl Grip {
    /// Moves what is held. `None` if it is gone.
    pub(crate) fn drag(
        &self,
        scenario: &mut Scenario,
        start: Position,
        end: Position,
    ) -> Option<()> {
        let shifted = |(x, y): Position| (x + end.0 - start.0, y + end.1 - start.1);
        let opposite =
            self.handle.and_then(|it| handles(scenario, &self.part).get((it + 2) % 4).copied());
        let reshaped =
            |from, to| opposite.map_or((shifted(from), shifted(to)), |it| rectangle(it, end));
        match (&self.part, self.handle) {
            (Part::Spawn(index), _) => scenario.spawns.get_mut(*index)?.at = end,
            (Part::Wall(index), _) => {
                let wall = scenario.walls.get_mut(*index)?;
                (wall.from, wall.to) = reshaped(wall.from, wall.to);
            }
            (Part::Zone(index), _) => {
                let zone = scenario.zones.get_mut(*index)?;
                (zone.from, zone.to) = reshaped(zone.from, zone.to);
            }
            (Part::Path(index), Some(point)) => {
                *scenario.paths.get_mut(*index)?.points.get_mut(point)? = end
            }
            (Part::Path(index), None) => {
                scenario.paths.get_mut(*index)?.points.iter_mut().for_each(|it| *it = shifted(*it));
            }
            _ => return None,
        }
        Some(())
    }
}
