//! Numbers, characters and strings.

use super::passages::string_length;
use super::scan::{Scanned, Scanner};
use super::standard::reads_as;
use super::tree::Shape;
use crate::base::Finding;

impl<'a> Scanner<'a> {
    pub(crate) fn number(&mut self) -> Scanned<Shape> {
        let start = self.at;
        let _ = self.eat('-') || self.eat('+');
        let is_part = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
        let has_exponent = self.take_while(is_part).trim_end_matches('_').ends_with(['e', 'E']);
        if has_exponent && (self.eat('-') || self.eat('+')) {
            self.take_while(is_part);
        }
        let written = self.since(start);
        let fault = |message| Finding::at_bytes(start..self.at, message);
        match lenient_number(written).or_else(|| standard_number(written)) {
            Some(Shape::Decimal(number)) if !number.is_finite() => {
                Err(fault(format!("`{written}` is not a finite number")))
            }
            Some(number) => Ok(number),
            None => Err(fault(format!("`{written}` is not a number"))
                .help("write numbers like `2.5`, and put anything else in double quotes")),
        }
    }

    /// Reads `'a'` as a text or `b'a'` as a number, if that is what comes next.
    pub(crate) fn character(&mut self) -> Option<Shape> {
        let rest = self.rest();
        let inside = rest.strip_prefix('b').unwrap_or(rest).strip_prefix('\'')?;
        let first = if inside.starts_with("\\'") { 2 } else { inside.chars().next()?.len_utf8() };
        let written = &rest[..rest.len() - inside.len() + first + inside[first..].find('\'')? + 1];
        let shape = match written.starts_with('b') {
            true => standard_number(written)?,
            false => Shape::Text(ron::from_str::<char>(written).ok()?.into()),
        };
        self.at += written.len();
        Some(shape)
    }

    pub(crate) fn at_string(&self) -> bool {
        let raw = self.rest().strip_prefix('r').map(|rest| rest.trim_start_matches('#'));
        raw.unwrap_or(self.rest()).starts_with('"')
    }

    /// Reads a string, telling `each` where in the file each of its characters is.
    pub(crate) fn string(&mut self, mut each: impl FnMut(usize, char)) -> Scanned<()> {
        let (opening, from_opening) = (self.here(), self.rest());
        let is_raw = self.eat('r');
        let closing = format!("\"{}", self.take_while(|c| c == '#'));
        self.eat('"');
        let mut is_standard = None;
        while !self.rest().starts_with(&closing) {
            let at = self.at;
            let Some(next) = self.peek() else {
                let finding = Finding::at_bytes(opening, "this text is never closed");
                return Err(finding.help("end it with a straight double quote"));
            };
            self.at += next.len_utf8();
            match next {
                '\\' if is_raw => each(at, next),
                '\\' if self.rest().starts_with('\n') || self.rest().starts_with("\r\n") => {
                    self.take_while(|c| matches!(c, ' ' | '\t' | '\n' | '\r'));
                }
                '\\' => {
                    if is_standard.is_none() && self.rest().starts_with(['x', 'u']) {
                        let length = string_length("", from_opening).unwrap_or_default();
                        is_standard = Some(reads_as::<String>(&from_opening[..length]));
                    }
                    each(at, self.escape(at, is_standard == Some(true))?);
                }
                // Unlike in `ron`, so that a checkout's line ends cannot change a value.
                '\r' if self.peek() == Some('\n') => {}
                _ => each(at, next),
            }
        }
        self.at += closing.len();
        if is_standard == Some(false) {
            let help = "each `\\x` here is read as a Latin-1 letter; write the letter itself, or \
                        as in `\\u{e9}`";
            self.departures.add(opening.start..self.at, "an escape in this text", help);
        }
        Ok(())
    }

    /// In a standard string, `\x` escapes are the bytes of UTF-8. In any other each is a character.
    fn escape(&mut self, backslash: usize, is_standard: bool) -> Scanned<char> {
        let letter = self.take(self.here().len());
        let from_hex = |digits| u32::from_str_radix(digits, 16).ok().and_then(char::from_u32);
        let meant = match letter {
            "n" => Some('\n'),
            "r" => Some('\r'),
            "t" => Some('\t'),
            "0" => Some('\0'),
            "\"" | "'" | "\\" => letter.chars().next(),
            "x" if is_standard => self.escaped_utf8(),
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

    fn escaped_utf8(&mut self) -> Option<char> {
        let mut bytes = Vec::new();
        loop {
            bytes.push(u8::from_str_radix(self.take(self.rest().floor_char_boundary(2)), 16).ok()?);
            if let Ok(text) = str::from_utf8(&bytes) {
                return text.chars().next();
            }
            (self.eat('\\') && self.eat('x')).then_some(())?;
        }
    }
}

/// The usual spellings, with `_` allowed anywhere.
fn lenient_number(written: &str) -> Option<Shape> {
    let digits = written.replace('_', "");
    let in_radix = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| i128::from_str_radix(digits.strip_prefix(prefix)?, radix).ok());
    let whole = in_radix.or_else(|| digits.parse().ok());
    whole.map(Shape::Whole).or_else(|| digits.parse().ok().map(Shape::Decimal))
}

/// The rare spellings: a sign before a radix, a suffix, a byte.
fn standard_number(written: &str) -> Option<Shape> {
    use ron::value::Number;
    let ron::Value::Number(number) = ron::from_str(written).ok()? else { return None };
    Some(match number {
        Number::F32(_) | Number::F64(_) => Shape::Decimal(number.into_f64()),
        Number::I64(whole) => Shape::Whole(whole.into()),
        Number::U64(whole) => Shape::Whole(whole.into()),
        _ => Shape::Whole(number.into_f64() as i128),
    })
}
