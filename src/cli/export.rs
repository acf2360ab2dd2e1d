//! The commands that go to and from other solvers: `export` and `decode`.

use puzc::Form;

use super::arguments::{Decode, Export, Format, Inputs};
use super::batch::{Output, Run};
use super::code::{Code, Result, refusal};
use super::document::deliver;
use super::files;
use super::report::Report;
use super::tally::Listing;

pub(super) fn export(run: Run, Export { convert, projection, to, annotate, derived }: Export) -> Result<Code> {
    let mut form = Form::default();
    form.derived = derived;
    form.annotated = annotate;
    form.weighted = to == Format::Wcnf;
    form.projection = projection.into();
    run.each_puzzle(convert.input.clone().into(), Output::Document, move |job, puzzle| {
        convert.keep_inputs(puzzle)?;
        if to == Format::Link {
            let link = puzzle.link(&job.options)?;
            job.outlet.warn_all(&link.diagnostics);
            return deliver(job, convert.output.as_deref(), |out| writeln!(out, "{}", link.link));
        }
        let formula = puzzle.formula(form, &job.options)?;
        job.outlet.warn_all(formula.diagnostics());
        deliver(job, convert.output.as_deref(), |out| formula.write(out))
    })
}

pub(super) fn decode(run: Run, Decode { mut files, text }: Decode) -> Result<Code> {
    let model = files.pop().filter(|model| files.len() == usize::from(text.is_none()) && !files.contains(model));
    let Some(model) = model else {
        return Err(refusal("`decode` takes a puzzle, and then a different file with the solver's output"));
    };
    run.each_puzzle(Inputs { files, text }, Output::Document, move |job, puzzle| {
        let answer = files::open(&model)?;
        // The time limit is for puzc's own work, and not for a solver at the other end of a pipe.
        let decode = || puzzle.decode(&model.display().to_string(), answer, &job.options);
        let solved = job.outlet.undisturbed(decode)?;
        let report = Report::new(job, Listing::Verdict);
        for solution in &solved.solutions {
            report.found(solution);
        }
        Ok(report.finish(&solved.verdict))
    })
}
