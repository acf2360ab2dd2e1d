//! What the values in an editor's JSON mean.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::source::excerpt;

/// What SudokuPad keeps about a puzzle that has no bearing on its solutions: credits, messages and backgrounds.
pub(super) const IDLE_METADATA: [&str; 12] = [
    "title",
    "author",
    "source",
    "solution",
    "msgcorrect",
    "msgincorrect",
    "msgvalid",
    "msginvalid",
    "msgunknown",
    "bgimage",
    "bgimageopacity",
    "bgimagetarget",
];

pub(super) fn holds_something(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        _ => true,
    }
}

/// A whole number, written as a number or as a string.
pub(super) fn number(value: &Value) -> Option<usize> {
    let is_whole = |number: &f64| number.fract() == 0.0 && (0.0..1e9).contains(number);
    value.as_f64().filter(is_whole).map(|number| number as usize).or_else(|| value.as_str()?.trim().parse().ok())
}

/// The items of the list that is called `name`. A list that is left out has none.
pub(super) fn items<'a>(list: &'a Value, name: &str) -> Result<&'a [Value]> {
    match list {
        Value::Array(items) => Ok(items),
        other if holds_something(other) => Err(unsupported(name)),
        _ => Ok(&[]),
    }
}

/// Refuses a field of an object that holds something and is not among those `known`.
pub(super) fn expect_fields(object: &Value, name: &str, known: &[&str]) -> Result<()> {
    let fields = object.as_object().ok_or_else(|| unsupported(name))?;
    match fields.iter().find(|(field, value)| !known.contains(&field.as_str()) && holds_something(value)) {
        Some((field, _)) => Err(unsupported(&format!("{name}.{field}"))),
        None => Ok(()),
    }
}

pub(super) fn unsupported(name: &str) -> Error {
    Error::input(format!("this puzzle has `{}`, which puzc cannot import", excerpt(name)))
}
