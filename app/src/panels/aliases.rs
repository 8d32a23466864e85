//! The table of aliases against actors: what each alias means for whom, and what decided it.

use egui::{Grid, RichText, ScrollArea, Sense, StrokeKind, Ui, vec2};
use greenroom_engine::analysis::{ActorAliases, Meaning};
use greenroom_engine::project::{Actor, Content, Kind, Sort};

use crate::commands::{Command, Env, Naming, Part};
use crate::document::{Edit, Model, Space, Symbol, stem};
use crate::panels::common::look_of;
use crate::panels::inspector::alias_targets;
use crate::widgets::{self, Choice, Picker, ROW_HEIGHT, colors, icon, picker};

const CELL_WIDTH: f32 = 132.0;

/// What decides an alias for an actor.
#[derive(Clone, Copy)]
enum Source<'a> {
    Override,
    Map(&'a str),
    /// No entry anywhere, so it means the file of that name.
    Name,
}

impl<'a> Source<'a> {
    fn of(meaning: Meaning<'a>) -> Self {
        match meaning.decided_by {
            Some(map) if map.kind() == Kind::Aliases => Self::Map(map.name()),
            Some(_) => Self::Override,
            None => Self::Name,
        }
    }
}

#[derive(Default)]
pub(crate) struct AliasTable {
    query: String,
    /// Also lists the aliases that no map or override has.
    shows_all: bool,
}

impl AliasTable {
    pub(crate) fn show(&mut self, ui: &mut Ui, env: &mut Env) {
        let (document, index) = (env.document, env.document.index());
        let mut aliases: Vec<_> = index.names(Sort::AliasKey).collect();
        if self.shows_all || aliases.is_empty() {
            aliases.extend(
                index.names(Sort::Alias).filter(|alias| index.count(Sort::AliasKey, alias) == 0),
            );
        }
        let actors =
            document.project().files_of(Kind::Actor).filter_map(|file| match file.content() {
                Some(Content::Actor(actor))
                    if document
                        .project()
                        .lineage(file)
                        .giver("run")
                        .is_some_and(|(_, it)| it.run.is_some()) =>
                {
                    Some((file.path(), &**actor, ActorAliases::new(document.project(), file)?))
                }
                _ => None,
            });
        let actors: Vec<_> = actors.collect();
        if aliases.is_empty() || actors.is_empty() {
            let advice =
                "Once an actor runs a Use node, this table says which file that is for each actor.";
            return widgets::empty_state(ui, icon::SWAP, advice);
        }
        self.bar(ui);
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            Grid::new("alias table").spacing(vec2(6.0, 4.0)).show(ui, |ui| {
                ui.label("");
                for (path, ..) in &actors {
                    let (glyph, color) = look_of(document, stem(path));
                    let title = egui::Button::new((RichText::new(glyph).color(color), stem(path)))
                        .frame_when_inactive(false);
                    if ui.add(title).clicked() {
                        env.select(path, Part::File);
                    }
                }
                ui.end_row();
                for found in picker::best_matches(self.query.trim(), aliases.iter().copied()) {
                    alias_title(ui, env, aliases[found]);
                    actors.iter().for_each(|(path, actor, own)| {
                        cell(ui, env, path, actor, aliases[found], own.meaning(aliases[found]))
                    });
                    ui.end_row();
                }
            });
            branch_overrides(ui, env);
        });
    }

    fn bar(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.allocate_ui(vec2(170.0, ROW_HEIGHT), |ui| {
                widgets::search_field(ui, &mut self.query, "Filter aliases")
            });
            widgets::checkbox(ui, &mut self.shows_all, "Unmapped too");
            ui.add_space(12.0);
            let colors = colors(ui);
            for (glyph, words, color) in [
                (icon::ARROW_BEND_DOWN_RIGHT, "from a map", colors.text),
                (icon::PUSH_PIN, "the actor's own", colors.violet),
                (icon::PROHIBIT, "removed", colors.red),
            ] {
                ui.label(RichText::new(format!("{glyph} {words}")).small().color(color));
            }
        });
        ui.add_space(4.0);
    }
}

fn alias_title(ui: &mut Ui, env: &mut Env, alias: &str) {
    let title = ui.add(egui::Button::new(alias).frame_when_inactive(false));
    let symbol = Symbol::new(Space::File(Kind::Behavior), alias);
    let commands = [
        ("Rename", Command::AskName(Naming::Symbol(symbol.clone()))),
        ("Find usages", Command::FindUsages(symbol)),
    ];
    picker::menu_of(&title, commands).into_iter().for_each(|command| env.send(command));
}

fn cell(ui: &mut Ui, env: &mut Env, path: &str, actor: &Actor, alias: &str, meaning: Meaning) {
    let (rect, response) = ui.allocate_exact_size(vec2(CELL_WIDTH, ROW_HEIGHT), Sense::click());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (document, colors) = (env.document, colors(ui));
    let (target, source) = (meaning.stem, Source::of(meaning));
    let (text, ink) = match (target, source) {
        (None, _) => (format!("{} None", icon::PROHIBIT), colors.red),
        (Some(file), Source::Override) => (format!("{} {file}", icon::PUSH_PIN), colors.violet),
        (Some(file), Source::Map(_)) => {
            (format!("{} {file}", icon::ARROW_BEND_DOWN_RIGHT), colors.text)
        }
        (Some(file), Source::Name) => {
            (document.path_of(Kind::Behavior, file).map_or("–", |_| file).to_owned(), colors.weak)
        }
    };
    let (fill, outline, reason) = match source {
        Source::Override => {
            (colors.raised.lerp_to_gamma(ink, 0.16), ink, "The actor's own override.".to_owned())
        }
        Source::Map(map) => (colors.raised, colors.line, format!("Inherited from the map {map}.")),
        Source::Name => (
            colors.panel,
            colors.line,
            "No map has it, so it means the file of that name.".to_owned(),
        ),
    };
    ui.painter().rect(
        rect,
        5.0,
        if response.hovered() { colors.hover } else { fill },
        (1.0, outline),
        StrokeKind::Inside,
    );
    picker::paint_dropdown_text(ui, rect, &text, ink);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::WidgetType::ComboBox,
            true,
            format!("{alias} for {}", stem(path)),
        )
    });
    let choices = || {
        let targets =
            alias_targets(document).into_iter().map(|it| Choice::new(it.row, "", Some(it.value)));
        Picker::new([Choice::plain("Inherit", None)].into_iter().chain(targets).collect())
    };
    if let Some(picked) = picker::pick_from(&response.on_hover_text(reason), choices) {
        let mut actor = Box::new(actor.clone());
        match picked {
            Some(target) => actor.overrides.insert(alias, target),
            None => actor.overrides.0.retain(|(key, _)| key != alias),
        }
        env.edit(Edit::replace(path, Model::Actor(actor)));
    }
}

fn branch_overrides(ui: &mut Ui, env: &mut Env) {
    let document = env.document;
    let paths = document
        .index()
        .names(Sort::AliasKey)
        .flat_map(|alias| document.index().mentions(Sort::AliasKey, alias));
    let paths: std::collections::BTreeSet<_> = paths.map(|usage| usage.path.as_str()).collect();
    let mut has_heading = false;
    for graph in paths.into_iter().filter_map(|path| document.graph(path)) {
        for item in graph.ids().into_iter().filter(|id| graph.is_attached(*id)).map(|id| &graph[id])
        {
            let greenroom_engine::project::Node::Behavior(behavior) = &item.node else { continue };
            for (alias, target) in behavior.overrides.iter() {
                if !std::mem::replace(&mut has_heading, true) {
                    ui.add_space(10.0);
                    widgets::heading(
                        ui,
                        "Branch overrides",
                        "Inside its branch, each wins over the whole table.",
                        |_| (),
                    );
                }
                ui.horizontal(|ui| {
                    ui.label(format!("{alias} → {}", target.as_deref().unwrap_or("None")));
                    ui.weak("in");
                    let place =
                        [graph.name(), &behavior.name].into_iter().filter(|it| !it.is_empty());
                    if ui.link(place.collect::<Vec<_>>().join(" › ")).clicked() {
                        env.send(Command::Reveal {
                            path: graph.path.clone(),
                            address: item.address.clone(),
                        });
                    }
                });
            }
        }
    }
}
