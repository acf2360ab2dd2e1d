//! `puzc explain`.

use std::num::NonZeroUsize;

use puzc::{Explanation, Progress, Step, Technique};

use super::arguments::Explain;
use super::batch::{Output, Run};
use super::code::{Code, Result};
use super::report::Report;
use super::setter::{noun, plural};
use super::tally::Listing;

pub(super) fn explain(run: Run, Explain { input, most }: Explain) -> Result<Code> {
    run.each_puzzle(input.into(), Output::Text, move |job, puzzle| {
        let report = Report::new(job, Listing::JsonOnly);
        let print_step = |progress: Progress| match progress {
            Progress::Deduced { step, number, .. } if !job.heading.is_json() => {
                job.outlet.print(format!("{number}. {}.\n", step.text));
            }
            _ => report.note_refutation(progress),
        };
        let explanation =
            report.follow_with(print_step, |options| puzzle.explain(most.map(NonZeroUsize::get), options));
        report.conclude_conflict(explanation.conflict.as_ref());
        if !job.heading.is_json() {
            report.conclude(&summary(&explanation, job.heading.is_styled()).unwrap_or_default());
        }
        Ok(report.finish_with(&explanation.solved.verdict, &explanation))
    })
}

/// What follows the steps, if they say all that is forced.
fn summary(explanation: &Explanation, styled: bool) -> Option<String> {
    let difficulty = explanation.difficulty?;
    let steps = explanation.steps.as_deref()?;
    let noun = noun(&explanation.solved.verdict);
    let outcome = match &explanation.solved.solutions[..] {
        [only] => only.text(styled) + "\n",
        _ if steps.is_empty() => format!("Nothing is forced: there is more than one {noun}.\n"),
        _ => format!("Nothing more is forced: there is more than one {noun}.\n"),
    };
    if steps.is_empty() {
        return Some(outcome);
    }
    let total = plural(steps.len(), "step");
    Some(format!("\n{outcome}Difficulty: {difficulty}. {} {total}: {}.\n", steps.len(), counts(steps)))
}

/// How many steps there are of each technique, from the easiest.
fn counts(steps: &[Step]) -> String {
    let mut techniques: Vec<Technique> = steps.iter().map(|step| step.technique).collect();
    techniques.sort_unstable();
    let runs = techniques.chunk_by(|a, b| a == b);
    runs.map(|run| format!("{} {}", run.len(), words(run[0]))).collect::<Vec<_>>().join(", ")
}

fn words(technique: Technique) -> &'static str {
    match technique {
        Technique::Single => "by singles",
        Technique::OneRule => "from one rule",
        Technique::TwoRules => "from two rules",
        Technique::Group => "from a group of rules",
        Technique::Search => "by search",
        _ => "by other means",
    }
}
