//! Fields, such as `c.row` and `board.cells`.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::algebra::Algebra;
use super::suggest::nearest;
use super::value::{List, Term, Value};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::deeper;
use crate::model::key::Point;
use crate::source::excerpt;
use crate::syntax::tree::{Entry, Grid, Name, Names};

pub(super) struct Lists {
    pub cells: Value,
    numbers: Value,
    regions: Value,
}

/// The lists of each grid, so that each is made and indexed once. The grid is held so that its address stays its own.
#[derive(Default)]
pub(super) struct GridLists(FxHashMap<*const Grid, (Rc<Grid>, Lists)>);

impl GridLists {
    pub fn of(&mut self, grid: &Rc<Grid>, algebra: &mut Algebra) -> Result<&Lists> {
        if !self.0.contains_key(&Rc::as_ptr(grid)) {
            algebra.make_room(grid.entries.len())?;
        }
        let (_, lists) = self.0.entry(Rc::as_ptr(grid)).or_insert_with(|| (grid.clone(), lists_of(grid)));
        Ok(lists)
    }
}

pub(super) fn field(
    subject: &Value,
    name: Name,
    names: &Names,
    grids: &mut GridLists,
    algebra: &mut Algebra,
) -> Result<Value> {
    Ok(match (subject, names.text(name)) {
        (Value::Pick(pick), _) => {
            algebra.make_room(pick.options.values.len())?;
            let mut options = Vec::new();
            for option in &pick.options.values {
                options.push(deeper(|| field(option, name, names, grids, algebra))?);
            }
            algebra.select(pick.index, Rc::new(List::of(options)), pick.defined)?
        }
        (Value::Point(point, _), "row") => halves(algebra, point.y),
        (Value::Point(point, _), "column") => halves(algebra, point.x),
        (Value::Edge(a, b), "ends") => [*a, *b].map(Value::point).into_iter().collect(),
        (Value::Array(array), "indices") => Value::List(array.axes[0].clone()),
        (Value::Grid(grid), "height") => Value::Int(grid.height as i64),
        (Value::Grid(grid), "width") => Value::Int(grid.width as i64),
        (Value::Grid(grid), "cells") => grids.of(grid, algebra)?.cells.clone(),
        (Value::Grid(grid), "numbers") => grids.of(grid, algebra)?.numbers.clone(),
        (Value::Grid(grid), "regions") => grids.of(grid, algebra)?.regions.clone(),
        (Value::Space(scope), _) if let Some(binding) = scope.exported(name, names) => match binding.value {
            Value::Postponed => return Err(Error::new(ErrorKind::Postponed, "")),
            value => value,
        },
        (_, text) => return Err(no_such_field(subject, text, names)),
    })
}

fn no_such_field(subject: &Value, text: &str, names: &Names) -> Error {
    let error = Error::input(format!("{} has no `.{}`", subject.described(), excerpt(text)));
    match subject {
        Value::Point(..) => error.help("it has `.row`, `.column`"),
        Value::Edge(..) => error.help("it has `.ends`"),
        Value::Array(_) => error.help("it has `.indices`"),
        Value::Grid(_) => error.help("it has `.cells`, `.numbers`, `.regions`, `.height`, `.width`"),
        Value::Space(scope) => match nearest(text, scope.exports(names).iter().map(|binding| names.text(binding.name)))
        {
            Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
            None => error,
        },
        _ => error,
    }
}

fn halves(algebra: &mut Algebra, halves: i32) -> Value {
    if halves % 2 == 0 {
        return Value::Int((halves / 2).into());
    }
    Value::Number(Term { bottom: algebra.build.constant(2), ..Term::whole(algebra.build.constant(halves), true) })
}

fn lists_of(grid: &Grid) -> Lists {
    let mut cells = Vec::new();
    let mut numbers = Vec::new();
    let mut regions: IndexMap<&Entry, Vec<Value>, rustc_hash::FxBuildHasher> = IndexMap::default();
    for (at, (entry, span)) in grid.entries.iter().enumerate() {
        let cell = Value::Point(Point::nth_cell(at, grid.width), Some(*span));
        numbers.extend(matches!(entry, Entry::Number(_)).then(|| cell.clone()));
        regions.entry(entry).or_default().push(cell.clone());
        cells.push(cell);
    }
    let list = |cells| Value::List(Rc::new(List { extent: Some((grid.height, grid.width)), ..List::of(cells) }));
    Lists { cells: list(cells), numbers: list(numbers), regions: regions.into_values().map(list).collect() }
}
