//! An unknown's entries, nested by dimension as JSON and the library give them.

use crate::model::display::{Derived, ShownValue};
use crate::model::key::Key;
use crate::model::unknown::{Axis, Unknown};

pub(crate) enum Shape<T> {
    One(T),
    /// A cell for which the array has no entry.
    Gap,
    List(Vec<Shape<T>>),
    Map(Vec<(String, Shape<T>)>),
}

impl<T> Shape<T> {
    pub fn of(unknown: &Unknown, entry: &dyn Fn(usize) -> T) -> Shape<T> {
        Shape::part(&unknown.axes, 0, entry)
    }

    pub fn of_shown(shown: &ShownValue, entry: &dyn Fn(&Derived) -> T) -> Shape<T> {
        Shape::part(&shown.axes, 0, &|at| entry(&shown.entries[at]))
    }

    fn part(axes: &[Axis], start: usize, entry: &dyn Fn(usize) -> T) -> Shape<T> {
        let Some((axis, inner)) = axes.split_first() else { return Shape::One(entry(start)) };
        let stride: usize = inner.iter().map(|axis| axis.keys.len()).product();
        let part = |at: usize| Shape::part(inner, start + at * stride, entry);
        match axis.rows() {
            Some(rows) => Shape::List(
                rows.into_iter()
                    .map(|row| Shape::List(row.into_iter().map(|at| at.map_or(Shape::Gap, part)).collect()))
                    .collect(),
            ),
            None if axis.is_numeric() => Shape::List((0..axis.keys.len()).map(part).collect()),
            None => Shape::Map(axis.keys.iter().enumerate().map(|(at, key)| (key.to_string(), part(at))).collect()),
        }
    }
}

impl Axis {
    pub(super) fn is_numeric(&self) -> bool {
        self.keys.iter().all(|key| matches!(key, Key::Number(_)))
    }

    /// For an axis of cells, the position of the key at each place of its grid.
    pub(super) fn rows(&self) -> Option<Vec<Vec<Option<usize>>>> {
        let (height, width) = self.extent?;
        let mut rows = vec![vec![None; width]; height];
        for (at, key) in self.keys.iter().enumerate() {
            let Key::Point(point) = key else { return None };
            let (row, column) = point.as_cell()?;
            rows[row as usize - 1][column as usize - 1] = Some(at);
        }
        Some(rows)
    }
}
