//! Why an edit was not made.

/// Why something was not done, in words for the designer. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(pub String);

impl Refusal {
    pub(crate) fn because<T>(reason: impl Into<String>) -> Result<T, Self> {
        Err(Self(reason.into()))
    }

    pub(crate) fn unreadable(path: &str) -> Self {
        Self(format!("{path} cannot be read, so it is left as it is. Mend it first."))
    }
}
