//! ISS's tables of the digits that may stand together: next to each other on a line, or anywhere on it.

use std::collections::BTreeSet;

use super::arguments::Arguments;
use super::bits::members;
use super::custom::{Definition, VALUES};
use super::groups::{add_different, add_same_digits};
use super::lines::{add_modular, add_named, add_renban, add_whisper};
use super::shape::{Cell, Shape, is_group, is_line, numbers, on_grid, once_each, spread};
use super::translation::Translation;
use crate::error::Result;
use crate::input::write::joined;

struct Table<'a> {
    shape: &'a Shape,
    /// Each pair as a number in the base of the digits' count.
    pairs: BTreeSet<usize>,
}

impl Table<'_> {
    fn allows(&self, a: i32, b: i32) -> bool {
        let place = |digit: i32| (digit - self.shape.lowest) as usize;
        self.pairs.contains(&(place(a) * self.shape.digit_count() + place(b)))
    }

    fn is(&self, relation: impl Fn(i32, i32) -> bool) -> bool {
        self.shape.digits().all(|a| self.shape.digits().all(|b| self.allows(a, b) == relation(a, b)))
    }

    /// The least number from `first` on for which the table is this relation.
    fn parameter(&self, first: i32, relation: impl Fn(i32, i32, i32) -> bool) -> Option<i32> {
        (first..=self.shape.highest).find(|&k| self.is(|a, b| relation(a, b, k)))
    }

    fn define(&self, name: &str, is_for_all_pairs: bool) -> Definition {
        let digits = || self.shape.digits();
        let partners = |a| numbers(&digits().filter(|&b| self.allows(a, b)).collect::<Vec<_>>());
        let rows: String = digits().map(|a| format!("  [{a}, {}],\n", partners(a))).collect();
        let (pairs, description) = if is_for_all_pairs {
            ("i in 1..len(v), j in i + 1..len(v)", "each two digits on the line are a pair of the setter's table")
        } else {
            ("j in 2..len(v), i in [j - 1]", "each digit on the line and the next are a pair of the setter's table")
        };
        let fits = format!("any(v[i] = first and v[j] in partners for [first, partners] in {name}_table)");
        let body = format!("let v = {VALUES}\n  for {pairs} {{ {fits} }}");
        Definition { constants: format!("let {name}_table = [\n{rows}]\n"), body, description }
    }
}

pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let shape = arguments.shape;
    let is_for_all_pairs = arguments.class.ends_with('X');
    let mut packed = arguments.word(0).to_owned();
    // The older classes have the last two letters of Base64 the other way round.
    if arguments.class.starts_with("Binary") {
        packed = joined(packed.split('-').map(|part| part.replace('_', "-")), "_");
    }
    let pairs = members(&packed).ok_or_else(|| arguments.error("has a damaged table"))?;
    let table = Table { shape, pairs: pairs.into_iter().collect() };
    if is_for_all_pairs && !table.is(|a, b| table.allows(b, a)) {
        return Err(arguments.error("needs a table in which the order of a pair does not matter"));
    }
    for (title, words) in arguments.named_lines() {
        let compares_only = table.is(|a, b| a == b) || table.is(|a, b| a != b);
        let cells = if compares_only { arguments.alike_cells(words)? } else { arguments.cells(words)? };
        let is_known = cells.len() < 2
            || add_comparison(out, &table, &cells, is_for_all_pairs)
            || is_for_all_pairs && add_known_group(out, &table, &cells)
            || (!is_for_all_pairs || cells.len() == 2) && add_known_line(out, &table, &cells);
        if !is_known {
            let kind = if is_for_all_pairs { "all_pairs" } else { "pairs" };
            let id = out.customs.find([kind, &packed], &title, |name| Ok(table.define(name, is_for_all_pairs)))?;
            out.add_custom(id, &cells);
        }
    }
    Ok(())
}

/// Returns whether the table only says that digits are equal, or that they differ.
fn add_comparison(out: &mut Translation, table: &Table, cells: &[Cell], is_for_all_pairs: bool) -> bool {
    if table.is(|a, b| a == b) {
        add_same_digits(out, &once_each(cells).into_iter().map(|cell| vec![cell]).collect::<Vec<_>>());
        return true;
    } else if !table.is(|a, b| a != b) {
        return false;
    }
    for group in cells.windows(if is_for_all_pairs { cells.len() } else { 2 }) {
        if once_each(group).len() < group.len() {
            out.add("false");
        } else {
            add_different(out, group);
        }
    }
    true
}

/// Returns whether a named rule says the same of each two of the cells.
fn add_known_group(out: &mut Translation, table: &Table, cells: &[Cell]) -> bool {
    if !is_group(cells) {
        return false;
    } else if table.is(|a, b| (a - b).abs() > 1) {
        out.add(format!("nabner({})", spread(cells)));
    } else if table.is(|a, b| a != b && (a.abs_diff(b) as usize) < cells.len()) {
        add_renban(out, cells);
    } else {
        return false;
    }
    true
}

/// Returns whether a named rule says the same of each cell and the next.
fn add_known_line(out: &mut Translation, table: &Table, cells: &[Cell]) -> bool {
    if !is_line(cells) {
        return false;
    }
    let backwards: Vec<Cell> = cells.iter().rev().copied().collect();
    if table.is(|a, b| a < b) {
        add_named(out, "thermo(", cells, ")");
    } else if table.is(|a, b| a > b) {
        add_named(out, "thermo(", &backwards, ")");
    } else if table.is(|a, b| a <= b) {
        add_named(out, "slow_thermo(", cells, ")");
    } else if table.is(|a, b| a >= b) {
        add_named(out, "slow_thermo(", &backwards, ")");
    } else if table.is(|a, b| a % 2 != b % 2) {
        add_modular(out, 2, cells);
    } else if let Some(difference) = table.parameter(2, |a, b, k| (a - b).abs() >= k) {
        add_whisper(out, difference, cells);
    } else {
        return add_known_dot(out, table, cells);
    }
    true
}

fn add_known_dot(out: &mut Translation, table: &Table, cells: &[Cell]) -> bool {
    let &[a, b] = cells else { return false };
    // A dot would free its pair from `strict_kropki`, and a table does not.
    if !on_grid(cells) || !a.shares_side(b) || out.board.find("StrictKropki").is_some() {
        return false;
    } else if let Some(difference) = table.parameter(1, |a, b, k| (a - b).abs() == k) {
        out.add(format!("white({a}, {b}, difference: {difference})"));
    } else if let Some(ratio) = table.parameter(2, |a, b, k| a == k * b || b == k * a) {
        out.add(format!("black({a}, {b}, ratio: {ratio})"));
    } else {
        return false;
    }
    true
}
