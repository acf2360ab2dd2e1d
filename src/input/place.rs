//! Places errors in a text that has not been parsed.

use std::ops::Range;
use std::sync::Arc;

use crate::error::Error;
use crate::source::{FileId, Label, Source, Sources, Span};

pub(crate) fn span(range: Range<usize>) -> Span {
    Span::new(FileId::MAIN, range)
}

/// Places an error in a source, unless it already has a more exact range there.
pub(crate) fn place(error: Error, source: &Arc<Source>, range: Range<usize>) -> Error {
    error.at(span(range)).in_sources(&Sources::new(source.clone()))
}

/// Places an error at all that a source holds.
pub(super) fn place_at_all(error: Error, source: &Arc<Source>) -> Error {
    let text = source.text().trim_end();
    place(error, source, text.len() - text.trim_start().len()..text.len())
}

/// Places an error at a line whose text cannot be shown.
pub(super) fn place_at_line(error: Error, label: &Arc<Label>, line: usize) -> Error {
    place(error, &Arc::new(Source::new(label.clone(), line, String::new(), None)), 0..0)
}
