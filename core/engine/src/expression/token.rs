//! Splits an expression into tokens.

use std::ops::Range;

use super::lexemes::{is_name_part, number_length, text_length};
use crate::limits::{NODES, grouped};
use crate::{Address, Finding};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f64),
    Text(String),
    Name(&'a str),
    Sign(&'static str),
    End,
}

pub(super) type Spanned<'a> = (Token<'a>, Range<usize>);

const SIGNS: [&str; 14] =
    ["==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "(", ")", ",", "."];

/// Habits from other languages, and what to write instead.
const SLIPS: [(&str, &str); 10] = [
    ("&&", "and"),
    ("||", "or"),
    ("&", "and"),
    ("|", "or"),
    ("=>", ">="),
    ("=<", "<="),
    ("=", "=="),
    ("!", "not"),
    ("−", "-"),
    ("–", "-"),
];

pub(super) fn tokens<'a>(text: &'a str, address: &Address) -> Result<Vec<Spanned<'a>>, Finding> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let fault = |length: usize, message: String| {
            Finding::error(address, message).within(start..start + length)
        };
        // No expression has more than a bracket pair, a comma and a sign for each of its terms.
        if tokens.len() > 5 * NODES {
            return Err(fault(
                0,
                format!("the expression passes the limit of {} nodes", grouped(NODES)),
            ));
        }
        let (token, length) = if let Some(length) = number_length(rest) {
            let written = &rest[..length];
            let number = written.replace('_', "").parse().ok().filter(|n: &f64| n.is_finite());
            let refused = || fault(written.len(), format!("`{written}` is not a finite number"));
            (Token::Number(number.ok_or_else(refused)?), written.len())
        } else if is_name_part(first) {
            let length = rest.find(|c| !is_name_part(c)).unwrap_or(rest.len());
            (Token::Name(&rest[..length]), length)
        } else if first == '\'' {
            let unclosed = || fault(1, "this text is never closed".into()).help("end it with `'`");
            quoted(rest).ok_or_else(unclosed)?
        } else if let Some(sign) = SIGNS.into_iter().find(|sign| rest.starts_with(sign)) {
            (Token::Sign(sign), sign.len())
        } else if let Some((slip, meant)) = SLIPS.iter().find(|(slip, _)| rest.starts_with(slip)) {
            let finding = fault(slip.len(), format!("`{slip}` is not an operator"));
            return Err(finding.help(format!("did you mean `{meant}`?")));
        } else {
            let finding = fault(first.len_utf8(), format!("unexpected `{first}`"));
            return Err(match first {
                '‘' | '’' | '“' | '”' => {
                    finding.help("these are curly quotes; text goes in `'...'`")
                }
                '"' => finding.help("inside an expression, text goes in single quotes"),
                _ => finding,
            });
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn quoted(text: &str) -> Option<(Token<'_>, usize)> {
    let length = text_length(text)?;
    Some((Token::Text(text[1..length - 1].replace("''", "'")), length))
}
