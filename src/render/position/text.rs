//! A position in characters: its pictures, tables of the unknowns that those leave out, and a key.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Emphasis, Highlights, MOST_PENCILLED, Position, Sight};
use crate::instance::Instance;
use crate::model::key::Key;
use crate::model::unknown::{Meaning, Unknown};
use crate::model::{Domain, Known, NodeId};
use crate::render::canvas::{self, Sign};
use crate::render::table::{self, Named};
use crate::render::{in_text_pictures, pencil};

/// `styled` puts the givens in bold, colours the highlights and strikes out what is removed.
pub(crate) fn text(instance: &Instance, known: &Known, highlights: &Highlights, styled: bool) -> String {
    let position = Position::new(instance, known, highlights);
    let mut signs = BTreeSet::new();
    let pictures = instance.model().display.pictures.iter();
    let mut parts: Vec<String> =
        pictures.filter_map(|picture| drawn(&Sight::of(&position, picture), styled, &mut signs)).collect();
    let pictured = in_text_pictures(instance, !parts.is_empty());
    parts.push(tables(&position, &pictured, &mut signs));
    with_key(parts, &signs)
}

/// The pictures of a position that is made of candidates, with tables of those that cannot be read off them.
/// `None` if no unknown can be.
pub(crate) fn candidates(
    instance: &Instance,
    known: &Known,
    keys: &FxHashMap<NodeId, Vec<Key>>,
    styled: bool,
) -> Option<String> {
    let model = instance.model();
    let position = Position::new(instance, known, &Highlights::default());
    let mut signs = BTreeSet::new();
    let mut parts = Vec::new();
    let mut legible = FxHashSet::default();
    for picture in &model.display.pictures {
        let sight = Sight::of(&position, picture);
        if let Some(text) = drawn(&sight, styled, &mut signs) {
            parts.push(text);
            legible.extend(sight.legible());
        }
    }
    let is_read = |entry: &NodeId| {
        model.var_of(*entry).is_some_and(|var| legible.contains(&var)) && keys[entry].len() as u64 <= MOST_PENCILLED
    };
    let mut others = Vec::new();
    for (unknown, is_pictured) in model.display.unknowns.iter().zip(in_text_pictures(instance, true)) {
        if !(is_pictured && unknown.entries.iter().all(is_read)) {
            others.push(unknown);
        }
    }
    if others.len() == model.display.unknowns.len() {
        return None;
    }
    parts.push(pencil::tables(others, keys));
    Some(with_key(parts, &signs))
}

fn drawn(sight: &Sight, styled: bool, signs: &mut BTreeSet<Sign>) -> Option<String> {
    let text = canvas::draw_position(sight, styled, signs)?;
    Some(sight.name.iter().fold(text, |text, name| format!("{name}:\n{text}")))
}

fn with_key(mut parts: Vec<String>, signs: &BTreeSet<Sign>) -> String {
    parts.retain(|part| !part.is_empty());
    let text = parts.join("\n\n");
    if signs.is_empty() { text } else { format!("{text}\n{}", Sign::key(signs)) }
}

/// The unknowns that are not `pictured`. The signs that they use are added to `signs`.
pub(in crate::render) fn tables(position: &Position, pictured: &[bool], signs: &mut BTreeSet<Sign>) -> String {
    let mut named = Vec::new();
    for (unknown, _) in position.instance.model().display.unknowns.iter().zip(pictured).filter(|pair| !pair.1) {
        let entries = unknown.entries.iter().map(|&node| entry(position, unknown, node, signs)).collect();
        named.push(Named { name: &unknown.name, axes: &unknown.axes, entries });
    }
    table::tabulated(&named)
}

fn entry(position: &Position, unknown: &Unknown, node: NodeId, signs: &mut BTreeSet<Sign>) -> String {
    let Some(var) = position.instance.model().var_of(node) else {
        let bounds = position.settled.bounds(node);
        return match position.settled.value(node) {
            Some(value) => unknown.meaning.key(value).to_string(),
            None => format!("{} to {}", bounds.low, bounds.high),
        };
    };
    let mut text = listed(unknown, position.left(var));
    if let Some(struck) = Domain::of(position.struck(var)) {
        text = format!("{text}, not {}", listed(unknown, &struck));
    }
    let Some(&emphasis) = position.emphases.get(&var) else { return text };
    signs.insert(Sign::Brackets(emphasis));
    let [open, close] = Emphasis::brackets(emphasis);
    format!("{open}{text}{close}")
}

/// As `candidates` lists them, but a long list of numbers is cut down to its ends.
fn listed(unknown: &Unknown, domain: &Domain) -> String {
    const MOST_IN_PHRASE: u64 = 100;
    let most = if unknown.axes.is_empty() { MOST_IN_PHRASE } else { MOST_PENCILLED };
    if matches!(unknown.meaning, Meaning::Number) && domain.size() > most {
        let (low, high) = domain.ends();
        let some = if matches!(domain, Domain::Set(_)) { "some of " } else { "" };
        return format!("{some}{low} to {high}");
    }
    let mut keys: Vec<Key> = domain.values().map(|value| unknown.meaning.key(&value.into())).collect();
    keys.sort();
    pencil::entry(unknown, &keys)
}
