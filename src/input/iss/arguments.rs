//! Reads a constraint's arguments as numbers and cells.

use std::ops::Deref;

use percent_encoding::percent_decode_str;

use super::shape::{Cell, Shape};
use super::syntax::Constraint;
use crate::error::{Error, Result};
use crate::source::excerpt;

/// How far `Replicate` has moved the cells of a layer.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub layer: usize,
    pub step: [i32; 2],
}

/// A constraint, where it applies.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub constraint: &'a Constraint,
    pub shape: &'a Shape,
    pub shift: Option<Shift>,
}

impl Deref for Arguments<'_> {
    type Target = Constraint;

    fn deref(&self) -> &Constraint {
        self.constraint
    }
}

impl<'a> Arguments<'a> {
    /// Empty if there is no such argument.
    pub fn word(&self, index: usize) -> &'a str {
        self.constraint.arguments.get(index).map_or("", String::as_str)
    }

    pub fn words_from(&self, index: usize) -> &'a [String] {
        self.constraint.arguments.get(index..).unwrap_or_default()
    }

    pub fn expected(&self, what: &str, word: &str) -> Error {
        match word {
            "" => self.error(format_args!("lacks {what}")),
            _ => self.error(format_args!("takes {what}, not `{}`", excerpt(word))),
        }
    }

    pub fn at_most(&self, count: usize) -> Result<()> {
        match self.constraint.arguments.get(count) {
            Some(word) => Err(self.error(format_args!("has an argument too many: `{}`", excerpt(word)))),
            None => Ok(()),
        }
    }

    pub fn number(&self, word: &str) -> Result<i32> {
        word.parse::<i16>().map(i32::from).map_err(|_| self.expected("a whole number", word))
    }

    pub fn at_least(&self, least: i32, word: &str) -> Result<i32> {
        let number = self.number(word)?;
        if number < least { Err(self.expected(&format!("a number from {least} up"), word)) } else { Ok(number) }
    }

    pub fn digits<'w>(&self, words: impl IntoIterator<Item = &'w str>) -> Result<Vec<i32>> {
        let digit = |word: &str| {
            let digit = word.parse().ok().filter(|digit| self.shape.digits().contains(digit));
            let wanted = || format!("a digit from {} to {}", self.shape.lowest, self.shape.highest);
            digit.ok_or_else(|| self.expected(&wanted(), word))
        };
        words.into_iter().map(digit).collect()
    }

    /// Any cell, even one that holds a region of a chaos construction.
    pub fn cell_or_room(&self, word: &str) -> Result<Cell> {
        let cell = self.shape.cell(word).ok_or_else(|| self.expected("a cell of this puzzle", word))?;
        let Some(shift) = self.shift else { return Ok(cell) };
        let moved = cell.moved(shift.step);
        if cell.layer != shift.layer {
            return Err(self.error(format_args!("has `{word}`, which is not in the group that is replicated")));
        } else if self.shape.index_of(moved).is_none() {
            return Err(self.error(format_args!("has `{word}`, which `Replicate` moves over the edge")));
        }
        Ok(moved)
    }

    /// ISS numbers regions as suits its search, so a rule on the numbers themselves has no fixed meaning.
    pub fn cell(&self, word: &str) -> Result<Cell> {
        let cell = self.cell_or_room(word)?;
        if self.shape.is_room(cell) {
            let help = "`SameValues`, `AllDifferent` and `CountDistinct` can compare regions with one another";
            return Err(self.error(format_args!("depends on how the region at `{word}` is numbered")).help(help));
        }
        Ok(cell)
    }

    /// One or more cells.
    pub fn cells(&self, words: &[String]) -> Result<Vec<Cell>> {
        if words.is_empty() {
            return Err(self.error("has no cells"));
        }
        words.iter().map(|word| self.cell(word)).collect()
    }

    pub fn cells_from(&self, index: usize) -> Result<Vec<Cell>> {
        self.cells(self.words_from(index))
    }

    /// One or more cells that all hold digits, or all hold regions.
    pub fn alike_cells(&self, words: &[String]) -> Result<Vec<Cell>> {
        let cells: Vec<Cell> = words.iter().map(|word| self.cell_or_room(word)).collect::<Result<_>>()?;
        if !cells.is_empty() && cells.iter().all(|&cell| self.shape.is_room(cell)) {
            Ok(cells)
        } else {
            self.cells(words)
        }
    }

    /// Lists of cells with `-` between them. Some may be empty.
    pub fn segments(&self, words: &[String]) -> Result<Vec<Vec<Cell>>> {
        let segment = |words: &[String]| words.iter().map(|word| self.cell(word)).collect();
        words.split(|word| word == "-").map(segment).collect()
    }

    /// The lines after a table or a pattern, each with its name. `_name` or an empty word begins a line.
    pub fn named_lines(&self) -> Vec<(String, &'a [String])> {
        let mut lines = Vec::new();
        let mut name = String::new();
        let is_cell = |word: &String| !word.is_empty() && !word.starts_with('_');
        for words in self.words_from(1).chunk_by(|a, b| is_cell(a) && is_cell(b)) {
            if let Some(written) = words[0].strip_prefix('_') {
                name = decoded_name(written);
            } else if is_cell(&words[0]) {
                lines.push((name.clone(), words));
            }
        }
        lines
    }
}

/// A name that the setter gave, fit for a string or a comment.
pub(super) fn decoded_name(written: &str) -> String {
    excerpt(&percent_decode_str(written).decode_utf8_lossy())
        .replace(['"', '\u{201c}', '\u{201d}', '\u{201e}', '\u{201f}', '\u{ff02}'], "'")
}
