//! Takes the letters that the bundled fonts lack from the system's, once they are on show.

use std::collections::HashSet;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontId, FullOutput, Shape};
use fontique::{
    Collection, FallbackKey, GenericFamily, QueryFont, QueryStatus, Script, SourceCache,
};
use unicode_script::UnicodeScript as _;

/// A font for Chinese takes some 20 MB, so none is loaded before it is needed.
#[derive(Default)]
pub(crate) struct SystemFonts {
    seen: HashSet<char>,
    /// Drawn in the latest frame for the first time.
    new: Vec<char>,
    collection: Option<(Collection, SourceCache)>,
}

impl egui::Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        output.shapes.iter().for_each(|clipped| self.note_letters(&clipped.shape));
        if !self.new.is_empty() {
            self.add_fonts(ctx);
        }
    }
}

impl SystemFonts {
    fn note_letters(&mut self, shape: &Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter().for_each(|shape| self.note_letters(shape)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let letters = text.galley.text().chars().filter(|it| !it.is_control());
                self.new.extend(letters.filter(|letter| self.seen.insert(*letter)));
            }
            _ => {}
        }
    }

    fn add_fonts(&mut self, ctx: &Context) {
        let mut missing = std::mem::take(&mut self.new);
        let families = ctx.fonts_mut(|fonts| {
            missing.retain(|letter| {
                let is_icon = ('\u{e000}'..='\u{f8ff}').contains(letter);
                !is_icon && !fonts.has_glyph(&FontId::proportional(12.0), *letter)
            });
            fonts.families()
        });
        while let Some(letter) = missing.pop() {
            let Some(font) = self.find(letter) else { continue };
            missing.retain(|other| !has_letter(&font, *other));
            let data =
                FontData { index: font.index, ..FontData::from_owned(font.blob.as_ref().into()) };
            let last = |family: &_| InsertFontFamily {
                family: Clone::clone(family),
                priority: FontPriority::Lowest,
            };
            let name = format!("system {:?}", font.family);
            ctx.add_font(FontInsert::new(&name, data, families.iter().map(last).collect()));
            ctx.request_repaint();
        }
    }

    /// The system's choice for the letter's script, or else any plain font that has the letter.
    fn find(&mut self, letter: char) -> Option<QueryFont> {
        let (collection, sources) = self.collection.get_or_insert_with(Default::default);
        let script = Script::from_bytes(letter.script().short_name().as_bytes().try_into().ok()?);
        let mut families: Vec<_> =
            collection.fallback_families(FallbackKey::new(script, None)).collect();
        families.extend(collection.generic_families(GenericFamily::SansSerif));
        let (mut query, mut found) = (collection.query(sources), None);
        query.set_families(families);
        query.set_fallbacks(FallbackKey::new(script, None));
        query.matches_with(|font| {
            found = has_letter(font, letter).then(|| font.clone());
            if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
        });
        found
    }
}

fn has_letter(font: &QueryFont, letter: char) -> bool {
    font.charmap().and_then(|map| map.map(letter)).is_some_and(|glyph| glyph != 0)
}
