//! The parts of the agent panel that change the run. Each change is recorded as a cue.

use egui::{Id, Key, RichText, TextEdit, Ui};
use greenroom_engine::project::Sort;
use greenroom_sandbox::scenario::{CueSend, CueStep};

use crate::commands::{Env, MenuCommand};
use crate::debugger::{Control, reference_to};
use crate::widgets::{self, Picker, icon, picker};

fn poke(
    env: &mut Env,
    object: &str,
    step: impl FnOnce(greenroom_engine::project::Expr) -> CueStep,
) {
    env.send(Control::Poke(step(reference_to(object))));
}

/// Buttons, from right to left.
pub(crate) fn buttons(ui: &mut Ui, env: &mut Env, agent: &str) {
    ui.spacing_mut().item_spacing.x = 0.0;
    if widgets::icon_button(ui, icon::TRASH, "Remove it from the run").clicked() {
        poke(env, agent, CueStep::Remove);
    }
    let events =
        || Picker::new(picker::names(env.document.index().names(Sort::Event))).or_new(|name| name);
    if let Some(event) =
        picker::pick_from(&widgets::icon_button(ui, icon::MEGAPHONE, "Send it an event"), events)
    {
        poke(env, agent, |to| {
            let mut send = CueSend::default();
            (send.event, send.to) = (event, to);
            CueStep::Send(send)
        });
    }
    env.tool(ui, MenuCommand::ExpectThis);
}

/// A variable of an agent or of `world`, whose value can be typed over.
pub(crate) fn variable(ui: &mut Ui, env: &mut Env, owner: &str, name: &str, value: String) {
    let id = Id::new(("live variable", owner, name));
    ui.spacing_mut().interact_size.y = 19.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(name).weak());
        let typed = ui
            .data_mut(|data| data.remove_temp::<String>(id))
            .filter(|_| ui.memory(|it| it.had_focus_last_frame(id)));
        let mut text = typed.unwrap_or_else(|| value.clone());
        let field = TextEdit::singleline(&mut text)
            .id(id)
            .font(egui::TextStyle::Monospace)
            .frame(egui::Frame::NONE);
        let field = ui.add(
            field.horizontal_align(egui::Align::Max).desired_width(ui.available_width() - 4.0),
        );
        widgets::label_for_access(&field, &format!("Value of {name}"));
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text.clone()));
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        // A list may not fit in its field.
        field.on_hover_text(format!(
            "{value}\nType another value and press Enter to set it in this run."
        ));
        if is_entered && text != value {
            poke(env, owner, |owner| {
                CueStep::Set(format!("{owner}.{name}").as_str().into(), text.as_str().into())
            });
        }
    });
}
