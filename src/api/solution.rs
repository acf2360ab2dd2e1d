//! One solution, and the forms in which it is shown.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::puzzle::Puzzle;
use super::value::Value;
use crate::model::unknown::Unknown;
use crate::render::{Shape, View};

/// One solution, checked against the puzzle. Its `Display` form is the filled-in puzzle.
#[derive(Clone)]
pub struct Solution {
    pub(super) puzzle: Puzzle,
    /// The value of each of the model's variables.
    pub(super) assignment: Vec<i64>,
}

impl Solution {
    /// The value of a letter or a `var`.
    pub fn get(&self, name: &str) -> Option<Value> {
        let unknown = self.unknowns().iter().find(|unknown| unknown.name == name)?;
        Some(value(&self.view(), unknown))
    }

    /// Every name with its value: the letters in alphabetical order, then `blanks`, then each `var` in turn.
    pub fn values(&self) -> Vec<(String, Value)> {
        self.values_in(&self.view())
    }

    /// The values that the puzzle gives to `show`, in order, each with its name. A fraction is a [`Value::Text`] such
    /// as `3/4`, and an undefined value is [`Value::None`].
    pub fn shown(&self) -> Vec<(String, Value)> {
        self.shown_in(&self.view())
    }

    /// The value that was minimised or maximised, if the puzzle has one.
    pub fn objective(&self) -> Option<Value> {
        self.puzzle.instance().model().objective?;
        self.view().objective().map(Value::of_number)
    }

    /// The answer as `puzc solve` prints it. `styled` puts the givens in a terminal's bold type.
    pub fn text(&self, styled: bool) -> String {
        self.view().text(styled)
    }

    /// The answer on one line, as in a batch.
    pub fn one_line(&self) -> String {
        self.view().one_line()
    }

    pub(super) fn view(&self) -> View<'_> {
        View::new(self.puzzle.instance(), &self.assignment)
    }

    fn unknowns(&self) -> &[Unknown] {
        &self.puzzle.instance().model().display.unknowns
    }

    fn shown_in(&self, view: &View) -> Vec<(String, Value)> {
        let value = |shown| Value::of_shape(Shape::of_shown(shown, &|entry| Value::of_key(&view.derived(entry))));
        self.puzzle.instance().model().display.shown.iter().map(|shown| (shown.name.clone(), value(shown))).collect()
    }

    fn values_in(&self, view: &View) -> Vec<(String, Value)> {
        self.unknowns().iter().map(|unknown| (unknown.name.clone(), value(view, unknown))).collect()
    }
}

fn value(view: &View, unknown: &Unknown) -> Value {
    Value::of_shape(Shape::of(unknown, &|entry| Value::of_key(&view.entry(unknown, entry))))
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let view = self.view();
        let shown = self.shown_in(&view);
        let mut object = serializer.serialize_struct("Solution", 2 + usize::from(!shown.is_empty()))?;
        object.serialize_field("values", &Value::Map(self.values_in(&view)))?;
        object.serialize_field("text", &view.filled_in())?;
        if !shown.is_empty() {
            object.serialize_field("shown", &Value::Map(shown))?;
        }
        object.end()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.view().filled_in())
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.values()).finish()
    }
}
