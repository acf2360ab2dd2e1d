//! Splits one line into the cells of a row.

use std::ops::Range;

use super::cell::{Cell, Symbol};
use super::saved;
use crate::input::size::{SMALLEST, box_shape, is_size};

pub(super) struct Row {
    /// With spans in the line.
    pub cells: Vec<Cell>,
    /// Whether the line could as well be a rule or a spacer: nothing but `-`, `_`, `*` or empty fields.
    pub is_doubtful: bool,
    /// Whether commas, semicolons, tabs or the bars of a table separate the cells, so that a blank may be an empty
    /// field.
    pub is_delimited: bool,
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

impl Row {
    pub fn of(line: &str) -> Row {
        let (cells, is_delimited) = if let Some(cells) = delimited(line) {
            (cells, true)
        } else if let Some(cells) = aligned(line) {
            (cells, false)
        } else if let Some(cells) = tabled(line) {
            (cells, true)
        } else {
            (spaced(line), false)
        };
        let is_doubtful = cells.iter().all(|cell| matches!(&line[cell.span.range()], "" | "-" | "_" | "*"));
        Row { cells, is_doubtful, is_delimited }
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn count(&self, test: impl Fn(Symbol) -> bool) -> usize {
        self.cells.iter().filter(|cell| test(cell.symbol)).count()
    }
}

/// The ranges between separators, empty ones included.
pub(super) fn fields(line: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let separators = line.char_indices().filter(move |&(_, c)| is_separator(c)).map(|(at, c)| (at, at + c.len_utf8()));
    separators.chain([(line.len(), 0)]).scan(0, |start, (end, next)| Some(std::mem::replace(start, next)..end))
}

/// A spreadsheet's row. Tabs that only indent, or that stand between groups of cells, do not make one.
fn delimited(line: &str) -> Option<Vec<Cell>> {
    [',', ';', '\t'].into_iter().find_map(|separator| {
        line.matches(separator).nth(2)?;
        let cells: Vec<Cell> = fields(line, |c| c == separator).map(|field| Cell::of_field(line, field)).collect();
        let is_long = |cell: &&Cell| cell.span.range().len() > 2 && !line[cell.span.range()].ends_with(".0");
        let (long, filled) =
            (cells.iter().filter(is_long), cells.iter().filter(|cell| cell.span.end > cell.span.start));
        (separator != '\t' || long.count() * 2 <= filled.count()).then_some(cells)
    })
}

/// A row between bars whose blanks are spaces, so that a cell is known by its place.
fn aligned(line: &str) -> Option<Vec<Cell>> {
    let parts: Vec<_> = fields(line, is_bar).collect();
    let [before, stacks @ .., after] = &parts[..] else { return None };
    let width = stacks.first()?.len();
    let fits = |stack: &Range<usize>| {
        stack.len() == width && line[stack.clone()].bytes().all(|byte| byte == b' ' || byte.is_ascii_digit())
    };
    if !line[before.clone()].trim().is_empty() || !line[after.clone()].trim().is_empty() || !stacks.iter().all(fits) {
        return None;
    }
    // A cell is `digits` wide, and `gap` spaces stand on either side of it.
    [(1, 1, 4..=9), (2, 1, 10..=25), (1, 0, 4..=9)].into_iter().find_map(|(digits, gap, sizes)| {
        let (pitch, bytes) = (digits + gap, line.as_bytes());
        let count = width.checked_sub(gap).filter(|inner| inner.is_multiple_of(pitch))? / pitch;
        let starts = || stacks.iter().flat_map(|stack| (0..count).map(move |index| stack.start + gap + index * pitch));
        let is_slot = |start: usize| {
            let is_flush_right = bytes[start] == b' ' || bytes[start + digits - 1] != b' ';
            is_flush_right && (gap == 0 || bytes[start - 1] == b' ' && bytes[start + digits] == b' ')
        };
        (sizes.contains(&(count * stacks.len())) && starts().all(is_slot))
            .then(|| starts().map(|start| Cell::of_field(line, start..start + digits)).collect())
    })
}

/// A row of a Markdown table whose blanks are empty.
fn tabled(line: &str) -> Option<Vec<Cell>> {
    let inside = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    let start = line.find('|')? + 1;
    let cells: Vec<Cell> =
        fields(inside, |c| c == '|').map(|field| Cell::of_field(inside, field).moved(start)).collect();
    let filled: Vec<&Cell> = cells.iter().filter(|cell| !cell.span.range().is_empty()).collect();
    let is_given = |cell: &&Cell| cell.span.range().len() <= 2 && !cell.symbol.is_blank();
    // A full row may have double bars between its boxes.
    let size = filled.len();
    let is_full = is_size(size)
        && inside.trim_matches('|').split("||").all(|stack| stack.split('|').count() == box_shape(size).1)
        && !filled.iter().any(|cell| matches!(cell.symbol, Symbol::Number(digit) if digit as usize > size));
    (cells.len() >= SMALLEST && size < cells.len() && filled.iter().all(is_given) && !is_full).then_some(cells)
}

/// A row with spaces or bars between its cells, between groups of them, or nowhere.
fn spaced(line: &str) -> Vec<Cell> {
    const MOST_GROUPS: usize = 5;
    let is_gap = |c: char| matches!(c, ' ' | '\t') || is_bar(c);
    let groups: Vec<_> = fields(line, is_gap).filter(|group| !group.is_empty()).collect();
    let length = |group: &Range<usize>| line[group.clone()].chars().count();
    let is_whole_grid = matches!(groups.len(), 9 | 27)
        && groups.iter().all(|group| length(group) * groups.len() == 81)
        && line.contains(|c| Symbol::of_char(c).is_blank());
    if groups.len() <= MOST_GROUPS || is_whole_grid {
        line.char_indices().filter(|&(_, c)| !is_gap(c)).map(|(at, c)| Cell::of_char(at, c)).collect()
    } else {
        let mut cells: Vec<Cell> = groups.into_iter().map(|group| Cell::of_field(line, group)).collect();
        if cells.len() == 9 {
            for cell in cells.iter_mut().filter(|cell| cell.symbol == Symbol::Stray) {
                cell.symbol = saved::annotated(&line[cell.span.range()]).unwrap_or(Symbol::Stray);
            }
        }
        cells
    }
}
