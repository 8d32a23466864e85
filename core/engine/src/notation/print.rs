//! Lays a tree out as text: on one line where it fits, else one item a line.

use std::fmt::{self, Write};

use crate::base::deeper;
use crate::notation::syntax::{Bracket, Document, Group, Habit, Item, Shape, Value};

const WIDTH: usize = 88;
const INDENT: &str = "    ";

pub(super) fn document(document: &Document) -> String {
    let mut out = String::new();
    item(&mut out, &document.root, Bracket::Round, 0, "");
    comment_lines(&mut out, &document.closing, 0);
    out
}

pub(super) fn one_line(value: &Value) -> String {
    let mut out = String::new();
    let _ = flat(&mut out, value);
    out
}

/// `None` if it does not fit on one.
pub(super) fn item_on_one_line(item: &Item, parent: Bracket) -> Option<String> {
    let mut line = Line { text: String::new(), room: WIDTH };
    key(&mut line, item, parent).and_then(|()| flat(&mut line, &item.value)).ok()?;
    Some(line.text)
}

fn comment_lines(out: &mut String, comments: &[String], depth: usize) {
    for comment in comments {
        out.extend([&INDENT.repeat(depth), comment, "\n"]);
    }
}

fn item(out: &mut String, item: &Item, parent: Bracket, depth: usize, comma: &str) {
    comment_lines(out, &item.above, depth);
    let mut lead = INDENT.repeat(depth);
    // Writing to a `String` cannot fail.
    let _ = key(&mut lead, item, parent);
    out.push_str(&lead);
    let room = WIDTH.saturating_sub(lead.chars().count() + comma.len());
    deeper(|| value(out, &item.value, depth, room));
    out.push_str(comma);
    item.beside.iter().for_each(|comment| out.extend([" ", comment]));
    out.push('\n');
}

fn value(out: &mut String, value: &Value, depth: usize, room: usize) {
    let Some(group) = value.group().filter(|group| !is_empty(group)) else {
        let _ = flat(out, value);
        return;
    };
    let slack = if let Habit::OneLine { slack } = group.habit { slack } else { 0 };
    let mut line = Line { text: String::new(), room: room + slack };
    if flat(&mut line, value).is_ok() {
        return out.push_str(&line.text);
    }
    let (open, close) = group.bracket.pair();
    out.push_str(&group.name);
    out.push(open);
    match group.wrapped() {
        // `Sequential([` shares its line with the list, and `Check("` with its text.
        Some(only) if !only.has_comments() && group.closing.is_empty() => {
            self::value(out, &only.value, depth, 0);
        }
        _ => {
            out.push('\n');
            for member in &group.items {
                item(out, member, group.bracket, depth + 1, ",");
            }
            comment_lines(out, &group.closing, depth + 1);
            out.push_str(&INDENT.repeat(depth));
        }
    }
    out.push(close);
}

fn is_empty(group: &Group) -> bool {
    group.items.is_empty() && group.closing.is_empty()
}

/// Fails at a comment, at a group that keeps its lines, or when `out` is full.
fn flat(out: &mut impl Write, value: &Value) -> fmt::Result {
    match &value.shape {
        Shape::Text(text) => quoted(out, text),
        Shape::Whole(whole) => write!(out, "{whole}"),
        Shape::Decimal(number) => write!(out, "{number:?}"),
        Shape::Word(word) => out.write_str(word),
        Shape::Group(group) if group.habit == Habit::Lines && !is_empty(group) => Err(fmt::Error),
        Shape::Group(group) => {
            let (open, close) = group.bracket.pair();
            write!(out, "{}{open}", group.name)?;
            for (index, item) in group.items.iter().enumerate() {
                if item.has_comments() {
                    return Err(fmt::Error);
                }
                out.write_str(if index > 0 { ", " } else { "" })?;
                key(out, item, group.bracket)?;
                flat(out, &item.value)?;
            }
            if group.closing.is_empty() { out.write_char(close) } else { Err(fmt::Error) }
        }
    }
}

fn key(out: &mut impl Write, item: &Item, parent: Bracket) -> fmt::Result {
    match item.key_name() {
        None => return Ok(()),
        Some(name) if parent == Bracket::Curly => quoted(out, name)?,
        Some(name) => out.write_str(name)?,
    }
    out.write_str(": ")
}

fn quoted(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for next in text.chars() {
        if matches!(next, '"' | '\\') || next.is_control() {
            write!(out, "{}", next.escape_default())?;
        } else {
            out.write_char(next)?;
        }
    }
    out.write_char('"')
}

/// A line that refuses to grow past its room.
struct Line {
    text: String,
    room: usize,
}

impl Write for Line {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.room = self.room.checked_sub(piece.chars().count()).ok_or(fmt::Error)?;
        self.text.write_str(piece)
    }
}
