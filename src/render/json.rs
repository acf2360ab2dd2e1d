//! JSON for solutions. It is written directly, since a number may be larger than serde_json holds.

use std::fmt::Write;

use super::{Shape, View};
use crate::model::display::Unknown;
use crate::model::key::Key;

/// A JSON string in which every control character is escaped, those that JSON lets through included.
pub(crate) fn string(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    if !quoted.contains(char::is_control) {
        return quoted;
    }
    quoted.chars().map(|c| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

pub(crate) fn key(out: &mut String, value: &Key) {
    match value {
        Key::None => *out += "null",
        Key::Number(number) if let Ok(digit @ 0..=9) = u8::try_from(number) => out.push((b'0' + digit).into()),
        Key::Truth(_) | Key::Number(_) => _ = write!(out, "{value}"),
        Key::Text(text) => *out += &string(text),
        Key::List(keys) => list(out, keys.iter(), key),
        _ => *out += &string(&value.to_string()),
    }
}

fn joined<T>(
    out: &mut String,
    brackets: [char; 2],
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    out.push(brackets[0]);
    for (at, item) in items.into_iter().enumerate() {
        out.extend((at > 0).then_some(','));
        write(out, item);
    }
    out.push(brackets[1]);
}

pub(crate) fn list<T>(out: &mut String, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut String, T)) {
    joined(out, ['[', ']'], items, write);
}

fn object<'a, T>(
    out: &mut String,
    items: impl IntoIterator<Item = (&'a str, T)>,
    mut write: impl FnMut(&mut String, T),
) {
    joined(out, ['{', '}'], items, |out, (name, item)| {
        *out += &string(name);
        out.push(':');
        write(out, item);
    });
}

fn shape(out: &mut String, entries: &Shape<usize>, entry: &dyn Fn(&mut String, usize)) {
    match entries {
        Shape::One(at) => entry(out, *at),
        Shape::Gap => *out += "null",
        Shape::List(items) => list(out, items, |out, item| shape(out, item, entry)),
        Shape::Map(items) => {
            object(out, items.iter().map(|(name, item)| (name.as_str(), item)), |out, item| shape(out, item, entry))
        }
    }
}

/// An object with each unknown by name, in which `entry` writes what stands for each entry.
pub(crate) fn unknowns(out: &mut String, unknowns: &[Unknown], entry: &dyn Fn(&mut String, &Unknown, usize)) {
    let named = unknowns.iter().map(|unknown| (unknown.name.as_str(), unknown));
    object(out, named, |out, unknown| shape(out, &Shape::of(unknown, &|at| at), &|out, at| entry(out, unknown, at)));
}

impl View<'_> {
    pub fn json(&self) -> String {
        let mut out = String::from("{\"values\":");
        unknowns(&mut out, &self.instance.model().display.unknowns, &|out, unknown, at| {
            key(out, &self.entry(unknown, at))
        });
        out + ",\"text\":" + &string(&self.filled_in()) + "}"
    }
}
