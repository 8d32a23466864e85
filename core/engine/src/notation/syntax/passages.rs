//! Finds the comments and strings of a text, even of one that does not parse.

use std::ops::Range;

use super::scan::block_comment_length;

/// A comment or a string, with its delimiters.
pub(crate) struct Passage {
    pub(crate) bytes: Range<usize>,
    pub(crate) is_comment: bool,
}

/// In order. They end before a block comment or a string that is never closed.
pub(crate) fn passages(text: &str) -> impl Iterator<Item = Passage> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find(['/', '"'])?;
            let (before, rest) = (&text[at..start], &text[start..]);
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => block_comment_length(rest)?,
                [b'"', ..] if !before.trim_end_matches('\\').ends_with('\'') => {
                    string_length(before, rest)?
                }
                _ => {
                    at = start + 1;
                    continue;
                }
            };
            at = start + length;
            return Some(Passage { bytes: start..at, is_comment: rest.starts_with('/') });
        }
    })
}

/// `rest` begins with the opening quote.
pub(super) fn string_length(before: &str, rest: &str) -> Option<usize> {
    let lead = before.trim_end_matches('#');
    if lead.ends_with('r') {
        let closing = format!("\"{}", &before[lead.len()..]);
        return Some(1 + rest[1..].find(&closing)? + closing.len());
    }
    let mut length = 1;
    loop {
        match rest.as_bytes().get(length)? {
            b'"' => return Some(length + 1),
            b'\\' => length += 2,
            _ => length += 1,
        }
    }
}
