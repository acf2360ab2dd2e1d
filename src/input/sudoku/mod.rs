//! Sudoku with no statement around it, as people type it and other programs save it.
//!
//! `kind` says what one line is. `survey` goes over the whole file, to decide whether it is sudoku at all. `scanner`
//! then gathers its lines into puzzles. Arrays and XML have importers of their own.

mod array;
mod cell;
mod heading;
mod kind;
mod labels;
mod one_line;
mod opensudoku;
mod row;
mod saved;
mod scanner;
mod sheet;
mod square;
mod survey;

use std::sync::Arc;

use super::lines::Line;
use super::{Items, clean, markdown, one};
use crate::source::Source;

pub(super) use array::from_arrays;
pub(super) use heading::Heading;
pub(super) use one_line::{is_one_line_puzzle, plain_line};
pub(super) use opensudoku::from_xml;
pub(super) use scanner::Scanner;
pub(super) use survey::is_bare;

pub(super) const LARGEST: usize = 36;
const SMALLEST: usize = 4;
/// The largest size whose digits each fit in one character.
const LARGEST_COMPACT: usize = 16;

/// The puzzles of a text, if it is grids, lines of cells or links.
pub(super) fn from_lines(source: &Arc<Source>) -> Option<Items> {
    let mut source = source.clone();
    if let Some(written) = sheet::untrimmed(&source) {
        source = Arc::new(markdown::unwrapped(clean::source(&source.label, source.first_line, written)).0);
    }
    if let Some(text) = labels::without_labels(source.text()) {
        source = Arc::new(source.read_as(text));
    }
    match is_bare(&source) {
        Ok(true) => Some(Box::new(Scanner::new(source.label.clone(), source.first_line, Line::all_of(source)))),
        Ok(false) => None,
        Err(error) => Some(one(Err(error))),
    }
}

/// The rows and columns of the squarest box that fits, wider than tall.
pub(super) fn box_shape(size: usize) -> (usize, usize) {
    let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
    (rows, size / rows)
}

fn is_size(size: usize) -> bool {
    (SMALLEST..=LARGEST).contains(&size) && box_shape(size).0 > 1
}

/// The size of the sudoku that has this many cells.
fn size_with(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && is_size(size))
}
