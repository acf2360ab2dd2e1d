//! The JSON of the SudokuMaker editor. Each constraint means what that editor's own solver takes it to mean.

mod borders;
mod clues;
mod element;
mod lines;

use serde_json::Value;

use super::cell::Extent;
use super::json::{expect_fields, holds_something, items, number, unsupported};
use super::layout::Layout;
use super::script::{Prose, Script};
use crate::error::{Error, Result};
use crate::input::play::{Effect, Move};
use crate::input::size::LARGEST;
use crate::link::sudokupad::Seal;
use element::Element;

/// These differ only in their fog and in what they add.
const VERSIONS: [&str; 6] = ["1.1.0", "1.2.0", "1.3.0", "1.4.0", "1.5.0", "1.6.0"];

pub(super) fn translate(file: &Value) -> Result<Script> {
    if !VERSIONS.iter().any(|version| file["formatVersion"] == *version) {
        return Err(unsupported(&format!("formatVersion: {}", file["formatVersion"])));
    }
    let puzzle = file.get("puzzle").unwrap_or(&file["sudoku"]);
    let board = ["type", "size", "width", "height", "minDigit", "maxDigit", "cells", "constraints"];
    let others = ["name", "author", "comment", "messages", "export", "id", "creationTimestamp"];
    expect_fields(puzzle, "puzzle", &[&board[..], &others].concat())?;
    let text = |key: &str| puzzle[key].as_str().unwrap_or_default();
    let mut script =
        Script::new(Prose { title: text("name"), author: text("author"), rules: text("comment") }, Seal::None)?;

    let mut layout = empty_board(puzzle)?;
    read_cells(&puzzle["cells"], &mut layout, &mut script)?;
    let mut elements = Vec::new();
    for fields in items(&puzzle["constraints"], "constraints")? {
        if holds_something(&fields["disabled"]) {
            continue;
        }
        let element = Element::read(fields, layout.extent)?;
        match element.name {
            "givens" | "fog" => {}
            name if name.starts_with("cosmetic") => script.note_drawing(name),
            // Players see it, but the setter has said that it does not mean what it usually does.
            name if element.switch("solverIgnored", false) => script.note_drawing(&format!("`{name}`")),
            "rows and columns" => layout.is_latin = true,
            "regions" => read_regions(element, &mut layout)?,
            _ => elements.push(element),
        }
    }
    layout.write(&mut script)?;
    for &element in &elements {
        clues::add(element, &layout, &mut script)?;
    }
    borders::add(&elements, &layout, &mut script)?;
    Ok(script)
}

fn empty_board(puzzle: &Value) -> Result<Layout> {
    let field = |key: &str, usual: usize| match &puzzle[key] {
        Value::Null => Ok(usual),
        value => number(value).ok_or_else(|| unsupported(&format!("{key}: {value}"))),
    };
    if puzzle["type"].is_null() || puzzle["type"] == "sudoku" {
        return Layout::new(Extent::square(field("size", 9)?));
    } else if puzzle["type"] != "custom" {
        return Err(unsupported(&format!("type: {}", puzzle["type"])));
    }
    let (low, high) = (field("minDigit", 1)?, field("maxDigit", 9)?);
    if low > high || high > LARGEST {
        return Err(Error::input(format!(
            "this puzzle's digits are {low} to {high}, not a range within 0 to {LARGEST}"
        )));
    }
    let extent = Extent { height: field("height", 9)?, width: field("width", 9)? };
    Ok(Layout { digits: low..=high, is_latin: false, ..Layout::new(extent)? })
}

fn read_cells(cells: &Value, layout: &mut Layout, script: &mut Script) -> Result<()> {
    let cells = items(cells, "cells")?;
    if cells.len() > layout.extent.area() {
        return Err(Error::input("this puzzle has more `cells` than its grid"));
    }
    for (index, fields) in cells.iter().enumerate().filter(|(_, fields)| holds_something(fields)) {
        expect_fields(fields, "cells", &["given", "value", "candidates", "cornerPencilMarks", "colors"])?;
        if number(&fields["colors"]).is_some_and(|colours| colours > 0) {
            script.note_drawing("cell colours");
        }
        if fields["value"].is_null() {
            if number(&fields["candidates"]).is_some_and(|bits| bits > 0) {
                script.play.unread = Some("SudokuMaker's pencil marks".into());
            }
            continue;
        } else if !holds_something(&fields["given"]) {
            script.has_entries = true;
            let entry = number(&fields["value"]).map(|digit| Effect::Leaves(vec![digit as i64]));
            script.play.moves.extend(entry.map(|entry| Move::digit(index, layout.extent.width, entry, None)));
            continue;
        }
        let Some(digit) = number(&fields["value"]).filter(|digit| layout.digits.contains(digit)) else {
            let cell = layout.extent.cell(index);
            return Err(Error::input(format!("this puzzle's {cell} has a `value` that is not one of its digits")));
        };
        layout.givens[index] = Some(digit);
    }
    Ok(())
}

fn read_regions(element: Element, layout: &mut Layout) -> Result<()> {
    const NO_REGION: i64 = -1;
    let labels = element.items(&element.fields["regions"])?;
    if layout.labels.iter().any(Option::is_some) {
        return Err(element.wrong("a second layout"));
    } else if labels.len() != layout.extent.area() {
        return Err(element.wrong(format!("{} cells, not {}", labels.len(), layout.extent.area())));
    }
    for (index, label) in labels.iter().enumerate().filter(|(_, label)| **label != NO_REGION) {
        layout.labels[index] = Some(element.number(label)?);
    }
    Ok(())
}
