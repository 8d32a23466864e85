//! Changes single values in a file's text, and leaves every other byte as it was.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::tree::{Bracket, Group, Item, Value};
use super::{WriteError, parse, print, read, write};
use crate::limits::deeper;

/// As [`write`], but if only numbers, texts and names differ from `previous`, they alone are
/// replaced, however that text is laid out.
pub fn amend<T>(value: &T, previous: &str) -> Result<String, WriteError>
where
    T: Serialize + DeserializeOwned + PartialEq,
{
    let standard = write(value, Some(previous))?;
    let reads_back = |text: &String| matches!(read::<T>(text), (Some(it), faults) if faults.is_empty() && it == *value);
    Ok(patched::<T>(previous, &standard).filter(reads_back).unwrap_or(standard))
}

/// Two texts in the standard form are compared, since the written one may spell out defaults.
fn patched<T: Serialize + DeserializeOwned>(written: &str, new: &str) -> Option<String> {
    let old = write(&read::<T>(written).0?, None).ok()?;
    let [in_file, old, new] = [written, &old, new].map(|text| parse::document(text).ok());
    let mut patches = Vec::new();
    compare(Some(&in_file?.root.value), &old?.root.value, &new?.root.value, &mut patches)?;
    patches.sort_by_key(|(bytes, _)| std::cmp::Reverse(bytes.start));
    let mut text = written.to_owned();
    patches.into_iter().for_each(|(bytes, patch)| text.replace_range(bytes, &patch));
    Some(text)
}

/// Fails where the shape has changed, or a changed value is not written out.
fn compare(
    written: Option<&Value>,
    old: &Value,
    new: &Value,
    patches: &mut Vec<(Range<usize>, String)>,
) -> Option<()> {
    let written = written.map(without_some);
    let (old, new) = match (old.group(), new.group()) {
        (Some(old), Some(new)) => (old, new),
        (None, None) => {
            let text = print::one_line(new);
            if print::one_line(old) != text {
                patches.push((written.filter(|it| it.group().is_none())?.bytes.clone(), text));
            }
            return Some(());
        }
        _ => return None,
    };
    if old.name != new.name || old.items.len() != new.items.len() {
        return None;
    }
    for (index, (before, after)) in old.items.iter().zip(&new.items).enumerate() {
        let item =
            written.and_then(Value::group).and_then(|group| counterpart(group, before, index));
        if before.key_name() != after.key_name() {
            let key = item?.key.as_ref().filter(|_| new.bracket == Bracket::Curly)?;
            patches.push((key.bytes.clone(), format!("\"{}\"", after.key_name()?)));
        }
        deeper(|| compare(item.map(|item| &item.value), &before.value, &after.value, patches))?;
    }
    Some(())
}

fn counterpart<'a>(written: &'a Group, of: &Item, index: usize) -> Option<&'a Item> {
    match of.key_name() {
        Some(key) => written.items.iter().find(|item| item.key_name() == Some(key)),
        None => written.items.get(index),
    }
}

fn without_some(value: &Value) -> &Value {
    let inner = value.group().filter(|group| group.name == "Some").and_then(Group::wrapped);
    inner.map_or(value, |only| &only.value)
}

#[cfg(test)]
mod tests {
    use super::{amend, read};
    use crate::project::Behavior;

    const BY_HAND: &str =
        "Behavior( critical:false, // on purpose\n  timeout : Some(5),when:['a'] )";

    fn amended(change: impl FnOnce(&mut Behavior)) -> String {
        let text = BY_HAND.replace('\'', "\"");
        let mut behavior = read::<Behavior>(&text).0.unwrap();
        change(&mut behavior);
        amend(&behavior, &text).unwrap().replace('"', "'")
    }

    #[test]
    fn a_changed_value_is_all_that_changes() {
        assert_eq!(amended(|it| it.timeout = Some("2.5".into())), BY_HAND.replace('5', "2.5"));
        assert_eq!(amended(|it| it.when[0] = "b".into()), BY_HAND.replace("'a'", "'b'"));
    }

    #[test]
    fn a_changed_shape_gives_the_standard_form_with_the_comments() {
        let text = amended(|it| it.when.push("b".into()));
        assert!(text.contains("when: ['a', 'b']") && text.contains("// on purpose"), "{text}");
    }
}
