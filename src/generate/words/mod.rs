//! Sums and products of words that have exactly one solution.
//!
//! `choices` goes through the words whose lengths and letters fit together. `pattern` forgets which letters those are,
//! and turns away what fails by counting. `columns` turns away most other patterns that are no puzzle. `judge` has the
//! compiler solve the rest, once a pattern. Only the compiler ever accepts one.

mod choices;
mod columns;
mod judge;
mod list;
mod pattern;

pub(crate) use judge::{Found, search};
pub(crate) use list::WordList;

const DIGITS: usize = 10;

/// What is done to the operands to give the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Sum { addends: usize },
    Product,
}

impl Operation {
    fn operands(self) -> usize {
        match self {
            Operation::Sum { addends } => addends,
            Operation::Product => 2,
        }
    }
}
