//! The one error type: what went wrong, where, and the calls that led there.

use std::fmt;

use crate::diagnostic::{Diagnostic, Range};
use crate::snippet::{Severity, Underline};
use crate::source::{FileId, Sources, Span};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose doing an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The puzzle or what was asked of it is wrong, or past a limit.
    Input,
    /// The work ended with no verdict: time ran out, it was cancelled, or an external solver failed.
    Undecided,
    /// puzc itself is wrong.
    Fault,
    /// The statement needs `calls`, so it runs again at the end of the file. This never leaves the grounder.
    #[doc(hidden)]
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
    /// The line of its file on which the puzzle starts.
    puzzle_line: usize,
}

impl Error {
    /// An error with no place, for a front end that has one of its own to report.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            kind,
            message: message.into(),
            span: None,
            calls: Vec::new(),
            help: None,
            sources: None,
            more: Vec::new(),
            puzzle_line: 1,
        }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    pub(crate) fn undecided(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Undecided, message)
    }

    pub(crate) fn fault(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Fault, message).help("this is a fault in puzc, not in the puzzle")
    }

    /// An operating system's error about a file, as "cannot `doing`" and the cause.
    pub fn io(doing: impl fmt::Display, error: &std::io::Error) -> Error {
        let cause = error.to_string();
        Error::input(format!("cannot {doing}: {}", cause.split(" (os error").next().unwrap_or(&cause).to_lowercase()))
    }

    /// Places the error, unless it already has a more exact place.
    pub(crate) fn at(mut self, span: Span) -> Error {
        self.0.span.get_or_insert(span);
        self
    }

    /// The same error, with what to do about it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Error {
        self.help(help)
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Error {
        self.0.help = Some(help.into());
        self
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

    pub(crate) fn in_puzzle_at(mut self, line: usize) -> Error {
        self.0.puzzle_line = line;
        self
    }

    pub(crate) fn puzzle_line(&self) -> usize {
        self.0.puzzle_line
    }

    /// Whose doing it is.
    pub fn kind(&self) -> ErrorKind {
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

    /// What it is about: in the puzzle's own text if it has a place there, or else in a file that the puzzle uses.
    pub fn range(&self) -> Option<Range> {
        let sources = self.0.sources.as_ref()?;
        let own = self.places().find(|span| span.file == FileId::MAIN);
        let span = own.or_else(|| self.places().find(|&span| !sources.is_built_in(span)))?;
        Some(Range::of(sources, span))
    }

    /// What to do about it.
    pub fn help_text(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// This error, and then every other that the same run found.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut all = vec![self.diagnostic(Severity::Error)];
        for error in &self.0.more {
            all.extend(error.diagnostics());
        }
        all
    }

    /// This error alone. The phases keep their warnings as errors too, so the caller says which it is.
    pub(crate) fn diagnostic(&self, severity: Severity) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(severity, self.message());
        diagnostic.range = self.range();
        diagnostic.help = self.0.help.clone();
        match &self.0.sources {
            Some(sources) => diagnostic.quoting(sources, self.underlines(sources)),
            None => diagnostic,
        }
    }

    fn places(&self) -> impl Iterator<Item = Span> {
        self.0.span.into_iter().chain(self.0.calls.iter().copied())
    }

    /// The place and the calls that led there, as far as they are in the user's files.
    fn underlines(&self, sources: &Sources) -> Vec<Underline> {
        const MOST_CALLS: usize = 4;
        let mut underlines: Vec<Underline> = Vec::new();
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
        underlines
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let messages: Vec<String> = self.diagnostics().iter().map(Diagnostic::to_string).collect();
        f.write_str(messages.join("\n").trim_end())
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
