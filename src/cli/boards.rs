//! The boards of `puzc explain`: a file for each step, and the boards in JSON.

use std::path::Path;

use puzc::{Explanation, Puzzle, Step};
use serde::Serialize;

use super::code::{Result, refusal};
use super::files;
use super::job::Job;

/// An explanation whose steps have their boards.
#[derive(Serialize)]
pub(super) struct Illustrated {
    #[serde(flatten)]
    pub explanation: Explanation,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<IllustratedStep>>,
}

#[derive(Serialize)]
struct IllustratedStep {
    #[serde(flatten)]
    step: Step,
    board: String,
    svg: String,
}

impl Illustrated {
    pub fn of(mut explanation: Explanation) -> Result<Illustrated> {
        let illustrate = |step: Step| Ok(IllustratedStep { board: step.board(false), svg: step.draw()?.svg, step });
        let steps = explanation.steps.take().map(|steps| steps.into_iter().map(illustrate).collect::<Result<_>>());
        Ok(Illustrated { explanation, steps: steps.transpose()? })
    }
}

/// Makes the folder of `--svg`, if it is not there.
pub(super) fn make_folder(folder: &Path) -> Result<()> {
    if folder == Path::new("-") || (folder.exists() && !folder.is_dir()) {
        let error = refusal(format!("`{}` is not a directory", folder.display()));
        return Err(error.with_help("`--svg` takes a directory, and writes a file there for each step"));
    }
    std::fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))
}

/// Writes the picture of one step, unless its name is that of the puzzle or of a file that it uses.
pub(super) fn write_step(job: &Job, puzzle: &Puzzle, folder: &Path, step: &Step, number: usize) -> Result<()> {
    let path = folder.join(format!("{number:03}.svg"));
    files::keep_inputs(&path, puzzle)?;
    let drawing = step.draw()?;
    // Every step's picture leaves out the same clues.
    if number == 1 {
        job.outlet.warn_all(&drawing.diagnostics);
    }
    job.outlet.undisturbed(|| {
        files::replace(&path, |out| {
            out.write_all(drawing.svg.as_bytes()).map_err(|error| files::unwritable(&path, &error))
        })
    })
}
