//! The icon and colour of an actor.

use egui::Color32;
use greenroom_engine::project::Look;

use crate::document::Document;
use crate::widgets::icon;

/// The name of each icon, as an actor file spells it.
pub(crate) fn icon_names() -> impl Iterator<Item = (String, &'static str)> {
    icon::ICONS.iter().map(|(name, glyph)| (name.to_lowercase().replace('_', "-"), *glyph))
}

/// An actor's icon and colour. Without a colour of its own, it gets one by its name.
pub(crate) fn look_of_actor(name: &str, look: &Look) -> (&'static str, Color32) {
    let wanted = look.icon.to_uppercase().replace('-', "_");
    let glyph = icon::ICONS.iter().find(|(name, _)| *name == wanted).map_or(icon::USER, |it| it.1);
    let color = Color32::from_hex(&look.color).unwrap_or_else(|_| {
        let hue = name.bytes().fold(0_u8, |hue, byte| hue.wrapping_mul(31).wrapping_add(byte));
        egui::ecolor::HsvaGamma { h: f32::from(hue) / 256.0, s: 0.5, v: 0.85, a: 1.0 }.into()
    });
    (glyph, color)
}

/// The icon and colour of the actor with that name.
pub(crate) fn look_of(document: &Document, actor: &str) -> (&'static str, Color32) {
    match document.project().lineage_of(actor).and_then(|lineage| lineage.giver("look")) {
        Some((_, giver)) => look_of_actor(actor, &giver.look),
        _ => look_of_actor(actor, &Look::default()),
    }
}
