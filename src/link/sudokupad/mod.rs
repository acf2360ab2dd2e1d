//! A sudoku as a link to SudokuPad: in the form of f-puzzles, which states many rules, or else in the page's own.

mod board;
mod figure;
mod fpuzzles;
mod keys;
mod ledger;
mod scl;
mod seal;
mod sheet;

use serde_json::Value;

use super::UserCall;
use crate::error::{Error, Result};
use crate::model::picture::Mark;
use crate::model::{Model, Origin};
use crate::source::{Sources, excerpt};
use board::Board;
use figure::{Draughtsman, Figure};
use keys::{Company, Drawing};
use ledger::{Ledger, Maker};
use sheet::Sheet;

pub(crate) use seal::Seal;

const SITE: &str = "https://sudokupad.app/";
const CANDIDATES: &str = "A cell with small digits in its middle holds one of those.";

/// The puzzle's one call of `sudoku`, if it has any.
pub(crate) fn sudoku_among<'a>(calls: &'a [UserCall], sources: &Sources) -> Result<Option<&'a UserCall>> {
    if !calls.iter().any(UserCall::is_sudoku) {
        return Ok(None);
    }
    let boards: Vec<&UserCall> = calls.iter().filter(|call| call.is_built_in && call.is_genre).collect();
    let (call, fault) = match boards[..] {
        [_, second, ..] => (second, "is a second grid"),
        _ if boards[0].is_conditional => (boards[0], "stands under a condition"),
        _ => return Ok(Some(boards[0])),
    };
    let text = excerpt(sources.text(call.call.span).lines().next().unwrap_or_default());
    Err(Error::input(format!("a link holds one grid, and `{text}` {fault}")).at(call.call.span))
}

/// A sudoku on its way out.
pub(crate) struct Export<'a> {
    pub model: &'a Model,
    pub sources: &'a Sources,
    pub calls: &'a [UserCall],
    pub sudoku: &'a UserCall,
    /// The model's marks, in order, but with clues that share a place moved apart.
    pub marks: &'a [Mark],
    /// Its digits in reading order, if it has exactly one solution.
    pub solution: Option<&'a [i64]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    FPuzzles,
    Scl,
}

impl Export<'_> {
    /// The link, and warnings of what it does not state.
    pub fn link(&self) -> Result<(String, Vec<Error>)> {
        if fpuzzles::holds(&Board::of(self.sudoku)?)
            && let Some((puzzle, warnings)) = self.write(Form::FPuzzles)?
        {
            return Ok((format!("{SITE}fpuzzles{}", packed(&puzzle)), warnings));
        }
        let (puzzle, warnings) = self.write(Form::Scl)?.expect("this form holds every drawing");
        Ok((format!("{SITE}scl{}", packed(&puzzle)), warnings))
    }

    /// `None` if the form cannot show the puzzle.
    fn write(&self, form: Form) -> Result<Option<(Value, Vec<Error>)>> {
        let (model, mut board) = (self.model, Board::of(self.sudoku)?);
        let loose = self.mark_cells(&mut board);
        let company = Company::new(&board, self.calls);
        let ledger = match form {
            Form::FPuzzles => Ledger::new(self.calls, |call| company.in_fpuzzles(call)),
            Form::Scl => Ledger::new(self.calls, keys::in_scl),
        };
        // The page draws a key at the clue's own place, over any other clue there.
        let mut moved = model.display.marks().zip(self.marks).filter(|(own, spread)| own.points != spread.points);
        if form == Form::FPuzzles
            && moved.any(|(mark, _)| matches!(ledger.maker(&mark.origin), Maker::Key(Drawing::Page)))
        {
            return Ok(None);
        }
        let is_unstated = |origin: &&Origin| matches!(ledger.maker(origin), Maker::Rule(_) | Maker::Statement);
        let objective = model.objective.map(|objective| Origin { span: objective.span, ..Origin::default() });
        let lost: Vec<&Origin> = loose.into_iter().filter(is_unstated).chain(&objective).collect();

        let marks: Vec<&Mark> = self.marks.iter().filter(|mark| figure::is_clue(model, mark)).collect();
        let mut rules: Vec<&str> = model.display.words.iter().map(|words| &*words.text).collect();
        rules.extend((!board.candidates.is_empty()).then_some(CANDIDATES));
        let sheet = Sheet {
            board: &board,
            title: model.display.title.as_deref(),
            author: model.display.author.as_deref(),
            rules: rules.join("\n"),
            solution: self.solution,
            entries: ledger.stated.iter().flat_map(|stated| &stated.entries).collect(),
            figures: self.figures(&marks, &ledger),
        };
        let puzzle = if form == Form::FPuzzles { fpuzzles::write(&sheet) } else { Some(scl::write(&sheet)) };
        let Some(mut puzzle) = puzzle else { return Ok(None) };

        let drawn: Vec<&Origin> = marks.iter().map(|mark| &mark.origin).collect();
        let said = model.display.words.iter().flat_map(|words| [&words.origin].into_iter().chain(&words.repeats));
        let said: Vec<&Origin> = said.collect();
        let mut warnings = self.board_warnings(&board, form);
        warnings.extend(ledger.warnings(&lost, &drawn, &said, self.sources));
        let seal = match (warnings.is_empty(), drawn.iter().chain(&said).any(is_unstated)) {
            (false, _) => Seal::Partial,
            (true, true) => Seal::None,
            (true, false) => Seal::Whole,
        };
        seal.put_on(&mut puzzle);
        if self.solution.is_some() && *board.digits.end() > 9 {
            warnings
                .push(Error::input("SudokuPad's check of a solution has no digits above 9").at(self.sudoku.call.span));
        }
        Ok(Some((puzzle, warnings)))
    }

    /// Puts the givens and candidates on the board, and returns the origins of the other constraints.
    fn mark_cells(&self, board: &mut Board) -> Vec<&Origin> {
        let model = self.model;
        let is_of_board =
            |origin: &Origin| origin.calls.as_ref().is_some_and(|calls| calls.starts_with(&self.sudoku.chain));
        let mut others = Vec::new();
        for constraint in &model.constraints {
            // What a rule says of one cell is for the player to find out.
            let is_outright = constraint.origin.calls.is_none() || is_of_board(&constraint.origin);
            if !(is_outright && board.take_given(model, constraint.holds)) {
                others.push(constraint);
            }
        }
        // So is a condition that the puzzle's own words may be telling.
        if model.display.words.iter().all(|words| words.origin.calls.is_some()) {
            others.retain(|other| other.origin.calls.is_some() || !board.take_candidates(model, other.holds));
        }
        others.into_iter().map(|constraint| &constraint.origin).collect()
    }

    fn figures(&self, marks: &[&Mark], ledger: &Ledger) -> Vec<(Figure, Option<&'static str>)> {
        let mut sent = Vec::new();
        for &mark in marks {
            let rule = match ledger.maker(&mark.origin) {
                Maker::Board | Maker::Key(Drawing::Page) => continue,
                Maker::Key(Drawing::Marks(rule)) => Some(rule),
                Maker::Rule(_) | Maker::Statement => None,
            };
            sent.push((mark, rule));
        }
        let mut draughtsman = Draughtsman::new(self.model, sent.iter().map(|(mark, _)| *mark));
        let mut figures = Vec::new();
        for (mark, rule) in sent {
            figures.extend(draughtsman.figures(mark).into_iter().map(|figure| (figure, rule)));
        }
        // Later figures cover earlier ones.
        figures.sort_by_key(|(figure, _)| match figure {
            Figure::Patch(patch) => u8::from(!patch.is_under),
            Figure::Text { .. } => 2,
            _ => 1,
        });
        figures
    }

    fn board_warnings(&self, board: &Board, form: Form) -> Vec<Error> {
        let unstated = [
            (!board.has_usual_digits(), "which digits this puzzle has"),
            (board.is_chaos, "that the regions are to be found"),
            (form == Form::Scl && !board.candidates.is_empty(), "the candidates of a cell on this board"),
        ];
        let warning = |what| Error::input(format!("a link cannot state {what}, so that goes out as words"));
        unstated.iter().filter(|(is_so, _)| *is_so).map(|(_, what)| warning(what).at(self.sudoku.call.span)).collect()
    }
}

/// lz-string's base 64, with no sign that a browser or a chat program would change. The padding carries nothing.
fn packed(puzzle: &Value) -> String {
    lz_str::compress_to_base64(&puzzle.to_string()).trim_end_matches('=').replace('+', "%2B").replace('/', "%2F")
}
