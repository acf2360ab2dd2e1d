//! `puzc check`.

use puzc::{Check, Progress, Puzzle, Verdict, Wanted};

use super::arguments::Inputs;
use super::batch::{Output, Run};
use super::code::{Code, Result};
use super::heading::Format;
use super::job::Job;
use super::report::Report;
use super::setter::{itemised, note_text, noun, plural};
use super::tally::Listing;

pub(super) fn check(run: Run, inputs: Inputs) -> Result<Code> {
    run.each_puzzle(inputs, Output::Solution, |job, puzzle| Ok(answer(job, puzzle)))
}

fn answer(job: &Job, puzzle: &Puzzle) -> Code {
    let report = Report::new(job, Listing::Examined);
    // A line has no room for more than the status.
    if job.heading.format == Format::Line {
        let verdict = report.follow(|options| puzzle.solve(Wanted::UpTo(2), options)).verdict;
        return stricter(report.finish(&verdict), &verdict);
    }
    let note_verdict = |progress: Progress| match progress {
        Progress::Searched { verdict, .. } if verdict.count == 1 => {
            report.conclude(&format!("The only {}.\n", noun(verdict)));
        }
        _ => report.note_refutation(progress),
    };
    let check = report.follow_with(note_verdict, |options| puzzle.check(options));
    report.conclude_conflict(check.conflict.as_ref());
    if !job.heading.is_json()
        && let Some(text) = redundancy(&check, job.heading.is_styled()).or_else(|| differences(&check))
    {
        report.conclude(&text);
    }
    stricter(report.finish_with(&check.solved.verdict, &check), &check.solved.verdict)
}

/// For `check`, several solutions are as bad as none.
fn stricter(code: Code, verdict: &Verdict) -> Code {
    if code == Code::Success && verdict.count != 1 { Code::NoSolution } else { code }
}

fn redundancy(check: &Check, styled: bool) -> Option<String> {
    let last = match check.redundant.as_ref()? {
        _ if check.solved.verdict.error.is_some() => "Incomplete: not every clue was tried.\n",
        clues if clues.is_empty() => "No clue could go.\n",
        _ => "",
    };
    Some(note_text(check.note.as_ref(), styled) + last)
}

fn differences(check: &Check) -> Option<String> {
    let differences = check.differences.as_ref()?;
    let shown = match &check.picture {
        Some(picture) => format!("{picture}\n"),
        None => itemised(differences),
    };
    let noun = noun(&check.solved.verdict);
    let places = plural(differences.len(), "place");
    Some(format!("\nMore than one {noun}. These two differ in {} {places}:\n{shown}", differences.len()))
}
