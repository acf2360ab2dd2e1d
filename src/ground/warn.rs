//! Warnings: a file that has a meaning, but most likely not the one that was intended.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::value::{List, Value, numeric};
use super::{Context, Grounder};
use crate::error::Error;
use crate::model::key::Key;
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

    pub(super) fn warn_at(&mut self, span: Span, warning: Error) {
        let warnings = &mut self.remarks.warnings;
        if warnings.len() < MOST_WARNINGS {
            let warning = warning.at(span).in_sources(self.sources);
            if warnings.iter().all(|earlier| earlier.position() != warning.position()) {
                warnings.push(warning);
            }
        }
    }

    fn constant_items(&self, list: &List) -> Option<Vec<Key>> {
        list.values.iter().map(|value| value.key(&self.build).map(numeric)).collect()
    }

    /// Warns where the order of a set may decide its comparison with a list or a set of the same length.
    pub(super) fn warn_of_written_order(&mut self, a: &List, b: &List) {
        if !(a.is_set || b.is_set) || a.values.len() < 2 || std::ptr::eq(a, b) {
            return;
        }
        if let (Some(a), Some(b)) = (self.constant_items(a), self.constant_items(b))
            && (a == b || sorted(&a) != sorted(&b))
        {
            return;
        }
        let warning = Error::input("sets are compared item by item, in the order in which they are written");
        self.warn(warning.help("for the same members in any order, write `all(v in b for v in a)` both ways round"));
    }

    /// The same, for constant sets that are told apart without being compared.
    pub(super) fn warn_of_reordered_sets(&mut self, values: &[Value]) {
        let mut by_members = FxHashMap::default();
        for value in values {
            if let Value::List(set) = value
                && set.is_set
                && let Some(items) = self.constant_items(set)
            {
                let first = *by_members.entry(sorted(&items)).or_insert(set);
                self.warn_of_written_order(first, set);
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

fn sorted(keys: &[Key]) -> Vec<Key> {
    let mut keys = keys.to_vec();
    keys.sort();
    keys
}
