//! Clues outside the grid, and rules on all of it.

use super::{Grids, boxes, different, filling, nth, sum};
use crate::oracle::all_differ;
use crate::oracle::board::{Board, along, seen};

const ROW: [usize; 4] = [4, 5, 6, 7];
const UP_A_COLUMN: [usize; 4] = [14, 10, 6, 2];

fn towers(line: &[i128]) -> Vec<i128> {
    line.iter().copied().filter(|&height| height > 0).collect()
}

#[test]
fn skyscrapers() {
    // A 0 is not counted as seen, but it can be the first digit that is hidden.
    let first_hidden = |line: &[i128]| line.windows(2).find(|pair| pair[1] < pair[0]).map(|pair| pair[1]);
    for grids in [Grids::plain(), Grids::four(0..=3, &[])] {
        grids.check_on("hidden_skyscraper(2, @)", &UP_A_COLUMN, |line| first_hidden(line) == Some(2));
        grids.check_on("hidden_skyscraper(1, @)", &ROW, |line| first_hidden(line) == Some(1));
        grids.check_on("skyscraper(2, @)", &ROW, |line| seen(&towers(line)) == 2);
    }
    let grids = Grids::latin(1, 5, 0..=5, &[]);
    grids.check_on("hidden_skyscraper(3, @)", &[0, 1, 2, 3, 4], |line| first_hidden(line) == Some(3));
    grids.check_on("skyscraper(3, @)", &[0, 1, 2, 3, 4], |line| seen(&towers(line)) == 3);
}

#[test]
fn numbered_room() {
    Grids::plain().check_on("numbered_room(3, @)", &UP_A_COLUMN, |line| nth(line, line[0]) == Some(3));
    Grids::latin(1, 4, 0..=5, &[]).check_on("numbered_room(1, @)", &[0, 1, 2, 3], |line| nth(line, line[0]) == Some(1));
}

#[test]
fn sums_with_other_digits() {
    Grids::four(0..=3, &[]).check_on("sandwich(2, @)", &ROW, |line| filling(line, 0, 3) == Some(2));
    let grids = Grids::latin(1, 5, 1..=6, &[]);
    let cells = [0, 1, 2, 3, 4];
    grids.check_on("sandwich(0, @)", &cells, |line| filling(line, 1, 6) == Some(0));
    grids.check_on("sandwich(5, @)", &cells, |line| filling(line, 1, 6) == Some(5));
    grids.check_on("xsum(16, @)", &cells, |line| line.get(..line[0] as usize).map(sum) == Some(16));
}

/// Each row and column, from either end.
fn readings(board: Board, grid: &[i128]) -> Vec<Vec<i128>> {
    let forwards = board.lines().into_iter().map(|line| along(grid, &line));
    forwards.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
}

#[test]
fn full_rank() {
    let grids = Grids::latin(4, 4, 1..=4, &[]);
    let board = grids.board;
    for (rank, cells) in [(1, ROW), (6, UP_A_COLUMN), (11, ROW), (16, UP_A_COLUMN)] {
        let clue = format!("full_rank({rank}, {}", board.names(&cells));
        let standing = |grid: &[i128]| {
            let own = along(grid, &cells);
            let all = readings(board, grid);
            (1 + all.iter().filter(|&line| *line < own).count(), all.iter().filter(|&line| *line == own).count())
        };
        grids.check(&format!("{clue})"), |grid| standing(grid) == (rank, 1));
        grids.check(&format!("{clue}, ties: true)"), |grid| standing(grid).0 == rank);
    }
    grids.check("no_rank_ties", |grid| all_differ(&readings(board, grid)));
}

#[test]
fn global_entropy_and_mod() {
    let grids = Grids::free(2, 3, 1..=9, &[2, 4, 5]);
    let has_all = |grid: &[i128], class: fn(i128) -> i128| {
        [[0, 1, 3, 4], [1, 2, 4, 5]].iter().all(|square| different(along(grid, square).into_iter().map(class)) == 3)
    };
    grids.check("global_entropy", |grid| has_all(grid, |digit| (digit - 1) / 3));
    grids.check("global_mod", |grid| has_all(grid, |digit| digit % 3));
}

#[test]
fn antitaxicab() {
    for grids in [Grids::free(2, 3, 1..=3, &[]), Grids::latin(3, 3, 0..=4, &[0, 2, 4, 3])] {
        let board = grids.board;
        let clash = |grid: &[i128], a: usize, b: usize| {
            let (down, across) = board.apart(a, b);
            grid[a] == grid[b] && grid[a] == (down + across) as i128
        };
        grids.check("antitaxicab", |grid| board.cells().all(|a| (0..a).all(|b| !clash(grid, a, b))));
    }
}

#[test]
fn dutch_flatmates() {
    for grids in [Grids::free(3, 1, 1..=9, &[1]), Grids::free(3, 1, 1..=9, &[5]), Grids::free(2, 2, 1..=9, &[1, 5])] {
        let board = grids.board;
        grids.check("dutch_flatmates", |grid| {
            let has = |cell, down, digit| board.step(cell, (down, 0)).is_some_and(|other| grid[other] == digit);
            board.cells().all(|cell| grid[cell] != 5 || has(cell, -1, 1) || has(cell, 1, 9))
        });
    }
}

#[test]
fn doppelganger() {
    let grids = Grids::four(0..=4, &[3, 0, 1, 2]);
    let board = grids.board;
    let kinds = [board.rows(), board.columns(), boxes(board, 2, 2)];
    grids.check("doppelganger", |grid| {
        let missing = |house: &Vec<usize>| 10 - sum(&along(grid, house));
        let missing_at = |cell: usize| kinds.iter().flatten().filter(move |house| house.contains(&cell)).map(missing);
        kinds.iter().flatten().all(|house| along(grid, house).contains(&0))
            && kinds.iter().all(|houses| different(houses.iter().map(missing)) == 4)
            && board.cells().all(|cell| grid[cell] != 0 || different(missing_at(cell)) == 3)
    });
}
