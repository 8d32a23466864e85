//! What the selection and the debugger say of each card and arrow in this frame.

use std::collections::HashSet;

use super::diagram::{Arrow, Card, Diagram};
use super::paint::{ArrowState, CardState};
use crate::commands::{Env, Part};
use crate::debugger::{Breakpoint, Live, Spot, Trigger};

/// Seconds of the run for which a transition shines after it was taken.
const FLASH_SECONDS: f32 = 0.9;

pub(super) fn card_states(env: &Env, diagram: &Diagram) -> Vec<CardState> {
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
        unnoticed: env
            .debugger
            .searches()
            .unnoticed_at(env.document, &card.graph.path, &card.item().address)
            .count(),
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

pub(super) fn arrow_states(env: &Env, diagram: &Diagram, live: &Live) -> Vec<ArrowState> {
    let heat = env.debugger.heat(env.document);
    let of_machine = |arrows: &[Arrow]| {
        let card = &diagram.cards[arrows[0].machine];
        let (path, address) = (&card.graph.path, &card.item().address);
        let machine = live.machine(path, address).filter(|_| !card.is_dormant);
        let state = |arrow: &Arrow| ArrowState {
            flash: machine
                .and_then(|it| it.seconds_since_taken(arrow.index))
                .map_or(0.0, |it| (1.0 - it / FLASH_SECONDS).max(0.0)),
            held: machine.and_then(|it| it.held_share(arrow.index)),
            has_breakpoint: env
                .debugger
                .breakpoints()
                .iter()
                .any(|it| it.is_enabled && it.is_on_transition(path, address, arrow.index)),
            unnoticed: env
                .debugger
                .searches()
                .unnoticed_at(env.document, path, &arrow.address)
                .count(),
            taken: heat.filter(|_| !card.is_dormant).map(|heat| {
                heat.get(path).and_then(|file| file.get(&arrow.address)).copied().unwrap_or(0)
            }),
        };
        Vec::from_iter(arrows.iter().map(state))
    };
    diagram.arrows.chunk_by(|a, b| a.machine == b.machine).flat_map(of_machine).collect()
}
