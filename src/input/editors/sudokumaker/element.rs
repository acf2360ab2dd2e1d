//! One entry of a puzzle's `constraints`, and the numbers by which it names cells, borders and corners.

use std::fmt;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::input::editors::cell::{Cell, Extent};
use crate::input::editors::json::{expect_fields, holds_something, items, number};
use crate::source::excerpt;

/// The number of each type of constraint, puzc's name for it, and the fields that say what it means.
const TYPES: [(usize, &str, &[&str]); 47] = [
    (0, "givens", &[]),
    (1, "regions", &["regions"]),
    (10, "diagonal", &[]),
    (11, "antidiagonal", &[]),
    (12, "antiking", &[]),
    (13, "antiknight", &[]),
    (14, "disjoint", &[]),
    (15, "nonconsecutive", &[]),
    (16, "global_entropy", &["groups"]),
    (100, "even", &["cells"]),
    (101, "odd", &["cells"]),
    (102, "maximum", &["cells"]),
    (103, "minimum", &["cells"]),
    (200, "white", &["clues", "negative", "overrideNegativeRatios"]),
    (201, "black", &["clues", "negative", "overrideNegativeDifferences"]),
    (202, "xv", &["clues", "negative"]),
    (300, "thermo", &["thermometers", "slow"]),
    (301, "cage", &["cages"]),
    (302, "clone", &["groups"]),
    (303, "quad", &["clues"]),
    (304, "look_and_say", &["cages"]),
    (305, "extra_region", &["cells"]),
    (306, "counting_circles", &["cells"]),
    (400, "renban", &["lines"]),
    (401, "whisper", &["lines", "minDifference"]),
    (402, "palindrome", &["lines"]),
    (403, "between", &["lines"]),
    (404, "regionsum", &["lines", "singleRegionTotals"]),
    (405, "sequence", &["lines"]),
    (406, "entropic", &["lines", "groups"]),
    (407, "lockout", &["lines"]),
    (408, "arrow", &["bulbsWithArrows"]),
    (409, "double_arrow", &["lines"]),
    (500, "littlekiller", &["clues"]),
    (501, "sandwich", &["clues"]),
    (502, "xsum", &["clues"]),
    (503, "skyscraper", &["clues"]),
    (504, "numbered_room", &["clues"]),
    (600, "row_index", &["cells"]),
    (601, "column_index", &["cells"]),
    (CUSTOM, "custom", &[]),
    (2000, "cosmetic lines", &["lines"]),
    (2001, "cosmetic cages", &["cages"]),
    (2002, "cosmetic symbols", &["symbols", "params"]),
    (2003, "rows and columns", &[]),
    (4000, "fog", &[]),
    (4001, "fog", &[]),
];
const CUSTOM: usize = 1000;

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub name: &'static str,
    pub fields: &'a Value,
    pub extent: Extent,
}

impl<'a> Element<'a> {
    pub fn read(fields: &'a Value, extent: Extent) -> Result<Element<'a>> {
        let Some(&(code, name, read)) = TYPES.iter().find(|(code, ..)| fields["type"] == *code) else {
            let code = excerpt(&fields["type"].to_string());
            return Err(Error::input(format!("this puzzle has a constraint of type {code}, which puzc does not know")));
        };
        if code == CUSTOM {
            let names = [&fields["name"], &fields["definition"]["name"]];
            let name = excerpt(names.into_iter().find_map(Value::as_str).unwrap_or(name));
            let error = Error::input(format!("this puzzle's constraint `{name}` is a script, which puzc does not run"));
            return Err(error.help("disable it in SudokuMaker, import the new link, and state the rule in the text"));
        }
        if name != "fog" {
            expect_fields(fields, name, &[&["type", "name", "style", "solverIgnored"], read].concat())?;
        }
        Ok(Element { name, fields, extent })
    }

    pub fn wrong(self, what: impl fmt::Display) -> Error {
        Error::input(format!("this puzzle's `{}` has {what}", self.name))
    }

    fn misplaced(self, value: &Value, wanted: &str) -> Error {
        self.wrong(format!("{} where {wanted} should be", excerpt(&value.to_string())))
    }

    pub fn items(self, list: &'a Value) -> Result<&'a [Value]> {
        items(list, self.name)
    }

    /// The objects in a field, which may have only the `known` fields themselves.
    pub fn clues(self, field: &str, known: &[&str]) -> Result<&'a [Value]> {
        let clues = self.items(&self.fields[field])?;
        for clue in clues {
            expect_fields(clue, self.name, known)?;
        }
        Ok(clues)
    }

    /// A switch, with the value that it has when it is left out.
    pub fn switch(self, field: &str, usual: bool) -> bool {
        self.fields.get(field).map_or(usual, holds_something)
    }

    pub fn number(self, value: &Value) -> Result<usize> {
        number(value).filter(|_| value.is_number()).ok_or_else(|| self.misplaced(value, "a whole number"))
    }

    pub fn numbers(self, list: &'a Value) -> Result<Vec<usize>> {
        self.items(list)?.iter().map(|value| self.number(value)).collect()
    }

    /// Cells are counted from 0, in reading order.
    pub fn cells(self, list: &'a Value) -> Result<Vec<Cell>> {
        let cell = |value: &Value| match self.number(value)? {
            index if index < self.extent.area() => Ok(self.extent.cell(index)),
            _ => Err(self.misplaced(value, "a cell")),
        };
        self.items(list)?.iter().map(cell).collect()
    }

    /// The lists of cells in a field that have at least `least` of them.
    pub fn lines(self, field: &str, least: usize) -> Result<Vec<Vec<Cell>>> {
        let mut lines = Vec::new();
        for line in self.items(&self.fields[field])? {
            lines.extend(Some(self.cells(line)?).filter(|line| line.len() >= least));
        }
        Ok(lines)
    }

    /// The cells on both sides of a border. Each row has its cells' left borders, and then those under them.
    pub fn border(self, value: &Value) -> Result<[Cell; 2]> {
        let (index, width) = (self.number(value)?, self.extent.width);
        let cell = Cell { row: index / (2 * width) + 1, column: index % width + 1 };
        let pair = match index % (2 * width) < width {
            true => [Cell { column: cell.column - 1, ..cell }, cell],
            false => [cell, Cell { row: cell.row + 1, ..cell }],
        };
        if pair.iter().all(|&cell| self.extent.contains(cell)) {
            Ok(pair)
        } else {
            Err(self.misplaced(value, "a border"))
        }
    }

    /// The cells around a corner. Corners are counted in reading order.
    pub fn corner(self, value: &Value) -> Result<Vec<Cell>> {
        let index = self.number(value)?;
        let (row, column) = (index / (self.extent.width + 1), index % (self.extent.width + 1));
        let around =
            [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(down, right)| Cell { row: row + down, column: column + right });
        let cells: Vec<Cell> = around.into_iter().filter(|&cell| self.extent.contains(cell)).collect();
        if cells.is_empty() { Err(self.misplaced(value, "a corner")) } else { Ok(cells) }
    }

    /// The cells that a clue outside the grid points at. Its place is counted in a grid with a margin of one cell.
    pub fn ray(self, clue: &Value) -> Result<Vec<Cell>> {
        let index = self.number(&clue["outerCell"])?;
        let start = Cell { row: index / (self.extent.width + 2), column: index % (self.extent.width + 2) };
        let step = match (self.extent.inward(start), clue["diagonal"].as_i64()) {
            (step @ ((0, -1 | 1) | (-1 | 1, 0)), None) if clue["diagonal"].is_null() => step,
            // A slope of 1 rises to the right.
            ((0, right @ (-1 | 1)), Some(slope @ (-1 | 1))) => (-right * slope as isize, right),
            ((down @ (-1 | 1), _), Some(slope @ (-1 | 1))) => (down, -down * slope as isize),
            _ => return Err(self.wrong(format!("a clue at {start} that points along no line"))),
        };
        Ok(self.extent.ray(start, step))
    }
}
