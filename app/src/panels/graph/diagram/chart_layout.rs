//! Lays one machine out: its states, then its arrows, then the box round them.

use std::collections::HashMap;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use greenroom_engine::project::Node;

use super::card::{BUTTON, Shape};
use super::chart::{Arrow, Machine, Source, first_state, resolve};
use super::face::{LINE_LETTER, breadth, describe_transition};
use super::tidy::{Layout, distance};
use crate::panels::graph::geometry::{
    GAP, Link, Route, Router, STEP, Wanted, layered, separate, snapped,
};

const ANY_STATE: Vec2 = vec2(80.0, 30.0);
const ANY_STATE_IN_HEADER: Vec2 = vec2(42.0, 20.0);
const LABEL_HEIGHT: f32 = 19.0;
const WIDEST_LABEL: f32 = 240.0;
const EMPTY_MACHINE: Vec2 = vec2(220.0, 50.0);
const PADDING: f32 = 2.0 * STEP;

impl Layout<'_> {
    /// Its states must be laid out already.
    pub(super) fn machine(&mut self, card: usize) {
        let mut arrows = self.unrouted_arrows(card);
        let states = self.cards[card].children.clone();
        let has_any = arrows.iter().any(|it| it.from == Source::Any(card));
        let rects = self.place_states(card, &arrows, has_any);
        for (state, rect) in states.iter().zip(&rects) {
            self.from_parent[*state] = rect.center_top().to_vec2();
            self.cards[*state].at = rect.min.to_vec2() - self.overhangs[*state];
        }
        let any_state = rects.get(states.len()).copied();
        let start = first_state(self.cards, card).map(|it| {
            Rect::from_min_size(rects[it].min + vec2(STEP, -3.0 * STEP), vec2(2.0, 3.0) * STEP)
        });
        let mut content = rects.iter().chain(&start).fold(Rect::NOTHING, |all, it| all.union(*it));
        if states.is_empty() {
            content = Rect::from_min_size(Pos2::ZERO, EMPTY_MACHINE);
        }
        if !arrows.is_empty() {
            self.route(card, &mut arrows, content, any_state, start);
        }
        let content = arrows.iter().fold(content, |all, it| all.union(it.bounds));
        let content = Rect::from_min_max(
            (content.min / STEP).floor() * STEP,
            (content.max / STEP).ceil() * STEP,
        );
        let mut machine = Machine {
            card,
            holder: card,
            origin: Pos2::ZERO,
            any_state: any_state.unwrap_or(Rect::ZERO),
            any_at: any_state.map(|it| it.min.to_vec2()),
            add_button: Rect::ZERO,
            start,
        };
        let by = self.enclose(&mut machine, content.expand(PADDING));
        self.overhangs[machine.holder] = content.min.to_vec2();
        states.iter().for_each(|state| self.from_parent[*state] += by);
        arrows.iter_mut().for_each(|arrow| arrow.translate(by));
        self.machines.push(machine);
        self.arrows.append(&mut arrows);
    }

    /// One for each transition whose states exist. So far its label has only a size.
    fn unrouted_arrows(&self, machine: usize) -> Vec<Arrow> {
        let item = self.cards[machine].item();
        let Node::States(states) = &item.node else { return Vec::new() };
        let arrows = states.transitions.iter().enumerate().filter_map(|(index, transition)| {
            let (from, unseen_from) = match &transition.from {
                Some(from) => resolve(self.cards, machine, from)
                    .map(|(it, rest)| (Source::State(it), rest))?,
                None => (Source::Any(machine), None),
            };
            let (to, unseen_to) = resolve(self.cards, machine, &transition.to)?;
            let unseen = [unseen_from, unseen_to];
            let label = describe_transition(transition, &unseen);
            let width = Arrow::rank_width(index) + breadth(&label) * LINE_LETTER + 13.0;
            let size = vec2(width.min(WIDEST_LABEL), LABEL_HEIGHT);
            let route = Route { points: Vec::new(), label: Rect::from_min_size(Pos2::ZERO, size) };
            let (address, bounds) = (item.address.field("transitions").index(index), Rect::NOTHING);
            Some(Arrow {
                machine,
                index,
                address,
                from,
                to,
                unseen,
                label,
                route,
                bounds,
                problems: Vec::new(),
            })
        });
        arrows.collect()
    }

    /// The states' boxes, and after them that of any state if it has arrows.
    fn place_states(&self, machine: usize, arrows: &[Arrow], has_any: bool) -> Vec<Rect> {
        let (states, placement) =
            (&self.cards[machine].children, self.cards[machine].item().placement);
        let mut sizes = Vec::from_iter(states.iter().map(|it| self.cards[*it].branch_rect.size()));
        let given = |state: &usize| {
            Some(distance(self.cards[*state].item().placement.at?) + self.overhangs[*state])
        };
        let mut corners = Vec::from_iter(states.iter().map(given));
        if has_any {
            sizes.push(ANY_STATE);
            corners.push(placement.any_state.map(distance));
        }
        // Cards are in reading order, so the last state before one holds it.
        let state_of = |card: usize| states.partition_point(|state| *state <= card) - 1;
        let link = |arrow: &Arrow| Link {
            from: if let Source::State(card) = arrow.from { state_of(card) } else { states.len() },
            to: state_of(arrow.to),
            label: arrow.route.label.size(),
        };
        let links = Vec::from_iter(arrows.iter().map(link));
        if corners[..states.len()].iter().all(Option::is_none) {
            let offsets = states
                .iter()
                .map(|it| distance(self.cards[*it].item().placement.offset))
                .chain([Vec2::ZERO]);
            corners = layered(&sizes, &links)
                .into_iter()
                .zip(offsets)
                .map(|(it, by)| Some(it.to_vec2() + by))
                .collect();
        }
        let rect = |corner: Vec2, size| Rect::from_min_size(snapped(corner).to_pos2(), size);
        let known =
            corners.iter().zip(&sizes).filter_map(|(corner, size)| Some(rect((*corner)?, *size)));
        let taken = known.fold(Rect::NOTHING, Rect::union);
        // States that have no position yet line up below the others, and any state goes near its first target.
        let mut next = taken.left_bottom().to_vec2() + Vec2::Y * 2.0 * GAP;
        let mut rects = Vec::new();
        for (position, (corner, size)) in corners.into_iter().zip(sizes).enumerate() {
            let spare = || match position == states.len() {
                true => place_for_any_state(&rects, &links, taken),
                false => std::mem::replace(&mut next, Vec2::ZERO),
            };
            let placed = rect(corner.unwrap_or_else(spare), size);
            if corner.is_none() {
                next = placed.right_top().to_vec2() + Vec2::X * 2.0 * GAP;
            }
            rects.push(placed);
        }
        separate(&mut rects);
        rects
    }

    fn route(
        &self,
        machine: usize,
        arrows: &mut [Arrow],
        content: Rect,
        any_state: Option<Rect>,
        start: Option<Rect>,
    ) {
        let mut router = Router::new(content);
        // Where each card below the machine is, by its index less the machine's.
        let mut anchors = vec![Vec2::ZERO];
        for (index, card) in self.cards.iter().enumerate().skip(machine + 1) {
            let Some(parent) = card.parent.and_then(|it| it.checked_sub(machine)) else { break };
            let anchor = anchors[parent] + self.from_parent[index];
            anchors.push(anchor);
            if card.shape == Shape::Box {
                router.add_box(card.branch_rect.translate(anchor), index as u32);
            }
            router.add_obstacle(card.rect.translate(anchor));
        }
        let anchor = |card: usize| anchors.get(card.checked_sub(machine)?).copied();
        for (inner, anchor) in self.machines.iter().filter_map(|it| Some((it, anchor(it.card)?))) {
            inner
                .start
                .iter()
                .chain([&inner.any_state])
                .for_each(|it| router.add_obstacle(it.translate(anchor)));
        }
        for (inner, anchor) in self.arrows.iter().filter_map(|it| Some((it, anchor(it.machine)?))) {
            router.add_route(&inner.route.translated(anchor));
        }
        any_state.into_iter().chain(start).for_each(|rect| router.add_obstacle(rect));

        let outline = |card: usize| self.cards[card].outline().translate(anchors[card - machine]);
        let above = |card: usize| {
            let parents =
                std::iter::successors(self.cards[card].parent, |it| self.cards[*it].parent);
            parents.take_while(|it| *it > machine).map(|it| it as u32)
        };
        let pair =
            |arrow: &Arrow| (arrow.from.card().min(arrow.to), arrow.from.card().max(arrow.to));
        let mut between = HashMap::<_, Vec<usize>>::new();
        arrows.iter().for_each(|arrow| between.entry(pair(arrow)).or_default().push(arrow.index));
        let wanted = arrows.iter().map(|arrow| {
            let parallel = &between[&pair(arrow)];
            let lane = parallel.partition_point(|it| *it < arrow.index) as f32
                - (parallel.len() - 1) as f32 / 2.0;
            Wanted {
                from: if let Source::State(card) = arrow.from {
                    outline(card)
                } else {
                    any_state.unwrap_or(content)
                },
                to: outline(arrow.to),
                label: arrow.route.label.size(),
                open: above(arrow.from.card()).chain(above(arrow.to)).collect(),
                lane: lane * 3.0 * STEP,
            }
        });
        let routes = router.routes(&Vec::from_iter(wanted));
        for (arrow, route) in arrows.iter_mut().zip(routes) {
            (arrow.bounds, arrow.route) =
                (Rect::from_points(&route.points).union(route.label), route);
        }
    }

    /// Puts the header above `body`. Returns how far what is in the body moves.
    fn enclose(&mut self, machine: &mut Machine, body: Rect) -> Vec2 {
        let mut chips = Vec::new();
        while let (Shape::Chip, Some(parent)) =
            (self.cards[machine.holder].shape, self.cards[machine.holder].parent)
        {
            chips.push(std::mem::replace(&mut machine.holder, parent));
        }
        let buttons = chips.len() + 2;
        let any_width = if machine.any_at.is_none() { ANY_STATE_IN_HEADER.x + 4.0 } else { 0.0 };
        let by = self.make_box(machine.holder, body, buttons as f32 * BUTTON + any_width);
        // The states stay on the steps of the machine round this one.
        let left = self.cards[machine.holder].rect.left();
        let by = vec2(left + ((by.x - left) / STEP).floor() * STEP, by.y);
        machine.translate(by);
        let holder = &self.cards[machine.holder];
        machine.add_button = holder.button(buttons - 1);
        if machine.any_at.is_none() {
            let right = machine.add_button.left_center() - vec2(4.0, 0.0);
            let centre = pos2(right.x - ANY_STATE_IN_HEADER.x / 2.0, right.y);
            machine.any_state = Rect::from_center_size(centre, ANY_STATE_IN_HEADER);
        }
        for (position, chip) in chips.into_iter().enumerate() {
            let holder = &self.cards[machine.holder];
            (self.cards[chip].rect, self.cards[chip].branch_rect) =
                (holder.button(position + 1), holder.branch_rect);
        }
        by
    }
}

/// Left of its first target or above it, where there is room, and else above all `states`.
fn place_for_any_state(states: &[Rect], links: &[Link], taken: Rect) -> Vec2 {
    let above = |rect: Rect| rect.center_top() - vec2(ANY_STATE.x / 2.0, ANY_STATE.y + 2.0 * GAP);
    let near_target = links.iter().find(|it| it.from == states.len()).and_then(|link| {
        let target = states[link.to];
        let left = target.left_center() - vec2(ANY_STATE.x + link.label.x + GAP, ANY_STATE.y / 2.0);
        [left, above(target)].into_iter().find(|corner| {
            let way = Rect::from_min_size(*corner, ANY_STATE) | Rect::from_pos(target.center());
            states.iter().all(|it| *it == target || !it.intersects(way))
        })
    });
    near_target.unwrap_or(above(taken)).to_vec2()
}

impl Machine {
    pub(super) fn translate(&mut self, by: Vec2) {
        self.origin += by;
        let rects = [&mut self.any_state, &mut self.add_button].into_iter().chain(&mut self.start);
        rects.for_each(|rect| *rect = rect.translate(by));
    }
}

impl Arrow {
    pub(super) fn translate(&mut self, by: Vec2) {
        (self.route, self.bounds) = (self.route.translated(by), self.bounds.translate(by));
    }

    /// Of the part of a label that has the rank.
    pub(crate) fn rank_width(index: usize) -> f32 {
        LABEL_HEIGHT + 8.0 * (index + 1).ilog10() as f32
    }
}
