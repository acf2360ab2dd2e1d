//! Reads a grid as a table: a cell between each tab, bar or comma and the next, whether or not anything is in it.

use std::ops::Range;

use super::line::{Line, is_frame, is_separator};

/// A row's cells, as places in the file. An empty cell has an empty place.
type Row = Vec<Range<usize>>;

pub(super) struct Table {
    pub rows: Vec<Row>,
    /// Whether an empty column at the side may or may not belong to it.
    pub has_margin: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Divider {
    Comma,
    Bar,
    Tab,
}

impl Divider {
    fn is(self, c: char) -> bool {
        match self {
            Divider::Comma => c == ',',
            Divider::Bar => is_separator(c),
            Divider::Tab => c == '\t',
        }
    }

    /// `None` if there are several entries between two dividers.
    fn cells(self, line: Line) -> Option<Row> {
        let mut cells = Vec::new();
        let mut start = line.start;
        let ends = line.text.match_indices(|c| self.is(c)).chain([(line.text.len(), "")]);
        for (end, divider) in ends {
            let padded = line.text[start - line.start..end].trim_end();
            let entry = padded.trim_start();
            if entry.contains(|c: char| c.is_whitespace() || c == ',' || is_separator(c)) {
                return None;
            }
            cells.push(start + padded.len() - entry.len()..start + padded.len());
            start = line.start + end + divider.len();
        }
        Some(cells)
    }
}

/// The table, if every row has as many cells and some of them are empty.
pub(super) fn with_empty_cells(text: &str, lines: &[Line]) -> Option<Table> {
    [Divider::Comma, Divider::Bar, Divider::Tab].into_iter().find_map(|divider| divided_by(divider, text, lines))
}

fn divided_by(divider: Divider, text: &str, lines: &[Line]) -> Option<Table> {
    let width = divider.cells(*lines.iter().find(|line| !is_frame(line.text))?)?.len();
    let mut rows = Vec::new();
    for (at, &line) in lines.iter().enumerate() {
        let cells = divider.cells(line).filter(|cells| cells.len() == width && width > 1);
        let is_beside_brace = at == 0 || at + 1 == lines.len();
        let is_empty_row = line.text.chars().all(|c| matches!(c, ' ' | '\t' | '|' | '│')) && !is_beside_brace;
        if !is_frame(line.text) {
            rows.push(cells?);
        } else if is_empty_row {
            rows.extend(cells);
        }
    }
    let is_unused = |column: &usize| rows.iter().all(|row: &Row| row[*column].is_empty());
    let leading = (0..width).take_while(is_unused).count();
    let trailing = (0..width).rev().take_while(is_unused).count();
    let is_doubled = |column: usize| rows.iter().all(|row| text[row[column].end..].starts_with(is_separator));
    // Indentation, a frame and a double bar are no cells.
    let is_cell = |&column: &usize| match divider {
        Divider::Comma => true,
        Divider::Tab => column >= leading,
        Divider::Bar if column == 0 || column + 1 == width => !is_unused(&column),
        Divider::Bar => !(is_unused(&column) && is_doubled(column)),
    };
    let columns: Vec<usize> = (0..width).filter(is_cell).collect();
    // A comma after every row is a matter of style.
    let telling = columns.len().saturating_sub(usize::from(divider == Divider::Comma && trailing > 0));
    if !rows.iter().any(|row| columns[..telling].iter().any(|&column| row[column].is_empty())) {
        return None;
    }
    let has_margin = match divider {
        Divider::Comma => trailing > 0,
        Divider::Bar => false,
        Divider::Tab => leading + trailing > 0,
    };
    let rows = rows.iter().map(|row| columns.iter().map(|&column| row[column].clone()).collect()).collect();
    Some(Table { rows, has_margin })
}
