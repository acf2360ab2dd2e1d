//! How the command ends: its exit codes, and the errors that are its own.

use puzc::{Error, ErrorKind, Status, Verdict};

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

/// An exit code. A batch exits with the highest of its puzzles'.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Code {
    #[default]
    Success = 0,
    NoSolution = 1,
    BadInput = 2,
    Undecided = 3,
    Fault = 4,
}

impl Code {
    pub fn of(error: &Error) -> Code {
        match error.kind() {
            ErrorKind::Input => Code::BadInput,
            ErrorKind::Undecided => Code::Undecided,
            _ => Code::Fault,
        }
    }

    /// For a command that `counts`, no solution is an answer like any other.
    pub fn of_verdict(verdict: &Verdict, counts: bool) -> Code {
        match &verdict.error {
            Some(error) => Code::of(error),
            None if verdict.status == Status::None && !counts => Code::NoSolution,
            None => Code::Success,
        }
    }
}

/// The error for a bad command line.
pub(super) fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Input, message)
}

pub(super) fn fault(message: &str) -> Error {
    Error::new(ErrorKind::Fault, message).with_help("this is a fault in puzc, not in the puzzle")
}
