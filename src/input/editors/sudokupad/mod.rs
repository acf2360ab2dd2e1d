//! SudokuPad's own form. It is mostly a picture: its only rules are those that the page checks for a player.

mod zipped;

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::cell::{Cell, Extent};
use super::json::{IDLE_METADATA, expect_fields, holds_something, items, number, unsupported};
use super::layout::Layout;
use super::script::{Prose, Script, call, clued};
use crate::error::{Error, Result};
use crate::link::sudokupad::Seal;
use crate::source::excerpt;

pub(super) use zipped::unzip;

const DRAWINGS: [&str; 4] = ["lines", "arrows", "underlays", "overlays"];
const IDLE: [&str; 9] =
    ["id", "cellSize", "settings", "videos", "duration", "foglight", "foglink", "triggereffect", "solution"];

pub(super) fn translate(puzzle: &Value) -> Result<Script> {
    let read = ["cells", "regions", "cages", "global", "metadata", "metaData", "title", "author", "rules"];
    expect_fields(puzzle, "puzzle", &[&read[..], &DRAWINGS, &IDLE].concat())?;
    let metadata = metadata(puzzle)?;
    let text = |key: &str| text_of(&metadata[key]);
    let prose = Prose { title: &text("title"), author: &text("author"), rules: &text("rules") };
    let mut script = Script::new(prose, Seal::of(puzzle))?;

    let mut layout = read_cells(&puzzle["cells"], &mut script)?;
    read_regions(&puzzle["regions"], &mut layout)?;
    check_solution(&text("solution"), &layout)?;
    layout.is_latin = !is_set(&metadata, "norowcol")?;
    layout.write(&mut script)?;
    for rule in global_rules(puzzle, &metadata)? {
        script.add(rule)?;
    }
    for cage in items(&puzzle["cages"], "cages")?.iter().filter(|cage| holds_something(&cage["cells"])) {
        add_cage(cage, &layout, &mut script)?;
    }
    for key in DRAWINGS.into_iter().filter(|key| holds_something(&puzzle[key])) {
        script.note_drawing(&format!("`{key}`"));
    }
    Ok(script)
}

/// The metadata from all its places. A cage with no cells and the value `title: …` is one of those.
fn metadata(puzzle: &Value) -> Result<Value> {
    let mut entries: Vec<(&str, Value)> = Vec::new();
    for key in ["title", "author", "rules", "solution"] {
        entries.push((key, puzzle[key].clone()));
    }
    for key in ["metadata", "metaData"].into_iter().filter(|key| holds_something(&puzzle[key])) {
        let fields = puzzle[key].as_object().ok_or_else(|| unsupported(key))?;
        entries.extend(fields.iter().map(|(name, value)| (name.as_str(), value.clone())));
    }
    for cage in items(&puzzle["cages"], "cages")?.iter().filter(|cage| !holds_something(&cage["cells"])) {
        let entry = cage["value"].as_str().and_then(|text| text.split_once(':'));
        entries.extend(entry.map(|(name, value)| (name, value.trim().into())));
    }
    let mut metadata = Map::new();
    for (name, value) in entries.into_iter().filter(|(_, value)| holds_something(value)) {
        if !IDLE_METADATA.contains(&name) && !["rules", "antiknight", "antiking", "norowcol"].contains(&name) {
            return Err(unsupported(&format!("metadata.{name}")));
        }
        match metadata.get_mut(name) {
            Some(Value::Array(parts)) if name == "rules" => parts.push(value),
            Some(_) => {}
            None => _ = metadata.insert(name.into(), if name == "rules" { vec![value].into() } else { value }),
        }
    }
    Ok(metadata.into())
}

/// Shortening turns a text of figures into a number, and a text may come in parts.
fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts.iter().map(text_of).collect::<Vec<_>>().join("\n"),
        other => other.to_string(),
    }
}

fn is_set(object: &Value, key: &str) -> Result<bool> {
    match text_of(&object[key]).as_str() {
        "true" => Ok(true),
        "false" | "" => Ok(false),
        other => Err(unsupported(&format!("{key}: {other}"))),
    }
}

fn read_cells(rows: &Value, script: &mut Script) -> Result<Layout> {
    let rows = items(rows, "cells")?;
    let width = rows.first().and_then(Value::as_array).map_or(0, Vec::len);
    if !rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == width)) {
        return Err(Error::input("this puzzle's `cells` are not a rectangle"));
    }
    let mut layout = Layout::new(Extent { height: rows.len(), width })?;
    for (index, fields) in rows.iter().filter_map(Value::as_array).flatten().enumerate() {
        expect_fields(fields, "cells", &["value", "given", "pencilMarks", "centremarks"])?;
        if holds_something(&fields["pencilMarks"]) || holds_something(&fields["centremarks"]) {
            script.note_drawing("pencil marks");
        }
        if holds_something(&fields["value"]) {
            let given = number(&fields["value"]).filter(|digit| layout.digits.contains(digit));
            let place = layout.extent.cell(index).to_string();
            layout.givens[index] =
                Some(given.ok_or_else(|| other_digits(&place, &text_of(&fields["value"]), &layout))?);
        }
    }
    Ok(layout)
}

/// The form does not say which digits a puzzle has, but its solution may show that they are not the usual ones.
fn check_solution(solution: &str, layout: &Layout) -> Result<()> {
    // A digit of two figures is written as `?`, and a long solution may have been shortened to an inexact number.
    if solution.chars().count() != layout.extent.area() {
        return Ok(());
    }
    let is_digit = |c: char| c.to_digit(10).is_some_and(|digit| layout.digits.contains(&(digit as usize)));
    match solution.chars().find(|&c| c != '?' && c != '.' && !is_digit(c)) {
        Some(other) => Err(other_digits("solution", &other.to_string(), layout)),
        None => Ok(()),
    }
}

fn other_digits(place: &str, symbol: &str, layout: &Layout) -> Error {
    let (symbol, last) = (excerpt(symbol), layout.digits.end());
    Error::input(format!("this puzzle's {place} has `{symbol}`, which is not a digit from 1 to {last}"))
        .help("SudokuPad's own form does not say which digits a puzzle uses")
}

fn cells(list: &Value, name: &str, extent: Extent) -> Result<BTreeSet<Cell>> {
    let cell = |pair: &Value| {
        let [row, column] = &pair.as_array()?[..] else { return None };
        let cell = Cell { row: number(row)?.checked_add(1)?, column: number(column)?.checked_add(1)? };
        extent.contains(cell).then_some(cell)
    };
    let wrong = |pair: &Value| {
        Error::input(format!("this puzzle's `{name}` has {} where a cell should be", excerpt(&pair.to_string())))
    };
    items(list, name)?.iter().map(|pair| cell(pair).ok_or_else(|| wrong(pair))).collect()
}

fn read_regions(regions: &Value, layout: &mut Layout) -> Result<()> {
    // Shortening leaves an empty list as one with an empty object.
    let is_list = |region: &&Value| region.get(0).is_some_and(holds_something);
    let regions = items(regions, "regions")?.iter().filter(|region| region.is_string() || is_list(region));
    for (label, region) in regions.enumerate() {
        for cell in cells(region, "regions", layout.extent)? {
            if layout.labels[layout.extent.index(cell)].replace(label).is_some() {
                return Err(Error::input(format!("this puzzle's {cell} is in two regions")));
            }
        }
    }
    // Such cells are often a margin for clues, which the page leaves out of its rows and columns.
    match layout.labels.iter().position(Option::is_none) {
        Some(index) if layout.labels.iter().any(Option::is_some) => {
            let cell = layout.extent.cell(index);
            Err(Error::input(format!("this puzzle's {cell} is in no region, so puzc cannot tell if it takes a digit")))
        }
        _ => Ok(()),
    }
}

fn global_rules(puzzle: &Value, metadata: &Value) -> Result<BTreeSet<&'static str>> {
    let mut rules = BTreeSet::new();
    for rule in ["antiknight", "antiking"] {
        rules.extend(is_set(metadata, rule)?.then_some(rule));
    }
    for name in items(&puzzle["global"], "global")? {
        rules.extend(match text_of(name).as_str() {
            "antiknight" => Some("antiknight"),
            "antiking" => Some("antiking"),
            // A dot would free its pair, and here it is only a drawing.
            "nonconsecutive" if !holds_something(&puzzle["overlays"]) => Some("nonconsecutive"),
            // Its groups are among the cages.
            "disjoint" if items(&puzzle["cages"], "cages")?.iter().any(|cage| cage["type"] == "disjoint") => None,
            other => return Err(unsupported(&format!("global.{other}"))),
        });
    }
    Ok(rules)
}

/// Only a cage that is marked `unique` is a rule. Any other is a drawing.
fn add_cage(cage: &Value, layout: &Layout, script: &mut Script) -> Result<()> {
    if !is_set(cage, "unique")? {
        if cage["hidden"] != true {
            script.note_drawing("`cages`");
        }
        return Ok(());
    }
    let looks = ["hidden", "type", "style", "fontC", "outlineC", "textColor", "borderColor"];
    expect_fields(cage, "cages", &[&["cells", "value", "sum", "unique"][..], &looks].concat())?;
    let cells = Vec::from_iter(cells(&cage["cells"], "cages", layout.extent)?);
    // The page gives an extra region the sum of a full one, whatever its size.
    let is_region = cage["style"] == "extraregion";
    let clue = [&cage["sum"], &cage["value"]].into_iter().find(|clue| holds_something(clue) && !is_region);
    if let Some(total) = clue.and_then(number).filter(|&total| total > 0) {
        return script.add(&clued("cage", total, &cells));
    } else if clue.is_some() {
        script.note_drawing("`cages`");
    }
    let is_line =
        cells.iter().all(|cell| cell.row == cells[0].row) || cells.iter().all(|cell| cell.column == cells[0].column);
    match cage["hidden"] == true || cage["type"] == "disjoint" {
        true if is_line && layout.is_latin => Ok(()),
        is_hidden => script.add(&call(if is_hidden || is_region { "extra_region" } else { "different" }, cells)),
    }
}
