//! What `export`, `draw` and `import` share: one document, to standard output or to the file that `-o` names.

use std::io::{self, Write};
use std::path::Path;

use super::arguments::Convert;
use super::batch::Job;
use super::{Code, files};
use crate::error::{Error, Result};
use crate::source::Sources;

pub(super) fn deliver(
    job: &Job,
    output: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<Code> {
    match output.filter(|&path| path != Path::new("-")) {
        Some(path) => files::replace(path, |out| write(out).map_err(|error| files::unwritable(path, &error)))?,
        None => write(&mut { job.outlet }).map_err(|error| Error::io("write the output", &error))?,
    }
    Ok(Code::Success)
}

impl Convert {
    /// Refuses an output that is the puzzle or a file that it uses.
    pub(super) fn keep_inputs(&self, sources: &Sources) -> Result<()> {
        self.output.iter().try_for_each(|output| files::keep_inputs(output, sources.names().map(Path::new)))
    }
}
