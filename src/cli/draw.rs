//! `puzc draw`.

use std::path::Path;
use std::sync::OnceLock;

use puzc::{Diagnostic, Drawing, Progress, Puzzle, Severity, Wanted};

use super::arguments::Draw;
use super::batch::{Output, Run};
use super::code::{Code, Result, refusal};
use super::document::deliver;
use super::job::Job;
use super::{booklet, files};

/// The extensions of pictures and documents that are not SVG.
const OTHER_FORMATS: &str = "ai apng avif bmp doc docx emf eps gif heic heif ico jfif jp2 jpe jpeg jpg jxl odg odt pbm pdf \
    pgm png pnm ppm pptx ps psd rtf svgz tex tga tif tiff webp wmf xps";

pub(super) fn draw(run: Run, arguments: Draw) -> Result<Code> {
    if let Some(output) = arguments.output.clone().filter(|output| names_booklet(output)) {
        return booklet::booklet(run, arguments, output);
    }
    let Draw { inputs, output, solved, paper, title } = arguments;
    if paper.is_some() || title.is_some() || inputs.files.len() > 1 {
        let what = match (paper, title) {
            (Some(_), _) => "`--paper`",
            (_, Some(_)) => "`--title`",
            _ => "several files",
        };
        return Err(refusal(format!("only a booklet takes {what}")).with_help("add `-o book.html` to make one"));
    }
    run.each_puzzle(inputs, Output::Document, move |job, puzzle| {
        let output = output.as_deref();
        if let Some(output) = output {
            check_name(output)?;
            files::keep_inputs(output, puzzle)?;
        }
        if solved { draw_solved(job, puzzle, output) } else { write(job, &puzzle.draw()?, output) }
    })
}

fn names_booklet(output: &Path) -> bool {
    output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"))
}

fn write(job: &Job, drawing: &Drawing, output: Option<&Path>) -> Result<Code> {
    job.outlet.warn_all(&drawing.diagnostics);
    deliver(job, output, |out| out.write_all(drawing.svg.as_bytes()))
}

fn draw_solved(job: &Job, puzzle: &Puzzle, output: Option<&Path>) -> Result<Code> {
    // The first solution is drawn at once, so the picture is kept even if time runs out in the search for a second.
    let drawn = OnceLock::new();
    let listener = |progress: Progress| match progress {
        Progress::Found { solution, .. } => _ = drawn.get_or_init(|| write(job, &solution.draw()?, output)),
        Progress::Warned { warning, .. } => job.outlet.warn(warning),
        _ => {}
    };
    let verdict = puzzle.solve(Wanted::UpTo(2), &job.options.clone().progress(&listener)).verdict;
    let code = drawn.into_inner().transpose()?;
    if let Some(error) = verdict.error {
        return Err(error);
    }
    let Some(code) = code else {
        job.outlet.show(&Diagnostic::new(Severity::Error, "there is no solution to draw"));
        if let Some(note) = puzzle.contradiction() {
            job.outlet.show(&note);
        }
        return Ok(Code::NoSolution);
    };
    if verdict.count != 1 {
        job.outlet.show(&Diagnostic::new(Severity::Warning, "there are several solutions, and one of them is drawn"));
    }
    Ok(code)
}

/// Refuses a name that promises another format.
fn check_name(output: &Path) -> Result<()> {
    let extension = output.extension().unwrap_or_default();
    let Some(format) = OTHER_FORMATS.split(' ').find(|format| extension.eq_ignore_ascii_case(format)) else {
        return Ok(());
    };
    let name = output.display();
    let error = refusal(format!("`draw` writes only SVG, but `{name}` names a {} file", format.to_uppercase()));
    Err(error.with_help("write a `.svg` file, and convert it with a tool such as `rsvg-convert` or Inkscape"))
}
