//! The live value of a precondition's rule for the selected agent.

use greenroom_engine::project::{Expr, Precondition};
use greenroom_engine::{Address, Compiler, Context, Value};

use super::Debugger;
use crate::document::names::lexer::{self, TokenKind};

pub(crate) struct Reading {
    /// `None` if it cannot be told without a caller.
    pub holds: Option<bool>,
    pub words: String,
}

impl Debugger {
    /// `None` without a selected agent, or if the rule has errors.
    pub(crate) fn read_rule(&self, test: &Precondition, rule: &Expr) -> Option<Reading> {
        let simulation = self.simulation().filter(|_| self.selected().is_some())?;
        let rule = with_stimulus(&rule.0, test.stimulus.as_ref());
        let is_param = |token: &lexer::Token| {
            token.kind == TokenKind::Name && test.params.get(token.text).is_some()
        };
        if let Some(param) = lexer::tokens(&rule).into_iter().find(is_param) {
            return Some(Reading { holds: None, words: format!("depends on {}", param.text) });
        }
        let value = self.evaluate(&rule)?;
        let sides = lexer::split_comparison(&rule).and_then(|[left, sign, right]| {
            let [left, right] =
                [self.evaluate(left)?, self.evaluate(right)?].map(|it| simulation.describe(it));
            Some(format!(": {left} {sign} {right}"))
        });
        Some(Reading {
            holds: Some(value.holds()),
            words: simulation.describe(value) + &sides.unwrap_or_default(),
        })
    }

    fn evaluate(&self, source: &str) -> Option<Value> {
        let (simulation, world) = self.simulation().map(|it| (it, it.world()))?;
        let mut compiler = Compiler::new(world.program().vocabulary());
        compiler.allow_self(true);
        let formula = compiler.formula(&source.into(), &Address::TOP, None);
        let is_sound = compiler.into_findings().is_empty();
        is_sound
            .then(|| world.evaluate(simulation.stage(), &formula, Context::new(self.selected, &[])))
    }
}

/// The rule with the precondition's own `stimulus` written out.
fn with_stimulus(rule: &str, stimulus: Option<&Expr>) -> String {
    let mut text = rule.to_owned();
    let spelt_out = stimulus.map_or("none".to_owned(), |stimulus| format!("({stimulus})"));
    for token in lexer::tokens(rule)
        .iter()
        .rev()
        .filter(|it| it.kind == TokenKind::Name && it.text == "stimulus")
    {
        text.replace_range(token.bytes.clone(), &spelt_out);
    }
    text
}
