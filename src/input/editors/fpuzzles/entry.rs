//! Reads the fields of one constraint in the JSON.

use std::fmt;

use serde_json::Value;

use crate::error::{Error, Result};
use crate::input::editors::cell::{Cell, Extent};
use crate::input::editors::json::{holds_something, number, unsupported};
use crate::source::excerpt;

/// One cage, dot, clue or set of lines.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub key: &'a str,
    pub fields: &'a Value,
    pub size: usize,
}

impl Entry<'_> {
    pub fn wrong(self, what: impl fmt::Display) -> Error {
        Error::input(format!("this puzzle's `{}` has {what}", excerpt(self.key)))
    }

    /// Refuses a field that is not among those `read`, unless it only styles the drawing.
    pub fn expect_only(self, read: &[&str]) -> Result<()> {
        const STYLE: [&str; 7] = ["outlineC", "fontC", "baseC", "width", "height", "size", "angle"];
        let fields = self.fields.as_object().ok_or_else(|| self.wrong("an entry that is not an object"))?;
        let is_known = |name: &str| read.contains(&name) || STYLE.contains(&name);
        match fields.iter().find(|(name, value)| !is_known(name) && (holds_something(value) || value.is_boolean())) {
            Some((name, _)) => Err(unsupported(&format!("{}.{name}", self.key))),
            None => Ok(()),
        }
    }

    pub fn value(self) -> Result<Option<usize>> {
        let value = Some(&self.fields["value"]).filter(|value| holds_something(value));
        let wrong =
            |value: &Value| self.wrong(format!("the value {}, not a whole number", excerpt(&value.to_string())));
        value.map(|value| number(value).ok_or_else(|| wrong(value))).transpose()
    }

    /// Whether the value is a text with no figure in it, such as `?`, which stands for a number that is not told.
    pub fn has_label(self) -> bool {
        self.fields["value"].as_str().is_some_and(|text| !text.trim().is_empty() && !text.contains(char::is_numeric))
    }

    /// The number of a cage or of a clue outside the grid, if it is told.
    pub fn clue(self) -> Result<Option<usize>> {
        if self.has_label() { Ok(None) } else { self.value() }
    }

    /// The cell of a clue, which may be outside the grid.
    pub fn clue_cell(self) -> Result<Cell> {
        self.any_cell(&self.fields["cell"])
    }

    pub fn cell(self) -> Result<Cell> {
        self.inside(&self.fields["cell"])
    }

    pub fn cells(self) -> Result<Vec<Cell>> {
        self.list(&self.fields["cells"])
    }

    pub fn pair(self) -> Result<[Cell; 2]> {
        self.cells()?.try_into().map_err(|_| self.wrong("a mark that is not between two cells"))
    }

    pub fn lines(self) -> Result<Vec<Vec<Cell>>> {
        let lines = self.fields["lines"].as_array().ok_or_else(|| self.wrong("an entry with no lines"))?;
        lines.iter().map(|line| self.list(line)).collect()
    }

    /// One or more cells.
    pub fn list(self, list: &Value) -> Result<Vec<Cell>> {
        let list =
            list.as_array().filter(|list| !list.is_empty()).ok_or_else(|| self.wrong("an entry with no cells"))?;
        list.iter().map(|name| self.inside(name)).collect()
    }

    fn inside(self, name: &Value) -> Result<Cell> {
        let cell = self.any_cell(name)?;
        if Extent::square(self.size).contains(cell) {
            Ok(cell)
        } else {
            Err(self.wrong(format!("{cell}, which is not on the grid")))
        }
    }

    fn any_cell(self, name: &Value) -> Result<Cell> {
        let cell = || {
            let (row, column) = name.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            Some(Cell { row: row.parse().ok()?, column: column.parse().ok()? })
        };
        cell().ok_or_else(|| self.wrong(format!("{} where a cell should be", excerpt(&name.to_string()))))
    }
}
