//! A whole sudoku on one line, perhaps among a name, a rating and its solution.

use std::ops::Range;

use super::cell::{self, Cell, Symbol};
use super::heading::{self, COMPARISONS, Heading};
use super::library_line::LibraryLine;
use super::row::{Row, fields};
use crate::error::{Error, Result, refuse};
use crate::input::item::BareSudoku;
use crate::input::place::span;
use crate::input::size::{LARGEST, LARGEST_COMPACT, size_with};

/// Nine characters a cell: each digit in its own place if it is a candidate.
const CANDIDATES: usize = 729;

/// The commonest line of a batch, 81 digits and dots, read without any of the guesswork.
pub(in crate::input) fn plain_line(line: &str) -> Option<BareSudoku> {
    let bytes: &[u8; 81] = line.as_bytes().try_into().ok()?;
    if !bytes.iter().fold(true, |plain, &byte| plain & (byte.is_ascii_digit() | (byte == b'.'))) {
        return None;
    }
    let mut givens = bytes.iter().rev().fold(0_u128, |givens, &byte| givens << 1 | u128::from(byte > b'0'));
    let mut clues = Vec::with_capacity(givens.count_ones() as usize);
    while givens != 0 {
        let at = givens.trailing_zeros() as usize;
        clues.push(cell::clue(at, 9, 1 << (bytes[at] - b'0'), span(at..at + 1)));
        givens &= givens - 1;
    }
    Some(BareSudoku { size: 9, clues })
}

pub(in crate::input) fn is_one_line_puzzle(line: &str) -> bool {
    let is_spaced = || line.len() > 2 * 80 && size_with(Row::of(line).width()).is_some_and(|size| size >= 9);
    OneLine::find(line).is_some() || LibraryLine::find(line).is_some() || is_spaced()
}

/// An unbroken run of cells that is too long to be a row, or is otherwise plainly a whole grid.
pub(super) struct OneLine {
    run: Range<usize>,
    /// The other runs of the line.
    others: Vec<Range<usize>>,
    /// The worst of the text around the runs, and where it is.
    beside: (Heading, Range<usize>),
}

impl OneLine {
    pub fn find(line: &str) -> Option<OneLine> {
        let is_address = heading::is_address(line.trim());
        let is_gap = |c| {
            matches!(c, ' ' | '\t' | ',' | ';' | ':' | '"' | '\'' | '|') || is_address && matches!(c, '=' | '&' | '/')
        };
        let mut runs: Vec<_> = fields(line, is_gap).filter(|field| is_run(&line[field.clone()])).collect();
        let rank = |run: &Range<usize>| {
            let run = &line[run.clone()];
            (run.chars().count().min(81), run.contains(|c| Symbol::of_char(c).is_blank()))
        };
        let best = (0..runs.len()).rev().max_by_key(|&index| rank(&runs[index]))?;
        let run = runs[best].clone();
        let (before, after) = (line[..run.start].trim(), line[run.end..].trim());
        if !is_address && is_operand(before, after) || runs.len() == 1 && is_row(&line[run.clone()], before, after) {
            return None;
        }
        let starts = std::iter::once(0).chain(runs.iter().map(|run| run.end));
        let gaps = starts.zip(runs.iter().map(|run| run.start).chain([line.len()])).filter(|_| !is_address);
        let beside = gaps.map(|(start, end)| (Heading::of(&line[start..end]), start..end)).max_by_key(|gap| gap.0);
        runs.remove(best);
        Some(OneLine { run, others: runs, beside: beside.unwrap_or((Heading::Label, 0..0)) })
    }

    /// The puzzle, and a warning if the line holds more than its labels and its solution.
    pub fn read(&self, line: &str) -> Result<(BareSudoku, Option<Error>)> {
        let (beside, range) = &self.beside;
        let text = line[range.clone()].trim_end();
        let beside_span = span(range.start + text.len() - text.trim_start().len()..range.start + text.len());
        if let Some(error) = beside.refusal() {
            return Err(error.at(beside_span));
        }
        let run = &line[self.run.clone()];
        let cells: Vec<Cell> = run.char_indices().map(|(at, c)| Cell::of_char(self.run.start + at, c)).collect();
        let sudoku = from_cells(&cells, line)?;
        let agrees = |other: &Range<usize>| {
            let mut pairs = run.chars().zip(line[other.clone()].chars());
            other.len() < run.len() / 2 || pairs.all(|(own, other)| own == other || Symbol::of_char(own).is_blank())
        };
        let warning = match self.others.iter().find(|other| !agrees(other)) {
            Some(other) => {
                Some(Error::input("this is skipped, but is not the line's solution").at(span(other.clone())))
            }
            None => (*beside == Heading::Unknown).then(|| heading::skipped().at(beside_span)),
        };
        Ok((sudoku, warning))
    }
}

fn is_run(field: &str) -> bool {
    if field.len() < 16 || field.contains(['+', '=', '<', '>', '(', ')']) {
        return false;
    }
    let length = field.chars().count();
    let is_cell = |&c: &char| match Symbol::of_char(c) {
        Symbol::Blank | Symbol::Number(_) => true,
        Symbol::Letter(_) => length >= 100,
        Symbol::Entered | Symbol::Marked | Symbol::Stray => false,
    };
    let is_word = || field.chars().all(char::is_alphabetic) && size_with(length).is_none();
    (length == 16 || length >= LARGEST) && field.chars().filter(is_cell).count() * 8 >= length * 7 && !is_word()
}

/// Whether a run with this text around it is a long number or word in a statement.
fn is_operand(before: &str, after: &str) -> bool {
    let is_sign = |c: char| COMPARISONS.contains(&c) || "+-*/^%!×·÷".contains(c);
    let is_operator = |word: &str| matches!(word, "in" | "not" | "div" | "x" | "X");
    let touches = before.ends_with(is_sign)
        || after.starts_with(is_sign)
        || before.rsplit(' ').take(1).chain(after.split(' ').take(1)).any(is_operator);
    let claims = |text: &str| text.contains(COMPARISONS) || text.split(' ').any(|word| word == "in");
    Heading::of(before) == Heading::Statement
        || touches && (claims(before) || claims(after) || after.ends_with(is_sign))
}

/// Sixteen cells are a 4×4 or a row of a 16×16. Unless a digit repeats or a label follows, the lines around decide.
fn is_row(run: &str, before: &str, after: &str) -> bool {
    let is_small = || !run.contains(|c| matches!(Symbol::of_char(c), Symbol::Number(5..) | Symbol::Letter(_)));
    let repeats = || ('1'..='4').any(|digit| run.matches(digit).count() > 1);
    let is_labelled = || before.contains(char::is_alphanumeric) || after.contains(char::is_alphanumeric);
    run.chars().count() == 16 && !(is_small() && (repeats() || is_labelled()))
}

/// The sudoku whose cells all stand on one line of `text`.
pub(super) fn from_cells(cells: &[Cell], text: &str) -> Result<BareSudoku> {
    let whole = cells.first().zip(cells.last()).map_or(span(0..0), |(first, last)| first.span.to(last.span));
    let is_unbroken = cells.windows(2).all(|pair| pair[0].span.end == pair[1].span.start);
    if cells.len() == CANDIDATES && is_unbroken {
        return candidates(cells, text);
    }
    if let Some(size) = size_with(cells.len()).filter(|&size| size <= LARGEST_COMPACT || !is_unbroken) {
        return cell::sudoku(cells, size, text).map_err(|error| error.at(whole));
    }
    if let Some(stray) = cells.iter().find(|cell| cell.symbol == Symbol::Stray) {
        return Err(stray.stray(text));
    }
    let error = Error::input(format!("this line has {} cells, but a 9×9 sudoku has 81", cells.len()));
    Err(error.help("other sizes have 16, 36, 64, 100, 144, 196, 225 or 256").at(whole))
}

fn candidates(places: &[Cell], text: &str) -> Result<BareSudoku> {
    let mut clues = Vec::new();
    for (index, places) in places.chunks_exact(9).enumerate() {
        let mut digits = 0_u64;
        for (digit, place) in (1..).zip(places) {
            match place.symbol {
                symbol if symbol.is_blank() => {}
                Symbol::Number(number) if number == digit => digits |= 1 << digit,
                Symbol::Number(_) => refuse!(place.span, "in a line of 729 candidates, this place is for {digit}"),
                _ => return Err(place.stray(text)),
            }
        }
        let span = places[0].span.to(places[8].span);
        match digits.count_ones() {
            0 => refuse!(span, "this cell has no candidates"),
            9 => {}
            _ => clues.push(cell::clue(index, 9, digits, span)),
        }
    }
    Ok(BareSudoku { size: 9, clues })
}
