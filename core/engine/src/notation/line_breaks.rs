//! Keeps the line breaks of a file's old text, so that a changed value is a changed line.

use super::comments::partners;
use super::print;
use crate::base::deeper;
use crate::notation::syntax::{Bracket, Habit, Shape, Value};

/// `old` is a value of `text`.
pub(crate) fn carry(text: &str, old: &Value, new: &mut Value) {
    carry_value(text, old, new, true);
}

fn carry_value(text: &str, old: &Value, new: &mut Value, has_own_line: bool) {
    let (is_one_line, Some(before)) = (!text[old.span()].contains('\n'), old.group()) else {
        return;
    };
    let slack = (is_one_line && has_own_line && count(old) == count(new)).then(|| scalars(new));
    let Shape::Group(after) = &mut new.shape else { return };
    if is_one_line || before.name != after.name {
        after.habit = slack.map_or(Habit::None, |slack| Habit::OneLine { slack });
        return;
    }
    after.habit = Habit::Lines;
    let has_own_line = after.wrapped().is_none();
    for (item, partner) in before.items.iter().zip(partners(&before.items, &after.items)) {
        if let Some(index) = partner {
            deeper(|| carry_value(text, &item.value, &mut after.items[index].value, has_own_line));
        }
    }
}

fn count(value: &Value) -> usize {
    let items = value.group().into_iter().flat_map(|group| &group.items);
    1 + items.map(|item| deeper(|| count(&item.value))).sum::<usize>()
}

/// The width of all that can be edited without changing the shape: numbers, texts and map keys.
fn scalars(value: &Value) -> usize {
    let Some(group) = value.group() else { return print::one_line(value).chars().count() };
    let widths = group.items.iter().map(|item| {
        let key = item.key_name().filter(|_| group.bracket == Bracket::Curly);
        key.map_or(0, |key| key.chars().count()) + deeper(|| scalars(&item.value))
    });
    widths.sum()
}
