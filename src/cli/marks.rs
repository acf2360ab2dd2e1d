//! A player's marks for `puzc explain`, and the words for the mistakes among them.

use std::io::Read;
use std::path::{Path, PathBuf};

use puzc::{Error, Explanation, Marks, Mistake, Options, Puzzle};

use super::arguments::Input;
use super::batch::Run;
use super::code::{Code, Result, refusal};
use super::files;
use super::job::Job;

/// More than any file may hold, so that the library meets its limit and says so.
const MOST_BYTES: u64 = 64 << 20;

/// The file that `--marks` names, if there is one.
pub(super) struct MarksFile(Option<(String, Vec<u8>)>);

impl MarksFile {
    /// Without such a file, the run's puzzles keep the marks that were saved with them.
    pub fn open(path: Option<PathBuf>, input: &Input, run: &mut Run) -> Result<MarksFile> {
        run.common.for_play = path.is_none();
        let Some(path) = path else { return Ok(MarksFile(None)) };
        if path == Path::new("-") && input.file.as_ref() == Some(&path) {
            return Err(refusal("the puzzle and the marks cannot both come from standard input"));
        }
        let mut bytes = Vec::new();
        let read = files::open(&path)?.take(MOST_BYTES).read_to_end(&mut bytes);
        read.map_err(|error| Error::io(format_args!("read `{}`", path.display()), &error))?;
        Ok(MarksFile(Some((path.display().to_string(), bytes))))
    }

    pub fn read(&self, job: &Job, puzzle: &Puzzle) -> Result<Option<Marks>> {
        let Some((name, bytes)) = &self.0 else { return Ok(None) };
        if !job.heading.is_alone {
            return Err(refusal("`--marks` takes one puzzle, and this is one of several"));
        }
        let marks = puzzle.read_marks(name, &bytes[..])?;
        job.outlet.warn_all(marks.diagnostics());
        Ok(Some(marks))
    }
}

pub(super) fn explain(puzzle: &Puzzle, marks: Option<&Marks>, most: Option<usize>, options: &Options) -> Explanation {
    match marks {
        Some(marks) => puzzle.explain_from(marks, most, options),
        None => puzzle.explain(most, options),
    }
}

/// With a wrong mark, the game has no solution from here.
pub(super) fn code(mistakes: &[Mistake]) -> Code {
    if mistakes.is_empty() { Code::Success } else { Code::NoSolution }
}

pub(super) fn mistakes_text(mistakes: &[Mistake]) -> String {
    let mut text = match mistakes {
        [] => return String::new(),
        [_] => "This mark is wrong:\n".into(),
        [first, ..] if first.together => format!("These {} marks cannot all be right:\n", mistakes.len()),
        _ => format!("These {} marks are wrong:\n", mistakes.len()),
    };
    for Mistake { text: mark, position, .. } in mistakes {
        let place = position.map(|position| format!(" (line {}, column {})", position.line, position.column));
        text += &format!("  {mark}{}\n", place.unwrap_or_default());
    }
    text
}
