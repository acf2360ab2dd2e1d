//! One piece of work, from its title to its exit code.

use std::panic::{AssertUnwindSafe, catch_unwind};

use puzc::{Draft, Options, Puzzle, Verdict};

use super::code::{Code, Result, fault};
use super::heading::Heading;
use super::outlet::Outlet;
use super::tally::{Listing, Tally};

/// All that a command needs to answer for one puzzle.
pub(super) struct Job<'a> {
    pub heading: Heading,
    /// With the deadline of this puzzle.
    pub options: Options<'static>,
    pub outlet: &'a Outlet,
}

impl Job<'_> {
    /// Does the work under a title. An error or a panic ends the answer as one in which nothing was found.
    pub fn run(&self, title: &str, work: impl FnOnce() -> Result<Code>) {
        let nothing_found = Tally::new(&self.heading, Listing::Verdict);
        self.outlet.print_then(title, Some(nothing_found.ending()));
        let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(fault("puzc stopped unexpectedly")));
        let code = outcome.unwrap_or_else(|error| {
            let code = Code::of(&error);
            self.outlet.end_with(nothing_found.end(&Verdict::failed(error, self.outlet.warnings())));
            code
        });
        self.outlet.end_puzzle(code);
    }

    /// Compiles a puzzle and shows its warnings. Those of reading it are shown even if it does not compile.
    pub fn compile(&self, draft: Draft) -> Result<Puzzle> {
        let of_reading = draft.diagnostics();
        self.outlet.warn_all(&of_reading);
        let puzzle = draft.compile(&self.options)?;
        self.outlet.warn_all(&puzzle.diagnostics()[of_reading.len()..]);
        Ok(puzzle)
    }
}
