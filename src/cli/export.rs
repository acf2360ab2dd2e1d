//! The commands that go to and from other programs: `export`, `decode` and `import`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::arguments::{Convert, Decode, Inputs};
use super::batch::{Job, Output, Run};
use super::report::{Format, Report};
use super::{Code, files};
use crate::error::{Error, Result};
use crate::export::Export;
use crate::input;
use crate::render::{View, json};
use crate::snippet::Level;
use crate::source::{Source, Sources, inert};

/// A model has a few bytes for each variable, and a solver's comments come on top.
const MOST_ANSWER_BYTES: u64 = 512 << 20;

/// Writes a document to the file that `-o` names, or to standard output.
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

pub(super) fn export(run: Run, options: Convert) -> Result<Code> {
    run.each_puzzle(options.input.clone().into(), Output::Document, move |job| {
        let instance = job.compile()?;
        options.keep_inputs(&instance.sources)?;
        let export = Export::new(&instance, &job.settings)?;
        if let Some(objective) = instance.model().objective {
            let warning = Error::input("the objective is left out, since CNF cannot state one").at(objective.span);
            job.outlet.say(&warning.in_sources(&instance.sources).styled(Level::Warning));
        }
        deliver(job, options.output.as_deref(), |out| export.write(out))
    })
}

pub(super) fn decode(run: Run, Decode { mut files, text }: Decode) -> Result<Code> {
    let model = files.pop().filter(|model| files.len() == usize::from(text.is_none()) && !files.contains(model));
    let model = model
        .ok_or_else(|| Error::input("`decode` takes a puzzle, and then a different file with the solver's output"))?;
    run.each_puzzle(Inputs { files, text }, Output::Document, move |job| {
        let instance = job.compile()?;
        let (export, (reader, label), mut bytes) =
            (Export::new(&instance, &job.settings)?, files::open(&model)?, Vec::new());
        let unreadable = |error| Error::io(format_args!("read `{}`", model.display()), &error);
        reader.take(MOST_ANSWER_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let solution =
            export.decode(Source::new(label.into(), 1, text.replace("\r\n", "\n").replace('\r', "\n"), None))?;
        let mut report = Report::new(&job.heading);
        solution.iter().for_each(|values| report.found(job.outlet, || View::new(&instance, values)));
        Ok(report.finish(job.outlet, &Ok(solution.is_none())))
    })
}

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
