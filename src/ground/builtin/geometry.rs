//! Cells, corners and edges, and the ways that puzzles group them.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::arguments::{Arguments, Given, points_of};
use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::board::by_characters;
use crate::ground::lookup::POINT_BIT;
use crate::ground::meter::BULK;
use crate::ground::site::Site;
use crate::ground::value::{List, Value};
use crate::model::key::Point;
use crate::syntax::tree::{Entry, Grid};

pub(super) const ORTHOGONAL: [(i32, i32); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// A constant set of cells.
pub(super) struct Cells(Rc<List>);

impl Cells {
    pub fn of(given: &Given, algebra: &mut Algebra) -> Result<Cells> {
        let list = given.items(algebra)?;
        let only_cells = |kinds| list.values.is_empty() || kinds == POINT_BIT;
        if list.is_fixed() && list.lookup(&algebra.build).is_some_and(|lookup| only_cells(lookup.kinds)) {
            return Ok(Cells(list));
        }
        Err(Error::input("expected a list of cells that does not depend on an unknown").at(given.span))
    }

    /// The cell at a point, as the set holds it.
    pub fn get(&self, point: Point) -> Option<&Value> {
        self.0.lookup.get()?.as_ref()?.position_of_point(point).map(|at| &self.0.values[at])
    }

    pub fn points(&self) -> Result<Vec<Point>> {
        points_of(&self.0)
    }

    /// The cells that repeated moves reach from a point, up to the first gap.
    fn ray(&self, from: Point, (down, right): (i32, i32)) -> impl Iterator<Item = Value> {
        std::iter::successors(Some(from), move |point| Some(point.moved(down, right)))
            .skip(1)
            .map_while(|at| self.get(at).cloned())
    }
}

fn list(algebra: &mut Algebra, values: impl IntoIterator<Item = Value>) -> Result<Value> {
    algebra.keep_list(List::of(values.into_iter().collect()))
}

fn one_move(value: &Value) -> Result<(i32, i32)> {
    match value {
        Value::List(list)
            if let [Value::Int(down), Value::Int(right)] = list.values[..]
                && (down, right) != (0, 0) =>
        {
            Ok((Algebra::coordinate(down)?, Algebra::coordinate(right)?))
        }
        _ => Err(Error::input("a move is `[down, right]`, such as `[1, 0]`, and goes somewhere")),
    }
}

pub(super) fn grid(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let mut grid = match &arguments[0].value {
        Value::Grid(grid) => grid.clone(),
        Value::List(_) | Value::Range(..) if arguments.option("width").is_some() => {
            super::setting::row_of(site, &arguments[0])?
        }
        _ => return Err(arguments[0].expected("a grid in braces")),
    };
    site.algebra.make_room(if arguments.options.is_empty() { 0 } else { grid.entries.len() })?;
    if let Some(given) = arguments.option("characters") {
        let Value::Truth(splits) = given.value else { return Err(given.expected("`true` or `false`")) };
        if splits && let Some(split) = by_characters(&grid, site.sources) {
            grid = Rc::new(split);
        }
    }
    if let Some(given) = arguments.option("blanks") {
        let entry = |value: &Value| match value {
            Value::Int(number) => Ok(Entry::Number(*number)),
            Value::Text(text) => Ok(Entry::Text(text.clone())),
            _ => Err(Error::input("a blank is a string or a whole number").at(given.span)),
        };
        let blanks: Vec<Entry> = given.items(site.algebra)?.values.iter().map(entry).collect::<Result<_>>()?;
        site.algebra.step(blanks.len() * grid.entries.len() / BULK)?;
        grid = Rc::new(site.dashes.with_blanks(&grid, &blanks, site.sources));
    }
    let Some(given) = arguments.option("width") else { return Ok(Value::Grid(grid)) };
    match usize::try_from(given.whole()?) {
        Ok(width @ 1..) if grid.entries.len() % width == 0 => {
            Ok(Value::Grid(Rc::new(Grid::new(width, grid.entries.clone()))))
        }
        _ => Err(Error::input(format!("{} cells do not make rows of this width", grid.entries.len())).at(given.span)),
    }
}

pub(super) fn cell(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    algebra.cell_at(&arguments[0].value, &arguments[1].value)
}

fn rectangle(top_left: Point, height: i32, width: i32) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |down| (0..width).map(move |right| top_left.moved(down, right)))
}

pub(super) fn block(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let a = arguments[0].point()?;
    let b = arguments[1].point()?;
    let height = (a.y - b.y).abs() / 2 + 1;
    let width = (a.x - b.x).abs() / 2 + 1;
    algebra.make_room(height as usize * width as usize)?;
    Ok(rectangle(Point { y: a.y.min(b.y), x: a.x.min(b.x) }, height, width).map(Value::point).collect())
}

pub(super) fn middle(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let points = points_of(&*arguments.flattened(algebra)?)?;
    let halfway =
        |of: fn(&Point) -> i32| Some((points.iter().map(of).min()? + points.iter().map(of).max()?).div_euclid(2));
    let point = halfway(|point| point.y).zip(halfway(|point| point.x)).map(|(y, x)| Value::point(Point { y, x }));
    point.ok_or_else(|| Error::input("an empty list has no middle"))
}

/// The cells line by line. `place` gives a cell's line, then its place along it.
fn lines(algebra: &mut Algebra, given: &Given, place: fn(Point) -> (i32, i32)) -> Result<Vec<Vec<(i32, Value)>>> {
    let cells = Cells::of(given, algebra)?;
    algebra.make_room(cells.0.values.len())?;
    let mut lines: BTreeMap<i32, Vec<(i32, Value)>> = BTreeMap::new();
    for (point, value) in cells.points()?.into_iter().zip(&cells.0.values) {
        lines.entry(place(point).0).or_default().push((place(point).1, value.clone()));
    }
    for line in lines.values_mut() {
        line.sort_by_key(|(along, _)| *along);
    }
    Ok(lines.into_values().collect())
}

fn cells_of(line: &[(i32, Value)]) -> Value {
    line.iter().map(|(_, cell)| cell.clone()).collect()
}

const ACROSS: fn(Point) -> (i32, i32) = |point| (point.y, point.x);
const DOWN: fn(Point) -> (i32, i32) = |point| (point.x, point.y);

pub(super) fn rows(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    Ok(lines(algebra, &arguments[0], ACROSS)?.iter().map(|line| cells_of(line)).collect())
}

pub(super) fn columns(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    Ok(lines(algebra, &arguments[0], DOWN)?.iter().map(|line| cells_of(line)).collect())
}

pub(super) fn stretches(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let both = [lines(algebra, &arguments[0], ACROSS)?, lines(algebra, &arguments[0], DOWN)?];
    Ok(both.iter().flatten().flat_map(|line| line.chunk_by(|a, b| a.0 + 2 == b.0)).map(cells_of).collect())
}

pub(super) fn neighbours(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let from = arguments[0].point()?;
    let cells = Cells::of(&arguments[1], algebra)?;
    let moves = match arguments.option("moves") {
        Some(given) => {
            given.items(algebra)?.values.iter().map(one_move).collect::<Result<_>>().map_err(|e| e.at(given.span))?
        }
        None => ORTHOGONAL.to_vec(),
    };
    algebra.step(moves.len())?;
    list(algebra, moves.into_iter().filter_map(|(down, right)| cells.get(from.moved(down, right)).cloned()))
}

pub(super) fn ray(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let from = arguments[0].point()?;
    let cells = Cells::of(&arguments[2], algebra)?;
    list(algebra, cells.ray(from, one_move(&arguments[1].value).map_err(|error| error.at(arguments[1].span))?))
}

pub(super) fn visible(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let from = arguments[0].point()?;
    let cells = Cells::of(&arguments[1], algebra)?;
    let mut seen = Vec::with_capacity(2 * ORTHOGONAL.len());
    for way in ORTHOGONAL {
        seen.extend(cells.ray(from, way));
    }
    algebra.keep_list(List::of(seen))
}

pub(super) fn windows(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let cells = Cells::of(&arguments[0], algebra)?;
    let height = arguments[1].whole()?;
    let width = arguments[2].whole()?;
    if height < 1 || width < 1 {
        return Err(Error::input("a window is at least one cell high and wide"));
    } else if height.saturating_mul(width) > cells.0.values.len() as i64 {
        return list(algebra, []);
    }
    let height = height as i32;
    let width = width as i32;
    let mut corners: Vec<Point> = match arguments.option("over") {
        Some(given) => rectangle(given.point()?.moved(1 - height, 1 - width), height, width).collect(),
        None => cells.points()?,
    };
    algebra.step(corners.len())?;
    corners.retain(|corner| cells.get(corner.moved(height - 1, width - 1)).is_some());
    algebra.step(corners.len() * (height * width) as usize)?;
    let mut found = Vec::new();
    for corner in corners {
        algebra.make_room((height * width) as usize)?;
        found.extend(rectangle(corner, height, width).map(|at| cells.get(at).cloned()).collect::<Option<Value>>());
    }
    list(algebra, found)
}

pub(super) fn corners(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let cells = points_of(&*arguments.flattened(algebra)?)?;
    let corners: BTreeSet<Point> = cells.into_iter().flat_map(|cell| rectangle(cell.nudged(-1, -1), 2, 2)).collect();
    list(algebra, corners.into_iter().map(Value::point))
}

pub(super) fn edge(_: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    Ok(Value::edge(arguments[0].point()?, arguments[1].point()?))
}

pub(super) fn edges(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let ends = Cells::of(&arguments[0], algebra)?;
    let across = arguments.option("across").map(|given| Cells::of(given, algebra)).transpose()?;
    algebra.step(ends.0.values.len() + across.as_ref().map_or(0, |across| across.0.values.len()))?;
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
    list(algebra, found)
}

pub(super) fn sides(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let corners: Vec<Point> = rectangle(arguments[0].point()?.nudged(-1, -1), 2, 2).collect();
    list(algebra, [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(a, b)| Value::edge(corners[a], corners[b])))
}

/// The edges that end at a point or, along a row or a column, pass over it.
pub(super) fn touching(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let point = arguments[0].point()?;
    let edges = arguments[1].items(algebra)?;
    if edges.incidence.get().is_none() {
        let mut incidence: FxHashMap<Point, Vec<usize>> = FxHashMap::default();
        for (at, value) in edges.values.iter().enumerate() {
            let &Value::Edge(a, b) = value else { return Err(arguments[1].expected("a list of edges")) };
            let down = (b.y - a.y) / 2;
            let right = (b.x - a.x) / 2;
            let length = if down == 0 || right == 0 { down + right } else { 0 };
            algebra.make_room(length as usize + 1)?;
            let over = (1..length).map(|step| a.moved(step * down.signum(), step * right.signum()));
            for point in over.chain([a]).chain((b != a).then_some(b)) {
                incidence.entry(point).or_default().push(at);
            }
        }
        edges.incidence.get_or_init(|| incidence);
    }
    let mut found = List { defined: edges.defined, ..List::default() };
    for &at in edges.incidence.get().and_then(|incidence| incidence.get(&point)).into_iter().flatten() {
        found.push(edges.guards.get(at).copied(), edges.values[at].clone());
    }
    algebra.keep_list(found)
}
