//! The characters of a link after its size, read from left to right.

use crate::error::Error;
use crate::source::excerpt;

pub(super) struct Stream<'a> {
    rest: &'a str,
    /// Whether it ended in the middle of a layer.
    pub is_cut: bool,
}

impl<'a> Stream<'a> {
    pub fn new(text: &'a str) -> Stream<'a> {
        Stream { rest: text, is_cut: false }
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Whether nothing follows before the next `/`.
    pub fn is_at_break(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('/')
    }

    pub fn skip(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    /// The next character as a digit, without taking it. Only small letters count.
    pub fn peek_digit(&self, base: u32) -> Option<usize> {
        let next = self.rest.chars().next().filter(|next| !next.is_ascii_uppercase())?;
        next.to_digit(base).map(|digit| digit as usize)
    }

    pub fn take(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.skip(next).then_some(next)
    }

    /// A number of so many digits.
    pub fn number(&mut self, base: u32, digits: usize) -> Option<usize> {
        let mut number = 0;
        for _ in 0..digits {
            number = number * base as usize + self.peek_digit(base)?;
            self.take();
        }
        Some(number)
    }

    /// All up to the next `/`, which is taken too.
    pub fn field(&mut self) -> &'a str {
        let (field, rest) = self.rest.split_once('/').unwrap_or((self.rest, ""));
        self.rest = rest;
        field
    }
}

/// The error for the text that stood where a layer could not be read.
pub(super) fn unreadable(rest: &str) -> Error {
    let shown: String = rest.chars().take(12).collect();
    Error::input(format!("this link cannot be read from `{}` on", excerpt(&shown)))
        .help("it is damaged, or has a kind of clue that puzc's genre lacks")
}

/// A number in so many digits, if it fits.
pub(super) fn in_digits(mut number: usize, base: u32, digits: usize) -> Option<String> {
    let mut text = String::new();
    for _ in 0..digits {
        text.insert(0, char::from_digit((number % base as usize) as u32, base)?);
        number /= base as usize;
    }
    (number == 0).then_some(text)
}
