//! Sends a file to the reader for its kind.

use std::io::Read;
use std::sync::Arc;

use super::lines::{Line, Lines};
use super::sudoku::{self, Scanner};
use super::{Content, Item, Items, clean, fpuzzles, is_blank_or_comment, lines_of, lookalike, place, place_at_line};
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::source::{Label, Source};

/// A file is read to its end before any of it is solved, unless this many one-line puzzles show it to be a batch.
const STREAM_AFTER: usize = 1000;

type Input = Lines<Box<dyn Read + Send>>;

pub(super) fn whole(lines: Input) -> Items {
    try_whole(lines).unwrap_or_else(|error| one(Err(error)))
}

fn try_whole(mut lines: Input) -> Result<Items> {
    let (mut text, mut puzzles) = (String::new(), 0);
    let enough = |line: &str| {
        puzzles += usize::from(sudoku::is_one_line_puzzle(line));
        puzzles == STREAM_AFTER
    };
    if lines.append_until(&mut text, enough)? {
        let start = Arc::new(clean::source(&lines.label, 1, text.clone()));
        if sudoku::is_bare(&start)? {
            return Ok(Box::new(Scanner::new(lines.label.clone(), 1, reread(start).chain(lines))));
        }
        lines.append_until(&mut text, |_| false)?;
    }
    Ok(puzzles_in(clean::source(&lines.label, 1, text)))
}

/// Reads each line that holds something as a file of its own.
pub(super) fn each_line(mut lines: Input) -> Items {
    let mut is_first = true;
    let files = std::iter::from_fn(move || {
        let is_first = std::mem::take(&mut is_first);
        match next_source(&mut lines) {
            Ok(Some(source)) => Some(puzzles_in(source)),
            Ok(None) => is_first.then(|| one(Err(no_puzzle(&lines.label)))),
            Err(error) => Some(one(Err(error))),
        }
    });
    Box::new(files.flatten())
}

fn next_source(lines: &mut Input) -> Result<Option<Source>> {
    let mut skipped = 0;
    while let Some(Line { number, text }) = lines.next().transpose()? {
        skipped += text.len() + 1;
        let source = clean::source(&lines.label, number, text);
        if !is_blank_or_comment(source.text()) {
            return Ok(Some(source));
        }
        if skipped > FILE_BYTES.most {
            lines.abandon();
            return Err(place_at_line(FILE_BYTES.error(), &lines.label, number));
        }
    }
    Ok(None)
}

fn puzzles_in(source: Source) -> Items {
    let source = Arc::new(source);
    if source.text().lines().all(is_blank_or_comment) {
        return one(Err(no_puzzle(&source.label)));
    }
    if let Some(sudoku) = sudoku::plain_line(source.text()) {
        return one(Ok(Item {
            line: source.first_line,
            source,
            content: Content::Sudoku(sudoku),
            warnings: Vec::new(),
        }));
    }
    if let Some(error) = dimacs(&source) {
        return one(Err(error));
    }
    if let Some(items) = fpuzzles::from_json(&source).or_else(|| sudoku::from_arrays(&source)) {
        return until_hopeless(items);
    }
    match sudoku::is_bare(&source) {
        Ok(true) => Box::new(Scanner::new(source.label.clone(), source.first_line, reread(source))),
        Ok(false) => one(Ok(program(source))),
        Err(error) => one(Err(error)),
    }
}

/// The error for a CNF, which is easily given to `decode` in place of the puzzle.
fn dimacs(source: &Arc<Source>) -> Option<Error> {
    let (at, header) = lines_of(source.text()).find(|(_, line)| *line != "c" && !line.starts_with("c "))?;
    header.starts_with("p cnf ").then(|| {
        let help = "give the .puz file; `puzc decode FILE MODEL` takes that and the solver's output, not the CNF";
        place(Error::input("this is DIMACS CNF, not a puzzle").help(help), source, at..at + header.len())
    })
}

/// Gives up on a line of nothing but errors, since showing each one costs a pass over the line.
fn until_hopeless(items: Items) -> Items {
    const MOST_ERRORS_A_LINE: usize = 100;
    let (mut last_line, mut errors) = (None, 0);
    Box::new(items.take_while(move |item| {
        if let Err(error) = item {
            let line = error.position().map(|(line, _)| line);
            errors = if std::mem::replace(&mut last_line, line) == line { errors + 1 } else { 1 };
        }
        errors <= MOST_ERRORS_A_LINE
    }))
}

fn program(source: Arc<Source>) -> Item {
    let warnings = lookalike::warning(source.text()).map(|warning| place(warning, &source, 0..0));
    Item { line: source.first_line, source, content: Content::Program, warnings: warnings.into_iter().collect() }
}

fn reread(source: Arc<Source>) -> impl Iterator<Item = Result<Line>> {
    let (mut numbers, mut at) = (source.first_line.., 0);
    std::iter::from_fn(move || {
        let text = source.written().get(at..)?.lines().next()?.to_owned();
        at += text.len() + 1;
        Some(Ok(Line { number: numbers.next()?, text }))
    })
}

fn one(item: Result<Item>) -> Items {
    Box::new(std::iter::once(item))
}

fn no_puzzle(label: &Arc<Label>) -> Error {
    let error = Error::input("there is no puzzle here: the input is empty, or only comments");
    place_at_line(error.help("a puzzle can be as short as `SEND + MORE = MONEY`"), label, 1)
}
