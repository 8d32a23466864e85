//! Turns key presses into commands.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::debugger::Control;
use crate::document::sheet::ItemId;
use crate::panels::{Command, Env, Part, Verb};

/// The verbs whose keys were pressed. A text field keeps the keys that it has a use for.
pub(crate) fn pressed_verbs(ctx: &Context) -> Vec<Verb> {
    const CTRL: Modifiers = Modifiers::COMMAND;
    let is_typing = ctx.text_edit_focused();
    let others = [
        (Verb::Redo, KeyboardShortcut::new(CTRL, Key::Y)),
        (Verb::Palette, KeyboardShortcut::new(CTRL.plus(Modifiers::SHIFT), Key::P)),
        (Verb::Delete, KeyboardShortcut::new(Modifiers::NONE, Key::Backspace)),
    ];
    let space = (Verb::PlayOrPause, KeyboardShortcut::new(Modifiers::NONE, Key::Space));
    // Space presses the button that has the focus.
    let space = ctx.memory(|memory| memory.focused().is_none()).then_some(space);
    let mut bindings: Vec<_> = Verb::all()
        .filter_map(|it| Some((it, it.shortcut()?)))
        .chain(others)
        .chain(space)
        .collect();
    bindings.retain(|(verb, shortcut)| {
        let is_for_text = matches!(verb, Verb::SelectAll | Verb::Cut | Verb::Copy | Verb::Paste);
        let is_global = shortcut.modifiers.command
            || matches!(shortcut.logical_key, Key::F5 | Key::F8 | Key::F9 | Key::F10 | Key::F11);
        !is_typing || is_global && !is_for_text
    });
    // A shortcut also matches with Shift held, so those that ask for it go first.
    bindings.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
    bindings.retain(|(_, shortcut)| ctx.input_mut(|input| input.consume_shortcut(shortcut)));
    bindings.into_iter().map(|(verb, _)| verb).collect()
}

pub(crate) fn handle(ctx: &Context, env: &mut Env) {
    let mut verbs = pressed_verbs(ctx);
    if !ctx.text_edit_focused() {
        // The window system reports the clipboard's keys as events of their own.
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Copy => verbs.push(Verb::Copy),
                Event::Cut => verbs.push(Verb::Cut),
                Event::Paste(text) => env.send(Command::Paste(text)),
                _ => {}
            }
        }
    }
    for verb in verbs {
        if verb.applies(env) {
            env.send(verb);
        }
    }
    match env.debugger.steered().filter(|_| env.debugger.is_playing()) {
        _ if ctx.memory(|memory| memory.focused().is_some()) => {}
        Some((_, direction)) => steer(ctx, env, direction),
        None => walk_the_tree(ctx, env),
    }
}

fn steer(ctx: &Context, env: &mut Env, before: (f64, f64)) {
    let held = |key| f64::from(u8::from(ctx.input(|input| input.key_down(key))));
    let direction =
        (held(Key::ArrowRight) - held(Key::ArrowLeft), held(Key::ArrowDown) - held(Key::ArrowUp));
    if direction != before {
        env.send(Control::Steer(direction));
    }
}

/// The arrow keys select the parent, the first child or a sibling.
fn walk_the_tree(ctx: &Context, env: &mut Env) {
    let Some((sheet, id)) = env.focus.item(env.document) else { return };
    let sibling = |step: isize| -> Option<ItemId> {
        sheet[sheet[id].parent?]
            .children
            .get(sheet.position(id)?.checked_add_signed(step)?)
            .copied()
    };
    for (key, next) in [
        (Key::ArrowUp, sheet[id].parent),
        (Key::ArrowDown, sheet[id].children.first().copied()),
        (Key::ArrowLeft, sibling(-1)),
        (Key::ArrowRight, sibling(1)),
    ] {
        if let Some(next) =
            next.filter(|_| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)))
        {
            env.select(&sheet.path, Part::Items(vec![next]));
        }
    }
}
