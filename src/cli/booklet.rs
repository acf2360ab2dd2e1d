//! `puzc draw -o book.html`.

use std::path::PathBuf;

use puzc::{Paper, Progress};

use super::arguments::Draw;
use super::batch::Run;
use super::code::{Code, Result, refusal};
use super::document::deliver;
use super::files;

pub(super) fn booklet(mut run: Run, Draw { inputs, solved, paper, title, .. }: Draw, output: PathBuf) -> Result<Code> {
    if solved {
        return Err(refusal("a booklet has its answers at the back, so it takes no `--solved`"));
    }
    // The time is for each puzzle, and not for the whole booklet.
    if let Some(timeout) = run.common.timeout.take() {
        run.options = run.options.time_limit(timeout);
    }
    let common = run.common.clone();
    run.single_task(output.display().to_string(), move |job| {
        // The puzzle of a link or of an editor's JSON does not name the file that it came from.
        files::keep_files(&output, inputs.files.iter().map(PathBuf::as_path))?;
        let mut puzzles = Vec::new();
        for task in files::tasks(inputs, &common) {
            let puzzle = job.compile(task.draft?)?;
            files::keep_inputs(&output, &puzzle)?;
            puzzles.push(puzzle);
            job.outlet.progress(format!("{} puzzles read", puzzles.len()));
        }
        let listener = |progress: Progress| match progress {
            Progress::PuzzlesRated { rated, total, .. } => {
                job.outlet.progress(format!("{rated} of {total} puzzles rated"))
            }
            Progress::Warned { warning, .. } => job.outlet.warn(warning),
            _ => {}
        };
        let paper = paper.map_or(Paper::Either, Paper::from);
        let booklet = puzc::booklet(&puzzles, title.as_deref(), paper, &job.options.clone().progress(&listener))?;
        deliver(job, Some(&output), |out| out.write_all(booklet.html.as_bytes()))?;
        Ok(if booklet.complete { Code::Success } else { Code::Undecided })
    })
}
