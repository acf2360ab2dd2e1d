//! `puzc explain`.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use indexmap::IndexMap;
use puzc::{Explanation, Progress, Step, Technique};

use super::arguments::Explain;
use super::batch::{Output, Run};
use super::boards::{self, Illustrated};
use super::code::{Code, Result};
use super::marks::{self, MarksFile};
use super::report::Report;
use super::setter::{noun, plural};
use super::tally::Listing;

/// A step with more characters than this is printed with one part a line.
const LONGEST_LINE: usize = 200;

pub(super) fn explain(mut run: Run, Explain { input, most, board, svg, marks }: Explain) -> Result<Code> {
    let marks = MarksFile::open(marks, &input, &mut run)?;
    // The files of several puzzles would have the same names.
    let output = if svg.is_some() { Output::Document } else { Output::Text };
    run.each_puzzle(input.into(), output, move |job, puzzle| {
        let marks = marks.read(job, puzzle)?;
        svg.as_deref().map_or(Ok(()), boards::make_folder)?;
        let unwritten = OnceLock::new();
        let report = Report::new(job, Listing::JsonOnly);
        let print_step = |progress: Progress| match progress {
            Progress::Deduced { step, number, .. } => {
                if !job.heading.is_json() {
                    job.outlet.print(step_text(step, number, board, job.heading.is_styled()));
                }
                if let Some(folder) = svg.as_deref().filter(|_| unwritten.get().is_none())
                    && let Err(error) = boards::write_step(job, puzzle, folder, step, number)
                {
                    unwritten.get_or_init(|| error);
                }
            }
            _ => report.note_refutation(progress),
        };
        let explanation = report.follow_with(print_step, |options| {
            marks::explain(puzzle, marks.as_ref(), most.map(NonZeroUsize::get), options)
        });
        if let Some(error) = unwritten.into_inner() {
            return Err(error);
        }
        report.conclude_conflict(explanation.conflict.as_ref());
        let code = marks::code(&explanation.mistakes);
        if !job.heading.is_json() {
            report.conclude(&marks::mistakes_text(&explanation.mistakes));
            report.conclude(&summary(&explanation, job.heading.is_styled()).unwrap_or_default());
        } else if board {
            let illustrated = job.outlet.undisturbed(|| Illustrated::of(explanation))?;
            return Ok(report.finish_with(&illustrated.explanation.solved.verdict, &illustrated).max(code));
        }
        Ok(report.finish_with(&explanation.solved.verdict, &explanation).max(code))
    })
}

fn step_text(step: &Step, number: usize, with_board: bool, styled: bool) -> String {
    let label = format!("{number}. ");
    let indent = " ".repeat(label.len());
    let is_long = step.text.chars().count() > LONGEST_LINE;
    let sentence = if is_long { step.text.replace("; ", &format!(";\n{indent}  ")) } else { step.text.clone() };
    if !with_board {
        return format!("{label}{sentence}.\n");
    }
    let gap = if number > 1 { "\n" } else { "" };
    format!("{gap}{label}{sentence}.\n\n{}\n", step.board(styled))
}

/// What follows the steps, if they say all that is forced.
fn summary(explanation: &Explanation, styled: bool) -> Option<String> {
    let difficulty = explanation.difficulty?;
    let rating = explanation.rating?;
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
    Some(format!(
        "\n{outcome}Difficulty: {difficulty}, rating {rating:.2}. {} {total}: {}.\n",
        steps.len(),
        counts(steps)
    ))
}

/// How many steps there are of each kind: the simplest technique first, and then in the order of their first use.
fn counts(steps: &[Step]) -> String {
    let mut steps: Vec<&Step> = steps.iter().collect();
    steps.sort_by_key(|step| step.technique);
    let mut counts: IndexMap<String, usize> = IndexMap::new();
    for step in steps {
        let kind = match step.pattern {
            Some(pattern) if step.technique != Technique::Single => format!("by {pattern}"),
            _ => words(step.technique).into(),
        };
        *counts.entry(kind).or_default() += 1;
    }
    counts.iter().map(|(kind, count)| format!("{count} {kind}")).collect::<Vec<_>>().join(", ")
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
