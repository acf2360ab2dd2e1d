//! All that goes into a link, in either form.

use serde_json::Value;

use super::board::Board;
use super::figure::Figure;

pub(super) struct Sheet<'a> {
    pub board: &'a Board,
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    /// One on each line.
    pub rules: String,
    /// In reading order.
    pub solution: Option<&'a [i64]>,
    pub entries: Vec<&'a (&'static str, Value)>,
    /// Each with the name of its rule, if a key states that.
    pub figures: Vec<(Figure, Option<&'static str>)>,
}

impl Sheet<'_> {
    /// Sets the title, the author and the rules, which the two forms keep under different keys.
    pub fn put_prose(&self, object: &mut Value, rules_key: &str) {
        for (key, text) in [("title", self.title), ("author", self.author), (rules_key, Some(&self.rules))] {
            if let Some(text) = text {
                object[key] = text.into();
            }
        }
    }
}

/// Adds an item to the list under a key.
pub(super) fn push(object: &mut Value, key: &str, item: Value) {
    match &mut object[key] {
        Value::Array(items) => items.push(item),
        other => *other = vec![item].into(),
    }
}
