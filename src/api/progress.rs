//! What a call tells of its work while it runs.

use super::generated::Generated;
use super::solution::Solution;
use super::step::Step;
use super::value::Value;
use super::verdict::{Count, Verdict};
use crate::diagnostic::Diagnostic;

/// An event in a running call. Those of one call come one at a time and in order, though maybe on another thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// A solution has been found. With an objective, it is proved best.
    #[non_exhaustive]
    Found {
        /// The solution.
        solution: &'a Solution,
    },
    /// A count has risen.
    #[non_exhaustive]
    Counted {
        /// There are at least this many solutions.
        count: &'a Count,
    },
    /// More is known of the objective's best value.
    #[non_exhaustive]
    Improved {
        /// The best solution so far.
        solution: &'a Solution,
        /// A value that no solution betters.
        bound: &'a Value,
    },
    /// A setter's call knows whether there are none, one or several solutions, and goes on to its own work.
    #[non_exhaustive]
    Searched {
        /// What the search for two solutions showed.
        verdict: &'a Verdict,
    },
    /// A warning that compiling did not give. The call's result lists it too.
    #[non_exhaustive]
    Warned {
        /// The warning.
        warning: &'a Diagnostic,
    },
    /// `check` is looking for clues that could go.
    #[non_exhaustive]
    CluesTried {
        /// How many clues it has tried.
        tried: usize,
        /// How many there are.
        total: usize,
    },
    /// `candidates` or `explain` is collecting the values that the unknowns take.
    #[non_exhaustive]
    CandidatesFound {
        /// How many it has so far.
        count: usize,
    },
    /// `explain` has made a step.
    #[non_exhaustive]
    Deduced {
        /// The step.
        step: &'a Step,
        /// Its number, counted from 1.
        number: usize,
    },
    /// `generate` or `generate_sums` has made a puzzle.
    #[non_exhaustive]
    Made {
        /// The puzzle.
        puzzle: &'a Generated,
        /// Its number, counted from 1.
        number: usize,
    },
    /// `generate` is trying boards of a genre.
    #[non_exhaustive]
    DraftsTried {
        /// How many it has tried.
        count: usize,
    },
    /// `booklet` is solving and rating its puzzles.
    #[non_exhaustive]
    PuzzlesRated {
        /// How many are done.
        rated: usize,
        /// How many there are.
        total: usize,
    },
    /// `generate_sums` is going through its list.
    #[non_exhaustive]
    WordsTried {
        /// How many words it has tried as the total of a sum.
        tried: usize,
        /// How many there are.
        total: usize,
    },
}
