//! Turns a pattern away if the table of its equation has no row, or several.
//!
//! The table grows by one column of the arithmetic at a time: of a product from the units up, and of a sum from
//! whichever end brings fewer new letters. Like any tabulation it gives up at a fixed size, and then the pattern is not
//! turned away.

use smallvec::SmallVec;

use super::pattern::{ABSENT, Pattern};
use super::{DIGITS, Operation};
use crate::plan;

/// A larger table costs more than to compile the puzzle.
const MOST_ROWS: usize = 200_000;
const BASE: i32 = DIGITS as i32;
const ALL_DIGITS: u16 = (1 << DIGITS) - 1;

/// Digits for the letters so far, which suit the columns so far.
#[derive(Clone, Copy, Default)]
struct Row {
    /// Four bits a letter.
    digits: u64,
    /// A bit for each digit that is taken.
    used: u16,
    /// The carry out of the columns at the low end.
    low: u16,
    /// The carry that the columns at the high end need.
    high: u16,
}

#[derive(Clone, Copy)]
enum End {
    Low,
    High { most_carry: i32 },
}

/// The terms and the carry in make the result's digit and the carry out.
struct Column {
    /// A letter, or the product of two.
    terms: SmallVec<[(u8, Option<u8>); 4]>,
    result: u8,
    /// A bit for each letter of the terms.
    operands: u16,
}

struct Table {
    rows: Vec<Row>,
    /// A bit for each letter that the rows have a digit for.
    known: u16,
    leading: u16,
}

/// False only if the pattern has no solution, or several.
pub(super) fn may_have_one_solution(pattern: &Pattern, operation: Operation) -> bool {
    let columns = columns(pattern, operation);
    let mut table = Table { rows: vec![Row::default()], known: 0, leading: pattern.leading };
    let mut open = &columns[..];
    while let (Some(lowest), Some(highest)) = (open.first(), open.last()) {
        let fits = match operation {
            Operation::Sum { addends } if table.new_letters(highest) < table.new_letters(lowest) => {
                open = &open[..open.len() - 1];
                table.join(highest, End::High { most_carry: addends as i32 - 1 })
            }
            _ => {
                open = &open[1..];
                table.join(lowest, End::Low)
            }
        };
        if !fits {
            return true;
        } else if table.rows.is_empty() {
            return false;
        }
    }
    table.rows.iter().filter(|row| row.low == row.high).count() == 1
}

fn columns(pattern: &Pattern, operation: Operation) -> Vec<Column> {
    let cells: SmallVec<[&[u8]; 16]> = pattern.columns(operation).collect();
    let mut columns = Vec::with_capacity(cells.len());
    for (place, column) in cells.iter().enumerate() {
        let mut terms: SmallVec<[(u8, Option<u8>); 4]> = match operation {
            Operation::Sum { addends } => column[..addends].iter().map(|&letter| (letter, None)).collect(),
            Operation::Product => (0..=place).map(|at| (cells[at][0], Some(cells[place - at][1]))).collect(),
        };
        terms.retain(|&mut (letter, factor)| letter != ABSENT && factor != Some(ABSENT));
        let letters = terms.iter().flat_map(|&(letter, factor)| [letter, factor.unwrap_or(letter)]);
        let operands = letters.fold(0, |mask, letter| mask | 1 << letter);
        columns.push(Column { terms, result: column[operation.operands()], operands });
    }
    columns
}

/// The positions of the bits that are set.
fn bits(mask: u16) -> impl Iterator<Item = u8> {
    plan::bits(mask.into()).map(|bit| bit as u8)
}

impl Row {
    fn digit(self, letter: u8) -> i32 {
        (self.digits >> (4 * letter) & 0xf) as i32
    }

    fn with(self, letter: u8, digit: u8) -> Row {
        Row { digits: self.digits | u64::from(digit) << (4 * letter), used: self.used | 1 << digit, ..self }
    }
}

impl Table {
    fn new_letters(&self, column: &Column) -> u32 {
        ((column.operands | 1 << column.result) & !self.known).count_ones()
    }

    /// A bit for each digit that a new letter can be in a row.
    fn free_digits(&self, row: Row, letter: u8) -> u16 {
        ALL_DIGITS & !row.used & !(self.leading >> letter & 1)
    }

    /// Adds a column. False if the table grows too large.
    fn join(&mut self, column: &Column, end: End) -> bool {
        for letter in bits(column.operands & !self.known) {
            let free = DIGITS - self.known.count_ones() as usize;
            if self.rows.len() * free > MOST_ROWS {
                return false;
            }
            let mut rows = Vec::with_capacity(self.rows.len() * free);
            for &row in &self.rows {
                rows.extend(bits(self.free_digits(row, letter)).map(|digit| row.with(letter, digit)));
            }
            self.rows = rows;
            self.known |= 1 << letter;
        }
        let mut rows = Vec::with_capacity(self.rows.len());
        for &row in &self.rows {
            let mut total = 0;
            for &(letter, factor) in &column.terms {
                total += row.digit(letter) * factor.map_or(1, |factor| row.digit(factor));
            }
            match end {
                End::Low => {
                    let total = total + i32::from(row.low);
                    rows.extend(self.settled(Row { low: (total / BASE) as u16, ..row }, column.result, total % BASE));
                }
                End::High { most_carry } => {
                    let left = total - BASE * i32::from(row.high);
                    for carry in (-left).max(0)..(BASE - left).min(most_carry + 1) {
                        rows.extend(self.settled(Row { high: carry as u16, ..row }, column.result, left + carry));
                    }
                }
            }
        }
        self.rows = rows;
        self.known |= 1 << column.result;
        true
    }

    /// The row with a letter at some digit, if it allows that.
    fn settled(&self, row: Row, letter: u8, digit: i32) -> Option<Row> {
        if self.known >> letter & 1 == 1 {
            (row.digit(letter) == digit).then_some(row)
        } else {
            (self.free_digits(row, letter) >> digit & 1 == 1).then(|| row.with(letter, digit as u8))
        }
    }
}
