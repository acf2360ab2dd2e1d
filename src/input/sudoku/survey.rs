//! Decides whether a file is bare sudoku or a program.
//!
//! No valid program has a row of cells outside brackets, other than in a column layout. So a file with a grid there,
//! and no layout, is sudoku, and a statement in it is a mistake that must not pass as a title.

use std::ops::Range;
use std::sync::Arc;

use super::LARGEST;
use super::cell::Symbol;
use super::heading::{self, Heading};
use super::kind::{Classifier, Kind, without_comment};
use crate::error::{Error, Result};
use crate::input::{lines_of, place};
use crate::source::Source;

pub(in crate::input) fn is_bare(source: &Arc<Source>) -> Result<bool> {
    if has_layout(source.text()) {
        return Ok(false);
    }
    let survey = Survey::of(source.text());
    let has_square = survey.rows.iter().enumerate().any(|(width, &rows)| rows >= 3 && rows * 2 > width);
    let has_grid = survey.has_long_line || has_square && survey.has_definite_row;
    match survey.refused {
        Some((heading, range)) if has_grid => {
            heading.refusal().map_or(Ok(true), |error| Err(place(error, source, range)))
        }
        Some((_, range)) if survey.has_link => {
            let help =
                "`puzc import` writes the link as `sudoku { ... }`, to add rules to; a title needs `#` before it";
            Err(place(Error::input("a rule cannot stand beside a link").help(help), source, range))
        }
        None if !has_grid
            && !survey.has_link
            && let Some(range) = survey.address =>
        {
            let help =
                "puzc works offline, and reads the long f-puzzles links that have `?load=` or `/fpuzzles` in them";
            Err(place(Error::input("this link holds no puzzle that puzc can read").help(help), source, range))
        }
        _ => Ok(has_grid || survey.has_link || survey.has_definite_row && !survey.has_other_lines),
    }
}

/// What a file has outside brackets.
#[derive(Default)]
struct Survey {
    /// How many rows there are of each width.
    rows: Vec<usize>,
    has_definite_row: bool,
    has_long_line: bool,
    has_link: bool,
    has_other_lines: bool,
    address: Option<Range<usize>>,
    /// The first line that may not stand beside a grid.
    refused: Option<(Heading, Range<usize>)>,
}

impl Survey {
    fn of(text: &str) -> Survey {
        let mut survey = Survey { rows: vec![0; LARGEST + 1], ..Survey::default() };
        let (mut classifier, mut depth, mut continues) = (Classifier::default(), 0_usize, false);
        for (start, line) in lines_of(text) {
            let line = without_comment(line);
            let kind = match depth == 0 && !continues {
                true => classifier.kind(line),
                false => Kind::Text(Heading::Statement),
            };
            if let Kind::Text(heading) = kind {
                let code = line.split('"').step_by(2).flat_map(str::chars).take_while(|&c| c != '#');
                depth = code.fold(depth, |depth, c| match c {
                    '(' | '[' | '{' => depth + 1,
                    ')' | ']' | '}' => depth.saturating_sub(1),
                    _ => depth,
                });
                continues = heading == Heading::Statement && line.trim_end().ends_with(['=', '<', '>', '+', '-', '*']);
            }
            let end = start + line.trim_end().len();
            survey.note(kind, line.trim(), end - line.trim().len()..end);
        }
        survey
    }

    fn note(&mut self, kind: Kind, line: &str, range: Range<usize>) {
        match kind {
            Kind::Gap | Kind::Frame => {}
            Kind::Puzzle(_) => self.has_long_line = true,
            Kind::Link => self.has_link = true,
            Kind::Row(row) => {
                let is_word = row.count(|symbol| matches!(symbol, Symbol::Blank | Symbol::Number(_))) == 0;
                let has_strays = row.count(|symbol| symbol == Symbol::Stray) > 0;
                self.has_other_lines |= is_word || has_strays;
                self.has_definite_row |= !row.is_doubtful;
                match self.rows.get_mut(row.width()) {
                    Some(rows) => *rows += 1,
                    None => self.has_long_line |= !row.is_doubtful && !is_word && !line.contains(['+', '*', '×', '-']),
                }
            }
            Kind::Text(heading) => {
                self.has_other_lines = true;
                if heading >= Heading::Rule {
                    self.refused.get_or_insert((heading, range));
                } else if heading::is_address(line) {
                    self.address.get_or_insert(range);
                }
            }
        }
    }
}

/// Whether a rule line has two or more figures over it and just one under it, which no band of a sudoku has.
fn has_layout(text: &str) -> bool {
    let (mut above, mut below, mut figures) = (0, 0, Vec::new());
    for line in text.split('\n').chain([""]) {
        let line = line.split('#').next().unwrap_or(line).trim();
        let figure = line.strip_prefix(['+', '-', '×', '·', '÷', '/', '=', 'x']).unwrap_or(line);
        let figure = figure.strip_suffix(['+', '-', '×']).unwrap_or(figure);
        let is_place = |c: char| c.is_alphanumeric() && !c.is_lowercase() || "?*.□) \t".contains(c);
        if !figure.is_empty() && figure.chars().all(is_place) {
            below += if figure.contains(')') { 2 } else { 1 };
            figures.push(line);
        } else if above >= 2 && below == 1 && !is_blanked(line) && !is_captioned_grid(&figures) {
            return true;
        } else {
            let is_rule = line.chars().count() >= 3 && line.chars().all(|c| "-─=_━═".contains(c));
            figures.drain(..figures.len().saturating_sub(if is_rule { below } else { 0 }));
            (above, below) = (if is_rule { below } else { 0 }, 0);
        }
    }
    false
}

/// Whether the rows of what looks like a sum are sudoku, and its total is too short to be anything but a caption.
fn is_captioned_grid(figures: &[&str]) -> bool {
    let width = |figure: &str| figure.chars().filter(|c| !c.is_whitespace()).count();
    let Some((caption, rows @ [first, ..])) = figures.split_last() else { return false };
    let is_row =
        |row: &&str| width(row) == width(first) && row.chars().all(|c| c.is_ascii_digit() || ".* \t".contains(c));
    let is_sudoku = width(first) == 81 || (width(first) == rows.len() && rows.len() >= 4);
    is_sudoku && width(caption) < width(first) && rows.iter().all(is_row)
}

/// Whether a line is a row whose blanks are of the characters that also draw rules.
fn is_blanked(line: &str) -> bool {
    line.contains(|c: char| c.is_ascii_digit()) && line.chars().all(|c| c.is_ascii_digit() || "-_ ".contains(c))
}
