//! The sandbox panel: the run from above, and the tools that edit its level.

mod bodies;
mod camera;
mod level;
mod overlays;
mod shapes;
mod tools;

use std::mem::discriminant;

use egui::{
    Align, Align2, Color32, FontId, Frame, Layout, Margin, RichText, Sense, Ui, WidgetInfo,
    WidgetType, vec2,
};
use greenroom_engine::project::Kind;
use greenroom_sandbox::scenario::{Outcome, Scenario};

use crate::commands::{Command, Env, MenuCommand, Part};
use crate::debugger::Control;
use crate::document::Model;
use crate::panels::common::{look_of, messages};
use crate::widgets::{self, Choice, Picker, Row, SMALL, colors, icon, picker};
use bodies::Bodies;
use camera::Camera;
use level::Level;
use overlays::Overlays;
use tools::{Drag, Tool, Tools};

#[derive(Default)]
pub(crate) struct SandboxPanel {
    camera: Camera,
    /// The scenario that the camera was aimed at.
    path: String,
    follows_agent: bool,
    overlays: Overlays,
    tool: Tool,
    drag: Option<Drag>,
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
        match env.document.model(path).as_deref() {
            Some(Model::Scenario(scenario)) => self.view(ui, env, path, scenario),
            _ => {
                _ = Frame::NONE
                    .inner_margin(14)
                    .show(ui, |ui| super::inspector::unreadable(ui, env, path))
            }
        }
    }

    fn bar(&mut self, ui: &mut Ui, env: &mut Env) {
        let document = env.document;
        ui.spacing_mut().item_spacing.x = 2.0;
        let button = picker::dropdown_button(
            ui,
            "Scenario",
            env.debugger.sandbox().scenario().unwrap_or_default(),
            104.0,
        );
        let files = || {
            document
                .project()
                .files_of(Kind::Scenario)
                .map(|it| Choice::plain(it.name(), it.path()))
        };
        if let Some(path) = picker::pick_from(&button, || Picker::new(files().collect())) {
            env.send(Command::Open(path.to_owned()));
        }
        ui.add_space(8.0);
        for (tool, glyph, title, help) in [
            (
                Tool::Select,
                icon::CURSOR,
                "Select",
                "Click an agent to watch it. Before Play, drag things to move them.",
            ),
            (Tool::Wall, icon::WALL, "Draw walls", "Drag to draw a wall."),
            (
                Tool::Zone,
                icon::SELECTION,
                "Draw zones",
                "Drag to mark an area that expressions can name.",
            ),
            (
                Tool::Path(Vec::new()),
                icon::BEZIER_CURVE,
                "Draw a path",
                "Click its points. End with Enter, or click the first to close it.",
            ),
        ] {
            if widgets::icon_toggle(
                ui,
                glyph,
                title,
                discriminant(&self.tool) == discriminant(&tool),
            )
            .on_hover_text(help)
            .clicked()
            {
                self.tool = tool;
            }
        }
        let place = widgets::icon_toggle(
            ui,
            icon::USER_PLUS,
            "Place actors",
            matches!(self.tool, Tool::Spawn(_)),
        );
        let actors = || {
            let choice = |name: &str| {
                let (glyph, color) = look_of(document, name);
                Choice::new(Row::new(glyph, color, name), "", Tool::Spawn(name.to_owned()))
            };
            Picker::new(document.names_of(Kind::Actor).into_iter().map(choice).collect())
        };
        if let Some(tool) = picker::pick_from(
            &place.on_hover_text("Choose an actor, then click to place it."),
            actors,
        ) {
            self.tool = tool;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::icon_button(ui, icon::CORNERS_OUT, "Show the whole level").clicked() {
                (self.camera.is_automatic, self.follows_agent) = (true, false);
            }
            let follow =
                widgets::icon_toggle(ui, icon::CROSSHAIR, "Follow the agent", self.follows_agent);
            self.follows_agent ^=
                follow.on_hover_text("Keeps the selected agent in the middle.").clicked();
            let is_steering = env.debugger.sandbox().steered().is_some();
            let steer =
                widgets::icon_toggle(ui, icon::GAME_CONTROLLER, "Steer the agent", is_steering);
            if steer.on_hover_text("Lets the arrow keys walk the selected agent.").clicked() {
                env.send(Control::ToggleSteering);
            }
            let overlays = widgets::icon_button(ui, icon::STACK, "Overlays");
            egui::Popup::menu(&overlays)
                .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| self.overlays.menu(ui));
            self.score(ui, env);
        });
    }

    /// How the expectations are faring. A click shows them.
    fn score(&self, ui: &mut Ui, env: &mut Env) {
        let outcomes =
            env.debugger.sandbox().simulation().map_or(&[][..], |simulation| simulation.outcomes());
        let met = outcomes.iter().filter(|it| matches!(it, Outcome::Met(_))).count();
        let text = match outcomes.iter().filter(|it| matches!(it, Outcome::Broken(_))).count() {
            0 if met == 0 => RichText::new(format!("{} Script", icon::LIST_CHECKS)).weak(),
            0 => RichText::new(format!("{} {met} met", icon::CHECK_CIRCLE)).color(colors(ui).green),
            broken => {
                RichText::new(format!("{} {broken} failed", icon::X_CIRCLE)).color(colors(ui).red)
            }
        };
        if ui
            .add(egui::Button::new(text.small()).frame_when_inactive(false).truncate())
            .on_hover_text("The scenario's timeline and expectations.")
            .clicked()
        {
            env.select(&self.path, Part::File);
        }
    }

    fn view(&mut self, ui: &mut Ui, env: &mut Env, path: &str, scenario: &Scenario) {
        let (debugger, colors, selection) = (env.debugger, colors(ui), &env.focus.selection);
        let (view, painter) = ui.allocate_painter(
            ui.available_size().max(vec2(20.0, 20.0)),
            Sense::CLICK | Sense::DRAG,
        );
        view.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Sandbox view"));
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.tool = Tool::Select;
        }
        self.camera.viewport = view.rect;
        let document = env.document;
        let joined = document
            .build()
            .scenario(crate::document::stem(path))
            .filter(|_| !scenario.extends.is_empty());
        if self.camera.is_automatic {
            self.camera.frame(joined.unwrap_or(scenario));
        }
        self.camera.steer(&view);
        debugger
            .sandbox()
            .selected()
            .filter(|_| self.follows_agent)
            .into_iter()
            .for_each(|it| self.camera.look_at(it.position()));
        let preview = Tools {
            env,
            view: &view,
            camera: &mut self.camera,
            tool: &mut self.tool,
            drag: &mut self.drag,
            path,
            scenario,
        }
        .handle();

        let (painter, camera) = (&painter, self.camera);
        let selected = (selection.path == path).then_some(&selection.part);
        let level = Level {
            document: env.document,
            painter,
            camera,
            colors,
            scenario: preview.as_ref().unwrap_or(scenario),
            joined,
            selected,
        };

        // Before the run, a simulation of an earlier version would hide what has just been placed.
        let is_current = debugger.sandbox().obstacle().is_none() && preview.is_none();
        let simulation = debugger.sandbox().simulation().filter(|it| it.tick() > 0 || is_current);
        level.paint(simulation.filter(|_| preview.is_none()));
        if let Some(simulation) = simulation {
            Bodies { painter, camera, colors, simulation, selected: debugger.sandbox().selected() }
                .paint(env, &self.overlays);
        }
        let carried = simulation
            .zip(self.drag.as_ref().and_then(Drag::body))
            .and_then(|(run, name)| run.find(name));
        if let Some((body, to)) = carried.zip(view.interact_pointer_pos()) {
            painter.line_segment([camera.to_window(body.position()), to], (1.0, colors.accent));
            painter.circle_stroke(
                to,
                bodies::visible_radius(body.radius(), camera),
                (2.0, colors.accent),
            );
        }
        if debugger.tick() == 0 {
            level.paint_editable(simulation.is_some());
        }
        if let Some(tick) = debugger.sandbox().long_tick() {
            let words = format!("Tick {tick} is taking long. Pause or Restart stops it.");
            banner(ui, painter, &words, colors.yellow, Align2::CENTER_TOP);
        } else if let Some(words) = debugger.sandbox().obstacle() {
            banner(ui, painter, words, colors.yellow, Align2::CENTER_TOP);
        } else if let Some(remark) = debugger.sandbox().remarks().last() {
            let words = format!("{} {}", icon::WARNING, messages::plain(remark.message));
            let link = banner(ui, painter, &words, colors.yellow, Align2::CENTER_TOP);
            let link = link.interact(egui::Sense::click());
            if link.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                env.send(messages::reveal(&remark));
            }
        }
        if let Some(words) = self
            .advice(env, joined.unwrap_or(scenario))
            .filter(|_| debugger.sandbox().obstacle().is_none())
        {
            banner(ui, painter, &words, colors.weak, Align2::LEFT_BOTTOM);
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

fn banner(
    ui: &Ui,
    painter: &egui::Painter,
    words: &str,
    ink: Color32,
    place: Align2,
) -> egui::Response {
    let view = painter.clip_rect().shrink2(vec2(16.0, 11.0));
    let galley = painter.layout(words.to_owned(), FontId::proportional(SMALL), ink, view.width());
    let rect = place.align_size_within_rect(galley.size(), view);
    painter.rect_filled(rect.expand2(vec2(10.0, 5.0)), 6.0, colors(ui).raised);
    painter.galley(rect.min, galley, ink);
    let response = ui.interact(rect, ui.id().with(("banner", place)), egui::Sense::hover());
    widgets::label_for_access(&response, words);
    response
}
