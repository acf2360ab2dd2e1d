//! The puzzles of the sudoku editors f-puzzles, SudokuMaker and SudokuPad, as JSON or as links, in .puz text.

mod cell;
mod fpuzzles;
mod json;
mod layout;
mod link;
mod script;
mod sudokumaker;
mod sudokupad;

use std::sync::Arc;

use serde_json::{Deserializer, Value};

use super::glance::{is_wrapping, lines_of};
use super::item::{Item, Items};
use super::place::{place, place_at_all};
use super::play::Play;
use crate::error::{Error, Result};
use crate::source::{Label, Source};

pub(crate) use link::is_word_link;
pub(super) use link::{is_link, is_short_link};

/// The puzzle in a link of f-puzzles, which is the one line of `source`.
pub(super) fn from_link(link: &str, source: &Arc<Source>) -> Result<Item> {
    let place = |error| place_at_all(error, source);
    import(&unpack(link).map_err(place)?, &source.label, source.first_line, place)
}

/// The puzzle in any editor's link as .puz text, warnings about what that leaves out, and a player's marks.
pub(super) fn read_link(link: &str) -> Result<(String, Vec<Error>, Play)> {
    translate(&unpack(link)?)
}

fn unpack(link: &str) -> Result<Value> {
    let text = link::unpack(link)?;
    match serde_json::from_str(&text) {
        Err(_) if link::is_sudokupad(link) => serde_json::from_str(&sudokupad::unzip(&text)),
        puzzle => puzzle,
    }
    .map_err(|error| not_json(&error))
}

fn translate(puzzle: &Value) -> Result<(String, Vec<Error>, Play)> {
    let has = |key: &str| !puzzle[key].is_null();
    let script = if has("formatVersion") && !has("grid") {
        sudokumaker::translate(puzzle)?
    } else if has("cells") && !has("grid") {
        sudokupad::translate(puzzle)?
    } else {
        fpuzzles::translate(puzzle)?
    };
    Ok(script.finish())
}

/// The puzzles of a file, if it starts as a JSON object does.
pub(super) fn from_json(source: &Arc<Source>) -> Option<Items> {
    let start = source.text().len() - unwrapped(source.text()).len();
    let key = source.text()[start..].strip_prefix('{')?.trim_start().strip_prefix('"')?;
    key.split_once('"')?.1.trim_start().strip_prefix(':')?;
    // Cleaning mends JSON that went through a word processor, but breaks a string that has curly quotes in it.
    let written_start = source.written_offset(start);
    let (source, mut at) = match first_value(&source.written()[written_start..]) {
        Some((Err(_), _)) if source.written()[written_start..].contains(['\u{a0}', '\u{201c}']) => {
            (source.clone(), start)
        }
        _ => (
            Arc::new(Source::new(source.label.clone(), source.first_line, source.written().into(), None)),
            written_start,
        ),
    };
    Some(Box::new(std::iter::from_fn(move || {
        let rest = unwrapped(&source.text()[at..]);
        let start = source.text().len() - rest.len();
        let (puzzle, length) = first_value(rest)?;
        at = if puzzle.is_ok() { start + length } else { source.text().len() };
        let place_at = |error, at: usize| place(error, &source, at..source.text().ceil_char_boundary(at + 1));
        Some(match puzzle {
            Ok(puzzle) => {
                let line = source.line_around(source.written_offset(start)).0;
                import(&puzzle, &source.label, line, |error| place_at(error, start))
            }
            Err(error) => {
                let line = lines_of(rest).nth(error.line().saturating_sub(1)).map_or(0, |(line, _)| line);
                let offset = rest.trim_end().floor_char_boundary(line + error.column().saturating_sub(1));
                Err(place_at(not_json(&error), start + offset))
            }
        })
    })))
}

/// A text from its first character that may be JSON.
fn unwrapped(text: &str) -> &str {
    let mut rest = text.trim_start();
    while !rest.is_empty() && is_wrapping(rest) {
        rest = rest.split_once('\n').map_or("", |(_, next)| next.trim_start());
    }
    rest
}

/// The JSON value at the start of a text, and its length. The parser limits how deep it may be.
fn first_value(text: &str) -> Option<(serde_json::Result<Value>, usize)> {
    let mut values = Deserializer::from_str(text).into_iter();
    Some((values.next()?, values.byte_offset()))
}

pub(crate) fn not_json(error: &serde_json::Error) -> Error {
    let cause = error.to_string();
    Error::input(match cause.split(" at line ").next().unwrap_or(&cause) {
        _ if error.is_eof() => "this JSON is cut short".into(),
        "recursion limit exceeded" => "this JSON is past the limit of 128 levels of nesting".into(),
        cause => format!("this is not valid JSON: {cause}"),
    })
}

fn import(puzzle: &Value, label: &Label, line: usize, place: impl Fn(Error) -> Error) -> Result<Item> {
    let (text, warnings, play) = translate(puzzle).map_err(&place)?;
    Ok(Item { play, ..Item::imported(text, label, line, warnings.into_iter().map(place).collect()) })
}
