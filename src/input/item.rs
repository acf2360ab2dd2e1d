//! What the importers make: puzzles, each a text for the parser or a bare sudoku.

use std::sync::Arc;

use super::play::Play;
use crate::error::{Error, Result};
use crate::source::{Label, Source, Span};

/// One puzzle of the input.
#[derive(Debug)]
pub(crate) struct Item {
    pub source: Arc<Source>,
    /// Where the puzzle starts in the user's file.
    pub line: usize,
    pub content: Content,
    pub warnings: Vec<Error>,
    /// What a player has done, if it is a saved game.
    pub play: Play,
}

impl Item {
    /// A puzzle that starts at some line of a file, translated into .puz text.
    pub(super) fn imported(text: String, file: &Label, line: usize, warnings: Vec<Error>) -> Item {
        let label = Label { name: format!("{} (imported)", file.name), imported_at: Some(line), ..Label::default() };
        Item::new(Arc::new(Source::new(label.into(), 1, text, None)), line, Content::Imported, warnings)
    }

    pub(super) fn new(source: Arc<Source>, line: usize, content: Content, warnings: Vec<Error>) -> Item {
        Item { source, line, content, warnings, play: Play::default() }
    }

    /// With the warnings that are due when the player's marks are used.
    pub fn for_play(mut self) -> Item {
        self.warnings.retain(|warning| !Play::is_left_out(warning.message()));
        self.warnings.extend(self.play.warning());
        self
    }
}

#[derive(Debug)]
pub(crate) enum Content {
    /// The source is for the parser.
    Program,
    /// The source is for the parser, and is a translation of what the user gave.
    Imported,
    Sudoku(BareSudoku),
}

/// A sudoku with the usual boxes and no other rule.
#[derive(Debug)]
pub(crate) struct BareSudoku {
    pub size: usize,
    /// In reading order, at most one a cell.
    pub clues: Vec<Clue>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clue {
    /// Counted from 1, like `column`.
    pub row: u8,
    pub column: u8,
    /// Bit `d` is set if digit `d` is allowed: one bit for a given, several for pencil marks.
    pub digits: u64,
    pub span: Span,
}

/// A puzzle from a stream that may be waiting for its answer.
pub(crate) struct Arrival {
    pub item: Result<Item>,
    /// Whether the next puzzle can be had without waiting for input.
    pub has_next: bool,
}

pub(crate) type Items = Box<dyn Iterator<Item = Result<Item>> + Send>;

pub(super) fn one(item: Result<Item>) -> Items {
    Box::new(std::iter::once(item))
}
