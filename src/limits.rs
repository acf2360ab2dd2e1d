//! Every limit on the size of a puzzle. `docs/limits.md` lists them for users.

use crate::error::Error;

/// A named bound. Input past it is refused with a message that names it.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: usize,
    what: &'static str,
}

pub(crate) const FILE_BYTES: Limit = Limit { most: 8 << 20, what: "bytes in a file" };
pub(crate) const ANSWER_BYTES: Limit = Limit { most: 512 << 20, what: "bytes of a solver's output" };
pub(crate) const TOKENS: Limit = Limit { most: 2_000_000, what: "words, numbers and signs in a file" };
pub(crate) const NESTING: Limit = Limit { most: 256, what: "levels of nesting" };
pub(crate) const UNKNOWNS: Limit = Limit { most: 2_000_000, what: "unknowns" };
pub(crate) const STEPS: Limit = Limit { most: 60_000_000, what: "steps of loops, lists and calls" };
pub(crate) const ITEMS: Limit = Limit { most: 4_000_000, what: "items in a list" };
pub(crate) const EXPRESSIONS: Limit = Limit { most: 3_000_000, what: "different expressions" };
pub(crate) const NUMBER_BITS: Limit = Limit { most: 1 << 17, what: "bits in a number" };
pub(crate) const TEXT_BYTES: Limit = Limit { most: 1_000, what: "bytes in a name, a string or a grid's entry" };
pub(crate) const CLAUSES: Limit = Limit { most: 12_000_000, what: "clauses" };
pub(crate) const CANDIDATES: Limit = Limit { most: 5_000, what: "candidates for one unknown" };
pub(crate) const COORDINATE: Limit = Limit { most: 100_000, what: "rows or columns" };
pub(crate) const POLYOMINO: Limit = Limit { most: 10, what: "cells in each of `polyominoes`" };
pub(crate) const REGEX_STEPS: Limit = Limit { most: 100_000, what: "characters and choices in a regular expression" };
pub(crate) const MOVES: Limit = Limit { most: 2_000_000, what: "moves of an automaton" };
pub(crate) const UNROLLED_MOVES: Limit = Limit { most: 100_000_000, what: "moves times items in one `matches`" };
pub(crate) const LINK_CELLS: Limit = Limit { most: 40_000, what: "cells in a link" };
pub(crate) const SET_CELLS: Limit = Limit { most: 2_500, what: "cells in a puzzle that is generated from nothing" };
pub(crate) const EXPORTED_PRIMES: Limit = Limit { most: 2_000_000, what: "values of a `prime` that is written out" };

impl Limit {
    pub fn check(self, size: usize) -> Result<(), Error> {
        if size > self.most { Err(self.error()) } else { Ok(()) }
    }

    pub fn error(self) -> Error {
        Error::input(format!("this is past the limit of {} {}", grouped(self.most), self.what))
    }
}

fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Runs one level of a recursion whose depth the input decides, on more stack when little is left.
pub(crate) fn deeper<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 4 << 20, level)
}
