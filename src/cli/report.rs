//! The answer for one puzzle in each format: its solutions as they come, then its status.

use std::sync::Arc;

use super::Code;
use super::outlet::{Ending, Outlet};
use crate::error::{Error, ErrorKind};
use crate::render::{View, json};
use crate::snippet::Level;
use crate::source::inert;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Text {
        styled: bool,
    },
    /// A solution, a tab and the status.
    Line,
    Number,
}

/// Which puzzle an answer is for, and how it is written.
#[derive(Clone)]
pub(super) struct Heading {
    pub file: Arc<str>,
    pub line: usize,
    pub format: Format,
    /// Whether solutions are counted and not shown.
    pub counts: bool,
    pub is_alone: bool,
    /// Whether standard error is a terminal.
    pub has_terminal: bool,
}

impl Heading {
    /// What sets a puzzle's text apart from the one before.
    pub fn title(&self, in_batch: bool) -> String {
        match self.format {
            Format::Text { .. } if in_batch => format!("# {}:{}\n", inert(&self.file), self.line),
            Format::Text { .. } if !self.is_alone => format!("# {}\n", inert(&self.file)),
            _ => String::new(),
        }
    }

    /// The start of the puzzle's JSON object.
    pub fn json(&self) -> String {
        format!("{{\"file\":{},\"line\":{}", json::string(&self.file), self.line)
    }

    /// How the output ends if the puzzle is cut short before anything is found.
    pub fn ending(&self) -> Ending {
        Report::new(self).ending()
    }

    /// Answers with an error, where nothing has been found.
    pub fn fail(&self, outlet: &Outlet, error: &Error) -> Code {
        Report::new(self).finish(outlet, &Err(error.clone()))
    }
}

/// How a search ended: whether every solution was found, or what stopped it.
pub(super) type Outcome = Result<bool, Error>;

#[derive(Clone)]
pub(super) struct Report {
    heading: Heading,
    count: u64,
    /// Whether the start of the JSON object has been printed.
    is_open: bool,
    /// The last solution, rendered. It is held back where how it is printed depends on what follows.
    held: Option<String>,
    pub objective: Option<String>,
    /// Further members of the JSON object, each after its comma.
    pub more_json: String,
    /// The last words of a text, in place of the usual verdict.
    pub conclusion: Option<String>,
    /// Whether solutions are left out.
    is_terse: bool,
    /// Whether more than one solution was asked for. If not, the one-line format shows only the first.
    pub lists: bool,
}

impl Report {
    pub fn new(heading: &Heading) -> Report {
        Report {
            heading: heading.clone(),
            lists: false,
            count: 0,
            is_open: false,
            held: None,
            objective: None,
            more_json: String::new(),
            conclusion: None,
            is_terse: false,
        }
    }

    /// A report that shows no solution.
    pub fn silent(heading: &Heading) -> Report {
        Report { is_terse: true, ..Report::new(heading) }
    }

    /// A report whose solutions appear in JSON alone.
    pub fn without_text(heading: &Heading) -> Report {
        Report { is_terse: heading.format != Format::Json, ..Report::new(heading) }
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    fn render(&self, view: &View) -> String {
        match self.heading.format {
            Format::Json => view.json(),
            Format::Text { styled } => view.text(styled),
            Format::Line | Format::Number => view.one_line(),
        }
    }

    pub fn ending(&self) -> Ending {
        let report = self.clone();
        Box::new(move || report.last_words(&Err(Error::interrupted())))
    }

    /// Counts a solution. `view` is not called if it is only counted.
    pub fn found<'a>(&mut self, outlet: &Outlet, view: impl FnOnce() -> View<'a>) {
        self.count += 1;
        let mut results = String::new();
        if !self.heading.counts && !self.is_terse {
            let rendered = self.render(&view());
            results = match self.heading.format {
                Format::Json if std::mem::replace(&mut self.is_open, true) => format!(",{rendered}"),
                Format::Json => format!("{},\"solutions\":[{rendered}", self.heading.json()),
                Format::Text { .. } if self.count > 1 => format!("\nSolution {}:\n{rendered}\n", self.count),
                Format::Text { .. } => rendered + "\n",
                _ if self.held.is_some() && !self.lists => String::new(),
                _ => self.held.replace(rendered).map(|earlier| earlier + "\tmultiple\n").unwrap_or_default(),
            };
        }
        outlet.print_then(&results, Some(self.ending()));
    }

    /// How the output ends if the search stops while this is the best solution found.
    pub fn ending_with_best(&self, view: &View) -> Ending {
        let (mut report, outlet) = (self.clone(), Outlet::default());
        report.found(&outlet, || view.clone());
        let shown = String::from_utf8_lossy(&outlet.cut_short().results).into_owned();
        let messages = report.last_words(&Err(Error::interrupted())).1;
        Box::new(move || (shown, messages))
    }

    fn status(&self, outcome: &Outcome) -> &'static str {
        match (outcome, self.count) {
            (Err(error), _) if error.kind() == ErrorKind::Undecided => "unknown",
            (Err(_), _) => "error",
            (Ok(_), 0) => "none",
            (Ok(_), _) if self.objective.is_some() => "optimal",
            (Ok(true), 1) => "unique",
            (Ok(false), 1) => "solved",
            (Ok(_), _) => "multiple",
        }
    }

    fn verdict(&self, outcome: &Outcome) -> String {
        let count = self.count;
        match (outcome, count, self.objective.is_some()) {
            _ if let Some(conclusion) = &self.conclusion => conclusion.clone(),
            (Err(_), _, _) if self.is_terse => String::new(),
            (Err(_), 0, _) => String::new(),
            (Err(_), _, true) => "Incomplete: there may be better solutions, or others as good.\n".into(),
            (Err(_), _, false) => format!("Incomplete: {count} found, and there may be more.\n"),
            (Ok(_), 0, _) => "No solution.\n".into(),
            (Ok(true), 1, true) => "Proved best, and the only best solution.\n".into(),
            (Ok(true), _, true) => format!("Proved best. There are {count} best solutions.\n"),
            (Ok(false), _, true) => "Proved best. `--all` lists any others that are as good.\n".into(),
            (Ok(true), 1, false) => "The only solution.\n".into(),
            (Ok(true), _, false) => format!("{count} solutions in all.\n"),
            (Ok(false), 1, false) => "A solution. There may be others.\n".into(),
            (Ok(false), _, false) => "More than one solution. `--all` lists them, and `count` counts them.\n".into(),
        }
    }

    fn closing_json(&self, outcome: &Outcome) -> String {
        let mut json = if self.is_open { "]".into() } else { self.heading.json() };
        if !self.is_open && !self.heading.counts {
            json += ",\"solutions\":[]";
        }
        let complete = matches!(outcome, Ok(true));
        json += &format!(",\"status\":\"{}\",\"count\":{},\"complete\":{complete}", self.status(outcome), self.count);
        json.extend(self.objective.iter().map(|objective| format!(",\"objective\":{objective}")));
        if let Some(error) = outcome.as_ref().err().filter(|error| error.kind() != ErrorKind::Undecided) {
            let (line, column) = error.position().unwrap_or((self.heading.line, 1));
            json += &format!(
                ",\"error\":{{\"message\":{},\"line\":{line},\"column\":{column}}}",
                json::string(error.message())
            );
        }
        json + &self.more_json + "}\n"
    }

    /// The last of the results, and the messages.
    fn last_words(&self, outcome: &Outcome) -> (String, String) {
        let Heading { file, line, format, is_alone, .. } = &self.heading;
        let results = match format {
            Format::Json => self.closing_json(outcome),
            Format::Text { .. } => self.verdict(outcome) + if *is_alone { "" } else { "\n" },
            Format::Line => format!("{}\t{}\n", self.held.as_deref().unwrap_or("-"), self.status(outcome)),
            Format::Number if outcome.is_ok() => format!("{}\n", self.count),
            // Among several puzzles each keeps its line, so that no count is taken for another's.
            Format::Number => {
                if *is_alone {
                    String::new()
                } else {
                    "-\n".into()
                }
            }
        };
        let message = |error: &Error| match error.kind() {
            ErrorKind::Undecided => {
                let place = if *is_alone { String::new() } else { format!("{file}:{line}: ") };
                let so_far = if self.heading.counts && self.count > 0 {
                    format!(", with {} counted", self.count)
                } else {
                    String::new()
                };
                error.reworded(format!("{place}{}{so_far}", error.message())).styled(Level::Error)
            }
            _ => error.styled(Level::Error),
        };
        (results, outcome.as_ref().err().map(message).unwrap_or_default())
    }

    pub fn finish(self, outlet: &Outlet, outcome: &Outcome) -> Code {
        let (results, messages) = self.last_words(outcome);
        outlet.print_then(&results, None);
        outlet.say(&messages);
        match outcome {
            Ok(_) if self.count == 0 && !self.heading.counts => Code::NoSolution,
            Ok(_) => Code::Success,
            Err(error) => Code::of(error),
        }
    }
}
