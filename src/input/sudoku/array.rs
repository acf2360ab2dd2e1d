//! Sudoku as the arrays of JSON, Python or numpy: a list of rows, a flat list of cells, or many of either.

use std::sync::Arc;

use super::cell::{Cell, Symbol};
use super::heading::KEYWORDS;
use super::row::Row;
use super::{one_line, square};
use crate::input::glance::{is_wrapping, lines_of};
use crate::input::item::{Content, Item, Items};
use crate::input::place::place;
use crate::input::size::{LARGEST, SMALLEST};
use crate::source::Source;

/// The puzzles of a file, if it is nothing but arrays of cells.
pub(in crate::input) fn from_arrays(source: &Arc<Source>) -> Option<Items> {
    let rows = innermost_lists(source)?;
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let width = widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?[0];
    let is_flat = width > LARGEST || widths.len() == 1;
    let (source, mut rows) = (source.clone(), rows.into_iter().peekable());
    Some(Box::new(std::iter::from_fn(move || {
        let first = rows.peek()?.first()?.span;
        let grid: Vec<_> = rows.by_ref().take(if is_flat { 1 } else { width }).collect();
        let sudoku = match grid.len() {
            _ if is_flat => one_line::from_cells(&grid[0], source.text()),
            height if height == width => square::square(&grid, source.text()),
            height => square::check_widths(&grid, width).and(Err(square::not_square(height, width))),
        };
        let line = source.line_around(source.written_offset(first.start as usize)).0;
        let item = |sudoku| Item::new(source.clone(), line, Content::Sudoku(sudoku), Vec::new());
        Some(sudoku.map(item).map_err(|error| place(error, &source, first.range())))
    })))
}

/// The calls that only say what kind of array follows.
const CONSTRUCTORS: [&str; 4] = ["array", "asarray", "matrix", "tensor"];

/// The lists that hold cells, none of them empty. `None` if the text has anything else in it, or too few cells.
fn innermost_lists(source: &Source) -> Option<Vec<Vec<Cell>>> {
    let text = source.text();
    let mut reader = Reader { text, lists: Vec::new(), list: Vec::new(), open: Vec::new(), follows_entry: false };
    for (start, line) in lines_of(text).filter(|(_, line)| !is_wrapping(line) && !line.starts_with("import numpy")) {
        if !asks_to_print(source, start, line) {
            let value = after_prompt(line).unwrap_or(line);
            reader.line(start + line.len() - value.len(), value)?;
        }
    }
    let Reader { lists, open, .. } = reader;
    let has_grid =
        lists.iter().map(Vec::len).sum::<usize>() >= 3 * SMALLEST && lists.iter().any(|list| list.len() >= SMALLEST);
    (open.is_empty() && has_grid).then_some(lists)
}

/// What follows IPython's `In [3]:` or `Out[3]:`.
fn after_prompt(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("In [").or_else(|| line.strip_prefix("Out["))?;
    rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix("]:")
}

/// Whether a line is `board` or `print(board)` at Python's prompt, with its output below.
fn asks_to_print(source: &Source, start: usize, line: &str) -> bool {
    // Python's own prompt has been taken for a Markdown quote.
    let is_prompted = |start: usize| source.written()[source.written_offset(start)..].starts_with(">>>");
    let next = source.text().len().min(start + line.len() + 1);
    let command = match after_prompt(line) {
        Some(command) if line.starts_with("In") => command.trim(),
        None if is_prompted(start) && !is_prompted(next) => line.trim(),
        _ => return false,
    };
    let name = command.strip_prefix("print(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(command);
    name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

struct Reader<'a> {
    text: &'a str,
    lists: Vec<Vec<Cell>>,
    /// The entries since the last bracket, each with whether it is a string.
    list: Vec<(Cell, bool)>,
    /// The brackets that are open.
    open: Vec<char>,
    /// Whether no comma has come since the last entry.
    follows_entry: bool,
}

impl Reader<'_> {
    fn line(&mut self, start: usize, line: &str) -> Option<()> {
        let assigned = assigned_value(line).filter(|_| self.open.is_empty());
        let mut rest = assigned.unwrap_or(line).trim_start();
        let mut is_complete = false;
        while let Some(c) = rest.chars().next().filter(|&c| c != '#' && !rest.starts_with("//")) {
            let at = start + line.len() - rest.len();
            // An index after a list makes it an expression.
            if is_complete && c != ';' {
                return None;
            }
            let length = self.token(at, rest, assigned.is_some())?;
            is_complete |= assigned.is_some() && self.open.is_empty() && matches!(c, ']' | ')' | '}' | '"' | '\'');
            rest = rest[length..].trim_start();
        }
        Some(())
    }

    /// Takes the token that starts `rest`, and gives its length.
    fn token(&mut self, at: usize, rest: &str, is_assigned: bool) -> Option<usize> {
        match rest.chars().next()? {
            ',' | ';' => self.follows_entry = false,
            bracket @ ('[' | '(' | '{') => {
                self.end_list();
                self.open.push(bracket);
                self.follows_entry = false;
            }
            ']' | ')' | '}' => {
                self.end_list();
                self.open.pop()?;
                self.follows_entry = true;
            }
            quote @ ('"' | '\'') => {
                let length = rest[1..].find(quote)? + 2;
                let cell = Cell::of_field(self.text, at..at + length);
                if self.open.is_empty() && is_assigned && length > 4 * SMALLEST {
                    self.lists.push(self.characters(cell));
                } else {
                    self.add(cell, true)?;
                }
                return Some(length);
            }
            _ => return self.word(at, rest),
        }
        Some(1)
    }

    fn word(&mut self, at: usize, rest: &str) -> Option<usize> {
        let length = rest.find(|c: char| c.is_whitespace() || "[](){},".contains(c)).unwrap_or(rest.len());
        let (word, after) = rest.split_at(length);
        if after.starts_with('(') {
            CONSTRUCTORS.contains(&word.rsplit('.').next()?).then_some(length)
        } else if word.contains(['=', '<', '>']) {
            word.starts_with("dtype=").then_some(length)
        } else {
            self.add(Cell::of_field(self.text, at..at + length), false).map(|()| length)
        }
    }

    /// Only numpy leaves out the commas, and only in square brackets. Elsewhere that is an expression.
    fn add(&mut self, cell: Cell, is_string: bool) -> Option<()> {
        let is_entry = *self.open.last()? == '[' || !self.follows_entry;
        self.follows_entry = true;
        is_entry.then(|| self.list.push((cell, is_string)))
    }

    fn end_list(&mut self) {
        let list = std::mem::take(&mut self.list);
        // A string is a row, or a whole grid, unless it can be a cell's candidates.
        let is_row = |&&(cell, is_string): &&(Cell, bool)| {
            let written = &self.text[cell.span.range()];
            let has_blank = cell.symbol == Symbol::Stray || written.contains('0') && !written.ends_with("0.0");
            is_string && written.len() >= SMALLEST && (has_blank || self.open.len() == 1 && written.len() == list.len())
        };
        if list.iter().filter(is_row).count() * 2 > list.len() {
            let rows: Vec<_> =
                list.iter().map(|&(cell, _)| self.characters(cell)).filter(|row| !row.is_empty()).collect();
            self.lists.extend(rows);
        } else if !list.is_empty() {
            self.lists.push(list.into_iter().map(|(cell, _)| cell).collect());
        }
    }

    fn characters(&self, string: Cell) -> Vec<Cell> {
        let range = string.span.range();
        Row::of(&self.text[range.clone()]).cells.into_iter().map(|cell| cell.moved(range.start)).collect()
    }
}

/// What follows `board =`, `grid: list[list[int]] =` or the like.
fn assigned_value(line: &str) -> Option<&str> {
    let (target, value) = line.split_once('=')?;
    let first = target.split_whitespace().next()?;
    let is_name = first.starts_with(char::is_alphabetic)
        && !KEYWORDS.contains(&first)
        && target.chars().all(|c| c.is_alphanumeric() || "_:[] \t".contains(c));
    (is_name && !value.starts_with('=')).then_some(value)
}
