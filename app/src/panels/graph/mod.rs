//! The graph panel: a behavior or actor as a tree of cards, lit by the selected agent.

mod canvas;
mod diagram;
mod face;
mod gestures;
mod header;
mod hit;
mod lettering;
mod minimap;
mod paint;
mod tidy;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use egui::{Align2, FontId, Id, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType, vec2};
use greenroom_engine::{NodeId, Program};

use crate::commands::{Env, MenuCommand, Part, Selection};
use crate::debugger::{Breakpoint, Spot, Trigger};
use crate::document::{GraphDocument, layout_path};
use crate::panels::common::{messages, unfolded};
use crate::panels::inspector;
use crate::widgets::{self, BODY, icon};
use canvas::{Camera, Canvas, FAR};
use diagram::{Card, Diagram, Viewpoint};
use gestures::{Drag, Gestures};
use lettering::Lettering;
use paint::{CardState, Picture};

/// The view never zooms out farther by itself, so that what opens is readable.
const LEAST_AUTOMATIC_ZOOM: f32 = 0.62;

#[derive(Default)]
pub(crate) struct GraphPanel {
    shown: Option<(Source, Rc<Diagram>)>,
    /// By file and viewed actor.
    cameras: HashMap<(String, Option<String>), Camera>,
    folded: HashSet<NodeId>,
    /// The program that numbered those nodes.
    folded_in: Option<Arc<Program>>,
    lettering: Lettering,
    drag: Option<Drag>,
    last_selection: Option<Selection>,
    wants_framing: bool,
}

/// All that a diagram depends on.
#[derive(PartialEq)]
struct Source {
    path: String,
    view_as: Option<String>,
    revision: u64,
    folded: usize,
}

impl GraphPanel {
    pub(crate) fn frame_all(&mut self) {
        self.wants_framing = true;
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, env: &mut Env) {
        let Some(path) = env.focus.graph_path() else {
            let advice = "Open a behavior or an actor, or make one with File › New behavior.";
            return widgets::empty_state(ui, icon::TREE_STRUCTURE, advice);
        };
        ui.spacing_mut().item_spacing.y = 0.0;
        header::show(ui, env);
        let Some(graph) = env.document.graph(path) else {
            egui::Frame::NONE.inner_margin(14).show(ui, |ui| inspector::unreadable(ui, env, path));
            return;
        };
        warn_of_unread_layout(ui, env, path);
        let diagram = self.diagram(env, &graph);
        let key = (path.to_owned(), env.focus.view_as.clone());
        let mut camera = self.cameras.get(&key).copied().unwrap_or_default();
        self.aim(&mut camera, env, &diagram, ui.available_size_before_wrap());
        canvas::show(ui, &mut camera, &mut self.lettering, |ui, canvas, camera| {
            let mut states = card_states(env, &diagram);
            let (drag, folded) = (&mut self.drag, &mut self.folded);
            let overlay = Gestures {
                env,
                canvas,
                diagram: &diagram,
                camera,
                drag,
                folded,
                states: &mut states,
            }
            .handle();
            Picture {
                canvas,
                diagram: &diagram,
                states: &states,
                selection: &env.focus.selection,
                debugger: env.debugger,
            }
            .paint();
            overlay.paint(canvas);
            describe_cards(ui, env, canvas, &diagram, &states);
            advise(canvas, env, &diagram);
            minimap::show(ui, canvas, &diagram, &states, camera);
            canvas.response.context_menu(|ui| context_menu(ui, env));
        });
        self.cameras.insert(key, camera);
    }

    fn diagram(&mut self, env: &Env, graph: &Rc<GraphDocument>) -> Rc<Diagram> {
        self.unfold_what_has_moved(env.document.program());
        let (view_as, revision) = (env.focus.view_as.clone(), env.document.revision());
        let source =
            Source { path: graph.path.clone(), view_as, revision, folded: self.folded.len() };
        if let Some((_, diagram)) = self.shown.as_ref().filter(|(shown, _)| *shown == source) {
            return Rc::clone(diagram);
        }
        let viewpoint =
            env.document.program().zip(source.view_as.as_deref()).map(|(program, actor)| {
                Viewpoint {
                    program,
                    actor,
                    folded: &self.folded,
                    preferred: env.debugger.sandbox().active_nodes(),
                }
            });
        let diagram = Rc::new(Diagram::new(env.document, graph, viewpoint.as_ref()));
        self.shown = Some((source, Rc::clone(&diagram)));
        diagram
    }

    fn unfold_what_has_moved(&mut self, program: Option<&Arc<Program>>) {
        let old = std::mem::replace(&mut self.folded_in, program.cloned());
        let Some((old, new)) = old.zip(program).filter(|(old, new)| !Arc::ptr_eq(old, new)) else {
            return;
        };
        let exists = |id| new.actors().flat_map(|actor| new.nodes(actor)).any(|it| it == id);
        self.folded
            .retain(|id| exists(*id) && old.node(*id).written_at() == new.node(*id).written_at());
    }

    /// Frames the tree where that is wanted, and brings a newly selected node into view.
    fn aim(&mut self, camera: &mut Camera, env: &Env, diagram: &Diagram, viewport: egui::Vec2) {
        if std::mem::take(&mut self.wants_framing) {
            camera.frame(diagram.bounds, viewport, 0.0);
            camera.is_automatic = false;
        } else if camera.is_automatic && self.drag.is_none() {
            camera.frame(diagram.bounds, viewport, LEAST_AUTOMATIC_ZOOM);
        }
        let is_new = self.last_selection.as_ref() != Some(&env.focus.selection);
        self.last_selection = Some(env.focus.selection.clone());
        if let Some((graph, id)) = env.focus.item(env.document).filter(|_| self.drag.is_none())
            && (is_new || camera.is_automatic)
            && let Some(index) = graph.ancestors(id).find_map(|id| diagram.find(&graph.path, id))
        {
            camera.include(diagram.cards[index].rect, viewport);
        }
    }
}

fn warn_of_unread_layout(ui: &mut Ui, env: &Env, path: &str) {
    let Some(layout) = layout_path(env.document.project(), path) else { return };
    let mut problems = env.document.problems_in(&layout);
    let Some(problem) = problems.next().filter(|_| env.document.model(&layout).is_none()) else {
        return;
    };
    egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
        let text = format!(
            "{layout} cannot be read, so its positions, comments and unattached nodes are not shown. Line {}:",
            problem.line
        );
        widgets::hint(ui, &text);
        messages::note(ui, problem);
    });
}

fn card_states(env: &Env, diagram: &Diagram) -> Vec<CardState> {
    let selection = &env.focus.selection;
    let selected: HashSet<_> = match &selection.part {
        Part::Items(items) => items.iter().collect(),
        _ => HashSet::new(),
    };
    let lights = env.debugger.lights();
    let has_same_nodes =
        env.debugger.can().simulates && !env.debugger.sandbox().is_before_an_edit();
    let heat = env.debugger.heat(env.document);
    let has_breakpoint = |card: &Card| {
        let may_be_here = |it: &&Breakpoint| matches!(&it.trigger, Trigger::Node(spot, _) if it.is_enabled && spot.path == card.graph.path && (spot.address == card.item().address || spot.name.as_ref() == Some(&card.face.summary.title)));
        env.debugger
            .breakpoints()
            .iter()
            .filter(may_be_here)
            .any(|it| it.is_at(&Spot::of(&card.graph, card.id)))
    };
    let state = |card: &Card| CardState {
        has_breakpoint: has_breakpoint(card),
        cost: env
            .debugger
            .sandbox()
            .profile()
            .and_then(|it| it.share_of(&card.graph.path, &card.item().address)),
        starts: heat
            .map(|heat| {
                heat.get(&card.graph.path)
                    .and_then(|file| file.get(&card.item().address))
                    .copied()
                    .unwrap_or(0)
            })
            .filter(|_| !card.is_dormant && !card.is_actor()),
        light: match card.runtime {
            _ if card.is_dormant => None,
            Some(node) if has_same_nodes => {
                env.debugger.sandbox().position_of(node).and_then(|it| lights.of_position(it))
            }
            _ => lights.of_place(&card.graph.path, &card.item().address),
        },
        is_selected: selected.contains(&card.id) && card.graph.path == selection.path,
        ..CardState::default()
    };
    diagram.cards.iter().map(state).collect()
}

/// Gives the cards in view their tooltips, and their names for screen readers.
fn describe_cards(ui: &Ui, env: &Env, canvas: &Canvas, diagram: &Diagram, states: &[CardState]) {
    let has_screen_reader = ui.ctx().accesskit_node_builder(canvas.response.id, |_| ()).is_some();
    for (index, (card, state)) in diagram.cards.iter().zip(states).enumerate() {
        let is_read = has_screen_reader && canvas.zoom >= FAR && canvas.view.intersects(card.rect);
        if !is_read && !state.is_hovered {
            continue;
        }
        let response = ui.interact(card.rect, Id::new(("card", index)), Sense::hover());
        response.widget_info(|| WidgetInfo {
            current_text_value: state.light.map(|light| light.name().to_owned()),
            ..WidgetInfo::labeled(
                WidgetType::Other,
                true,
                format!("Node {}", card.face.summary.title),
            )
        });
        if state.is_hovered && !canvas.response.context_menu_opened() {
            response.on_hover_ui_at_pointer(|ui| tooltip(ui, env, card, state));
        }
    }
}

fn tooltip(ui: &mut Ui, env: &Env, card: &Card, state: &CardState) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(&card.face.summary.title).font(widgets::theme::strong(BODY)));
        state.light.into_iter().for_each(|light| drop(ui.weak(light.name())));
    });
    let spot = Spot::of(&card.graph, card.id);
    if let Some(why) =
        env.debugger.shown().why(&spot, card.runtime).filter(|_| env.debugger.tick() > 0)
    {
        unfolded(ui, &why, 0);
        ui.separator();
    }
    match &card.item().node {
        greenroom_engine::project::Node::Behavior(it) if !it.note.is_empty() => {
            widgets::hint(ui, &it.note)
        }
        _ => widgets::hint(ui, card.face.help),
    };
    for line in &card.face.summary.lines {
        ui.label(RichText::new(format!("{} {}", line.label, line.text).trim()).small());
    }
    if !card.graph.is_attached(card.id) {
        widgets::hint(ui, "Unattached: it is saved, but does not run. Drag it onto a node.");
    }
    card.problems.iter().for_each(|problem| messages::note(ui, problem));
}

/// A line at the foot of the canvas, where it is not plain what to do.
fn advise(canvas: &Canvas, env: &Env, diagram: &Diagram) {
    let advice = match &env.focus.view_as {
        Some(actor) if diagram.is_unreached => format!("{actor} never runs this file."),
        _ if diagram.cards.len() == 1 && diagram.cards[0].hidden == 0 => {
            let graph = &diagram.cards[0].graph;
            let lineage = graph.actor.as_ref().and(env.document.project().lineage_of(graph.name()));
            match lineage.and_then(|it| it.giver("run")).filter(|(_, it)| it.run.is_some()) {
                Some((file, _)) => {
                    format!("It runs what {} runs. Press A to give it its own.", file.name())
                }
                None => {
                    "Press A, or drag from the dot below the node, to add what it runs.".to_owned()
                }
            }
        }
        _ => return,
    };
    let at = Rect::center_bottom(&canvas.view) - vec2(0.0, 20.0 / canvas.zoom);
    let font = FontId::proportional(BODY / canvas.zoom);
    canvas.text(
        at,
        Align2::CENTER_CENTER,
        font,
        canvas.view.width(),
        &[(&advice, canvas.colors.weak)],
    );
}

fn context_menu(ui: &mut Ui, env: &mut Env) {
    use MenuCommand::*;
    let groups: [&[MenuCommand]; 6] = [
        &[AddNode, AddNonBlocking],
        &[Cut, Copy, Paste, Duplicate, Delete],
        &[Breakpoint],
        &[Rename, FindUsages],
        &[Wrap, Extract, Inline, Detach],
        &[Collapse, Comment, Tidy],
    ];
    let applying = |group: &[MenuCommand]| {
        group.iter().copied().filter(|menu_command| menu_command.applies(env)).collect::<Vec<_>>()
    };
    let groups: Vec<_> =
        groups.into_iter().map(applying).filter(|group| !group.is_empty()).collect();
    env.menu(ui, &groups);
}
