//! What could be typed next in an expression.

use std::collections::BTreeSet;
use std::ops::Range;

use super::mentions::HostNames;
use super::tokens::{Token, TokenKind, tokens};
use super::usages::Index;
use crate::base::{accents, is_name_part};
use crate::expression::{BUILT_IN_NAMES, FUNCTIONS, KEYWORDS, ScopeAt, Vocabulary};
use crate::project::model::Sort;
use crate::project::{Content, Kind, Project};

/// One thing that could be typed.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// What is inserted. It ends in `(` if arguments must follow.
    pub text: String,
    /// What it means.
    pub note: String,
}

/// Makes suggestions for one place in a project.
pub struct Completer<'a> {
    /// For the notes of its preconditions.
    pub project: &'a Project,
    /// From its check.
    pub vocabulary: &'a Vocabulary,
    /// For the names that nothing declares, such as those of events.
    pub index: &'a Index,
    /// Which queries take such names.
    pub host: HostNames,
    /// The place.
    pub scope: ScopeAt,
}

impl Completer<'_> {
    /// The bytes that a suggestion would replace for a cursor at that byte, and the suggestions.
    pub fn complete(&self, source: &str, cursor: usize) -> (Range<usize>, Vec<Suggestion>) {
        let before = &source[..cursor];
        let start = before.trim_end_matches(is_name_part).len();
        let end = source.len() - source[cursor..].trim_start_matches(is_name_part).len();
        let tokens = tokens(&before[..start]);
        let mut all = match tokens.as_slice() {
            [.., open] if open.kind == TokenKind::Text && open.text == "'" => {
                match open.call.and_then(|function| self.host.in_call(function)) {
                    Some(Sort::Active) => {
                        self.mentioned(&[Sort::Alias, Sort::AliasTarget, Sort::Inline])
                    }
                    sort => self.mentioned(sort.as_slice()),
                }
            }
            [.., owner, dot]
                if dot.text == "."
                    && let Some(event) = self
                        .scope
                        .in_sight
                        .iter()
                        .rfind(|it| it.name == owner.text)
                        .and_then(|it| it.event.as_ref()) =>
            {
                let fields = self
                    .vocabulary
                    .fields(event)
                    .map(|(name, ty)| suggestion(name, &ty.to_string()));
                fields.chain([suggestion("sender", "Who sent it.")]).collect()
            }
            [.., owner, dot] if dot.text == "." => {
                self.variables(owner.text == "world").map(|name| suggestion(name, "")).collect()
            }
            _ if start == cursor && !source.is_empty() => Vec::new(),
            _ => {
                let it = is_in_a_search(&tokens).then(|| suggestion("it", "Each object in turn."));
                it.into_iter().chain(self.names()).collect()
            }
        };
        let (typed, word) =
            (accents::composed(&before[start..]).to_lowercase(), &source[start..end]);
        all.retain(|it| it.text.to_lowercase().contains(&typed) && it.text != word);
        all.sort_by_key(|it| !it.text.to_lowercase().starts_with(&typed));
        (start..end, all)
    }

    fn mentioned(&self, sorts: &[Sort]) -> Vec<Suggestion> {
        let names: BTreeSet<_> = sorts.iter().flat_map(|sort| self.index.names(*sort)).collect();
        names.into_iter().map(|name| suggestion(name, "")).collect()
    }

    /// The declared variables of `world`, or else of the actors.
    pub fn variables(&self, of_world: bool) -> impl Iterator<Item = &str> {
        let Vocabulary { variables, world_variables, .. } = self.vocabulary;
        if of_world { world_variables } else { variables }.keys().map(String::as_str)
    }

    /// All that can start a term here.
    pub fn names(&self) -> Vec<Suggestion> {
        let setting = self.scope.setting();
        let mut all: Vec<_> =
            self.scope.locals().map(|name| suggestion(name, "Known in this file.")).collect();
        let built_in = BUILT_IN_NAMES.iter().filter(|it| (it.is_known)(&setting));
        all.extend(built_in.map(|it| suggestion(it.name, it.note)));

        // In the order in which they hide each other.
        let mut callables: Vec<(&str, &str, String)> = Vec::new();
        if !setting.is_first_value {
            for file in self.project.files_of(Kind::Precondition) {
                if let Some(Content::Precondition(test)) = file.best_guess() {
                    callables.push((
                        file.name(),
                        if test.params.is_empty() { "" } else { "(" },
                        test.note.clone(),
                    ));
                }
            }
            for query in &self.vocabulary.queries {
                let open = if query.defaults.iter().all(Option::is_some) { "()" } else { "(" };
                callables.push((&query.name, open, query.note.clone()));
            }
        }
        let functions = FUNCTIONS.iter().filter(|it| !(setting.is_first_value && it.asks_host()));
        callables.extend(functions.map(|it| (it.name, "(", format!("{}: {}", it.usage, it.note))));
        let mut seen = BTreeSet::new();
        callables.retain(|(name, ..)| seen.insert(*name));

        all.extend(
            callables.iter().map(|(name, open, note)| suggestion(&format!("{name}{open}"), note)),
        );
        all.extend(KEYWORDS.map(|word| suggestion(word, "")));
        all
    }
}

/// Whether what follows the tokens is within the second argument of `find` or its like.
fn is_in_a_search(tokens: &[Token<'_>]) -> bool {
    // For each open bracket, whether a search opened it, and the commas since.
    let mut open: Vec<(bool, usize)> = Vec::new();
    let mut previous = "";
    for token in tokens {
        match token.text {
            "(" => open
                .push((FUNCTIONS.iter().any(|it| it.name == previous && it.builtin.has_it()), 0)),
            ")" => drop(open.pop()),
            "," => open.last_mut().into_iter().for_each(|(_, commas)| *commas += 1),
            _ => {}
        }
        previous = token.text;
    }
    open.contains(&(true, 1))
}

fn suggestion(text: &str, note: &str) -> Suggestion {
    Suggestion { text: text.to_owned(), note: note.to_owned() }
}
