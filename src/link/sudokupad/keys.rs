//! The calls of built-in rules that a form can state, and the JSON that does so.
//!
//! A call has a key only where the importer reads that key back with the same solutions.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::board::{Board, Cell, cells, whole};
use super::fpuzzles::{name, names};
use super::scl::places;
use crate::link::{Argument, UserCall};

/// What a call adds to the JSON.
pub(super) struct Stated {
    /// Each is a key and `true`, or a key and one more item of its list.
    pub entries: Vec<(&'static str, Value)>,
    pub drawing: Drawing,
}

/// How players come to see a rule that has a key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawing {
    /// SudokuPad draws the key.
    Page,
    /// The rule's marks go along, under the name that f-puzzles' extensions have for it.
    Marks(&'static str),
}

fn drawn(entries: impl IntoIterator<Item = (&'static str, Value)>) -> Stated {
    Stated { entries: entries.into_iter().collect(), drawing: Drawing::Page }
}

fn marked(key: &'static str, entry: Value, label: &'static str) -> Stated {
    Stated { entries: vec![(key, entry)], drawing: Drawing::Marks(label) }
}

impl UserCall {
    fn cells(&self, parameter: &str) -> Option<Vec<Cell>> {
        cells(self.call.value(parameter)).filter(|cells| !cells.is_empty())
    }

    /// A number that the formats can hold.
    fn number(&self, parameter: &str) -> Option<i64> {
        whole(self.call.value(parameter)).filter(|number| (0..1_000_000_000).contains(number))
    }

    fn digits(&self, parameter: &str, board: &Board) -> Option<Vec<i64>> {
        let Argument::List(items) = self.call.value(parameter) else { return None };
        let digit = |item| whole(item).filter(|digit| board.digits.contains(digit));
        items.iter().map(digit).collect::<Option<Vec<_>>>().filter(|digits| !digits.is_empty())
    }

    fn pair(&self) -> Option<Value> {
        Some(names(&[self.cells("a")?, self.cells("b")?].concat()))
    }
}

/// What the keys of one call depend on, of the other calls.
pub(super) struct Company<'a> {
    board: &'a Board,
    has_dots: bool,
    has_other_ratios: bool,
    minima: BTreeSet<Cell>,
    maxima: BTreeSet<Cell>,
    /// The cells that `one_of` names more than once.
    limited_twice: BTreeSet<Cell>,
}

impl<'a> Company<'a> {
    pub fn new(board: &'a Board, calls: &[UserCall]) -> Company<'a> {
        let of = |rule: &'static str| calls.iter().filter(move |call| call.is_built_in && call.name == rule);
        let group = |rule| of(rule).filter_map(|call| call.cells("group")).flatten();
        let mut limited = BTreeSet::new();
        Company {
            board,
            has_dots: of("white").chain(of("black")).next().is_some(),
            has_other_ratios: of("black").any(|call| call.number("ratio") != Some(2)),
            minima: group("minimum").collect(),
            maxima: group("maximum").collect(),
            limited_twice: group("one_of").filter(|&cell| !limited.insert(cell)).collect(),
        }
    }

    pub fn in_fpuzzles(&self, call: &UserCall) -> Option<Stated> {
        let on = |key| (key, json!(true));
        let negative = |kind: &str| ("negative", json!(kind));
        Some(match call.name.as_str() {
            "diagonal" => drawn([on("diagonal-")]),
            "antidiagonal" => drawn([on("diagonal+")]),
            "antiknight" => drawn([on("antiknight")]),
            "antiking" => drawn([on("antiking")]),
            "disjoint" => drawn([on("disjointgroups")]),
            "windoku" => drawn(self.windows().map(|cells| ("extraregion", json!({"cells": names(&cells)})))),
            // In the format a dot frees its pair, and each ratio that some dot has is ruled out elsewhere.
            "nonconsecutive" if !self.has_dots => drawn([on("nonconsecutive")]),
            "strict_white" => drawn([on("nonconsecutive")]),
            "strict_black" if !self.has_other_ratios => drawn([negative("ratio")]),
            "strict_kropki" if !self.has_other_ratios => drawn([on("nonconsecutive"), negative("ratio")]),
            "strict_xv" => drawn([negative("xv")]),
            "white" => dot("difference", call, call.number("difference")?, 1)?,
            "black" => dot("ratio", call, call.number("ratio")?, 2)?,
            "x" | "v" => drawn([("xv", json!({"cells": call.pair()?, "value": call.name.to_uppercase()}))]),
            "clone" => {
                let shapes =
                    json!({"cells": names(&call.cells("first")?), "cloneCells": names(&call.cells("second")?)});
                marked("clone", shapes, "Clone")
            }
            "arrow" => arrow(&call.cells("bulb")?, &call.cells("shaft")?)?,
            "littlekiller" | "sandwich" | "xsum" | "skyscraper" => self.outside(call)?,
            _ => return self.group(call).or_else(|| self.line(call)),
        })
    }

    fn windows(&self) -> impl Iterator<Item = Vec<Cell>> {
        let side = self.board.height.isqrt();
        let band = move |index: i32| (0..side).map(move |place| 2 + index * (side + 1) + place);
        let window = move |i, j| band(i).flat_map(|row| band(j).map(move |column| (row, column))).collect();
        (0..side - 1).flat_map(move |i| (0..side - 1).map(move |j| window(i, j)))
    }

    fn group(&self, call: &UserCall) -> Option<Stated> {
        let group = call.cells("group")?;
        let each = |key| drawn(group.iter().map(|&cell| (key, json!({"cell": name(cell)}))));
        let cells = json!({"cells": names(&group)});
        // The format has one set of such cells, and compares none of them with another.
        let is_apart = |all: &BTreeSet<Cell>| {
            let around =
                |&(row, column): &Cell| [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
            group.iter().flat_map(around).all(|cell| group.contains(&cell) || !all.contains(&cell))
        };
        Some(match call.name.as_str() {
            "odd" => each("odd"),
            "even" => each("even"),
            "minimum" if is_apart(&self.minima) => each("minimum"),
            "maximum" if is_apart(&self.maxima) => each("maximum"),
            "different" => drawn([("killercage", cells)]),
            "cage" => {
                let total = call.number("total").filter(|&total| total > 0)?;
                drawn([("killercage", json!({"cells": names(&group), "value": total.to_string()}))])
            }
            // SudokuPad takes the digits of a smaller one to be the lowest.
            "extra_region" if group.len() == self.board.height as usize => marked("extraregion", cells, "Extra Region"),
            "quad" => {
                drawn([("quadruple", json!({"cells": names(&group), "values": call.digits("wanted", self.board)?}))])
            }
            "one_of"
                if group.iter().all(|&cell| self.board.is_unmarked(cell) && !self.limited_twice.contains(&cell)) =>
            {
                let digits = call.digits("allowed", self.board)?;
                let entries = group.iter().map(|&(row, column)| ("grid", json!([row, column, digits]))).collect();
                Stated { entries, drawing: Drawing::Marks("Given Pencil Marks") }
            }
            "row_index" => marked("rowindexer", cells, "Row Indexer"),
            "column_index" => marked("columnindexer", cells, "Column Indexer"),
            "box_index" => marked("boxindexer", cells, "Box Indexer"),
            _ => return None,
        })
    }

    fn line(&self, call: &UserCall) -> Option<Stated> {
        let path = call.cells("path").filter(|path| path.len() > 1)?;
        let line = json!({"lines": [names(&path)]});
        let whisper = |difference: i64, label| {
            marked("whispers", json!({"lines": [names(&path)], "value": difference.to_string()}), label)
        };
        Some(match call.name.as_str() {
            "thermo" => drawn([("thermometer", line)]),
            "palindrome" => drawn([("palindrome", line)]),
            "between" => drawn([("betweenline", line)]),
            "whisper" => whisper(call.number("difference")?, "German Whispers"),
            "dutch_whisper" => whisper(4, "Dutch Whispers"),
            "renban" => marked("renban", line, "Renban"),
            "nabner" => marked("nabner", line, "Nabner"),
            "regionsum" => marked("regionsumline", line, "Region Sum Line"),
            "entropic" => marked("entropicline", line, "Entropic Line"),
            "modular" if call.number("by")? == 3 => marked("modularline", line, "Modular Line"),
            "zipper" => marked("zipperline", line, "Zipper Line"),
            "double_arrow" => marked("doublearrow", line, "Double Arrow"),
            "slow_thermo" => marked("slowthermometer", line, "Slow Thermometer"),
            "lockout" if call.number("difference")? == i64::from(self.board.height / 2) => {
                marked("lockout", line, "Lockout")
            }
            _ => return None,
        })
    }

    /// The format has such a clue only for a straight line from one side of the grid to another.
    fn outside(&self, call: &UserCall) -> Option<Stated> {
        let path = call.cells("path")?;
        let [first, second, ..] = path[..] else { return None };
        let (down, right) = (second.0 - first.0, second.1 - first.1);
        let start = (first.0 - down, first.1 - right);
        let ray = (1..).map(|steps| (start.0 + steps * down, start.1 + steps * right));
        let is_whole = ray.take(path.len() + 1).take_while(|&cell| self.board.contains(cell)).eq(path.iter().copied());
        if !is_whole || self.board.contains(start) || down.abs().max(right.abs()) != 1 {
            return None;
        }
        let value = call.number(if call.name == "skyscraper" { "seen" } else { "total" })?;
        let clue = json!({"cell": name(start), "value": value.to_string()});
        match (call.name.as_str(), down != 0 && right != 0) {
            ("littlekiller", true) if value > 0 => {
                let direction = [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
                let clue = json!({"cell": name(start), "cells": names(&path), "direction": direction, "value": value.to_string()});
                Some(drawn([("littlekillersum", clue)]))
            }
            ("sandwich", false) => Some(drawn([("sandwichsum", clue)])),
            ("xsum", false) => Some(marked("xsum", clue, "X Sum")),
            ("skyscraper", false) => Some(marked("skyscraper", clue, "Skyscraper")),
            _ => None,
        }
    }
}

fn dot(key: &'static str, call: &UserCall, value: i64, usual: i64) -> Option<Stated> {
    let mut entry = json!({"cells": call.pair()?});
    if value != usual {
        entry["value"] = value.to_string().into();
    }
    Some(drawn([(key, entry)]))
}

/// The format reads a pill from the left or from the top.
fn arrow(bulb: &[Cell], shaft: &[Cell]) -> Option<Stated> {
    let is_run = |down, right| bulb.windows(2).all(|pair| pair[1] == (pair[0].0 + down, pair[0].1 + right));
    let away = |cell: &&Cell| (cell.0 - shaft[0].0).pow(2) + (cell.1 - shaft[0].1).pow(2);
    let line = [&[*bulb.iter().min_by_key(away)?], shaft].concat();
    let entry = json!({"lines": [names(&line)], "cells": names(bulb)});
    ((is_run(0, 1) || is_run(1, 0)) && line[0] != line[1]).then(|| drawn([("arrow", entry)]))
}

/// SudokuPad's own form has only the rules that the page checks.
pub(super) fn in_scl(call: &UserCall) -> Option<Stated> {
    let cage = || Some(json!({"cells": places(&call.cells("group")?), "unique": true}));
    Some(match call.name.as_str() {
        "antiknight" | "antiking" => drawn([("metadata", json!(call.name))]),
        "different" => drawn([("cages", cage()?)]),
        "cage" => {
            let (mut cage, total) = (cage()?, call.number("total").filter(|&total| total > 0)?);
            cage["value"] = total.to_string().into();
            cage["sum"] = total.into();
            drawn([("cages", cage)])
        }
        "extra_region" => {
            let mut cage = cage()?;
            cage["hidden"] = true.into();
            marked("cages", cage, "Extra Region")
        }
        _ => return None,
    })
}
