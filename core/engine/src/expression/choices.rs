//! Holds the literals that meet a `Text` variable to the project's `choices`.

use super::compile::{Compiler, Formula};
use super::term::Term;
use crate::base::{Address, Finding, Value, Variable, accents};
use crate::project::Expr;

impl Compiler<'_> {
    /// Checks the expression at `address` as a value for `variable`.
    pub fn value_for(&mut self, variable: Variable, expr: &Expr, address: &Address) -> Formula {
        let (vocabulary, formula) =
            (self.vocabulary, self.formula(expr, address, Some(variable.ty)));
        self.check_choice(vocabulary.name_of(variable), formula.term_in(vocabulary));
        formula
    }

    /// For the two sides of a comparison.
    pub(super) fn check_compared(&mut self, read: &Term, other: &Term) {
        if let Term::Own(variable) | Term::World(variable) | Term::Of(_, variable) = read {
            self.check_choice(self.vocabulary.name_of(*variable), other);
        }
    }

    /// `value` is part of the latest expression.
    pub(crate) fn check_choice(&mut self, variable: &str, value: &Term) {
        if let Term::Choice(parts) = value {
            return [0, 2].into_iter().for_each(|side| {
                crate::base::deeper(|| self.check_choice(variable, &parts[side]))
            });
        }
        let (Some((choices, allowed)), Term::Constant(Value::Text(text))) =
            (accents::get(&self.vocabulary.choices, variable), value)
        else {
            return;
        };
        let Some(text) =
            self.uses.texts.by_symbol.get(text).filter(|text| !allowed.contains(*text))
        else {
            return;
        };
        let finding = Finding::error(
            &self.address,
            format!("`'{text}'` is not one of the choices for `{variable}`"),
        );
        let finding = finding.help(format!("those are: {}", choices.join(", ")));
        self.findings.push(finding.suggest(text, choices.iter().map(String::as_str)));
    }
}
