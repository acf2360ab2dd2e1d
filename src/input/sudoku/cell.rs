//! What a cell holds, and what the symbols of a whole grid mean.

use std::ops::Range;

use crate::error::{Error, Result, refuse};
use crate::input::item::{BareSudoku, Clue};
use crate::input::place::span;
use crate::input::size::LARGEST_COMPACT;
use crate::source::{Span, excerpt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Blank,
    /// Zero is a blank too, except in a grid of 0-9A-F.
    Number(u32),
    /// Counted from A = 1.
    Letter(u32),
    /// A digit that a player put in.
    Entered,
    /// Candidates, with the marks of a solving step among them.
    Marked,
    Stray,
}

impl Symbol {
    pub fn of_char(c: char) -> Symbol {
        match c {
            '.' | '_' | '*' | 'x' | 'X' | '·' | '-' | '?' => Symbol::Blank,
            '0'..='9' => Symbol::Number(c as u32 - '0' as u32),
            'A'..='P' | 'a'..='p' => Symbol::Letter(c.to_ascii_uppercase() as u32 - 'A' as u32 + 1),
            _ => Symbol::Stray,
        }
    }

    /// A cell that has separators around it, and so may be longer than one character.
    pub fn of_field(field: &str) -> Symbol {
        let mut chars = field.chars();
        if let (Some(c), None) = (chars.next(), chars.next()) {
            return Symbol::of_char(c);
        }
        // A data frame with gaps in it writes 3 as `3.0`, and numpy as `3.`.
        let whole = field.strip_suffix(".0").or_else(|| field.strip_suffix('.'));
        match whole.filter(|whole| !whole.is_empty()).unwrap_or(field) {
            "" | "." | "??" | "nan" | "NaN" | "__" | "--" | "-1" | "null" | "None" => Symbol::Blank,
            digits if digits.bytes().all(|b| b.is_ascii_digit()) => Symbol::Number(digits.parse().unwrap_or(u32::MAX)),
            _ => whole_with_exponent(field).map_or(Symbol::Stray, Symbol::Number),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Symbol::Blank | Symbol::Number(0))
    }
}

/// numpy's `savetxt` writes 3 as `3.000000000000000000e+00`.
fn whole_with_exponent(field: &str) -> Option<u32> {
    if !field.contains("0e+0") {
        return None;
    }
    let number: f64 = field.parse().ok()?;
    (number == f64::from(number as u32)).then_some(number as u32)
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub symbol: Symbol,
    pub span: Span,
}

impl Cell {
    pub fn of_char(at: usize, c: char) -> Cell {
        Cell { symbol: Symbol::of_char(c), span: span(at..at + c.len_utf8()) }
    }

    /// The cell in a range of a text, less the spaces, quotes and Markdown's bold around it.
    pub fn of_field(text: &str, range: Range<usize>) -> Cell {
        const BOLD: &str = "**";
        const PADDING: [char; 4] = [' ', '\t', '"', '\''];
        let field = text[range.clone()].trim_end_matches(PADDING);
        let mut end = range.start + field.len();
        let mut field = field.trim_start_matches(PADDING);
        if let Some(bold) = field.strip_prefix(BOLD).and_then(|rest| rest.strip_suffix(BOLD))
            && bold.parse::<u8>().is_ok()
        {
            field = bold;
            end -= BOLD.len();
        }
        Cell { symbol: Symbol::of_field(field), span: span(end - field.len()..end) }
    }

    pub fn moved(self, by: usize) -> Cell {
        Cell { span: span(self.span.start as usize + by..self.span.end as usize + by), ..self }
    }

    pub fn stray(self, text: &str) -> Error {
        let error = Error::input(format!("`{}` is not a digit or a blank", excerpt(&text[self.span.range()])));
        error.help("a blank is `.`, `0`, `_`, `*`, `x`, `?`, `·` or `-`").at(self.span)
    }
}

/// The digits that a grid's symbols stand for: a number or a letter, plus these.
#[derive(Default)]
struct Alphabet {
    numbers: u32,
    /// `None` where the grid has no use for letters.
    letters: Option<u32>,
}

impl Alphabet {
    fn of(cells: &[Cell], size: usize) -> Result<Alphabet> {
        if size <= 9 {
            return Ok(Alphabet::default());
        }
        let any = |test: fn(Symbol) -> bool| cells.iter().any(|cell| test(cell.symbol));
        let has_letters = size <= LARGEST_COMPACT && any(|symbol| matches!(symbol, Symbol::Letter(_)));
        if has_letters && !any(|symbol| matches!(symbol, Symbol::Number(1..))) {
            return Ok(Alphabet { numbers: 0, letters: Some(0) });
        }
        let zeros: Vec<_> = cells.iter().filter(|cell| cell.symbol == Symbol::Number(0)).collect();
        let has_blanks = any(|symbol| symbol == Symbol::Blank);
        let may_be_hex = size == 16 && has_letters && !any(|symbol| matches!(symbol, Symbol::Letter(7..)));
        match zeros.first() {
            None if may_be_hex => {
                let error = Error::input("this grid has neither a 0 nor a G, so it could be in 0-9A-F or in 1-9A-G");
                Err(error.help("write its cells as numbers from 1 to 16, with spaces between"))
            }
            Some(_) if may_be_hex && (has_blanks || zeros.len() <= size) => {
                Ok(Alphabet { numbers: 1, letters: Some(10) })
            }
            Some(zero) if has_blanks => {
                let error = Error::input("this 0 could be a digit or a blank, since the grid has other blanks too");
                Err(error.help(format!("write the cells as numbers from 1 to {size}, and `.`")).at(zero.span))
            }
            _ => Ok(Alphabet { numbers: 0, letters: has_letters.then_some(9) }),
        }
    }
}

/// The puzzle in `size × size` cells of `text`.
pub(super) fn sudoku(cells: &[Cell], size: usize, text: &str) -> Result<BareSudoku> {
    let alphabet = Alphabet::of(cells, size)?;
    // Only a grid of candidates has no blanks. Elsewhere, two digits together are a slip.
    let has_marks = size <= 9
        && !cells.iter().any(|cell| cell.symbol.is_blank())
        && cells.iter().filter(|cell| matches!(cell.symbol, Symbol::Number(10..) | Symbol::Marked)).count() > 1;
    let is_played = size == 9 && cells.iter().any(|cell| cell.symbol == Symbol::Entered);
    let mut clues = Vec::with_capacity(cells.len() / 2);
    for (index, cell) in cells.iter().enumerate() {
        let written = || &text[cell.span.range()];
        let bit = |digit: u32| {
            if !(1..=size).contains(&(digit as usize)) {
                let written = excerpt(written());
                refuse!(cell.span, "`{written}` does not fit a {size}×{size} sudoku, whose digits are 1 to {size}");
            }
            Ok(1_u64 << digit)
        };
        let digits = match (cell.symbol, alphabet.letters) {
            (Symbol::Blank, _) => continue,
            (Symbol::Number(0), _) if alphabet.numbers == 0 => continue,
            (Symbol::Entered | Symbol::Number(10..), _) if is_played => continue,
            (Symbol::Number(10..) | Symbol::Marked, _) if has_marks => {
                let is_mark = |c: char| cell.symbol == Symbol::Marked && !c.is_ascii_digit();
                let mut candidates = written().chars().filter(|&c| !is_mark(c)).map(|c| c.to_digit(10).unwrap_or(0));
                candidates.try_fold(0, |all, digit| bit(digit).map(|bit| all | bit))?
            }
            (Symbol::Number(number), _) => bit(number.saturating_add(alphabet.numbers))?,
            (Symbol::Letter(letter), Some(offset)) => bit(letter + offset)?,
            _ => return Err(cell.stray(text)),
        };
        clues.push(clue(index, size, digits, cell.span));
    }
    Ok(BareSudoku { size, clues })
}

/// The clue of the cell at an index in reading order.
pub(super) fn clue(index: usize, size: usize, digits: u64, span: Span) -> Clue {
    Clue { row: (index / size + 1) as u8, column: (index % size + 1) as u8, digits, span }
}
