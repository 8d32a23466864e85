//! Turns the bytes of a file into text, without a guess, and converts those that are not UTF-8.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{DecoderResult, UTF_8};

use crate::base::{Finding, Severity};
use crate::notation::passages;

/// The text of a file, with U+FFFD for its bad bytes.
pub(crate) struct Decoded<'a> {
    pub(crate) text: Cow<'a, str>,
    /// An error at the first bad byte outside comments, or else a warning at the first of all.
    pub(crate) fault: Option<Finding>,
}

/// UTF-8, or what a byte-order mark says.
pub(crate) fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    let malformed = || is_malformed.then(|| malformed_offsets(bytes)).into_iter().flatten();
    let zero = stray_zero(&text);
    let outside = first_outside(&text, malformed(), true).into_iter().chain(zero).min();
    let fault = outside.or_else(|| malformed().next()).map(|at| {
        let subject = if outside.is_some() { "the file" } else { "this comment" };
        let (cause, help) = match (encoding == UTF_8, zero) {
            (true, None) => ("is not UTF-8".to_owned(), way_out("`windows-1252`")),
            (true, Some(_)) => (
                "is not UTF-8: it has zero bytes, as UTF-16 without a byte-order mark does".into(),
                way_out("`utf-16le` or `utf-16be`"),
            ),
            (false, _) => (
                format!("is not valid {}, which the byte-order mark declares", encoding.name()),
                "mend it in a text editor, and save it as UTF-8".to_owned(),
            ),
        };
        let finding =
            Finding::at_bytes(at..text.ceil_char_boundary(at + 1), format!("{subject} {cause}"));
        let severity = if outside.is_some() { Severity::Error } else { Severity::Warning };
        Finding { severity, ..finding.help(help) }
    });
    Decoded { text, fault }
}

fn way_out(example: &str) -> String {
    format!(
        "convert it with `greenroom fmt PROJECT --from-encoding LABEL`, where LABEL is the \
         encoding in which it was saved, such as {example}"
    )
}

/// Where decoding put U+FFFD for bad bytes. Searching the text would also find those that were typed.
fn malformed_offsets(mut bytes: &[u8]) -> impl Iterator<Item = usize> {
    let (mut decoder, mut scratch, mut offset) = (UTF_8.new_decoder(), [0; 1024], 0);
    std::iter::from_fn(move || {
        loop {
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(bytes, &mut scratch, true);
            (bytes, offset) = (&bytes[read..], offset + written);
            match result {
                DecoderResult::InputEmpty => return None,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => {
                    let at = offset;
                    offset += char::REPLACEMENT_CHARACTER.len_utf8();
                    return Some(at);
                }
            }
        }
    })
    .fuse()
}

/// A zero may stand in a string or a comment. UTF-16 has one before either can open.
fn stray_zero(text: &str) -> Option<usize> {
    first_outside(text, text.match_indices('\0').map(|(at, _)| at), false)
}

/// The first of the rising `offsets` that is in no comment, nor in a string unless `only_comments`.
fn first_outside(
    text: &str,
    mut offsets: impl Iterator<Item = usize>,
    only_comments: bool,
) -> Option<usize> {
    let mut passages = passages(text).filter(|it| it.is_comment || !only_comments).peekable();
    offsets.find(|at| {
        while passages.next_if(|passage| passage.bytes.end <= *at).is_some() {}
        passages.peek().is_none_or(|passage| passage.bytes.start > *at)
    })
}

/// An encoding that somebody has named, by a label of the WHATWG Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

/// Why bytes could not be converted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConvertError {
    /// No encoding has this label.
    #[error(
        "there is no encoding `{0}`; usual ones are windows-1252, windows-1251, windows-1250, \
         shift_jis, gbk, big5, euc-kr, utf-16le and utf-16be"
    )]
    UnknownLabel(String),
    /// The bytes are no text in the encoding of this name.
    #[error("it is not {0} either")]
    Invalid(&'static str),
    /// A byte-order mark names this encoding, so no other is tried.
    #[error("its byte-order mark declares {0}, so it is damaged and not in another encoding")]
    Marked(&'static str),
}

impl FromStr for Encoding {
    type Err = ConvertError;

    fn from_str(label: &str) -> Result<Self, ConvertError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(Self).ok_or_else(|| ConvertError::UnknownLabel(label.to_owned()))
    }
}

impl Encoding {
    /// The text of a file that was saved in this encoding. A file without bad bytes stays as it is.
    /// In one that has them only in comments, only those comments are converted: the rest runs as
    /// UTF-8 already, and must not change its meaning.
    pub fn convert(self, bytes: &[u8]) -> Result<String, ConvertError> {
        let Decoded { text, fault } = decode(bytes);
        let Some(fault) = fault else { return Ok(text.into_owned()) };
        let body = match encoding_rs::Encoding::for_bom(bytes) {
            Some((marked, _)) if marked != UTF_8 => {
                return Err(ConvertError::Marked(marked.name()));
            }
            mark => &bytes[mark.map_or(0, |(_, length)| length)..],
        };
        let text = match fault.severity {
            Severity::Warning if self.0.is_ascii_compatible() => self.convert_comments(body),
            Severity::Warning => None,
            Severity::Error => self.exactly(body).map(Cow::into_owned),
        };
        text.filter(|text| stray_zero(text).is_none()).ok_or(ConvertError::Invalid(self.0.name()))
    }

    fn exactly(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        self.0.decode_without_bom_handling_and_without_replacement(bytes)
    }

    fn convert_comments(self, bytes: &[u8]) -> Option<String> {
        // One character for each bad byte, so that offsets in the text are offsets in the bytes.
        let masked: String = (bytes.utf8_chunks())
            .flat_map(|chunk| [chunk.valid(), &"???"[..chunk.invalid().len()]])
            .collect();
        let (mut text, mut done) = (String::new(), 0);
        for passage in passages(&masked) {
            let written = &bytes[passage.bytes.clone()];
            if str::from_utf8(written).is_err() {
                text.extend([&masked[done..passage.bytes.start], &self.exactly(written)?]);
                done = passage.bytes.end;
            }
        }
        Some(text + &masked[done..])
    }
}
