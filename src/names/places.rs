//! Between an editor's lines and columns, and offsets in the cleaned text.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Position, Range};
use crate::input::SEPARATOR;
use crate::source::{FileId, Source, Sources, Span};

/// A column past the end of its line is that end, and a line past the last is the end of the text.
pub(super) fn offset_of(source: &Source, line: usize, column: usize) -> usize {
    let written = source.written();
    let line_start: usize = written.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let before = written[line_start..].chars().take_while(|&c| c != '\n').take(column.saturating_sub(1));
    let target = line_start + before.map(char::len_utf8).sum::<usize>();

    let mut low = 0;
    let mut high = source.text().len();
    while low < high {
        let middle = low.midpoint(high);
        if source.written_offset(middle) < target {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// Of a file with several programs, blanks all but the one that holds an offset.
pub(super) fn program_around(source: Source, offset: usize) -> Source {
    let text = source.text();
    let mut start = 0;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        if line.trim() == SEPARATOR {
            if offset < end {
                break;
            }
            start = end + line.len();
        }
        end += line.len();
    }
    if end - start == text.len() {
        return source;
    }
    source.read_as(" ".repeat(start) + &text[start..end] + &" ".repeat(text.len() - end))
}

/// What `Range::of` gives for each of some names. That counts from the start of the line each time, which is
/// quadratic where a long line declares many.
pub(super) fn ranges_of(sources: &Sources, mut spans: Vec<Span>) -> FxHashMap<Span, Range> {
    spans.sort();
    let mut ranges = FxHashMap::default();
    for in_file in spans.chunk_by(|a, b| a.file == b.file) {
        let source = sources.get(in_file[0].file);
        let file = (in_file[0].file != FileId::MAIN).then(|| source.label.name.clone());
        let mut counted_to = 0;
        let mut column = 1;
        let mut position = |offset: u32| {
            let written = source.written_offset(offset as usize).max(counted_to);
            let (line, extent) = source.line_around(written);
            if extent.start > counted_to {
                counted_to = extent.start;
                column = 1;
            }
            column += source.written()[counted_to..written].chars().count();
            counted_to = written;
            Position { line, column }
        };
        for &span in in_file {
            ranges.insert(span, Range { start: position(span.start), end: position(span.end), file: file.clone() });
        }
    }
    ranges
}
