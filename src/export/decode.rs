//! Reads a solver's answer to an export as a solution.

use super::form::Form;
use super::formula::Export;
use crate::error::{Error, ErrorKind, Result};
use crate::instance::Instance;
use crate::sat::dimacs::{self, Answer};
use crate::search::Settings;
use crate::source::{FileId, Source, Sources, Span, inert};

const SAME_EXPORT: &str = "a model belongs to the export of one file by one version of puzc";

/// The solution in a solver's answer, or `None` if the solver says that there is none.
///
/// The answer does not say which form of the export it is for, so each is tried. If it fits none, the error is the
/// one for the plain form.
pub(crate) fn decode(instance: &Instance, answer: Source, settings: &Settings) -> Result<Option<Vec<i64>>> {
    let answer = Sources::new(answer.into());
    let mut first_error = None;
    for (derived, weighted) in [(false, false), (false, true), (true, false), (true, true)] {
        if weighted && instance.model().objective.is_none() {
            continue;
        }
        let export = Export::new(instance, Form { derived, weighted, ..Form::default() }, settings);
        match export.and_then(|export| solution_in(&answer, &export)) {
            Err(error) if error.kind() == ErrorKind::Input => _ = first_error.get_or_insert(error),
            outcome => return outcome,
        }
    }
    Err(first_error.expect("the plain form is always tried"))
}

fn solution_in(answer: &Sources, Export { instance, encoding, .. }: &Export) -> Result<Option<Vec<i64>>> {
    let name = inert(&answer.main().label.name);
    let read = dimacs::read_answer(answer.main().text(), encoding.cnf.vars()).map_err(|(flaw, range)| {
        Error::input(flaw).at(Span::new(FileId::MAIN, range)).help(SAME_EXPORT).in_sources(answer)
    })?;
    let assignment = match read {
        Answer::Satisfiable(assignment) => assignment,
        Answer::Unsatisfiable => return Ok(None),
        Answer::Unknown => return Err(Error::undecided("the solver did not decide the formula")),
        Answer::Missing => {
            let error = Error::input(format!("`{name}` holds no model, and does not say that there is none"));
            return Err(error.help("expected `s` and `v` lines, or the result file of MiniSat or Glucose"));
        }
    };
    let values = encoding.values(&assignment);
    let broken = match instance.broken_by(&values) {
        Some(broken) => broken,
        None if !encoding.cnf.is_satisfied_by(&assignment) => "a clause of the export".into(),
        None => return Ok(Some(values)),
    };
    Err(Error::input(format!("the model in `{name}` is not a solution: it breaks {broken}")).help(SAME_EXPORT))
}
