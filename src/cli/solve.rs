//! `puzc solve` and `puzc count`.

use std::path::{Path, PathBuf};

use puzc::{Diagnostic, Puzzle, Severity, Solution, Status, Wanted};

use super::arguments::{Count, Solve};
use super::batch::{Output, Run};
use super::code::{Code, Result, fault, refusal};
use super::files;
use super::job::Job;
use super::report::Report;
use super::tally::Listing;

pub(super) fn solve(run: Run, Solve { inputs, all, most, proof }: Solve) -> Result<Code> {
    let wanted = match most {
        Some(most) => Wanted::UpTo(most.get()),
        None if all => Wanted::All,
        None => Wanted::Verdict,
    };
    if proof.as_deref() == Some(Path::new("-")) {
        return Err(refusal("`--proof` writes two files, so it needs a name and not `-`"));
    }
    let output = if proof.is_some() { Output::Document } else { Output::Solution };
    run.each_puzzle(inputs, output, move |job, puzzle| answer(job, puzzle, wanted, proof.as_deref()))
}

fn answer(job: &Job, puzzle: &Puzzle, wanted: Wanted, proof: Option<&Path>) -> Result<Code> {
    if let Some(proof) = proof {
        files::keep_inputs(proof, puzzle)?;
        files::keep_inputs(&formula_path(proof), puzzle)?;
    }
    let report = Report::new(job, if wanted == Wanted::Verdict { Listing::Verdict } else { Listing::All });
    let mut kept = Vec::new();
    let keep = |solution| kept.extend(proof.and(Some(solution)));
    let mut verdict = report.follow(|options| puzzle.solve_each(wanted, options, keep));
    if proof.is_some() && !verdict.complete && verdict.error.is_none() {
        let warning = Diagnostic::new(Severity::Warning, "no proof is written, since not every solution was listed")
            .with_help("with `--all`, the proof shows that the list is complete");
        job.outlet.warn(&warning);
        verdict.diagnostics.push(warning);
    }
    let code = report.finish(&verdict);
    if verdict.status == Status::None
        && let Some(note) = puzzle.contradiction()
    {
        job.outlet.show(&note);
    }
    if let Some(path) = proof.filter(|_| verdict.complete)
        && let Err(error) = write_proof(job, puzzle, &kept, path)
    {
        for diagnostic in error.diagnostics() {
            job.outlet.show(&diagnostic);
        }
        return Ok(Code::of(&error));
    }
    Ok(code)
}

pub(super) fn count(run: Run, Count { inputs, most }: Count) -> Result<Code> {
    run.each_puzzle(inputs, Output::Number, move |job, puzzle| {
        let report = Report::new(job, Listing::All);
        let verdict = report.follow(|options| puzzle.count_with(most.map(u64::from), options));
        Ok(report.finish(&verdict))
    })
}

fn formula_path(proof: &Path) -> PathBuf {
    let mut path = proof.as_os_str().to_owned();
    path.push(".cnf");
    path.into()
}

fn write_proof(job: &Job, puzzle: &Puzzle, solutions: &[Solution], path: &Path) -> Result<()> {
    let formula = puzzle.formula_without(solutions, &job.options)?;
    let beside = formula_path(path);
    job.outlet.undisturbed(|| {
        files::replace(path, |proof| {
            if !formula.refute(proof, &job.options)? {
                return Err(fault("the exported formula has a solution that the search did not find"));
            }
            files::replace(&beside, |out| formula.write(out).map_err(|error| files::unwritable(&beside, &error)))
        })
    })
}
