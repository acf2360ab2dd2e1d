//! Splits the text between a grid's braces into rows of entries.

use super::tree::{Entry, Grid};
use super::{Builder, Pair};
use crate::error::{Error, Result, refuse};
use crate::source::Span;

fn is_separator(c: char) -> bool {
    matches!(c, '|' | '\u{2500}'..='\u{257f}')
}

fn is_frame(line: &str) -> bool {
    line.chars().all(|c| is_separator(c) || matches!(c, '-' | '+' | '=' | ' ' | '\t'))
}

impl Builder<'_> {
    pub(super) fn grid(&self, pair: &Pair) -> Result<Grid> {
        let body = &pair.as_str()[1..pair.as_str().len() - 1];
        let mut start = pair.as_span().start() + 1;
        let mut rows = Vec::new();
        for line in body.split('\n') {
            if !is_frame(line) {
                rows.push(self.grid_row(line, start)?);
            }
            start += line.len() + 1;
        }
        let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
        widths.sort_unstable();
        let first = rows.first().map_or(0, Vec::len);
        let commonest = widths.chunk_by(|a, b| a == b).max_by_key(|run| (run.len(), run[0] == first));
        let Some(&[width, ..]) = commonest.filter(|run| run[0] > 0) else {
            refuse!(self.span(pair), "this grid has no cells")
        };
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            let span = row.first().zip(row.last()).map_or(self.span(pair), |(first, last)| first.1.to(last.1));
            let cells = if row.len() == 1 { "cell" } else { "cells" };
            let error =
                Error::input(format!("this row has {} {cells}, but the others have {width}", row.len())).at(span);
            let has_hash = row.len() > width && self.source.text()[span.range()].contains('#');
            return Err(if has_hash {
                error.help("inside a grid, `#` is a cell and does not start a comment")
            } else {
                error
            });
        }
        Ok(Grid { height: rows.len(), width, entries: rows.into_iter().flatten().collect() })
    }

    fn grid_row(&self, line: &str, start: usize) -> Result<Vec<(Entry, Span)>> {
        let is_gap = |c: char| matches!(c, ' ' | '\t' | ',');
        let span = |from: usize, to: usize| Span::new(self.file, start + from..start + to);
        let split = line.trim_matches(|c| is_separator(c) || matches!(c, ' ' | '\t')).contains(is_gap);
        let (mut entries, mut from, mut field_is_empty) = (Vec::new(), None, true);
        for (at, c) in line.char_indices().chain([(line.len(), ' ')]) {
            let outside = is_gap(c) || is_separator(c);
            if let Some(from) = from.take_if(|_| outside || !split) {
                entries.push((Entry::of(Self::short_text(&line[from..at], span(from, at))?), span(from, at)));
                field_is_empty = false;
            }
            if c == ',' && std::mem::replace(&mut field_is_empty, true) {
                refuse!(span(at, at + 1), "there is no cell before this comma: write `.` for a blank");
            }
            if !outside {
                from.get_or_insert(at);
            }
        }
        Ok(entries)
    }
}
