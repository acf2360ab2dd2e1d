//! Warnings: a file that has a meaning, but most likely not the one that was intended.

use rustc_hash::FxHashSet;

use crate::error::Error;
use crate::source::{Sources, Span};

const MOST_WARNINGS: usize = 10;

#[derive(Default)]
pub(super) struct Warnings {
    list: Vec<Error>,
    /// The puzzle's own statement that is running.
    statement: Span,
    warned: FxHashSet<Span>,
}

impl Warnings {
    pub fn enter(&mut self, statement: Span) {
        self.statement = statement;
    }

    /// Warns at the statement that is running, once.
    pub fn at_statement(&mut self, warning: Error) {
        if self.warned.insert(self.statement) {
            self.add(warning.at(self.statement));
        }
    }

    pub fn add(&mut self, warning: Error) {
        self.list.push(warning);
    }

    /// The first few, with one for each place.
    pub fn finish(self, sources: &Sources) -> Vec<Error> {
        let mut kept: Vec<Error> = Vec::new();
        for warning in self.list {
            let warning = warning.in_sources(sources);
            if kept.iter().all(|earlier| earlier.position() != warning.position()) {
                kept.push(warning);
            }
            if kept.len() == MOST_WARNINGS {
                break;
            }
        }
        kept
    }
}
