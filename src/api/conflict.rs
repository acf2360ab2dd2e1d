//! Why a puzzle has no solution: the clues that clash, and the rules that they break.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::analyse;
use crate::diagnostic::{Diagnostic, Range};
use crate::error::Result;
use crate::instance::Instance;
use crate::render::why_no_solution;
use crate::search::Settings;
use crate::snippet::Severity;
use crate::source::{Sources, Span};

/// A clue, where it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Where it is.
    pub range: Range,
    /// What is written there.
    pub text: String,
}

impl Place {
    pub(super) fn all(sources: &Sources, spans: &[Span]) -> Vec<Place> {
        let place = |&span| Place { range: Range::of(sources, span), text: sources.text(span).trim().into() };
        spans.iter().map(place).collect()
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Place", 3 + usize::from(self.range.file.is_some()))?;
        object.serialize_field("line", &self.range.start.line)?;
        object.serialize_field("column", &self.range.start.column)?;
        object.serialize_field("text", &self.text)?;
        if let Some(file) = &self.range.file {
            object.serialize_field("file", file)?;
        }
        object.end()
    }
}

/// Clues that cannot all hold, though any fewer of them can.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conflict {
    /// In reading order. Where the rules clash with no help from a clue, the text that brings them in.
    #[serde(rename = "conflict")]
    pub clues: Vec<Place>,
    /// In words. With these alone the clues still clash, and without any one of them they do not.
    pub rules: Vec<String>,
    /// A note that underlines the clues, if there are any.
    #[serde(skip)]
    pub note: Option<Diagnostic>,
    /// Where no clue is to blame, what [`Puzzle::contradiction`](crate::Puzzle::contradiction) says.
    #[serde(skip)]
    pub contradiction: Option<Diagnostic>,
    #[serde(skip)]
    pub(super) spans: Vec<Span>,
}

impl Conflict {
    pub(super) fn find(instance: &Instance, settings: &Settings) -> Result<Conflict> {
        let analyse::Conflict { places, rules, has_clues } = analyse::Conflict::find(instance, settings)?;
        let title = match places.len() {
            _ if !has_clues => "the standing rules cannot all hold".into(),
            1 => "this cannot hold".into(),
            count => format!("these {count} clues clash, and no fewer of them do"),
        };
        let note = Diagnostic::new(Severity::Note, title).underlining(&instance.sources, &places);
        Ok(Conflict {
            clues: Place::all(&instance.sources, &places),
            rules,
            note: (!places.is_empty()).then_some(note),
            contradiction: if has_clues { None } else { why_no_solution(instance) },
            spans: places,
        })
    }
}
