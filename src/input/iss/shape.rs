//! The grid, its digits and the cells beside it, and how each is written in .puz text.

use std::fmt;
use std::ops::RangeInclusive;

use super::syntax::Constraint;
use crate::error::Result;
use crate::input::write::joined;

/// The most rows, columns or digits that ISS allows.
const MOST_SIDE: usize = 16;
/// The most cells that ISS allows, with those outside the grid.
const MOST_CELLS: usize = 1000;

pub(super) const GRID: usize = 0;
/// What ISS calls the cells that hold the regions of a chaos construction.
pub(super) const ROOMS: &str = "CC";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub layer: usize,
    /// Counted from 1, like `column`.
    pub row: i32,
    pub column: i32,
}

impl Cell {
    pub fn new(row: usize, column: usize) -> Cell {
        Cell { layer: GRID, row: row as i32, column: column as i32 }
    }

    pub fn moved(self, [down, right]: [i32; 2]) -> Cell {
        Cell { row: self.row + down, column: self.column + right, ..self }
    }

    pub fn step_to(self, other: Cell) -> [i32; 2] {
        [other.row - self.row, other.column - self.column]
    }

    pub fn shares_side(self, other: Cell) -> bool {
        self.layer == other.layer && matches!(self.step_to(other), [0, 1 | -1] | [1 | -1, 0])
    }

    pub fn touches(self, other: Cell) -> bool {
        self != other && matches!(self.step_to(other), [-1..=1, -1..=1])
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

/// The grid, or a group of cells outside it. Its cells lie in rows, of which the last may be short.
pub(super) struct Layer {
    /// What the names of its cells begin with in ISS.
    pub prefix: String,
    /// Its unknown in .puz text.
    pub name: String,
    pub count: usize,
    pub columns: usize,
    /// Whether the unknown is indexed by cells, and not by numbers.
    pub is_flat: bool,
}

pub(super) struct Shape {
    pub rows: usize,
    pub columns: usize,
    pub lowest: i32,
    pub highest: i32,
    /// Whether digits differ in each row and column.
    pub is_latin: bool,
    pub layers: Vec<Layer>,
}

impl Shape {
    /// Reads `9x9`, `6x6~9`, `9x9~0-8` or `9x9~~Raw`.
    pub fn read(arguments: &[String]) -> Option<Shape> {
        let argument = |index: usize| arguments.get(index).map_or("", String::as_str);
        let number = |text: &str| text.parse::<u8>().ok().map(usize::from);
        let (rows, columns) = if arguments.is_empty() { ("9", "9") } else { argument(0).split_once('x')? };
        let rows = number(rows)?;
        let columns = number(columns)?;
        let side = rows.max(columns);
        let (lowest, highest) = match argument(1).split_once('-') {
            Some((lowest, highest)) => (number(lowest)?, number(highest)?),
            None if argument(1).is_empty() => (1, side),
            None => (1, number(argument(1))?),
        };
        let is_latin = argument(2) != "Raw";
        let fewest_digits = if is_latin { side } else { 1 };
        let is_valid = arguments.len() <= 3
            && ["", "Sudoku", "Raw"].contains(&argument(2))
            && rows.min(columns) > 0
            && side <= MOST_SIDE
            && lowest <= 1
            && (fewest_digits..=MOST_SIDE).contains(&(highest + 1 - lowest));
        let grid = Layer { prefix: String::new(), name: "digit".into(), count: rows * columns, columns, is_flat: true };
        let layers = vec![grid];
        is_valid.then_some(Shape { rows, columns, lowest: lowest as i32, highest: highest as i32, is_latin, layers })
    }

    pub fn side(&self) -> usize {
        self.rows.max(self.columns)
    }

    pub fn digits(&self) -> RangeInclusive<i32> {
        self.lowest..=self.highest
    }

    pub fn digit_count(&self) -> usize {
        self.digits().count()
    }

    pub fn range(&self) -> String {
        format!("{}..{}", self.lowest, self.highest)
    }

    /// Whether each row and column holds every digit.
    pub fn is_latin_square(&self) -> bool {
        self.is_latin && self.rows == self.columns && self.rows == self.digit_count()
    }

    pub fn add_layer(&mut self, layer: Layer, constraint: &Constraint) -> Result<()> {
        if self.layers.iter().map(|layer| layer.count).sum::<usize>() + layer.count > MOST_CELLS {
            return Err(constraint.error(format_args!("makes more than the {MOST_CELLS} cells that ISS allows")));
        }
        self.layers.push(layer);
        Ok(())
    }

    pub fn layer(&self, prefix: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.prefix == prefix)
    }

    pub fn is_room(&self, cell: Cell) -> bool {
        self.layers[cell.layer].prefix == ROOMS
    }

    /// A cell by its number in a layer, from 0.
    pub fn cell_at(&self, layer: usize, index: usize) -> Cell {
        let columns = self.layers[layer].columns;
        Cell { layer, ..Cell::new(index / columns + 1, index % columns + 1) }
    }

    /// `None` if the cell is off its layer.
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let layer = &self.layers[cell.layer];
        let row = usize::try_from(cell.row - 1).ok()?;
        let column = usize::try_from(cell.column - 1).ok().filter(|&column| column < layer.columns)?;
        Some(row * layer.columns + column).filter(|&index| index < layer.count)
    }

    /// A cell by ISS's name for it: `R1Ca` is r1c10, and `VA2` is the second of the group `VA`.
    pub fn cell(&self, name: &str) -> Option<Cell> {
        if let &[b'R' | b'r', row, b'C' | b'c', column] = name.as_bytes() {
            let place = |byte: u8| char::from(byte).to_digit(MOST_SIDE as u32 + 1).map(|place| place as usize);
            return Some(Cell::new(place(row)?, place(column)?)).filter(|&cell| self.index_of(cell).is_some());
        }
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let layer = self.layer(prefix).filter(|&layer| layer != GRID)?;
        let count = self.layers[layer].count;
        let number = match &name[prefix.len()..] {
            "" if count == 1 => 1,
            number => number.parse().ok().filter(|number| count > 1 && (1..=count).contains(number))?,
        };
        Some(self.cell_at(layer, number - 1))
    }

    /// The cells from one onwards, as far as the edge.
    pub fn ray(&self, first: Cell, step: [i32; 2]) -> Vec<Cell> {
        let cells = std::iter::successors(Some(first), |cell| Some(cell.moved(step)));
        cells.take_while(|&cell| self.index_of(cell).is_some()).collect()
    }

    /// The rows and columns of the squarest box of some size that tiles the grid, if one has two or more of each.
    pub fn box_shape(&self, size: usize) -> Option<[usize; 2]> {
        let short_sides = (2..=size.isqrt()).rev().filter(|&short| size.is_multiple_of(short));
        let mut shapes = short_sides.flat_map(|short| [[short, size / short], [size / short, short]]);
        shapes.find(|&[tall, wide]| self.rows.is_multiple_of(tall) && self.columns.is_multiple_of(wide))
    }

    /// The blocks of one shape that fit on the grid, with a gap before each.
    pub fn blocks(&self, [tall, wide]: [usize; 2], gap: usize) -> Vec<Vec<Cell>> {
        let starts = |length: usize, side: usize| (gap..(side + 1).saturating_sub(length + gap)).step_by(length + gap);
        let mut blocks = Vec::new();
        for top in starts(tall, self.rows) {
            for left in starts(wide, self.columns) {
                blocks.push((0..tall * wide).map(|i| Cell::new(top + i / wide + 1, left + i % wide + 1)).collect());
            }
        }
        blocks
    }

    /// The unknown in a cell.
    pub fn value(&self, cell: Cell) -> String {
        let layer = &self.layers[cell.layer];
        match self.index_of(cell) {
            _ if layer.is_flat => format!("{}[{cell}]", layer.name),
            Some(index) if layer.count > 1 => format!("{}[{}]", layer.name, index + 1),
            _ => layer.name.clone(),
        }
    }

    /// The unknowns in some cells, as a list.
    pub fn values(&self, cells: &[Cell]) -> String {
        match cells {
            [first, _, ..] if self.layers[first.layer].is_flat && cells.iter().all(|c| c.layer == first.layer) => {
                format!("{}[{}]", self.layers[first.layer].name, list(cells))
            }
            _ => format!("[{}]", joined(cells.iter().map(|&cell| self.value(cell)), ", ")),
        }
    }
}

/// Each cell alone, or in a run of three or more that goes one way.
fn runs(cells: &[Cell]) -> Vec<String> {
    let mut runs = Vec::new();
    let mut rest = cells;
    while let [first, others @ ..] = rest {
        let step = others.first().filter(|&&second| first.touches(second)).map(|&second| first.step_to(second));
        let steps = rest.windows(2).take_while(|pair| Some(pair[0].step_to(pair[1])) == step).count();
        if steps >= 2 {
            runs.push(format!("{first}..{}", rest[steps]));
            rest = &rest[steps + 1..];
        } else {
            runs.push(first.to_string());
            rest = others;
        }
    }
    runs
}

/// Cells as the last arguments of a rule.
pub(super) fn spread(cells: &[Cell]) -> String {
    runs(cells).join(", ")
}

/// Cells as one list.
pub(super) fn list(cells: &[Cell]) -> String {
    match &runs(cells)[..] {
        runs if runs.len() == cells.len() => format!("[{}]", runs.join(", ")),
        [run] => run.clone(),
        runs => format!("join({})", runs.join(", ")),
    }
}

/// Numbers as one list.
pub(super) fn numbers(numbers: &[i32]) -> String {
    match numbers {
        [first, _, .., last] if numbers.windows(2).all(|pair| pair[0] + 1 == pair[1]) => format!("{first}..{last}"),
        _ => format!("[{}]", joined(numbers, ", ")),
    }
}

pub(super) fn on_grid(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| cell.layer == GRID)
}

/// The cells in their order, each where it first comes.
pub(super) fn once_each(cells: &[Cell]) -> Vec<Cell> {
    let mut seen = std::collections::BTreeSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}

/// Whether a named rule for a group can take these cells.
pub(super) fn is_group(cells: &[Cell]) -> bool {
    !cells.is_empty() && on_grid(cells) && once_each(cells).len() == cells.len()
}

/// Whether a line can be drawn through the cells.
pub(super) fn is_line(cells: &[Cell]) -> bool {
    cells.len() >= 2 && on_grid(cells) && cells.windows(2).all(|pair| pair[0] != pair[1])
}

pub(super) fn sum(shape: &Shape, cells: &[Cell]) -> String {
    match cells {
        [] => "0".into(),
        [cell] => shape.value(*cell),
        _ => format!("sum({})", shape.values(cells)),
    }
}
