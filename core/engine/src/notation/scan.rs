//! The smallest pieces of RON: blanks, comments, words, numbers and strings.

use std::ops::Range;

use super::tree::Shape;
use crate::Finding;

pub(super) type Scanned<T> = Result<T, Finding>;

pub(super) struct Comment {
    pub(super) text: String,
    pub(super) starts_line: bool,
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    pub(super) at: usize,
    /// Passed over, and not yet given to an item.
    pub(super) comments: Vec<Comment>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0, comments: Vec::new() }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn eat(&mut self, expected: char) -> bool {
        let found = self.peek() == Some(expected);
        self.at += if found { expected.len_utf8() } else { 0 };
        found
    }

    /// The bytes of the next character.
    pub(super) fn here(&self) -> Range<usize> {
        self.at..self.at + self.peek().map_or(0, char::len_utf8)
    }

    pub(super) fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    /// Moves to the next piece that means something. A `#![enable(..)]` header counts as a comment.
    pub(super) fn skip_blanks(&mut self) -> Scanned<()> {
        loop {
            let starts_line = self.take_while(char::is_whitespace).contains('\n');
            let rest = self.rest();
            let length = if rest.starts_with("//") {
                rest.find('\n').unwrap_or(rest.len())
            } else if rest.starts_with("/*") {
                block_comment_length(rest).ok_or_else(|| {
                    Finding::at_bytes(self.here(), "this comment is never closed")
                        .help("end it with `*/`")
                })?
            } else if let Some(end) = rest.starts_with("#![").then(|| rest.find(']')).flatten() {
                end + 1
            } else {
                return Ok(());
            };
            let text = self.take(length).trim_end().replace("\r\n", "\n");
            self.comments.push(Comment { text, starts_line });
        }
    }

    pub(super) fn at_string(&self) -> bool {
        let raw = self.rest().strip_prefix('r').map(|rest| rest.trim_start_matches('#'));
        raw.unwrap_or(self.rest()).starts_with('"')
    }

    pub(super) fn word(&mut self) -> &'a str {
        if self.rest().starts_with("r#") {
            self.at += 2;
        }
        self.take_while(|c| c.is_alphanumeric() || c == '_')
    }

    pub(super) fn number(&mut self) -> Scanned<Shape> {
        let start = self.at;
        let _ = self.eat('-') || self.eat('+');
        let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
        if self.take_while(is_part).ends_with(['e', 'E']) && (self.eat('-') || self.eat('+')) {
            self.take_while(is_part);
        }
        let written = &self.text[start..self.at];
        let digits = written.replace('_', "");
        let in_radix =
            [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(|(prefix, radix)| {
                i128::from_str_radix(digits.strip_prefix(prefix)?, radix).ok()
            });
        if let Some(whole) = in_radix.or_else(|| digits.parse().ok()) {
            return Ok(Shape::Whole(whole));
        }
        let fault = |message| Finding::at_bytes(start..self.at, message);
        match digits.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Shape::Decimal(number)),
            Ok(_) => Err(fault(format!("`{written}` is not a finite number"))),
            Err(_) => Err(fault(format!("`{written}` is not a number"))
                .help("write numbers like `2.5`, and put anything else in double quotes")),
        }
    }

    /// Reads a string, telling `each` where in the file each of its characters is.
    pub(super) fn string(&mut self, mut each: impl FnMut(usize, char)) -> Scanned<()> {
        let opening = self.here();
        let is_raw = self.eat('r');
        let closing = format!("\"{}", self.take_while(|c| c == '#'));
        self.eat('"');
        while !self.rest().starts_with(&closing) {
            let at = self.at;
            let Some(next) = self.peek() else {
                let finding = Finding::at_bytes(opening, "this text is never closed");
                return Err(finding.help("end it with a straight double quote"));
            };
            self.at += next.len_utf8();
            match next {
                '\\' if !is_raw => each(at, self.escape(at)?),
                '\r' if self.peek() == Some('\n') => {}
                _ => each(at, next),
            }
        }
        self.at += closing.len();
        Ok(())
    }

    fn escape(&mut self, backslash: usize) -> Scanned<char> {
        let letter = self.take(self.here().len());
        let from_hex = |digits| u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
        let meant = match letter {
            "n" => Some('\n'),
            "r" => Some('\r'),
            "t" => Some('\t'),
            "0" => Some('\0'),
            "\"" | "'" | "\\" => letter.chars().next(),
            "x" => from_hex(self.take(self.rest().floor_char_boundary(2))),
            "u" if self.eat('{') => {
                from_hex(self.take_while(|c| c.is_ascii_hexdigit())).filter(|_| self.eat('}'))
            }
            _ => None,
        };
        meant.ok_or_else(|| {
            Finding::at_bytes(backslash..self.at, "unknown escape")
                .help("write a backslash twice: `\\\\`")
        })
    }
}

/// `rest` begins with `/*`. `None` if the comment is never closed.
pub(super) fn block_comment_length(rest: &str) -> Option<usize> {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        match rest.as_bytes().get(length..length + 2)? {
            b"/*" => (length, depth) = (length + 2, depth + 1),
            b"*/" => (length, depth) = (length + 2, depth - 1),
            _ => length += 1,
        }
    }
    Some(length)
}
