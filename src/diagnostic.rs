//! Errors, warnings and notes as data, for a front end to show in its own way.

use std::fmt;

use serde::Serialize;

use crate::snippet::{self, Severity, Underline};
use crate::source::{FileId, Sources, Span};

/// A place between two characters of a file as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[non_exhaustive]
pub struct Position {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in Unicode scalar values.
    pub column: usize,
}

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Range {
    /// Its first character.
    pub start: Position,
    /// Just past its last character.
    pub end: Position,
    /// The name of its file, unless that is the puzzle's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

impl Range {
    pub(crate) fn of(sources: &Sources, span: Span) -> Range {
        let position = |offset: u32| {
            let (line, column) = sources.position(Span { start: offset, ..span });
            Position { line, column }
        };
        let text = sources.get(span.file).text().get(span.range()).unwrap_or_default();
        let start = position(span.start);
        let end = position(span.start + text.trim_end().len() as u32).max(start);
        let file = (span.file != FileId::MAIN).then(|| sources.get(span.file).label.name.clone());
        Range { start, end, file }
    }
}

/// One message about a puzzle. Its `Display` form quotes the source and underlines the place, as the command does.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What it says, in one line.
    pub message: String,
    /// What it is about. For a place in a rule of another file, this is the puzzle's own call that led there.
    pub range: Option<Range>,
    /// What to do about it.
    pub help: Option<String>,
    #[serde(skip)]
    sources: Option<Sources>,
    #[serde(skip)]
    underlines: Vec<Underline>,
}

impl Diagnostic {
    /// A message with no place, for a front end that has something of its own to say.
    pub fn new(severity: Severity, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity, message: message.into(), range: None, help: None, sources: None, underlines: Vec::new() }
    }

    /// The same message, with what to do about it.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic { help: Some(help.into()), ..self }
    }

    /// Underlines places that matter equally. The first of them is the range.
    pub(crate) fn underlining(self, sources: &Sources, places: &[Span]) -> Diagnostic {
        let underlines = places.iter().map(|&span| Underline { span, primary: true, label: "" }).collect();
        let range = places.first().map(|&span| Range::of(sources, span));
        Diagnostic { range, ..self.quoting(sources, underlines) }
    }

    pub(crate) fn quoting(self, sources: &Sources, underlines: Vec<Underline>) -> Diagnostic {
        Diagnostic { sources: Some(sources.clone()), underlines, ..self }
    }

    /// Its `Display` form with a terminal's colours.
    pub fn styled(&self) -> String {
        self.render(true)
    }

    fn render(&self, styled: bool) -> String {
        let Diagnostic { severity, message, sources, underlines, help, .. } = self;
        snippet::render(*severity, message, sources.as_ref(), underlines, help.as_deref(), styled)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
