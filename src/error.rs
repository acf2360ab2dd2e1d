//! The one error type: what went wrong, where, and the calls that led there.

use std::fmt;

use crate::snippet::{self, Level, Underline};
use crate::source::{FileId, Sources, Span};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorKind {
    /// The puzzle or the command line is wrong, or past a limit.
    Input,
    /// The search ended with no verdict.
    Undecided,
    /// puzc itself is wrong.
    Fault,
    /// The statement needs `calls`, so it runs again at the end of the file. This never leaves the grounder.
    Postponed,
}

/// Why a puzzle could not be compiled, solved or exported.
///
/// Its `Display` form quotes the source and underlines the place, as the command does.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    /// The calls that were running, innermost first.
    calls: Vec<Span>,
    help: Option<String>,
    sources: Option<Sources>,
    /// Further errors that the same run found, in reading order.
    more: Vec<Error>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        let message = message.into();
        let more = Vec::new();
        Error(Box::new(Details { kind, message, span: None, calls: Vec::new(), help: None, sources: None, more }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    pub(crate) fn undecided(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Undecided, message)
    }

    pub(crate) fn interrupted() -> Error {
        Error::undecided("interrupted")
    }

    pub(crate) fn fault(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Fault, message).help("this is a fault in puzc, not in the puzzle")
    }

    /// An operating system's error about a file, without its error number.
    pub(crate) fn io(doing: impl fmt::Display, error: &std::io::Error) -> Error {
        let cause = error.to_string();
        Error::input(format!("cannot {doing}: {}", cause.split(" (os error").next().unwrap_or(&cause).to_lowercase()))
    }

    /// Places the error, unless it already has a more exact place.
    pub(crate) fn at(mut self, span: Span) -> Error {
        self.0.span.get_or_insert(span);
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
    }

    /// The same kind of error with another message, and no place.
    pub(crate) fn reworded(&self, message: String) -> Error {
        Error(Box::new(Details { message, span: None, calls: Vec::new(), ..*self.0.clone() }))
    }

    pub(crate) fn called_from(mut self, call: Span) -> Error {
        self.0.calls.push(call);
        self
    }

    /// Adds a chain of calls, given outermost first.
    pub(crate) fn through(self, calls: &[Span]) -> Error {
        calls.iter().rev().copied().fold(self, Error::called_from)
    }

    pub(crate) fn in_sources(mut self, sources: &Sources) -> Error {
        self.0.sources.get_or_insert_with(|| sources.clone());
        self.0.more = self.0.more.into_iter().map(|error| error.in_sources(sources)).collect();
        self
    }

    /// The same error, followed by others that the same run found.
    pub(crate) fn followed_by(mut self, more: impl IntoIterator<Item = Error>) -> Error {
        self.0.more.extend(more);
        self
    }

    pub(crate) fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line and the column in the puzzle's own text, both counted from 1, if the error has a place there.
    pub fn position(&self) -> Option<(usize, usize)> {
        Some(self.0.sources.as_ref()?.position(self.places().find(|span| span.file == FileId::MAIN)?))
    }

    fn places(&self) -> impl Iterator<Item = Span> {
        self.0.span.into_iter().chain(self.0.calls.iter().copied())
    }

    pub(crate) fn plain(&self, level: Level) -> String {
        anstream::adapter::strip_str(self.styled(level).trim_end()).to_string()
    }

    /// The message in the style of rustc, with terminal colours.
    pub(crate) fn styled(&self, level: Level) -> String {
        const MOST_CALLS: usize = 4;
        let mut underlines: Vec<Underline> = Vec::new();
        if let Some(sources) = &self.0.sources {
            for span in self.places().filter(|&span| !sources.is_built_in(span)) {
                let inside = |u: &Underline| u.span.file == span.file && span.range().contains(&u.span.range().start);
                if !underlines.iter().any(inside) {
                    let primary = underlines.is_empty();
                    underlines.push(Underline { span, primary, label: if primary { "" } else { "in this call" } });
                }
            }
            if underlines.len() > MOST_CALLS + 1 {
                underlines.drain(MOST_CALLS..underlines.len() - 1);
            }
        }
        let own = snippet::render(level, &self.0.message, self.0.sources.as_ref(), &underlines, self.0.help.as_deref());
        self.0.more.iter().fold(own, |text, error| text + &error.styled(level))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.plain(Level::Error))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Returns an input error at a span.
macro_rules! refuse {
    ($span:expr, $($message:tt)+) => {
        return Err($crate::error::Error::input(format!($($message)+)).at($span))
    };
}
pub(crate) use refuse;
