//! A cryptarithm as it was written, and again with digits in place of its letters and blanks.

use unicode_width::UnicodeWidthStr;

use crate::model::NodeId;
use crate::model::display::Passage;
use crate::model::evaluate::Values;
use crate::source::{Sources, advance, inert};

/// Statements longer than this are not repeated above their answer.
const LONGEST_REPEATED: usize = 400;

pub(super) fn digit(values: &Values, place: NodeId) -> char {
    u32::try_from(values.of(place)).ok().and_then(|digit| char::from_digit(digit, 36)).unwrap_or('?')
}

/// The lines of a passage, without comments or common indentation. With values, they are filled in.
pub(super) fn lines(sources: &Sources, passage: &Passage, values: Option<&Values>) -> Vec<String> {
    let source = sources.main();
    let (text, range) = (source.text(), passage.span.range());
    let mut reached = range.start;
    let mut whole = if passage.is_layout { " ".repeat(source.screen_column(range.start)) } else { String::new() };
    for &(span, place) in &passage.places {
        let Some(values) = values else { break };
        whole += &text[reached..span.range().start];
        // A letter that is two columns wide keeps its room, so that a layout stays lined up.
        whole.extend(std::iter::repeat_n(
            ' ',
            text[span.range()].width().saturating_sub(1) * usize::from(passage.is_layout),
        ));
        whole.push(digit(values, place));
        reached = span.range().end;
    }
    whole += &text[reached..range.end];
    let lines: Vec<String> =
        whole.lines().map(|line| inert(&expand_tabs(line.split('#').next().unwrap_or_default().trim_end()))).collect();
    let indent = lines
        .iter()
        .filter(|line| !line.is_empty())
        .map(|line| line.len() - line.trim_start_matches(' ').len())
        .min()
        .unwrap_or(0);
    lines.iter().filter(|line| !line.is_empty()).map(|line| line[indent..].to_owned()).collect()
}

fn expand_tabs(line: &str) -> String {
    let (mut expanded, mut column) = (String::with_capacity(line.len()), 0);
    for c in line.chars() {
        let next = advance(column, c);
        expanded.extend(if c == '\t' { std::iter::repeat_n(' ', next - column) } else { std::iter::repeat_n(c, 1) });
        column = next;
    }
    expanded
}

/// A layout beside its answer, or a statement above it.
pub(super) fn before_and_after(sources: &Sources, passage: &Passage, values: &Values) -> String {
    let before = lines(sources, passage, None);
    let after = lines(sources, passage, Some(values));
    if !passage.is_layout {
        let repeated = before.into_iter().filter(|_| passage.span.range().len() <= LONGEST_REPEATED);
        return repeated.chain(after).collect::<Vec<_>>().join("\n");
    }
    let width = before.iter().map(|line| line.width()).max().unwrap_or(0);
    let beside = |(left, right): (&String, &String)| format!("{left}{}{right}", " ".repeat(width - left.width() + 3));
    before.iter().zip(&after).map(beside).collect::<Vec<_>>().join("\n")
}
