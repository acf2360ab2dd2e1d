//! `puzc generate`.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use puzc::{Conflict, ErrorKind, Generated, Generation, Options, Progress, Recipe, Solution, Verdict, inert};
use serde::Serialize;

use super::arguments::{Generate, Inputs};
use super::batch::{Output, Run};
use super::code::{Code, Result, refusal};
use super::files;
use super::job::Job;
use super::report::Report;
use super::setter::{NO_SOLUTION, conflict_text};
use super::tally::Listing;

pub(super) fn generate(run: Run, options: Generate) -> Result<Code> {
    let mut recipe = Recipe::default();
    recipe.most = options.most.map(NonZeroUsize::get);
    recipe.seed = options.seed;
    recipe.symmetry = options.symmetry.into();
    recipe.difficulty = options.difficulty.map(Into::into);
    recipe.one_line = run.common.one_line;
    recipe.addends = options.addends.into();
    recipe.products = options.products;
    if let Some(path) = options.words {
        if !run.common.definitions.is_empty() {
            return Err(refusal("`-D` replaces a `let`, and a list of words has none"));
        }
        return run.single_task(path.display().to_string(), move |job| from_words(job, &path, &recipe));
    }
    let genre = options.genre;
    let sizes = options.size.map_or_else(|| usual_sizes(genre.as_deref()), |size| vec![size]);
    if let (Some(genre), None, None) = (genre.clone(), &options.file, &options.text) {
        return run.single_task(genre.clone(), move |job| {
            from_rules(job, &recipe, |options| {
                first_possible(&sizes, |(width, height)| puzc::generate_genre(&genre, height, width, &recipe, options))
            })
        });
    }
    let (width, height) = sizes[0];
    let inputs = Inputs { files: options.file.into_iter().collect(), text: options.text };
    run.each_draft(inputs, Output::Text, move |job, draft| {
        job.outlet.warn_all(&draft.diagnostics());
        from_rules(job, &recipe, |options| match &genre {
            Some(genre) => draft.generate_genre(genre, height, width, &recipe, options),
            None => draft.generate(&recipe, options),
        })
    })
}

/// Widths and heights. Some genres need an even size, a large one or a small one.
fn usual_sizes(genre: Option<&str>) -> Vec<(usize, usize)> {
    match genre {
        Some("sudoku" | "solo" | "killer" | "jigsaw") => vec![(9, 9)],
        Some("multiplication") => vec![(3, 2)],
        Some("division") => vec![(5, 2)],
        _ => vec![(7, 7), (6, 6), (9, 9), (5, 5)],
    }
}

/// The outcome at the first size that is not refused. If all are, the first refusal.
fn first_possible(
    sizes: &[(usize, usize)],
    generate: impl Fn((usize, usize)) -> Result<Generation>,
) -> Result<Generation> {
    let is_refused = |outcome: &Result<Generation>| {
        let error = match outcome {
            Ok(made) if made.puzzles.is_empty() => made.failure.as_ref().and_then(|verdict| verdict.error.as_ref()),
            Ok(_) => None,
            Err(error) => Some(error),
        };
        error.is_some_and(|error| error.kind() == ErrorKind::Input)
    };
    let first = generate(sizes[0]);
    if !is_refused(&first) {
        return first;
    }
    sizes[1..].iter().copied().map(generate).find(|outcome| !is_refused(outcome)).unwrap_or(first)
}

fn from_rules(job: &Job, recipe: &Recipe, generate: impl FnOnce(&Options) -> Result<Generation>) -> Result<Code> {
    let made = AtomicUsize::new(0);
    let show_made = |made: usize| job.outlet.progress(format!("{made} of {} puzzles made", recipe.most.unwrap_or(1)));
    let listener = |progress: Progress| match progress {
        Progress::Searched { verdict, .. } if verdict.count != 0 => show_made(0),
        Progress::Searched { .. } => job.outlet.progress("looking for the clues that clash".into()),
        Progress::Warned { warning, .. } => job.outlet.warn(warning),
        Progress::Made { puzzle, number, .. } => {
            print(job, puzzle, (number > 1 || !job.heading.is_alone) && !puzzle.is_line);
            made.store(number, Ordering::Relaxed);
            show_made(number);
        }
        Progress::DraftsTried { count, .. } => {
            let (made, wanted) = (made.load(Ordering::Relaxed), recipe.most.unwrap_or(1));
            job.outlet.progress(format!("{made} of {wanted} puzzles made, {count} boards tried"));
        }
        _ => {}
    };
    Ok(finish(job, &generate(&job.options.clone().progress(&listener))?))
}

fn from_words(job: &Job, path: &Path, recipe: &Recipe) -> Result<Code> {
    let listener = |progress: Progress| match progress {
        // Without `-n` the output is a list to choose from.
        Progress::Made { puzzle, number, .. } => {
            print(job, puzzle, number > 1 && recipe.most.is_some() && !recipe.one_line);
        }
        Progress::WordsTried { tried, total, .. } => {
            job.outlet.progress(format!("{tried} of {total} words tried as the total"));
        }
        _ => {}
    };
    let options = job.options.clone().progress(&listener);
    Ok(finish(job, &puzc::generate_sums(&job.heading.file, files::open(path)?, recipe, &options)))
}

fn print(job: &Job, made: &Generated, is_set_apart: bool) {
    if job.heading.is_json() {
        return job.outlet.print(job.heading.record(made));
    }
    // Tabs stay, since they may line up a layout.
    let line = |line: &str| line.split('\t').map(inert).collect::<Vec<_>>().join("\t") + "\n";
    let lines = is_set_apart.then_some(Generated::SEPARATOR).into_iter().chain(made.puzzle.lines());
    job.outlet.print(lines.map(line).collect::<String>());
}

/// Says why there are no more puzzles. Standard output is for puzzles, so a text goes to standard error.
fn finish(job: &Job, generation: &Generation) -> Code {
    #[derive(Serialize)]
    struct Failure<'a> {
        solutions: [Solution; 0],
        #[serde(flatten)]
        verdict: &'a Verdict,
        #[serde(flatten)]
        conflict: &'a Option<Conflict>,
    }
    if let Some(warning) = &generation.shortfall {
        job.outlet.show(warning);
    }
    let Some(verdict) = &generation.failure else {
        return if generation.puzzles.is_empty() { Code::NoSolution } else { Code::Success };
    };
    if let Some(conflict) = &generation.conflict {
        if let Some(note) = &conflict.contradiction {
            job.outlet.show(note);
        }
        if !job.heading.is_json() {
            job.outlet.say(&format!("{NO_SOLUTION}{}", conflict_text(conflict, job.heading.is_styled())));
        }
    }
    let report = Report::new(job, Listing::JsonOnly);
    report.conclude("");
    report.finish_with(verdict, &Failure { solutions: [], verdict, conflict: &generation.conflict })
}
