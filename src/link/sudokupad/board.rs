//! A sudoku's board, with what the puzzle says outright of single cells.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};
use crate::link::{Argument, UserCall};
use crate::model::{Model, Node, NodeId, number};

/// A row and a column, counted from 1.
pub(super) type Cell = (i32, i32);

pub(super) struct Board {
    pub height: i32,
    pub width: i32,
    pub digits: RangeInclusive<i64>,
    pub is_latin: bool,
    pub is_chaos: bool,
    pub regions: Vec<Vec<Cell>>,
    pub givens: BTreeMap<Cell, i64>,
    /// The digits that a cell is limited to.
    pub candidates: BTreeMap<Cell, Vec<i64>>,
    cell_of: BTreeMap<NodeId, Cell>,
}

impl Board {
    pub fn of(sudoku: &UserCall) -> Result<Board> {
        let unknown = || Error::fault("the genre `sudoku` does not declare its board as expected");
        let cells = cells(sudoku.call.value("cells")).ok_or_else(unknown)?;
        let &(height, width) = cells.last().ok_or_else(unknown)?;
        let bound = |name: &str| whole(sudoku.call.value(name)).ok_or_else(unknown);
        let Argument::List(boxes) = sudoku.call.value("boxes") else { return Err(unknown()) };
        Ok(Board {
            height,
            width,
            digits: bound("_low")?..=bound("_high")?,
            is_latin: matches!(sudoku.call.value("latin"), Argument::Truth(true)),
            is_chaos: matches!(sudoku.call.value("regions"), Argument::Entry(layout) if layout == "chaos"),
            regions: boxes.iter().map(self::cells).collect::<Option<_>>().ok_or_else(unknown)?,
            givens: BTreeMap::new(),
            candidates: BTreeMap::new(),
            cell_of: sudoku.digit.iter().copied().zip(cells).collect(),
        })
    }

    pub fn has_usual_digits(&self) -> bool {
        self.digits == (1..=self.height.max(self.width).into())
    }

    pub fn contains(&self, (row, column): Cell) -> bool {
        (1..=self.height).contains(&row) && (1..=self.width).contains(&column)
    }

    /// Takes a condition as a given, if it is one.
    pub fn take_given(&mut self, model: &Model, condition: NodeId) -> bool {
        let Node::Eq(node, value) = model.node(condition) else { return false };
        match (self.cell_of.get(node), number::small(value)) {
            (Some(&cell), Some(digit)) if self.digits.contains(&digit) => {
                *self.givens.entry(cell).or_insert(digit) == digit
            }
            _ => false,
        }
    }

    /// Takes a condition as the candidates of a cell, if it only compares that cell's digit with numbers.
    pub fn take_candidates(&mut self, model: &Model, condition: NodeId) -> bool {
        let mut subject = None;
        let mut allowed = Vec::new();
        for digit in self.digits.clone() {
            match holds(model, condition, &mut subject, digit, DEPTH) {
                Some(holds) => allowed.extend(holds.then_some(digit)),
                None => return false,
            }
        }
        match subject.and_then(|node| self.cell_of.get(&node)) {
            Some(&cell) if self.is_unmarked(cell) && allowed.len() > 1 => {
                self.candidates.insert(cell, allowed).is_none()
            }
            _ => false,
        }
    }

    pub fn is_unmarked(&self, cell: Cell) -> bool {
        !self.givens.contains_key(&cell) && !self.candidates.contains_key(&cell)
    }
}

/// `digit[c] in …` makes no deeper condition.
const DEPTH: usize = 3;

/// Whether a condition holds when the one node that it compares, its `subject`, has a value.
fn holds(model: &Model, condition: NodeId, subject: &mut Option<NodeId>, value: i64, depth: usize) -> Option<bool> {
    let deeper = depth.checked_sub(1)?;
    let (node, verdict) = match model.node(condition) {
        Node::Not(inner) => return Some(!holds(model, *inner, subject, value, deeper)?),
        Node::And(parts) => {
            return parts.iter().try_fold(true, |all, &part| Some(holds(model, part, subject, value, deeper)? && all));
        }
        Node::Eq(node, other) => (node, value == number::small(other)?),
        Node::Le(node, most) => (node, value <= number::small(most)?),
        Node::In(node, values) => (node, values.contains(&value)),
        _ => return None,
    };
    (subject.get_or_insert(*node) == node).then_some(verdict)
}

pub(super) fn whole(argument: &Argument) -> Option<i64> {
    if let Argument::Entry(text) = argument { text.parse().ok() } else { None }
}

/// The cells of a list, or the one that stands for a list.
pub(super) fn cells(argument: &Argument) -> Option<Vec<Cell>> {
    match argument {
        Argument::Cell(row, column) => Some(vec![(*row, *column)]),
        Argument::List(items) => Some(items.iter().map(cells).collect::<Option<Vec<_>>>()?.concat()),
        _ => None,
    }
}
