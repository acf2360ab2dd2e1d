//! `puzc candidates`.

use puzc::{PencilMarks, Verdict};

use super::arguments::Input;
use super::batch::{Output, Run};
use super::code::{Code, Result};
use super::report::Report;
use super::setter::noun;
use super::tally::Listing;

pub(super) fn candidates(run: Run, input: Input) -> Result<Code> {
    run.each_puzzle(input.into(), Output::Text, |job, puzzle| {
        let report = Report::new(job, Listing::JsonOnly);
        let candidates = report.follow(|options| puzzle.candidates(options));
        let verdict = &candidates.solved.verdict;
        if let Some(marks) = &candidates.marks
            && verdict.count != 0
            && !job.heading.is_json()
        {
            report.conclude(&format!("{}\n{}\n", marks.text(job.heading.is_styled()), summary(marks, verdict)));
        }
        Ok(report.finish_with(verdict, &candidates))
    })
}

fn summary(marks: &PencilMarks, verdict: &Verdict) -> String {
    if verdict.error.is_some() {
        "Incomplete: each of these values is possible, and others may be.".into()
    } else if marks.settled() == marks.entries() {
        format!("The only {}.", noun(verdict))
    } else {
        format!("More than one {}: {} of {} values are settled.", noun(verdict), marks.settled(), marks.entries())
    }
}
