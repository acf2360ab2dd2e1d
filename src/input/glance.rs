//! Quick looks at a text, by which the importers tell whose it is.

use std::ops::Range;

use crate::source::{FileId, Source};
use crate::syntax::{self, tree::Names};

/// Whether a text is a program. The work is thrown away, so this only settles what a glance cannot.
pub(super) fn parses(source: &Source) -> bool {
    syntax::parse(source, FileId::MAIN, &mut Names::default()).is_ok()
}

/// How many brackets are open after a line, if `depth` were before it.
pub(super) fn depth_after(line: &str, mut depth: usize) -> usize {
    for c in line.split('"').step_by(2).flat_map(str::chars).take_while(|&c| c != '#') {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth
}

/// Overwrites a part of a text with spaces, so that the rest stays where it is.
pub(super) fn blank(text: &mut String, range: Range<usize>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
}

/// The lines of a text, each with its offset.
pub(crate) fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

pub(crate) fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

/// Whether a line is one of those that wrap JSON which was pasted from elsewhere.
pub(super) fn is_wrapping(line: &str) -> bool {
    is_blank_or_comment(line) || ["```", "//"].iter().any(|start| line.trim_start().starts_with(start))
}
