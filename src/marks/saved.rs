//! Fits the moves of a saved game to a puzzle.

use std::io::Cursor;

use super::board::{Array, Board, Over};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::input::play::{DIGIT, Effect, Move, Play};
use crate::input::{self, BareSudoku, Content, Item, is_word_link, span};
use crate::instance::{EmptyGrids, Instance};
use crate::link;
use crate::model::PlayerMark;
use crate::model::key::Point;
use crate::source::{Source, Sources};

/// Whether a text is a saved game that could be taken for another form of marks.
pub(super) fn is_game(text: &str) -> bool {
    let is_editors = |json: serde_json::Value| {
        json["grid"].is_array() && json["grid"][0].is_array()
            || json["cells"][0].is_array()
            || json["formatVersion"].is_string()
    };
    let is_link = !text.contains(char::is_whitespace) && (text.contains("://") || is_word_link(text));
    link::saved::is_saved(text)
        || text.starts_with('<')
        || is_link
        || text.starts_with('{') && serde_json::from_str(text).is_ok_and(is_editors)
}

/// Whether a text is one sudoku, of the size of the puzzle's grid of digits.
pub(super) fn is_sudoku(source: &Source, board: &Board) -> bool {
    let Ok(Item { content: Content::Sudoku(sudoku), .. }) = game(source) else { return false };
    // Among spaced cells, digits side by side are pencil marks, so their row lacks a cell.
    let is_spaced = |line: &&str| line.split([' ', '|']).filter(|word| word.len() == 1).count() == sudoku.size;
    let has_group = sudoku.clues.windows(2).any(|pair| pair[0].span.end == pair[1].span.start);
    let is_ragged = has_group && source.text().lines().filter(is_spaced).count() > 1;
    !is_ragged && digits(board, &sudoku).is_some()
}

fn digits<'a, 'b>(board: &'b Board<'a>, sudoku: &BareSudoku) -> Option<&'b Array<'a>> {
    let fits = |array: &&Array| array.over == Over::Cells && board.size(array) == (sudoku.size, sudoku.size);
    board.arrays.iter().filter(fits).find(|array| array.unknown.name == DIGIT)
}

fn game(source: &Source) -> Result<Item> {
    let mut items = input::read_whole(Box::new(Cursor::new(source.written().to_owned())), source.label.clone());
    let first = items.next().unwrap_or_else(|| Err(Error::input("there is no game here")))?;
    if items.next().is_some() { Err(Error::input("this holds several games").at(span(0..0))) } else { Ok(first) }
}

/// The marks in a saved game of the puzzle.
pub(super) fn read(source: &Source, board: &Board) -> Result<(Vec<PlayerMark>, Vec<Error>)> {
    let game = game(source)?;
    let another = || {
        let help = "to play on from a saved game, give it as the puzzle itself";
        Error::input("this is a game of another puzzle, or of the same one stated in another way")
            .help(help)
            .at(span(0..0))
    };
    let mut marks = Vec::new();
    match &game.content {
        Content::Sudoku(sudoku) => {
            let array = digits(board, sudoku).ok_or_else(another)?;
            marks = as_marks(sudoku, &game, array, board)
                .map_err(|error| error.in_sources(&Sources::new(game.source.clone())))?;
        }
        Content::Imported
            if is_same(&Instance::new(&game, &EmptyGrids::default(), &Budget::default())?, board.instance) => {}
        _ => return Err(another()),
    }
    marks.extend(fitted(&game.play, board)?);
    Ok((marks, Vec::from_iter(game.play.warning())))
}

/// Whether two puzzles have the same rules and clues. A bare sudoku's givens are no part of its model.
fn is_same(a: &Instance, b: &Instance) -> bool {
    let (first, second) = (a.model(), b.model());
    if a.is_bare || b.is_bare {
        return first.vars.len() == second.vars.len() && first.all_vars().all(|var| a.given(var) == b.given(var));
    }
    let conditions =
        |instance: &Instance| Vec::from_iter(instance.model().constraints.iter().map(|constraint| constraint.holds));
    first.nodes == second.nodes && conditions(a) == conditions(b)
}

/// What a sudoku has beyond the puzzle's givens. Many formats save an entry as they save a given.
fn as_marks<'a>(sudoku: &BareSudoku, game: &Item, array: &Array<'a>, board: &Board<'a>) -> Result<Vec<PlayerMark>> {
    let mut marks = Vec::new();
    for clue in &sudoku.clues {
        let values = (0..64).filter(|digit| clue.digits >> digit & 1 == 1).collect();
        let point = Point::cell(clue.row.into(), clue.column.into());
        let position = Some(game.source.position(clue.span.start as usize));
        let entry = Move { array: DIGIT, point, effect: Effect::Leaves(values), position };
        marks.extend(mark(&entry, array, board).map_err(|error| error.at(clue.span))?);
    }
    Ok(marks)
}

/// The marks of the saved game that a puzzle was read from.
pub(crate) fn of_play(play: &Play, instance: &Instance) -> Result<Vec<PlayerMark>> {
    if play.moves.is_empty() {
        return Ok(Vec::new());
    }
    fitted(play, &Board::new(instance, instance.sources.main()))
}

fn fitted(play: &Play, board: &Board) -> Result<Vec<PlayerMark>> {
    let mut marks = Vec::new();
    for played in &play.moves {
        let array = board.arrays.iter().find(|array| array.unknown.name == played.array);
        let fitted = array.map_or_else(|| no_place(played), |array| mark(played, array, board));
        marks.extend(fitted.map_err(|error| match played.position {
            Some((line, column)) => {
                Error::input(format!("in the saved game, at line {line}, column {column}: {}", error.message()))
            }
            None => Error::input(format!("in the saved game: {}", error.message())),
        })?);
    }
    Ok(marks)
}

/// A cross where nothing can be drawn says nothing.
fn no_place(played: &Move) -> Result<Option<PlayerMark>> {
    match &played.effect {
        Effect::Leaves(values) if values == &[0] => Ok(None),
        _ => Err(Error::input(format!("{} takes no such mark", played.point))),
    }
}

fn mark<'a>(played: &Move, array: &Array<'a>, board: &Board<'a>) -> Result<Option<PlayerMark>> {
    let Some(target) = board.target(array, played.point)? else { return no_place(played) };
    let mark = match &played.effect {
        Effect::CrossesOut(value) => target.crossing_out(&[*value], played.position)?,
        Effect::Leaves(values) => {
            if let Some(value) = values.iter().find(|&&value| !target.domain.contains(value)) {
                return Err(target.cannot_be(&value.to_string()));
            }
            target.leaving(values.clone(), played.position)?
        }
    };
    // A player can shade a numbered cell or draw across a clue, and is then simply wrong.
    if target.is_truth() { Ok(Some(mark)) } else { board.beside_given(&target, mark, played.point) }
}
