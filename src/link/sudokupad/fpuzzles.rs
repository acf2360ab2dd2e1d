//! Writes the JSON of the f-puzzles editor, which SudokuPad and many solvers read.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::board::{Board, Cell};
use super::figure::{CLEAR, Figure, Patch, Spot, rounded};
use super::sheet::{Sheet, push};

const SIZES: RangeInclusive<i32> = 3..=36;

pub(super) fn holds(board: &Board) -> bool {
    let is_full = |region: &Vec<Cell>| region.len() == board.height as usize;
    board.height == board.width
        && SIZES.contains(&board.height)
        && board.has_usual_digits()
        && board.is_latin
        && !board.is_chaos
        && board.regions.iter().all(is_full)
}

pub(super) fn name((row, column): Cell) -> String {
    format!("R{row}C{column}")
}

pub(super) fn names(cells: &[Cell]) -> Value {
    cells.iter().copied().map(name).collect()
}

/// `None` if a figure lies further above or left of the grid than the format can say.
pub(super) fn write(sheet: &Sheet) -> Option<Value> {
    let mut puzzle = json!({"size": sheet.board.height});
    sheet.put_prose(&mut puzzle, "ruleset");
    puzzle["grid"] = grid(sheet.board);
    for (key, entry) in sheet.entries.iter().copied() {
        match (*key, entry) {
            (_, Value::Bool(_)) => puzzle[key] = entry.clone(),
            ("grid", _) => {
                let [row, column] = [0, 1].map(|at| entry[at].as_u64().expect("a cell is on the grid") as usize - 1);
                puzzle["grid"][row][column]["givenPencilMarks"] = entry[2].clone();
            }
            _ => push(&mut puzzle, key, entry.clone()),
        }
    }
    for (figure, rule) in &sheet.figures {
        for (key, mut entry) in cosmetics(figure)? {
            if let Some(rule) = *rule {
                entry["fromConstraint"] = rule.into();
            }
            push(&mut puzzle, key, entry);
        }
    }
    if let Some(solution) = sheet.solution {
        puzzle["solution"] = solution.into();
    }
    Some(puzzle)
}

fn grid(board: &Board) -> Value {
    let size = board.height;
    let tall = (1..=size.isqrt()).rfind(|tall| size % tall == 0).unwrap_or(1);
    let fields = |(row, column): Cell| {
        let mut fields = json!({});
        if let Some(&digit) = board.givens.get(&(row, column)) {
            fields = json!({"value": digit, "given": true});
        } else if let Some(digits) = board.candidates.get(&(row, column)) {
            // Solvers read the first, and SudokuPad shows the second.
            fields = json!({"givenPencilMarks": digits, "centerPencilMarks": digits});
        }
        let usual = (row - 1) / tall * tall + (column - 1) / (size / tall);
        let region = board.regions.iter().position(|region| region.contains(&(row, column)));
        if region != Some(usual as usize) {
            fields["region"] = region.into();
        }
        fields
    };
    (1..=size).map(|row| (1..=size).map(|column| fields((row, column))).collect::<Value>()).collect()
}

fn cosmetics(figure: &Figure) -> Option<Vec<(&'static str, Value)>> {
    Some(match figure {
        Figure::Line { spots, colour, width } => {
            let cells: Vec<Vec<Cell>> = spots.iter().map(|&spot| around(spot)).collect::<Option<_>>()?;
            if cells.iter().any(|around| around.len() > 1) {
                // A cosmetic line joins only the middles of cells.
                return spots.windows(2).map(|ends| patch(&bar(ends[0], ends[1], colour, *width))).collect();
            }
            vec![(
                "line",
                json!({"lines": [names(&cells.concat())], "outlineC": colour, "width": rounded(2.0 * width)}),
            )]
        }
        Figure::Patch(shape) => vec![patch(shape)?],
        Figure::Text { centre, text, height, colour } => {
            let cells = names(&around(*centre)?);
            vec![("text", json!({"cells": cells, "value": text, "fontC": colour, "size": rounded(2.0 * height)}))]
        }
        Figure::Cage { cells, colour } => {
            cells.iter().all(|&(row, column)| row.min(column) >= 0).then_some(())?;
            vec![("cage", json!({"cells": names(cells), "outlineC": colour, "fontC": colour, "unique": false}))]
        }
    })
}

fn patch(patch: &Patch) -> Option<(&'static str, Value)> {
    let mut entry = json!({
        "cells": names(&around(patch.centre)?),
        "baseC": patch.fill,
        "outlineC": patch.rim,
        "fontC": "#000000",
        "width": rounded(patch.width),
        "height": rounded(patch.height),
    });
    if patch.angle != 0.0 {
        entry["angle"] = rounded(patch.angle).into();
    }
    Some((if patch.is_round { "circle" } else { "rectangle" }, entry))
}

/// A straight line as a turned rectangle.
fn bar(from: Spot, to: Spot, colour: &str, width: f64) -> Patch {
    let [down, right] = [to[0] - from[0], to[1] - from[1]];
    Patch {
        centre: [from[0] + down / 2.0, from[1] + right / 2.0],
        width: down.hypot(right),
        height: width,
        is_round: false,
        angle: down.atan2(right).to_degrees(),
        fill: colour.into(),
        rim: CLEAR.into(),
        is_under: false,
    }
}

/// Cells whose mean is a spot, to a sixteenth of a cell. That is how the format places a shape.
fn around(spot: Spot) -> Option<Vec<Cell>> {
    const FINEST: i32 = 16;
    let [row, column] = spot.map(|place| ((place + 0.5) * f64::from(FINEST)).round() as i32);
    let count = FINEST >> (row | column | FINEST).trailing_zeros();
    let part = |sixteenths: i32, index: i32| (sixteenths + index * FINEST / count) / FINEST;
    if count == 2 && row % FINEST != 0 && column % FINEST != 0 && row.min(column) >= 0 {
        // The editor names a corner by all four of its cells.
        return Some([(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| (part(row, i), part(column, j))).into());
    }
    (row.min(column) >= 0).then(|| (0..count).map(|index| (part(row, index), part(column, index))).collect())
}
