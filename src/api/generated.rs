//! One puzzle that a generator made.

use serde::Serialize;

use super::verdict::Status;
use crate::diagnostic::Diagnostic;

/// A new puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// Always [`Status::Unique`].
    pub status: Status,
    /// Its text, which [`compile`](crate::compile) reads.
    pub puzzle: String,
    /// The warnings of the rules that it was made from.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether it is a grid or a sum on one line, which needs no separator from the next.
    #[serde(skip)]
    pub is_line: bool,
}

impl Generated {
    /// The line that stands between two puzzles of one file.
    pub const SEPARATOR: &str = crate::input::SEPARATOR;
}
