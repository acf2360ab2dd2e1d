//! `puzc check`, and the first part of every other setter's command: are there none, one or several solutions?

use super::Code;
use super::arguments::Inputs;
use super::batch::{Job, Output, Run};
use super::report::{Format, Outcome, Report};
use super::solve::{Wanted, list};
use crate::analyse::{Conflict, Entry, redundant_clues};
use crate::error::Result;
use crate::instance::Instance;
use crate::render::{json, pencil, why_no_solution};
use crate::snippet::{self, Level, Underline};
use crate::source::Span;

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
            _ if !has_clues => "the rules cannot all hold, whatever the clues".into(),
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

    fn redundancy(&mut self) -> Result<()> {
        self.conclude(&format!("The only {}.\n", self.noun()));
        let (job, mut redundant) = (self.job, Vec::new());
        let progress = |tried, all| job.outlet.progress(format!("{tried} of {all} clues tried"));
        let outcome = redundant_clues(&self.instance, &self.solutions[0], &job.settings, &mut redundant, progress);
        let title = match redundant.len() {
            1 => "this clue could go".into(),
            count => format!("any one of these {count} clues could go"),
        };
        self.show_places("redundant", &title, &redundant);
        match outcome {
            Err(_) => self.conclude("Incomplete: not every clue was tried.\n"),
            Ok(()) if redundant.is_empty() => self.conclude("No clue could go.\n"),
            Ok(()) => {}
        }
        outcome
    }

    fn differences(&mut self) {
        let model = self.instance.model();
        let (mut names, mut lines, mut texts) = (Vec::new(), Vec::new(), Vec::new());
        for entry in Entry::all(model) {
            let [first, second] = [0, 1].map(|at| entry.value(model, &self.solutions[at]));
            texts.push((entry.node(), if first == second { "·".into() } else { format!("{first}/{second}") }));
            if first != second {
                lines.push(format!("{} is {first}, then {second}", entry.label()));
                names.push(entry.name());
            }
        }
        let shown = pencil::pictures(&self.instance, &texts.into_iter().collect(), false)
            .map_or_else(|| itemised(&lines), |pictures| pictures + "\n");
        self.add_names("differences", &names);
        let places = plural(names.len(), "place");
        self.conclude(&format!(
            "\nMore than one {}. These two differ in {} {places}:\n{shown}",
            self.noun(),
            names.len()
        ));
    }

    fn add_names(&mut self, key: &str, names: &[String]) {
        self.report.more_json += &format!(",\"{key}\":");
        json::list(&mut self.report.more_json, names, |out, name| *out += &json::string(name));
    }

    /// Lists places in the JSON, and underlines them in the text.
    fn show_places(&mut self, key: &str, title: &str, places: &[Span]) {
        let sources = &self.instance.sources;
        self.report.more_json += &format!(",\"{key}\":");
        json::list(&mut self.report.more_json, places, |out, &span| {
            let ((line, column), text) = (sources.position(span), json::string(sources.text(span).trim()));
            *out += &format!("{{\"line\":{line},\"column\":{column},\"text\":{text}}}");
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

fn itemised(items: &[String]) -> String {
    let rest = (items.len() > MOST_LISTED).then(|| format!("and {} more", items.len() - MOST_LISTED));
    items.iter().take(MOST_LISTED).chain(&rest).map(|item| format!("  {item}\n")).collect()
}

pub(super) fn check(run: Run, inputs: Inputs) -> Result<Code> {
    run.each_puzzle(inputs, Output::Solution, |job| {
        let mut examined = Examined::new(job, Report::new(&job.heading))?;
        let code = examined.finish(|examined| match examined.solutions.len() {
            _ if job.heading.format == Format::Line => Ok(()),
            0 => examined.conflict(),
            1 => examined.redundancy(),
            _ => {
                examined.differences();
                Ok(())
            }
        });
        Ok(if examined.solutions.len() > 1 { Code::NoSolution } else { code })
    })
}
