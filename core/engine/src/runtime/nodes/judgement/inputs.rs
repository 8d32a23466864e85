//! What the ranking of a `Utility`'s candidates can read, of all that a think can change.

use crate::base::deeper;
use crate::expression::{Builtin, Term};
use crate::program::{Choice, Clause, Layout, Operand};

#[derive(Clone, Copy)]
pub(super) struct Inputs {
    /// The [`bit`] of each word of the agent's variables.
    words: u64,
    /// Those above the `Utility`.
    pub(super) locals: bool,
    pub(super) jobs: bool,
}

/// Words that share one only cause a ranking too many.
fn bit(offset: usize) -> u64 {
    1 << (offset % 64)
}

impl Inputs {
    pub(super) const ALL: Self = Self { words: u64::MAX, locals: true, jobs: true };
    pub(super) const NONE: Self = Self { words: 0, locals: false, jobs: false };

    pub(super) fn has_word(self, offset: usize) -> bool {
        self.words & bit(offset) != 0
    }

    pub(super) fn add_choice(&mut self, choice: &Choice, layout: &Layout) {
        choice.items.iter().for_each(|(_, list)| self.add_term(list, 0, layout));
        let scores = choice.scores.iter().flat_map(|it| [&it.of, &it.from, &it.to]);
        for term in scores.chain([&*choice.weight]) {
            self.add_term(term, choice.items.iter().len(), layout);
        }
    }

    pub(super) fn add_clause(&mut self, clause: &Clause) {
        match clause {
            Clause::Compare { sides, .. } => {
                for side in sides {
                    if let Operand::Own(_, offset) = side {
                        self.words |= bit(*offset);
                    }
                }
            }
            Clause::Flag { offset, .. } => self.words |= bit(*offset),
            Clause::HasJobs => self.jobs = true,
            Clause::HasEvents => {}
        }
    }

    /// The nearest so many locals are the `items` of its own choice.
    fn add_term(&mut self, term: &Term, items: usize, layout: &Layout) {
        match term {
            // The owner may be the agent itself.
            Term::Own(variable) | Term::Of(_, variable) => {
                layout.words_of(*variable).for_each(|offset| self.words |= bit(offset))
            }
            Term::Local(distance, _) => self.locals |= *distance >= items,
            Term::Builtin { function: Builtin::Jobs, .. } => self.jobs = true,
            Term::Query { .. } => *self = Self::ALL,
            Term::Precondition { rule, .. } => {
                rule.terms().for_each(|term| deeper(|| self.add_term(term, 0, layout)))
            }
            _ => {}
        }
        term.parts().iter().for_each(|part| deeper(|| self.add_term(part, items, layout)));
    }
}
