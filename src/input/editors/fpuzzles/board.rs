//! The JSON's `grid`: givens, pencil marks and regions.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::input::editors::cell::{Cell, Extent};
use crate::input::editors::json::{holds_something, number, unsupported};
use crate::input::editors::layout::Layout;
use crate::input::editors::script::{Script, clued, list};
use crate::input::play::{Effect, Move, Play};
use crate::input::size::{LARGEST, box_shape};

/// The region that solvers write for a cell that stays in its box.
const USUAL_BOX: i64 = -1;

pub(super) struct Board {
    pub size: usize,
    pub layout: Layout,
    /// The statements of cells that have given pencil marks, or are marked odd or even.
    marks: Vec<String>,
    /// Whether every region holds each digit once.
    pub has_whole_regions: bool,
    pub has_colours: bool,
    has_entries: bool,
    play: Play,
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
        let layout = Layout { labels: usual_boxes(size), ..Layout::new(Extent::square(size))? };
        let mut board = Board {
            size,
            layout,
            marks: Vec::new(),
            has_whole_regions: true,
            has_colours: false,
            has_entries: false,
            play: Play::default(),
        };
        for (index, fields) in rows.iter().filter_map(Value::as_array).flatten().enumerate() {
            board.read_cell(index, fields)?;
        }
        // There are no more labels than digits, so regions that are alike have `size` cells.
        board.has_whole_regions = board.layout.is_divided();
        Ok(board)
    }

    fn read_cell(&mut self, index: usize, fields: &Value) -> Result<()> {
        let (size, cell) = (self.size, self.layout.extent.cell(index));
        let wrong = |key: &str| Error::input(format!("this puzzle's {cell} has a `{key}` that does not fit the grid"));
        let digit = |digit: &Value| number(digit).filter(|digit| (1..=size).contains(digit));
        let (mut given, mut allowed) = (None, BTreeSet::new());
        for (key, value) in fields.as_object().into_iter().flatten() {
            match key.as_str() {
                "region" if value.is_null() => self.layout.labels[index] = None,
                "region" if *value == USUAL_BOX => {}
                _ if !holds_something(value) => {}
                "region" => {
                    self.layout.labels[index] = Some(number(value).filter(|&r| r < size).ok_or_else(|| wrong(key))?)
                }
                "value" if holds_something(&fields["given"]) => given = Some(digit(value).ok_or_else(|| wrong(key))?),
                "value" => self.has_entries |= number(value) != Some(0),
                "givenPencilMarks" => {
                    let digits = value.as_array().and_then(|all| all.iter().map(digit).collect());
                    allowed = digits.ok_or_else(|| wrong(key))?;
                }
                "parity" => match value.as_str().map(str::to_lowercase).as_deref() {
                    Some(rule @ ("odd" | "even")) => self.marks.push(format!("{rule}({cell})")),
                    _ => return Err(wrong(key)),
                },
                "c" | "cArray" => self.has_colours = true,
                "given" | "centerPencilMarks" | "cornerPencilMarks" | "candidates" | "highlight" => {}
                "highlightArray" | "_region" => {}
                _ => return Err(unsupported(key)),
            }
        }
        // Corner marks say where a digit may go, not what is left for a cell.
        let centre = fields["centerPencilMarks"].as_array().into_iter().flatten();
        let left: Vec<usize> =
            digit(&fields["value"]).map_or_else(|| centre.filter_map(digit).collect(), |entry| vec![entry]);
        if given.is_none() && !left.is_empty() {
            let effect = Effect::Leaves(left.into_iter().map(|digit| digit as i64).collect());
            self.play.moves.push(Move::digit(index, size, effect, None));
        }
        if given.is_none() && allowed.len() > 1 {
            self.marks.push(clued("one_of", list(allowed), &[cell]));
        } else {
            self.layout.givens[index] = given.or(allowed.first().copied());
        }
        Ok(())
    }

    /// The runs of a line that lie in one region each. A cell in no region is passed over.
    pub fn runs_by_region(&self, line: &[Cell]) -> Vec<Vec<Cell>> {
        let region = |cell: &Cell| self.layout.label(*cell);
        let inside: Vec<Cell> = line.iter().copied().filter(|cell| region(cell).is_some()).collect();
        inside.chunk_by(|a, b| region(a) == region(b)).map(<[Cell]>::to_vec).collect()
    }

    pub fn write(&self, script: &mut Script) -> Result<()> {
        script.has_entries = self.has_entries;
        script.play = self.play.clone();
        self.layout.write(script)?;
        self.marks.iter().try_for_each(|statement| script.add(statement))
    }
}

fn usual_boxes(size: usize) -> Vec<Option<usize>> {
    let (tall, wide) = box_shape(size);
    (0..size * size).map(|index| Some(index / size / tall * tall + index % size / wide)).collect()
}
