//! Serde's errors in a designer's words.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::de::{self, Unexpected};

use crate::base::nearest;

#[derive(Debug, Default)]
pub(super) struct Fault {
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) bytes: Option<Range<usize>>,
    /// Caused by leaving out a value that has been reported already.
    pub(super) is_follow_on: bool,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::custom(format!("expected {expected}, found {found}"))
    }

    fn unknown_variant(written: &str, known: &'static [&'static str]) -> Self {
        Self {
            help: Some(choices(written, known)),
            ..Self::custom(format!("unknown name `{written}`"))
        }
    }

    fn missing_field(name: &'static str) -> Self {
        Self::custom(format!("the field `{name}` is missing"))
    }
}

pub(crate) fn choices(written: &str, known: &[&str]) -> String {
    match nearest(written, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of `{}`", known.join("`, `")),
    }
}
