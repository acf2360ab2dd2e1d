//! How a search ended.

use std::fmt;

use dashu_int::UBig;
use serde::{Serialize, Serializer};

use super::value::{Value, serialize_digits};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind};

/// What is known of a puzzle's solutions. Its `Display` form is its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// There is no solution.
    None,
    /// There is exactly one.
    Unique,
    /// There are at least two.
    Multiple,
    /// One was found, and no second was looked for.
    Solved,
    /// The objective is proved best.
    Optimal,
    /// The work was cut short.
    Unknown,
    /// The puzzle could not be compiled or solved.
    Error,
}

impl Status {
    fn name(self) -> &'static str {
        match self {
            Status::None => "none",
            Status::Unique => "unique",
            Status::Multiple => "multiple",
            Status::Solved => "solved",
            Status::Optimal => "optimal",
            Status::Unknown => "unknown",
            Status::Error => "error",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A number of solutions, of any size. It displays in decimal, and is a JSON number however long.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(UBig);

impl Count {
    pub(super) fn of(count: UBig) -> Count {
        Count(count)
    }

    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Count {
        Count(count.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_u64() {
            Some(count) => serializer.serialize_u64(count),
            None => serialize_digits(self.to_string(), serializer),
        }
    }
}

/// How a call that searches ended. One that is stopped keeps what it had found, so its error is here and not an `Err`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Verdict {
    /// What is known.
    pub status: Status,
    /// How many solutions were found.
    pub count: Count,
    /// Whether the call ran to its end, and showed that there are no others.
    pub complete: bool,
    /// The best value found, if the puzzle has an objective.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<Value>,
    /// What stopped the call. It is there exactly if the status is `Unknown` or `Error`.
    #[serde(skip_serializing_if = "is_no_failure", serialize_with = "serialize_failure")]
    pub error: Option<Error>,
    /// Every warning about the puzzle, and then every error.
    pub diagnostics: Vec<Diagnostic>,
}

impl Verdict {
    /// The verdict on a puzzle of which nothing was found, such as one that does not compile.
    pub fn failed(error: Error, warnings: Vec<Diagnostic>) -> Verdict {
        let mut verdict = Verdict::of_search(0, false, None, warnings);
        verdict.stop(error);
        verdict
    }

    pub(super) fn of_search(
        count: u64,
        complete: bool,
        objective: Option<Value>,
        warnings: Vec<Diagnostic>,
    ) -> Verdict {
        let status = match count {
            0 => Status::None,
            _ if objective.is_some() => Status::Optimal,
            1 if complete => Status::Unique,
            1 => Status::Solved,
            _ => Status::Multiple,
        };
        Verdict { status, count: count.into(), complete, objective, error: None, diagnostics: warnings }
    }

    pub(super) fn stop(&mut self, error: Error) {
        self.status = if error.kind() == ErrorKind::Undecided { Status::Unknown } else { Status::Error };
        self.complete = false;
        self.diagnostics.extend(error.diagnostics());
        self.error = Some(error);
    }
}

/// In JSON, `error` goes with the status `error` alone.
fn is_no_failure(error: &Option<Error>) -> bool {
    error.as_ref().is_none_or(|error| error.kind() == ErrorKind::Undecided)
}

fn serialize_failure<S: Serializer>(error: &Option<Error>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Failure<'a> {
        message: &'a str,
        line: usize,
        column: usize,
    }
    let failure = error.as_ref().map(|error| {
        let (line, column) = error.position().unwrap_or((error.puzzle_line(), 1));
        Failure { message: error.message(), line, column }
    });
    failure.serialize(serializer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_past_64_bits_is_a_json_number() {
        let count = Count(UBig::ONE << 130);
        assert_eq!(count.to_u64(), None);
        assert_eq!(serde_json::to_string(&count).unwrap(), "1361129467683753853853498429727072845824");
    }
}
