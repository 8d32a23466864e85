//! Clicks and drags in the sandbox: selecting agents, and editing the level.

use egui::{CursorIcon, Key, PointerButton, Pos2, Response};
use greenroom_engine::project::Kind;
use greenroom_sandbox::scenario::{Position, Scenario, Spawn, Wall};

use super::camera::Camera;
use crate::debugger::Control;
use crate::document::{Edit, Model, fresh_name, stem};
use crate::panels::{DraggedFile, Env, Part};

/// How near the pointer must come to something small, in points.
const REACH: f32 = 13.0;
const THINNEST_WALL: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Wall,
    /// Places that actor.
    Spawn(String),
}

/// A drag with the primary button: where it began, and what it has hold of.
#[derive(Clone)]
pub(crate) struct Drag {
    from: Position,
    held: Option<Part>,
}

pub(crate) struct Tools<'a, 'e> {
    pub env: &'a mut Env<'e>,
    pub view: &'a Response,
    pub camera: &'a mut Camera,
    pub tool: &'a Tool,
    pub drag: &'a mut Option<Drag>,
    pub path: &'a str,
    pub scenario: &'a Scenario,
}

impl Tools<'_, '_> {
    /// Returns the level as it would be if the drag that is going on were let go.
    pub(crate) fn handle(&mut self) -> Option<Scenario> {
        let (view, pointer) = (self.view, self.view.ctx.pointer_latest_pos()?);
        if let Some(file) = view
            .dnd_release_payload::<DraggedFile>()
            .filter(|it| Kind::of(&it.0) == Some(Kind::Actor))
        {
            self.place(stem(&file.0), pointer);
        }
        if view.hovered() && *self.tool != Tool::Select {
            view.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
        if view.clicked() {
            self.click(pointer);
        }
        if view.drag_started_by(PointerButton::Primary) {
            let origin = view.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            *self.drag =
                Some(Drag { from: self.camera.snapped(origin), held: self.part_at(origin) });
        }
        if !view.dragged() && !view.drag_stopped()
            || view.ctx.input(|input| input.key_pressed(Key::Escape))
        {
            *self.drag = None;
        }
        let drag = self.drag.clone()?;
        let Some((scenario, part)) = self.dragged(&drag, self.camera.snapped(pointer)) else {
            self.camera.pan(view.drag_delta());
            return None;
        };
        if view.drag_stopped() {
            self.commit(scenario.clone(), part);
        }
        Some(scenario)
    }

    fn commit(&mut self, scenario: Scenario, part: Part) {
        self.camera.is_automatic = false;
        self.env.edit(Edit::replace(self.path, Model::Scenario(scenario)));
        self.env.select(self.path, part);
    }

    /// The level can be picked apart only before the run has begun.
    fn part_at(&self, at: Pos2) -> Option<Part> {
        if self.env.debugger.tick() > 0 {
            return None;
        }
        let distances =
            self.scenario.spawns.iter().map(|spawn| self.camera.to_window(spawn.at).distance(at));
        let spawn = distances
            .enumerate()
            .filter(|(_, distance)| *distance <= REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1));
        let wall = || {
            self.scenario
                .walls
                .iter()
                .rposition(|it| self.camera.rect(it.from, it.to).expand(3.0).contains(at))
        };
        spawn.map(|(index, _)| Part::Spawn(index)).or_else(|| wall().map(Part::Wall))
    }

    fn click(&mut self, at: Pos2) {
        if let Tool::Spawn(actor) = self.tool {
            return self.place(actor, at);
        }
        let bodies =
            self.env.debugger.simulation().into_iter().flat_map(|simulation| simulation.bodies());
        let gaps = bodies.map(|it| {
            (
                it,
                self.camera.to_window(it.position()).distance(at)
                    - it.radius() as f32 * self.camera.scale,
            )
        });
        let nearest = gaps.filter(|(_, gap)| *gap <= REACH).min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((body, _)) = nearest {
            self.env.send(Control::Select(Some(body.name().to_owned())));
        }
        match self.part_at(at) {
            Some(part) => self.env.select(self.path, part),
            None if nearest.is_none() => self.env.select(self.path, Part::File),
            None => {}
        }
    }

    fn place(&mut self, actor: &str, at: Pos2) {
        let (mut scenario, mut spawn) = (self.scenario.clone(), Spawn::default());
        spawn.id = fresh_name(actor, |id| scenario.spawns.iter().any(|other| other.id == id));
        (spawn.actor, spawn.at) = (actor.to_owned(), self.camera.snapped(at));
        let (part, id) = (Part::Spawn(scenario.spawns.len()), spawn.id.clone());
        scenario.spawns.push(spawn);
        self.commit(scenario, part);
        if self.env.debugger.selected().is_none() {
            self.env.send(Control::Select(Some(id)));
        }
    }

    /// The level after the drag, and the part that it changed. `None` if it only pans.
    fn dragged(&self, Drag { from, held }: &Drag, to: Position) -> Option<(Scenario, Part)> {
        let mut scenario = self.scenario.clone();
        let shift = |(x, y): &mut Position| (*x, *y) = (*x + to.0 - from.0, *y + to.1 - from.1);
        let part = match (self.tool, held) {
            (Tool::Wall, _) => {
                let (mut wall, (near, far)) = (Wall::default(), corners(*from, to));
                (wall.from, wall.to) = (near, far);
                scenario.walls.push(wall);
                Part::Wall(scenario.walls.len() - 1)
            }
            (_, Some(Part::Spawn(index))) => {
                scenario.spawns.get_mut(*index)?.at = to;
                Part::Spawn(*index)
            }
            (_, Some(Part::Wall(index))) => {
                let wall = scenario.walls.get_mut(*index)?;
                [&mut wall.from, &mut wall.to].into_iter().for_each(shift);
                Part::Wall(*index)
            }
            _ => return None,
        };
        Some((scenario, part))
    }
}

/// The top left and bottom right of a rectangle that has some thickness even if drawn as a line.
fn corners(a: Position, b: Position) -> (Position, Position) {
    let near = (a.0.min(b.0), a.1.min(b.1));
    (near, (a.0.max(b.0).max(near.0 + THINNEST_WALL), a.1.max(b.1).max(near.1 + THINNEST_WALL)))
}
