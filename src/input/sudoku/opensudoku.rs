//! OpenSudoku's XML: a `<game>` for each puzzle, at the top or in folders.

use std::ops::Range;
use std::sync::Arc;

use roxmltree::{Document, Node};

use super::cell::{Cell, Symbol};
use super::row::fields;
use super::{one_line, saved};
use crate::error::{Error, Result};
use crate::input::glance::lines_of;
use crate::input::item::{Content, Item, Items, one};
use crate::input::place::{place, span};
use crate::input::play::{Effect, Move, Play};
use crate::limits::NESTING;
use crate::source::Source;

const CELLS: usize = 81;

/// The games of a file, if it is OpenSudoku's.
pub(in crate::input) fn from_xml(source: &Arc<Source>) -> Option<Items> {
    if !source.text().trim_start().starts_with('<') || !source.text().contains("<opensudoku") {
        return None;
    }
    // Cleaning would make curly quotes in a note end its attribute.
    let source = Arc::new(Source::new(source.label.clone(), source.first_line, source.written().into(), None));
    let start = source.text().find('<')?;
    Some(match games(source.text(), start) {
        Ok(games) => Box::new(games.into_iter().map(move |data| item(&source, data))),
        Err(error) => one(Err(place(error, &source, start..start + 1))),
    })
}

/// Where the cells of each game are, in the XML that begins at `start`.
fn games(text: &str, start: usize) -> Result<Vec<Range<usize>>> {
    let xml = &text[start..];
    check_depth(xml)?;
    let document = Document::parse(xml).map_err(|error| {
        let place = error.pos();
        let (line_start, line) = lines_of(xml).nth(place.row as usize - 1).unwrap_or_default();
        let column = line.char_indices().nth(place.col as usize - 1).map_or(line.len(), |(at, _)| at);
        let at = start + line_start + column;
        let cause = error.to_string().replace(&format!(" at {place}"), "");
        Error::input(format!("this is not valid XML: {}", crate::source::excerpt(&cause))).at(span(at..at))
    })?;
    let data = |game: Node| {
        let attribute = game.attributes().find(|attribute| matches!(attribute.name(), "data" | "cells_data"));
        let range = attribute.map_or(game.range().start..game.range().start, |attribute| attribute.range_value());
        start + range.start..start + range.end
    };
    let games: Vec<_> = document.descendants().filter(|node| node.has_tag_name("game")).map(data).collect();
    if games.is_empty() {
        return Err(Error::input("this OpenSudoku file has no `<game>` in it"));
    }
    Ok(games)
}

/// The XML parser recurses for each open element.
fn check_depth(xml: &str) -> Result<()> {
    let mut depth = 0_usize;
    for tag in xml.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.contains("/>") {
            depth += 1;
        }
        NESTING.check(depth)?;
    }
    Ok(())
}

fn item(source: &Arc<Source>, data: Range<usize>) -> Result<Item> {
    let placed = |error| place(error, source, data.clone());
    let written = &source.text()[data.clone()];
    let (cells, has_progress) = match written.contains('|') {
        true => played_cells(written).map_err(placed)?,
        false => (written.char_indices().map(|(at, c)| Cell::of_char(at, c)).collect(), false),
    };
    if cells.len() != CELLS {
        return Err(placed(Error::input(format!("this game has {} cells, but a 9×9 sudoku has 81", cells.len()))));
    }
    let cells: Vec<Cell> = cells.into_iter().map(|cell| cell.moved(data.start)).collect();
    let content = Content::Sudoku(one_line::from_cells(&cells, source.text()).map_err(placed)?);
    let warnings = has_progress.then(|| placed(saved::progress_dropped())).into_iter().collect();
    let play = if has_progress { play(source, data.clone()) } else { Play::default() };
    Ok(Item { play, ..Item::new(source.clone(), source.line_around(data.start).0, content, warnings) })
}

fn game_fields(data: &str) -> Vec<Range<usize>> {
    fields(data, |c| c == '|').filter(|field| !data[field.clone()].trim().is_empty()).collect()
}

/// The entries and notes of a game that `played_cells` has read.
fn play(source: &Source, range: Range<usize>) -> Play {
    let data = &source.text()[range.clone()];
    let fields = game_fields(data);
    let mut play = Play::default();
    for (index, fields) in fields.chunks(fields.len() / CELLS).enumerate() {
        let [value, notes @ .., editable] = fields else { continue };
        if &data[editable.clone()] != "1" {
            continue;
        }
        let entry = data[value.clone()].chars().next_back().and_then(|c| c.to_digit(10)).filter(|&digit| digit != 0);
        let (digits, at) = match (entry, notes) {
            (Some(digit), _) => (Some(vec![digit.into()]), value.end - 1),
            (None, [note]) => (noted(&data[note.clone()], data.starts_with("version: 1")), note.start),
            // Later versions keep notes of two kinds, and either may be only some of what is left.
            (None, _) => (notes.iter().all(|note| &data[note.clone()] == "0").then(Vec::new), value.start),
        };
        match digits {
            Some(digits) if digits.is_empty() => {}
            Some(digits) => {
                play.moves.push(Move::digit(index, 9, Effect::Leaves(digits), Some(source.position(range.start + at))))
            }
            None => play.unread = Some("the notes of this version of OpenSudoku".into()),
        }
    }
    play
}

/// The digits of a note: in the first version a list, and later a number whose lowest bit stands for 1.
fn noted(note: &str, is_list: bool) -> Option<Vec<i64>> {
    if note == "-" {
        Some(Vec::new())
    } else if is_list || note.contains(',') {
        note.split_terminator(',').filter(|&digit| digit != "0").map(|digit| digit.parse().ok()).collect()
    } else {
        let bits: u16 = note.parse().ok().filter(|&bits| bits < 1 << 9)?;
        Some((1..=9).filter(|digit| bits >> (digit - 1) & 1 == 1).collect())
    }
}

/// The givens of an exported game, and whether it was played. After a line with the version, each cell is its digit,
/// one or more fields of notes, and 0 if it is a given or else 1, each followed by `|`.
fn played_cells(data: &str) -> Result<(Vec<Cell>, bool)> {
    let damaged = || Error::input("this saved game is damaged or cut short");
    let fields = game_fields(data);
    if fields.is_empty() || !fields.len().is_multiple_of(CELLS) {
        return Err(damaged());
    }
    let mut cells = Vec::new();
    let mut has_progress = false;
    for fields in fields.chunks(fields.len() / CELLS) {
        let [value, notes @ .., editable] = fields else { return Err(damaged()) };
        let (at, digit) = data[..value.end].char_indices().next_back().ok_or_else(damaged)?;
        let mut cell = Cell::of_char(at, digit);
        match &data[editable.clone()] {
            "0" => {}
            "1" => {
                has_progress |= digit != '0' || notes.iter().any(|note| !matches!(&data[note.clone()], "0" | "-"));
                cell.symbol = Symbol::Blank;
            }
            _ => return Err(damaged()),
        }
        cells.push(cell);
    }
    Ok((cells, has_progress))
}
