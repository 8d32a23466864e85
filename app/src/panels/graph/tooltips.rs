//! Tooltips for what lies on the canvas, and its names for screen readers.

use egui::{Id, Rect, Response, RichText, Sense, Ui, WidgetInfo, WidgetType};
use greenroom_engine::Address;

use super::canvas::{Canvas, FAR};
use super::diagram::{Arrow, Card, Diagram, Hit, Source};
use super::paint::{ArrowState, CardState};
use crate::commands::Env;
use crate::debugger::Spot;
use crate::panels::common::{messages, sentence, unfolded};
use crate::widgets::{self, BODY};

pub(super) fn describe(
    ui: &Ui,
    env: &Env,
    canvas: &Canvas,
    diagram: &Diagram,
    (states, arrow_states): (&[CardState], &[ArrowState]),
    hovered: Hit,
) {
    let has_screen_reader = ui.ctx().accesskit_node_builder(canvas.response.id, |_| ()).is_some();
    // The response of a part, if that is pointed at.
    let part = |rect: Rect,
                is_hovered: bool,
                id: (&str, usize),
                info: &dyn Fn() -> WidgetInfo|
     -> Option<Response> {
        let is_read = has_screen_reader && canvas.zoom >= FAR && canvas.view.intersects(rect);
        let response =
            (is_read || is_hovered).then(|| ui.interact(rect, Id::new(id), Sense::hover()))?;
        response.widget_info(info);
        (is_hovered && !canvas.response.context_menu_opened()).then_some(response)
    };
    let named = |name: String| WidgetInfo::labeled(WidgetType::Other, true, name);
    for (index, (card, state)) in diagram.cards.iter().zip(states).enumerate() {
        let info = || WidgetInfo {
            current_text_value: state.light.map(|light| light.name().to_owned()),
            ..named(format!("Node {}", card.face.summary.title))
        };
        if let Some(response) = part(card.rect, hovered == Hit::Card(index), ("card", index), &info)
        {
            response.on_hover_ui_at_pointer(|ui| tooltip(ui, env, card, state));
        }
    }
    for (index, arrow) in diagram.arrows.iter().enumerate() {
        let info = || WidgetInfo {
            current_text_value: Some(arrow.label.clone() + &describe_run(arrow_states[index])),
            ..named(format!("Transition {}", title_of(diagram, arrow)))
        };
        if let Some(response) =
            part(arrow.route.label, hovered.arrow() == Some(index), ("arrow", index), &info)
        {
            response.on_hover_ui_at_pointer(|ui| arrow_tooltip(ui, env, diagram, arrow));
        }
    }
    for machine in &diagram.machines {
        let (card, title) = (machine.card, &diagram.cards[machine.holder].face.summary.title);
        let any = if machine.any_at.is_some() {
            Hit::AnyState(card)
        } else {
            Hit::Border(Source::Any(card))
        };
        let parts = [
            (
                Some(machine.any_state),
                any,
                "Any state of",
                "Drag a transition from here, and it applies in every other state.",
            ),
            (Some(machine.add_button), Hit::AddState(card), "Add a state to", "Add a state"),
            (
                machine.start,
                Hit::Start(card),
                "Start of",
                "The machine starts here. Drag it to another state.",
            ),
        ];
        for (rect, hit, name, help) in parts {
            let response = rect.and_then(|rect| {
                part(rect, hovered == hit, (name, card), &|| named(format!("{name} {title}")))
            });
            response.map(|it| it.on_hover_text_at_pointer(help));
        }
    }
    for (index, offer) in diagram.offers.iter().enumerate() {
        let info = || named(format!("Offer {}", offer.alias));
        let response = part(offer.rect, hovered == Hit::Offer(index), ("offer", index), &info);
        response.map(|it| it.on_hover_text_at_pointer(offer.face.help));
    }
}

/// What an arrow's colour and filling say.
fn describe_run(state: ArrowState) -> String {
    match state.held {
        Some(share) => format!(" ({:.0}% held)", share * 100.0),
        None if state.flash > 0.0 => " (just taken)".to_owned(),
        None => String::new(),
    }
}

fn title_of(diagram: &Diagram, arrow: &Arrow) -> String {
    let ends = diagram.transition(arrow).map(|it| (it.from.as_deref().unwrap_or("any"), &it.to));
    ends.map(|(from, to)| format!("{from} → {to}")).unwrap_or_default()
}

fn arrow_tooltip(ui: &mut Ui, env: &Env, diagram: &Diagram, arrow: &Arrow) {
    ui.label(RichText::new(title_of(diagram, arrow)).font(widgets::theme::strong(BODY)));
    ui.label(&arrow.label);
    let machine = &diagram.cards[arrow.machine];
    if let Some(why) = env
        .debugger
        .why_transition(&machine.graph, machine.id, arrow.index)
        .filter(|_| env.debugger.tick() > 0)
    {
        ui.separator();
        unfolded(ui, &why, 0);
        ui.separator();
    }
    widgets::hint(ui, "Drag an end to redirect it, or the label onto another to take that rank.");
    arrow.problems.iter().for_each(|problem| messages::note(ui, problem));
    unnoticed(ui, env, &machine.graph.path, &arrow.address);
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
    unnoticed(ui, env, &card.graph.path, &card.item().address);
}

fn unnoticed(ui: &mut Ui, env: &Env, path: &str, address: &Address) {
    for change in env.debugger.searches().unnoticed_at(env.document, path, address) {
        sentence(ui, &format!("No scenario notices if {change}."), widgets::colors(ui).yellow);
    }
}
