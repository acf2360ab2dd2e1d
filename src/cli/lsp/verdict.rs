//! What the library finds in one puzzle, as an editor's diagnostics.

use lsp_types::{Diagnostic, DiagnosticSeverity, DiagnosticTag, Range};
use puzc::{Check, Place, Severity, Status, Verdict};

use super::super::setter::{itemised, noun, plural};
use super::lines::Lines;

/// Of more clues than this, the rest are only counted.
const MOST_MARKED: usize = 1000;

pub(super) fn remark(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    Diagnostic { range, severity: Some(severity), source: Some("puzc".into()), message, ..Diagnostic::default() }
}

/// Places what is said of one puzzle.
#[derive(Clone, Copy)]
pub(super) struct Marker<'a> {
    lines: &'a Lines<'a>,
    /// Its first word, which takes what has no place of its own in the document.
    head: Range,
}

impl<'a> Marker<'a> {
    pub fn new(lines: &'a Lines<'a>, line: usize) -> Marker<'a> {
        Marker { lines, head: lines.first_word(line) }
    }

    pub fn note(&self, message: String) -> Diagnostic {
        remark(self.head, DiagnosticSeverity::INFORMATION, message)
    }

    fn at(&self, range: Option<&puzc::Range>, severity: DiagnosticSeverity, message: &str) -> Diagnostic {
        match range {
            Some(puzc::Range { file: Some(file), start, .. }) => {
                remark(self.head, severity, format!("{file}:{}:{}: {message}", start.line, start.column))
            }
            Some(range) => remark(self.lines.range(range), severity, message.into()),
            None => remark(self.head, severity, message.into()),
        }
    }

    pub fn all(&self, diagnostics: &[puzc::Diagnostic]) -> Vec<Diagnostic> {
        let mut remarks = Vec::new();
        for puzc::Diagnostic { severity, message, range, help, .. } in diagnostics {
            let severity = match severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                _ => DiagnosticSeverity::INFORMATION,
            };
            let help = help.as_ref().map(|help| format!("\nhelp: {help}")).unwrap_or_default();
            remarks.push(self.at(range.as_ref(), severity, &format!("{message}{help}")));
        }
        remarks
    }

    pub fn verdict(&self, verdict: &Verdict) -> Diagnostic {
        let best = verdict.objective.as_ref().map(|value| format!(", at {value}")).unwrap_or_default();
        self.note(match verdict.status {
            Status::None => "No solution.".into(),
            Status::Unknown | Status::Error => "Undecided.".into(),
            _ if verdict.count == 1 => format!("One {}{best}.", noun(verdict)),
            _ => format!("Several {}s{best}.", noun(verdict)),
        })
    }

    /// `searched` is the verdict from before the search for clues, which may have run out of time since.
    pub fn check(&self, check: &Check, searched: Option<&Verdict>) -> Vec<Diagnostic> {
        let ended = &check.solved.verdict;
        let is_out_of_time = ended.status == Status::Unknown;
        let mut head = self.verdict(searched.unwrap_or(ended));
        if is_out_of_time {
            head.message += if searched.is_some() { " Time ran out on its clues." } else { " Time ran out." };
        }
        let mut said = ended.diagnostics.clone();
        said.retain(|diagnostic| !is_out_of_time || diagnostic.severity != Severity::Error);
        let mut remarks = self.all(&said);

        if let Some(differences) = &check.differences {
            let count = differences.len();
            head.message += &format!(" Two of them differ in {count} {}:\n", plural(count, "place"));
            head.message += itemised(differences).trim_end();
        }
        if let Some(conflict) = &check.conflict {
            let rules = format!("\nthe rules:\n{}", itemised(&conflict.rules));
            let words = conflict.note.as_ref().map_or("", |note| &note.message);
            let message = format!("{words}{}", if conflict.rules.is_empty() { "" } else { rules.trim_end() });
            remarks.extend(self.clues(&conflict.clues, DiagnosticSeverity::ERROR, &message));
            remarks.extend(self.all(conflict.contradiction.as_slice()));
        }
        if let (Some(spare), Some(note)) = (&check.redundant, &check.note) {
            let faded = |clue| Diagnostic { tags: Some(vec![DiagnosticTag::UNNECESSARY]), ..clue };
            remarks.extend(self.clues(spare, DiagnosticSeverity::HINT, &note.message).into_iter().map(faded));
        }
        remarks.push(head);
        remarks
    }

    fn clues(&self, clues: &[Place], severity: DiagnosticSeverity, message: &str) -> Vec<Diagnostic> {
        clues.iter().take(MOST_MARKED).map(|clue| self.at(Some(&clue.range), severity, message)).collect()
    }
}
