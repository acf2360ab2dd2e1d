//! `rooms`, which cuts a grid into random rooms.
//!
//! As in Kruskal's algorithm, each side between two cells is taken in the order of its luck, and joins their rooms if
//! they fit together. So new luck in one corner changes little elsewhere.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::arguments::{Arguments, points_of};
use super::setting::series;
use crate::error::{Error, Result};
use crate::ground::site::Site;
use crate::ground::value::Value;
use crate::model::key::{Key, Point};
use crate::syntax::tree::{Entry, Grid};

#[derive(Clone, Default)]
struct Room {
    cells: Vec<Point>,
    /// The size that it grows to.
    wanted: usize,
    has_seed: bool,
    /// What `unlike` has in its cells.
    held: Vec<Key>,
}

struct Floor {
    rooms: Vec<Room>,
    room_of: FxHashMap<Point, usize>,
    are_rectangles: bool,
}

impl Floor {
    fn can_join(&self, a: usize, b: usize) -> bool {
        let [first, second] = [a, b].map(|room| &self.rooms[room]);
        let cells = || first.cells.iter().chain(&second.cells);
        let span =
            |of: fn(&Point) -> i32| (cells().map(of).max().unwrap_or(0) - cells().map(of).min().unwrap_or(0)) / 2 + 1;
        a != b
            && !(first.has_seed && second.has_seed)
            && !first.held.iter().any(|key| second.held.contains(key))
            && (!self.are_rectangles || (span(|cell| cell.y) * span(|cell| cell.x)) as usize == cells().count())
    }

    /// The joint room grows to the size that the one with a seed wanted, or else the first.
    fn join(&mut self, a: usize, b: usize) {
        let (kept, gone) = if self.rooms[b].has_seed { (b, a) } else { (a, b) };
        let Room { cells, held, .. } = std::mem::take(&mut self.rooms[gone]);
        self.room_of.extend(cells.iter().map(|&cell| (cell, kept)));
        self.rooms[kept].cells.extend(cells);
        self.rooms[kept].held.extend(held);
    }

    /// Joins rooms across the sides until `is_wanted` lets no more be joined.
    fn join_all(&mut self, sides: &[(Point, Point)], is_wanted: impl Fn(&Room, &Room) -> bool) {
        let mut has_joined = true;
        while std::mem::take(&mut has_joined) {
            for (a, b) in sides {
                let (a, b) = (self.room_of[a], self.room_of[b]);
                if is_wanted(&self.rooms[a], &self.rooms[b]) && self.can_join(a, b) {
                    self.join(a, b);
                    has_joined = true;
                }
            }
        }
    }
}

fn sizes(site: &mut Site, arguments: &Arguments) -> Result<Vec<usize>> {
    let size = |value: &Value| if let Value::Int(size @ 1..) = *value { Some(size as usize) } else { None };
    let sizes: Option<Vec<usize>> = arguments[1].items(site.algebra)?.values.iter().map(size).collect();
    sizes.filter(|sizes| !sizes.is_empty()).ok_or_else(|| arguments[1].expected("a list of sizes from 1"))
}

pub(in crate::ground) fn rooms(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let Value::Grid(grid) = &arguments[0].value else { return Err(arguments[0].expected("a grid")) };
    if grid.entries.iter().any(|(entry, _)| *entry != grid.entries[0].0) {
        return Ok(arguments[0].value.clone());
    }
    let sizes = sizes(site, arguments)?;
    let (luck, series) = (site.draft.setting.luck.clone(), series(arguments));
    let cell = |at: usize| Point::nth_cell(at, grid.width);
    let cells: Vec<Point> = (0..grid.entries.len()).map(cell).collect();
    site.algebra.step(cells.len() * sizes.iter().max().map_or(1, |&most| most.min(cells.len())))?;
    let alone = |&cell: &Point| {
        let wanted = sizes[(luck.of(series, &Key::Point(cell)) % sizes.len() as u64) as usize];
        Room { cells: vec![cell], wanted, ..Room::default() }
    };
    let mut floor = Floor {
        rooms: cells.iter().map(alone).collect(),
        room_of: cells.iter().copied().zip(0..).collect(),
        are_rectangles: arguments.switch("rectangles", false)?,
    };
    if let Some(given) = arguments.option("unlike") {
        let values = given.items(site.algebra)?;
        if values.values.len() != cells.len() {
            return Err(given.expected("a constant or `none` for each cell"));
        }
        for (room, value) in floor.rooms.iter_mut().zip(&values.values) {
            let key = value.key(&site.algebra.build).ok_or_else(|| given.expected("constants"))?;
            room.held.extend(Some(key).filter(|key| *key != Key::None));
        }
    }
    if let Some(given) = arguments.option("around") {
        for seed in &given.items(site.algebra)?.values {
            let seed = points_of(&*site.algebra.items(seed)?).map_err(|error| error.at(given.span))?;
            plant(&mut floor, &seed).map_err(|error| error.at(given.span))?;
        }
    }

    let mut sides = Vec::new();
    for &cell in &cells {
        let beside = [cell.moved(0, 1), cell.moved(1, 0)].into_iter().filter(|next| floor.room_of.contains_key(next));
        sides.extend(beside.map(|next| (cell, next)));
    }
    sides.sort_by_cached_key(|&(a, b)| luck.of(series, &Key::Edge(a, b)));
    let joint = |a: &Room, b: &Room| a.cells.len() + b.cells.len();
    if arguments.option("around").is_some() {
        floor.join_all(&sides, |a, b| [a, b].iter().any(|room| room.has_seed && joint(a, b) <= room.wanted));
        floor.join_all(&sides, |a, b| [a, b].iter().any(|room| room.has_seed && room.wanted > 1));
        floor.join_all(&sides, |a, b| a.has_seed || b.has_seed);
    } else {
        let (least, most) = (sizes.iter().min().copied().unwrap_or(1), sizes.iter().max().copied().unwrap_or(1));
        floor.join_all(&sides, |a, b| joint(a, b) <= a.wanted.min(b.wanted));
        floor.join_all(&sides, |a, b| a.cells.len().min(b.cells.len()) < least && joint(a, b) <= most);
    }

    let mut labels = FxHashMap::default();
    let mut entries = Vec::new();
    for (cell, &(_, span)) in cells.iter().zip(&grid.entries) {
        let next = labels.len() as i64 + 1;
        entries.push((Entry::Number(*labels.entry(floor.room_of[cell]).or_insert(next)), span));
    }
    Ok(Value::Grid(Rc::new(Grid::new(grid.width, entries))))
}

/// Makes one room of some cells, which no other seed may join.
fn plant(floor: &mut Floor, seed: &[Point]) -> Result<()> {
    let mut first = None;
    for cell in seed {
        let room = floor.room_of.get(cell).copied().filter(|&room| !floor.rooms[room].has_seed);
        let room = room.ok_or_else(|| Error::input(format!("{cell} is not in the grid, or is listed twice")))?;
        match first {
            Some(first) => floor.join(first, room),
            None => floor.rooms[*first.insert(room)].has_seed = true,
        }
    }
    Ok(())
}
