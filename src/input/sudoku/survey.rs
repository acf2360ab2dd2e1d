//! Decides whether a file is bare sudoku or a program.
//!
//! No valid program has a row of cells outside brackets, other than in a column layout. So a file with a grid there,
//! and no layout, is sudoku, and a statement in it is a mistake that must not pass as a title. Where the
//! only rows are ones that a program could have too, the parser decides.

use std::ops::Range;
use std::sync::Arc;

use super::cell::Symbol;
use super::heading::{self, Heading};
use super::kind::{Classifier, Kind, without_comment};
use crate::error::{Error, Result};
use crate::input::editors::{is_link, is_short_link};
use crate::input::glance::{depth_after, lines_of, parses};
use crate::input::place::place;
use crate::input::size::{LARGEST, SMALLEST};
use crate::source::Source;

pub(in crate::input) fn is_bare(source: &Arc<Source>) -> Result<bool> {
    if has_layout(source.text()) {
        return Ok(false);
    }
    let survey = Survey::of(source.text());
    let has_square = |rows: &[usize]| rows.iter().enumerate().any(|(width, &rows)| rows >= 3 && rows * 2 > width);
    let has_grid = survey.has_long_line || survey.has_long_row || has_square(&survey.rows) && survey.has_definite_row;
    // A small square of `?` with a rule in it is more often a sum.
    let smallest = if survey.has_frame { 9 } else { SMALLEST };
    let is_sure = survey.has_long_line
        || has_square(&survey.plain_rows) && survey.has_plain_row
        || survey.unknown_rows.iter().enumerate().skip(smallest).any(|(width, &rows)| rows >= width)
        || !survey.has_other_lines && !survey.has_frame;
    if has_grid && !is_sure && parses(source) {
        return Ok(false);
    }
    if !has_grid
        && !survey.has_link
        && let Some(range) = survey.crowded_link
        && !parses(source)
    {
        let error = Error::input("this link has other text on its line").help("put the link on a line of its own");
        return Err(place(error, source, range));
    }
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
            if is_short_link(&source.text()[range.clone()]) {
                let error =
                    Error::input("this short link holds no puzzle, and puzc does not fetch the one that it names");
                return Err(place(
                    error.help("open it in a browser, and copy the long link from there"),
                    source,
                    range,
                ));
            }
            let help =
                "puzc works offline, and reads the long links of puzz.link, f-puzzles, SudokuPad, SudokuMaker and ISS";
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
    /// Those of them that are nothing but cells, and have no `?`, which is also an unknown digit of a sum.
    plain_rows: Vec<usize>,
    /// Those that are nothing but cells, with or without `?`.
    unknown_rows: Vec<usize>,
    has_definite_row: bool,
    has_plain_row: bool,
    /// Whether a line is a whole puzzle.
    has_long_line: bool,
    /// Whether a line may be one, with a slip in it.
    has_long_row: bool,
    has_frame: bool,
    has_link: bool,
    has_other_lines: bool,
    address: Option<Range<usize>>,
    /// The first line with a link among other text.
    crowded_link: Option<Range<usize>>,
    /// The first line that may not stand beside a grid.
    refused: Option<(Heading, Range<usize>)>,
}

impl Survey {
    fn of(text: &str) -> Survey {
        let none = vec![0; LARGEST + 1];
        let mut survey =
            Survey { rows: none.clone(), plain_rows: none.clone(), unknown_rows: none, ..Survey::default() };
        let (mut classifier, mut depth, mut continues) = (Classifier::default(), 0_usize, false);
        for (start, line) in lines_of(text) {
            let line = without_comment(line);
            let kind = match depth == 0 && !continues {
                true => classifier.kind(line),
                false => Kind::Text(Heading::Statement),
            };
            if let Kind::Text(heading) = kind {
                depth = depth_after(line, depth);
                continues = heading == Heading::Statement && line.trim_end().ends_with(['=', '<', '>', '+', '-', '*']);
            }
            let end = start + line.trim_end().len();
            survey.note(kind, line.trim(), end - line.trim().len()..end);
        }
        survey
    }

    fn note(&mut self, kind: Kind, line: &str, range: Range<usize>) {
        match kind {
            Kind::Gap => {}
            Kind::Frame => self.has_frame = true,
            Kind::Move => self.has_other_lines = true,
            Kind::Puzzle(_) | Kind::Library(_) => self.has_long_line = true,
            Kind::Link => self.has_link = true,
            Kind::Row(row) => {
                let is_word = row.count(|symbol| matches!(symbol, Symbol::Blank | Symbol::Number(_))) == 0;
                let has_strays = row.count(|symbol| symbol == Symbol::Stray) > 0;
                self.has_other_lines |= is_word || has_strays;
                self.has_definite_row |= !row.is_doubtful;
                self.has_frame |= row.is_doubtful;
                let is_plain = !has_strays && !line.contains('?');
                self.has_plain_row |= is_plain && !row.is_doubtful;
                if row.width() <= LARGEST {
                    self.rows[row.width()] += 1;
                    self.plain_rows[row.width()] += usize::from(is_plain);
                    self.unknown_rows[row.width()] += usize::from(!has_strays);
                } else if !row.is_doubtful && !is_word && !line.contains(['+', '*', '×', '-']) {
                    self.has_long_row = true;
                    self.has_long_line |= !has_strays;
                }
            }
            Kind::Text(heading) => {
                self.has_other_lines = true;
                if line.split([' ', '\t', '(', '\'']).any(is_link) {
                    self.crowded_link.get_or_insert(range.clone());
                }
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
