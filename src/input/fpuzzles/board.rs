//! The JSON's `grid`: givens, pencil marks and regions.

use serde_json::Value;

use super::entry::{Cell, holds_something, number, unsupported};
use crate::error::{Error, Result};
use crate::input::item::{BareSudoku, Clue};
use crate::input::size::{LARGEST, box_shape};
use crate::input::write::{self, joined};
use crate::source::Span;

/// The region that solvers write for a cell that stays in its box.
const USUAL_BOX: i64 = -1;

pub(super) struct Board {
    pub size: usize,
    sudoku: BareSudoku,
    /// Each cell's region, counted from 0, if it is in one.
    regions: Vec<Option<usize>>,
    /// The statements of cells that are marked odd or even.
    parities: String,
    /// Whether every region holds each digit once.
    pub has_whole_regions: bool,
    pub has_colours: bool,
    pub has_entries: bool,
}

impl Board {
    pub fn read(puzzle: &Value) -> Result<Board> {
        let Some(rows) = puzzle["grid"].as_array() else {
            return Err(Error::input("this JSON has no `grid`, so it is not a puzzle from f-puzzles"));
        };
        let size = rows.len();
        let is_row =
            |row: &Value| row.as_array().is_some_and(|row| row.len() == size && row.iter().all(Value::is_object));
        if !rows.iter().all(is_row) || !puzzle["size"].is_null() && number(&puzzle["size"]) != Some(size) {
            return Err(Error::input("this puzzle's `grid` is not a square of f-puzzles cells, `size` wide"));
        }
        if !(3..=LARGEST).contains(&size) {
            return Err(Error::input(format!("this puzzle's size is {size}, outside the limits of 3 to {LARGEST}")));
        }
        let (sudoku, regions) = (BareSudoku { size, clues: Vec::new() }, usual_boxes(size));
        let mut board = Board {
            size,
            sudoku,
            regions,
            parities: String::new(),
            has_whole_regions: true,
            has_colours: false,
            has_entries: false,
        };
        for (index, fields) in rows.iter().filter_map(Value::as_array).flatten().enumerate() {
            board.read_cell(Cell::at(index, size), fields)?;
        }
        board.has_whole_regions = (0..size).all(|region| board.region(region).len() == size);
        Ok(board)
    }

    fn read_cell(&mut self, cell: Cell, fields: &Value) -> Result<()> {
        let size = self.size;
        let wrong = |key: &str| Error::input(format!("this puzzle's {cell} has a `{key}` that does not fit the grid"));
        let bit = |digit: &Value| number(digit).filter(|digit| (1..=size).contains(digit)).map(|digit| 1_u64 << digit);
        let (mut given, mut marks) = (None, None);
        for (key, value) in fields.as_object().into_iter().flatten() {
            match key.as_str() {
                "region" if value.is_null() => self.regions[cell.index(size)] = None,
                "region" if *value == USUAL_BOX => {}
                _ if !holds_something(value) => {}
                "region" => {
                    self.regions[cell.index(size)] =
                        Some(number(value).filter(|&r| r < size).ok_or_else(|| wrong(key))?)
                }
                "value" if holds_something(&fields["given"]) => given = Some(bit(value).ok_or_else(|| wrong(key))?),
                "value" => self.has_entries |= number(value) != Some(0),
                "givenPencilMarks" => {
                    let digits = value.as_array().and_then(|all| all.iter().try_fold(0, |all, d| Some(all | bit(d)?)));
                    marks = Some(digits.ok_or_else(|| wrong(key))?);
                }
                "parity" => match value.as_str().map(str::to_lowercase).as_deref() {
                    Some(rule @ ("odd" | "even")) => self.parities += &format!("{rule}({cell})\n"),
                    _ => return Err(wrong(key)),
                },
                "c" | "cArray" => self.has_colours = true,
                "given" | "centerPencilMarks" | "cornerPencilMarks" | "candidates" | "highlight" => {}
                "highlightArray" | "_region" => {}
                _ => return Err(unsupported(key)),
            }
        }
        let clue = |digits| Clue { row: cell.row as u8, column: cell.column as u8, digits, span: Span::default() };
        self.sudoku.clues.extend(given.or(marks).map(clue));
        Ok(())
    }

    /// The cells of a region, in reading order.
    fn region(&self, region: usize) -> Vec<Cell> {
        let indices = (0..self.regions.len()).filter(|&index| self.regions[index] == Some(region));
        indices.map(|index| Cell::at(index, self.size)).collect()
    }

    pub fn region_of(&self, cell: Cell) -> Vec<Cell> {
        self.regions[cell.index(self.size)].map_or(Vec::new(), |region| self.region(region))
    }

    /// The runs of a line that lie in one region each. A cell in no region is passed over.
    pub fn runs_by_region(&self, line: &[Cell]) -> Vec<Vec<Cell>> {
        let region = |cell: &Cell| self.regions[cell.index(self.size)];
        let inside: Vec<Cell> = line.iter().copied().filter(|cell| region(cell).is_some()).collect();
        inside.chunk_by(|a, b| region(a) == region(b)).map(<[Cell]>::to_vec).collect()
    }

    /// For each place in reading order, the cell that each region has there. The regions must be whole.
    pub fn disjoint_groups(&self) -> Vec<Vec<Cell>> {
        let regions: Vec<Vec<Cell>> = (0..self.size).map(|region| self.region(region)).collect();
        (0..self.size).map(|place| regions.iter().map(|cells| cells[place]).collect()).collect()
    }

    pub fn has_usual_boxes(&self) -> bool {
        self.regions == usual_boxes(self.size)
    }

    pub fn write(&self) -> Result<String> {
        let no_boxes = format!("sudoku(box: [1, {}])", self.size);
        let text = if self.has_usual_boxes() {
            write::sudoku(if box_shape(self.size).0 > 1 { "sudoku" } else { &no_boxes }, &self.sudoku)
        } else if self.has_whole_regions {
            let labels: Vec<_> = self.regions.iter().map(|region| region.map(|region| region + 1)).collect();
            write::grid("let shapes = grid", self.size, &labels)
                + &write::sudoku("sudoku(regions: shapes)", &self.sudoku)
        } else {
            let mut text = write::sudoku(&no_boxes, &self.sudoku);
            for cells in (0..self.size).map(|region| self.region(region)).filter(|cells| cells.len() > 1) {
                if cells.len() > self.size {
                    let (first, count) = (cells[0], cells.len());
                    return Err(Error::input(format!("this puzzle's `region` at {first} is too large: {count} cells")));
                }
                text += &format!("different({})\n", joined(cells, ", "));
            }
            text
        };
        Ok(text + &self.parities)
    }
}

fn usual_boxes(size: usize) -> Vec<Option<usize>> {
    let (tall, wide) = box_shape(size);
    (0..size * size).map(|index| Some(index / size / tall * tall + index % size / wide)).collect()
}
