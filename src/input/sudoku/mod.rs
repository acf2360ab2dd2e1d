//! Sudoku with no statement around it, as people type it and other programs save it.
//!
//! `kind` says what one line is. `survey` goes over the whole file, to decide whether it is sudoku at all. `scanner`
//! then gathers its lines into puzzles. Arrays and XML have importers of their own.

mod array;
mod cell;
mod heading;
mod kind;
mod labels;
mod library_line;
mod one_line;
mod opensudoku;
mod row;
mod saved;
mod scanner;
mod sheet;
mod square;
mod survey;

use std::sync::Arc;

use super::item::{Items, one};
use super::lines::Line;
use super::{clean, markdown};
use crate::source::Source;

pub(super) use array::from_arrays;
pub(super) use heading::Heading;
pub(super) use one_line::{is_one_line_puzzle, plain_line};
pub(super) use opensudoku::from_xml;
pub(super) use scanner::Scanner;
pub(super) use survey::is_bare;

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
