//! Clicks and drags in the sandbox: selecting agents, and editing the level.

use egui::{CursorIcon, Key, PointerButton, Pos2, Response};
use greenroom_engine::project::Kind;
use greenroom_sandbox::BodyView;
use greenroom_sandbox::scenario::{CueStep, Path, Position, Scenario, Spawn, Wall, Zone};

use super::camera::Camera;
use super::shapes::{self, Grip, REACH, rectangle};
use crate::commands::{Env, Part};
use crate::debugger::{Control, reference_to};
use crate::document::{Edit, Model, fresh_name, ids_in, stem};
use crate::panels::common::DraggedFile;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Wall,
    Zone,
    /// The points so far. A double click, Enter or a click on the first point ends the path.
    Path(Vec<Position>),
    /// Places that actor.
    Spawn(String),
}

/// A drag with the primary button: where it began, and what it has hold of.
#[derive(Clone)]
pub(crate) struct Drag {
    from: Position,
    grip: Option<Grip>,
    /// Once the run has begun, it is an agent that is held, not its spawn.
    body: Option<String>,
}

impl Drag {
    /// The name of the agent that is being carried.
    pub(crate) fn body(&self) -> Option<&str> {
        self.body.as_deref()
    }
}

pub(crate) struct Tools<'a, 'e> {
    pub env: &'a mut Env<'e>,
    pub view: &'a Response,
    pub camera: &'a mut Camera,
    pub tool: &'a mut Tool,
    pub drag: &'a mut Option<Drag>,
    pub path: &'a str,
    pub scenario: &'a Scenario,
}

/// A level after a change, and the part that has changed.
type Changed = (Scenario, Part);

impl<'e> Tools<'_, 'e> {
    /// Returns the level as it would be if what is being drawn or dragged were let go.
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
        match self.tool.clone() {
            Tool::Path(points) => return self.draw_path(points, pointer),
            Tool::Spawn(actor) if view.clicked() => self.place(&actor, pointer),
            _ if view.clicked() => self.select(pointer),
            _ => {}
        }
        if view.drag_started_by(PointerButton::Primary) {
            let origin = view.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let is_poking = self.env.debugger.tick() > 0 && *self.tool == Tool::Select;
            let body =
                self.body_at(origin).filter(|_| is_poking).map(|body| body.name().to_owned());
            *self.drag =
                Some(Drag { from: self.camera.snapped(origin), grip: self.grip_at(origin), body });
        }
        if !view.dragged() && !view.drag_stopped()
            || view.ctx.input(|input| input.key_pressed(Key::Escape))
        {
            *self.drag = None;
        }
        if let Some(body) = self.drag.as_ref()?.body.clone() {
            self.carry(&body, pointer);
            return None;
        }
        let Some(changed) = self.dragged(self.drag.as_ref()?, self.camera.snapped(pointer)) else {
            self.camera.pan(view.drag_delta());
            return None;
        };
        if view.drag_stopped() {
            self.commit(changed.clone());
        }
        Some(changed.0)
    }

    fn commit(&mut self, (scenario, part): Changed) {
        self.camera.is_automatic = false;
        self.env.edit(Edit::replace(self.path, Model::Scenario(scenario)));
        self.env.select(self.path, part);
    }

    fn fresh_id(&self, base: &str) -> String {
        // An id that it inherits would replace that part.
        let joined = self.env.document.build().scenario(crate::document::stem(self.path));
        fresh_name(base, |id| {
            joined.into_iter().chain([self.scenario]).flat_map(ids_in).any(|taken| taken == id)
        })
    }

    /// The level can be picked apart only before the run has begun.
    fn grip_at(&self, at: Pos2) -> Option<Grip> {
        let selection = &self.env.focus.selection;
        let selected = (selection.path == self.path).then_some(&selection.part);
        shapes::grip_at(self.scenario, selected, *self.camera, at)
            .filter(|_| self.env.debugger.tick() == 0)
    }

    fn carry(&mut self, body: &str, to: Pos2) {
        self.view.ctx.set_cursor_icon(CursorIcon::Grabbing);
        if self.view.drag_stopped() {
            self.env
                .send(Control::Poke(CueStep::Move(reference_to(body), self.camera.snapped(to))));
        }
    }

    fn body_at(&self, at: Pos2) -> Option<BodyView<'e>> {
        let (bodies, camera) = (self.env.debugger.sandbox().simulation()?.bodies(), *self.camera);
        let gaps = bodies.map(|it| {
            (it, camera.to_window(it.position()).distance(at) - it.radius() as f32 * camera.scale)
        });
        gaps.filter(|(_, gap)| *gap <= REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(body, _)| body)
    }

    fn select(&mut self, at: Pos2) {
        let (simulation, camera, nearest) =
            (self.env.debugger.sandbox().simulation(), *self.camera, self.body_at(at));
        let zone = || {
            simulation?
                .zones()
                .find(|(_, from, to)| camera.rect(*from, *to).contains(at))
                .map(|it| it.0)
        };
        let watched = nearest.or_else(|| zone().filter(|_| self.env.debugger.tick() > 0));
        if let Some(body) = watched {
            self.env.send(Control::Select(Some(body.name().to_owned())));
        }
        match self.grip_at(at) {
            Some(grip) => self.env.select(self.path, grip.part),
            None if watched.is_none() => self.env.select(self.path, Part::File),
            None => {}
        }
    }

    fn place(&mut self, actor: &str, at: Pos2) {
        if self.env.debugger.tick() > 0 {
            return self
                .env
                .send(Control::Spawn { actor: actor.to_owned(), at: self.camera.snapped(at) });
        }
        let (mut scenario, mut spawn) = (self.scenario.clone(), Spawn::default());
        (spawn.id, spawn.actor, spawn.at) =
            (self.fresh_id(actor), actor.to_owned(), self.camera.snapped(at));
        let (part, id) = (Part::Spawn(scenario.spawns.len()), spawn.id.clone());
        scenario.spawns.push(spawn);
        self.commit((scenario, part));
        if self.env.debugger.sandbox().selected().is_none() {
            self.env.send(Control::Select(Some(id)));
        }
    }

    fn draw_path(&mut self, mut points: Vec<Position>, pointer: Pos2) -> Option<Scenario> {
        let is_near = |point: Option<&Position>| {
            point.is_some_and(|it| self.camera.to_window(*it).distance(pointer) <= REACH)
        };
        let (is_click, mut path) = (self.view.clicked(), Path::default());
        path.closed = points.len() > 2 && is_near(points.first());
        let is_at_an_end = path.closed || is_near(points.last());
        let is_entered = self.view.ctx.input(|input| input.key_pressed(Key::Enter));
        let is_done = points.len() > 1 && (is_entered || is_click && is_at_an_end);
        if !is_at_an_end && !is_done && self.view.hovered() {
            points.push(self.camera.snapped(pointer));
        }
        if is_click || is_done {
            *self.tool = if is_done { Tool::Select } else { Tool::Path(points.clone()) };
        }
        if points.len() < 2 {
            return None;
        }
        (path.id, path.points) = (self.fresh_id("route"), points);
        let mut scenario = self.scenario.clone();
        scenario.paths.push(path);
        if is_done {
            self.commit((scenario.clone(), Part::Path(self.scenario.paths.len())));
        }
        Some(scenario)
    }

    /// `None` if the drag only pans.
    fn dragged(&self, Drag { from, grip, .. }: &Drag, to: Position) -> Option<Changed> {
        let mut scenario = self.scenario.clone();
        let part = match self.tool {
            Tool::Wall => {
                let mut wall = Wall::default();
                (wall.from, wall.to) = rectangle(*from, to);
                scenario.walls.push(wall);
                Part::Wall(self.scenario.walls.len())
            }
            Tool::Zone => {
                let mut zone = Zone::default();
                (zone.id, (zone.from, zone.to)) = (self.fresh_id("area"), rectangle(*from, to));
                scenario.zones.push(zone);
                Part::Zone(self.scenario.zones.len())
            }
            _ => grip
                .as_ref()
                .and_then(|grip| grip.drag(&mut scenario, *from, to).map(|()| grip.part.clone()))?,
        };
        Some((scenario, part))
    }
}
