//! Games in progress, as SudoCue, HoDoKu and Simple Sudoku save them.
//!
//! A player may be wrong, so the puzzle is the givens alone wherever the format tells them apart.

use super::cell::{Cell, Symbol};
use crate::error::Error;

pub(super) fn progress_dropped() -> Error {
    Error::input("the player's entries and eliminations are left out, and only the givens are read")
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

/// A line of Simple Sudoku's log: `I`, a cell and the digit put there, or `E`, a cell and the candidate taken out.
pub(super) fn is_move(line: &str) -> bool {
    match line.as_bytes() {
        [b'I', digits @ ..] if digits.len() == 3 => digits.iter().all(u8::is_ascii_digit),
        [b'E', digits @ ..] if digits.len() == 5 => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}
