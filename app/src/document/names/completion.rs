//! What could be typed next in an expression.

use std::ops::Range;

use greenroom_engine::FUNCTIONS;
use greenroom_engine::project::{Content, Kind};

use super::lexer::{self, KEYWORDS, TokenKind};
use super::{Sort, walk};
use crate::document::Document;

const BUILT_IN_NAMES: [(&str, &str); 7] = [
    ("self", "The agent that is thinking."),
    ("stimulus", "The object that made the behavior start."),
    ("world", "The variables that all agents share."),
    ("elapsed", "Seconds since the behavior started."),
    ("dt", "Seconds since the previous think."),
    ("time", "Seconds since the run began."),
    ("it", "Inside find, how_many and sum: each object in turn."),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suggestion {
    /// What is inserted. It ends in `(` if arguments must follow.
    pub text: String,
    pub note: String,
}

/// The suggestions for a cursor at that byte, and the bytes that one would replace.
pub(crate) fn complete(
    document: &Document,
    locals: &[String],
    source: &str,
    cursor: usize,
) -> (Range<usize>, Vec<Suggestion>) {
    let before = &source[..cursor];
    let start = before.trim_end_matches(lexer::is_word_char).len();
    let end = source.len() - source[cursor..].trim_start_matches(lexer::is_word_char).len();
    let tokens = lexer::tokens(&before[..start]);
    let of_sorts = |sorts: &[Sort], note: &str| -> Vec<Suggestion> {
        let mut names: Vec<_> =
            sorts.iter().flat_map(|sort| document.index().names(*sort)).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(|name| suggestion(name, note)).collect()
    };
    let mut all = match tokens.as_slice() {
        [.., open] if open.kind == TokenKind::Text && open.text == "'" => {
            match open.call.and_then(walk::sort_of_text_in) {
                Some(Sort::Active) => of_sorts(&[Sort::Alias, Sort::AliasTarget, Sort::Inline], ""),
                sort => of_sorts(sort.as_slice(), ""),
            }
        }
        [.., owner, dot] if dot.text == "." => variables(document, owner.text == "world"),
        _ if start == cursor && !source.is_empty() => Vec::new(),
        _ => names(document, locals),
    };
    let (typed, word) =
        (greenroom_engine::accents::composed(&before[start..]).to_lowercase(), &source[start..end]);
    all.retain(|it| it.text.to_lowercase().contains(&typed) && it.text != word);
    all.sort_by_key(|it| !it.text.to_lowercase().starts_with(&typed));
    (start..end, all)
}

/// The declared variables of actors, or else of `world`.
pub(crate) fn variables(document: &Document, of_world: bool) -> Vec<Suggestion> {
    let contents = document.project().files().filter_map(|file| file.content());
    let maps = contents.filter_map(|content| match content {
        Content::Manifest(manifest) if of_world => Some(&manifest.vars),
        Content::Actor(actor) if !of_world => Some(&actor.vars),
        _ => None,
    });
    let mut names: Vec<_> = maps.flat_map(|vars| vars.keys()).collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(|name| suggestion(name, "")).collect()
}

/// All that can start a term.
pub(crate) fn names(document: &Document, locals: &[String]) -> Vec<Suggestion> {
    let mut all: Vec<_> =
        locals.iter().map(|name| suggestion(name, "Known in this file.")).collect();
    all.extend(BUILT_IN_NAMES.map(|(name, note)| suggestion(name, note)));
    for file in document.project().files_of(Kind::Precondition) {
        if let Some(Content::Precondition(test)) = file.content() {
            let open = if test.params.is_empty() { "" } else { "(" };
            all.push(suggestion(&format!("{}{open}", file.name()), &test.note));
        }
    }
    for query in &document.catalog().queries {
        let open =
            if query.inputs.iter().all(|input| input.default.is_some()) { "()" } else { "(" };
        all.push(suggestion(&format!("{}{open}", query.name), &query.note));
    }
    for function in FUNCTIONS {
        let note = format!("{}: {}", function.usage, function.note);
        all.push(suggestion(&format!("{}(", function.name), &note));
    }
    all.extend(KEYWORDS.map(|word| suggestion(word, "")));
    all
}

fn suggestion(text: &str, note: &str) -> Suggestion {
    Suggestion { text: text.to_owned(), note: note.to_owned() }
}
