//! Puzzles as HoDoKu lists them in its library.

use std::ops::Range;

use super::cell::{Cell, Symbol};
use super::row::fields;
use super::saved::progress_dropped;
use crate::error::Error;
use crate::input::place::span;
use crate::input::play::{Effect, Move, Play};
use crate::input::size::LARGEST;
use crate::source::Source;

/// A line of HoDoKu's library: `:technique:candidates:cells:deleted candidates:eliminations:placements:`.
pub(super) struct LibraryLine {
    cells: Range<usize>,
    deleted: Range<usize>,
}

impl LibraryLine {
    pub fn find(line: &str) -> Option<LibraryLine> {
        line.trim_start().strip_prefix(':')?;
        match &fields(line, |c| c == ':').collect::<Vec<_>>()[..] {
            [_, _, _, cells, deleted, _, _, ..] if cells.len() > LARGEST => {
                Some(LibraryLine { cells: cells.clone(), deleted: deleted.clone() })
            }
            _ => None,
        }
    }

    /// The givens, and a warning if more was saved. A `+` stands before each digit that is not a given.
    pub fn cells(&self, line: &str) -> (Vec<Cell>, Option<Error>) {
        let mut cells = Vec::new();
        let mut progress = None;
        for (at, c) in line[self.cells.clone()].char_indices().filter(|&(_, c)| c != '+') {
            let at = self.cells.start + at;
            let mut cell = Cell::of_char(at, c);
            if line[..at].ends_with('+') && c.is_ascii_digit() {
                cell.symbol = Symbol::Blank;
                progress.get_or_insert(at - 1..at + 1);
            }
            cells.push(cell);
        }
        let progress = progress.or_else(|| Some(self.deleted.clone()).filter(|deleted| !deleted.is_empty()));
        (cells, progress.map(|range| progress_dropped().at(span(range))))
    }

    /// The entries, and the deleted candidates, each of which is a digit, a row and a column.
    pub fn play(&self, line: &str, source: &Source) -> Play {
        const SIZE: usize = 9;
        let mut play = Play::default();
        let cells = line[self.cells.clone()].char_indices().filter(|&(_, c)| c != '+');
        for (index, (at, c)) in cells.enumerate() {
            let at = self.cells.start + at;
            if let Some(digit @ 1..) = c.to_digit(10).filter(|_| line[..at].ends_with('+')) {
                play.moves.push(Move::digit(
                    index,
                    SIZE,
                    Effect::Leaves(vec![digit.into()]),
                    Some(source.position(at)),
                ));
            }
        }
        let deleted = &line[self.deleted.clone()];
        for field in fields(deleted, |c| c == ' ').filter(|field| !field.is_empty()) {
            let position = Some(source.position(self.deleted.start + field.start));
            match deleted[field].as_bytes() {
                &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
                    let index = usize::from(row - b'1') * SIZE + usize::from(column - b'1');
                    play.moves.push(Move::digit(index, SIZE, Effect::CrossesOut((digit - b'0').into()), position));
                }
                _ => play.unread = Some("all of this line's deleted candidates".into()),
            }
        }
        play
    }
}
