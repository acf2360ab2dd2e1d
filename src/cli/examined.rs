//! The first part of each of a setter's commands: are there none, one or several solutions, and if none, why?

use super::Code;
use super::batch::Job;
use super::report::{Format, Outcome, Report};
use super::solve::{Wanted, list};
use crate::analyse::Conflict;
use crate::error::Result;
use crate::instance::Instance;
use crate::render::{json, why_no_solution};
use crate::snippet::{self, Level, Underline};
use crate::source::{FileId, Span};

/// Of a longer list in a text, the rest is only counted.
const MOST_LISTED: usize = 30;

/// A puzzle whose first two solutions have been looked for. With an objective, only the best are solutions.
pub(super) struct Examined<'a> {
    pub job: &'a Job<'a>,
    pub instance: Instance,
    pub solutions: Vec<Vec<i64>>,
    pub report: Report,
    outcome: Outcome,
}

impl<'a> Examined<'a> {
    /// If the search is stopped, `solutions` is empty, and `finish` reports what was found.
    pub fn new(job: &'a Job<'a>, mut report: Report) -> Result<Examined<'a>> {
        let (instance, mut kept) = (job.compile()?, Some(Vec::new()));
        let outcome = list(job, &instance, Wanted::UpTo(2), &mut report, &mut kept);
        let solutions = kept.filter(|_| outcome.is_ok()).unwrap_or_default();
        Ok(Examined { job, instance: instance.for_analysis(solutions.first()), solutions, report, outcome })
    }

    /// Lets `go_on` add to the report unless the search was stopped, and ends the report.
    pub fn finish(&mut self, go_on: impl FnOnce(&mut Self) -> Result<()>) -> Code {
        let outcome = self.outcome.clone().and_then(|is_complete| go_on(self).map(|()| is_complete));
        self.report.clone().finish(self.job.outlet, &outcome.map_err(|error| error.in_sources(&self.instance.sources)))
    }

    pub fn is_styled(&self) -> bool {
        self.job.heading.format == Format::Text { styled: true }
    }

    /// What one solution is called.
    pub fn noun(&self) -> &'static str {
        if self.report.objective.is_some() { "best solution" } else { "solution" }
    }

    /// Adds to the last words of the text. They are printed even if the work that follows is cut short.
    pub fn conclude(&mut self, words: &str) {
        self.report.conclusion.get_or_insert_default().push_str(words);
        self.job.outlet.print_then("", Some(self.report.ending()));
    }

    /// Reports why there is no solution.
    pub fn conflict(&mut self) -> Result<()> {
        self.conclude("No solution.\n");
        self.job.outlet.progress("looking for the clues that clash".into());
        let Conflict { places, rules, has_clues } = Conflict::find(&self.instance, &self.job.settings)?;
        let title = match places.len() {
            _ if !has_clues => "the standing rules cannot all hold".into(),
            1 => "this cannot hold".into(),
            count => format!("these {count} clues clash, and no fewer of them do"),
        };
        self.show_places("conflict", &title, &places);
        self.add_names("rules", &rules);
        if !rules.is_empty() {
            self.conclude(&format!("The {} broken:\n{}", plural(rules.len(), "rule"), itemised(&rules)));
        }
        self.job.outlet.say(&(!has_clues).then(|| why_no_solution(&self.instance)).flatten().unwrap_or_default());
        Ok(())
    }

    pub fn add_names(&mut self, key: &str, names: &[String]) {
        self.report.more_json += &format!(",\"{key}\":");
        json::list(&mut self.report.more_json, names, |out, name| *out += &json::string(name));
    }

    /// Lists places in the JSON, and underlines them in the text.
    pub fn show_places(&mut self, key: &str, title: &str, places: &[Span]) {
        let sources = &self.instance.sources;
        self.report.more_json += &format!(",\"{key}\":");
        json::list(&mut self.report.more_json, places, |out, &span| {
            let ((line, column), text) = (sources.position(span), json::string(sources.text(span).trim()));
            *out += &format!("{{\"line\":{line},\"column\":{column},\"text\":{text}");
            if span.file != FileId::MAIN {
                *out += &format!(",\"file\":{}", json::string(&sources.get(span.file).label.name));
            }
            *out += "}";
        });
        if !places.is_empty() && self.job.heading.format != Format::Json {
            let underlines: Vec<_> = places.iter().map(|&span| Underline { span, primary: true, label: "" }).collect();
            let note = snippet::render(Level::Note, title, Some(sources), &underlines, None);
            let note = if self.is_styled() { note } else { anstream::adapter::strip_str(&note).to_string() };
            self.conclude(&format!("\n{note}"));
        }
    }
}

pub(super) fn plural(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn itemised(items: &[String]) -> String {
    let rest = (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    items.iter().take(MOST_LISTED).chain(&rest).map(|item| format!("  {item}\n")).collect()
}
