//! Splits an expression into words, however broken it is: for colours, completion and renaming.

use std::ops::Range;

use crate::base::{Lexeme, first_lexeme};
use crate::expression::KEYWORDS;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// One of [`KEYWORDS`].
    Keyword,
    /// Any other word.
    Name,
    /// A name after a dot.
    Variable,
    /// Well formed or not.
    Number,
    /// With its quotes; the closing one may be missing.
    Text,
    /// An operator, a bracket, or any other character.
    Sign,
}

/// One piece of an expression.
#[derive(Clone, Debug)]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// As written.
    pub text: &'a str,
    /// Where it is in the expression.
    pub bytes: Range<usize>,
    /// The innermost function among whose arguments it stands.
    pub call: Option<&'a str>,
}

impl Token<'_> {
    pub(super) fn number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|_| self.kind == TokenKind::Number)
    }

    fn ends_a_value(&self) -> bool {
        match self.kind {
            TokenKind::Sign => matches!(self.text, ")" | "]"),
            TokenKind::Keyword => matches!(self.text, "true" | "false" | "none"),
            _ => true,
        }
    }
}

/// The tokens of any text.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open_calls = Vec::new();
    let mut rest = source.trim_start();
    while let Some((lexeme, length)) = first_lexeme(rest) {
        let (start, text) = (source.len() - rest.len(), &rest[..length]);
        let kind = match lexeme {
            Lexeme::Name if tokens.last().is_some_and(|it| it.text == ".") => TokenKind::Variable,
            Lexeme::Name if KEYWORDS.contains(&text) => TokenKind::Keyword,
            Lexeme::Name
                if matches!(text, "if" | "else")
                    && tokens.last().is_some_and(Token::ends_a_value) =>
            {
                TokenKind::Keyword
            }
            Lexeme::Name => TokenKind::Name,
            Lexeme::Number => TokenKind::Number,
            Lexeme::Text | Lexeme::UnclosedText => TokenKind::Text,
            Lexeme::Sign => TokenKind::Sign,
        };
        if text == ")" {
            open_calls.pop();
        }
        let call = open_calls.last().copied().flatten();
        if text == "(" {
            let callee = tokens.last().filter(|token| token.kind == TokenKind::Name);
            open_calls.push(callee.map(|token| token.text).or(call));
        }
        tokens.push(Token { kind, text, bytes: start..start + length, call });
        rest = rest[length..].trim_start();
    }
    tokens
}

/// A plain number that is one whole side of a `<`, `<=`, `>` or `>=`.
pub(super) struct Threshold {
    pub(super) value: f64,
    /// With its minus sign.
    pub(super) bytes: Range<usize>,
    /// The position of the comparison among the tokens.
    pub(super) sign: usize,
}

pub(super) fn thresholds(tokens: &[Token<'_>]) -> Vec<Threshold> {
    let text = |at: Option<usize>| at.and_then(|at| tokens.get(at)).map_or("", |token| token.text);
    let is_comparison = |at| matches!(text(at), "<" | "<=" | ">" | ">=");
    let is_arithmetic = |at| matches!(text(at), "+" | "-" | "*" | "/");
    let threshold = |(at, token): (usize, &Token)| {
        let has_minus = text(at.checked_sub(1)) == "-"
            && !at.checked_sub(2).is_some_and(|it| tokens[it].ends_a_value());
        let first = at - usize::from(has_minus);
        let (before, after) = (first.checked_sub(1), Some(at + 1));
        let sign = [before, after].into_iter().find(|it| is_comparison(*it))??;
        let value = token.number().filter(|_| !is_arithmetic(before) && !is_arithmetic(after))?;
        let bytes = tokens[first].bytes.start..token.bytes.end;
        Some(Threshold { value: if has_minus { -value } else { value }, bytes, sign })
    };
    tokens.iter().enumerate().filter_map(threshold).collect()
}

/// A rule of the form `subject comparison value`, taken apart.
pub fn split_comparison(source: &str) -> Option<[&str; 3]> {
    let mut depth = 0_i32;
    let mut found = None;
    for token in tokens(source) {
        match token.text {
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            "and" | "or" | "not" | "if" if depth == 0 => return None,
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
            assert!(name.starts_with(crate::base::lexemes::is_name_start));
        }
    }

    #[test]
    fn a_threshold_is_a_whole_side_of_a_comparison() {
        let source = "a < -2 and 3 >= b or c - 4 > d * 5 or e > 6 + f or g == 7 or h(8) < 9";
        let found = thresholds(&tokens(source)).into_iter().map(|it| (it.value, &source[it.bytes]));
        assert_eq!(Vec::from_iter(found), [(-2.0, "-2"), (3.0, "3"), (9.0, "9")]);
    }

    #[test]
    fn splits_only_a_lone_comparison() {
        assert_eq!(split_comparison("min(a, 1) <= 2.5"), Some(["min(a, 1)", "<=", "2.5"]));
        assert_eq!(split_comparison("a < 1 and b"), None);
        assert_eq!(split_comparison("self.name == '<'"), Some(["self.name", "==", "'<'"]));
    }
}
