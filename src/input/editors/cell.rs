//! The cells of an editor's grid.

use std::collections::BTreeSet;
use std::fmt;

/// Counted from 1. The clues outside the grid are in row and column 0, and one past the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    pub fn digit(self) -> String {
        format!("digit[{self}]")
    }

    pub fn shares_side(self, other: Cell) -> bool {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column) == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub height: usize,
    pub width: usize,
}

impl Extent {
    pub fn square(size: usize) -> Extent {
        Extent { height: size, width: size }
    }

    pub fn area(self) -> usize {
        self.height * self.width
    }

    pub fn longer_side(self) -> usize {
        self.height.max(self.width)
    }

    /// The cell at an index in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.width + 1, column: index % self.width + 1 }
    }

    pub fn index(self, cell: Cell) -> usize {
        (cell.row - 1) * self.width + cell.column - 1
    }

    pub fn contains(self, cell: Cell) -> bool {
        (1..=self.height).contains(&cell.row) && (1..=self.width).contains(&cell.column)
    }

    /// The cells after `start`, in steps of one direction, up to the rim.
    pub fn ray(self, start: Cell, (down, right): (isize, isize)) -> Vec<Cell> {
        let next = |cell: &Cell| {
            let (row, column) = (cell.row.checked_add_signed(down)?, cell.column.checked_add_signed(right)?);
            Some(Cell { row, column }).filter(|&cell| self.contains(cell))
        };
        std::iter::successors(next(&start), next).collect()
    }

    /// The step down and the step right that lead from a cell outside towards the grid.
    pub fn inward(self, cell: Cell) -> (isize, isize) {
        let step = |place: usize, last: usize| isize::from(place == 0) - isize::from(place == last + 1);
        (step(cell.row, self.height), step(cell.column, self.width))
    }
}

/// A line that closes into a loop, or crosses itself, names a cell twice.
pub(super) fn without_repeats(line: &[Cell]) -> Vec<Cell> {
    let mut seen = BTreeSet::new();
    line.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}
