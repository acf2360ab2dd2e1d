//! A player's marks, in any of the forms that `docs/hints.md` lists.
//!
//! `statements` and `json` name their unknowns. `cells` and `lines` are grids, laid over the arrays of a `board`.
//! The importers note a saved game's marks as an `input::play`, which `saved` fits to the puzzle.

mod board;
mod cells;
mod grids;
mod json;
mod lines;
mod names;
mod saved;
mod statements;
mod target;

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::input;
use crate::instance::Instance;
use crate::model::PlayerMark;
use crate::source::{Label, Source, Sources};
use board::Board;
use names::Names;

pub(crate) use saved::of_play;

/// The marks in a file, in reading order, and warnings about any that are not read.
pub(crate) fn read(
    bytes: impl std::io::Read,
    name: &str,
    instance: &Instance,
) -> Result<(Vec<PlayerMark>, Vec<Error>)> {
    let source = Arc::new(input::decode_plain(bytes, Label { name: name.into(), ..Label::default() })?);
    let sources = Sources::new(source.clone());
    any_form(&source, instance).map_err(|error| error.in_sources(&sources))
}

fn any_form(source: &Arc<Source>, instance: &Instance) -> Result<(Vec<PlayerMark>, Vec<Error>)> {
    let text = source.text().trim();
    if text.is_empty() {
        return Ok((Vec::new(), Vec::new()));
    }
    let names = Names::new(instance.model());
    let board = Board::new(instance, source);
    let marks = if saved::is_game(text) {
        return saved::read(source, &board);
    } else if text.starts_with('{') {
        json::read(source, &names)?
    } else if board.arrays.is_empty() || statements::are_statements(text, &names) {
        statements::read(source, &names)?
    } else {
        match grids::read(&board) {
            Ok(marks) => marks,
            // A sudoku may be in any form that a puzzle may: a spreadsheet, an array, a game with its log.
            Err(_) if saved::is_sudoku(source, &board) => return saved::read(source, &board),
            Err(error) => return Err(error),
        }
    };
    Ok((marks, Vec::new()))
}
