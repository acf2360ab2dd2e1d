//! The boards and rules of variant sudoku. Each is said a second time here, and tried on every grid of a small board.

mod boards;
mod groups;
mod lines;
mod outside;

use std::ops::RangeInclusive;

use crate::oracle::assert_solutions;
use crate::oracle::board::{Board, along};

/// A puzzle, and all its solutions. In chaos construction, the rooms and the joined edges follow the digits.
struct Grids {
    text: String,
    board: Board,
    all: Vec<Vec<i128>>,
}

/// Every way to fill a board so that no house repeats a digit. It begins with the givens.
fn fillings(board: Board, digits: RangeInclusive<i128>, houses: &[Vec<usize>], givens: &[i128]) -> Vec<Vec<i128>> {
    let mut grids = vec![givens.to_vec()];
    for cell in givens.len()..board.area() {
        let mates = houses.iter().filter(|house| house.contains(&cell)).flatten();
        let earlier: Vec<usize> = mates.copied().filter(|&mate| mate < cell).collect();
        let mut longer = Vec::new();
        for grid in &grids {
            for digit in digits.clone().filter(|&digit| earlier.iter().all(|&mate| grid[mate] != digit)) {
                longer.push([grid, &[digit][..]].concat());
            }
        }
        grids = longer;
    }
    grids
}

fn boxes(board: Board, tall: usize, wide: usize) -> Vec<Vec<usize>> {
    let is_corner = |cell: &usize| (cell / board.width).is_multiple_of(tall) && cell.is_multiple_of(wide);
    board
        .cells()
        .filter(is_corner)
        .map(|cell| board.block((cell, cell + (tall - 1) * board.width + wide - 1)))
        .collect()
}

impl Grids {
    fn new(board: Board, options: &str, digits: RangeInclusive<i128>, houses: &[Vec<usize>], givens: &[i128]) -> Grids {
        let grid = board.grid(|cell| givens.get(cell).map_or(".".into(), i128::to_string));
        let text = format!("sudoku(size: [{}, {}], {options}) {grid}", board.height, board.width);
        Grids { text, board, all: fillings(board, digits, houses, givens) }
    }

    /// A 4×4 sudoku.
    fn four(digits: RangeInclusive<i128>, givens: &[i128]) -> Grids {
        let board = Board::new(4, 4);
        let options = format!("digits: {}..{}", digits.start(), digits.end());
        Grids::new(board, &options, digits, &[board.lines(), boxes(board, 2, 2)].concat(), givens)
    }

    fn plain() -> Grids {
        Grids::four(1..=4, &[])
    }

    fn latin(height: usize, width: usize, digits: RangeInclusive<i128>, givens: &[i128]) -> Grids {
        let board = Board::new(height, width);
        let options = format!("regions: \"none\", digits: {}..{}", digits.start(), digits.end());
        Grids::new(board, &options, digits, &board.lines(), givens)
    }

    /// A board without houses, on which a rule gets no help.
    fn free(height: usize, width: usize, digits: RangeInclusive<i128>, givens: &[i128]) -> Grids {
        let options = format!("regions: \"none\", latin: false, digits: {}..{}", digits.start(), digits.end());
        Grids::new(Board::new(height, width), &options, digits, &[], givens)
    }

    fn check_board(&self) {
        assert!(self.all.len() > 1, "{}", self.text);
        assert_solutions(&self.text, self.all.clone());
    }

    #[track_caller]
    fn check(&self, rule: &str, holds: impl Fn(&[i128]) -> bool) {
        let kept: Vec<Vec<i128>> = self.all.iter().filter(|grid| holds(grid)).cloned().collect();
        assert!(!kept.is_empty(), "`{rule}` keeps no grid of\n{}", self.text);
        assert!(kept.len() < self.all.len(), "`{rule}` removes no grid of\n{}", self.text);
        assert_solutions(&format!("{}{rule}", self.text), kept);
    }

    /// A rule in which `@` stands for some cells, and which speaks of their digits alone.
    #[track_caller]
    fn check_on(&self, rule: &str, cells: &[usize], holds: impl Fn(&[i128]) -> bool) {
        self.check(&rule.replace('@', &self.board.names(cells)), |grid| holds(&along(grid, cells)));
    }
}

/// A rule on all the cells of one row, in which digits may repeat.
#[track_caller]
fn check_strip(rule: &str, length: usize, digits: RangeInclusive<i128>, holds: impl Fn(&[i128]) -> bool) {
    Grids::free(1, length, digits, &[]).check_on(rule, &Vec::from_iter(0..length), holds);
}

fn sum(digits: &[i128]) -> i128 {
    digits.iter().sum()
}

fn occurrences(digits: &[i128], wanted: i128) -> i128 {
    digits.iter().filter(|&&digit| digit == wanted).count() as i128
}

fn different(digits: impl IntoIterator<Item = i128>) -> usize {
    std::collections::BTreeSet::from_iter(digits).len()
}

/// The digit at a place that is counted from 1.
fn nth(digits: &[i128], place: i128) -> Option<i128> {
    digits.get(usize::try_from(place - 1).ok()?).copied()
}

/// The sum of what lies between two digits, if both are there.
fn filling(digits: &[i128], a: i128, b: i128) -> Option<i128> {
    let a = digits.iter().position(|&digit| digit == a)?;
    let b = digits.iter().position(|&digit| digit == b)?;
    Some(sum(&digits[a.min(b) + 1..a.max(b)]))
}
