//! Fields, such as `c.row` and `board.cells`.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::value::{List, Term, Value};
use super::{Grounder, nearest};
use crate::error::{Error, ErrorKind, Result};
use crate::model::key::Point;
use crate::source::excerpt;
use crate::syntax::tree::{Entry, Grid, Name};

/// The lists `cells`, `numbers` and `regions` of each grid, so that each is made and indexed once. The grid is
/// held so that its address stays its own.
#[derive(Default)]
pub(super) struct GridFields(FxHashMap<*const Grid, (Rc<Grid>, [Value; 3])>);

impl Grounder<'_> {
    pub(super) fn field(&mut self, subject: &Value, name: Name) -> Result<Value> {
        let text = self.names.text(name).to_owned();
        let (found, known): (Option<Value>, &[&str]) = match (subject, text.as_str()) {
            (Value::Pick(pick), _) => return self.map_pick(pick, |grounder, option| grounder.field(option, name)),
            (Value::Point(point, _), "row") => return Ok(self.halves(point.y)),
            (Value::Point(point, _), "column") => return Ok(self.halves(point.x)),
            (Value::Edge(a, b), "ends") => return Ok([*a, *b].map(Value::point).into_iter().collect()),
            (Value::Array(array), "indices") => return Ok(Value::List(array.axes[0].clone())),
            (Value::Point(..), _) => (None, &["row", "column"]),
            (Value::Edge(..), _) => (None, &["ends"]),
            (Value::Array(_), _) => (None, &["indices"]),
            (Value::Grid(grid), text) => {
                (self.field_of_grid(grid, text)?, &["cells", "numbers", "regions", "height", "width"])
            }
            (Value::Space(scope), _) => (scope.exported(name, self.names).map(|binding| binding.value), &[]),
            _ => (None, &[]),
        };
        match found {
            Some(Value::Postponed) => return Err(Error::new(ErrorKind::Postponed, "")),
            Some(value) => return Ok(value),
            None => {}
        }
        let error = Error::input(format!("{} has no `.{}`", subject.described(), excerpt(&text)));
        let declared = if let Value::Space(scope) = subject { scope.exports(self.names) } else { Vec::new() };
        Err(match nearest(&text, declared.iter().map(|binding| self.names.text(binding.name))) {
            Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
            None if known.is_empty() => error,
            None => error.help(format!("it has `.{}`", known.join("`, `."))),
        })
    }

    fn halves(&mut self, halves: i32) -> Value {
        if halves % 2 == 0 {
            return Value::Int((halves / 2).into());
        }
        Value::Number(Term { bottom: self.build.constant(2), ..Term::whole(self.build.constant(halves), true) })
    }

    pub(super) fn field_of_grid(&mut self, grid: &Rc<Grid>, name: &str) -> Result<Option<Value>> {
        let which = match name {
            "height" => return Ok(Some(Value::Int(grid.height as i64))),
            "width" => return Ok(Some(Value::Int(grid.width as i64))),
            "cells" => 0,
            "numbers" => 1,
            "regions" => 2,
            _ => return Ok(None),
        };
        if !self.grid_fields.0.contains_key(&Rc::as_ptr(grid)) {
            self.make_room(grid.entries.len())?;
            self.grid_fields.0.insert(Rc::as_ptr(grid), (grid.clone(), lists_of(grid)));
        }
        Ok(Some(self.grid_fields.0[&Rc::as_ptr(grid)].1[which].clone()))
    }
}

fn lists_of(grid: &Grid) -> [Value; 3] {
    let (mut cells, mut numbers) = (Vec::new(), Vec::new());
    let mut regions: IndexMap<&Entry, Vec<Value>, rustc_hash::FxBuildHasher> = IndexMap::default();
    for (at, (entry, span)) in grid.entries.iter().enumerate() {
        let cell = Value::Point(Point::cell((at / grid.width + 1) as i32, (at % grid.width + 1) as i32), Some(*span));
        numbers.extend(matches!(entry, Entry::Number(_)).then(|| cell.clone()));
        regions.entry(entry).or_default().push(cell.clone());
        cells.push(cell);
    }
    let list = |cells| Value::List(Rc::new(List { extent: Some((grid.height, grid.width)), ..List::of(cells) }));
    [list(cells), list(numbers), regions.into_values().map(list).collect()]
}
