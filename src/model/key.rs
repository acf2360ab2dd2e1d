//! Constant values that index an array or fill a domain.

use std::fmt;
use std::sync::Arc;

use dashu_int::IBig;

use crate::source::inert;

/// A place on a grid, in half cells: `r2c3` is (4, 6), and its top left corner is (3, 5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub y: i32,
    pub x: i32,
}

impl Point {
    pub fn cell(row: i32, column: i32) -> Point {
        Point { y: 2 * row, x: 2 * column }
    }

    /// The cell at an index in reading order, from 0.
    pub fn nth_cell(index: usize, width: usize) -> Point {
        Point::cell((index / width + 1) as i32, (index % width + 1) as i32)
    }

    /// The row and the column, if this is the middle of a cell.
    pub fn as_cell(self) -> Option<(i32, i32)> {
        (self.y % 2 == 0 && self.x % 2 == 0).then_some((self.y / 2, self.x / 2))
    }

    /// Moved by half cells.
    pub fn nudged(self, down: i32, right: i32) -> Point {
        Point { y: self.y + down, x: self.x + right }
    }

    /// Moved by whole cells.
    pub fn moved(self, down: i32, right: i32) -> Point {
        self.nudged(2 * down, 2 * right)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.as_cell() {
            Some((row, column)) => write!(f, "r{row}c{column}"),
            None => write!(f, "r{}c{}", f64::from(self.y) / 2.0, f64::from(self.x) / 2.0),
        }
    }
}

/// Its `Display` form is for people, and `source` is for a .puz file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Key {
    None,
    Truth(bool),
    Number(IBig),
    Text(Arc<str>),
    Symbol(Arc<str>),
    Point(Point),
    /// The lesser end comes first.
    Edge(Point, Point),
    List(Arc<[Key]>),
}

impl Key {
    /// An expression that has this value.
    pub fn source(&self) -> String {
        let point = |point: &Point| match point.as_cell() {
            Some((0.., 0..)) => point.to_string(),
            _ => format!("cell({}/2, {}/2)", point.y, point.x),
        };
        match self {
            Key::Text(text) => format!("\"{text}\""),
            Key::Point(at) => point(at),
            Key::Edge(a, b) => format!("edge({}, {})", point(a), point(b)),
            Key::List(items) => format!("[{}]", items.iter().map(Key::source).collect::<Vec<_>>().join(", ")),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Key::None => f.write_str("none"),
            Key::Truth(truth) => truth.fmt(f),
            Key::Number(number) => number.fmt(f),
            Key::Text(text) | Key::Symbol(text) => f.write_str(&inert(text)),
            Key::Point(point) => point.fmt(f),
            Key::Edge(a, b) => write!(f, "{a}-{b}"),
            Key::List(items) => write!(f, "[{}]", items.iter().map(Key::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}
