//! Splits the text between a grid's braces into rows of entries, and warns where they may have been meant otherwise.

use super::builder::TreeBuilder;
use super::grammar::Pair;
use super::line::{Line, is_frame, is_gap, is_separator};
use super::table::{self, Table};
use super::tree::{Entry, Grid, GridRow};
use crate::error::{Error, Result, refuse};
use crate::source::Span;

const SPLIT_NUMBER_HELP: &str = "in a row with no spaces each character is a cell: put spaces between the cells, \
                                 or a comma after a number that is alone in its row";

impl TreeBuilder<'_> {
    pub(super) fn grid(&mut self, pair: &Pair) -> Result<Grid> {
        let body = &pair.as_str()[1..pair.as_str().len() - 1];
        let span = self.span(pair);
        let mut start = span.range().start + 1;
        let mut lines = Vec::new();
        for text in body.split('\n') {
            lines.push(Line { text, start });
            start += text.len() + 1;
        }
        match (self.written_entries(&lines, span), table::with_empty_cells(self.source.text(), &lines)) {
            (Ok(grid), Some(_)) => {
                self.warn_of_size(&grid, "its empty cells are left out", span);
                Ok(grid)
            }
            (Ok(grid), None) => {
                self.warn_of_split_numbers(&grid, &lines);
                Ok(grid)
            }
            (Err(_), Some(table)) => self.table_entries(&table, span),
            (Err(error), None) => Err(error),
        }
    }

    fn warn_of_size(&mut self, grid: &Grid, cause: &str, span: Span) {
        let warning = Error::input(format!("this grid is read as {} by {}: {cause}", grid.height, grid.width));
        let brace = Span { end: span.start + 1, ..span };
        self.warnings.push(warning.help("write `.` in each empty cell").at(brace));
    }

    fn table_entries(&mut self, table: &Table, span: Span) -> Result<Grid> {
        let mut entries = Vec::new();
        for cell in table.rows.iter().flatten() {
            let place = Span::new(self.file, cell.clone());
            let text = if cell.is_empty() { "." } else { Self::short_text(&self.source.text()[cell.clone()], place)? };
            entries.push((Entry::of(text), place));
        }
        let grid = Grid::new(table.rows[0].len(), entries);
        if table.has_margin {
            self.warn_of_size(&grid, "it is not clear whether there is an empty column at its side", span);
        }
        Ok(grid)
    }

    /// Digits that touch are cells in a compact grid. They look like numbers beside spaced rows, or where a grid of
    /// nothing but numbers has a shape that few puzzles have.
    fn warn_of_split_numbers(&mut self, grid: &Grid, lines: &[Line]) {
        const LONGEST_NUMBER: usize = 18;
        let rows = || lines.iter().filter(|line| !is_frame(line.text));
        let Some(row) = rows().find(|row| row.splits_a_number()) else { return };
        let is_number = |text: &str| text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
        let all_numbers = rows().all(|row| row.inside_frame().split(is_separator).all(is_number));
        let has_odd_shape = grid.width <= 2 || (grid.width != grid.height && grid.width <= LONGEST_NUMBER);
        if rows().any(Line::is_spaced) || (all_numbers && has_odd_shape) {
            let warning = Error::input(format!("this row is read as {} cells, one for each character", grid.width));
            let start = row.start + row.text.len() - row.text.trim_start().len();
            let span = Span::new(self.file, start..row.start + row.text.trim_end().len());
            self.warnings.push(warning.help(SPLIT_NUMBER_HELP).at(span));
        }
    }

    /// The grid of the entries that are written out.
    fn written_entries(&self, lines: &[Line], span: Span) -> Result<Grid> {
        let mut rows = Vec::new();
        let mut dashes = Vec::new();
        for &line in lines {
            if !is_frame(line.text) {
                rows.push(self.grid_row(line)?);
            } else if let Ok(row) = self.grid_row(line)
                && row.iter().all(|(entry, _)| entry.is_dash())
            {
                dashes.push((rows.len(), row));
            }
        }
        let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
        widths.sort_unstable();
        let first = rows.first().map_or(0, Vec::len);
        let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|run| (run.len(), run[0] == first));
        let Some(&[width, ..]) = commonest.filter(|run| run[0] > 0) else { refuse!(span, "this grid has no cells") };
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            return Err(self.ragged_row(row, width, lines).at(span));
        }
        dashes.retain(|(_, row)| row.len() == width);
        Ok(Grid { dashes, ..Grid::new(width, rows.into_iter().flatten().collect()) })
    }

    fn ragged_row(&self, row: &GridRow, width: usize, lines: &[Line]) -> Error {
        let cells = if row.len() == 1 { "cell" } else { "cells" };
        let error = Error::input(format!("this row has {} {cells}, but the others have {width}", row.len()));
        let Some(span) = row.first().zip(row.last()).map(|(first, last)| first.1.to(last.1)) else { return error };
        let error = error.at(span);
        if row.len() > width && self.source.text()[span.range()].contains('#') {
            error.help("inside a grid, `#` is a cell and does not start a comment")
        } else if lines.iter().any(|line| line.text.trim_start().contains('\t')) {
            error.help("write `.` in each empty cell")
        } else if row.len().min(width) <= 3 && lines.iter().any(Line::splits_a_number) {
            error.help(SPLIT_NUMBER_HELP)
        } else {
            error
        }
    }

    fn grid_row(&self, line: Line) -> Result<GridRow> {
        let span = |from: usize, to: usize| Span::new(self.file, line.start + from..line.start + to);
        let is_spaced = line.is_spaced();
        let mut entries = Vec::new();
        let mut from = None;
        let mut field_is_empty = true;
        for (at, c) in line.text.char_indices().chain([(line.text.len(), ' ')]) {
            let outside = is_gap(c) || is_separator(c);
            if let Some(from) = from.take_if(|_| outside || !is_spaced) {
                entries.push((Entry::of(Self::short_text(&line.text[from..at], span(from, at))?), span(from, at)));
                field_is_empty = false;
            }
            if c == ',' && std::mem::replace(&mut field_is_empty, true) {
                refuse!(span(at, at + 1), "there is no cell before this comma: write `.` for a blank");
            }
            if !outside {
                from.get_or_insert(at);
            }
        }
        Ok(entries)
    }
}
