//! The sandbox panel: the run from above, and the tools that edit its level.

mod bar;
mod bodies;
mod camera;
mod candidates;
mod labels;
mod legend;
mod level;
mod overlays;
mod picking;
mod shapes;
mod tools;
pub(super) mod variable_menu;
mod variables;
mod words;

use egui::{
    Align2, Color32, FontId, Frame, Margin, Response, Sense, Shape, Ui, WidgetInfo, WidgetType,
    vec2,
};
use greenroom_engine::project::Kind;
use greenroom_sandbox::scenario::Scenario;

use crate::commands::{Env, MenuCommand, Picking};
use crate::document::Level;
use crate::panels::common::{messages, picks, varied};
use crate::widgets::{self, SMALL, colors, icon};
use bodies::Bodies;
use camera::Camera;
use candidates::Candidates;
use labels::Labels;
use level::LevelView;
use overlays::Overlays;
use tools::{Drag, Tool, Tools};
use words::Sides;

#[derive(Default)]
pub(crate) struct SandboxPanel {
    camera: Camera,
    /// The scenario that the camera was aimed at.
    path: String,
    follows_agent: bool,
    overlays: Overlays,
    tool: Tool,
    drag: Option<Drag>,
    sides: Sides,
}

impl SandboxPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, env: &mut Env) {
        let Some(path) = env
            .debugger
            .sandbox()
            .scenario()
            .and_then(|name| env.document.path_of(Kind::Scenario, name))
        else {
            widgets::empty_state(
                ui,
                icon::MAP_TRIFOLD,
                "A scenario is a level to watch agents in.",
            );
            let menu_command = MenuCommand::NewFile(Kind::Scenario);
            if ui.vertical_centered(|ui| ui.button("Make a scenario").clicked()).inner {
                env.send(menu_command);
            }
            return;
        };
        if self.path != path {
            *self = Self { path: path.to_owned(), ..Self::default() };
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        Frame::NONE
            .inner_margin(Margin::symmetric(6, 4))
            .show(ui, |ui| ui.horizontal(|ui| self.bar(ui, env)));
        match env.document.level(path) {
            Some(level) => {
                varied::show(ui, env);
                legend::show(ui, env);
                self.view(ui, env, &level);
            }
            None => {
                _ = Frame::NONE
                    .inner_margin(14)
                    .show(ui, |ui| super::inspector::unreadable(ui, env, path))
            }
        }
    }

    fn view(&mut self, ui: &mut Ui, env: &mut Env, level: &Level) {
        let (view, painter) = ui.allocate_painter(
            ui.available_size().max(vec2(20.0, 20.0)),
            Sense::CLICK | Sense::DRAG,
        );
        view.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Sandbox view"));
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.tool = Tool::Select;
            Picking::cancel(ui.ctx());
        }
        self.camera.viewport = view.rect;
        if self.camera.is_automatic {
            self.camera.frame(&level.joined);
        }
        self.camera.steer(&view);
        if let Some(agent) = env.debugger.sandbox().selected().filter(|_| self.follows_agent) {
            self.camera.look_at(agent.position());
        }
        let picking = Picking::current(ui.ctx());
        let Self { camera, tool, drag, .. } = self;
        let preview = match picking {
            Some(_) => {
                view.dragged_by(egui::PointerButton::Primary)
                    .then(|| camera.pan(view.drag_delta()));
                None
            }
            None => Tools { env, view: &view, camera, tool, drag, level }.handle(),
        };
        let mut labels = Labels::new(&painter, colors(ui));
        self.banners(ui, env, &mut labels, &level.joined, picking.as_ref());
        self.paint(&view, &mut labels, env, level, preview.as_ref());
        labels.paint();
        if let Some(picking) = picking {
            picking::handle(picking, &view, &painter, colors(ui), self.camera, env, &level.joined);
        }
    }

    fn paint(
        &mut self,
        view: &Response,
        labels: &mut Labels,
        env: &Env,
        level: &Level,
        preview: Option<&Scenario>,
    ) {
        let (sandbox, selection) = (env.debugger.sandbox(), &env.focus.selection);
        let (camera, painter, colors) = (self.camera, labels.painter, labels.colors);
        let scene = LevelView {
            document: env.document,
            painter,
            camera,
            colors,
            scenario: preview.unwrap_or(&level.joined),
            selected: if selection.path == level.path { selection.part.each() } else { &[] },
        };
        // Before the run, a simulation of an earlier version would hide what has just been placed.
        let is_current = sandbox.obstacle().is_none() && preview.is_none();
        let simulation = sandbox.simulation().filter(|it| it.tick() > 0 || is_current);
        let zones = scene.paint(simulation.filter(|_| preview.is_none()));
        // The names of zones stay where they are, so agents must be able to walk over them.
        let under_bodies = painter.add(egui::Shape::Noop);
        let bodies = simulation.map(|simulation| Bodies {
            painter,
            camera,
            colors,
            simulation,
            selected: sandbox.selected(),
        });
        let pick = picks::of_file(&view.ctx, env, &selection.path);
        let candidates =
            bodies.as_ref().zip(pick.as_ref()).map(|(scene, pick)| Candidates::new(scene, pick));
        candidates.iter().for_each(Candidates::paint);
        let tokens = bodies.iter().flat_map(|it| it.paint(env, &self.overlays, labels));
        let tokens: Vec<_> = tokens.collect();
        candidates.iter().for_each(|it| it.words(labels));
        // The names of zones have their places before any other words.
        let names = zones.iter().filter_map(|zone| scene.name_zone(zone, labels));
        painter.set(under_bodies, egui::Shape::Vec(names.flatten().collect()));
        if let Some(bodies) = &bodies {
            bodies.words(&tokens, env, &self.overlays, labels, &mut self.sides);
            if Picking::current(&view.ctx).is_none()
                && self.tool == Tool::Select
                && !candidates.is_some_and(|it| it.tooltip(view))
            {
                bodies.tooltip(view, &tokens, env);
            }
        }
        if env.debugger.tick() == 0 {
            scene.paint_editable(level, simulation.is_some(), labels);
        }
        if let Some((drag, pointer)) = self.drag.as_ref().zip(view.interact_pointer_pos()) {
            drag.paint(labels, camera, simulation, pointer);
        }
    }

    /// What is in the way, at the top, and what to do next, at the bottom.
    fn banners(
        &self,
        ui: &Ui,
        env: &mut Env,
        labels: &mut Labels,
        scenario: &Scenario,
        picking: Option<&Picking>,
    ) {
        let (sandbox, colors) = (env.debugger.sandbox(), colors(ui));
        if let Some(tick) = sandbox.long_tick() {
            let words = format!("Tick {tick} is taking long. Pause or Restart stops it.");
            banner(ui, labels, &words, colors.yellow, Align2::CENTER_TOP);
        } else if let Some(words) = sandbox.obstacle() {
            banner(ui, labels, words, colors.yellow, Align2::CENTER_TOP);
        } else if let Some(remark) = sandbox.remarks().last() {
            let words = format!("{} {}", icon::WARNING, messages::plain(remark.message));
            let link = banner(ui, labels, &words, colors.yellow, Align2::CENTER_TOP);
            let link = link.interact(Sense::click());
            if link.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                env.send(messages::reveal(&remark));
            }
        }
        if let Some(picking) = picking {
            banner(ui, labels, &picking::advice(picking), colors.accent, Align2::LEFT_BOTTOM);
        } else if let Some(words) =
            self.advice(env, scenario).filter(|_| sandbox.obstacle().is_none())
        {
            banner(ui, labels, &words, colors.weak, Align2::LEFT_BOTTOM);
        }
    }

    fn advice(&self, env: &Env, scenario: &Scenario) -> Option<String> {
        match (&self.tool, env.debugger.sandbox().steered()) {
            _ if env.debugger.sandbox().is_before_an_edit() => {
                Some("This ran before an edit. See Run › Apply my edits from here.".to_owned())
            }
            (Tool::Path(_), _) => Some("Click each point, and end with Enter.".to_owned()),
            (Tool::Spawn(actor), _) => Some(format!("Click to place {actor}. Esc ends.")),
            (_, Some((name, _))) => {
                Some(format!("{} The arrow keys steer {}.", icon::GAME_CONTROLLER, name))
            }
            _ => scenario
                .spawns
                .is_empty()
                .then(|| "Drag an actor here from the project.".to_owned()),
        }
    }
}

fn banner(ui: &Ui, labels: &mut Labels, words: &str, ink: Color32, place: Align2) -> Response {
    let view = labels.painter.clip_rect().shrink2(vec2(16.0, 11.0));
    let font = FontId::proportional(SMALL);
    let galley = labels.painter.layout(words.to_owned(), font, ink, view.width());
    let rect = place.align_size_within_rect(galley.size(), view);
    let plate = rect.expand2(vec2(10.0, 5.0));
    let fill = Shape::rect_filled(plate, 6.0, colors(ui).raised);
    labels.add(plate, [fill, Shape::galley(rect.min, galley, ink)]);
    let response = ui.interact(rect, ui.id().with(("banner", place)), Sense::hover());
    widgets::label_for_access(&response, words);
    response
}
