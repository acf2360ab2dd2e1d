//! What a player has done in a saved game, as its importer finds it: by place, before there is a model.

use crate::error::Error;
use crate::model::key::Point;

/// What an importer says for the commands that read only the puzzle.
pub(super) const PROGRESS_LEFT_OUT: &str =
    "the player's entries and eliminations are left out, and only the givens are read";
pub(super) const ENTRIES_LEFT_OUT: &str = "the digits that a player entered are not givens, and are left out";

/// The array of a sudoku, and of most genres with numbers.
pub(crate) const DIGIT: &str = "digit";

#[derive(Clone, Debug, Default)]
pub(crate) struct Play {
    pub moves: Vec<Move>,
    /// Why some marks are not among the moves.
    pub unread: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    /// The name of the genre's array.
    pub array: &'static str,
    /// A cell, or the middle of a line between two neighbouring points.
    pub point: Point,
    pub effect: Effect,
    /// Its line and column in the file.
    pub position: Option<(usize, usize)>,
}

/// Truth is 1 or 0.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Leaves(Vec<i64>),
    CrossesOut(i64),
}

impl Move {
    /// In the cell of a sudoku at an index in reading order.
    pub fn digit(index: usize, width: usize, effect: Effect, position: Option<(usize, usize)>) -> Move {
        let point = Point::nth_cell(index, width);
        Move { array: DIGIT, point, effect, position }
    }
}

impl Play {
    /// Whether a warning says no more than that the player's work is left out.
    pub fn is_left_out(message: &str) -> bool {
        [PROGRESS_LEFT_OUT, ENTRIES_LEFT_OUT].contains(&message)
    }

    pub fn warning(&self) -> Option<Error> {
        let help = "give them as a grid or as statements, with `--marks`";
        self.unread.as_ref().map(|unread| Error::input(format!("puzc does not read {unread}")).help(help))
    }
}
