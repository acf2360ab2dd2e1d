//! The value of an unknown.

use std::fmt;

use dashu_int::IBig;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::model::key::Key;
use crate::render::Shape;

/// The value of an unknown, shaped as in the command's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// `none`, or a cell for which an array has no entry.
    None,
    /// A `bool`.
    Bool(bool),
    /// A whole number.
    Number(i64),
    /// A whole number that does not fit an `i64`, in decimal.
    BigNumber(String),
    /// A symbol, a string, or a cell such as `r1c2`.
    Text(String),
    /// An array over numbers in index order, or one over cells as a list of rows.
    List(Vec<Value>),
    /// An array over anything else, such as symbols, in index order.
    Map(Vec<(String, Value)>),
}

impl Value {
    pub(super) fn of_number(number: &IBig) -> Value {
        i64::try_from(number).map_or_else(|_| Value::BigNumber(number.to_string()), Value::Number)
    }

    pub(super) fn of_key(key: &Key) -> Value {
        match key {
            Key::None => Value::None,
            Key::Truth(truth) => Value::Bool(*truth),
            Key::Number(number) => Value::of_number(number),
            Key::Text(text) => Value::Text(text.to_string()),
            Key::List(keys) => Value::of_keys(keys),
            Key::Symbol(_) | Key::Point(_) | Key::Edge(..) => Value::Text(key.to_string()),
        }
    }

    /// As an entry in the JSON of marks, where `null` would be no mark and a list would be pencil marks.
    pub(super) fn of_entry(key: &Key) -> Value {
        match key {
            Key::None | Key::List(_) => Value::Text(key.source()),
            _ => Value::of_key(key),
        }
    }

    pub(super) fn of_keys(keys: &[Key]) -> Value {
        Value::List(keys.iter().map(Value::of_key).collect())
    }

    pub(super) fn of_shape(shape: Shape<Value>) -> Value {
        match shape {
            Shape::Gap => Value::None,
            Shape::One(value) => value,
            Shape::List(items) => Value::List(items.into_iter().map(Value::of_shape).collect()),
            Shape::Map(items) => {
                Value::Map(items.into_iter().map(|(key, item)| (key, Value::of_shape(item))).collect())
            }
        }
    }
}

/// A number of any length is a JSON number. Past 64 bits only `serde_json` can write it so.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::None => serializer.serialize_none(),
            Value::Bool(truth) => serializer.serialize_bool(*truth),
            Value::Number(number) => serializer.serialize_i64(*number),
            Value::BigNumber(digits) => serialize_digits(digits.clone(), serializer),
            Value::Text(text) => serializer.serialize_str(text),
            Value::List(items) => serializer.collect_seq(items),
            Value::Map(items) => serializer.collect_map(items.iter().map(|(name, value)| (name, value))),
        }
    }
}

/// Its JSON.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

pub(super) fn serialize_digits<S: Serializer>(digits: String, serializer: S) -> Result<S::Ok, S::Error> {
    RawValue::from_string(digits).map_err(S::Error::custom)?.serialize(serializer)
}
