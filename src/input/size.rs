//! The sizes that a bare sudoku may have, and their boxes.

pub(super) const LARGEST: usize = 36;

pub(super) const SMALLEST: usize = 4;

/// The largest size whose digits each fit in one character.
pub(super) const LARGEST_COMPACT: usize = 16;

/// The rows and columns of the squarest box that fits, wider than tall.
pub(super) fn box_shape(size: usize) -> (usize, usize) {
    let rows = (1..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
    (rows, size / rows)
}

pub(super) fn is_size(size: usize) -> bool {
    (SMALLEST..=LARGEST).contains(&size) && box_shape(size).0 > 1
}

/// The size of the sudoku that has this many cells.
pub(super) fn size_with(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && is_size(size))
}
