//! Cells, corners and edges, and the ways that puzzles group them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::{Arguments, Given, points_of};
use crate::error::{Error, Result};
use crate::ground::Grounder;
use crate::ground::value::{List, Term, Value};
use crate::limits::COORDINATE;
use crate::model::key::{Key, Point};
use crate::model::{NodeId, number};
use crate::syntax::tree::{Entry, Grid};

pub(super) const ORTHOGONAL: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// A constant set of cells.
struct Cells(Rc<List>);

impl Cells {
    fn of(given: &Given, grounder: &mut Grounder) -> Result<Cells> {
        let list = given.items(grounder)?;
        let only_cells =
            |kinds| list.values.is_empty() || kinds == crate::ground::value::kind_bit(&Key::Point(Point::cell(0, 0)));
        if list.is_fixed() && list.lookup(&grounder.build).is_some_and(|lookup| only_cells(lookup.kinds)) {
            return Ok(Cells(list));
        }
        Err(Error::input("expected a list of cells that does not depend on an unknown").at(given.span))
    }

    /// The cell at a point, as the set holds it.
    fn get(&self, point: Point) -> Option<&Value> {
        self.0.lookup.get()?.as_ref()?.first.get(&Key::Point(point)).map(|&at| &self.0.values[at])
    }

    fn points(&self) -> Result<Vec<Point>> {
        points_of(&self.0)
    }

    /// The cells that repeated moves reach from a point, up to the first gap.
    fn ray(&self, from: Point, (down, right): (i32, i32)) -> impl Iterator<Item = Value> {
        std::iter::successors(Some(from), move |point| Some(point.moved(down, right)))
            .skip(1)
            .map_while(|at| self.get(at).cloned())
    }
}

fn list(grounder: &mut Grounder, values: impl IntoIterator<Item = Value>) -> Result<Value> {
    grounder.keep_list(List::of(values.into_iter().collect()))
}

fn coordinate(number: i64) -> Result<i32> {
    COORDINATE.check(number.unsigned_abs().try_into().unwrap_or(usize::MAX)).map(|()| number as i32)
}

fn one_move(value: &Value) -> Result<(i32, i32)> {
    match value {
        Value::List(list)
            if let [Value::Int(down), Value::Int(right)] = list.values[..]
                && (down, right) != (0, 0) =>
        {
            Ok((coordinate(down)?, coordinate(right)?))
        }
        _ => Err(Error::input("a move is `[down, right]`, such as `[1, 0]`, and goes somewhere")),
    }
}

pub(super) fn grid(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let Value::Grid(grid) = &arguments[0].value else { return Err(arguments[0].expected("a grid in braces")) };
    let mut grid = grid.clone();
    grounder.make_room(if arguments.options.is_empty() { 0 } else { grid.entries.len() })?;
    if let Some(given) = arguments.option("characters") {
        let Value::Truth(splits) = given.value else { return Err(given.expected("`true` or `false`")) };
        if splits && let Some(split) = grounder.by_characters(&grid) {
            grid = Rc::new(split);
        }
    }
    if let Some(given) = arguments.option("blanks") {
        let entry = |value: &Value| match value {
            Value::Int(number) => Ok(Entry::Number(*number)),
            Value::Text(text) => Ok(Entry::Text(text.clone())),
            _ => Err(Error::input("a blank is a string or a whole number").at(given.span)),
        };
        let blanks: Vec<Entry> = given.items(grounder)?.values.iter().map(entry).collect::<Result<_>>()?;
        grounder.step(blanks.len() * grid.entries.len() / 16)?;
        grid = Rc::new(grounder.with_blanks(&grid, &blanks));
    }
    let Some(given) = arguments.option("width") else { return Ok(Value::Grid(grid)) };
    match usize::try_from(given.whole()?) {
        Ok(width @ 1..) if grid.entries.len() % width == 0 => {
            Ok(Value::Grid(Rc::new(Grid::new(width, grid.entries.clone()))))
        }
        _ => Err(Error::input(format!("{} cells do not make rows of this width", grid.entries.len())).at(given.span)),
    }
}

pub(super) fn cell(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    grounder.cell_at(&arguments[0].value, &arguments[1].value)
}

impl Grounder<'_> {
    /// A constant row or column may be a half, which lies on a grid line. An unknown one picks among cells.
    pub(in crate::ground) fn cell_at(&mut self, row: &Value, column: &Value) -> Result<Value> {
        if let (Value::Int(row), Value::Int(column)) = (row, column) {
            return Ok(Value::point(Point::cell(coordinate(*row)?, coordinate(*column)?)));
        }
        let (row, column) = (self.term(row)?, self.term(column)?);
        if row.known && column.known {
            return Ok(Value::point(Point { y: self.in_halves(row)?, x: self.in_halves(column)? }));
        }
        let (row, column) = (self.whole(row)?, self.whole(column)?);
        let ends = |term: Term| {
            let (bounds, end) = (self.build.bounds(term.top), |end| coordinate(number::small(end).unwrap_or(i64::MAX)));
            Ok::<_, Error>(end(&bounds.low)?..end(&bounds.high)? + 1)
        };
        let (rows, columns) = (ends(row)?, ends(column)?);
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
            Value::Int(halves) => coordinate(halves / 2).map(|_| halves as i32),
            _ => Err(Error::input("a row or a column is a whole number, or a half for a place between cells")),
        }
    }
}

fn rectangle(top_left: Point, height: i32, width: i32) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |down| (0..width).map(move |right| top_left.moved(down, right)))
}

pub(super) fn block(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let (a, b) = (arguments[0].point()?, arguments[1].point()?);
    let (height, width) = ((a.y - b.y).abs() / 2 + 1, (a.x - b.x).abs() / 2 + 1);
    grounder.make_room(height as usize * width as usize)?;
    Ok(rectangle(Point { y: a.y.min(b.y), x: a.x.min(b.x) }, height, width).map(Value::point).collect())
}

pub(super) fn middle(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let points = points_of(&*arguments.flattened(grounder)?)?;
    let halfway =
        |of: fn(&Point) -> i32| Some((points.iter().map(of).min()? + points.iter().map(of).max()?).div_euclid(2));
    let point = halfway(|point| point.y).zip(halfway(|point| point.x)).map(|(y, x)| Value::point(Point { y, x }));
    point.ok_or_else(|| Error::input("an empty list has no middle"))
}

/// The cells line by line. `place` gives a cell's line, then its place along it.
fn lines(grounder: &mut Grounder, given: &Given, place: fn(Point) -> (i32, i32)) -> Result<Vec<Vec<(i32, Value)>>> {
    let cells = Cells::of(given, grounder)?;
    grounder.make_room(cells.0.values.len())?;
    let mut lines: BTreeMap<i32, Vec<(i32, Value)>> = BTreeMap::new();
    for (point, value) in cells.points()?.into_iter().zip(&cells.0.values) {
        lines.entry(place(point).0).or_default().push((place(point).1, value.clone()));
    }
    lines.values_mut().for_each(|line| line.sort_by_key(|(along, _)| *along));
    Ok(lines.into_values().collect())
}

fn cells_of(line: &[(i32, Value)]) -> Value {
    line.iter().map(|(_, cell)| cell.clone()).collect()
}

const ACROSS: fn(Point) -> (i32, i32) = |point| (point.y, point.x);
const DOWN: fn(Point) -> (i32, i32) = |point| (point.x, point.y);

pub(super) fn rows(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    Ok(lines(grounder, &arguments[0], ACROSS)?.iter().map(|line| cells_of(line)).collect())
}

pub(super) fn columns(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    Ok(lines(grounder, &arguments[0], DOWN)?.iter().map(|line| cells_of(line)).collect())
}

pub(super) fn stretches(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let both = [lines(grounder, &arguments[0], ACROSS)?, lines(grounder, &arguments[0], DOWN)?];
    Ok(both.iter().flatten().flat_map(|line| line.chunk_by(|a, b| a.0 + 2 == b.0)).map(cells_of).collect())
}

pub(super) fn neighbours(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let (from, cells) = (arguments[0].point()?, Cells::of(&arguments[1], grounder)?);
    let moves = match arguments.option("moves") {
        Some(given) => {
            given.items(grounder)?.values.iter().map(one_move).collect::<Result<_>>().map_err(|e| e.at(given.span))?
        }
        None => ORTHOGONAL.to_vec(),
    };
    grounder.step(moves.len())?;
    list(grounder, moves.into_iter().filter_map(|(down, right)| cells.get(from.moved(down, right)).cloned()))
}

pub(super) fn ray(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let (from, cells) = (arguments[0].point()?, Cells::of(&arguments[2], grounder)?);
    list(grounder, cells.ray(from, one_move(&arguments[1].value).map_err(|error| error.at(arguments[1].span))?))
}

pub(super) fn visible(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let (from, cells) = (arguments[0].point()?, Cells::of(&arguments[1], grounder)?);
    list(grounder, ORTHOGONAL.into_iter().flat_map(|way| cells.ray(from, way)))
}

pub(super) fn windows(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let cells = Cells::of(&arguments[0], grounder)?;
    let (height, width) = (arguments[1].whole()?, arguments[2].whole()?);
    if height < 1 || width < 1 {
        return Err(Error::input("a window is at least one cell high and wide"));
    } else if height.saturating_mul(width) > cells.0.values.len() as i64 {
        return list(grounder, []);
    }
    let (height, width) = (height as i32, width as i32);
    let mut corners: Vec<Point> = match arguments.option("over") {
        Some(given) => rectangle(given.point()?.moved(1 - height, 1 - width), height, width).collect(),
        None => cells.points()?,
    };
    grounder.step(corners.len())?;
    corners.retain(|corner| cells.get(corner.moved(height - 1, width - 1)).is_some());
    grounder.step(corners.len() * (height * width) as usize)?;
    let mut found = Vec::new();
    for corner in corners {
        grounder.make_room((height * width) as usize)?;
        found.extend(rectangle(corner, height, width).map(|at| cells.get(at).cloned()).collect::<Option<Value>>());
    }
    list(grounder, found)
}

pub(super) fn corners(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let cells = points_of(&*arguments.flattened(grounder)?)?;
    let corners: BTreeSet<Point> = cells.into_iter().flat_map(|cell| rectangle(cell.nudged(-1, -1), 2, 2)).collect();
    list(grounder, corners.into_iter().map(Value::point))
}

pub(super) fn edge(_: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    Ok(Value::edge(arguments[0].point()?, arguments[1].point()?))
}

pub(super) fn edges(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let ends = Cells::of(&arguments[0], grounder)?;
    let across = arguments.option("across").map(|given| Cells::of(given, grounder)).transpose()?;
    grounder.step(ends.0.values.len() + across.as_ref().map_or(0, |across| across.0.values.len()))?;
    let mut found = Vec::new();
    for from in ends.points()? {
        for (down, right) in [(0, 1), (1, 0)] {
            let mut to = from.moved(down, right);
            while ends.get(to).is_none() && across.as_ref().is_some_and(|across| across.get(to).is_some()) {
                to = to.moved(down, right);
            }
            found.extend(ends.get(to).map(|_| Value::edge(from, to)));
        }
    }
    list(grounder, found)
}

pub(super) fn sides(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let corners: Vec<Point> = rectangle(arguments[0].point()?.nudged(-1, -1), 2, 2).collect();
    list(grounder, [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| Value::edge(corners[a], corners[b])))
}

/// The edges that end at a point or, along a row or a column, pass over it.
pub(super) fn touching(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let (point, edges) = (arguments[0].point()?, arguments[1].items(grounder)?);
    if edges.incidence.get().is_none() {
        let mut incidence: FxHashMap<Point, Vec<usize>> = FxHashMap::default();
        for (at, value) in edges.values.iter().enumerate() {
            let &Value::Edge(a, b) = value else { return Err(arguments[1].expected("a list of edges")) };
            let (down, right) = ((b.y - a.y) / 2, (b.x - a.x) / 2);
            let length = if down == 0 || right == 0 { down + right } else { 0 };
            grounder.make_room(length as usize + 1)?;
            let over = (1..length).map(|step| a.moved(step * down.signum(), step * right.signum()));
            over.chain([a])
                .chain(Some(b).filter(|&b| b != a))
                .for_each(|point| incidence.entry(point).or_default().push(at));
        }
        edges.incidence.get_or_init(|| incidence);
    }
    let mut found = List { defined: edges.defined, ..List::default() };
    for &at in edges.incidence.get().and_then(|incidence| incidence.get(&point)).into_iter().flatten() {
        found.push(edges.guards.get(at).copied(), edges.values[at].clone());
    }
    grounder.keep_list(found)
}
