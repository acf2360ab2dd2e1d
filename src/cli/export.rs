//! The commands that go to and from other solvers: `export` and `decode`.

use std::io::Read;

use super::arguments::{self, Decode, Inputs};
use super::batch::{Output, Run};
use super::document::deliver;
use super::report::Report;
use super::{Code, files};
use crate::error::{Error, Result};
use crate::export::{self, Export, Form};
use crate::limits::ANSWER_BYTES;
use crate::render::View;
use crate::snippet::Level;
use crate::source::Source;

pub(super) fn export(run: Run, arguments: arguments::Export) -> Result<Code> {
    let arguments::Export { convert: options, projection, to, annotate, derived } = arguments;
    let form = Form { derived, annotated: annotate, weighted: to == arguments::Format::Wcnf, projection };
    run.each_puzzle(options.input.clone().into(), Output::Document, move |job| {
        let instance = job.compile()?;
        options.keep_inputs(&instance.sources)?;
        let export = Export::new(&instance, form, &job.settings)?;
        if let Some(objective) = instance.model().objective.filter(|_| !form.weighted) {
            let warning = Error::input("the objective is left out, since CNF cannot state one").at(objective.span);
            let warning = warning.help("`--to wcnf` keeps it, for a MaxSAT solver");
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
        let (reader, label) = files::open(&model)?;
        let mut bytes = Vec::new();
        let unreadable = |error| Error::io(format_args!("read `{}`", model.display()), &error);
        ANSWER_BYTES.check(reader.take(ANSWER_BYTES.most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let answer = Source::new(label.into(), 1, text.replace("\r\n", "\n").replace('\r', "\n"), None);
        let solution = export::decode(&instance, answer, &job.settings)?;
        let mut report = Report::new(&job.heading);
        if let Some(view) = solution.as_ref().map(|values| View::new(&instance, values)) {
            // It is the value of this solution, with no claim to be the best.
            report.more_json.extend(view.objective().map(|value| format!(",\"objective\":{value}")));
            report.found(job.outlet, || view);
        }
        Ok(report.finish(job.outlet, &Ok(solution.is_none())))
    })
}
