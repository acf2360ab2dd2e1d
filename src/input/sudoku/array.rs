//! Sudoku as the arrays of JSON or Python: a list of rows, a flat list of cells, or many of either.

use std::sync::Arc;

use super::cell::{Cell, Symbol};
use super::row::fields;
use super::{LARGEST, one_line, square};
use crate::input::{Content, Item, Items, is_wrapping, lines_of, place};
use crate::source::Source;

/// The puzzles of a file, if it is nothing but arrays of cells.
pub(in crate::input) fn from_arrays(source: &Arc<Source>) -> Option<Items> {
    let rows = innermost_lists(source.text())?;
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let width = widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?[0];
    let is_flat = width > LARGEST || widths.len() == 1;
    let (source, mut rows) = (source.clone(), rows.into_iter().peekable());
    Some(Box::new(std::iter::from_fn(move || {
        let first = rows.peek()?.first()?.span;
        let grid: Vec<_> = rows.by_ref().take(if is_flat { 1 } else { width }).collect();
        let sudoku = match grid.len() {
            _ if is_flat => one_line::from_cells(&grid[0], source.text()),
            height if height == width => square::square(&grid, source.text()),
            height => square::check_widths(&grid, width).and(Err(square::not_square(height, width))),
        };
        let line = source.line_around(source.written_offset(first.start as usize)).0;
        let item =
            |sudoku| Item { source: source.clone(), line, content: Content::Sudoku(sudoku), warnings: Vec::new() };
        Some(sudoku.map(item).map_err(|error| place(error, &source, first.range())))
    })))
}

/// The lists that hold cells, none of them empty. `None` if the text has anything else in it.
fn innermost_lists(text: &str) -> Option<Vec<Vec<Cell>>> {
    let (mut lists, mut list, mut depth) = (Vec::new(), Vec::new(), 0_usize);
    for (start, line) in lines_of(text).filter(|(_, line)| !is_wrapping(line)) {
        for field in fields(line, |c| matches!(c, '[' | ']' | ',')) {
            let entry = line[field.clone()].trim();
            let cell = Cell::of_field(line, field.clone()).moved(start);
            // A stray word is an error in the grid. Anything more may be an expression.
            let is_cell = cell.symbol != Symbol::Stray || !entry.contains([' ', '=', '<', '>', '(']);
            match entry {
                "" => {}
                _ if depth > 0 && is_cell => list.push(cell),
                _ => return None,
            }
            match line.as_bytes().get(field.end) {
                Some(b'[') => depth += 1,
                Some(b']') => depth = depth.checked_sub(1)?,
                _ => continue,
            }
            lists.extend(Some(std::mem::take(&mut list)).filter(|list| !list.is_empty()));
        }
    }
    (depth == 0).then_some(lists)
}
