//! RON, read with positions and written with the comments that people typed.
//!
//! The `ron` crate keeps neither and stops at the first fault; `ron2` keeps both but refuses more
//! than 128 open brackets. So text is parsed here into a small tree, which serde then reads.

mod amend;
mod comments;
mod decode;
#[macro_use]
mod extensible;
mod line_breaks;
mod locate;
mod positions;
mod print;
#[cfg(test)]
mod properties;
mod syntax;
#[cfg(test)]
mod tests;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::{Finding, Severity, on_new_stack, on_own_stack};
use syntax::parse;

pub use amend::amend;

pub(crate) use locate::locate;
pub(crate) use syntax::passages;

/// Why a value cannot be written as a file that could be read again.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

/// Reads a value. If there are errors too, the value is a guess.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> (Option<T>, Vec<Finding>) {
    let (value, mut findings) = read_with_warnings(text);
    findings.retain(|finding| finding.severity == Severity::Error);
    (value, findings)
}

/// As [`read`], with a warning wherever the text is not standard RON.
pub(crate) fn read_with_warnings<T: DeserializeOwned>(text: &str) -> (Option<T>, Vec<Finding>) {
    on_own_stack(|| match parse::document(text) {
        Ok(document) => {
            let (value, mut findings) = decode::value(text, &document);
            findings.extend(document.warnings);
            (value, findings)
        }
        Err(finding) => (None, vec![finding]),
    })
}

/// Reads a text that is about to be written over, of which nothing may be lost to a guess.
pub(crate) fn read_strictly<T: DeserializeOwned>(previous: &str) -> Result<T, WriteError> {
    let (value, findings) = read(previous);
    let cause = findings.first().map_or("", |finding| &finding.message);
    let refusal = || WriteError(format!("the previous text has errors: {cause}"));
    value.filter(|_| findings.is_empty()).ok_or_else(refusal)
}

/// Writes `value` as a project file, keeping the comments, line breaks and line ends of the
/// `previous` text.
pub fn write<T: Serialize + DeserializeOwned>(
    value: &T,
    previous: Option<&str>,
) -> Result<String, WriteError> {
    // Serde's recursion cannot be interrupted to grow the stack, so it gets enough beforehand.
    on_new_stack(56 << 20, || write_in_place(value, previous))
}

fn write_in_place<T: Serialize + DeserializeOwned>(
    value: &T,
    previous: Option<&str>,
) -> Result<String, WriteError> {
    let refused = |finding: Finding| WriteError(finding.message);
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(8 * crate::base::BRACKET_DEPTH);
    let flat = PrettyConfig::new().struct_names(true).depth_limit(0);
    let plain =
        options.to_string_pretty(value, flat).map_err(|error| WriteError(error.to_string()))?;

    let mut document = parse::document(&plain).map_err(refused)?;
    if let Some(finding) = decode::value::<T>(&plain, &document).1.into_iter().next() {
        return Err(refused(finding));
    }
    if let Some((text, Ok(old))) = previous.map(|text| (text, parse::document(text))) {
        line_breaks::carry(text, &old.root.value, &mut document.root.value);
        comments::carry(old, &mut document);
    }
    let text = print::document(&document);
    let uses_crlf = previous.is_some_and(|text| text.contains("\r\n"));
    Ok(if uses_crlf { text.replace('\n', "\r\n") } else { text })
}
