//! Several programs in one file, with a line of `%%` between them.

use super::clean;
use super::glance::{is_blank_or_comment, parses};
use crate::source::Source;

pub(crate) const SEPARATOR: &str = "%%";

/// The parts of a text that hold something, if it has a separator.
pub(super) fn split(source: &Source) -> Option<Vec<Source>> {
    let is_separator = |line: &str| line.trim() == SEPARATOR;
    // In a text that parses whole, such a line is a row of some grid.
    if !source.written().lines().any(is_separator) || parses(source) {
        return None;
    }
    let lines: Vec<&str> = source.written().lines().collect();
    let mut parts = Vec::new();
    let mut first_line = source.first_line;
    for part in lines.split(|line| is_separator(line)) {
        if !part.iter().all(|line| is_blank_or_comment(line)) {
            parts.push(clean::source(&source.label, first_line, part.join("\n") + "\n"));
        }
        first_line += part.len() + 1;
    }
    (!parts.is_empty()).then_some(parts)
}
