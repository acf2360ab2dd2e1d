//! The puzzles of the Interactive Sudoku Solver (ISS), as links or as text, translated into .puz text.
//!
//! `pasted` finds the constraints in a file, and `syntax` nests them. `constraints` goes through them, and hands each
//! to the file of its subject. That adds to the `translation` a named rule, or else a rule of `values.puz`, which takes
//! any unknowns.

mod arguments;
mod automaton;
mod bits;
mod board;
mod chaos;
mod constraints;
mod custom;
mod groups;
mod lines;
mod outside;
mod pasted;
mod regex;
mod shape;
mod syntax;
mod table;
mod translation;
mod whole_grid;

use std::ops::Range;
use std::sync::Arc;

use super::glance::{is_blank_or_comment, lines_of, parses};
use super::item::{Item, Items, one};
use super::parts::SEPARATOR;
use super::place::place;
use super::sudoku::Heading;
use super::{links, sudoku};
use crate::error::{Error, Result};
use crate::source::Source;
use pasted::Payload;

/// A puzzle for each link in a text.
pub(super) fn from_links(source: &Arc<Source>) -> Option<Items> {
    let links = pasted::links(source.text());
    if links.is_empty() || has_parts(source) {
        return None;
    }
    links::among_text(source, links, |source, link, skipped| {
        let payload = Payload::of_link(source.text(), link.clone());
        let payload = payload.map_err(|error| place(error, source, link.clone()))?;
        import(source, &payload, link, skipped)
    })
}

/// The one puzzle of a text of constraints.
pub(super) fn from_text(source: &Arc<Source>) -> Option<Items> {
    let text = source.text();
    if !text.lines().any(pasted::begins_constraints) || has_parts(source) || parses(source) {
        return None;
    }
    if let Some(mut puzzles) = sudoku::from_lines(source)
        && let Some(Ok(first)) = puzzles.next()
    {
        return Some(Box::new(std::iter::once(Ok(first)).chain(puzzles)));
    }
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut skipped = None;
    let mut follows_constraints = false;
    for (start, line) in lines_of(text).filter(|(_, line)| !is_blank_or_comment(line)) {
        let range = start + line.len() - line.trim_start().len()..start + line.trim_end().len();
        let line = line.trim();
        // A line may have been broken anywhere, and prose has spaces in it.
        follows_constraints = line.starts_with('.') || line.contains('~') || follows_constraints && !line.contains(' ');
        if follows_constraints {
            lines.push(range);
            continue;
        }
        match beside_constraints(line) {
            Ok(None) => {}
            Ok(Some(warning)) => _ = skipped.get_or_insert_with(|| place(warning, source, range)),
            Err(error) => return Some(one(Err(place(error, source, range)))),
        }
    }
    let first = lines.first()?.clone();
    Some(one(import(source, &Payload::of_lines(text, &lines), first, skipped)))
}

fn has_parts(source: &Source) -> bool {
    source.text().lines().any(|line| line.trim() == SEPARATOR)
}

/// Skips a line that is no constraint, perhaps with a warning, unless it may be a part of the puzzle.
fn beside_constraints(line: &str) -> Result<Option<Error>> {
    const MOST_DIGITS_IN_A_TITLE: usize = 8;
    let help = "`puzc import` writes the constraints as text, to add rules to; a title needs `#` before it";
    let digits = line.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    if digits > MOST_DIGITS_IN_A_TITLE && !line.contains("://") || digits > 0 && !line.contains(char::is_alphabetic) {
        let help = "load the text in the Interactive Sudoku Solver, and copy its link";
        return Err(Error::input("a grid cannot stand beside ISS constraints").help(help));
    }
    match Heading::of(line) {
        Heading::Statement => Err(Error::input("a rule cannot stand beside ISS constraints").help(help)),
        Heading::Label => Ok(None),
        _ => Ok(Some(Error::input("this text is skipped").help(help))),
    }
}

fn import(source: &Arc<Source>, payload: &Payload, range: Range<usize>, skipped: Option<Error>) -> Result<Item> {
    let place = |error| place(error, source, range.clone());
    let (constraints, warnings) = syntax::parse(payload).map_err(place)?;
    let text = constraints::translate(&constraints).map_err(place)?;
    let warnings = skipped.into_iter().chain(warnings.into_iter().map(place)).collect();
    Ok(Item::imported(text, &source.label, source.position(range.start).0, warnings))
}
