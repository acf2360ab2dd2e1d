//! `puzc candidates`.

use rustc_hash::FxHashMap;

use super::Code;
use super::arguments::Input;
use super::batch::{Output, Run};
use super::examined::Examined;
use super::report::{Format, Report};
use crate::analyse::Candidates;
use crate::error::{ErrorKind, Result};
use crate::render::{json, pencil};

pub(super) fn candidates(run: Run, input: Input) -> Result<Code> {
    run.each_puzzle(input.into(), Output::Text, |job| {
        Ok(Examined::new(job, Report::without_text(&job.heading))?.finish(show))
    })
}

fn show(examined: &mut Examined) -> Result<()> {
    let (job, instance) = (examined.job, &examined.instance);
    let mut candidates = Candidates::among(instance, &examined.solutions);
    let outcome = candidates.complete(&job.settings, |count| job.outlet.progress(format!("{count} candidates found")));
    if outcome.as_ref().is_err_and(|error| error.kind() != ErrorKind::Undecided) {
        return outcome;
    }
    let values: FxHashMap<_, _> = candidates.listed().map(|(entry, keys)| (entry.node(), keys)).collect();
    drop(candidates);
    if job.heading.format == Format::Json {
        let out = &mut examined.report.more_json;
        *out += ",\"candidates\":";
        json::unknowns(out, &instance.model().display.unknowns, &|out, unknown, at| {
            json::list(out, &values[&unknown.entries[at]], json::key);
        });
    } else if !examined.solutions.is_empty() {
        let open = values.values().filter(|keys| keys.len() > 1).count();
        let verdict = match (&outcome, examined.noun()) {
            (Err(_), _) => "Incomplete: each of these values is possible, and others may be.".into(),
            (Ok(()), noun) if open == 0 => format!("The only {noun}."),
            (Ok(()), noun) => {
                format!("More than one {noun}: {} of {} values are settled.", values.len() - open, values.len())
            }
        };
        let marks = pencil::marks(instance, &values, examined.is_styled());
        examined.conclude(&format!("{marks}\n{verdict}\n"));
    }
    outcome
}
