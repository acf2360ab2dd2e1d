//! Warnings: a file that has a meaning, but most likely not the one that was intended.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Context, Grounder};
use crate::error::Error;
use crate::model::{Constraint, NodeId, Origin};
use crate::source::{FileId, Span};

const MOST_WARNINGS: usize = 10;

/// The main file's claims outside any rule, and whether each has been true by itself every time that it ran.
#[derive(Default)]
pub(super) struct Claims(IndexMap<Span, bool, FxBuildHasher>);

impl Grounder<'_> {
    /// Warns at the user's statement that is running, once.
    pub(super) fn warn(&mut self, warning: Error) {
        let Context { calls, statement, .. } = &self.context;
        self.warn_at(calls.as_ref().map_or(*statement, |calls| calls[0]), warning);
    }

    fn warn_at(&mut self, span: Span, warning: Error) {
        let warnings = &mut self.remarks.warnings;
        if warnings.len() < MOST_WARNINGS {
            let warning = warning.at(span).in_sources(self.sources);
            if warnings.iter().all(|earlier| earlier.position() != warning.position()) {
                warnings.push(warning);
            }
        }
    }

    pub(super) fn note_claim(&mut self, holds: NodeId) {
        let Context { calls, statement, .. } = &self.context;
        if calls.is_none() && statement.file == FileId::MAIN {
            *self.claims.0.entry(*statement).or_insert(true) &= holds == NodeId::TRUE;
        }
    }

    /// A claim that rules nothing out is usually a slip, such as `r1c1 != r2c2` for the digits in those cells. It
    /// is kept as a constraint, since it is also a clue that could go.
    pub(super) fn keep_idle_claims(&mut self) {
        let claims = std::mem::take(&mut self.claims).0;
        let has_unknowns = !self.display.unknowns.is_empty();
        for (span, _) in claims.into_iter().filter(|&(_, is_idle)| is_idle && has_unknowns) {
            let text = self.sources.text(span);
            let mut names = text.split(|c: char| !c.is_alphanumeric());
            let warning = Error::input("this is true whatever the unknowns are, so it rules nothing out");
            let warning = match names.find(|name| crate::syntax::cell_in(name).is_some()) {
                Some(cell) if !text.contains('[') => warning.help(format!("the digit in a cell is `digit[{cell}]`")),
                _ => warning,
            };
            self.warn_at(span, warning);
            let origin = Origin { span, clue: Some(span), ..Origin::default() };
            self.constraints.push(Constraint { holds: NodeId::TRUE, origin });
        }
    }
}
