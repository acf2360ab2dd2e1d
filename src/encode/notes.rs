//! What the variables and the clauses of a formula are for, in words.

use std::collections::BTreeMap;

use crate::sat::Lit;

#[derive(Default)]
pub(crate) struct Notes {
    /// For each variable, one of its literals and what that says.
    pub meanings: BTreeMap<usize, (Lit, String)>,
    /// Each stands above the clause at its index, and the indices rise.
    pub headings: Vec<(usize, String)>,
    /// The headings that have been entered and not left, the innermost last.
    open: Vec<String>,
}

impl Notes {
    pub(super) fn name(&mut self, lit: Lit, meaning: String) {
        if !lit.is_constant() {
            self.meanings.insert(lit.var(), (lit, meaning));
        }
    }

    /// What to call the number that is 1 where a literal holds, and 0 elsewhere.
    pub(super) fn as_number(&self, lit: Lit) -> String {
        let meaning = self.meanings.get(&lit.var()).filter(|(named, _)| *named == lit);
        match meaning.and_then(|(_, meaning)| meaning.strip_suffix(") = 1")) {
            Some(helper) if helper.starts_with('(') => format!("{helper})"),
            _ => format!("[{}]", lit.dimacs()),
        }
    }

    pub(super) fn enter(&mut self, heading: String, next_clause: usize) {
        self.open.push(heading);
        self.resume(next_clause);
    }

    pub(super) fn leave(&mut self, next_clause: usize) {
        self.open.pop();
        self.resume(next_clause);
    }

    fn resume(&mut self, next_clause: usize) {
        self.headings.pop_if(|(start, _)| *start == next_clause);
        if let Some(heading) = self.open.last()
            && self.headings.last().is_none_or(|(_, last)| last != heading)
        {
            self.headings.push((next_clause, heading.clone()));
        }
    }
}
