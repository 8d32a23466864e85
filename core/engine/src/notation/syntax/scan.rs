//! The smallest pieces of RON: blanks, comments, headers and words.

use std::ops::Range;

use super::passages::passages;
use super::standard::{Departures, is_blank, reads_as};
use crate::base::{Finding, is_name_part};

pub(super) type Scanned<T> = Result<T, Finding>;

pub(super) struct Comment {
    pub(crate) text: String,
    pub(super) starts_line: bool,
}

pub(crate) struct Scanner<'a> {
    text: &'a str,
    pub(crate) at: usize,
    /// Passed over, and not yet given to an item.
    pub(super) comments: Vec<Comment>,
    pub(crate) departures: Departures,
    pub(super) is_past_headers: bool,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            comments: Vec::new(),
            departures: Departures::default(),
            is_past_headers: false,
        }
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(crate) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(crate) fn eat(&mut self, expected: char) -> bool {
        let found = self.peek() == Some(expected);
        self.at += if found { expected.len_utf8() } else { 0 };
        found
    }

    /// The bytes of the next character.
    pub(crate) fn here(&self) -> Range<usize> {
        self.at..self.at + self.peek().map_or(0, char::len_utf8)
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    pub(crate) fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    pub(crate) fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    pub(crate) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    /// Moves to the next piece that means something. A `#![enable(..)]` header counts as a comment.
    pub(super) fn skip_blanks(&mut self) -> Scanned<()> {
        loop {
            let starts_line = self.white_space().contains('\n');
            let rest = self.rest();
            let length = if rest.starts_with("//") {
                let line = rest.split('\n').next().unwrap_or(rest);
                if let Some(at) = line.trim_end().find('\r').map(|at| self.at + at) {
                    let help =
                        "the comment goes on past it; save the file with LF or CRLF line ends";
                    self.departures.add(at..at + 1, "a CR alone as the end of a line", help);
                }
                line.len()
            } else if rest.starts_with("/*") {
                block_comment_length(rest).ok_or_else(|| {
                    Finding::at_bytes(self.here(), "this comment is never closed")
                        .help("end it with `*/`")
                })?
            } else if let Some(length) = rest.starts_with('#').then(|| self.header()).flatten() {
                length
            } else {
                return Ok(());
            };
            let text = self.take(length).trim_end().replace("\r\n", "\n");
            self.comments.push(Comment { text, starts_line });
        }
    }

    fn white_space(&mut self) -> &'a str {
        let start = self.at;
        self.take_while(is_blank);
        if let Some(odd) = self.peek().filter(|c| c.is_whitespace()) {
            let what = format!("the blank U+{:04X}", u32::from(odd));
            self.departures.add(self.here(), &what, "write a plain space");
            self.take_while(|c| is_blank(c) || c.is_whitespace());
        }
        self.since(start)
    }

    /// The length of the header that comes next, if one does.
    fn header(&mut self) -> Option<usize> {
        let rest = self.rest();
        let standard = (!self.is_past_headers).then(|| header_length(rest)).flatten();
        if let Some(length) =
            standard.filter(|length| reads_as::<()>(&format!("{}()", &rest[..*length])))
        {
            return Some(length);
        }
        // Trying each of a great many faulty headers to its end would take quadratic time.
        self.is_past_headers |= standard.is_none();
        let length = rest.strip_prefix("#![")?.find(']')? + "#![]".len();
        self.departures.add(
            self.at..self.at + length,
            "this header",
            "it has no effect; remove it",
        );
        Some(length)
    }

    pub(crate) fn word(&mut self) -> &'a str {
        let start = self.at;
        let is_raw = self.rest().starts_with("r#");
        self.at += if is_raw { 2 } else { 0 };
        let word = self.take_while(is_name_part);
        if is_raw && ["", "true", "false", "None", "Some"].contains(&word) {
            self.departures.add(start..self.at, "`r#` before this", "leave it out");
        }
        word
    }
}

/// Up to the first `]` outside comments and strings. No header has a `#` there but its first.
fn header_length(rest: &str) -> Option<usize> {
    let mut at = 1;
    loop {
        at += rest[at..].find([']', '/', '"', '#', 'r'])?;
        let tail = &rest[at..];
        at += match tail.as_bytes() {
            [b']', ..] => return Some(at + 1),
            [b'/', b'/' | b'*', ..] | [b'"', ..] | [b'r', b'#' | b'"', ..] => {
                passages(tail).next()?.bytes.end
            }
            [b'r', ..] => 1,
            _ => return None,
        };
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
