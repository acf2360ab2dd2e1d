//! Shapes made of cells, and the ways to lay them on a grid.

use std::collections::BTreeSet;

use super::arguments::Arguments;
use super::geometry::{Cells, ORTHOGONAL};
use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::value::{List, Value};
use crate::limits::POLYOMINO;
use crate::model::key::Point;

const ORIGIN: Point = Point { y: 0, x: 0 };

/// Points in reading order, of which the first is `ORIGIN`. So two shapes are equal if one can slide onto the other.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Shape(Vec<Point>);

impl Shape {
    fn of(points: impl IntoIterator<Item = Point>) -> Shape {
        let mut points: Vec<Point> = points.into_iter().collect();
        points.sort_unstable();
        points.dedup();
        let first = *points.first().expect("a shape has a cell");
        Shape(points.into_iter().map(|point| point.nudged(-first.y, -first.x)).collect())
    }

    fn orientations(&self, turns: bool, flips: bool) -> BTreeSet<Shape> {
        let mut found = BTreeSet::new();
        let mut shape = self.clone();
        for _ in 0..if turns { 4 } else { 1 } {
            if flips {
                found.insert(Shape::of(shape.0.iter().map(|point| Point { y: point.y, x: -point.x })));
            }
            let turned = Shape::of(shape.0.iter().map(|point| Point { y: point.x, x: -point.y }));
            found.insert(shape);
            shape = turned;
        }
        found
    }

    /// The shapes that have one more cell, each in the first of its orientations.
    fn add_larger(&self, larger: &mut BTreeSet<Shape>) {
        for point in &self.0 {
            for (down, right) in ORTHOGONAL {
                let added = point.moved(down, right);
                if !self.0.contains(&added) {
                    let shape = Shape::of(self.0.iter().copied().chain([added]));
                    larger.extend(shape.orientations(true, true).pop_first());
                }
            }
        }
    }

    /// Its cells, pushed against the first row and the first column.
    fn in_corner(&self) -> Value {
        let left = self.0.iter().map(|point| point.x).min().expect("a shape has a cell");
        self.0.iter().map(|point| Value::point(point.nudged(0, -left).moved(1, 1))).collect()
    }
}

pub(super) fn placements(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let points = Cells::of(&arguments[0], algebra)?.points()?;
    if points.is_empty() {
        return Err(Error::input("a shape has at least one cell").at(arguments[0].span));
    }
    algebra.make_room(points.len())?;
    let shapes = Shape::of(points).orientations(arguments.switch("turns", true)?, arguments.switch("flips", true)?);
    let cells = Cells::of(&arguments[1], algebra)?;
    let mut found = Vec::new();
    for first in BTreeSet::from_iter(cells.points()?) {
        for Shape(points) in &shapes {
            let covered = points.iter().map_while(|point| cells.get(first.nudged(point.y, point.x)).cloned());
            let covered: Vec<Value> = covered.collect();
            algebra.make_room(covered.len())?;
            if covered.len() == points.len() {
                found.push(Value::from_iter(covered));
            }
        }
    }
    algebra.keep_list(List::of(found))
}

pub(super) fn polyominoes(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let Ok(size @ 1..) = usize::try_from(arguments[0].whole()?) else {
        return Err(Error::input("a polyomino has at least one cell").at(arguments[0].span));
    };
    POLYOMINO.check(size).map_err(|error| error.at(arguments[0].span))?;
    let mut shapes = BTreeSet::from([Shape(vec![ORIGIN])]);
    for cells in 1..size {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            // Each cell has four sides to grow on, and each result has eight orientations.
            algebra.step(4 * cells * 8 * cells)?;
            shape.add_larger(&mut larger);
        }
        shapes = larger;
    }
    algebra.keep_list(List::of(shapes.iter().map(Shape::in_corner).collect()))
}
