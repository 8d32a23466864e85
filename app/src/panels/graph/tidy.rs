//! Lays cards out as a top-down tree in which siblings keep their order and branches nestle.

use egui::{Rangef, Rect, Vec2, vec2};

use super::diagram::{Arrangement, Card, FRAME_TITLE_HEIGHT};
use crate::document::GraphDocument;

pub(crate) const LANE_HEIGHT: f32 = 22.0;
/// From a ladder's rails to its acts.
pub(crate) const RUNG_LENGTH: f32 = 38.0;
pub(crate) const MACHINE_MARGIN: f32 = 26.0;
const SIBLING_GAP: f32 = 18.0;
const ONLY_CHILD_GAP: f32 = 20.0;
pub(crate) const LEVEL_GAP: f32 = 42.0;
const FRAME_MARGIN: f32 = 10.0;
const BAND_HEIGHT: f32 = 16.0;
/// A layout file may hold any offset at all.
const FARTHEST: Vec2 = Vec2::splat(100_000.0);

/// How far a branch reaches left and right of its top's centre, band by band from there down.
#[derive(Default)]
struct Outline(Vec<Rangef>);

impl Outline {
    fn cover(&mut self, x: Rangef, top: f32, bottom: f32) {
        let bands = (top.max(0.0) / BAND_HEIGHT) as usize..(bottom / BAND_HEIGHT).ceil() as usize;
        self.0.resize(self.0.len().max(bands.end), Rangef::NOTHING);
        for band in self.0.iter_mut().take(bands.end).skip(bands.start) {
            *band = Rangef::new(band.min.min(x.min), band.max.max(x.max));
        }
    }

    fn merge(&mut self, other: &Self, by: Vec2) {
        for (index, band) in other.0.iter().enumerate() {
            let top = by.y + index as f32 * BAND_HEIGHT;
            self.cover(Rangef::new(band.min + by.x, band.max + by.x), top, top + BAND_HEIGHT);
        }
    }

    /// How far right `other` must go to keep clear of this.
    fn clearance(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(ours, theirs)| ours.max - theirs.min).fold(0.0, f32::max)
    }

    fn span(&self) -> Rangef {
        self.0
            .iter()
            .fold(Rangef::NOTHING, |all, it| Rangef::new(all.min.min(it.min), all.max.max(it.max)))
    }

    fn height(&self) -> f32 {
        self.0.len() as f32 * BAND_HEIGHT
    }

    /// Claims the whole bounding box, for a branch that has a border drawn round it.
    fn square_off(&mut self, margin: f32) {
        self.cover(self.span().expand(margin), 0.0, self.height() + margin);
    }
}

/// Sets every card's rectangles. Parents must come before their children.
pub(crate) fn arrange(cards: &mut [Card]) {
    let mut outlines: Vec<Outline> = cards.iter().map(|_| Outline::default()).collect();
    let mut from_parent = vec![Vec2::ZERO; cards.len()];
    for (index, card) in cards.iter().enumerate().rev() {
        let size = card.face.size;
        let below: Vec<_> =
            card.children.iter().map(|it| std::mem::take(&mut outlines[*it])).collect();
        let top = size.y + gap_below(cards, card);
        let places = match card.arrangement {
            Arrangement::Ladder => ladder(&below, top),
            _ => row(cards, card, &below, top),
        };
        let outline = &mut outlines[index];
        outline.cover(Rangef::new(-size.x / 2.0, size.x / 2.0), 0.0, size.y);
        for ((child, branch), place) in card.children.iter().zip(&below).zip(places) {
            from_parent[*child] = place;
            outline.cover(Rangef::new(place.x.min(-8.0), place.x.max(8.0)), size.y, place.y);
            if cards[*child].item().non_blocking {
                outline.cover(Rangef::point(place.x), 0.0, size.y);
            }
            outline.merge(branch, place);
        }
        if matches!(card.arrangement, Arrangement::Machine { .. }) {
            outline.square_off(MACHINE_MARGIN);
        }
        if is_framed(card) {
            outline.square_off(FRAME_MARGIN);
        }
    }
    for index in 0..cards.len() {
        let card = &cards[index];
        let (x, y) = card.item().placement.offset;
        let origin = card.parent.map_or(egui::Pos2::ZERO, |parent| cards[parent].rect.center_top());
        let (top, size) = (
            origin
                + from_parent[index].round()
                + vec2(x as f32, y as f32).clamp(-FARTHEST, FARTHEST),
            card.face.size,
        );
        cards[index].rect = Rect::from_min_size(top - vec2(size.x / 2.0, 0.0), size);
    }
    for index in (0..cards.len()).rev() {
        let card = &cards[index];
        let all = card
            .children
            .iter()
            .map(|child| cards[*child].branch_rect)
            .fold(card.rect, Rect::union);
        let is_machine =
            matches!(card.arrangement, Arrangement::Machine { .. }) && !card.children.is_empty();
        let margin = vec2(MACHINE_MARGIN, MACHINE_MARGIN / 2.0) * f32::from(u8::from(is_machine));
        cards[index].branch_rect =
            Rect::from_min_max(all.min - vec2(margin.x, 0.0), all.max + margin);
    }
}

fn is_framed(card: &Card) -> bool {
    let graph: &GraphDocument = &card.graph;
    graph.frames.iter().any(|frame| frame.around.contains(&card.id))
}

fn gap_below(cards: &[Card], card: &Card) -> f32 {
    let has_frame = card.children.iter().any(|child| is_framed(&cards[*child]));
    let main_children = card.children.iter().filter(|it| !cards[**it].item().non_blocking).count();
    let gap = match card.arrangement {
        Arrangement::Machine { lanes } => 30.0 + LANE_HEIGHT * lanes as f32,
        Arrangement::Row if main_children > 1 => LEVEL_GAP,
        _ => ONLY_CHILD_GAP,
    };
    gap + if has_frame { FRAME_TITLE_HEIGHT + FRAME_MARGIN } else { 0.0 }
}

/// Side by side, centred below the parent. Non-blocking children hang off to its right.
fn row(cards: &[Card], parent: &Card, branches: &[Outline], top: f32) -> Vec<Vec2> {
    let is_machine = matches!(parent.arrangement, Arrangement::Machine { .. });
    let gap = if is_machine { 3.0 * SIBLING_GAP } else { SIBLING_GAP };
    let (mut taken, mut xs) = (Outline::default(), Vec::new());
    let mut last_main = 0.0;
    for (child, branch) in parent.children.iter().zip(branches) {
        let mut x = if xs.is_empty() { 0.0 } else { taken.clearance(branch) + gap };
        if cards[*child].item().non_blocking {
            x = x.max(parent.face.size.x / 2.0 + 2.0 * SIBLING_GAP);
        } else {
            last_main = x;
        }
        taken.merge(branch, vec2(x, 0.0));
        xs.push(x);
    }
    // A wire that is nearly straight looks like a mistake.
    let middle = xs
        .iter()
        .copied()
        .find(|x: &f32| (x - last_main / 2.0).abs() < 2.0 * SIBLING_GAP)
        .unwrap_or(last_main / 2.0);
    xs.into_iter().map(|x| vec2(x - middle, top)).collect()
}

/// One below the other, right of the rails.
fn ladder(branches: &[Outline], mut top: f32) -> Vec<Vec2> {
    let place = |branch: &Outline| {
        let place = vec2(RUNG_LENGTH - branch.span().min, top);
        top += branch.height() + ONLY_CHILD_GAP / 2.0;
        place
    };
    branches.iter().map(place).collect()
}
