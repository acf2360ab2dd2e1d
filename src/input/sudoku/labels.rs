//! Finds the labels of a grid's rows and columns: `A` to `I`, `1` to `9`, `0` to `8`, `r1` or `Row 1`.
//!
//! Labels count up, and the grid is square without them. So the first column of a grid never passes for labels.

use std::ops::Range;

use super::cell::Symbol;
use super::one_line::OneLine;
use super::row::{Row, is_bar};
use crate::input::glance::{blank, lines_of};
use crate::input::size::is_size;

/// A line that is not a frame, a gap or a comment.
struct Line<'a> {
    start: usize,
    text: &'a str,
    /// Whether an empty row of a table comes before it.
    follows_empty_row: bool,
}

/// The text with spaces in place of its labels, if it has any.
pub(super) fn without_labels(text: &str) -> Option<String> {
    let lines = filled_lines(text);
    let mut labels = Vec::new();
    let mut index = 0;
    while index < lines.len() {
        let (before, rest) = lines.split_at(index);
        if let Some((size, found)) = labelled_rows(before.last(), rest) {
            labels.extend(found);
            let neighbours = before.last().into_iter().chain(rest.get(size));
            labels.extend(neighbours.filter(|line| is_header(line.text, size)).map(Line::range));
            index += size;
        } else {
            labels.extend(heads_square(before.last(), rest).then(|| rest[0].range()));
            index += 1;
        }
    }
    if labels.is_empty() {
        return None;
    }
    let mut text = text.to_owned();
    for label in labels {
        blank(&mut text, label);
    }
    Some(text)
}

impl Line<'_> {
    fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    fn is_row_of(&self, width: usize) -> bool {
        let row = Row::of(self.text);
        row.width() == width && row.count(|symbol| symbol == Symbol::Stray) == 0
    }
}

fn filled_lines(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut follows_empty_row = false;
    for (start, text) in lines_of(text).filter(|(_, text)| !text.trim_start().starts_with('#')) {
        if text.contains(char::is_alphanumeric) || text.contains(['.', '·', '?']) && !text.contains('-') {
            lines.push(Line { start, text, follows_empty_row });
            follows_empty_row = false;
        } else {
            follows_empty_row |= text.contains([',', ';', '\t', '|']) && !text.contains(['-', '=', '_']);
        }
    }
    lines
}

/// Where a label comes in its series. Letters count from 1.
fn ordinal(label: &str) -> Option<usize> {
    let digits = label.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let prefix = &label[..label.len() - digits.len()];
    match prefix.as_bytes() {
        [letter] if digits.is_empty() => Some(usize::from(letter.to_ascii_uppercase() - b'A') + 1),
        _ if ["", "r", "c", "row", "col"].iter().any(|known| known.eq_ignore_ascii_case(prefix)) => {
            digits.trim_start().parse().ok()
        }
        _ => None,
    }
}

/// How many labels at the start count up from 0 or 1. Solvers' forums go from H to J.
fn series<'a>(labels: impl Iterator<Item = &'a str>) -> usize {
    let mut length = 0;
    let mut last = None;
    for label in labels {
        let Some(number) = ordinal(label) else { break };
        let skips_i = last == Some(8) && label.eq_ignore_ascii_case("j");
        if !last.map_or(number <= 1, |last| number == last + 1 || skips_i) {
            break;
        }
        last = Some(number);
        length += 1;
    }
    length
}

/// The label at the start of a line, and the offset of what it labels.
fn row_label(line: &str) -> Option<(&str, usize)> {
    let text = line.trim_start_matches(|c| matches!(c, ' ' | '"' | '*') || is_bar(c));
    let word = if text.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("row ")) { 4 } else { 0 };
    let (label, after) = text.split_at(word + text[word..].find(|c: char| !c.is_ascii_alphanumeric())?);
    let after = ["\"", "**", ":", ")", "."].iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
    let cells = after
        .strip_prefix([',', ';', '\t'])
        .or_else(|| after.starts_with(|c| c == ' ' || is_bar(c)).then_some(after))?;
    Some((label, line.len() - cells.len()))
}

/// The size of the grid whose labelled rows start `lines`, and where its labels are.
fn labelled_rows(above: Option<&Line>, lines: &[Line]) -> Option<(usize, Vec<Range<usize>>)> {
    let size = series(lines.iter().map_while(|line| Some(row_label(line.text)?.0)));
    if !is_size(size) || OneLine::find(lines[0].text).is_some() {
        return None;
    }
    let mut labels = Vec::new();
    let mut fitting = 0;
    let mut ends_empty = true;
    for line in &lines[..size] {
        let (label, start) = row_label(line.text)?;
        labels.push(line.start..line.start + start);
        let mut cells = &line.text[start..];
        if Row::of(cells).width() > size
            && let Some(shorter) = cells.trim_end().strip_suffix(label).filter(|shorter| shorter.ends_with(' '))
        {
            cells = shorter;
            labels.push(line.start + start + cells.len()..line.range().end);
        }
        fitting += usize::from(Row::of(cells).width() == size);
        ends_empty &= cells.trim_end_matches(' ').ends_with([',', ';', '\t']);
    }
    let has_header = above.is_some_and(|line| is_header(line.text, size));
    let is_numbered = |line: &Line| row_label(line.text).is_some_and(|(label, _)| label.parse::<usize>().is_ok());
    let is_further_row = |line: &Line| line.is_row_of(size + 1) && !is_header(line.text, size);
    // These may be the digits of a wider grid, or of one whose rows end with a separator.
    let may_be_cells = !has_header
        && (ends_empty && is_numbered(&lines[0])
            || is_size(size + 1) && above.into_iter().chain(lines.get(size)).any(is_further_row));
    (fitting * 2 > size && !may_be_cells).then_some((size, labels))
}

fn header_words(line: &str) -> Vec<&str> {
    let words: Vec<&str> = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words.len() {
        ..=3 => line.matches(|c: char| c.is_ascii_alphanumeric()).collect(),
        _ => words,
    }
}

/// Whether a line labels `size` columns, perhaps after a word in the corner.
fn is_header(line: &str, size: usize) -> bool {
    let words = header_words(line);
    matches!(words.len().checked_sub(size), Some(corner @ 0..=1) if series(words[corner..].iter().copied()) == size)
}

/// Whether the first line labels the columns of a grid that is whole without it.
fn heads_square(above: Option<&Line>, lines: &[Line]) -> bool {
    const LONGEST_HEADER: usize = 400;
    let first = lines[0].text.split(|c: char| !c.is_ascii_alphanumeric()).find(|word| !word.is_empty());
    if first.is_none_or(|word| word.len() > 9) || lines[0].text.len() > LONGEST_HEADER {
        return false;
    }
    let size = header_words(lines[0].text).len();
    if !is_size(size) || !is_header(lines[0].text, size) || above.is_some_and(|line| line.is_row_of(size)) {
        return false;
    }
    let rows: Vec<&Line> = lines[1..].iter().take(size + 1).take_while(|line| line.is_row_of(size)).collect();
    let empty_rows = rows.iter().filter(|line| line.follows_empty_row).count();
    rows.len() == size || size >= 9 && empty_rows == 1 && rows.len() + 1 == size
}
