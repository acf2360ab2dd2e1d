//! What the runs of a line must look like, where that is more than a list of lengths in order.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Run {
    Length(u32),
    /// `"?"`: one run of any length.
    One,
    /// `"*"`: any number of runs.
    Many,
}

impl Run {
    /// The fewest cells that it takes, with a gap after it.
    pub fn room(self) -> usize {
        match self {
            Run::Length(length) => length as usize + 1,
            Run::One => 2,
            Run::Many => 0,
        }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Run::Length(length) => length.fmt(f),
            Run::One => f.write_str("?"),
            Run::Many => f.write_str("*"),
        }
    }
}

/// How the runs of a line are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Reading {
    /// The last cell is next to the first, and any run may be taken as the first.
    pub is_ring: bool,
    pub is_ordered: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub runs: Vec<Run>,
    pub reading: Reading,
}

impl Pattern {
    /// The lengths, if the pattern is no more than those in order along a line.
    pub fn as_lengths(&self) -> Option<Box<[u32]>> {
        if self.reading.is_ring || !self.reading.is_ordered {
            return None;
        }
        self.runs.iter().map(|run| if let Run::Length(length) = run { Some(*length) } else { None }).collect()
    }
}
