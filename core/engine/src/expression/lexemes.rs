//! Where a name, a number or a text ends. The editor colours and renames by the same rules.

/// Combining accents count, since macOS may store an `é` as two characters.
pub fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || ('\u{300}'..='\u{36f}').contains(&c)
}

/// Of the number that `text` begins with, well formed or not.
pub fn number_length(text: &str) -> Option<usize> {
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
pub fn text_length(text: &str) -> Option<usize> {
    let mut length = 0;
    while text[length..].starts_with('\'') {
        length += 2 + text[length + 1..].find('\'')?;
    }
    Some(length)
}
