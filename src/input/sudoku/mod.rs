//! Sudoku with no statement around it, as people type it and other programs save it.
//!
//! `kind` says what one line is. `survey` goes over the whole file, to decide whether it is sudoku at all. `scanner`
//! then gathers its lines into puzzles.

mod array;
mod cell;
mod heading;
mod kind;
mod one_line;
mod row;
mod scanner;
mod square;
mod survey;

pub(super) use array::from_arrays;
pub(super) use one_line::{is_one_line_puzzle, plain_line};
pub(super) use scanner::Scanner;
pub(super) use survey::is_bare;

pub(super) const LARGEST: usize = 36;
const SMALLEST: usize = 4;
/// The largest size whose digits each fit in one character.
const LARGEST_COMPACT: usize = 16;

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
