//! A title above a layout, in a file that cannot be read with it.

use std::ops::Range;

use super::grammar::{Pair, Rule, read};
use super::word::reads_as_plain;

/// A title has at most this many lines.
const MOST_LINES: usize = 3;

/// Whether a line is prose, and neither a row nor a statement with a slip in it.
fn is_prose(line: &str) -> bool {
    let first_word = line.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_lowercase();
    let has_small_letter = line.contains(|c: char| c.is_lowercase() && c != 'x');
    let has_several_words = first_word.chars().count() > 1 && line.contains([' ', ':']);
    line.starts_with(char::is_uppercase)
        && (has_small_letter || has_several_words)
        && !line.contains(['=', '<', '>', '≠', '≤', '≥', '+', '*', '×', '|'])
        && !matches!(first_word.as_str(), "base" | "allow")
}

/// The lines of prose that open a text, without their comments.
pub(super) fn opening_lines(text: &str) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let words = code.trim_start();
        if is_prose(words) && lines.len() < MOST_LINES {
            lines.push(start + code.len() - words.len()..start + code.len());
        } else if !words.is_empty() {
            break;
        }
        start += line.len();
    }
    lines
}

/// The text as a plain cryptarithm, if it is one that starts with a layout.
pub(super) fn layout_first(text: &str) -> Option<Pair<'_>> {
    let plain = read(Rule::plain, text).ok()?;
    let first = plain.clone().into_inner().find(|part| part.as_rule() != Rule::option)?;
    (first.as_rule() == Rule::plain_layout && reads_as_plain(&plain)).then_some(plain)
}
