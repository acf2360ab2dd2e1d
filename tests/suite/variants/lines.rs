//! Lines.

use super::{Grids, check_strip, different, filling, nth, sum};
use crate::oracle::all_differ;

/// Paths on a 4×4 board that leave their row, column and box.
const FIVE: [usize; 5] = [0, 1, 6, 7, 11];
const FOUR: [usize; 4] = [4, 9, 10, 15];
/// Round a 2×2 board, and back to the start.
const RING: [usize; 5] = [0, 1, 3, 2, 0];

fn each_step(line: &[i128], holds: impl Fn(i128, i128) -> bool) -> bool {
    line.windows(2).all(|pair| holds(pair[0], pair[1]))
}

fn ends_and_middle(line: &[i128]) -> (i128, i128, &[i128]) {
    (line[0], line[line.len() - 1], &line[1..line.len() - 1])
}

#[test]
fn zipper() {
    let holds = |line: &[i128]| {
        let pairs = (0..line.len() / 2).map(|at| line[at] + line[line.len() - 1 - at]);
        different(pairs.chain((line.len() % 2 == 1).then(|| line[line.len() / 2]))) == 1
    };
    check_strip("zipper(@)", 5, 1..=5, holds);
    Grids::plain().check_on("zipper(@)", &FOUR, holds);
    check_strip("zipper(@)", 3, 0..=8, holds);
}

/// Any `period` cells in a row, or all of a shorter line, are of different classes.
fn cycles(line: &[i128], period: usize, class: impl Fn(i128) -> i128) -> bool {
    line.windows(period.min(line.len())).all(|some| different(some.iter().map(|&digit| class(digit))) == some.len())
}

#[test]
fn entropic() {
    let of_nine = |line: &[i128]| cycles(line, 3, |digit| (digit - 1) / 3);
    check_strip("entropic(@)", 2, 1..=9, of_nine);
    Grids::free(1, 4, 1..=9, &[4]).check_on("entropic(@)", &[0, 1, 2, 3], of_nine);
    check_strip("entropic(@)", 4, 0..=5, |line| cycles(line, 3, |digit| digit / 2));
    Grids::free(2, 2, 1..=6, &[2]).check_on("entropic(@)", &[0, 1, 3, 0], |line| cycles(line, 3, |d| (d - 1) / 2));
}

#[test]
fn modular_and_parity() {
    check_strip("modular(@)", 4, 1..=6, |line| cycles(line, 3, |digit| digit % 3));
    check_strip("modular(@, by: 4)", 3, 0..=5, |line| cycles(line, 4, |digit| digit % 4));
    Grids::plain().check_on("modular(@)", &FOUR, |line| cycles(line, 3, |digit| digit % 3));
    Grids::plain().check_on("parity(@)", &FIVE, |line| each_step(line, |a, b| (a + b) % 2 == 1));
    Grids::free(2, 2, 0..=3, &[]).check_on("parity(@)", &RING, |line| each_step(line, |a, b| (a + b) % 2 == 1));
}

#[test]
fn nabner() {
    let holds = |line: &[i128]| (0..line.len()).all(|a| (0..a).all(|b| (line[a] - line[b]).abs() > 1));
    check_strip("nabner(@)", 3, 0..=6, holds);
    Grids::free(2, 2, 1..=8, &[]).check_on("nabner(@)", &RING, |line| holds(&line[1..]));
}

#[test]
fn slow_thermo() {
    Grids::plain().check_on("slow_thermo(@)", &FOUR, |line| line.is_sorted());
    check_strip("slow_thermo(@)", 4, 0..=3, |line| line.is_sorted());
}

#[test]
fn double_arrow() {
    let holds = |line: &[i128]| {
        let (first, last, middle) = ends_and_middle(line);
        first + last == sum(middle)
    };
    Grids::plain().check_on("double_arrow(@)", &FIVE, holds);
    check_strip("double_arrow(@)", 3, 0..=8, holds);
}

#[test]
fn lockout() {
    let holds = |line: &[i128], least: i128| {
        let (a, b, middle) = ends_and_middle(line);
        (a - b).abs() >= least && middle.iter().all(|digit| !(a.min(b)..=a.max(b)).contains(digit))
    };
    check_strip("lockout(@)", 3, 1..=9, |line| holds(line, 4));
    check_strip("lockout(@, difference: 2)", 4, 0..=4, |line| holds(line, 2));
}

#[test]
fn dutch_whisper() {
    check_strip("dutch_whisper(@)", 3, 1..=9, |line| each_step(line, |a, b| (a - b).abs() >= 4));
}

fn splits(line: &[i128], total: i128) -> bool {
    line.is_empty() || (1..=line.len()).any(|end| sum(&line[..end]) == total && splits(&line[end..], total))
}

#[test]
fn sum_line() {
    Grids::plain().check_on("sum_line(5, @)", &FOUR, |line| splits(line, 5));
    check_strip("sum_line(4, @)", 5, 1..=4, |line| splits(line, 4));
    check_strip("sum_line(3, @)", 4, 0..=4, |line| splits(line, 3));
    let in_a_ring = |line: &[i128]| (0..4).any(|start| splits(&[&line[start..4], &line[..start]].concat(), 4));
    Grids::free(2, 2, 1..=5, &[]).check_on("sum_line(4, @)", &RING, in_a_ring);
    Grids::free(2, 2, 0..=4, &[]).check_on("sum_line(4, @)", &RING, in_a_ring);
}

#[test]
fn sequence_and_same_difference() {
    let steps = |line: &[i128]| line.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>();
    let has_one_difference = |line: &[i128]| different(steps(line).into_iter().map(i128::abs)) == 1;
    check_strip("sequence(@)", 4, 1..=7, |line| different(steps(line)) == 1);
    check_strip("same_difference(@)", 4, 0..=5, has_one_difference);
    Grids::free(2, 2, 1..=5, &[]).check_on("same_difference(@)", &RING, has_one_difference);
}

#[test]
fn value_index() {
    let holds = |line: &[i128]| nth(&line[2..], line[1]) == Some(line[0]);
    Grids::plain().check_on("value_index(@)", &FIVE, holds);
    check_strip("value_index(@)", 4, 0..=3, holds);
}

#[test]
fn regex() {
    Grids::plain().check_on("regex(\"[12]+4.*\", @)", &FIVE, |line| {
        line[0] <= 2 && line.iter().find(|&&digit| digit > 2) == Some(&4)
    });
    check_strip("regex(\"[AB].\", @)", 2, 1..=12, |line| matches!(line[0], 10 | 11));
}

#[test]
fn lunchbox() {
    let holds = |line: &[i128], total: i128| {
        all_differ(line) && filling(line, *line.iter().min().unwrap(), *line.iter().max().unwrap()) == Some(total)
    };
    check_strip("lunchbox(5, @)", 4, 1..=6, |line| holds(line, 5));
    check_strip("lunchbox(0, @)", 3, 0..=4, |line| holds(line, 0));
    Grids::plain().check_on("lunchbox(3, @)", &FOUR, |line| holds(line, 3));
}
