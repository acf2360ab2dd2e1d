//! `puzc import`.

use std::path::PathBuf;

use super::arguments::{Convert, Inputs};
use super::batch::{Output, Run};
use super::document::deliver;
use super::report::Format;
use super::{Code, files};
use crate::error::Result;
use crate::input;
use crate::render::json;
use crate::source::inert;

pub(super) fn import(run: Run, options: Convert) -> Result<Code> {
    let inputs: Inputs = options.input.clone().into();
    options
        .output
        .iter()
        .try_for_each(|output| files::keep_inputs(output, inputs.files.iter().map(PathBuf::as_path)))?;
    let output = if options.output.is_some() { Output::Document } else { Output::Text };
    run.each_puzzle(inputs, output, move |job| {
        job.compile()?;
        let text = input::to_puz(job.item)?;
        let text: String = text.lines().map(|line| inert(line) + "\n").collect();
        let text = match job.heading.format {
            Format::Json => format!("{},\"puzzle\":{}}}\n", job.heading.json(), json::string(&text)),
            _ => text,
        };
        deliver(job, options.output.as_deref(), |out| out.write_all(text.as_bytes()))
    })
}
