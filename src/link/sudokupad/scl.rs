//! Writes SudokuPad's own form, which holds any board and any drawing, but few rules.

use serde_json::{Value, json};

use super::board::{Board, Cell};
use super::figure::{Figure, Spot, rounded};
use super::sheet::{Sheet, push};

/// The page's unit for the widths of lines and the heights of texts, in a cell.
const PIXELS: f64 = 64.0;

/// Rows and columns are counted from 0 here.
pub(super) fn places(cells: &[Cell]) -> Value {
    cells.iter().map(|(row, column)| json!([row - 1, column - 1])).collect()
}

pub(super) fn write(sheet: &Sheet) -> Value {
    let board = sheet.board;
    let row = |row| (1..=board.width).map(|column| fields(board, (row, column))).collect::<Value>();
    let mut puzzle = json!({
        "metadata": {},
        "cells": (1..=board.height).map(row).collect::<Value>(),
        "regions": board.regions.iter().map(|region| places(region)).collect::<Value>(),
    });
    sheet.put_prose(&mut puzzle["metadata"], "rules");
    if let Some(solution) = sheet.solution {
        let character = |&digit: &i64| char::from_digit(digit as u32, 10).unwrap_or('?');
        puzzle["metadata"]["solution"] = solution.iter().map(character).collect::<String>().into();
    }
    if !board.is_latin {
        puzzle["metadata"]["norowcol"] = true.into();
    }
    for (key, entry) in sheet.entries.iter().copied() {
        match entry {
            Value::String(switch) => puzzle[key][switch] = true.into(),
            _ => push(&mut puzzle, key, entry.clone()),
        }
    }
    for (figure, _) in &sheet.figures {
        let (key, entry) = drawing(figure);
        push(&mut puzzle, key, entry);
    }
    puzzle
}

fn fields(board: &Board, cell: Cell) -> Value {
    match (board.givens.get(&cell), board.candidates.get(&cell)) {
        (Some(digit), _) => json!({"value": digit}),
        (None, Some(digits)) => json!({"centremarks": digits}),
        (None, None) => json!({}),
    }
}

fn drawing(figure: &Figure) -> (&'static str, Value) {
    let place = |spot: &Spot| json!(spot.map(rounded));
    match figure {
        Figure::Line { spots, colour, width } => {
            let points: Value = spots.iter().map(place).collect();
            ("lines", json!({"wayPoints": points, "color": colour, "thickness": rounded(PIXELS * width)}))
        }
        Figure::Patch(patch) => {
            let entry = json!({
                "center": place(&patch.centre),
                "width": rounded(patch.width),
                "height": rounded(patch.height),
                "rounded": patch.is_round,
                "angle": patch.angle,
                "backgroundColor": patch.fill,
                "borderColor": patch.rim,
            });
            (if patch.is_under { "underlays" } else { "overlays" }, entry)
        }
        Figure::Text { centre, text, height, colour } => {
            let (centre, size) = (place(centre), (PIXELS * height).round());
            let entry = json!({"center": centre, "width": 0.25, "height": 0.25, "text": text, "fontSize": size, "color": colour});
            ("overlays", entry)
        }
        Figure::Cage { cells, colour } => {
            ("cages", json!({"cells": places(cells), "outlineC": colour, "unique": false}))
        }
    }
}
