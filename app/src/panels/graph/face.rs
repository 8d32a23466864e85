//! What a node's card says: a title, and its settings in a few readable lines.

use egui::{Vec2, vec2};
use greenroom_engine::project::{
    Action, Behavior, Expr, Kind, Leg, Map, Node, Outcome, Range, Transition,
};

use crate::document::sheet::{ItemId, Sheet};
use crate::panels::kinds::{self, Tint};

pub(crate) const HEADER_HEIGHT: f32 = 30.0;
pub(crate) const LINE_HEIGHT: f32 = 16.0;
pub(crate) const TITLE_INSET: f32 = 32.0;
pub(crate) const PADDING: f32 = 9.0;
const MOST_ROWS: usize = 8;
const ROW_LETTERS: usize = 21;
/// Generous widths of a letter, so that a card's size needs no font.
const TITLE_LETTER: f32 = 7.6;
pub(crate) const LINE_LETTER: f32 = 6.2;

pub(crate) struct Line {
    pub label: String,
    pub text: String,
}

pub(crate) struct Face {
    pub glyph: &'static str,
    pub tint: Tint,
    pub title: String,
    pub help: &'static str,
    pub lines: Vec<Line>,
    /// The lines as they stand on the card; its tooltip has them whole.
    pub rows: Vec<Line>,
    pub size: Vec2,
}

impl Face {
    pub(crate) fn of(sheet: &Sheet, id: ItemId) -> Self {
        let item = &sheet[id];
        let kind = kinds::of_node(&item.node);
        let title = kind.name.to_owned();
        let mut face = Self {
            glyph: kind.glyph,
            tint: kind.tint,
            title,
            help: kind.help,
            lines: Vec::new(),
            rows: Vec::new(),
            size: Vec2::ZERO,
        };
        let is_act = item.parent.is_some_and(|parent| matches!(sheet[parent].node, Node::Acts(_)));
        match &item.node {
            Node::Behavior(behavior) => {
                if !behavior.name.is_empty() {
                    face.title.clone_from(&behavior.name);
                }
                if !behavior.params.is_empty() {
                    face.line("takes", behavior.params.keys().collect::<Vec<_>>().join(", "));
                }
                face.rules(behavior, is_act);
            }
            Node::Use(call) => face.call(&call.alias, &call.with),
            Node::Code(code) => face.call(&code.name, &code.with),
            Node::Check(condition) => face.line("", condition),
            Node::Wait(seconds) => face.line("", format!("{seconds} s")),
            Node::Do(actions) => face.actions("", actions),
            Node::Jobs(jobs) => face.line("accepts", jobs.accepts.join(", ")),
            Node::Satisfy(satisfy) => {
                face.line("need", &satisfy.need);
                satisfy.within.iter().for_each(|distance| face.line("within", distance));
            }
            Node::Transfer(legs) => legs.iter().for_each(|leg| face.leg(leg)),
            Node::Repeat(repeat) => {
                face.line(
                    "",
                    repeat.times.map_or("for ever".to_owned(), |times| format!("{times} times")),
                );
            }
            _ => {}
        }
        if id == Sheet::ROOT {
            let file =
                kinds::of_file(if sheet.actor.is_some() { Kind::Actor } else { Kind::Behavior });
            (face.glyph, face.tint, face.help) = (file.glyph, file.tint, file.help);
            sheet.name().clone_into(&mut face.title);
        }
        if let Some(actor) = sheet.actor.as_ref().filter(|_| id == Sheet::ROOT) {
            face.glyph = kinds::of_actor(sheet.name(), &actor.look).0;
            if !actor.aliases.is_empty() {
                face.line("maps", actor.aliases.join(", "));
            }
        }
        face
    }

    pub(crate) fn line(&mut self, label: &str, text: impl ToString) {
        self.lines.push(Line { label: label.to_owned(), text: text.to_string() });
    }

    fn call(&mut self, name: &str, with: &Map<Expr>) {
        name.clone_into(&mut self.title);
        with.iter().for_each(|(key, value)| self.line(&format!("{key}:"), value));
    }

    fn list(&mut self, label: &str, joiner: &str, conditions: &[Expr]) {
        for (index, condition) in conditions.iter().enumerate() {
            self.line(if index == 0 { label } else { joiner }, condition);
        }
    }

    fn actions(&mut self, label: &str, actions: &[Action]) {
        actions.iter().for_each(|action| self.line(label, describe_action(action)));
    }

    fn leg(&mut self, leg: &Leg) {
        let (verb, goods) = match leg {
            Leg::Give(goods) if goods.to.is_none() => ("take", goods),
            Leg::Give(goods) => ("give", goods),
            Leg::Make(goods) => ("make", goods),
            Leg::Spend(goods) => ("spend", goods),
            _ => return,
        };
        let amount = goods.amount.as_ref().map_or("1", |amount| &amount.0);
        let (from, to) = (phrase(" from ", &goods.from), phrase(" to ", &goods.to));
        self.line(verb, format!("{amount} {}{from}{to}", goods.item));
    }

    /// Adds what decides whether a behavior runs.
    pub(crate) fn conditions(&mut self, behavior: &Behavior, is_act: bool) {
        self.list("when", "or", &behavior.when);
        self.list(if is_act { "needs" } else { "while" }, "and", &behavior.while_);
        self.list("until", "or", &behavior.until);
        match &behavior.range {
            Some(Range::Within(it)) => {
                self.line("within", format!("{} of {}, up to {}", it.start, it.target, it.stop))
            }
            Some(Range::Beyond(it)) => {
                self.line("beyond", format!("{} of {}, down to {}", it.start, it.target, it.stop))
            }
            _ => {}
        }
    }

    /// Adds all of a behavior's settings.
    pub(crate) fn rules(&mut self, behavior: &Behavior, is_act: bool) {
        self.conditions(behavior, is_act);
        if behavior.critical {
            self.line("critical", "");
        }
        match &behavior.can_interrupt {
            Some(never) if never.0 == "false" => self.line("protected", ""),
            Some(condition) => self.line("yields if", condition),
            None => {}
        }
        for (label, setting, unit) in [
            ("timeout", &behavior.timeout, " s"),
            ("cooldown", &behavior.cooldown, " s"),
            ("weight", &behavior.weight, ""),
        ] {
            setting.iter().for_each(|value| self.line(label, format!("{value}{unit}")));
        }
        for (alias, file) in behavior.overrides.iter() {
            self.line("here", format!("{alias} → {}", file.as_deref().unwrap_or("None")));
        }
        self.actions("start", &behavior.on_activate);
        self.actions("update", &behavior.on_update);
        self.actions("end", &behavior.on_deactivate);
    }

    /// Sets the rows and the size, once all the lines are there. Narrow cards keep a tree readable
    /// when all of it is in view, so long lines wrap.
    pub(crate) fn typeset(&mut self) {
        self.rows = self.lines.iter().flat_map(wrapped).collect();
        if self.rows.len() > MOST_ROWS {
            self.rows.truncate(MOST_ROWS - 1);
            self.rows.push(Line { label: "and more".to_owned(), text: String::new() });
        }
        let of_row =
            |row: &Line| (breadth(&row.label) + breadth(&row.text) + 1.0) * LINE_LETTER + PADDING;
        let of_title = TITLE_INSET + breadth(&self.title) * TITLE_LETTER + 2.0;
        let width = self.rows.iter().map(of_row).fold(of_title, f32::max) + PADDING;
        let body =
            if self.rows.is_empty() { 0.0 } else { self.rows.len() as f32 * LINE_HEIGHT + 6.0 };
        self.size = vec2((width.clamp(84.0, 230.0) / 2.0).round() * 2.0, HEADER_HEIGHT + body);
    }
}

/// In letters of ordinary width.
fn breadth(text: &str) -> f32 {
    let of = |letter| match letter {
        'm' | 'w' | 'M' | 'W' => 1.8,
        'A'..='Z' => 1.3,
        _ => 1.0,
    };
    text.chars().map(of).sum()
}

fn letters(text: &str) -> usize {
    text.chars().count()
}

fn wrapped(line: &Line) -> Vec<Line> {
    let mut rows = Vec::new();
    let mut row = Line { label: line.label.clone(), text: String::new() };
    let nearly_fits = letters(&line.label) + letters(&line.text) <= ROW_LETTERS + 4;
    for word in line.text.split_inclusive(' ') {
        let is_full =
            letters(&row.label) + letters(&row.text) + letters(word.trim_end()) > ROW_LETTERS;
        if is_full && !nearly_fits && !row.text.is_empty() && letters(word) > 2 {
            rows.push(std::mem::replace(
                &mut row,
                Line { label: " ".to_owned(), text: String::new() },
            ));
        }
        row.text.push_str(word);
    }
    rows.push(row);
    rows.iter_mut().for_each(|row| row.text.truncate(row.text.trim_end().len()));
    rows
}

/// A setting after its preposition, or nothing if it is absent.
fn phrase(lead: &str, setting: &Option<Expr>) -> String {
    setting.as_ref().map(|value| format!("{lead}{value}")).unwrap_or_default()
}

fn describe_action(action: &Action) -> String {
    match action {
        Action::Set(target, value) => format!("{target} = {value}"),
        Action::Add(target, value) => format!("{target} += {value}"),
        Action::Send(send) => format!("send {} to {}", send.event, send.to),
        Action::Broadcast(call) => format!("broadcast {}", call.event),
        Action::Play(_, asset) => format!("play {asset}"),
        Action::Stop(_, asset) => format!("stop {asset}"),
        Action::AppendJob(job) => format!("queue {}{}", job.alias, phrase(" for ", &job.to)),
        Action::InsertJob(job) => format!("queue {} first{}", job.alias, phrase(" for ", &job.to)),
        Action::DeleteJobs(delete) => format!(
            "drop {} jobs{}",
            delete.alias.as_deref().unwrap_or("all"),
            phrase(" of ", &delete.of)
        ),
        _ => "action".to_owned(),
    }
}

/// The label on a transition's arrow.
pub(crate) fn describe_transition(transition: &Transition) -> String {
    let conditions =
        transition.when.iter().map(|it| it.0.as_str()).collect::<Vec<_>>().join(" or ");
    let ending = match transition.on {
        Some(Outcome::Success) => "on success",
        Some(Outcome::Failure) => "on failure",
        None if conditions.is_empty() => "as soon as it can",
        None => return conditions,
    };
    if conditions.is_empty() { ending.to_owned() } else { format!("{ending} if {conditions}") }
}
