//! What `export`, `draw` and `import` share: one document, to standard output or to the file that `-o` names.

use std::io::{self, Write};
use std::path::Path;

use puzc::{Error, Puzzle};

use super::arguments::Convert;
use super::code::{Code, Result};
use super::files;
use super::job::Job;

pub(super) fn deliver(
    job: &Job,
    output: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Code> {
    job.outlet.undisturbed(|| match output.filter(|&path| path != Path::new("-")) {
        Some(path) => files::replace(path, |out| write(out).map_err(|error| files::unwritable(path, &error))),
        None => write(&mut { job.outlet }).map_err(|error| Error::io("write the output", &error)),
    })?;
    Ok(Code::Success)
}

impl Convert {
    /// Refuses an output that is the puzzle or a file that it uses.
    pub(super) fn keep_inputs(&self, puzzle: &Puzzle) -> Result<()> {
        self.output.as_deref().map_or(Ok(()), |output| files::keep_inputs(output, puzzle))
    }
}
