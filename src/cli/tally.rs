//! What has been printed of one puzzle's answer, and so how that answer must end in each format.

use puzc::{Count, Diagnostic, ErrorKind, Solution, Status, Value, Verdict};
use serde::Serialize;

use super::heading::{Format, Heading};
use super::json;
use super::outlet::{Ending, LastWords};

/// How a command shows the solutions that it finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listing {
    /// Each as it comes. The one-line format shows only the first.
    Verdict,
    /// Each as it comes.
    All,
    /// In a text as they come, and in JSON with the rest of the answer.
    Examined,
    /// In JSON alone, with the rest of the answer.
    JsonOnly,
}

#[derive(Clone)]
pub(super) struct Tally {
    heading: Heading,
    listing: Listing,
    found: u64,
    /// The solutions that wait for the rest of a JSON object.
    kept: Vec<Solution>,
    /// The last solution as one line. It is held back, since its status depends on what follows.
    held: Option<String>,
    /// The text of the last solution.
    printed: String,
    /// From `count`, which is told of no solutions.
    pub counted: Option<Count>,
    /// While an objective is being improved.
    pub best: Option<Solution>,
    pub objective: Option<Value>,
    /// The last words of a text, in place of the usual verdict.
    pub conclusion: Option<String>,
}

impl Tally {
    pub fn new(heading: &Heading, listing: Listing) -> Tally {
        Tally {
            heading: heading.clone(),
            listing,
            found: 0,
            kept: Vec::new(),
            held: None,
            printed: String::new(),
            counted: None,
            best: None,
            objective: None,
            conclusion: None,
        }
    }

    pub fn found(&self) -> u64 {
        self.found
    }

    fn is_streamed(&self) -> bool {
        matches!(self.listing, Listing::Verdict | Listing::All)
    }

    /// Takes note of a solution, and returns what to print for it.
    pub fn add(&mut self, solution: &Solution) -> String {
        self.found += 1;
        self.best = None;
        let Heading { file, line, format, counts, .. } = &self.heading;
        match *format {
            _ if *counts => String::new(),
            Format::Json if !self.is_streamed() => {
                self.kept.push(solution.clone());
                String::new()
            }
            Format::Json if self.found == 1 => json::before_solutions(file, *line) + &json::text(solution),
            Format::Json => format!(",{}", json::text(solution)),
            _ if self.listing == Listing::JsonOnly => String::new(),
            Format::Text { styled } => self.numbered(solution.text(styled)),
            Format::Line | Format::Number if self.held.is_some() && self.listing != Listing::All => String::new(),
            Format::Line | Format::Number => match self.held.replace(solution.one_line()) {
                Some(earlier) => earlier + "\tmultiple\n",
                None => String::new(),
            },
        }
    }

    fn numbered(&mut self, text: String) -> String {
        let heading = match self.found {
            1 => String::new(),
            found if text == self.printed => format!("\nSolution {found}, which differs only in what is not shown:\n"),
            found => format!("\nSolution {found}:\n"),
        };
        self.printed = text;
        format!("{heading}{}\n", self.printed)
    }

    /// How the answer ends if its worker is heard from no more.
    pub fn ending(&self) -> Ending {
        let tally = self.clone();
        Box::new(move |mut verdict: Verdict| {
            let found = tally.found + u64::from(tally.best.is_some());
            verdict.count = tally.counted.clone().unwrap_or(found.into());
            verdict.objective = tally.objective.clone();
            tally.end(&verdict)
        })
    }

    pub fn end(mut self, verdict: &Verdict) -> LastWords {
        let best = self.best.take().filter(|_| verdict.error.is_some());
        let mut results = best.map(|best| self.add(&best)).unwrap_or_default();
        let is_alone = self.heading.is_alone;
        results += &match self.heading.format {
            Format::Json => self.closing_json(verdict),
            Format::Text { .. } => self.closing_text(verdict) + if is_alone { "" } else { "\n" },
            Format::Line => format!("{}\t{}\n", self.held.as_deref().unwrap_or("-"), verdict.status),
            Format::Number if verdict.error.is_none() => format!("{}\n", verdict.count),
            Format::Number if is_alone => String::new(),
            // Among several puzzles each keeps its line, so that no count is taken for another's.
            Format::Number => "-\n".into(),
        };
        LastWords { results, errors: self.errors(verdict) }
    }

    fn closing_json(&self, verdict: &Verdict) -> String {
        #[derive(Serialize)]
        struct Listed<'a> {
            solutions: &'a [Solution],
            #[serde(flatten)]
            verdict: &'a Verdict,
        }
        if self.heading.counts {
            self.heading.record(verdict)
        } else if self.is_streamed() && self.found > 0 {
            json::after_solutions(verdict)
        } else {
            self.heading.record(&Listed { solutions: &self.kept, verdict })
        }
    }

    fn closing_text(&self, verdict: &Verdict) -> String {
        let Verdict { status, count, complete, objective, error, .. } = verdict;
        if let Some(conclusion) = &self.conclusion {
            return conclusion.clone();
        }
        if error.is_some() {
            return match objective {
                _ if self.listing == Listing::JsonOnly || *count == 0 => String::new(),
                Some(_) => "Incomplete: there may be better solutions, or others as good.\n".into(),
                None => format!("Incomplete: {count} found, and there may be more.\n"),
            };
        }
        match (status, complete) {
            (Status::None, _) => "No solution.\n".into(),
            (Status::Optimal, true) if *count == 1 => "Proved best, and the only best solution.\n".into(),
            (Status::Optimal, true) => format!("Proved best. There are {count} best solutions.\n"),
            (Status::Optimal, false) => "Proved best. `--all` lists any others that are as good.\n".into(),
            (Status::Unique, _) => "The only solution.\n".into(),
            (Status::Solved, _) => "A solution. There may be others.\n".into(),
            (_, true) => format!("{count} solutions in all.\n"),
            (_, false) => "More than one solution. `--all` lists them, and `count` counts them.\n".into(),
        }
    }

    /// An undecided search has no place to point at, so its message says which puzzle it was.
    pub fn errors(&self, verdict: &Verdict) -> Vec<Diagnostic> {
        let Some(error) = &verdict.error else { return Vec::new() };
        if error.kind() != ErrorKind::Undecided {
            return error.diagnostics();
        }
        let Heading { file, line, counts, is_alone, .. } = &self.heading;
        let mut message = error.message().to_owned();
        if !is_alone {
            message = format!("{file}:{line}: {message}");
        }
        if *counts && verdict.count != 0 {
            message += &format!(", with {} counted", verdict.count);
        }
        let mut diagnostic = Diagnostic::new(puzc::Severity::Error, message);
        diagnostic.help = error.help_text().map(String::from);
        vec![diagnostic]
    }
}
