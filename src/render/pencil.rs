//! Several values for each entry: as pencil marks in a picture, or in words.

use rustc_hash::FxHashMap;

use super::marks::{self, Visible};
use super::{canvas, table};
use crate::instance::Instance;
use crate::model::NodeId;
use crate::model::key::Key;
use crate::model::picture::Shape;
use crate::model::unknown::Unknown;

/// Items as a phrase: `a, b and c`.
pub(crate) fn phrase(items: &[String], conjunction: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Sorted values as a phrase: `0, 2 to 5 or 9`.
pub(crate) fn alternatives(keys: &[Key]) -> String {
    let follows = |a: &Key, b: &Key| matches!((a, b), (Key::Number(a), Key::Number(b)) if a + 1 == *b);
    let parts = keys.chunk_by(follows).flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(Key::to_string).collect(),
    });
    phrase(&parts.collect::<Vec<_>>(), "or")
}

/// The pictures with a text in place of each entry's value, if between them they write out every entry.
pub(crate) fn pictures(instance: &Instance, texts: &FxHashMap<NodeId, String>, styled: bool) -> Option<String> {
    let (mut written, mut drawn) = (Vec::new(), Vec::new());
    for picture in &instance.model().display.pictures {
        let mut visible = marks::visible(instance, picture, None);
        for mark in picture.marks.iter().filter(|mark| mark.when == NodeId::TRUE) {
            if let Shape::Write { value, .. } = mark.shape
                && let Some(text) = texts.get(&value)
            {
                let is_clue = instance.model().var_of(value).is_some_and(|var| instance.given(var).is_some());
                visible.push(Visible { mark, text: text.clone(), is_clue });
                written.push(value);
            }
        }
        let text = canvas::draw(&visible, styled)?;
        drawn.push(picture.name.iter().fold(text, |text, name| format!("{name}:\n{text}")));
    }
    written.sort_unstable();
    written.dedup();
    (written.len() == texts.len() && !drawn.is_empty()).then(|| drawn.join("\n\n"))
}

/// Every entry's values in the puzzle's pictures, if between them they write out every entry.
pub(crate) fn written(instance: &Instance, values: &FxHashMap<NodeId, Vec<Key>>, styled: bool) -> Option<String> {
    let are_digits = values.values().flat_map(|keys| words(keys)).all(|word| word.len() == 1);
    let joined = |keys: &[Key]| words(keys).join(if are_digits { "" } else { "/" });
    pictures(instance, &values.iter().map(|(&node, keys)| (node, joined(keys))).collect(), styled)
}

/// The values of some unknowns' entries in tables.
pub(crate) fn tables<'a>(
    unknowns: impl IntoIterator<Item = &'a Unknown>,
    values: &FxHashMap<NodeId, Vec<Key>>,
) -> String {
    let named = |unknown: &'a Unknown| table::Named::of(unknown, |at| entry(unknown, &values[&unknown.entries[at]]));
    table::tabulated(&unknowns.into_iter().map(named).collect::<Vec<_>>())
}

/// One entry's values in a table.
pub(super) fn entry(unknown: &Unknown, keys: &[Key]) -> String {
    if unknown.axes.is_empty() { alternatives(keys) } else { words(keys).join("/") }
}

fn words(keys: &[Key]) -> Vec<String> {
    keys.iter().map(Key::to_string).collect()
}
