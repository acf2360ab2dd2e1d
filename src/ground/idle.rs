//! Claims that are true whatever the unknowns are.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::site::{Context, Site};
use crate::error::Error;
use crate::model::{Constraint, NodeId, Origin};
use crate::source::{FileId, Span};

/// The main file's claims outside any rule, and whether each has been true by itself every time that it ran.
#[derive(Default)]
pub(super) struct Claims(IndexMap<Span, bool, FxBuildHasher>);

impl Claims {
    pub fn note(&mut self, context: &Context, holds: NodeId) {
        if context.calls.is_none() && context.statement.file == FileId::MAIN {
            *self.0.entry(context.statement).or_insert(true) &= holds == NodeId::TRUE;
        }
    }

    /// A claim that rules nothing out is usually a slip, such as `r1c1 != r2c2` for the digits in those cells. It
    /// is kept as a constraint, since it is also a clue that could go.
    pub(super) fn keep_idle(self, site: &mut Site) {
        let has_unknowns = !site.draft.display.unknowns.is_empty();
        for (span, _) in self.0.into_iter().filter(|&(_, is_idle)| is_idle && has_unknowns) {
            let text = site.sources.text(span);
            let mut names = text.split(|c: char| !c.is_alphanumeric());
            let warning = Error::input("this is true whatever the unknowns are, so it rules nothing out");
            let warning = match names.find(|name| crate::syntax::cell_in(name).is_some()) {
                Some(cell) if !text.contains('[') => warning.help(format!("the digit in a cell is `digit[{cell}]`")),
                _ => warning,
            };
            site.algebra.warnings.add(warning.at(span));
            let origin = Origin { span, clue: Some(span), ..Origin::default() };
            site.draft.constraints.push(Constraint { holds: NodeId::TRUE, origin });
        }
    }
}
