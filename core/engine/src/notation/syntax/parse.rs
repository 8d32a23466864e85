//! Turns RON text into a tree, and names the usual slips when it cannot.

use std::ops::Range;

use super::scan::{Scanned, Scanner};
use super::tree::{Bracket, Document, Group, Habit, Item, Key, Shape, Value};
use crate::base::{BRACKET_DEPTH, FILE_VALUES, Finding, deeper, grouped};

const QUOTE_IT: &str = "an expression goes in double quotes";

pub(crate) fn document(text: &str) -> Scanned<Document> {
    let mut parser = Parser { scanner: Scanner::new(text), depth: 0, values: 0, somes: Vec::new() };
    parser.scanner.skip_blanks()?;
    parser.scanner.is_past_headers = true;
    if parser.scanner.peek().is_none() {
        return Err(Finding::at_bytes(0..0, "the file is empty")
            .help("it needs one value, such as `Behavior()` in a behavior file"));
    }
    let mut root = parser.item()?;
    root.beside = parser.comments_beside();
    if parser.scanner.peek().is_some() {
        return Err(parser.unexpected("the end of the file"));
    }
    let closing = parser.comments();
    Ok(Document { root, closing, somes: parser.somes, warnings: parser.scanner.departures.0 })
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    depth: usize,
    values: usize,
    somes: Vec<(Range<usize>, usize)>,
}

impl Parser<'_> {
    fn comments(&mut self) -> Vec<String> {
        self.scanner.comments.drain(..).map(|comment| comment.text).collect()
    }

    /// They end with a `//` comment, since nothing can be written beside that.
    fn comments_beside(&mut self) -> Vec<String> {
        let waiting = &mut self.scanner.comments;
        let count = waiting.iter().take_while(|comment| !comment.starts_line).count();
        let last = waiting[..count].iter().position(|comment| comment.text.starts_with("//"));
        let count = last.map_or(count, |last| last + 1);
        waiting.drain(..count).map(|comment| comment.text).collect()
    }

    fn item(&mut self) -> Scanned<Item> {
        self.values += 1;
        if self.values > FILE_VALUES {
            let message = format!("the file passes the limit of {} values", grouped(FILE_VALUES));
            return Err(Finding::at_bytes(self.scanner.here(), message));
        }
        let mut above = self.comments();
        let mut key = None;
        let mut value = self.value()?;
        if let Shape::Word(name) | Shape::Text(name) = &mut value.shape
            && self.depth > 0
            && self.scanner.eat(':')
        {
            key = Some(Key { name: std::mem::take(name), bytes: value.bytes });
            self.scanner.skip_blanks()?;
            above.extend(self.comments());
            value = self.value()?;
        }
        Ok(Item { key, value, above, beside: Vec::new() })
    }

    /// Reads a value and the blanks after it.
    fn value(&mut self) -> Scanned<Value> {
        let start = self.scanner.at;
        let shape = match self.scanner.peek() {
            Some('(') => return self.group("", Bracket::Round, self.scanner.here()),
            Some('[') => return self.group("", Bracket::Square, self.scanner.here()),
            Some('{') => return self.group("", Bracket::Curly, self.scanner.here()),
            _ => self.scalar()?,
        };
        let bytes = start..self.scanner.at;
        self.scanner.skip_blanks()?;
        match shape {
            Shape::Word(name) if self.scanner.peek() == Some('(') => {
                self.group(&name, Bracket::Round, bytes)
            }
            shape => Ok(Value { shape, bytes }),
        }
    }

    fn scalar(&mut self) -> Scanned<Shape> {
        if let Some(character) = self.scanner.character() {
            return Ok(character);
        }
        match self.scanner.peek() {
            Some(_) if self.scanner.at_string() => {
                let mut text = String::new();
                self.scanner.string(|_, next| text.push(next))?;
                Ok(Shape::Text(text))
            }
            Some('0'..='9' | '-' | '+' | '.') => self.scanner.number(),
            Some(first) if crate::base::is_name_start(first) => {
                Ok(Shape::Word(self.scanner.word().to_owned()))
            }
            _ => Err(self.unexpected("a value")),
        }
    }

    fn group(&mut self, name: &str, bracket: Bracket, bytes: Range<usize>) -> Scanned<Value> {
        self.depth += 1;
        if self.depth > BRACKET_DEPTH {
            let message = format!("the nesting passes the limit of {BRACKET_DEPTH} open brackets");
            return Err(Finding::at_bytes(bytes, message));
        }
        let items = deeper(|| self.items(bracket))?;
        let (name_text, closing, end) = (name.to_owned(), self.comments(), self.scanner.at);
        let mut group = Group { name: name_text, bracket, items, closing, end, habit: Habit::None };
        self.depth -= 1;

        let mut value = None;
        if name == "Some" && group.wrapped().is_some() {
            value = group.items.pop().map(|inner| self.unwrap_some(inner, &mut group.closing));
            self.somes.extend(value.as_ref().map(|inner| (bytes.clone(), inner.bytes.start)));
        }
        self.scanner.skip_blanks()?;
        Ok(value.unwrap_or(Value { shape: Shape::Group(group), bytes }))
    }

    /// `Some(x)` is `x`; comments inside the brackets move behind them.
    fn unwrap_some(&mut self, inner: Item, closing: &mut Vec<String>) -> Value {
        let texts = inner.above.into_iter().chain(inner.beside).chain(closing.drain(..));
        let comments = texts.map(|text| super::scan::Comment { text, starts_line: false });
        self.scanner.comments.extend(comments);
        inner.value
    }

    fn items(&mut self, bracket: Bracket) -> Scanned<Vec<Item>> {
        let (open, close) = bracket.pair();
        let opening = self.scanner.here();
        self.scanner.eat(open);
        self.scanner.skip_blanks()?;
        let mut items: Vec<Item> = Vec::new();
        let mut separated = true;
        while !self.scanner.eat(close) {
            match (self.scanner.peek(), items.last()) {
                (None, _) => {
                    let finding =
                        Finding::at_bytes(opening, format!("this `{open}` is never closed"));
                    return Err(finding.help(format!("a `{close}` is missing")));
                }
                (Some(')' | ']' | '}'), _) => {
                    let line = self.scanner.line_of(opening.start);
                    let help = format!("the `{open}` on line {line} is still open");
                    return Err(self.unexpected(&format!("`{close}`")).help(help));
                }
                (_, Some(last)) if !separated => return Err(self.unseparated(last, close)),
                _ => {}
            }
            let mut item = self.item()?;
            separated = self.scanner.eat(',');
            self.scanner.skip_blanks()?;
            item.beside = self.comments_beside();
            if let Some(finding) = items.last().and_then(|last| decimal_comma(last, &item)) {
                return Err(finding);
            }
            items.push(item);
        }
        Ok(items)
    }

    fn unseparated(&self, last: &Item, close: char) -> Finding {
        let finding = self.unexpected(&format!("`,` or `{close}`"));
        let next = self.scanner.peek().unwrap_or_default();
        let same_line =
            self.scanner.line_of(last.value.bytes.start) == self.scanner.line_of(self.scanner.at);
        let lower_word = matches!(&last.value.shape,
            Shape::Word(word) if word.starts_with(char::is_lowercase) && word.parse::<bool>().is_err());
        if finding.help.is_some() {
            finding
        } else if next == '=' && lower_word && last.key.is_none() && close == ')' {
            finding.help("a field takes a colon: `name: value`")
        } else if ".<>=!+-*/".contains(next) || (lower_word && same_line) {
            finding.help(QUOTE_IT)
        } else {
            finding.help("a comma is missing before this")
        }
    }

    fn unexpected(&self, expected: &str) -> Finding {
        let (rest, here) = (self.scanner.rest(), self.scanner.here());
        if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| rest.starts_with(marker)) {
            return Finding::at_bytes(here.start..here.start + 7, "merge conflict marker")
                .help("resolve the conflict, then delete the marker lines");
        }
        let found = self.scanner.peek();
        let shown = found.map_or("the end of the file".to_owned(), |found| format!("`{found}`"));
        let finding = Finding::at_bytes(here, format!("expected {expected}, found {shown}"));
        match found {
            Some('“' | '”' | '„' | '‘' | '’') => {
                finding.help("these are curly quotes; use the straight double quote `\"`")
            }
            Some('\'') => finding.help("use double quotes here; single ones go inside expressions"),
            Some('#') => finding.help("a comment starts with `//`"),
            _ => finding,
        }
    }
}

/// `timeout: 1,5` reads as a field followed by a stray number.
fn decimal_comma(last: &Item, item: &Item) -> Option<Finding> {
    let (before, after) = (&last.value, &item.value);
    let both_whole = matches!((&before.shape, &after.shape), (Shape::Whole(_), Shape::Whole(_)));
    let touching = before.bytes.end + 1 == after.bytes.start;
    (both_whole && touching && last.key.is_some() && item.key.is_none()).then(|| {
        Finding::at_bytes(before.bytes.start..after.bytes.end, "a number with a decimal comma")
            .help("write it with a point, like `1.5`")
    })
}
