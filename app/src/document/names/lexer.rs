//! Splits an expression into words, however broken it is: for colours, completion and renaming.

use std::ops::Range;

pub(crate) use greenroom_engine::lexemes::is_name_part as is_word_char;
use greenroom_engine::lexemes::{number_length, text_length};

pub(crate) const KEYWORDS: [&str; 6] = ["and", "or", "not", "true", "false", "none"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Keyword,
    Name,
    /// A name after a dot.
    Variable,
    Number,
    /// With its quotes; the closing one may be missing.
    Text,
    Sign,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub bytes: Range<usize>,
    /// The innermost function among whose arguments it stands.
    pub call: Option<&'a str>,
}

pub(crate) fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open_calls = Vec::new();
    let mut start = 0;
    while let Some(first) = source[start..].chars().next() {
        if first.is_whitespace() {
            start += first.len_utf8();
            continue;
        }
        let (kind, length) = next(&source[start..], first, tokens.last());
        let text = &source[start..start + length];
        if text == ")" {
            open_calls.pop();
        }
        let call = open_calls.last().copied().flatten();
        if text == "(" {
            let callee = tokens.last().filter(|token| token.kind == TokenKind::Name);
            open_calls.push(callee.map(|token| token.text).or(call));
        }
        tokens.push(Token { kind, text, bytes: start..start + length, call });
        start += length;
    }
    tokens
}

fn next(rest: &str, first: char, previous: Option<&Token>) -> (TokenKind, usize) {
    if let Some(length) = number_length(rest) {
        return (TokenKind::Number, length);
    }
    match first {
        '\'' => (TokenKind::Text, text_length(rest).unwrap_or(rest.len())),
        '<' | '>' | '=' | '!' if rest[1..].starts_with('=') => (TokenKind::Sign, 2),
        _ if is_word_char(first) => {
            let length = rest.find(|it| !is_word_char(it)).unwrap_or(rest.len());
            let kind = match previous {
                Some(token) if token.text == "." => TokenKind::Variable,
                _ if KEYWORDS.contains(&&rest[..length]) => TokenKind::Keyword,
                _ => TokenKind::Name,
            };
            (kind, length)
        }
        _ => (TokenKind::Sign, first.len_utf8()),
    }
}

/// A rule of the form `subject comparison value`, taken apart.
pub(crate) fn split_comparison(source: &str) -> Option<[&str; 3]> {
    let mut depth = 0_i32;
    let mut found = None;
    for token in tokens(source) {
        match token.text {
            "(" => depth += 1,
            ")" => depth -= 1,
            "and" | "or" | "not" if depth == 0 => return None,
            "<" | "<=" | ">" | ">=" | "==" | "!=" if depth == 0 => found = Some(token),
            _ => {}
        }
    }
    found
        .map(|sign| [source[..sign.bytes.start].trim(), sign.text, source[sign.bytes.end..].trim()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_variables_from_names_and_knows_the_enclosing_call() {
        let found = tokens("active((ward.foe), 'flee') and é");
        let of = |text: &str| found.iter().find(|it| it.text == text).map(|it| (it.kind, it.call));
        assert_eq!(of("ward"), Some((TokenKind::Name, Some("active"))));
        assert_eq!(of("foe"), Some((TokenKind::Variable, Some("active"))));
        assert_eq!(of("'flee'"), Some((TokenKind::Text, Some("active"))));
        assert_eq!(of("é"), Some((TokenKind::Name, None)));
    }

    #[test]
    fn a_name_with_combining_marks_is_one_word_and_a_good_name() {
        for name in ["स्वास्थ्य", "ஆரோக்கியம்", "น้ำหนักสู้"]
        {
            assert_eq!(tokens(name).iter().map(|it| it.text).collect::<Vec<_>>(), [name]);
            assert!(super::super::check_spelling(name).is_ok());
        }
    }

    #[test]
    fn splits_only_a_lone_comparison() {
        assert_eq!(split_comparison("min(a, 1) <= 2.5"), Some(["min(a, 1)", "<=", "2.5"]));
        assert_eq!(split_comparison("a < 1 and b"), None);
        assert_eq!(split_comparison("self.name == '<'"), Some(["self.name", "==", "'<'"]));
    }
}
