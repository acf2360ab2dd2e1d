//! `puzc import`.

use super::arguments::Convert;
use super::batch::{Output, Run};
use super::code::{Code, Result};
use super::document::deliver;

pub(super) fn import(run: Run, options: Convert) -> Result<Code> {
    if let Some(output) = &options.output {
        super::files::keep_files(output, options.input.file.as_deref())?;
    }
    let output = if options.output.is_some() { Output::Document } else { Output::Text };
    run.each_puzzle(options.input.clone().into(), output, move |job, puzzle| {
        options.keep_inputs(puzzle)?;
        let imported = puzzle.import()?;
        let text = if job.heading.is_json() { job.heading.record(&imported) } else { imported.puzzle };
        deliver(job, options.output.as_deref(), |out| out.write_all(text.as_bytes()))
    })
}
