//! ISS's rules on the whole grid, which cannot stand inside another constraint.

use super::arguments::Arguments;
use super::board::Regions;
use super::groups::{add_different, add_same_digits};
use super::shape::{Cell, GRID};
use super::translation::{Translation, is_one_of};
use crate::error::Result;

#[rustfmt::skip]
pub(super) const CLASSES: &[&str] = &[
    "AntiConsecutive", "AntiKing", "AntiKnight", "AntiTaxicab", "ChaosConstruction", "ConnectedValues", "Diagonal",
    "DisjointSets", "Doppelganger", "DutchFlatmates", "FullRankTies", "GlobalEntropy", "GlobalMod", "Jigsaw", "NoBoxes",
    "RegionSameValues", "RegionSize", "SearchPriority", "Shape", "StrictKropki", "StrictXV", "Var", "Windoku",
];

#[rustfmt::skip]
const FOR_RAW_GRIDS_TOO: &[&str] = &[
    "AntiConsecutive", "AntiTaxicab", "ConnectedValues", "DutchFlatmates", "GlobalEntropy", "GlobalMod",
    "SearchPriority", "Shape", "StrictKropki", "StrictXV", "Var",
];

/// Returns whether the constraint is of this kind.
pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<bool> {
    let class = arguments.class.as_str();
    let shape = arguments.shape;
    if !CLASSES.contains(&class) {
        return Ok(false);
    }
    let needs =
        |is_so: bool, what: &str| if is_so { Ok(()) } else { Err(arguments.error(format_args!("needs {what}"))) };
    needs(shape.is_latin || FOR_RAW_GRIDS_TOO.contains(&class), "a sudoku grid, not a raw one")?;
    match class {
        "Diagonal" | "DisjointSets" | "Windoku" | "FullRankTies" => {
            needs(shape.rows == shape.columns, "a square grid")?
        }
        "GlobalEntropy" | "DutchFlatmates" => needs(shape.digits() == (1..=9), "the digits 1 to 9")?,
        "GlobalMod" => needs(shape.digit_count() == 9, "nine digits")?,
        "AntiTaxicab" => needs(shape.lowest == 1, "digits from 1")?,
        "Doppelganger" => {
            let side = shape.side();
            needs(
                shape.rows == shape.columns && shape.digits() == (0..=side as i32),
                "a square with digits from 0 to its side",
            )?;
            needs(out.board.region_size() == side, "regions as large as a row")?;
            needs(out.board.regions != Regions::Chaos, "regions that are known")?;
        }
        _ => {}
    }
    match class {
        // The board has read these, and the order of ISS's search has no bearing on the solutions.
        "Shape" | "Jigsaw" | "RegionSize" | "Var" | "SearchPriority" => {}
        "ConnectedValues" => add_connected(out, arguments)?,
        "Diagonal" | "FullRankTies" => {
            arguments.at_most(1)?;
            match (class, arguments.word(0)) {
                ("Diagonal", "-1") => out.add("diagonal"),
                ("Diagonal", "1") => out.add("antidiagonal"),
                ("Diagonal", word) => return Err(arguments.expected("1 or -1", word)),
                (_, "none") => out.add("no_rank_ties"),
                (_, "any" | "only-unclued") => {}
                (_, word) => return Err(arguments.expected("`none`, `only-unclued` or `any`", word)),
            }
        }
        _ => {
            arguments.at_most(0)?;
            add_switch(out, class);
        }
    }
    Ok(true)
}

fn add_switch(out: &mut Translation, class: &str) {
    match class {
        "AntiConsecutive" => out.add("nonconsecutive"),
        "AntiKing" => out.add("antiking"),
        "AntiKnight" => out.add("antiknight"),
        "AntiTaxicab" => out.add("antitaxicab"),
        "Doppelganger" => out.add("doppelganger"),
        "DutchFlatmates" => out.add("dutch_flatmates"),
        "GlobalEntropy" => out.add("global_entropy"),
        "GlobalMod" => out.add("global_mod"),
        "StrictKropki" => out.add("strict_kropki"),
        "StrictXV" => out.add("strict_xv"),
        "DisjointSets" => add_disjoint(out),
        "Windoku" => add_windows(out),
        "RegionSameValues" => add_same_in_regions(out),
        _ => debug_assert!(["NoBoxes", "ChaosConstruction"].contains(&class), "the board has read {class}"),
    }
}

/// The boxes and the jigsaw's pieces that the call of `sudoku` does not state.
pub(super) fn add_other_regions(out: &mut Translation) {
    let board = out.board;
    let boxes = board.boxes.iter().filter(|_| board.regions == Regions::Chaos);
    let pieces = board.pieces.iter().filter(|_| board.regions != Regions::Jigsaw);
    for region in boxes.chain(pieces) {
        add_different(out, region);
    }
}

/// The places are those of the usual boxes, even on a board that has none.
fn add_disjoint(out: &mut Translation) {
    let board = out.board;
    if let Regions::Boxes(_) = board.regions {
        out.add("disjoint");
    } else if let Some(box_shape) = board.shape.box_shape(board.region_size()) {
        let boxes = board.shape.blocks(box_shape, 0);
        for place in 0..board.region_size() {
            add_different(out, &boxes.iter().map(|cells| cells[place]).collect::<Vec<_>>());
        }
    }
}

fn add_windows(out: &mut Translation) {
    let shape = &out.board.shape;
    match shape.box_shape(out.board.stated_region_size.unwrap_or(shape.digit_count())) {
        Some([tall, wide]) if tall == wide && tall * wide == shape.side() && shape.is_latin_square() => {
            out.add("windoku")
        }
        Some(box_shape) => {
            for window in shape.blocks(box_shape, 1) {
                add_different(out, &window);
            }
        }
        None => {}
    }
}

/// The largest of the rows, columns, boxes and pieces hold the same digits.
fn add_same_in_regions(out: &mut Translation) {
    let board = out.board;
    let shape = &board.shape;
    let rows = (1..=shape.rows).map(|row| shape.ray(Cell::new(row, 1), [0, 1]));
    let columns = (1..=shape.columns).map(|column| shape.ray(Cell::new(1, column), [1, 0]));
    let mut houses: Vec<_> = rows.chain(columns).chain(board.boxes.clone()).chain(board.pieces.clone()).collect();
    let largest = houses.iter().map(Vec::len).max().unwrap_or_default();
    houses.retain(|house| house.len() == largest);
    if largest < shape.digit_count() {
        add_same_digits(out, &houses);
    }
}

/// `ConnectedValues~group~digits~size`: the cells with these digits are one piece, which is not empty.
fn add_connected(out: &mut Translation, arguments: Arguments) -> Result<()> {
    arguments.at_most(3)?;
    let shape = arguments.shape;
    let group = arguments.word(0);
    let index = shape.layer(group).filter(|&layer| !shape.is_room(shape.cell_at(layer, 0)));
    let index = index.ok_or_else(|| arguments.expected("a group of `Var` cells", group))?;
    let layer = &shape.layers[index];
    let digits = arguments.digits(arguments.word(1).split('_'))?;
    let name = &layer.name;
    let set = if layer.is_flat {
        let cells = if index == GRID {
            "cells".into()
        } else {
            format!("block(r1c1, {})", shape.cell_at(index, layer.count - 1))
        };
        format!("[c for c in {cells} if {}]", is_one_of(&format!("{name}[c]"), &digits))
    } else {
        let Cell { row: rows, .. } = shape.cell_at(index, layer.count - 1);
        let value = if layer.count == 1 { name.clone() } else { format!("{name}[i]") };
        format!(
            "[block(r1c1, r{rows}c{})[i] for i in 1..{} if {}]",
            layer.columns,
            layer.count,
            is_one_of(&value, &digits)
        )
    };
    out.add(format!("connected({set})"));
    match arguments.word(2) {
        "" if shape.digits().all(|digit| digits.contains(&digit)) => {}
        "" => out.add(format!("len({set}) > 0")),
        size => out.add(format!("len({set}) = {}", arguments.at_least(1, size)?)),
    }
    Ok(())
}
