//! From bytes to puzzles: the layer in front of the grammar. `docs/input.md` lists what it reads.

mod clean;
mod encoding;
mod file;
mod fpuzzles;
mod lines;
mod lookalike;
mod markdown;
mod parts;
mod program;
mod sudoku;
#[cfg(test)]
mod tests;
mod write;

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::source::{FileId, Label, Source, Sources, Span};
use crate::syntax::{self, tree::Names};
use lines::Lines;

pub(crate) use parts::SEPARATOR;
pub(crate) use write::grid;

/// One puzzle of the input.
#[derive(Debug)]
pub(crate) struct Item {
    pub source: Arc<Source>,
    /// Where the puzzle starts in the user's file.
    pub line: usize,
    pub content: Content,
    pub warnings: Vec<Error>,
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

type Items = Box<dyn Iterator<Item = Result<Item>> + Send>;

/// The puzzles of a file, read as they are asked for. There is always a first element, if only an error.
pub(crate) fn read(input: Box<dyn Read + Send>, label: Label, each_line: bool) -> Items {
    if each_line {
        return Box::new(read_each_line(input, label).map(|arrival| arrival.item));
    }
    Box::new(std::iter::once(Lines::new(input, Arc::new(label))).flat_map(file::whole))
}

/// A puzzle from a stream that may be waiting for its answer.
pub(crate) struct Arrival {
    pub item: Result<Item>,
    /// Whether the next puzzle can be had without waiting for input.
    pub has_next: bool,
}

/// Reads each line that holds something as a file of its own, and reads no further until asked.
pub(crate) fn read_each_line(input: Box<dyn Read + Send>, label: Label) -> impl Iterator<Item = Arrival> + Send {
    file::each_line(Lines::new(input, Arc::new(label)))
}

/// One whole text, decoded and cleaned.
pub(crate) fn decode(input: impl Read, label: Label) -> Result<Source> {
    let label = Arc::new(label);
    let mut text = String::new();
    Lines::new(input, label.clone()).append_until(&mut text, |_| false)?;
    Ok(clean::source(&label, 1, text))
}

/// A puzzle as .puz text.
pub(crate) fn to_puz(item: &Item) -> Result<String> {
    Ok(match &item.content {
        Content::Program | Content::Imported => item.source.text().to_owned(),
        Content::Sudoku(sudoku) => write::sudoku("sudoku", sudoku),
    })
}

fn one(item: Result<Item>) -> Items {
    Box::new(std::iter::once(item))
}

/// Whether a text is a program. The work is thrown away, so this only settles what a glance cannot.
fn parses(source: &Source) -> bool {
    syntax::parse(source, FileId::MAIN, &mut Names::default()).is_ok()
}

/// How many brackets are open after a line, if `depth` were before it.
fn depth_after(line: &str, mut depth: usize) -> usize {
    for c in line.split('"').step_by(2).flat_map(str::chars).take_while(|&c| c != '#') {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth
}

/// Overwrites a part of a text with spaces, so that the rest stays where it is.
fn blank(text: &mut String, range: Range<usize>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
}

fn span(range: Range<usize>) -> Span {
    Span::new(FileId::MAIN, range)
}

/// Places an error in a source, unless it already has a more exact range there.
fn place(error: Error, source: &Arc<Source>, range: Range<usize>) -> Error {
    error.at(span(range)).in_sources(&Sources::new(source.clone()))
}

/// Places an error at all that a source holds.
fn place_at_all(error: Error, source: &Arc<Source>) -> Error {
    let text = source.text().trim_end();
    place(error, source, text.len() - text.trim_start().len()..text.len())
}

/// Places an error at a line whose text cannot be shown.
fn place_at_line(error: Error, label: &Arc<Label>, line: usize) -> Error {
    place(error, &Arc::new(Source::new(label.clone(), line, String::new(), None)), 0..0)
}

/// The lines of a text, each with its offset.
fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split('\n').scan(0, |next, line| Some((std::mem::replace(next, *next + line.len() + 1), line)))
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}

/// Whether a line is one of those that wrap JSON which was pasted from elsewhere.
fn is_wrapping(line: &str) -> bool {
    is_blank_or_comment(line) || ["```", "//"].iter().any(|start| line.trim_start().starts_with(start))
}
