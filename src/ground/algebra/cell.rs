//! The cell at a row and a column.

use std::rc::Rc;

use dashu_int::IBig;

use super::Algebra;
use crate::error::{Error, Result};
use crate::ground::value::{List, Term, Value};
use crate::limits::COORDINATE;
use crate::model::key::Point;
use crate::model::{NodeId, number};

impl Algebra {
    pub fn coordinate(number: i64) -> Result<i32> {
        COORDINATE.check(number.unsigned_abs().try_into().unwrap_or(usize::MAX)).map(|()| number as i32)
    }

    /// A constant row or column may be a half, which lies on a grid line. An unknown one picks among cells.
    pub fn cell_at(&mut self, row: &Value, column: &Value) -> Result<Value> {
        if let (Value::Int(row), Value::Int(column)) = (row, column) {
            return Ok(Value::point(Point::cell(Self::coordinate(*row)?, Self::coordinate(*column)?)));
        }
        let row = self.term(row)?;
        let column = self.term(column)?;
        if row.known && column.known {
            return Ok(Value::point(Point { y: self.in_halves(row)?, x: self.in_halves(column)? }));
        }
        let row = self.whole(row)?;
        let column = self.whole(column)?;
        let ends = |term: Term| {
            let bounds = self.build.bounds(term.top);
            let end = |end| Self::coordinate(number::small(end).unwrap_or(i64::MAX));
            Ok::<_, Error>(end(&bounds.low)?..end(&bounds.high)? + 1)
        };
        let rows = ends(row)?;
        let columns = ends(column)?;
        self.make_room(rows.len() * columns.len())?;
        let width = columns.len() as i64;
        let first = -(i64::from(rows.start) * width + i64::from(columns.start));
        let index = self.build.sum([(width.into(), row.top), (IBig::ONE, column.top), (first.into(), NodeId::ONE)]);
        let cells = rows.flat_map(|r| columns.clone().map(move |c| Value::point(Point::cell(r, c)))).collect();
        let defined = self.build.all([row.defined, column.defined]);
        self.select(index, Rc::new(List::of(cells)), defined)
    }

    fn in_halves(&mut self, term: Term) -> Result<i32> {
        let doubled = self.build.total([term.top, term.top]);
        match self.of_term(Term { top: doubled, ..term }) {
            Value::Int(halves) => Self::coordinate(halves / 2).map(|_| halves as i32),
            _ => Err(Error::input("a row or a column is a whole number, or a half for a place between cells")),
        }
    }
}
