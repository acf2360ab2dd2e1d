//! Pairs, groups and marks in single cells.

use super::{Grids, boxes, check_strip, different, nth, occurrences, sum};
use crate::oracle::board::along;
use crate::oracle::{all_differ, brute_force};

/// Cells of a 4×4 board, of which some share no house.
const SCATTERED: [usize; 4] = [0, 6, 7, 9];

fn is_white(a: i128, b: i128) -> bool {
    (a - b).abs() == 1
}

fn is_black(a: i128, b: i128) -> bool {
    a == 2 * b || b == 2 * a
}

#[test]
fn dots_with_numbers() {
    check_strip("white(@, difference: 3)", 2, 0..=8, |pair| (pair[0] - pair[1]).abs() == 3);
    check_strip("black(@, ratio: 3)", 2, 0..=9, |pair| pair[0] == 3 * pair[1] || pair[1] == 3 * pair[0]);
}

#[test]
fn strict_dots_of_one_colour() {
    let grids = Grids::latin(2, 3, 1..=5, &[]);
    let dots = "white(r1c1, r1c2); black(r2c3, r2c2)";
    for (rule, is_dot) in [("strict_white", is_white as fn(i128, i128) -> bool), ("strict_black", is_black)] {
        grids.check(&format!("{dots}; {rule}"), |grid| {
            grids.board.edges().into_iter().all(|(a, b)| match (a, b) {
                (0, 1) => is_white(grid[a], grid[b]),
                (4, 5) => is_black(grid[a], grid[b]),
                _ => !is_dot(grid[a], grid[b]),
            })
        });
    }
}

#[test]
fn minimum_and_maximum() {
    for grids in [Grids::plain(), Grids::free(2, 3, 1..=3, &[])] {
        let marked = [1, 2];
        for (rule, sign) in [("minimum", -1), ("maximum", 1)] {
            grids.check(&format!("{rule}({})", grids.board.names(&marked)), |grid| {
                let stands_out = |cell: usize, other: usize| (grid[cell] - grid[other]).signum() == sign;
                let beside = |cell| grids.board.neighbours(cell).filter(|other| !marked.contains(other));
                marked.iter().all(|&cell| beside(cell).all(|other| stands_out(cell, other)))
            });
        }
    }
}

#[test]
fn sum_cage_extra_region_and_one_of() {
    let grids = Grids::plain();
    grids.check_on("sum_cage(7, @)", &SCATTERED, |cage| sum(cage) == 7);
    grids.check_on("extra_region(@)", &[0, 5, 10, 15], all_differ);
    grids.check_on("one_of([1, 2, 4], @)", &SCATTERED, |cells| !cells.contains(&3));
}

#[test]
fn groups_that_are_alike() {
    let grids = Grids::plain();
    let sorted = |grid: &[i128], cells: &[usize]| {
        let mut digits = along(grid, cells);
        digits.sort_unstable();
        digits
    };
    grids.check("clone([r1c1, r1c2], [r3c3, r3c4])", |grid| grid[0..2] == grid[10..12]);
    grids.check("same_digits([[r1c1, r1c2], [r3c3, r3c4], [r2c3, r2c4]])", |grid| {
        sorted(grid, &[0, 1]) == sorted(grid, &[10, 11]) && sorted(grid, &[0, 1]) == sorted(grid, &[6, 7])
    });
    Grids::free(2, 3, 0..=2, &[])
        .check("same_digits([r1c1..r1c3, r2c1..r2c3])", |grid| sorted(grid, &[0, 1, 2]) == sorted(grid, &[3, 4, 5]));
    grids.check("equal_sums([[r1c1], [r2c2, r2c3], [r3c4, r4c3]])", |grid| {
        grid[0] == grid[5] + grid[6] && grid[0] == grid[11] + grid[14]
    });
}

#[test]
fn groups_that_hold_digits() {
    let counts = |cells: &[i128]| (occurrences(cells, 1), occurrences(cells, 3));
    check_strip("contains([1, 3, 1], @)", 5, 1..=3, |cells| matches!(counts(cells), (2.., 1..)));
    check_strip("contains([1, 3, 1], @, exactly: true)", 5, 1..=3, |cells| counts(cells) == (2, 1));
    check_strip("look_and_say(\"2113\", @)", 4, 1..=4, |cells| counts(cells) == (2, 1));
    check_strip("look_and_say(\"0123\", @)", 4, 1..=4, |cells| counts(cells) == (0, 2));
    check_strip("look_and_say(\"20\", @)", 3, 0..=3, |cells| occurrences(cells, 0) == 2);
}

#[test]
fn equality_cage() {
    for (length, low, high) in [(2, 1, 9), (4, 1, 6), (4, 0, 6)] {
        check_strip("equality_cage(@)", length, low..=high, |cage| {
            let is_half = |holds: &dyn Fn(i128) -> bool| 2 * cage.iter().filter(|&&d| holds(d)).count() == cage.len();
            let is_balanced = is_half(&|digit| 2 * digit < low + high) && is_half(&|digit| 2 * digit > low + high);
            all_differ(cage) && is_half(&|digit| digit % 2 == 0) && is_balanced
        });
    }
}

#[test]
fn rellik_cage() {
    for (length, digits, total) in [(3, 1..=7, 6), (4, 0..=5, 7)] {
        check_strip(&format!("rellik_cage({total}, @)"), length, digits, |cage| {
            let taken_or_not: Vec<Vec<i128>> = cage.iter().map(|&digit| vec![0, digit]).collect();
            all_differ(cage) && brute_force(&taken_or_not, |taken| sum(taken) == total).is_empty()
        });
    }
}

#[test]
fn digits_that_count() {
    let count_themselves = |cells: &[i128]| cells.iter().all(|&digit| occurrences(cells, digit) == digit);
    check_strip("counting_circles(@)", 5, 0..=4, count_themselves);
    Grids::plain().check_on("counting_circles(@)", &SCATTERED, count_themselves);
    check_strip("count_different(@)", 4, 0..=3, |cells| different(cells[1..].to_vec()) as i128 == cells[0]);
}

/// The digit of each marked cell names the place in its house that holds the number of the cell's own place.
fn indexes(grid: &[i128], houses: &[Vec<usize>], marked: &[usize]) -> bool {
    houses.iter().all(|house| {
        let mut places = (1..).zip(house).filter(|(_, cell)| marked.contains(cell));
        places.all(|(place, &cell)| nth(&along(grid, house), grid[cell]) == Some(place))
    })
}

#[test]
fn indexing() {
    for grids in [Grids::plain(), Grids::four(0..=3, &[]), Grids::latin(2, 3, 1..=4, &[])] {
        let board = grids.board;
        let marked = [1, board.width];
        grids.check("column_index(r1c2, r2c1)", |grid| indexes(grid, &board.rows(), &marked));
        grids.check("row_index(r1c2)", |grid| indexes(grid, &board.columns(), &marked[..1]));
    }
    let grids = Grids::plain();
    grids.check("box_index(r1c2, r4c3)", |grid| indexes(grid, &boxes(grids.board, 2, 2), &[1, 14]));
}
