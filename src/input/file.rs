//! Offers a file to each importer in turn.

use std::io::Read;
use std::sync::Arc;

use super::glance::{is_blank_or_comment, lines_of};
use super::item::{Arrival, Content, Item, Items, one};
use super::lines::{Line, Lines};
use super::parts::SEPARATOR;
use super::place::{place, place_at_line};
use super::sudoku::{self, Scanner};
use super::{clean, editors, iss, links, markdown, program};
use crate::error::{Error, Result};
use crate::limits::FILE_BYTES;
use crate::source::{Label, Source};

/// A file is read to its end before any of it is solved, unless this many one-line puzzles show it to be a batch.
const STREAM_AFTER: usize = 1000;

type Input = Lines<Box<dyn Read + Send>>;

/// Gives the puzzles of a text, or its errors, if the text is of the importer's own kind.
type Importer = fn(&Arc<Source>) -> Option<Items>;

const IMPORTERS: [Importer; 9] = [
    dimacs,
    json,
    xml,
    arrays,
    links::from_saved,
    links::from_lines,
    iss::from_links,
    iss::from_text,
    sudoku::from_lines,
];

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
        let start = Arc::new(markdown::unwrapped(clean::source(&lines.label, 1, text.clone())).0);
        if sudoku::is_bare(&start)? {
            return Ok(Box::new(Scanner::new(lines.label.clone(), 1, Line::all_of(start).chain(lines))));
        }
        lines.append_until(&mut text, |_| false)?;
    }
    Ok(puzzles_in(clean::source(&lines.label, 1, text)))
}

pub(super) fn each_line(mut lines: Input) -> impl Iterator<Item = Arrival> + Send {
    let mut is_first = true;
    let files = std::iter::from_fn(move || {
        let is_first = std::mem::take(&mut is_first);
        let items = match next_source(&mut lines) {
            Ok(Some(source)) => puzzles_in(source),
            Ok(None) if is_first => one(Err(no_puzzle(&lines.label))),
            Ok(None) => return None,
            Err(error) => one(Err(error)),
        };
        let has_next = lines.holds_line(surely_has_content);
        Some(items.map(move |item| Arrival { item, has_next }))
    });
    files.flatten()
}

fn surely_has_content(line: &[u8]) -> bool {
    let first = line.iter().find(|byte| !matches!(byte, b' ' | b'\t' | b'>'));
    first.is_some_and(|byte| byte.is_ascii_graphic() && !matches!(byte, b'#' | b'`' | b'~' | b'%'))
}

fn next_source(lines: &mut Input) -> Result<Option<Source>> {
    let mut skipped = 0;
    while let Some(Line { number, text, .. }) = lines.next().transpose()? {
        skipped += text.len() + 1;
        let source = clean::source(&lines.label, number, text);
        let plain = markdown::without_markup(source.text());
        if !is_blank_or_comment(plain.as_ref().map_or(source.text(), |(text, _)| text))
            && source.text().trim() != SEPARATOR
        {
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
    if let Some(sudoku) = sudoku::plain_line(source.text()) {
        let content = Content::Sudoku(sudoku);
        let line = source.first_line;
        return one(Ok(Item::new(Arc::new(source), line, content, Vec::new())));
    }
    let (source, outline) = markdown::unwrapped(source);
    if source.text().lines().all(is_blank_or_comment) {
        return one(Err(no_puzzle(&source.label)));
    }
    let source = Arc::new(source);
    let imported = IMPORTERS.iter().find_map(|importer| importer(&source));
    let parts = || Some(Box::new(super::parts::split(&source)?.into_iter().flat_map(puzzles_in)) as Items);
    imported.or_else(parts).unwrap_or_else(|| one(Ok(program::item(source, &outline))))
}

/// The error for a CNF, which is easily given to `decode` in place of the puzzle.
fn dimacs(source: &Arc<Source>) -> Option<Items> {
    let (at, header) = lines_of(source.text()).find(|(_, line)| *line != "c" && !line.starts_with("c "))?;
    header.starts_with("p cnf ").then(|| {
        let help = "give the .puz file; `puzc decode FILE MODEL` takes that and the solver's output, not the CNF";
        one(Err(place(Error::input("this is DIMACS CNF, not a puzzle").help(help), source, at..at + header.len())))
    })
}

fn json(source: &Arc<Source>) -> Option<Items> {
    editors::from_json(&written_without_markup(source)).map(until_hopeless)
}

fn xml(source: &Arc<Source>) -> Option<Items> {
    sudoku::from_xml(&written_without_markup(source)).map(until_hopeless)
}

fn arrays(source: &Arc<Source>) -> Option<Items> {
    sudoku::from_arrays(source).map(until_hopeless)
}

/// For the formats that are read as written, since cleaning would break their strings.
fn written_without_markup(source: &Arc<Source>) -> Arc<Source> {
    match markdown::without_markup(source.written()) {
        Some((written, _)) => Arc::new(clean::source(&source.label, source.first_line, written)),
        None => source.clone(),
    }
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

fn no_puzzle(label: &Arc<Label>) -> Error {
    let error = Error::input("there is no puzzle here: the input is empty, or only comments");
    place_at_line(error.help("a puzzle can be as short as `SEND + MORE = MONEY`"), label, 1)
}
