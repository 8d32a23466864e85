//! Where a name, a number or a text ends. The editor colours and renames by the same rules.

/// What Unicode allows in an identifier, and any other letter or numeral, such as `²`.
pub fn is_name_part(c: char) -> bool {
    unicode_ident::is_xid_continue(c) || c.is_alphanumeric()
}

/// What a new name may begin with.
pub fn is_name_start(c: char) -> bool {
    unicode_ident::is_xid_start(c) || c.is_alphabetic() || c == '_'
}

/// What a piece of an expression is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme {
    Number,
    Name,
    Text,
    UnclosedText,
    /// Any other character, or a comparison of two.
    Sign,
}

/// The piece that `text` begins with, and its length. It takes any text that is not empty.
pub(crate) fn first_lexeme(text: &str) -> Option<(Lexeme, usize)> {
    let first = text.chars().next()?;
    Some(match (first, number_length(text)) {
        (_, Some(length)) => (Lexeme::Number, length),
        ('\'', _) => {
            text_length(text).map_or((Lexeme::UnclosedText, text.len()), |it| (Lexeme::Text, it))
        }
        ('<' | '>' | '=' | '!', _) if text[1..].starts_with('=') => (Lexeme::Sign, 2),
        _ if is_name_part(first) => {
            (Lexeme::Name, text.find(|c| !is_name_part(c)).unwrap_or(text.len()))
        }
        _ => (Lexeme::Sign, first.len_utf8()),
    })
}

/// Of the number that `text` begins with, well formed or not.
fn number_length(text: &str) -> Option<usize> {
    let mut previous = ' ';
    let ends = |c: char| {
        let is_exponent_sign = matches!((previous, c), ('e' | 'E', '+' | '-'));
        previous = c;
        !(is_name_part(c) || c == '.' || is_exponent_sign)
    };
    let digits = text.strip_prefix('.').unwrap_or(text);
    digits.starts_with(|c: char| c.is_ascii_digit()).then(|| text.find(ends).unwrap_or(text.len()))
}

/// Of the quoted text that `text` begins with, unless that is never closed. Two quotes in a row
/// stand for one: `'don''t'`.
fn text_length(text: &str) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('\'') {
        length += 2 + text[length + 1..].find('\'')?;
    }
    Some(length)
}
