//! What one line of a sudoku file is.

use super::cell::Symbol;
use super::heading::{COMPARISONS, Heading};
use super::library_line::LibraryLine;
use super::one_line::OneLine;
use super::row::{Row, is_bar};
use super::saved;
use crate::input::editors;
use crate::input::glance::is_blank_or_comment;
use crate::input::size::SMALLEST;

/// The sections of a saved game that do not hold its givens.
const SAVED_SECTIONS: [&str; 7] = ["state", "solution", "pencilmarks", "candidates", "colours", "colors", "options"];

pub(super) enum Kind {
    /// Nothing to read: a blank line, a comment or part of a saved state.
    Gap,
    Frame,
    Row(Row),
    Puzzle(OneLine),
    Library(LibraryLine),
    /// A move in the log of a saved game.
    Move,
    Link,
    Text(Heading),
}

/// Classifies the lines of a file, in order.
#[derive(Default)]
pub(super) struct Classifier {
    /// Which of the `SAVED_SECTIONS` is open, or else empty.
    section: &'static str,
}

impl Classifier {
    pub fn is_skipping(&self) -> bool {
        !self.section.is_empty()
    }

    pub fn section(&self) -> &str {
        self.section
    }

    /// `line` is cleaned, and has no comment at its end.
    pub fn kind(&mut self, line: &str) -> Kind {
        let trimmed = line.trim();
        let section = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(name) = section.filter(|name| name.starts_with(char::is_alphabetic)) {
            self.section =
                SAVED_SECTIONS.into_iter().find(|saved| saved.eq_ignore_ascii_case(name)).unwrap_or_default();
            return Kind::Text(if self.is_skipping() { Heading::Label } else { Heading::of(name) });
        }
        if self.is_skipping() {
            // Such a section may hold anything, `Key=Value` included, but a rule typed after it must still be seen.
            let is_typed = trimmed.starts_with(|c: char| c.is_lowercase()) && !is_row(&Row::of(line), line);
            let heading = Some(Heading::of_line(line)).filter(|&heading| is_typed && heading >= Heading::Rule);
            return heading.map_or(Kind::Gap, Kind::Text);
        }
        if is_blank_or_comment(line) && (!trimmed.is_empty() || line.matches('\t').count() < SMALLEST - 1) {
            return Kind::Gap;
        }
        if editors::is_link(trimmed) {
            return Kind::Link;
        }
        if let Some(game) = LibraryLine::find(line) {
            return Kind::Library(game);
        }
        if saved::is_move(trimmed) {
            return Kind::Move;
        }
        let is_drawn = |c: char| is_bar(c) || "-+=~_*.:' \t".contains(c);
        if line.chars().all(is_drawn) {
            let row = Row::of(line);
            if row.is_doubtful && row.width() >= SMALLEST && !line.contains(['─', '━', '═']) {
                return Kind::Row(row);
            } else if row.is_doubtful || line.contains(['-', '+', '=', '~', '─', '━', '═']) {
                return Kind::Frame;
            }
        }
        if line.len() < SMALLEST {
            return Kind::Text(Heading::of_line(line));
        }
        if let Some(puzzle) = OneLine::find(line).filter(|_| !line.contains(['{', '}'])) {
            return Kind::Puzzle(puzzle);
        }
        match Some(line).filter(|line| !is_formula(line) && !is_date(trimmed)).map(Row::of) {
            Some(row) if is_row(&row, line) => Kind::Row(row),
            _ => Kind::Text(Heading::of_line(line)),
        }
    }
}

pub(super) fn without_comment(line: &str) -> &str {
    let is_framed = line.trim_start().starts_with('|') && line.trim_end().ends_with('|');
    let is_step_mark = |rest: &str| is_framed && rest.split(' ').next().and_then(saved::annotated).is_some();
    let starts_comment = |&at: &usize| {
        line[..at].ends_with([' ', '\t']) && !line[at..].starts_with("#N/A") && !is_step_mark(&line[at..])
    };
    match line.match_indices('#').map(|(at, _)| at).find(starts_comment) {
        Some(at) => line[..at].trim_end(),
        None => line,
    }
}

fn is_formula(line: &str) -> bool {
    let is_operator = |word: &str| matches!(word, "in" | "and" | "or" | "xor" | "not");
    line.contains(COMPARISONS) || line.contains(['(', ')', '{', '}']) || line.split([' ', '\t', '[']).any(is_operator)
}

/// A date of this century has a 0 in it, and so is unlike a row whose blanks are `.` or `-`.
fn is_date(line: &str) -> bool {
    ['-', '.', '/'].into_iter().any(|separator| {
        let parts: Vec<&str> = line.splitn(4, separator).collect();
        let is_year = |part: &&&str| part.len() == 4 && part.starts_with("20");
        let is_short = |part: &&&str| matches!(part.len(), 1 | 2);
        parts.len() == 3
            && parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
            && (parts.iter().filter(is_year).count(), parts.iter().filter(is_short).count()) == (1, 2)
    })
}

/// Whether a line is a row, though perhaps with a slip in it.
fn is_row(row: &Row, line: &str) -> bool {
    let letters = row.count(|symbol| matches!(symbol, Symbol::Letter(_)));
    let strays = row.count(|symbol| symbol == Symbol::Stray);
    let is_prose = || {
        line.contains(|c: char| c.is_lowercase() && c != 'x') && line.contains(|c: char| c.is_uppercase() && c != 'X')
    };
    let wrong = if row.width() >= 10 && strays <= 1 && !is_prose() { strays } else { strays + letters };
    // A spreadsheet pads a title with empty fields.
    let is_title = row.is_delimited && strays > 0 && row.count(|symbol| matches!(symbol, Symbol::Number(_))) == 0;
    row.width() >= SMALLEST && wrong * 4 <= row.width() && !is_title && (wrong < 3 || Heading::of(line) < Heading::Rule)
}
