//! `puzc check`.

use super::Code;
use super::arguments::Inputs;
use super::batch::{Output, Run};
use super::examined::{Examined, itemised, plural};
use super::report::{Format, Report};
use crate::analyse::{Entry, redundant_clues};
use crate::error::Result;
use crate::render::pencil;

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

impl Examined<'_> {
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
}
