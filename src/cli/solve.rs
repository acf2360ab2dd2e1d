//! `puzc solve` and `puzc count`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::arguments::{Count, Solve};
use super::batch::{Job, Output, Run};
use super::printer::QUIET_FOR;
use super::report::{Outcome, Report};
use super::{Code, doubts, files};
use crate::error::{Error, Result};
use crate::export::Export;
use crate::instance::Instance;
use crate::render::{View, why_no_solution};
use crate::search;
use crate::snippet::Level;

/// How many solutions to look for.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    /// One, and a second to tell whether it is the only one.
    Verdict,
    UpTo(u64),
}

pub(super) fn solve(run: Run, options: Solve) -> Result<Code> {
    let wanted = options.most.map(u64::from).or(options.all.then_some(u64::MAX)).map_or(Wanted::Verdict, Wanted::UpTo);
    if options.proof.as_deref() == Some(Path::new("-")) {
        return Err(Error::input("`--proof` writes two files, so it needs a name and not `-`"));
    }
    let output = if options.proof.is_some() { Output::Document } else { Output::Solution };
    run.each_puzzle(options.inputs, output, move |job| {
        let (instance, mut report) = (job.compile()?, Report::new(&job.heading));
        let mut outputs = options.proof.iter().flat_map(|proof| [proof.clone(), formula_path(proof)]);
        outputs.try_for_each(|output| files::keep_inputs(&output, instance.sources.names().map(Path::new)))?;
        report.lists = matches!(wanted, Wanted::UpTo(_));
        let mut kept = options.proof.as_ref().map(|_| Vec::new());
        let outcome = list(job, &instance, wanted, &mut report, &mut kept);
        let is_refuted = report.count() == 0 && outcome.is_ok();
        let code = report.finish(job.outlet, &outcome);
        job.outlet.say(&is_refuted.then(|| why_no_solution(&instance)).flatten().unwrap_or_default());
        let proved = match (&options.proof, outcome) {
            (Some(path), Ok(true)) => write_proof(job, &instance, &kept.unwrap_or_default(), path),
            (Some(_), Ok(false)) => {
                let warning = Error::input("no proof is written, since not every solution was listed");
                job.outlet.say(
                    &warning.help("with `--all`, the proof shows that the list is complete").styled(Level::Warning),
                );
                Ok(())
            }
            _ => Ok(()),
        };
        proved.as_ref().err().inspect(|error| job.outlet.say(&error.styled(Level::Error)));
        Ok(proved.err().map_or(code, |error| Code::of(&error)))
    })
}

pub(super) fn count(run: Run, options: Count) -> Result<Code> {
    let wanted = Wanted::UpTo(options.most.map_or(u64::MAX, u64::from));
    run.each_puzzle(options.inputs, Output::Number, move |job| {
        let mut report = Report::new(&job.heading);
        job.outlet.print_then("", Some(report.ending()));
        let outcome = job.compile().and_then(|instance| list(job, &instance, wanted, &mut report, &mut None));
        Ok(report.finish(job.outlet, &outcome))
    })
}

/// Reports solutions until there are enough, and adds them to `kept` if that is a list.
pub(super) fn list(
    job: &Job,
    instance: &Instance,
    wanted: Wanted,
    report: &mut Report,
    kept: &mut Option<Vec<Vec<i64>>>,
) -> Outcome {
    const PROGRESS_EVERY: u64 = 64;
    let (started, mut best) = (Instant::now(), None);
    let objective = |view: &View| view.objective().map(ToString::to_string);
    let prepared = search::start(instance, &job.settings, &mut |values| {
        let view = View::new(instance, values);
        (report.objective, best) = (objective(&view), Some(values.to_vec()));
        job.outlet.print_then("", Some(report.ending_with_best(&view)));
        let progress = format!("best so far: {}", report.objective.as_deref().unwrap_or_default());
        if job.heading.has_terminal && started.elapsed() >= QUIET_FOR {
            job.outlet.say(&format!("{progress}\n"));
        }
        job.outlet.progress(progress);
        Ok(())
    });
    let mut solutions = prepared
        .inspect_err(|_| best.iter().for_each(|values| report.found(job.outlet, || View::new(instance, values))))?;
    let has_objective = instance.model().objective.is_some();
    let most = match wanted {
        Wanted::Verdict => {
            if has_objective {
                1
            } else {
                2
            }
        }
        Wanted::UpTo(most) => most,
    };
    let ran_out = solutions.each(most, |values| {
        if has_objective && report.objective.is_none() {
            report.objective = objective(&View::new(instance, &values));
        }
        report.found(job.outlet, || View::new(instance, &values));
        kept.iter_mut().for_each(|kept| kept.push(values.clone()));
        if job.heading.has_terminal
            && (report.count() < PROGRESS_EVERY || report.count().is_multiple_of(PROGRESS_EVERY))
        {
            job.outlet.progress(format!("{} found", report.count()));
        }
    })?;
    if ran_out || report.count() > 1 {
        doubts::settle(job, instance, report.count());
    }
    Ok(ran_out || (matches!(wanted, Wanted::Verdict) && has_objective && solutions.next()?.is_none()))
}

fn formula_path(proof: &Path) -> PathBuf {
    let mut path = proof.as_os_str().to_owned();
    path.push(".cnf");
    path.into()
}

fn write_proof(job: &Job, instance: &Instance, solutions: &[Vec<i64>], path: &Path) -> Result<()> {
    let (export, formula) = (Export::excluding(instance, &job.settings, solutions)?, formula_path(path));
    files::replace(path, |mut proof| {
        export.prove(&mut proof, &job.settings)?;
        files::replace(&formula, |out| export.write(out).map_err(|error| files::unwritable(&formula, &error)))
    })
}
