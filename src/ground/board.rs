//! A grid as a genre reads it, knowing what its blanks are.

use std::collections::BTreeSet;

use super::warnings::Warnings;
use crate::error::Error;
use crate::source::{Sources, Span};
use crate::syntax::tree::{Entry, Grid, GridRow};

fn uses_dashes(grid: &Grid) -> bool {
    grid.entries.iter().any(|(entry, _)| entry.is_dash())
}

/// The first line of dashes that was left out of a grid, and would fit as a row.
fn first_dashes(grid: &Grid) -> Option<Span> {
    let (_, row) = grid.dashes.first()?;
    Some(row.first()?.1.to(row.last()?.1))
}

/// Each character as an entry, unless that leaves rows of different lengths.
pub(super) fn by_characters(grid: &Grid, sources: &Sources) -> Option<Grid> {
    let mut rows: Vec<GridRow> = Vec::new();
    for groups in grid.entries.chunks(grid.width) {
        let mut row = Vec::new();
        for (entry, span) in groups {
            let text = sources.text(*span);
            if text.chars().count() <= 1 {
                row.push((entry.clone(), *span));
                continue;
            }
            for (at, character) in text.match_indices(|_| true) {
                let start = span.range().start + at;
                row.push((Entry::of(character), Span::new(span.file, start..start + character.len())));
            }
        }
        rows.push(row);
    }
    let width = rows[0].len();
    if width == grid.width || rows.iter().any(|row| row.len() != width) {
        return None;
    }
    Some(Grid::new(width, rows.concat()))
}

/// Lines of dashes in grids that no genre has taken as rows.
#[derive(Default)]
pub(super) struct Dashes(BTreeSet<Span>);

impl Dashes {
    pub(super) fn note(&mut self, grid: &Grid) {
        let are_box_lines = grid.height == grid.width && grid.dashes.len() > 1 && !uses_dashes(grid);
        if !are_box_lines {
            self.0.extend(first_dashes(grid));
        }
    }

    pub(super) fn warn(&self, warnings: &mut Warnings) {
        for &span in &self.0 {
            let warning = Error::input("this line of dashes is read as part of the frame, and not as a row");
            warnings.add(warning.help("for a row of empty cells, write `.` in each").at(span));
        }
    }

    /// Puts `.` for each blank. An entry such as `3..` shows that the cells are written in groups, and a `-` among
    /// the entries that a line of dashes is a row.
    pub(super) fn with_blanks(&mut self, grid: &Grid, blanks: &[Entry], sources: &Sources) -> Grid {
        let is_group =
            |(entry, _): &(Entry, Span)| matches!(entry, Entry::Text(text) if text.len() > 1 && text.contains('.'));
        let ungrouped = if grid.entries.iter().any(is_group) { by_characters(grid, sources) } else { None };
        let grid = ungrouped.as_ref().unwrap_or(grid);
        let mut entries = grid.entries.clone();
        if uses_dashes(grid) && blanks.iter().any(Entry::is_dash) {
            for (rows_above, row) in grid.dashes.iter().rev() {
                let at = rows_above * grid.width;
                entries.splice(at..at, row.iter().cloned());
            }
            if let Some(span) = first_dashes(grid) {
                self.0.remove(&span);
            }
        }
        let dot = Entry::of(".");
        for (entry, _) in &mut entries {
            if blanks.contains(entry) {
                *entry = dot.clone();
            }
        }
        Grid::new(grid.width, entries)
    }
}
