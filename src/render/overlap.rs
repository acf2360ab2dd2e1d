//! Grids that share cells, laid over one another as one board, as a samurai sudoku is printed.
//!
//! A puzzle states only that some cells of two grids are equal. The grids overlap if one shift brings all those pairs
//! together, and if the board then says nothing that the puzzle does not.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::{outer_sides, ruled_cells};
use crate::model::key::Point;
use crate::model::picture::{Border, Lettering, Picture, Shape};
use crate::model::{Model, Node, NodeId};

/// In half cells, down and to the right.
type Shift = (i32, i32);

/// One picture alone, or several that overlap.
pub(super) struct Board {
    /// The index of each picture, and how far it is moved. The least moves are 0.
    pub members: BTreeMap<usize, Shift>,
}

pub(super) struct Boards {
    pub all: Vec<Board>,
    /// For each unknown on a board of several pictures, the board's first picture and its place there.
    places: FxHashMap<NodeId, (usize, Point)>,
}

/// The pairs that a condition makes equal, and whether it says nothing else.
fn equalities(model: &Model, condition: NodeId) -> (Vec<(NodeId, NodeId)>, bool) {
    let parts = match model.node(condition) {
        Node::And(parts) => &parts[..],
        _ => std::slice::from_ref(&condition),
    };
    let mut pairs = Vec::new();
    for &part in parts {
        if let Node::Eq(difference, value) = model.node(part)
            && value.is_zero()
        {
            pairs.extend(model.as_difference(*difference));
        }
    }
    let is_all = pairs.len() == parts.len();
    (pairs, is_all)
}

/// The unknown that a picture writes in each of its cells.
fn entries(model: &Model, picture: &Picture) -> FxHashMap<Point, NodeId> {
    let mut entries = FxHashMap::default();
    for mark in picture.marks.iter().filter(|mark| mark.when == NodeId::TRUE) {
        if let Shape::Write { value, style: Lettering::Normal, .. } = mark.shape
            && model.var_of(value).is_some()
            && mark.points[0].as_cell().is_some()
        {
            entries.insert(mark.points[0], value);
        }
    }
    entries
}

/// What the puzzle says of its grids.
struct Grids<'a> {
    pictures: &'a [Picture],
    entries: Vec<FxHashMap<Point, NodeId>>,
    /// For each entry, those of other grids that are stated to equal it.
    equals: FxHashMap<NodeId, Vec<NodeId>>,
    /// For each picture, another one and how much further that is moved, for each pair of equal cells.
    links: Vec<BTreeSet<(usize, Shift)>>,
}

impl<'a> Grids<'a> {
    fn of(model: &'a Model) -> Grids<'a> {
        let pictures = &model.display.pictures;
        let entries: Vec<_> = pictures.iter().map(|picture| entries(model, picture)).collect();
        let mut homes = FxHashMap::default();
        for (picture, entries) in entries.iter().enumerate() {
            homes.extend(entries.iter().map(|(&point, &node)| (node, (picture, point))));
        }
        let links = vec![BTreeSet::new(); pictures.len()];
        let mut grids = Grids { pictures, entries, equals: FxHashMap::default(), links };
        for (a, b) in model.constraints.iter().flat_map(|constraint| equalities(model, constraint.holds).0) {
            for (own, other) in [(a, b), (b, a)] {
                if let (Some(&(picture, here)), Some(&(linked, there))) = (homes.get(&own), homes.get(&other))
                    && picture != linked
                {
                    grids.equals.entry(own).or_default().push(other);
                    grids.links[picture].insert((linked, (here.y - there.y, here.x - there.x)));
                }
            }
        }
        grids
    }

    /// The pictures that equal cells join to one, and whether all the pairs agree on where they lie.
    fn joined_to(&self, first: usize) -> (Board, bool) {
        let mut members = BTreeMap::from([(first, (0, 0))]);
        let mut waiting = vec![first];
        let mut agree = true;
        while let Some(picture) = waiting.pop() {
            let (down, right) = members[&picture];
            for &(linked, (further_down, further_right)) in &self.links[picture] {
                let shift: Shift = (further_down.saturating_add(down), further_right.saturating_add(right));
                if !members.contains_key(&linked) {
                    waiting.push(linked);
                }
                agree &= *members.entry(linked).or_insert(shift) == shift;
            }
        }
        let is_near = |&(down, right): &Shift| down.unsigned_abs().max(right.unsigned_abs()) <= FURTHEST;
        if !(agree && members.values().all(is_near)) {
            return (Board { members }, false);
        }
        let top = members.values().map(|shift| shift.0).min().unwrap_or(0);
        let left = members.values().map(|shift| shift.1).min().unwrap_or(0);
        for shift in members.values_mut() {
            *shift = (shift.0 - top, shift.1 - left);
        }
        (Board { members }, true)
    }

    /// Whether a chain of stated equalities joins all of some entries.
    fn are_equal(&self, nodes: &[NodeId]) -> bool {
        let mut reached = FxHashSet::from_iter([nodes[0]]);
        let mut waiting = vec![nodes[0]];
        while let Some(node) = waiting.pop() {
            waiting.extend(self.equals.get(&node).into_iter().flatten().filter(|&&other| reached.insert(other)));
        }
        nodes.iter().all(|node| reached.contains(node))
    }

    /// Whether cells that fall together are equal, no grid hides another, and no outside clue falls on a cell.
    fn is_faithful(&self, board: &Board) -> bool {
        let mut stacks: FxHashMap<Point, Vec<NodeId>> = FxHashMap::default();
        for (&picture, &(down, right)) in &board.members {
            for (cell, &node) in &self.entries[picture] {
                stacks.entry(cell.nudged(down, right)).or_default().push(node);
            }
        }
        let strays = |(&picture, &(down, right)): (&usize, &Shift)| {
            let points = self.pictures[picture].marks.iter().flat_map(|mark| &mark.points);
            let mut outside = points.filter(|point| !self.entries[picture].contains_key(point));
            outside.any(|point| stacks.contains_key(&point.nudged(down, right)))
        };
        let shifts: BTreeSet<&Shift> = board.members.values().collect();
        shifts.len() == board.members.len()
            && stacks.values().all(|nodes| self.are_equal(nodes))
            && !board.members.iter().any(strays)
            && self.borders_agree(board)
    }

    /// Whether each side between two shared cells is a border in all of their grids, or in none.
    fn borders_agree(&self, board: &Board) -> bool {
        let mut sides: FxHashMap<Point, bool> = FxHashMap::default();
        for (&picture, &(down, right)) in &board.members {
            let mut borders = FxHashSet::default();
            for mark in &self.pictures[picture].marks {
                if matches!(mark.shape, Shape::Outline { border: Border::Thick, .. }) {
                    borders.extend(outer_sides(&mark.points).into_iter().map(|(cell, way)| cell.nudged(way.0, way.1)));
                }
            }
            let cells = &self.entries[picture];
            for cell in cells.keys() {
                for way in [(0, 1), (1, 0)].into_iter().filter(|way| cells.contains_key(&cell.moved(way.0, way.1))) {
                    let side = cell.nudged(way.0, way.1);
                    let is_border = borders.contains(&side);
                    if *sides.entry(side.nudged(down, right)).or_insert(is_border) != is_border {
                        return false;
                    }
                }
            }
        }
        true
    }
}

/// Grids that lie further apart than this many half cells are no board for a page.
const FURTHEST: u32 = 10_000;

impl Boards {
    pub fn of(model: &Model) -> Boards {
        let alone = |picture: usize| Board { members: BTreeMap::from([(picture, (0, 0))]) };
        let count = model.display.pictures.len();
        let mut boards = Boards { all: Vec::new(), places: FxHashMap::default() };
        if count < 2 {
            boards.all.extend((0..count).map(alone));
            return boards;
        }
        let grids = Grids::of(model);
        let mut is_placed = vec![false; count];
        for first in 0..count {
            if is_placed[first] {
                continue;
            }
            let (board, agree) = grids.joined_to(first);
            for &picture in board.members.keys() {
                is_placed[picture] = true;
            }
            if board.members.len() == 1 || !agree || !grids.is_faithful(&board) {
                boards.all.extend(board.members.into_keys().map(alone));
                continue;
            }
            for (&picture, &(down, right)) in &board.members {
                for (cell, &node) in &grids.entries[picture] {
                    boards.places.insert(node, (first, cell.nudged(down, right)));
                }
            }
            boards.all.push(board);
        }
        boards.all.sort_by_key(|board| board.members.keys().next().copied());
        boards
    }

    /// Whether a condition says only that cells which are drawn as one are equal.
    pub fn show(&self, model: &Model, condition: NodeId) -> bool {
        let (pairs, is_all) = equalities(model, condition);
        is_all && pairs.iter().all(|(a, b)| self.places.get(a).is_some_and(|place| self.places.get(b) == Some(place)))
    }
}

impl Board {
    /// The marks of all its pictures, each in its place.
    pub fn merged(&self, pictures: &[Picture]) -> Picture {
        let mut whole = Picture::default();
        for (&picture, &(down, right)) in &self.members {
            whole.name = pictures[picture].name.clone().filter(|_| self.members.len() == 1);
            for mut mark in pictures[picture].marks.iter().cloned() {
                for point in &mut mark.points {
                    *point = point.nudged(down, right);
                }
                whole.marks.push(mark);
            }
        }
        whole
    }

    /// Where one of its grids lies, as `r7c7 to r15c15`.
    pub fn extent(&self, pictures: &[Picture], picture: usize) -> Option<String> {
        let (down, right) = self.members[&picture];
        let cells = ruled_cells(&pictures[picture]);
        Some(format!("{} to {}", cells.first()?.nudged(down, right), cells.last()?.nudged(down, right)))
    }
}
