//! Marks as a JSON object from an entry's name to its value, or to a list of the values that are left.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::names::Names;
use super::target::Target;
use crate::error::{Error, Result};
use crate::input::{lines_of, not_json, place, span};
use crate::model::PlayerMark;
use crate::source::{Source, Sources};

pub(super) fn read(source: &Source, names: &Names) -> Result<Vec<PlayerMark>> {
    // Cleaning would change the strings.
    let source = std::sync::Arc::new(Source::new(source.label.clone(), 1, source.written().into(), None));
    let text = source.text();
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(text).map_err(|error| {
        let line = lines_of(text).nth(error.line().saturating_sub(1)).map_or(0, |(start, _)| start);
        let at = text.trim_end().floor_char_boundary(line + error.column().saturating_sub(1));
        place(not_json(&error), &source, at..at)
    })?;
    let start = |value: &RawValue| value.get().as_ptr().addr() - text.as_ptr().addr();
    let mut members: Vec<(String, &RawValue)> = object.into_iter().collect();
    members.sort_by_key(|(_, value)| start(value));

    let mut marks = Vec::new();
    for (name, value) in members {
        let at = start(value);
        let mark = names.find(&name).and_then(|target| mark(&target, value, source.position(at)));
        let placed =
            |error: Error| error.at(span(at..at + value.get().len())).in_sources(&Sources::new(source.clone()));
        marks.extend(mark.map_err(placed)?);
    }
    Ok(marks)
}

/// `null` and an empty list are no mark. Inside a list, `null` is the value `none`. A truth is never in pencil.
fn mark(target: &Target, written: &RawValue, position: (usize, usize)) -> Result<Option<PlayerMark>> {
    let items = match serde_json::from_str(written.get()).map_err(|error| not_json(&error))? {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        single => vec![single],
    };
    let mut values = Vec::new();
    for item in &items {
        let as_source = match item {
            Value::String(text) => target.value(&format!("\"{text}\"")).or_else(|| target.value(text)),
            Value::Null => target.value("none"),
            other => target.value(&other.to_string().replace(',', ", ")),
        };
        values.push(as_source.ok_or_else(|| target.cannot_be(&item.to_string()))?);
    }
    if values.is_empty() {
        return Ok(None);
    }
    let in_pencil = written.get().starts_with('[') && !target.is_truth();
    Ok(Some(PlayerMark { in_pencil, ..target.leaving(values, Some(position))? }))
}
