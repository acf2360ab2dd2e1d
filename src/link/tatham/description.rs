//! The parts that the games' IDs have in common.

use crate::error::{Error, Result};
use crate::graph::grid_pieces;
use crate::limits::LINK_CELLS;
use crate::link::argument::{Argument, BLANK};

pub(super) struct Id<'a> {
    pub width: usize,
    pub height: usize,
    /// Whether the size was given as two numbers.
    pub has_height: bool,
    /// What follows the size.
    pub options: &'a str,
    pub description: &'a str,
}

pub(super) fn damaged() -> Error {
    Error::input("this game ID does not fit its size").help("it may be cut short, or belong to another game")
}

/// The number at the start of a text, which is moved past it.
pub(super) fn take_number(text: &mut &str) -> Option<usize> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    *text = rest;
    Some(number)
}

pub(super) fn take_char(text: &mut &str) -> Option<char> {
    let first = text.chars().next()?;
    *text = &text[first.len_utf8()..];
    Some(first)
}

/// 0 for `a` or `A`, and so on.
pub(super) fn letter_rank(letter: char) -> Option<usize> {
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() as usize - 'a' as usize)
}

impl<'a> Id<'a> {
    pub fn new(mut options: &'a str, description: &'a str) -> Result<Id<'a>> {
        let width = take_number(&mut options).ok_or_else(damaged)?;
        let mut after_x = options.strip_prefix('x').unwrap_or_default();
        let given_height = take_number(&mut after_x);
        let height = given_height.unwrap_or(width);
        LINK_CELLS.check(width.saturating_mul(height))?;
        if width == 0 || height == 0 {
            return Err(damaged());
        }
        let options = if given_height.is_some() { after_x } else { options };
        Ok(Id { width, height, has_height: given_height.is_some(), options, description })
    }

    pub fn cells(&self) -> usize {
        self.width * self.height
    }

    /// The number after a letter among the options.
    pub fn option(&self, letter: char) -> Option<usize> {
        take_number(&mut self.options.split_once(letter)?.1)
    }

    /// Whether the options have a letter, other than as the grade after `d`.
    pub fn has_flag(&self, letter: char) -> bool {
        self.options.match_indices(letter).any(|(at, _)| !self.options[..at].ends_with('d'))
    }
}

pub(super) fn grid(width: usize, entries: Vec<String>) -> Argument {
    Argument::Grid { width, entries }
}

/// Entries among small letters, where `a` is one blank, `b` two, and so on. A `_` only keeps numbers apart.
pub(super) fn with_runs(
    mut text: &str,
    count: usize,
    entry: impl Fn(&mut &str) -> Option<String>,
) -> Result<Vec<String>> {
    let mut entries = Vec::new();
    while let Some(next) = text.chars().next().filter(|_| entries.len() <= count) {
        if next == '_' || next.is_ascii_lowercase() {
            entries.resize(entries.len() + letter_rank(next).map_or(0, |rank| rank + 1), BLANK.into());
            take_char(&mut text);
        } else {
            entries.push(entry(&mut text).ok_or_else(damaged)?);
        }
    }
    if entries.len() == count { Ok(entries) } else { Err(damaged()) }
}

pub(super) fn digit(text: &mut &str) -> Option<String> {
    take_char(text).filter(char::is_ascii_digit).map(String::from)
}

pub(super) fn number(text: &mut &str) -> Option<String> {
    take_number(text).map(|number| number.to_string())
}

/// Digits, then small letters, then capitals.
pub(super) fn base_62(digit: char) -> Option<String> {
    Some((digit.to_digit(36)? + if digit.is_ascii_uppercase() { 26 } else { 0 }).to_string())
}

/// Marks, each written as a letter that tells how many blanks come before it. `z` is 25 blanks and no mark.
/// `mark` gives that number and the entry. One mark may stand just past the end.
pub(super) fn after_gaps(
    text: &str,
    count: usize,
    mark: impl Fn(char) -> Option<(usize, &'static str)>,
) -> Result<Vec<String>> {
    let mut entries = Vec::new();
    for letter in text.chars() {
        let (gap, entry) =
            if letter.eq_ignore_ascii_case(&'z') { (24, BLANK) } else { mark(letter).ok_or_else(damaged)? };
        entries.resize(entries.len() + gap, BLANK.into());
        entries.push(entry.into());
        if entries.len() > count + 1 {
            return Err(damaged());
        }
    }
    Ok(entries)
}

/// The room of each cell of a square. A letter counts the open sides before the next border, first those within rows
/// and then those within columns. `unbordered` has no border after it, and a number repeats the letter before it.
pub(super) fn rooms(mut text: &str, size: usize, unbordered: char) -> Result<Vec<usize>> {
    let in_rows = size * (size - 1);
    let mut is_open = Vec::new();
    while let Some(letter) = take_char(&mut text) {
        let open = if letter == '_' { 0 } else { letter_rank(letter).ok_or_else(damaged)? + 1 };
        for _ in 0..take_number(&mut text).unwrap_or(1) {
            is_open.resize(is_open.len() + open, true);
            is_open.extend((letter != unbordered).then_some(false));
            if is_open.len() > 2 * in_rows + 1 {
                return Err(damaged());
            }
        }
    }
    if is_open.len() != 2 * in_rows + 1 {
        return Err(damaged());
    }
    let are_joined = |a: usize, b: usize| {
        let (row, column) = (a / size, a % size);
        is_open[if b == a + 1 { row * (size - 1) + column } else { in_rows + column * (size - 1) + row }]
    };
    Ok(grid_pieces(size * size, size, are_joined))
}
