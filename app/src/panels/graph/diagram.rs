//! A file's canvas as plain geometry: cards, arrows and frames. Built once for each change.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use egui::{Pos2, Rect, pos2, vec2};
use greenroom_engine::project::{Capacity, Content, Kind, Node};
use greenroom_engine::{NodeId, Problem, Program};

use super::face::{Face, LINE_LETTER, describe_transition};
use super::tidy::{self, LANE_HEIGHT};
use crate::debugger::Debugger;
use crate::document::{Document, GraphDocument, Item, ItemId, stem};

pub(crate) const FRAME_TITLE_HEIGHT: f32 = 22.0;

/// How a card's children are arranged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrangement {
    Row,
    /// Acts, from the goal down.
    Ladder,
    /// States, with a lane above them for each transition.
    Machine {
        lanes: usize,
    },
}

pub(crate) struct Card {
    pub graph: Rc<GraphDocument>,
    pub id: ItemId,
    pub face: Face,
    pub rect: Rect,
    /// The card with all below it.
    pub branch_rect: Rect,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub arrangement: Arrangement,
    pub rank: Option<usize>,
    /// The node of the viewed actor's tree.
    pub runtime: Option<NodeId>,
    /// Unattached, or removed for the viewed actor.
    pub is_dormant: bool,
    /// Nodes that are collapsed into it.
    pub hidden: usize,
    pub problems: Vec<Problem>,
}

impl Card {
    pub(crate) fn item(&self) -> &Item {
        &self.graph[self.id]
    }

    pub(crate) fn is(&self, path: &str, id: ItemId) -> bool {
        self.id == id && self.graph.path == path
    }

    /// For a `Jobs` or `Satisfy`, the file that it is running for the selected agent.
    pub(crate) fn running_file(&self, debugger: &Debugger) -> Option<String> {
        let chooses_late = matches!(self.item().node, Node::Jobs(_) | Node::Satisfy(_));
        chooses_late
            .then(|| debugger.agent()?.file_run_by(&self.graph.path, &self.item().address))?
    }

    pub(crate) fn is_actor(&self) -> bool {
        self.id == GraphDocument::ROOT && self.graph.actor.is_some()
    }

    /// Where wires to its children start.
    pub(crate) fn socket(&self) -> Option<Pos2> {
        (self.item().node.capacity() != Capacity::None).then(|| self.rect.center_bottom())
    }

    /// Where wires to its non-blocking children start.
    pub(crate) fn side_socket(&self) -> Option<Pos2> {
        (matches!(self.item().node, Node::Behavior(_)) && !self.is_actor())
            .then(|| self.rect.right_center())
    }
}

/// A transition.
pub(crate) struct Arrow {
    pub machine: usize,
    pub index: usize,
    pub points: Vec<Pos2>,
    pub from_any: bool,
    pub label: String,
    pub label_rect: Rect,
}

pub(crate) struct CommentFrame {
    pub index: usize,
    pub text: String,
    pub rect: Rect,
}

/// Cards are in reading order, so a parent comes before its children.
pub(crate) struct Diagram {
    pub cards: Vec<Card>,
    pub arrows: Vec<Arrow>,
    pub frames: Vec<CommentFrame>,
    pub bounds: Rect,
    /// The viewed actor never reaches this file.
    pub is_unreached: bool,
}

/// An actor's tree, from the node that the file became there.
pub(crate) struct Viewpoint<'a> {
    pub program: &'a Program,
    pub actor: &'a str,
    /// `Use` nodes that stay closed.
    pub folded: &'a HashSet<NodeId>,
    /// Of several uses of the file, one of these is shown.
    pub preferred: &'a [NodeId],
}

impl Diagram {
    pub(crate) fn new(
        document: &Document,
        graph: &Rc<GraphDocument>,
        viewpoint: Option<&Viewpoint>,
    ) -> Self {
        let mut builder = Builder { document, viewpoint, cards: Vec::new() };
        let entry = viewpoint.and_then(|viewpoint| viewpoint.entry(graph));
        for root in &graph.roots {
            builder.add(graph, *root, None, entry.clone().filter(|_| *root == GraphDocument::ROOT));
        }
        let mut cards = builder.cards;
        attach_problems(document, &mut cards);
        cards.iter_mut().for_each(|card| card.face.typeset());
        tidy::arrange(&mut cards);
        let arrows: Vec<_> = (0..cards.len()).flat_map(|machine| arrows(&cards, machine)).collect();
        let frames = comment_frames(graph, &cards);
        let rects =
            cards.iter().map(|card| card.branch_rect).chain(frames.iter().map(|it| it.rect));
        let bounds =
            rects.chain(arrows.iter().map(|it| it.label_rect)).fold(Rect::NOTHING, Rect::union);
        Self { cards, arrows, frames, bounds, is_unreached: viewpoint.is_some() && entry.is_none() }
    }

    pub(crate) fn find(&self, path: &str, id: ItemId) -> Option<usize> {
        self.cards.iter().position(|card| card.is(path, id))
    }

    /// How the card's parent arranges it.
    pub(crate) fn arrangement_of(&self, card: &Card) -> Arrangement {
        card.parent.map_or(Arrangement::Row, |parent| self.cards[parent].arrangement)
    }

    /// Where a state's transitions are dragged from.
    pub(crate) fn knob(&self, card: &Card) -> Option<Pos2> {
        matches!(self.arrangement_of(card), Arrangement::Machine { .. })
            .then(|| card.rect.center_top())
    }
}

/// An item's counterpart in the viewed actor's tree.
#[derive(Clone)]
struct Running {
    node: Option<NodeId>,
    children: Vec<NodeId>,
}

impl Viewpoint<'_> {
    fn entry(&self, graph: &GraphDocument) -> Option<Running> {
        let mut nodes = self.program.nodes(self.program.actor(self.actor)?);
        if graph.actor.is_some() {
            let children = Vec::from_iter(nodes.next());
            return (graph.name() == self.actor).then_some(Running { node: None, children });
        }
        let uses = nodes.filter(|id| self.program.node(*id).file() == Some(&graph.path));
        uses.min_by_key(|id| !self.preferred.contains(id)).map(|id| self.running(id))
    }

    fn running(&self, id: NodeId) -> Running {
        Running { node: Some(id), children: self.program.node(id).children().to_vec() }
    }
}

struct Builder<'a> {
    document: &'a Document,
    viewpoint: Option<&'a Viewpoint<'a>>,
    cards: Vec<Card>,
}

impl Builder<'_> {
    fn add(
        &mut self,
        graph: &Rc<GraphDocument>,
        id: ItemId,
        parent: Option<usize>,
        running: Option<Running>,
    ) -> usize {
        let (item, index) = (&graph[id], self.cards.len());
        let arrangement = match &item.node {
            Node::Acts(_) => Arrangement::Ladder,
            Node::States(machine) => Arrangement::Machine { lanes: machine.transitions.len() },
            _ => Arrangement::Row,
        };
        let mut card = Card {
            graph: Rc::clone(graph),
            id,
            face: Face::of(graph, id),
            rect: Rect::ZERO,
            branch_rect: Rect::ZERO,
            parent,
            children: Vec::new(),
            arrangement,
            rank: None,
            runtime: running.as_ref().and_then(|running| running.node),
            is_dormant: parent
                .map_or(id != GraphDocument::ROOT, |parent| self.cards[parent].is_dormant),
            hidden: 0,
            problems: Vec::new(),
        };
        if matches!(&item.node, Node::Code(it) if self.document.build().vocabulary().code_is_stand_in(&it.name))
        {
            card.face.summary.line("sandbox stand-in", "");
        }
        let expanded = self.resolve_use(&mut card);
        let is_folded = expanded.is_some()
            && self.viewpoint.zip(card.runtime).is_some_and(|(it, node)| it.folded.contains(&node));
        let (graph, id) = expanded.as_ref().map_or((graph, id), |file| (file, GraphDocument::ROOT));
        if is_folded || expanded.is_none() && item.placement.collapsed {
            card.hidden = graph.descendants(id).iter().filter(|below| **below != id).count();
        }
        let children = if card.hidden > 0 { &[][..] } else { &graph[id].children };
        self.cards.push(card);
        let is_list = graph[id].node.capacity() == Capacity::Many;
        for (position, child) in children.iter().enumerate() {
            let place = (graph.path.as_str(), &graph[*child].address);
            let below = self.viewpoint.zip(running.as_ref()).map(|(viewpoint, running)| {
                let mut nodes = running.children.iter();
                nodes
                    .find(|node| viewpoint.program.node(**node).written_at() == place)
                    .map(|it| viewpoint.running(*it))
            });
            let is_removed = matches!(below, Some(None));
            let added = self.add(graph, *child, Some(index), below.flatten());
            self.cards[added].rank = is_list.then_some(position + 1);
            if is_removed {
                self.mark_removed(added);
            }
            self.cards[index].children.push(added);
        }
        if matches!(item.node, Node::Jobs(_) | Node::Satisfy(_)) {
            self.add_possible_files(index, running);
        }
        index
    }

    /// The files that a `Jobs` or `Satisfy` may come to run for the viewed actor.
    fn add_possible_files(&mut self, parent: usize, running: Option<Running>) {
        let Some((viewpoint, running)) = self.viewpoint.zip(running) else { return };
        for node in running.children {
            if let Some(file) =
                viewpoint.program.node(node).file().and_then(|path| self.document.graph(path))
            {
                let added = self.add(
                    &file,
                    GraphDocument::ROOT,
                    Some(parent),
                    Some(viewpoint.running(node)),
                );
                self.cards[parent].children.push(added);
            }
        }
    }

    /// Shows on a `Use` what its file asks for. Returns that file if it is to be expanded in place.
    fn resolve_use(&self, card: &mut Card) -> Option<Rc<GraphDocument>> {
        let graph = Rc::clone(&card.graph);
        let Node::Use(call) = &graph[card.id].node else { return None };
        let is_act =
            card.parent.is_some_and(|it| self.cards[it].arrangement == Arrangement::Ladder);
        let Some((viewpoint, node)) = self.viewpoint.zip(card.runtime) else {
            let file = self.document.find(Kind::Behavior, &call.alias);
            if let Some(Content::Behavior(top)) = file.and_then(|file| file.content()) {
                card.face.summary.conditions(top, is_act);
            }
            return None;
        };
        let view = viewpoint.program.node(node);
        let file = self.document.graph(view.file()?)?;
        if let Some((decider, _)) = view.decided_by() {
            card.face.summary.title = format!("{} → {}", call.alias, file.name());
            card.face.summary.line("by", describe_decider(decider));
        }
        card.face.summary.rules(file.top()?, is_act);
        Some(file)
    }

    fn mark_removed(&mut self, first: usize) {
        self.cards[first..].iter_mut().for_each(|card| card.is_dormant = true);
        let actor = self.viewpoint.map_or("", |viewpoint| viewpoint.actor);
        self.cards[first].face.summary.line("removed", format!("for {actor}"));
    }
}

fn describe_decider(path: &str) -> String {
    let role = if Kind::of(path) == Some(Kind::Aliases) { "the map" } else { "an override in" };
    format!("{role} {}", stem(path))
}

/// A problem inside a collapsed branch shows on the card that hides it.
fn attach_problems(document: &Document, cards: &mut [Card]) {
    let graphs: HashMap<_, _> =
        cards.iter().map(|it| (it.graph.path.clone(), Rc::clone(&it.graph))).collect();
    for problem in document.build().problems() {
        let Some(graph) = graphs.get(&problem.path) else { continue };
        let mut holders = graph.ancestors(graph.item_at(&problem.address));
        if let Some(index) =
            holders.find_map(|id| cards.iter().position(|card| card.is(&graph.path, id)))
        {
            cards[index].problems.push(problem.clone());
        }
    }
}

/// Each transition has a lane of its own above the states, so that no label hides another.
fn arrows(cards: &[Card], machine: usize) -> Vec<Arrow> {
    let Node::States(states) = &cards[machine].item().node else { return Vec::new() };
    let all = || cards[machine].children.iter().map(|index| &cards[*index]);
    let named = |name: &str| all().find(|card| card.item().node.state_name() == Some(name));
    let state =
        |end: &str| greenroom_engine::project::Transition::split(end, named).map(|(card, ..)| card);
    let floor = all().map(|card| card.rect.top()).fold(f32::INFINITY, f32::min) - 26.0;
    // Arrows arrive left of a state's knob and leave right of it, spread out.
    let mut used = HashMap::<(ItemId, bool), f32>::new();
    let mut foot = |card: &Card, leaves: bool| {
        let distance = *used.entry((card.id, leaves)).and_modify(|it| *it += 9.0).or_insert(14.0);
        let distance = distance.min(card.rect.width() / 2.0 - 12.0);
        card.rect.center_top() + vec2(if leaves { distance } else { -distance }, 0.0)
    };
    let arrows = states.transitions.iter().enumerate().filter_map(|(index, transition)| {
        let y = floor - LANE_HEIGHT * index as f32;
        let end = foot(state(&transition.to)?, false);
        let label = describe_transition(transition);
        let width = (label.chars().count() as f32 * LINE_LETTER + 14.0).min(200.0);
        let mut points = match &transition.from {
            Some(from) => {
                let start = foot(state(from)?, true);
                vec![start, pos2(start.x, y)]
            }
            None => {
                let side = if end.x < cards[machine].rect.center().x { 1.0 } else { -1.0 };
                vec![pos2(end.x + side * (width + 44.0), y)]
            }
        };
        let middle = pos2((points[0].x + end.x) / 2.0, y);
        points.extend([pos2(end.x, y), end]);
        let label_rect = Rect::from_center_size(middle, vec2(width, 18.0));
        Some(Arrow {
            machine,
            index,
            points,
            from_any: transition.from.is_none(),
            label,
            label_rect,
        })
    });
    arrows.collect()
}

fn comment_frames(graph: &GraphDocument, cards: &[Card]) -> Vec<CommentFrame> {
    let frames = graph.frames.iter().enumerate().filter_map(|(index, frame)| {
        let inside =
            cards.iter().filter(|it| it.graph.path == graph.path && frame.around.contains(&it.id));
        let mut rect = inside.map(|card| card.branch_rect).reduce(Rect::union)?.expand(10.0);
        rect.min.y -= FRAME_TITLE_HEIGHT;
        Some(CommentFrame { index, text: frame.text.clone(), rect })
    });
    frames.collect()
}
