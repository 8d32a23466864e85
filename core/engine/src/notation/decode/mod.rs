//! Lets serde read the tree, and goes on after a fault so that one pass reports them all.

mod fault;
mod spelling;
mod variant;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};

use crate::base::{Finding, deeper, nearest};
use crate::notation::syntax::{Bracket, Document, Group, Item, Shape, Value};
use fault::{Fault, choices};
use spelling::Spelling;

/// Each fault that serde cannot read past costs another pass over the file.
const MOST_PASSES: usize = 20;

/// `document` is that of `text`. The findings are errors, and then warnings.
pub(crate) fn value<T: DeserializeOwned>(
    text: &str,
    document: &Document,
) -> (Option<T>, Vec<Finding>) {
    let spelling = Spelling::new(text, document);
    let mut notes = Notes { findings: RefCell::default(), skipped: BTreeSet::new(), spelling };
    let value = passes(&document.root.value, &mut notes);
    let mut findings = notes.findings.take();
    findings.extend(notes.spelling.into_warnings(value.is_some() && findings.is_empty()));
    (value, findings)
}

fn passes<T: DeserializeOwned>(root: &Value, notes: &mut Notes<'_>) -> Option<T> {
    for _ in 0..MOST_PASSES {
        let fault = match T::deserialize(Decoder { value: root, notes }) {
            Ok(value) => return notes.skipped.is_empty().then_some(value),
            Err(fault) => fault,
        };
        let bytes = fault.bytes.clone().unwrap_or(root.bytes.clone());
        if !fault.is_follow_on {
            let finding = Finding::at_bytes(bytes.clone(), fault.message);
            notes.findings.get_mut().push(Finding { help: fault.help, ..finding });
        }
        if bytes == root.bytes || !notes.skipped.insert(bytes.start) {
            break;
        }
    }
    None
}

struct Notes<'a> {
    findings: RefCell<Vec<Finding>>,
    /// Where the values start that earlier passes could not read.
    skipped: BTreeSet<usize>,
    spelling: Spelling<'a>,
}

#[derive(Clone, Copy)]
struct Decoder<'a> {
    value: &'a Value,
    notes: &'a Notes<'a>,
}

type Decoded<T> = Result<T, Fault>;

impl<'a> Decoder<'a> {
    fn to(self, item: &'a Item) -> Self {
        Self { value: &item.value, ..self }
    }

    fn is_skipped(self, item: &Item) -> bool {
        self.notes.skipped.contains(&item.value.bytes.start)
    }

    /// Runs `read` and, unless a part of this value is at fault, blames this value.
    fn blame<T>(self, read: impl FnOnce() -> Decoded<T>) -> Decoded<T> {
        deeper(read).map_err(|mut fault| {
            if fault.bytes.is_none() {
                fault.bytes = Some(self.value.bytes.clone());
                let mut items = self.value.group().into_iter().flat_map(|group| &group.items);
                fault.is_follow_on = items.any(|item| self.is_skipped(item));
            }
            fault
        })
    }

    fn mismatch<T>(self, expected: impl Display) -> Decoded<T> {
        let found = match &self.value.shape {
            Shape::Text(_) if self.notes.spelling.is_character(self.value.bytes.start) => {
                "a character in single quotes".to_owned()
            }
            Shape::Text(_) => "text in quotes".to_owned(),
            Shape::Whole(whole) => format!("`{whole}`"),
            Shape::Decimal(number) => format!("`{number:?}`"),
            Shape::Word(word) => format!("`{word}`"),
            Shape::Group(group) => {
                let (open, close) = group.bracket.pair();
                format!("`{}{open}...{close}`", group.name)
            }
        };
        self.blame(|| Err(de::Error::custom(format!("expected {expected}, found {found}"))))
    }

    fn group(self, bracket: Bracket, expected: impl Display) -> Decoded<&'a Group> {
        let group = self.value.group().filter(|group| group.bracket == bracket);
        group.map_or_else(|| self.mismatch(expected), Ok)
    }

    fn note(self, finding: Finding) {
        self.notes.findings.borrow_mut().push(finding);
    }

    fn members<V: Visitor<'a>>(self, group: &'a Group, visitor: V) -> Decoded<V::Value> {
        let kept = || group.items.iter().filter(|item| !self.is_skipped(item));
        if let Some(item) = kept().find(|item| item.key.is_some()) {
            return self.to(item).mismatch("a value without a name before it");
        }
        self.blame(|| visitor.visit_seq(SeqDeserializer::new(kept().map(|item| self.to(item)))))
    }

    /// The entries of a map, or with `fields` those of a struct.
    fn entries<V: Visitor<'a>>(
        self,
        group: &'a Group,
        fields: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Decoded<V::Value> {
        let mut seen = BTreeSet::new();
        let mut entries = Vec::new();
        for item in group.items.iter().filter(|item| !self.is_skipped(item)) {
            let Some(key) = &item.key else {
                return self.to(item).mismatch(match fields {
                    Some([first, ..]) => format!("a field with its name, such as `{first}: ...`"),
                    _ => "a key and a value, such as `\"name\": ...`".to_owned(),
                });
            };
            self.notes.spelling.key(key, fields.is_some());
            let mut name = key.name.as_str();
            if let Some(fields) = fields.filter(|fields| !fields.contains(&name)) {
                let finding =
                    Finding::at_bytes(key.bytes.clone(), format!("unknown field `{name}`"));
                self.note(finding.help(choices(name, fields)));
                // Reading it as the likely field spares the errors that its absence would cause.
                let is_free =
                    |meant: &&str| group.items.iter().all(|other| other.key_name() != Some(meant));
                match nearest(name, fields.iter().copied()).filter(is_free) {
                    Some(meant) => name = meant,
                    None => continue,
                }
            }
            if seen.insert(name) {
                entries.push((name, self.to(item)));
            } else {
                let finding =
                    Finding::at_bytes(key.bytes.clone(), format!("`{name}` is given twice"));
                self.note(finding.help("keep one of them"));
            }
        }
        self.blame(|| visitor.visit_map(MapDeserializer::new(entries.into_iter())))
    }

    fn tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Decoded<V::Value> {
        let group = self.group(Bracket::Round, format_args!("{length} values in `(...)`"))?;
        let (found, skips) =
            (group.items.len(), group.items.iter().any(|item| self.is_skipped(item)));
        if found != length || skips {
            let message = format!("expected {length} values in the brackets, found {found}");
            return self.blame(|| Err(de::Error::custom(message)));
        }
        self.members(group, visitor)
    }

    fn whole<T: TryFrom<i128> + Display + DeserializeOwned>(self, most: T) -> Decoded<T> {
        let whole = match self.value.shape {
            Shape::Whole(whole) => Some(whole),
            Shape::Decimal(number) if number.fract() == 0.0 => Some(number as i128),
            _ => None,
        };
        match whole.map(T::try_from) {
            Some(Ok(whole)) => {
                self.notes.spelling.number::<T>(self.value, true);
                Ok(whole)
            }
            Some(Err(_)) => self.mismatch(format!("a whole number from 0 to {most}")),
            None => self.mismatch("a whole number"),
        }
    }

    fn needs_quotes<T>(self, expected: impl Display) -> Decoded<T> {
        self.mismatch(expected).map_err(|fault| match &self.value.shape {
            Shape::Word(word) if ["inf", "NaN"].contains(&word.as_str()) => {
                Fault { message: format!("`{word}` is not a finite number"), ..fault }
            }
            Shape::Word(word) if word == "None" => {
                Fault { help: Some("write \"none\"".into()), ..fault }
            }
            Shape::Word(word) => Fault { help: Some(format!("write \"{word}\"")), ..fault },
            _ => fault,
        })
    }
}

impl<'a> de::Deserializer<'a> for Decoder<'a> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        if let Shape::Whole(_) | Shape::Decimal(_) = self.value.shape {
            self.notes.spelling.number::<ron::Value>(self.value, false);
        }
        match &self.value.shape {
            Shape::Text(text) => self.blame(|| visitor.visit_str(text)),
            Shape::Whole(whole) => {
                self.blame(|| match (i64::try_from(*whole), u64::try_from(*whole)) {
                    (Ok(whole), _) => visitor.visit_i64(whole),
                    (_, Ok(whole)) => visitor.visit_u64(whole),
                    _ => visitor.visit_f64(*whole as f64),
                })
            }
            Shape::Decimal(number) => self.blame(|| visitor.visit_f64(*number)),
            Shape::Word(word) if word.parse::<bool>().is_ok() => self.deserialize_bool(visitor),
            _ => self.needs_quotes(&visitor as &dyn de::Expected),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        match &self.value.shape {
            Shape::Word(word) if word.parse::<bool>().is_ok() => {
                self.blame(|| visitor.visit_bool(word == "true"))
            }
            _ => self.mismatch("`true` or `false`"),
        }
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_u32(self.whole(u32::MAX)?)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_u64(self.whole(u64::MAX)?)
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        let number = match self.value.shape {
            Shape::Whole(whole) => whole as f64,
            Shape::Decimal(number) => number,
            _ => return self.mismatch("a finite number"),
        };
        self.notes.spelling.number::<f64>(self.value, false);
        visitor.visit_f64(number)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        match &self.value.shape {
            Shape::Text(text) if !self.notes.spelling.is_character(self.value.bytes.start) => {
                self.blame(|| visitor.visit_str(text))
            }
            _ => self.needs_quotes("text in double quotes"),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        match &self.value.shape {
            Shape::Word(word) if word == "None" => visitor.visit_none(),
            _ => {
                self.notes.spelling.allow_some(self.value);
                visitor.visit_some(self)
            }
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        self.members(self.group(Bracket::Square, "a list in `[...]`")?, visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Decoded<V::Value> {
        if self.value.group().is_some_and(|group| !group.name.is_empty()) {
            self.notes.spelling.depart(self.value, "a name before these brackets");
        }
        self.tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Decoded<V::Value> {
        self.entries(self.group(Bracket::Curly, "a map in `{...}`")?, None, visitor)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        let group = self.group(Bracket::Round, format_args!("`{name}(...)`"))?;
        let is_some = self.notes.spelling.forbid_some(self.value) && group.name == "Some";
        if !group.name.is_empty() && group.name != name && !is_some {
            let help = nearest(&group.name, [name]).map(|name| format!("did you mean `{name}`?"));
            return self
                .mismatch(format!("`{name}(...)`"))
                .map_err(|fault| Fault { help, ..fault });
        }
        self.entries(group, Some(fields), visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        let name = match &self.value.shape {
            Shape::Word(name) => name,
            Shape::Group(group) if !group.name.is_empty() => &group.name,
            _ => return self.mismatch(format!("one of `{}`", variants.join("`, `"))),
        };
        self.blame(|| visitor.visit_enum(variant::Variant { name, decoder: self }))
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 char str bytes byte_buf unit unit_struct newtype_struct tuple_struct
        identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Fault> for Decoder<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
