//! Makes square grids of a run of rows.

use std::sync::Arc;

use super::cell::{self, Cell, Symbol};
use super::row::Row;
use super::sheet::{self, Height, Margins};
use super::{one_line, saved};
use crate::error::{Error, Result, refuse};
use crate::input::clean;
use crate::input::glance::lines_of;
use crate::input::item::{BareSudoku, Content, Item};
use crate::input::place::{place_at_all, span};
use crate::input::size::{is_size, size_with};
use crate::source::{Label, Source};

/// A row and its line of the file.
pub(super) struct Placed {
    pub row: Row,
    pub number: usize,
    pub written: String,
    /// The lines since the row before, each with its line end.
    pub lead: String,
}

impl Placed {
    pub fn source(&self, label: &Arc<Label>) -> Arc<Source> {
        Arc::new(clean::source(label, self.number, self.written.clone()))
    }
}

/// How many of the rows are not in doubt, and their commonest width.
pub(super) fn measure<'a>(rows: impl IntoIterator<Item = &'a Placed>) -> (usize, usize) {
    let mut widths: Vec<_> = rows.into_iter().filter(|p| !p.row.is_doubtful).map(|p| p.row.width()).collect();
    widths.sort_unstable();
    (widths.len(), widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(0, |run| run[0]))
}

/// The puzzles in rows that belong together: one grid, or several with nothing between them.
pub(super) fn puzzles(rows: &[Placed], label: &Arc<Label>) -> Vec<Result<Item>> {
    let (count, width) = measure(rows);
    let definite = || rows.iter().filter(|placed| !placed.row.is_doubtful);
    let lone = || definite().map(|placed| whole_line(placed, label)).collect();
    if count == 0 || width == 16 && are_small_puzzles(rows) {
        return lone();
    }
    let candidates = possible_rows(rows, width);
    let height = height(rows, &candidates);
    let rows_allow = |size| (height.filled..=height.whole).contains(&size) || choose(rows, &candidates, size).is_some();
    let margins = Margins::of(rows.iter().map(|placed| &placed.row), width);
    let whole = |error| {
        let all: Vec<usize> = (0..rows.len()).collect();
        vec![Err(place_at_all(error, &gather(rows, &all, label).0))]
    };
    if let Some((size, doubt)) = margins.size(height, rows_allow) {
        match (choose(rows, &candidates, size), margins.skipped(size)) {
            (_, Err(error)) => return whole(error),
            (None, _) if definite().all(|placed| placed.row.is_delimited) => {
                return whole(sheet::unplaced("rows", size));
            }
            (None, _) => {}
            (Some(chosen), Ok(skipped)) => {
                let grid = |chosen: &[usize]| {
                    let (source, mut lines) = gather(rows, chosen, label);
                    for line in lines.iter_mut().filter(|line| line.len() == width) {
                        *line = line[skipped..skipped + size].to_vec();
                    }
                    let mut item = item(&source, square(&lines, source.text()))?;
                    item.play.moves = saved::sudocue_moves(&lines.concat(), &source);
                    let warnings = doubt.clone().into_iter().chain(saved::caveat(lines.iter().flatten()));
                    item.warnings.extend(warnings.map(|warning| place_at_all(warning, &source)));
                    Ok(item)
                };
                return chosen.chunks(size).map(grid).collect();
            }
        }
    }
    if count == 1 {
        return lone();
    }
    let chosen: Vec<usize> = (0..rows.len()).filter(|&index| !rows[index].row.is_doubtful).collect();
    let (source, lines) = gather(rows, &chosen, label);
    let doubtful = rows.iter().filter(|placed| placed.row.is_doubtful && placed.row.width() == width).count();
    let error =
        if doubtful > 0 && count + doubtful > width && (count < width || count >= 2 * width - doubtful.min(width)) {
            let help = "write the blanks of an empty row as `.`, and leave a blank line between grids";
            Error::input("some lines here could be empty rows or could only divide the grid").help(help)
        } else {
            check_widths(&lines, width).err().unwrap_or_else(|| not_square(count, width))
        };
    vec![Err(place_at_all(error, &source))]
}

/// The sudoku in rows that are as many as it is wide.
pub(super) fn square(rows: &[Vec<Cell>], text: &str) -> Result<BareSudoku> {
    let size = rows.len();
    check_widths(rows, size)?;
    let cells = rows.concat();
    if !is_size(size) {
        let help = "a bare sudoku has 4 to 36 rows and boxes of at least 2×2; for others, write `sudoku(...) { ... }`";
        return Err(Error::input(format!("no sudoku boxes fit a {size}×{size} grid")).help(help));
    }
    let is_label = |index: usize| {
        let (across, down) = (rows[0][index].symbol, rows[index][0].symbol);
        across == down && [index - 1, index].map(|number| Symbol::Number(number as u32)).contains(&across)
    };
    if (1..size).all(is_label) {
        return Err(Error::input("the first row and column only number the others").help("remove them"));
    }
    cell::sudoku(&cells, size, text)
}

pub(super) fn check_widths(rows: &[Vec<Cell>], width: usize) -> Result<()> {
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        let whole = row.first().zip(row.last()).map_or(span(0..0), |(first, last)| first.span.to(last.span));
        let cells = if row.len() == 1 { "cell" } else { "cells" };
        refuse!(whole, "this row has {} {cells}, but the grid is {width} wide", row.len());
    }
    Ok(())
}

pub(super) fn not_square(rows: usize, width: usize) -> Error {
    Error::input(format!("this grid has {rows} rows of {width} cells, but a sudoku is square"))
}

fn item(source: &Arc<Source>, sudoku: Result<BareSudoku>) -> Result<Item> {
    let content = Content::Sudoku(sudoku.map_err(|error| place_at_all(error, source))?);
    Ok(Item::new(source.clone(), source.first_line, content, Vec::new()))
}

pub(super) fn whole_line(placed: &Placed, label: &Arc<Label>) -> Result<Item> {
    let source = placed.source(label);
    let cells = match placed.row.cells.split_last() {
        Some((last, rest)) if last.span.range().is_empty() && size_with(rest.len()).is_some() => rest,
        _ => &placed.row.cells,
    };
    item(&source, one_line::from_cells(cells, source.text()))
}

/// Whether lines of 16 cells are each a 4×4, and not the rows of a 16×16.
fn are_small_puzzles(rows: &[Placed]) -> bool {
    let count = |test: fn(Symbol) -> bool| rows.iter().filter(|placed| placed.row.count(test) > 0).count();
    let large = count(|symbol| matches!(symbol, Symbol::Number(5..) | Symbol::Letter(_)));
    match measure(rows).0 {
        16 => large == 0 && count(|symbol| !symbol.is_blank()) > 8,
        _ => large * 2 < count(|symbol| !symbol.is_blank()),
    }
}

/// The indices of the rows that may belong to a grid of a width.
fn possible_rows(rows: &[Placed], width: usize) -> Vec<usize> {
    // Where blanks are empty, `|-|-|` is the rule under a table's first row.
    let has_empty_cells = |row: &Row| row.cells.iter().any(|cell| cell.span.range().is_empty());
    let blanks_are_empty = rows.iter().any(|placed| !placed.row.is_doubtful && has_empty_cells(&placed.row));
    let is_table_rule =
        |placed: &Placed| blanks_are_empty && placed.written.contains('|') && placed.written.contains('-');
    let may_belong = |placed: &Placed| !placed.row.is_doubtful || placed.row.width() == width && !is_table_rule(placed);
    (0..rows.len()).filter(|&index| may_belong(&rows[index])).collect()
}

fn height(rows: &[Placed], candidates: &[usize]) -> Height {
    let is_empty = |index: &&usize| rows[**index].row.is_doubtful;
    let margins = candidates.iter().take_while(is_empty).count() + candidates.iter().rev().take_while(is_empty).count();
    Height { whole: candidates.len(), filled: candidates.len() - margins }
}

/// The indices of the rows that make whole grids of a size. A row in doubt counts only where the grid needs it.
fn choose(rows: &[Placed], candidates: &[usize], size: usize) -> Option<Vec<usize>> {
    let those = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        candidates.iter().copied().filter(|&index| !rows[index].row.is_doubtful || test(index)).collect()
    };
    let (definite, all) = (those(&|_| false), those(&|_| true));
    let (first, last) = (*definite.first()?, *definite.last()?);
    if definite.len() == size {
        return Some(definite);
    }
    if definite.len() < size {
        let inner = those(&|index| first < index && index < last);
        let alike = those(&|index| rows[index].written.len() == rows[first].written.len());
        let from_top = all.get(..size).filter(|top| all[0] == first && top.contains(&last));
        let to_bottom = all.rchunks_exact(size).next().filter(|end| end[size - 1] == last && end.contains(&first));
        let readings = [Some(&all[..]), Some(&inner), Some(&alike), from_top, to_bottom];
        return readings.into_iter().flatten().find(|reading| reading.len() == size).map(<[usize]>::to_vec);
    }
    let is_delimited = rows[first].row.is_delimited;
    let has_such_blanks = is_delimited || definite.iter().any(|&index| rows[index].written.contains(['-', '_', '*']));
    let is_unbroken = |grid: &[usize]| all.binary_search(&grid[0]).is_ok_and(|at| all[at..].starts_with(grid));
    if definite.len().is_multiple_of(size) && (!has_such_blanks || definite.chunks(size).all(is_unbroken)) {
        return Some(definite);
    }
    (all.len().is_multiple_of(size) && has_such_blanks && !is_delimited).then_some(all)
}

/// The text from the first chosen row to the last, and each chosen row's cells with spans in that text.
fn gather(rows: &[Placed], chosen: &[usize], label: &Arc<Label>) -> (Arc<Source>, Vec<Vec<Cell>>) {
    let (first, last) = (chosen[0], chosen[chosen.len() - 1]);
    let mut written = rows[first].written.clone();
    for placed in &rows[first + 1..=last] {
        written.extend(["\n", &placed.lead, &placed.written]);
    }
    let source = Arc::new(clean::source(label, rows[first].number, written));
    let starts: Vec<usize> = lines_of(source.text()).map(|(start, _)| start).collect();
    let cells = |&index: &usize| {
        let start = starts[rows[index].number - source.first_line];
        rows[index].row.cells.iter().map(|cell| cell.moved(start)).collect()
    };
    let lines = chosen.iter().map(cells).collect();
    (source, lines)
}
