//! Turns clicks and drags on the canvas into commands. A drag edits once, when it is let go.

use std::collections::HashSet;

use egui::{CursorIcon, DragAndDrop, Key, PointerButton, Pos2, Rect, Stroke, StrokeKind, Vec2};
use greenroom_engine::NodeId;
use greenroom_engine::project::{Kind, Node, Transition};

use super::canvas::{Camera, Canvas};
use super::diagram::{Arrangement, Diagram};
use super::hit::{Hit, Slot, free_place};
use super::paint::CardState;
use crate::commands::{Command, Env, Part};
use crate::document::{Edit, ItemId, Place, TreeEdit, stem};
use crate::panels::common::DraggedFile;
use crate::panels::inspector::guesses;

/// A drag with the primary button, by what it began on.
#[derive(Clone, Copy)]
pub(crate) struct Drag {
    hit: Hit,
    from: Pos2,
}

pub(crate) struct Gestures<'a, 'e> {
    pub env: &'a mut Env<'e>,
    pub canvas: &'a Canvas,
    pub diagram: &'a Diagram,
    pub camera: &'a mut Camera,
    pub drag: &'a mut Option<Drag>,
    pub folded: &'a mut HashSet<NodeId>,
    pub states: &'a mut [CardState],
}

/// What is drawn over the cards during a drag.
#[derive(Default)]
pub(crate) struct Overlay {
    line: Option<[Pos2; 2]>,
    mark: Option<Rect>,
    marquee: Option<Rect>,
}

impl Overlay {
    pub(crate) fn paint(&self, canvas: &Canvas) {
        let (painter, accent) = (&canvas.painter, canvas.colors.accent);
        let stroke = Stroke::new(2.0 / canvas.zoom, accent);
        if let Some([from, to]) = self.line {
            painter.line_segment([from, to], stroke);
            painter.circle_filled(to, 4.0 / canvas.zoom, accent);
        }
        if let Some(mark) = self.mark {
            painter.rect(mark, 9.0, accent.gamma_multiply(0.15), stroke, StrokeKind::Outside);
        }
        if let Some(marquee) = self.marquee {
            painter.rect(
                marquee,
                0.0,
                accent.gamma_multiply(0.1),
                (stroke.width / 2.0, accent),
                StrokeKind::Inside,
            );
        }
    }
}

impl Gestures<'_, '_> {
    pub(crate) fn handle(&mut self) -> Overlay {
        let response = &self.canvas.response;
        let Some(pointer) = self.canvas.pointer() else { return Overlay::default() };
        if response.drag_started_by(PointerButton::Primary) {
            let origin = response.ctx.input(|input| input.pointer.press_origin());
            let from = origin.map_or(pointer, |origin| self.canvas.from_window * origin);
            let hit = self.diagram.hit(from);
            *self.drag = Some(Drag { hit, from });
            match hit {
                Hit::Card(card) if !self.states[card].is_selected => self.select(card, false),
                _ => {}
            }
            return Overlay::default();
        }
        let is_over = !response.dragged() && !response.drag_stopped();
        if is_over || response.ctx.input(|input| input.key_pressed(Key::Escape)) {
            *self.drag = None;
        }
        if let Some(drag) = *self.drag {
            self.follow_edge(pointer);
            return self.continue_drag(drag, pointer, response.drag_stopped());
        }
        if response.contains_pointer()
            && DragAndDrop::has_payload_of_type::<DraggedFile>(&response.ctx)
        {
            return self.receive_file(pointer);
        }
        if response.hovered() {
            let hit = self.diagram.hit(pointer);
            hit.card().into_iter().for_each(|card| self.states[card].is_hovered = true);
            if matches!(hit, Hit::Socket { .. } | Hit::Knob(_)) {
                response.ctx.set_cursor_icon(CursorIcon::Crosshair);
            }
            self.click(hit, pointer);
        }
        Overlay::default()
    }

    fn path(&self) -> &str {
        &self.diagram.cards[0].graph.path
    }

    fn edit(&mut self, card: usize, edit: TreeEdit) {
        self.env.edit(Edit::tree(&self.diagram.cards[card].graph.path, edit));
    }

    fn ask_node(&mut self, card: usize, place: Place) {
        let path = self.diagram.cards[card].graph.path.clone();
        self.env.send(Command::AskNode {
            path,
            place,
            at: self.canvas.response.ctx.pointer_latest_pos(),
        });
    }

    fn is_extending(&self) -> bool {
        self.canvas.response.ctx.input(|input| input.modifiers.command || input.modifiers.shift)
    }

    fn selected_in(&self, path: &str) -> Vec<ItemId> {
        let selected =
            self.env.focus.items(self.env.document).filter(|(graph, _)| graph.path == path);
        selected.map(|(_, items)| items.to_vec()).unwrap_or_default()
    }

    fn select(&mut self, card: usize, toggle: bool) {
        let card = &self.diagram.cards[card];
        let mut items = if toggle { self.selected_in(&card.graph.path) } else { Vec::new() };
        match items.iter().position(|id| *id == card.id) {
            Some(position) => drop(items.remove(position)),
            None => items.push(card.id),
        }
        self.env.select(&card.graph.path, Part::Items(items));
    }

    fn click(&mut self, hit: Hit, at: Pos2) {
        let (response, diagram) = (&self.canvas.response, self.diagram);
        let is_menu = response.secondary_clicked();
        if !response.clicked() && !is_menu {
            return;
        }
        match hit {
            Hit::Card(card) if response.double_clicked() && self.states[card].is_selected => {
                self.enter(card)
            }
            Hit::Card(card) if is_menu && self.states[card].is_selected => {}
            Hit::Socket { card, non_blocking } if !is_menu => {
                self.ask_node(
                    card,
                    diagram.place_below(card, non_blocking, Pos2::new(f32::MAX, f32::MAX)),
                );
            }
            Hit::Fold(card) => self.unfold(card),
            Hit::Card(card) | Hit::Knob(card) | Hit::Socket { card, .. } => {
                self.select(card, self.is_extending())
            }
            Hit::Arrow(index) => {
                let (arrow, card) =
                    (&diagram.arrows[index], &diagram.cards[diagram.arrows[index].machine]);
                self.env.select(
                    &card.graph.path,
                    Part::Transition { machine: card.id, index: arrow.index },
                );
            }
            Hit::Frame(index) => self
                .env
                .select(&diagram.cards[0].graph.path, Part::Frame(diagram.frames[index].index)),
            Hit::Nothing if response.double_clicked() => self.ask_node(0, free_place(at)),
            Hit::Nothing => self.env.select(&diagram.cards[0].graph.path, Part::Items(Vec::new())),
        }
    }

    fn unfold(&mut self, index: usize) {
        let card = &self.diagram.cards[index];
        if !card.runtime.is_some_and(|node| self.folded.remove(&node)) {
            self.edit(index, TreeEdit::Collapse { items: vec![card.id], collapsed: false });
        }
    }

    /// Opens the file of a `Use`. Where that is expanded in place, folds it instead.
    fn enter(&mut self, index: usize) {
        let card = &self.diagram.cards[index];
        if let Some(path) = card.running_file(self.env.debugger) {
            return self.env.send(Command::Enter(path.to_owned()));
        }
        let Node::Use(call) = &card.item().node else { return };
        if let Some(node) = card.runtime {
            if !self.folded.remove(&node) {
                self.folded.insert(node);
            }
            return;
        }
        let document = self.env.document;
        let running = self
            .env
            .debugger
            .agent()
            .and_then(|it| it.file_of_use(&card.graph.path, &card.item().address));
        let meanings = document.index().meanings(&call.alias);
        let mut files = [call.alias.as_str()].into_iter().chain(meanings);
        if let Some(path) = running.or_else(|| {
            files.find_map(|name| document.path_of(Kind::Behavior, name)).map(str::to_owned)
        }) {
            self.env.send(Command::Enter(path.to_owned()));
        }
    }

    /// Pans while something is dragged past the edge of the view.
    fn follow_edge(&mut self, pointer: Pos2) {
        let beyond = pointer - self.canvas.view.clamp(pointer);
        if beyond != Vec2::ZERO {
            let limit = Vec2::splat(14.0 / self.canvas.zoom);
            self.camera.pan((beyond * 0.2).clamp(-limit, limit));
            self.canvas.response.ctx.request_repaint();
        }
    }

    fn continue_drag(&mut self, Drag { hit, from }: Drag, to: Pos2, is_released: bool) -> Overlay {
        let diagram = self.diagram;
        if hit.card().is_some_and(|card| card >= diagram.cards.len()) {
            return Overlay::default();
        }
        let target = diagram.hit(to).card();
        match hit {
            Hit::Card(card) | Hit::Fold(card) => {
                return self.drag_cards(card, to - from, to, is_released);
            }
            Hit::Socket { card, non_blocking } if is_released => {
                self.drop_wire(card, non_blocking, target, to)
            }
            Hit::Knob(card) if is_released => {
                if let Some((machine, target)) = diagram.cards[card].parent.zip(target) {
                    self.connect(machine, Some(card), target);
                }
            }
            Hit::Socket { .. } | Hit::Knob(_) => {
                let mark = target
                    .filter(|it| Some(*it) != hit.card())
                    .map(|it| diagram.cards[it].rect.expand(4.0));
                return Overlay { line: Some([from, to]), mark, marquee: None };
            }
            _ => return self.box_select(Rect::from_two_pos(from, to), is_released),
        }
        Overlay::default()
    }

    fn box_select(&mut self, marquee: Rect, is_released: bool) -> Overlay {
        let path = self.path().to_owned();
        let mut items = if self.is_extending() { self.selected_in(&path) } else { Vec::new() };
        for (card, state) in self.diagram.cards.iter().zip(self.states.iter_mut()) {
            state.is_selected = card.graph.path == path
                && (marquee.intersects(card.rect) || items.contains(&card.id));
            if state.is_selected && !items.contains(&card.id) {
                items.push(card.id);
            }
        }
        if is_released {
            self.env.select(&path, Part::Items(items));
        }
        Overlay { marquee: (!is_released).then_some(marquee), ..Overlay::default() }
    }

    fn drag_cards(
        &mut self,
        grabbed: usize,
        by: Vec2,
        pointer: Pos2,
        is_released: bool,
    ) -> Overlay {
        let cards = &self.diagram.cards;
        let graph = &cards[grabbed].graph;
        let items = self.selected_in(&graph.path);
        for (index, card) in cards.iter().enumerate() {
            let follows = card.parent.is_some_and(|parent| self.states[parent].shift.is_some());
            self.states[index].shift = (follows || self.states[index].is_selected).then_some(by);
        }
        let is_candidate = |index: usize| {
            self.states[index].shift.is_none() && cards[index].graph.path == graph.path
        };
        let slot = self
            .diagram
            .slot(pointer, is_candidate)
            .filter(|it| graph.check_place(&items, it.place).is_ok());
        match slot {
            _ if !is_released => {
                return Overlay { mark: slot.map(|slot| slot.mark), ..Overlay::default() };
            }
            Some(Slot { place, .. }) => self.edit(grabbed, TreeEdit::Move { items, place }),
            None => {
                self.camera.is_automatic = false;
                self.edit(grabbed, TreeEdit::Shift { items, by: (by.x as i32, by.y as i32) });
            }
        }
        Overlay::default()
    }

    fn drop_wire(&mut self, parent: usize, non_blocking: bool, target: Option<usize>, at: Pos2) {
        let cards = &self.diagram.cards;
        let place = self.diagram.place_below(parent, non_blocking, at);
        let is_machine = matches!(cards[parent].arrangement, Arrangement::Machine { .. });
        match target {
            None => self.ask_node(parent, place),
            Some(state) if is_machine && cards[state].parent == Some(parent) => {
                self.connect(parent, None, state)
            }
            Some(child)
                if child != parent && cards[child].graph.path == cards[parent].graph.path =>
            {
                self.edit(parent, TreeEdit::Move { items: vec![cards[child].id], place });
            }
            Some(_) => {}
        }
    }

    /// Adds a transition between two states of a machine, or from any state.
    fn connect(&mut self, machine: usize, from: Option<usize>, to: usize) {
        let cards = &self.diagram.cards;
        let name = |state: usize| cards[state].item().node.state_name().map(str::to_owned);
        let Node::States(mut states) = cards[machine].item().node.clone() else { return };
        let Some(target) =
            name(to).filter(|_| cards[to].parent == Some(machine) && from != Some(to))
        else {
            return;
        };
        let mut transition = Transition::default();
        (transition.from, transition.to) = (from.and_then(name), target);
        let (item, index) = (cards[machine].id, states.transitions.len());
        states.transitions.push(transition);
        self.edit(machine, TreeEdit::Set { item, node: Node::States(states) });
        self.env.select(&cards[machine].graph.path, Part::Transition { machine: item, index });
    }

    /// A behavior from a list becomes a `Use`, and a precondition becomes a condition.
    fn receive_file(&mut self, at: Pos2) -> Overlay {
        let (response, diagram, document) =
            (&self.canvas.response, self.diagram, self.env.document);
        let Some(file) = response.dnd_hover_payload::<DraggedFile>() else {
            return Overlay::default();
        };
        let (card, edit, mark) = match (Kind::of(&file.0), diagram.hit(at).card()) {
            (Some(Kind::Behavior), _) => {
                let slot = diagram.slot(at, |_| true);
                let (card, place) =
                    slot.as_ref().map_or((0, free_place(at)), |slot| (slot.card, slot.place));
                let nodes =
                    vec![guesses::use_of(document, &diagram.cards[card].graph, stem(&file.0))];
                (card, TreeEdit::Add { nodes, place }, slot.map(|slot| slot.mark))
            }
            (Some(Kind::Precondition), Some(index)) => {
                let card = &diagram.cards[index];
                let condition = guesses::call_of(document, &card.graph, &file.0);
                (
                    index,
                    TreeEdit::AddCondition { item: card.id, condition },
                    Some(card.rect.expand(4.0)),
                )
            }
            _ => return Overlay::default(),
        };
        if response.dnd_release_payload::<DraggedFile>().is_some() {
            self.edit(card, edit);
        }
        Overlay { mark, ..Overlay::default() }
    }
}
