//! A node's settings in a few readable lines.

use greenroom_engine::project::{Expr, Map};

pub(crate) struct Summary {
    pub title: String,
    pub lines: Vec<Line>,
}

pub(crate) struct Line {
    pub label: String,
    pub text: String,
}

impl Summary {
    pub(crate) fn line(&mut self, label: &str, text: impl ToString) {
        self.lines.push(Line { label: label.to_owned(), text: text.to_string() });
    }

    pub(crate) fn call(&mut self, name: &str, with: &Map<Expr>) {
        name.clone_into(&mut self.title);
        with.iter().for_each(|(key, value)| self.line(&format!("{key}:"), value));
    }

    pub(crate) fn list(&mut self, label: &str, joiner: &str, conditions: &[Expr]) {
        for (index, condition) in conditions.iter().enumerate() {
            self.line(if index == 0 { label } else { joiner }, condition);
        }
    }
}

/// A setting after its preposition, or nothing if it is absent.
pub(crate) fn phrase(lead: &str, setting: &Option<Expr>) -> String {
    setting.as_ref().map(|value| format!("{lead}{value}")).unwrap_or_default()
}
