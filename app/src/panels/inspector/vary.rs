//! The forms for what a scenario varies and measures.

use egui::Ui;
use greenroom_engine::Address;
use greenroom_engine::project::{Expr, Map};
use greenroom_sandbox::scenario::{Anytime, Area, Between, Measure, OneOf, Scenario, Vary};

use crate::document::fresh_name;
use crate::panels::inspector::form::{Form, fields, list_heading};
use crate::widgets::{self, picker};

fn title(vary: &Vary) -> String {
    let title = match vary {
        Vary::Between(_) => "A number in a range",
        Vary::OneOf(_) => "One of some values",
        Vary::Somewhere(_) => "Starts somewhere",
        Vary::Anytime(_) => "A cue at any time",
        Vary::Roam(_) => "Roams like a player",
    };
    title.to_owned()
}

fn blanks(someone: &str) -> [Vary; 5] {
    let (mut between, mut area) = (Between::default(), Area::default());
    (between.to, area.id, area.to) = (100.0, someone.to_owned(), (10.0, 10.0));
    [
        Vary::Between(between),
        Vary::OneOf(OneOf::default()),
        Vary::Somewhere(area.clone()),
        Vary::Anytime(Anytime::default()),
        Vary::Roam(area),
    ]
}

impl Form<'_, '_> {
    pub(super) fn vary(&mut self, ui: &mut Ui, joined: &Scenario, list: &mut Vec<Vary>) {
        let help =
            "What Explore and Sweep let differ from run to run. The Explore panel has suggestions.";
        let (add, at) = (list_heading(ui, "Varies", help), Address::TOP.field("vary"));
        let variable = |form: &mut Self, ui: &mut Ui, set: &mut Expr, at: &Address| {
            form.labelled(ui, "Variable", "Such as guard.health.", set, &at.field("set"));
        };
        self.cards(ui, list, &at, title, |form, ui, vary, at| match vary {
            Vary::Between(Between { set, from, to, .. }) => {
                variable(form, ui, set, at);
                fields::number(ui, "From", "", from, f64::MIN);
                fields::number(ui, "To", "", to, f64::MIN);
            }
            Vary::OneOf(OneOf { set, values, .. }) => {
                variable(form, ui, set, at);
                let (is_adding, at) = (
                    list_heading(ui, "Values", "Each is as likely as the others.").clicked(),
                    at.field("values"),
                );
                form.lines(ui, "Values", values, &at, |form, ui, value, at| {
                    form.value_for(ui, set, value, at)
                });
                form.problems_at(ui, &at);
                values.extend(is_adding.then(Expr::default));
            }
            Vary::Somewhere(area) | Vary::Roam(area) => {
                let ids = || joined.spawns.iter().map(|spawn| spawn.id.as_str());
                fields::row(ui, "Who", "", |ui| {
                    form.name(ui, "Who", &mut area.id, &at.field("id"), ids)
                });
                fields::position(ui, "From", &mut area.from);
                fields::position(ui, "To", &mut area.to);
            }
            Vary::Anytime(Anytime { steps, most, .. }) => {
                fields::count(ui, "At most", "How often it may come in one run.", most);
                form.steps(ui, steps, at);
            }
        });
        let blanks = blanks(joined.spawns.first().map_or("", |spawn| &spawn.id));
        list.extend(picker::menu_of(&add, blanks.map(|vary| (title(&vary), vary))));
    }

    pub(super) fn measures(&mut self, ui: &mut Ui, measures: &mut Map<Measure>) {
        let add = list_heading(ui, "Measures", "The numbers that Sweep takes from each run.");
        let (at, names) =
            (Address::TOP.field("measure"), Vec::from_iter(measures.keys().map(str::to_owned)));
        let kind = |measure: &Measure| match measure {
            Measure::When(_) => "Seconds until".to_owned(),
            Measure::Last(_) => "At the end".to_owned(),
        };
        self.cards(
            ui,
            &mut measures.0,
            &at,
            |(_, measure)| kind(measure),
            |form, ui, (name, measure), card| {
                let id = egui::Id::new((&form.path, card));
                let typed = fields::row(ui, "Name", "", |ui| {
                    widgets::name_field(ui, id, name, "Name of the measure", "")
                });
                let (hint, expr) = match measure {
                    Measure::When(condition) => ("a condition", condition),
                    Measure::Last(number) => ("a number", number),
                };
                form.expr(ui, "Measure", hint, expr, &at.key(name));
                typed
                    .into_iter()
                    .filter(|it| !it.is_empty() && !names.contains(it))
                    .for_each(|it| *name = it);
            },
        );
        let blanks = [Measure::When(Expr::default()), Measure::Last(Expr::default())];
        if let Some(added) = picker::menu_of(&add, blanks.map(|it| (kind(&it), it))) {
            let name = fresh_name("measure", |name| measures.get(name).is_some());
            self.focus_next(ui, &at.key(&name));
            measures.insert(&name, added);
        }
    }
}
