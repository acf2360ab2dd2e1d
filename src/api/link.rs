//! A puzzle as a link to a page that plays it.

use serde::Serialize;

use super::options::Options;
use super::puzzle::Puzzle;
use super::solve::Wanted;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};
use crate::ground::{self, Calls, Linked};
use crate::input::{self, Content};
use crate::link::{UserCall, pzpr, sudokupad};
use crate::model::key::Key;
use crate::model::{Model, number};
use crate::render::spread;
use crate::snippet::Severity;
use crate::source::{Source, Sources, excerpt};

/// A link that holds a puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Link {
    /// Its address.
    pub link: String,
    /// Warnings of what it leaves out.
    pub diagnostics: Vec<Diagnostic>,
}

impl Puzzle {
    /// The puzzle as a link, as `puzc export --to link` writes it: to SudokuPad for a sudoku, and otherwise to
    /// puzz.link. A sudoku is solved, since its link carries the solution if there is only one.
    ///
    /// # Errors
    ///
    /// If the puzzle has no genre with links, or several grids, or a statement or a clue that puzz.link cannot hold.
    pub fn link(&self, options: &Options) -> Result<Link, Error> {
        let mut source = self.item().source.clone();
        if matches!(self.item().content, Content::Sudoku(_)) {
            source = Source::new(source.label.clone(), source.first_line, input::to_puz(self.item())?, None).into();
        }
        let mut sources = Sources::new(source);
        let link = self.link_from(&mut sources, options);
        let place = |error: Error| error.in_sources(&sources).in_puzzle_at(self.item().line);
        let (link, warnings) = link.map_err(place)?;
        let diagnostics = warnings.into_iter().map(|warning| place(warning).diagnostic(Severity::Warning)).collect();
        Ok(Link { link, diagnostics })
    }

    fn link_from(&self, sources: &mut Sources, options: &Options) -> Result<(String, Vec<Error>)> {
        let (model, Calls { genres, all: calls }) = ground::with_calls(sources, &options.start().budget)?;
        let Some(sudoku) = sudokupad::sudoku_among(&calls, sources)? else {
            return Ok((puzz_link(&model, &genres, sources)?, Vec::new()));
        };
        let mut warnings = Vec::new();
        let solution = self.only_digits(&model, sudoku, options, &mut warnings)?;
        let marks: Vec<_> =
            model.display.pictures.iter().flat_map(|picture| spread::outside_clues(picture).marks).collect();
        let export = sudokupad::Export {
            model: &model,
            sources,
            calls: &calls,
            sudoku,
            marks: &marks,
            solution: solution.as_deref(),
        };
        let (link, mut unstated) = export.link()?;
        unstated.append(&mut warnings);
        Ok((link, unstated))
    }

    /// The digits of the only solution. Where there are none to give, a warning says why.
    fn only_digits(
        &self,
        model: &Model,
        sudoku: &UserCall,
        options: &Options,
        warnings: &mut Vec<Error>,
    ) -> Result<Option<Vec<i64>>> {
        let solved = self.solve(Wanted::UpTo(2), options);
        // `model` comes from a second run, whose nodes need not be those that were solved.
        let name =
            model.display.unknowns.iter().find(|unknown| unknown.entries == sudoku.digit).map(|unknown| &unknown.name);
        let digit = self.instance().model().display.unknowns.iter().find(|unknown| Some(&unknown.name) == name);
        let reason = match (&solved.solutions[..], solved.verdict.error, digit) {
            (_, Some(error), _) if error.kind() != ErrorKind::Undecided => return Err(error),
            ([_, _, ..], ..) => "this puzzle has several solutions",
            (_, Some(_), _) => "the search was stopped",
            ([], ..) => "this puzzle has no solution",
            (_, _, None) => "this sudoku's digits are no part of the puzzle's solution",
            ([solution], None, Some(digit)) => {
                let view = solution.view();
                let value = |entry| {
                    if let Key::Number(value) = view.entry(digit, entry) { number::small(&value) } else { None }
                };
                return Ok((0..digit.entries.len()).map(value).collect());
            }
        };
        warnings.push(Error::input(format!("{reason}, so the link carries no solution")));
        Ok(None)
    }
}

fn puzz_link(model: &Model, calls: &[Linked], sources: &Sources) -> Result<String> {
    let Some(linked) = calls.first() else {
        return Err(Error::input("only a puzzle of some genre has a link").help("`puzc genres` lists them"));
    };
    let other_calls = calls[1..].iter().map(|other| other.call.span);
    let statements = model.constraints.iter().map(|constraint| constraint.origin.outermost());
    let mut others = other_calls.chain(statements).chain(model.objective.map(|objective| objective.span));
    if let Some(span) = others.find(|&span| span != linked.call.span || linked.is_conditional) {
        return Err(Error::input(format!("a link cannot hold `{}`", excerpt(sources.text(span)))).at(span));
    }
    pzpr::write(&linked.scheme, &linked.call)
}
