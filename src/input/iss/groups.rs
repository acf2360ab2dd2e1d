//! ISS's cages, and its other rules on cells in any order.

use std::collections::BTreeMap;

use super::arguments::Arguments;
use super::shape::{Cell, is_group, list, numbers, on_grid, once_each, spread, sum};
use super::translation::Translation;
use crate::error::Result;
use crate::input::write::joined;

/// Returns whether the constraint is of this kind.
pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<bool> {
    let shape = arguments.shape;
    let first = arguments.word(0);
    match arguments.class.as_str() {
        "AllDifferent" => add_different(out, &arguments.alike_cells(arguments.words_from(0))?),
        "Cage" => add_cage(out, arguments)?,
        "Sum" => add_sum(out, arguments)?,
        "RellikCage" => match (arguments.at_least(1, first)?, arguments.cells_from(1)?) {
            (total, cells) if is_group(&cells) => out.add(format!("rellik_cage({total}, {})", spread(&cells))),
            (total, cells) => {
                let values = shape.values(&once_each(&cells));
                out.add_on_values("never_adding_to", format_args!("{total}, {values}, {}", shape.range()));
            }
        },
        "EqualityCage" => add_equality_cage(out, arguments)?,
        "Lunchbox" => match (arguments.at_least(0, first)?, arguments.cells_from(1)?) {
            (_, cells) if cells.len() < 2 || once_each(&cells) != cells => {
                return Err(arguments.error("needs 2 or more different cells"));
            }
            (total, cells) => add_lunchbox(out, total, &cells),
        },
        "ContainAtLeast" | "ContainExact" => {
            let digits = arguments.digits(first.split('_'))?;
            let cells = arguments.cells_from(1)?;
            let is_exact = arguments.class == "ContainExact";
            if is_group(&cells) {
                let exactly = if is_exact { ", exactly: true" } else { "" };
                out.add(format!("contains([{}], {}{exactly})", joined(digits, ", "), spread(&cells)));
            } else {
                add_counts(out, &tally(&digits), if is_exact { "=" } else { ">=" }, &cells);
            }
        }
        "Quad" => add_quad(out, arguments)?,
        "LookAndSay" => add_look_and_say(out, arguments)?,
        "SameValues" => {
            let count = arguments.at_least(1, first)? as usize;
            let cells = arguments.alike_cells(arguments.words_from(1))?;
            if count < cells.len() && !cells.len().is_multiple_of(count) {
                return Err(arguments.error(format_args!("cannot cut {} cells into {count} sets", cells.len())));
            }
            let sets: Vec<_> = cells.chunks(cells.len().div_ceil(count)).map(<[Cell]>::to_vec).collect();
            add_same_digits(out, &sets);
        }
        "EqualSum" => {
            let mut segments = arguments.segments(arguments.words_from(0))?;
            segments.retain(|segment| !segment.is_empty());
            add_equal_sums(out, &segments);
        }
        "CountingCircles" => match arguments.cells_from(0)? {
            cells if is_group(&cells) => out.add(format!("counting_circles({})", spread(&cells))),
            cells => out.add_on_values("self_counting", format_args!("{}, {}", shape.values(&cells), shape.range())),
        },
        "CountDistinct" => {
            let control = arguments.cell(first)?;
            let cells = once_each(&arguments.alike_cells(arguments.words_from(1))?);
            if on_grid(&[control]) && on_grid(&cells) {
                out.add(format!("count_different({control}, {})", spread(&cells)));
            } else {
                out.add_on_values(
                    "different_values",
                    format_args!("{}, {}", shape.value(control), shape.values(&cells)),
                );
            }
        }
        "Indexing" => {
            let rule = match first {
                "R" => "row_index",
                "C" => "column_index",
                _ => return Err(arguments.expected("`R` or `C`", first)),
            };
            let cells = once_each(&arguments.cells_from(1)?);
            if !on_grid(&cells) || !shape.is_latin {
                return Err(arguments.error("needs cells of a sudoku grid"));
            }
            out.add(format!("{rule}({})", spread(&cells)));
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// A cell that is listed twice need not differ from itself.
pub(super) fn add_different(out: &mut Translation, cells: &[Cell]) {
    let shape = &out.board.shape;
    match &once_each(cells)[..] {
        [] | [_] => {}
        [a, b] if shape.is_room(*a) => out.add(format!("not same_region({a}, {b})")),
        cells if !on_grid(cells) => out.add(format!("distinct({})", shape.values(cells))),
        cells if cells.len() == shape.digit_count() => out.add(format!("extra_region({})", spread(cells))),
        cells => out.add(format!("different({})", spread(cells))),
    }
}

/// A total of 0 stands for any total.
fn add_cage(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let total = if arguments.word(0).is_empty() { 0 } else { arguments.number(arguments.word(0))? };
    let cells = arguments.cells_from(1)?;
    if total != 0 && is_group(&cells) {
        out.add(format!("cage({total}, {})", spread(&cells)));
        return Ok(());
    }
    add_different(out, &cells);
    if total != 0 {
        out.add(format!("{} = {total}", sum(arguments.shape, &cells)));
    }
    Ok(())
}

/// The first argument is the total, or `total_=_weight_weight…`.
fn add_sum(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let shape = arguments.shape;
    let cells = arguments.cells_from(1)?;
    let (total, weights) = match arguments.word(0).split_once("_=_") {
        Some((total, weights)) => {
            (total, weights.split('_').map(|word| arguments.number(word)).collect::<Result<_>>()?)
        }
        None => (arguments.word(0), vec![1; cells.len()]),
    };
    let total = arguments.number(total)?;
    if weights.len() != cells.len() {
        return Err(arguments.error(format_args!("has {} cells, but {} weights", cells.len(), weights.len())));
    }
    let with_weight = |wanted: i32| -> Vec<Cell> {
        cells.iter().zip(&weights).filter(|(_, weight)| **weight == wanted).map(|(&cell, _)| cell).collect()
    };
    let [added, taken] = [1, -1].map(with_weight);
    if added.len() == cells.len() && is_group(&cells) {
        out.add(format!("sum_cage({total}, {})", spread(&cells)));
    } else if total == 0 && !added.is_empty() && !taken.is_empty() && added.len() + taken.len() == cells.len() {
        add_equal_sums(out, &[added, taken]);
    } else {
        let mut text = String::new();
        for weight in tally(&weights).into_keys().rev() {
            let sign = match (text.is_empty(), weight < 0) {
                (true, false) => "",
                (true, true) => "0 - ",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let factor = if weight.abs() == 1 { String::new() } else { format!("{} * ", weight.abs()) };
            text += &format!("{sign}{factor}{}", sum(shape, &with_weight(weight)));
        }
        out.add(format!("{text} = {total}"));
    }
    Ok(())
}

fn add_equality_cage(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let shape = arguments.shape;
    let cells = arguments.cells_from(0)?;
    if cells.len() % 2 == 1 || once_each(&cells).len() < cells.len() {
        return Err(arguments.error("needs an even number of different cells"));
    } else if on_grid(&cells) {
        out.add(format!("equality_cage({})", spread(&cells)));
    } else {
        let digits: Vec<i32> = shape.digits().collect();
        let half = digits.len() / 2;
        let [low, high] = [&digits[..half], &digits[digits.len() - half..]].map(numbers);
        out.add_on_values("balanced", format_args!("{}, {low}, {high}", shape.values(&cells)));
    }
    Ok(())
}

pub(super) fn add_lunchbox(out: &mut Translation, total: i32, cells: &[Cell]) {
    if is_group(cells) {
        out.add(format!("lunchbox({total}, {})", spread(cells)));
    } else {
        out.add_on_values("between_extremes", format_args!("{total}, {}", out.board.shape.values(cells)));
    }
}

fn tally(numbers: &[i32]) -> BTreeMap<i32, i32> {
    let mut counts = BTreeMap::new();
    for &number in numbers {
        *counts.entry(number).or_default() += 1;
    }
    counts
}

fn add_counts(out: &mut Translation, counts: &BTreeMap<i32, i32>, comparison: &str, cells: &[Cell]) {
    let values = out.board.shape.values(cells);
    for (digit, count) in counts {
        out.add(format!("count(value = {digit} for value in {values}) {comparison} {count}"));
    }
}

/// The top left cell, and then the digits.
fn add_quad(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let corner = arguments.cell(arguments.word(0))?;
    let cells = [[0, 0], [0, 1], [1, 0], [1, 1]].map(|step| corner.moved(step));
    let digits = arguments.digits(arguments.words_from(1).iter().map(String::as_str))?;
    if arguments.shape.index_of(cells[3]).is_none() {
        return Err(arguments.error("goes over the edge"));
    } else if on_grid(&cells) && !digits.is_empty() {
        out.add(format!("quad([{}], {})", joined(digits, ", "), spread(&cells)));
    } else {
        add_counts(out, &tally(&digits), ">=", &cells);
    }
    Ok(())
}

fn add_look_and_say(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let clue = arguments.word(0);
    let cells = arguments.cells_from(1)?;
    if clue.is_empty() || clue.len() % 2 == 1 || !clue.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(arguments.expected("pairs of a count and a digit", clue));
    }
    let mut counts = BTreeMap::new();
    for pair in clue.as_bytes().chunks(2) {
        let [count, digit] = [pair[0], pair[1]].map(|byte| i32::from(byte - b'0'));
        if counts.insert(digit, count).is_some() {
            return Err(arguments.error(format_args!("counts the digit {digit} twice")));
        }
    }
    if is_group(&cells) && counts.keys().all(|digit| arguments.shape.digits().contains(digit)) {
        out.add(format!("look_and_say(\"{clue}\", {})", spread(&cells)));
    } else {
        add_counts(out, &counts, "=", &cells);
    }
    Ok(())
}

pub(super) fn add_same_digits(out: &mut Translation, sets: &[Vec<Cell>]) {
    let shape = &out.board.shape;
    let are_groups = sets.iter().all(|set| is_group(set));
    match sets {
        [] | [_] => {}
        [a, b] if are_groups && a.len() == 1 => out.add(format!("clone({}, {})", list(a), list(b))),
        _ if are_groups => out.add(format!("same_digits([{}])", joined(sets.iter().map(|set| list(set)), ", "))),
        _ if sets[0].len() == 1 && shape.is_room(sets[0][0]) => {
            for pair in once_each(&sets.concat()).windows(2) {
                out.add(format!("same_region({}, {})", pair[0], pair[1]));
            }
        }
        _ if sets[0].len() == 1 && once_each(&sets.concat()).len() == 1 => {}
        _ if sets[0].len() == 1 => out.add(joined(sets.iter().map(|set| shape.value(set[0])), " = ")),
        _ => {
            let lists = joined(sets.iter().map(|set| shape.values(set)), ", ");
            let among = if shape.is_room(sets[0][0]) {
                format!("1..{}", shape.rows * shape.columns / out.board.region_size())
            } else {
                shape.range()
            };
            out.add_on_values("same_counts", format_args!("[{lists}], {among}"));
        }
    }
}

pub(super) fn add_equal_sums(out: &mut Translation, segments: &[Vec<Cell>]) {
    if segments.len() < 2 {
        return;
    }
    if segments.iter().all(|segment| is_group(segment)) {
        out.add(format!("equal_sums([{}])", joined(segments.iter().map(|segment| list(segment)), ", ")));
    } else {
        out.add(joined(segments.iter().map(|segment| sum(&out.board.shape, segment)), " = "));
    }
}
