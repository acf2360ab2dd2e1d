//! Gathers the lines of a sudoku file into puzzles, as they come.

use std::collections::VecDeque;
use std::sync::Arc;

use super::cell::Symbol;
use super::heading::{self, Heading};
use super::kind::{Classifier, Kind, without_comment};
use super::one_line::{self, plain_line};
use super::row::Row;
use super::saved;
use super::square::{self, Placed, measure};
use crate::error::{Error, Result};
use crate::input::item::{BareSudoku, Clue, Content, Item};
use crate::input::lines::Line;
use crate::input::place::{place_at_all, place_at_line};
use crate::input::size::LARGEST;
use crate::input::{clean, editors, markdown};
use crate::limits::FILE_BYTES;
use crate::source::{Label, Source};

/// Of the text that one file has beside its grids, only this much is warned of.
const MOST_WARNINGS: usize = 5;

pub(in crate::input) struct Scanner<L> {
    /// `None` once the input has ended.
    lines: Option<L>,
    label: Arc<Label>,
    first_line: usize,
    classifier: Classifier,
    /// The rows since the last blank line.
    paragraph: Vec<Placed>,
    /// Earlier paragraphs that do not yet make a grid.
    bands: Vec<Placed>,
    /// The lines since the last row, while a grid is open.
    lead: String,
    /// The last of these is held back until the next is read, to take any warning about the lines after it.
    ready: VecDeque<Result<Item>>,
    warnings: Vec<Error>,
    warned: usize,
    under_solution_heading: bool,
    in_log: bool,
    /// How many rows of a saved state the last puzzle has had.
    state_rows: usize,
    bytes_since_puzzle: usize,
}

impl<L: Iterator<Item = Result<Line>>> Scanner<L> {
    pub fn new(label: Arc<Label>, first_line: usize, lines: L) -> Scanner<L> {
        Scanner {
            lines: Some(lines),
            label,
            first_line,
            classifier: Classifier::default(),
            paragraph: Vec::new(),
            bands: Vec::new(),
            lead: String::new(),
            ready: VecDeque::new(),
            warnings: Vec::new(),
            warned: 0,
            under_solution_heading: false,
            in_log: false,
            state_rows: 0,
            bytes_since_puzzle: 0,
        }
    }

    fn take(&mut self, Line { number, text, read_as }: Line) {
        if self.bytes_since_puzzle > FILE_BYTES.most {
            return self.finish(Some(place_at_line(FILE_BYTES.error(), &self.label, number)));
        }
        self.bytes_since_puzzle += text.len() + 1;
        if let Some(sudoku) = plain_line(&text).filter(|_| !self.classifier.is_skipping()) {
            self.end_grid();
            return self.emit(Ok(item(Arc::new(Source::new(self.label.clone(), number, text, None)), sudoku)));
        }
        let source = clean::source(&self.label, number, text);
        let source = Arc::new(match read_as {
            Some(text) => source.read_as(text),
            None => markdown::unwrapped(source).0,
        });
        let line = without_comment(source.text());
        match self.classifier.kind(line) {
            Kind::Gap => {
                self.end_paragraph();
                self.pass(&source);
                self.note_saved(&source);
            }
            Kind::Frame => self.pass(&source),
            Kind::Row(row) => self.add_row(row, &source),
            Kind::Text(_) if let Some(row) = self.missing_row(line) => self.add_row(row, &source),
            Kind::Text(heading) => {
                self.end_grid();
                self.skip(heading, &source);
            }
            Kind::Puzzle(puzzle) => self.add_line(puzzle.read(line), &source),
            Kind::Library(game) => {
                let (cells, warning) = game.cells(line);
                self.add_line(one_line::from_cells(&cells, line).map(|sudoku| (sudoku, warning)), &source);
                if let Some(Ok(item)) =
                    self.ready.back_mut().filter(|last| last.as_ref().is_ok_and(|item| item.line == number))
                {
                    item.play = game.play(line, &source);
                }
            }
            Kind::Move => {
                self.end_grid();
                if !std::mem::replace(&mut self.in_log, true) {
                    self.warn_of_last(place_at_all(saved::progress_dropped(), &source));
                }
                if let Some(Ok(item)) = self.ready.back_mut() {
                    saved::replay(line.trim(), number, &mut item.play.moves);
                }
            }
            Kind::Link => {
                self.end_grid();
                self.emit(editors::from_link(line.trim(), &source));
            }
        }
    }

    /// Takes a puzzle that has a line to itself.
    fn add_line(&mut self, read: Result<(BareSudoku, Option<Error>)>, source: &Arc<Source>) {
        self.end_grid();
        match read {
            Ok((sudoku, warning)) => {
                if let Some(warning) = warning {
                    self.warn(warning, source);
                }
                self.emit(Ok(item(source.clone(), sudoku)));
            }
            Err(error) => self.emit(Err(place_at_all(error, source))),
        }
    }

    /// Gives the last puzzle what a line of a skipped section says of the player's work.
    fn note_saved(&mut self, source: &Source) {
        let section = self.classifier.section();
        let Some(Ok(item)) = self.ready.back_mut() else { return };
        if !["state", "pencilmarks", "candidates"].contains(&section) || source.text().trim().is_empty() {
            return;
        }
        match saved::state_moves(self.state_rows, source).filter(|_| section == "state") {
            Some(moves) => item.play.moves.extend(moves),
            None => item.play.unread = Some(format!("all of this game's `[{section}]`")),
        }
        // After a row that is not understood, the place of the next is unknown.
        self.state_rows = if item.play.unread.is_some() { usize::MAX } else { self.state_rows + 1 };
    }

    fn warn_of_last(&mut self, warning: Error) {
        if let Some(Ok(item)) = self.ready.back_mut() {
            item.warnings.push(warning);
        }
    }

    /// Keeps a line that is not a row, if it may lie inside a grid.
    fn pass(&mut self, source: &Source) {
        if !self.paragraph.is_empty() || !self.bands.is_empty() {
            self.lead.extend([source.written(), "\n"]);
        }
    }

    fn add_row(&mut self, row: Row, source: &Source) {
        let is_whole_grid = row.width() > LARGEST + 1;
        if is_whole_grid && row.is_doubtful {
            return self.pass(source);
        }
        let (written, lead) = (source.written().to_owned(), std::mem::take(&mut self.lead));
        let placed = Placed { row, number: source.first_line, written, lead };
        if is_whole_grid {
            self.end_grid();
            self.emit(square::whole_line(&placed, &self.label));
        } else {
            self.paragraph.push(placed);
        }
    }

    /// A line that is too short or too garbled to pass for a row, but stands where a grid needs one.
    fn missing_row(&self, line: &str) -> Option<Row> {
        let last = self.paragraph.last().filter(|last| !last.row.is_doubtful)?;
        let rows = self.bands.len() + self.paragraph.len();
        if rows >= last.row.width() || rows + 1 == last.row.width() && last.row.is_delimited {
            return None;
        }
        let row = Row::of(line);
        let cells = row.count(|symbol| matches!(symbol, Symbol::Blank | Symbol::Number(_)));
        let is_due = rows > 1 || row.width() + 1 == last.row.width();
        (is_due && cells * 2 >= row.width() && !row.is_doubtful).then_some(row)
    }

    fn skip(&mut self, heading: Heading, source: &Arc<Source>) {
        match heading.refusal() {
            Some(error) => self.emit(Err(place_at_all(error, source))),
            None if heading == Heading::Unknown => self.warn(heading::skipped(), source),
            None => self.under_solution_heading |= heading == Heading::Solution,
        }
    }

    fn warn(&mut self, warning: Error, source: &Arc<Source>) {
        if self.warned < MOST_WARNINGS {
            self.warned += 1;
            self.warnings.push(place_at_all(warning, source));
        }
    }

    /// Adds the paragraph to the grid that is open if it fits there, and otherwise starts a grid with it.
    fn end_paragraph(&mut self) {
        if self.paragraph.is_empty() {
            return;
        }
        let (rows, width) = measure(self.bands.iter().chain(&self.paragraph));
        if rows > width || self.bands.len() > 4 * LARGEST {
            self.settle();
        }
        self.bands.append(&mut self.paragraph);
        let (rows, width) = measure(&self.bands);
        if rows >= width && rows > 0 {
            self.settle();
        }
    }

    fn end_grid(&mut self) {
        self.end_paragraph();
        self.settle();
    }

    fn settle(&mut self) {
        if self.bands.is_empty() {
            return;
        }
        let bands = std::mem::take(&mut self.bands);
        let (count, width) = measure(&bands);
        // A serial number or a rating may touch a grid that is whole without it.
        let is_short =
            |placed: &Placed| count == width + 1 && !placed.row.is_doubtful && placed.row.width() + 2 < width;
        let rows = match &bands[..] {
            [number, rows @ ..] | [rows @ .., number] if is_short(number) => {
                self.warn(heading::skipped(), &number.source(&self.label));
                rows
            }
            rows => rows,
        };
        for mut puzzle in square::puzzles(rows, &self.label) {
            let pair = self.ready.back().and_then(sudoku_of).zip(sudoku_of(&puzzle)).filter(|_| count > 1);
            if pair.is_some_and(|(last, next)| is_solution(next, last)) {
                continue;
            }
            if pair.is_some_and(|(last, next)| goes_on_from(next, last))
                && let Ok(item) = &mut puzzle
            {
                let warning =
                    Error::input("this grid goes on from the one before, and all that it adds counts as clues");
                item.warnings.push(place_at_all(warning, &item.source));
            }
            self.emit(puzzle);
        }
    }

    fn emit(&mut self, mut puzzle: Result<Item>) {
        if self.under_solution_heading && sudoku_of(&puzzle).is_some_and(is_full) {
            return;
        }
        self.under_solution_heading = false;
        self.in_log = false;
        self.state_rows = 0;
        if let Ok(item) = &mut puzzle {
            item.warnings.append(&mut self.warnings);
            self.bytes_since_puzzle = 0;
        }
        self.ready.push_back(puzzle);
    }

    fn finish(&mut self, error: Option<Error>) {
        self.lines = None;
        if error.is_none() {
            self.end_grid();
        }
        match self.ready.back_mut() {
            Some(Ok(item)) => item.warnings.append(&mut self.warnings),
            None if error.is_none() => {
                let error = Error::input("there is no puzzle here, only a saved solution or state");
                self.ready.push_back(Err(place_at_line(error, &self.label, self.first_line)));
            }
            _ => {}
        }
        self.ready.extend(error.map(Err));
    }
}

impl<L: Iterator<Item = Result<Line>>> Iterator for Scanner<L> {
    type Item = Result<Item>;

    fn next(&mut self) -> Option<Result<Item>> {
        while self.ready.len() < 2
            && let Some(lines) = &mut self.lines
        {
            match lines.next().transpose() {
                Ok(Some(line)) => self.take(line),
                Ok(None) => self.finish(None),
                Err(error) => self.finish(Some(error)),
            }
        }
        self.ready.pop_front()
    }
}

fn item(source: Arc<Source>, sudoku: BareSudoku) -> Item {
    let line = source.first_line;
    Item::new(source, line, Content::Sudoku(sudoku), Vec::new())
}

fn sudoku_of(puzzle: &Result<Item>) -> Option<&BareSudoku> {
    match puzzle {
        Ok(Item { content: Content::Sudoku(sudoku), .. }) => Some(sudoku),
        _ => None,
    }
}

fn is_full(sudoku: &BareSudoku) -> bool {
    sudoku.clues.len() == sudoku.size * sudoku.size && sudoku.clues.iter().all(|clue| clue.digits.is_power_of_two())
}

/// Whether a grid has all of a puzzle's clues and more, as a game in progress has.
fn goes_on_from(grid: &BareSudoku, puzzle: &BareSudoku) -> bool {
    let mut clues = grid.clues.iter();
    let is_kept =
        |clue: &Clue| clues.any(|own| (own.row, own.column, own.digits) == (clue.row, clue.column, clue.digits));
    grid.size == puzzle.size && (1..grid.clues.len()).contains(&puzzle.clues.len()) && puzzle.clues.iter().all(is_kept)
}

/// Whether a grid is a puzzle with its blanks filled in.
fn is_solution(grid: &BareSudoku, puzzle: &BareSudoku) -> bool {
    let agrees = |clue: &Clue| {
        let index = usize::from(clue.row - 1) * grid.size + usize::from(clue.column - 1);
        grid.clues[index].digits & clue.digits != 0
    };
    grid.size == puzzle.size && is_full(grid) && !is_full(puzzle) && puzzle.clues.iter().all(agrees)
}
