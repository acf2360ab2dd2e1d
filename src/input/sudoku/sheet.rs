//! Finds a grid in a spreadsheet, whose margins look like blanks and whose rows may have lost their last fields.

use super::cell::{Cell, Symbol};
use super::row::{Row, fields};
use crate::error::{Error, Result};
use crate::input::size::{LARGEST, SMALLEST, is_size};
use crate::source::Source;

/// The empty columns on either side of some rows.
pub(super) struct Margins {
    width: usize,
    left: usize,
    right: usize,
    largest_digit: usize,
}

impl Margins {
    pub fn of<'a>(rows: impl Iterator<Item = &'a Row>, width: usize) -> Margins {
        let rows: Vec<&Row> = rows.filter(|row| row.width() == width).collect();
        let is_empty =
            |&column: &usize| rows.iter().all(|row| row.is_delimited && row.cells[column].span.range().is_empty());
        let digit = |cell: &Cell| match cell.symbol {
            Symbol::Number(number) => number as usize,
            Symbol::Letter(_) => 10,
            _ => 0,
        };
        Margins {
            width,
            left: (0..width).take_while(is_empty).count(),
            right: (0..width).rev().take_while(is_empty).count(),
            largest_digit: rows.iter().flat_map(|row| &row.cells).map(digit).max().unwrap_or(0),
        }
    }

    fn filled_width(&self) -> usize {
        self.width.saturating_sub(self.left + self.right)
    }

    /// The likeliest size among those that the rows allow, and a warning if another is likely too.
    pub fn size(&self, height: Height, rows_allow: impl Fn(usize) -> bool) -> Option<(usize, Option<Error>)> {
        let narrower = (self.filled_width()..self.width).rev().filter(|&size| is_size(size));
        let mut sizes: Vec<usize> =
            std::iter::once(self.width).chain(narrower).filter(|&size| rows_allow(size)).collect();
        let holds_digits = |size: usize| is_size(size) && size >= self.largest_digit;
        sizes.sort_by_key(|&size| {
            let is_usual = size == 9 && height.whole == 9;
            let is_spanned = size == self.filled_width() && size == height.filled;
            (!holds_digits(size), !is_usual, !is_spanned, size != 9, !is_size(size))
        });
        let (&size, others) = sizes.split_first()?;
        // A grid larger than 9×9 that has no digit above 9 is too unlikely to mention.
        let other = others.iter().find(|&&other| holds_digits(other) && (size != 9 || other < size));
        let warning = other.map(|other| {
            let message =
                format!("this grid is read as {size}×{size}, but with its empty margins it could be {other}×{other}");
            Error::input(message).help(MARK_THE_BLANKS)
        });
        Some((size, warning))
    }

    /// How many columns lie left of a grid of this size.
    pub fn skipped(&self, size: usize) -> Result<usize> {
        let fewest = (self.width - self.right).saturating_sub(size);
        let most = self.left.min(self.width - size);
        if fewest < most {
            return Err(unplaced("columns", size));
        }
        Ok(most)
    }
}

/// How many rows a sheet has, with and without its empty ones at the top and the bottom.
#[derive(Clone, Copy)]
pub(super) struct Height {
    pub whole: usize,
    pub filled: usize,
}

const MARK_THE_BLANKS: &str = "write `.` or `0` in the blank cells at the grid's corners, or remove the margins";

pub(super) fn unplaced(lines: &str, size: usize) -> Error {
    let message = format!("the empty {lines} around this {size}×{size} grid could be its own or only margins");
    Error::input(message).help(MARK_THE_BLANKS)
}

/// The written text with the empty fields put back that were trimmed from the ends of rows, if there are any.
pub(super) fn untrimmed(source: &Source) -> Option<String> {
    ['\t', ',', ';'].into_iter().filter(|&separator| source.text().contains(separator)).find_map(|separator| {
        let lines: Vec<Fields> = source.text().split('\n').map(|line| Fields::of(line, separator)).collect();
        let blocks = lines.chunk_by(|a, b| a.are_cells == b.are_cells);
        let missing: Vec<usize> = blocks.flat_map(|block| missing_fields(block, separator)).collect();
        missing.iter().any(|&count| count > 0).then(|| {
            let restored = |(line, count): (&str, usize)| line.to_owned() + &separator.to_string().repeat(count);
            source.written().split('\n').zip(missing).map(restored).collect::<Vec<_>>().join("\n")
        })
    })
}

/// One line, split at a separator.
#[derive(Default)]
struct Fields {
    are_cells: bool,
    /// 0 for a blank line.
    count: usize,
    has_empty: bool,
    ends_empty: bool,
    largest_digit: usize,
}

impl Fields {
    fn of(line: &str, separator: char) -> Fields {
        let mut all = Fields { are_cells: true, ..Fields::default() };
        if line.trim_matches(' ').is_empty() {
            return all;
        }
        for field in fields(line, |c| c == separator) {
            let cell = Cell::of_field(line, field);
            match cell.symbol {
                Symbol::Number(digit) if digit as usize <= LARGEST => {
                    all.largest_digit = all.largest_digit.max(digit as usize)
                }
                Symbol::Number(_) | Symbol::Stray => return Fields::default(),
                _ => {}
            }
            all.count += 1;
            all.ends_empty = cell.span.range().is_empty();
            all.has_empty |= all.ends_empty;
        }
        all
    }
}

/// How many fields each line lacks. A row that is short among rows that kept their empty ends is a slip, and stays so.
fn missing_fields(block: &[Fields], separator: char) -> Vec<usize> {
    let mut missing = vec![0; block.len()];
    let is_filled = |line: &Fields| line.count > 0;
    let (Some(first), Some(last)) = (block.iter().position(is_filled), block.iter().rposition(is_filled)) else {
        return missing;
    };
    let lines = &block[first..=last];
    let rows: Vec<&Fields> = lines.iter().filter(|line| is_filled(line)).collect();
    let widest = rows.iter().map(|row| row.count).max().unwrap_or(0);
    let height = lines.len();
    // The last column may be empty in every row.
    let needs_height = height == 9 && rows.len() != widest || rows.iter().any(|row| row.largest_digit == height);
    let width = if is_size(height) && (widest..2 * widest).contains(&height) && needs_height { height } else { widest };
    let short = rows.iter().filter(|row| row.count < width).count();
    let all_are_trimmed = rows.iter().all(|row| !row.ends_empty) && (short > 1 || separator == '\t');
    let last_is_trimmed =
        separator == '\t' && short == 1 && (2..width).contains(&block[last].count) && !block[last].ends_empty;
    let is_sheet = (SMALLEST..=2 * LARGEST).contains(&widest) && rows.len() > 2 && rows.iter().any(|row| row.has_empty);
    let is_whole_already = short <= 1 && rows.len() - short >= width;
    if is_sheet && !is_whole_already && (all_are_trimmed || last_is_trimmed) {
        for (missing, line) in missing[first..].iter_mut().zip(lines) {
            if is_filled(line) || height <= width {
                *missing = width - line.count.max(1);
            }
        }
    }
    missing
}
