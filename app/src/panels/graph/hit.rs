//! What lies under the pointer, and where a drop there would go.

use egui::{Pos2, Rect, vec2};
use greenroom_engine::project::Capacity;

use super::diagram::{Arrangement, Card, Diagram, FRAME_TITLE_HEIGHT};
use super::paint::fold_badge;
use crate::document::Place;

const SOCKET_REACH: f32 = 8.0;
/// How far beside a card a drop still counts as next to it.
const SLOT_REACH: f32 = 56.0;

/// Cards, arrows and frames are given by their index in the diagram.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hit {
    Card(usize),
    Socket { card: usize, non_blocking: bool },
    Knob(usize),
    Fold(usize),
    Arrow(usize),
    Frame(usize),
    Nothing,
}

impl Hit {
    pub(crate) fn card(self) -> Option<usize> {
        match self {
            Self::Card(card) | Self::Socket { card, .. } | Self::Knob(card) | Self::Fold(card) => {
                Some(card)
            }
            _ => None,
        }
    }
}

/// A place in the tree, and the mark that shows it.
pub(crate) struct Slot {
    pub card: usize,
    pub place: Place,
    pub mark: Rect,
}

impl Diagram {
    pub(crate) fn hit(&self, at: Pos2) -> Hit {
        let near =
            |point: Option<Pos2>| point.is_some_and(|point| point.distance(at) <= SOCKET_REACH);
        let on_card = |(index, card): (usize, &Card)| match () {
            () if !card.rect.expand(2.0 * SOCKET_REACH).contains(at) => None,
            () if card.hidden > 0 && fold_badge(card.rect).contains(at) => Some(Hit::Fold(index)),
            () if near(card.socket()) => Some(Hit::Socket { card: index, non_blocking: false }),
            () if near(card.side_socket()) => Some(Hit::Socket { card: index, non_blocking: true }),
            () if near(self.knob(card)) => Some(Hit::Knob(index)),
            () => card.rect.contains(at).then_some(Hit::Card(index)),
        };
        let label = || self.arrows.iter().position(|arrow| arrow.label_rect.contains(at));
        let on_line = |ends: &[Pos2]| Rect::from_points(ends).expand(4.0).contains(at);
        let line = || self.arrows.iter().position(|arrow| arrow.points.windows(2).any(on_line));
        let title = |rect: Rect| rect.with_max_y(rect.top() + FRAME_TITLE_HEIGHT);
        (self.cards.iter().enumerate().rev().find_map(on_card))
            .or_else(|| label().or_else(line).map(Hit::Arrow))
            .or_else(|| {
                self.frames.iter().position(|it| title(it.rect).contains(at)).map(Hit::Frame)
            })
            .unwrap_or(Hit::Nothing)
    }

    /// The middle of a card means below it; its edges and their surroundings mean next to it.
    pub(crate) fn slot(&self, at: Pos2, is_candidate: impl Fn(usize) -> bool) -> Option<Slot> {
        let reach = |card: &Card| match self.arrangement_of(card) {
            Arrangement::Ladder => vec2(6.0, 20.0),
            _ => vec2(SLOT_REACH, 6.0),
        };
        let nearby = self.cards.iter().enumerate();
        let (index, card) = nearby
            .filter(|(index, card)| {
                card.rect.expand2(reach(card)).contains(at) && is_candidate(*index)
            })
            .min_by(|(_, a), (_, b)| {
                a.rect.distance_sq_to_pos(at).total_cmp(&b.rect.distance_sq_to_pos(at))
            })?;
        let rect = card.rect;
        let along = (at - rect.center()) / rect.size();
        let is_ladder = self.arrangement_of(card) == Arrangement::Ladder;
        let along = if is_ladder { along.y } else { along.x };
        let takes_children = rect.contains(at) && card.item().node.capacity() != Capacity::None;
        match card.graph.place_next_to(card.id, along > 0.0) {
            Some(place) if along.abs() > 0.3 || !takes_children => {
                let side = along.signum();
                let mark = if is_ladder {
                    Rect::from_center_size(
                        rect.center() + vec2(0.0, side * (rect.height() / 2.0 + 6.0)),
                        vec2(rect.width(), 2.0),
                    )
                } else {
                    Rect::from_center_size(
                        rect.center() + vec2(side * (rect.width() / 2.0 + 9.0), 0.0),
                        vec2(2.0, rect.height() + 12.0),
                    )
                };
                Some(Slot { card: index, place, mark })
            }
            _ => {
                let place = Place::Under { parent: card.id, position: usize::MAX };
                takes_children.then(|| Slot { card: index, place, mark: rect.expand(4.0) })
            }
        }
    }

    /// The place among a card's children that a wire let go at `at` points to.
    pub(crate) fn place_below(&self, parent: usize, non_blocking: bool, at: Pos2) -> Place {
        let card = &self.cards[parent];
        let is_before = |child: &&usize| {
            let centre = self.cards[**child].rect.center();
            if card.arrangement == Arrangement::Ladder { centre.y < at.y } else { centre.x < at.x }
        };
        let position = if card.hidden > 0 {
            usize::MAX
        } else {
            card.children.iter().filter(is_before).count()
        };
        let parent = card.id;
        if non_blocking {
            Place::Beside { parent, position }
        } else {
            Place::Under { parent, position }
        }
    }
}

/// The place of an unattached node whose top centre is at `at`.
pub(crate) fn free_place(at: Pos2) -> Place {
    Place::Free((at.x as i32, at.y as i32))
}
