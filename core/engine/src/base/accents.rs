//! An `é` may be one character, or an `e` and an accent. Keyboards and file systems differ in this,
//! and nobody sees it, so a name that is not found as it is written is sought in its other forms.

use std::borrow::{Borrow, Cow};
use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

/// In Unicode's form NFC, which the names of files have.
pub fn composed(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfc().collect::<String>().into() }
}

/// Whether two names differ at most in how their accents are stored.
pub fn same(a: &str, b: &str) -> bool {
    a == b || !(a.is_ascii() && b.is_ascii()) && a.nfd().eq(b.nfd())
}

/// The composed and the decomposed form, where they differ from `name`.
pub(crate) fn other_forms(name: &str) -> impl Iterator<Item = String> {
    let forms = (!name.is_ascii()).then(|| [name.nfc().collect::<String>(), name.nfd().collect()]);
    forms.into_iter().flatten().filter(move |form| form != name)
}

/// What `lookup` gives for `name` as it is written, or else in another form.
pub fn find<T>(name: &str, mut lookup: impl FnMut(&str) -> Option<T>) -> Option<T> {
    lookup(name).or_else(|| other_forms(name).find_map(|form| lookup(&form)))
}

pub(crate) fn get<'m, K: Borrow<str> + Ord, V>(
    map: &'m BTreeMap<K, V>,
    name: &str,
) -> Option<&'m V> {
    find(name, |form| map.get(form))
}

/// The position of `name` among `names`, where the very same spelling wins.
pub(crate) fn position<'a>(
    mut names: impl Iterator<Item = &'a str> + Clone,
    name: &str,
) -> Option<usize> {
    names.clone().position(|it| it == name).or_else(|| names.position(|it| same(it, name)))
}
