//! Changes single values in a file's text, and leaves every other byte as it was.

use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::comments::are_alike;
use super::{WriteError, print, read, write};
use crate::base::deeper;
use crate::notation::syntax::{Bracket, Group, Item, Value, parse};

/// As [`write`], but a `previous` text that was laid out by hand stays as it is, if only numbers,
/// texts and names differ, or one short entry of a list or one field has come or gone.
pub fn amend<T>(value: &T, previous: &str) -> Result<String, WriteError>
where
    T: Serialize + DeserializeOwned + PartialEq,
{
    let reads_back = |text: &String| matches!(read::<T>(text), (Some(it), faults) if faults.is_empty() && it == *value);
    let patched = crate::base::on_own_stack(|| patched(previous, value).filter(reads_back));
    patched.map_or_else(|| write(value, Some(previous)), Ok)
}

/// Two texts in the standard form are compared, since the written one may spell out defaults.
fn patched<T: Serialize + DeserializeOwned>(written: &str, new: &T) -> Option<String> {
    let old = write(&read::<T>(written).0?, Some(written)).ok().filter(|old| old != written)?;
    let new = write(new, None).ok()?;
    let [in_file, old, new] = [written, &old, &new].map(|text| parse::document(text).ok());
    let mut patcher = Patcher { text: written, patches: Vec::new() };
    patcher.compare(Some(&in_file?.root.value), &old?.root.value, &new?.root.value)?;
    patcher.patches.sort_by_key(|(bytes, _)| std::cmp::Reverse(bytes.start));
    let mut text = written.to_owned();
    patcher.patches.into_iter().for_each(|(bytes, patch)| text.replace_range(bytes, &patch));
    Some(text)
}

struct Patcher<'a> {
    text: &'a str,
    patches: Vec<(Range<usize>, String)>,
}

impl Patcher<'_> {
    /// Fails where more has changed than a patch can say.
    fn compare(&mut self, written: Option<&Value>, old: &Value, new: &Value) -> Option<()> {
        let (old, new) = match (old.group(), new.group()) {
            (Some(old), Some(new)) if old.name == new.name => (old, new),
            (None, None) if print::one_line(old) == print::one_line(new) => return Some(()),
            (None, None) => return self.replace(written?, new),
            _ => return None,
        };
        let written = written.and_then(Value::group);
        if old.items.len() != new.items.len() {
            return self.add_or_remove(written?, old, new);
        }
        for (index, (before, after)) in old.items.iter().zip(&new.items).enumerate() {
            let item = written.and_then(|group| Some(&group.items[place(group, before, index)?]));
            if before.key_name() != after.key_name() {
                let key = item?.key.as_ref().filter(|_| new.bracket == Bracket::Curly)?;
                self.patches.push((key.bytes.clone(), format!("\"{}\"", after.key_name()?)));
            }
            deeper(|| self.compare(item.map(|item| &item.value), &before.value, &after.value))?;
        }
        Some(())
    }

    fn replace(&mut self, written: &Value, new: &Value) -> Option<()> {
        let is_bare = |group: &Group| group.items.is_empty() && group.closing.is_empty();
        let patch = (written.span(), print::one_line(new));
        written.group().is_none_or(is_bare).then(|| self.patches.push(patch))
    }

    fn add_or_remove(&mut self, written: &Group, old: &Group, new: &Group) -> Option<()> {
        if let Some(index) = only_extra(&old.items, &new.items) {
            return self.remove(&written.items, place(written, &old.items[index], index)?);
        }
        let index = only_extra(&new.items, &old.items)?;
        let (added, line) =
            (&new.items[index], print::item_on_one_line(&new.items[index], new.bracket)?);
        match added.key.as_ref().and_then(|_| place(written, added, index)) {
            // Its default was spelt out.
            Some(at) => self.replace(&written.items[at].value, &added.value),
            None => {
                let next = old.items.get(index).and_then(|next| place(written, next, index));
                self.insert(&written.items, next.unwrap_or(written.items.len()), &line)
            }
        }
    }

    /// Never between a comment and the item that it is about.
    fn insert(&mut self, items: &[Item], at: usize, line: &str) -> Option<()> {
        let patch = match items.get(at).filter(|next| next.above.is_empty()) {
            Some(next) => (next.start(), format!("{line},{}", self.gap_before(next))),
            None => {
                let previous = items.get(at.checked_sub(1)?).filter(|it| it.beside.is_empty())?;
                (previous.value.span().end, format!(",{}{line}", self.gap_before(previous)))
            }
        };
        self.patches.push((patch.0..patch.0, patch.1));
        Some(())
    }

    fn remove(&mut self, items: &[Item], at: usize) -> Option<()> {
        let item = &items[at];
        let bytes = match items.get(at + 1) {
            Some(next) => item.start()..next.start(),
            None => items.get(at.checked_sub(1)?)?.value.span().end..item.value.span().end,
        };
        let has_comments = ["//", "/*"].iter().any(|mark| self.text[bytes.clone()].contains(mark));
        (!has_comments && !item.has_comments()).then(|| self.patches.push((bytes, String::new())))
    }

    /// The line break and indent before an item that begins a line, or else a space.
    fn gap_before(&self, item: &Item) -> &str {
        let before = &self.text[..item.start()];
        let line_end = before.trim_end_matches([' ', '\t']);
        let rest = line_end.strip_suffix("\r\n").or(line_end.strip_suffix('\n'));
        rest.map_or(" ", |rest| &before[rest.len()..])
    }
}

/// The position of the one item that `longer` has besides all those of `shorter`.
fn only_extra(longer: &[Item], shorter: &[Item]) -> Option<usize> {
    let pairs = |from, skip| longer.iter().skip(from + skip).zip(shorter.iter().skip(from));
    let index = pairs(0, 0).take_while(|(a, b)| are_alike(a, b)).count();
    (longer.len() == shorter.len() + 1 && pairs(index, 1).all(|(a, b)| are_alike(a, b)))
        .then_some(index)
}

/// Where an item of the standard form is written.
fn place(written: &Group, of: &Item, index: usize) -> Option<usize> {
    match of.key_name() {
        Some(key) => written.items.iter().position(|item| item.key_name() == Some(key)),
        None => (index < written.items.len()).then_some(index),
    }
}

#[cfg(test)]
mod tests {
    use super::{amend, read, write};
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
    fn one_field_or_entry_comes_or_goes_in_place() {
        assert_eq!(amended(|it| it.when.push("b".into())), BY_HAND.replace("'a'", "'a', 'b'"));
        assert_eq!(amended(|it| it.critical = true), BY_HAND.replace("false", "true"));
        assert_eq!(amended(|it| it.timeout = None), BY_HAND.replace("timeout : Some(5),", ""));
        assert_eq!(amended(|it| it.name = "x".into()), BY_HAND.replace("when", "name: 'x', when"));
    }

    #[test]
    fn a_new_field_gets_a_line_like_its_neighbours() {
        let text = "Behavior(\r\n\ttimeout: 5,\r\n\trun: Wait( 1 ),\r\n)";
        let mut behavior = read::<Behavior>(text).0.unwrap();
        behavior.cooldown = Some("2".into());
        let longer = amend(&behavior, text).unwrap();
        assert_eq!(longer, text.replace("\trun", "\tcooldown: 2,\r\n\trun"));
        behavior.cooldown = None;
        assert_eq!(amend(&behavior, &longer).unwrap(), text);
    }

    #[test]
    fn a_larger_change_gives_the_standard_form_with_the_comments() {
        let text = amended(|it| it.when.extend(["b".into(), "c".into()]));
        assert!(text.contains("when: ['a', 'b', 'c']") && text.contains("// on purpose"), "{text}");
    }

    #[test]
    fn a_value_of_any_length_changes_one_line_and_leaves_nothing_to_reformat() {
        let with = |length: usize| {
            let text = format!(
                r#"Behavior(cooldown: 1, until: ["{}"], run: Behavior(name: "x", when: ["{}"]))"#,
                "u".repeat(40),
                "w".repeat(length)
            );
            read::<Behavior>(&text).0.unwrap()
        };
        for (from, to) in [(1, 300), (300, 1), (40, 70)] {
            let before = write(&with(from), None).unwrap();
            let after = amend(&with(to), &before).unwrap();
            assert_eq!(
                after,
                before.replace(
                    &format!("\"{}\"", "w".repeat(from)),
                    &format!("\"{}\"", "w".repeat(to))
                )
            );
            assert_eq!(write(&with(to), Some(&after)).unwrap(), after);
        }
    }
}
