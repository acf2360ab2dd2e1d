//! Games in progress, as SudoCue, HoDoKu and Simple Sudoku save them.
//!
//! A player may be wrong, so the puzzle is the givens alone wherever the format tells them apart.

use super::cell::{Cell, Symbol};
use crate::error::Error;
use crate::input::play::{Effect, Move, PROGRESS_LEFT_OUT};
use crate::source::Source;

const SIZE: usize = 9;

pub(super) fn progress_dropped() -> Error {
    Error::input(PROGRESS_LEFT_OUT)
}

/// A field of a grid of candidates: SudoCue's `u5`, or one that HoDoKu marked for a step, as in `*15`, `A15` or `1-5`.
pub(super) fn annotated(field: &str) -> Option<Symbol> {
    let is_digit = |byte: &u8| (b'1'..=b'9').contains(byte);
    let candidates = match field.as_bytes() {
        [b'u', digit] if is_digit(digit) => return Some(Symbol::Entered),
        [b'*' | b'#' | b'@' | b'A'..=b'Z', rest @ ..] => rest,
        all => all,
    };
    let is_marked = candidates.last().is_some_and(is_digit) && candidates.iter().all(|b| is_digit(b) || *b == b'-');
    is_marked.then_some(Symbol::Marked)
}

/// The warning for a grid that has such fields.
pub(super) fn caveat<'a>(mut cells: impl Iterator<Item = &'a Cell>) -> Option<Error> {
    let cell = cells.find(|cell| matches!(cell.symbol, Symbol::Entered | Symbol::Marked))?;
    let warning = match cell.symbol {
        Symbol::Entered => {
            progress_dropped().help("a cell with one candidate left is saved as a given is, and counts as one")
        }
        _ => Error::input("this is a game in progress: its digits and candidates all count as clues")
            .help("the marks of the step are ignored, so a candidate after `-` is still allowed"),
    };
    Some(warning.at(cell.span))
}

fn digits(text: &str) -> Vec<i64> {
    text.chars().filter_map(|c| c.to_digit(10)).map(i64::from).collect()
}

/// The entries and the groups of candidates of a SudoCue game, if it has an entry to tell it by.
pub(super) fn sudocue_moves(cells: &[Cell], source: &Source) -> Vec<Move> {
    if cells.len() != SIZE * SIZE || !cells.iter().any(|cell| cell.symbol == Symbol::Entered) {
        return Vec::new();
    }
    let mut moves = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        if matches!(cell.symbol, Symbol::Entered | Symbol::Number(10..)) {
            let effect = Effect::Leaves(digits(&source.text()[cell.span.range()]));
            moves.push(Move::digit(index, SIZE, effect, Some(source.position(cell.span.start as usize))));
        }
    }
    moves
}

/// Adds a line for which `is_move` holds. Cells count from 0. A new entry replaces the cell's last, and 0 clears it.
pub(super) fn replay(line: &str, number: usize, moves: &mut Vec<Move>) {
    let (Ok(index), Ok(digit @ 0..=9)) = (line[1..3].parse(), line[3..].parse()) else { return };
    let is_entry = line.starts_with('I');
    let effect = if is_entry { Effect::Leaves(vec![digit]) } else { Effect::CrossesOut(digit) };
    let latest = Move::digit(index, SIZE, effect, Some((number, 1)));
    let is_replaced = |earlier: &Move| match earlier.effect {
        Effect::Leaves(_) => is_entry,
        Effect::CrossesOut(crossed) => !is_entry && crossed == digit,
    };
    moves.retain(|earlier| earlier.point != latest.point || !is_replaced(earlier));
    if digit != 0 {
        moves.push(latest);
    }
}

/// The digits in a row of SadMan's `[State]`, which is counted from 0. `None` if it is no such row.
pub(super) fn state_moves(row: usize, source: &Source) -> Option<Vec<Move>> {
    let cells: Vec<(usize, char)> = source.text().char_indices().filter(|(_, c)| !c.is_whitespace()).collect();
    if row >= SIZE || cells.len() != SIZE || cells.iter().any(|&(_, c)| c != '.' && !c.is_ascii_digit()) {
        return None;
    }
    let entry = |(column, &(at, c)): (usize, &(usize, char))| {
        let effect = Effect::Leaves(vec![c.to_digit(10).filter(|&digit| digit != 0)?.into()]);
        Some(Move::digit(row * SIZE + column, SIZE, effect, Some(source.position(at))))
    };
    Some(cells.iter().enumerate().filter_map(entry).collect())
}

/// A line of Simple Sudoku's log: `I`, a cell and the digit put there, or `E`, a cell and the candidate taken out.
pub(super) fn is_move(line: &str) -> bool {
    match line.as_bytes() {
        [b'I', digits @ ..] if digits.len() == 3 => digits.iter().all(u8::is_ascii_digit),
        [b'E', digits @ ..] if digits.len() == 5 => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}
