//! The words that a setter's commands share.

use puzc::{Conflict, Diagnostic, Progress, Status, Verdict};

use super::report::Report;

/// Of a longer list in a text, the rest is only counted.
const MOST_LISTED: usize = 30;

pub(super) const NO_SOLUTION: &str = "No solution.\n";

impl Report<'_> {
    /// Says that there is no solution as soon as that is known, since the search for the cause may be cut short.
    pub(super) fn note_refutation(&self, progress: Progress) {
        if let Progress::Searched { verdict, .. } = progress
            && verdict.status == Status::None
        {
            self.conclude(NO_SOLUTION);
        }
    }

    pub(super) fn conclude_conflict(&self, conflict: Option<&Conflict>) {
        let Some(conflict) = conflict else { return };
        self.conclude(&conflict_text(conflict, self.job.heading.is_styled()));
        if let Some(note) = &conflict.contradiction {
            self.job.outlet.show(note);
        }
    }
}

pub(super) fn conflict_text(conflict: &Conflict, styled: bool) -> String {
    let mut text = note_text(conflict.note.as_ref(), styled);
    if !conflict.rules.is_empty() {
        text += &format!("The {} broken:\n{}", plural(conflict.rules.len(), "rule"), itemised(&conflict.rules));
    }
    text
}

/// A note that is part of the answer, after an empty line.
pub(super) fn note_text(note: Option<&Diagnostic>, styled: bool) -> String {
    match note {
        Some(note) if styled => format!("\n{}\n", note.styled()),
        Some(note) => format!("\n{note}\n"),
        None => String::new(),
    }
}

/// What one solution is called.
pub(super) fn noun(verdict: &Verdict) -> &'static str {
    if verdict.objective.is_some() { "best solution" } else { "solution" }
}

pub(super) fn plural(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn itemised(items: &[impl std::fmt::Display]) -> String {
    let mut text: String = items.iter().take(MOST_LISTED).map(|item| format!("  {item}\n")).collect();
    if items.len() > MOST_LISTED {
        text += &format!("  and {} more\n", items.len() - MOST_LISTED);
    }
    text
}
