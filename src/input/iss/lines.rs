//! ISS's lines and arrows, and the marks between two cells.

use std::collections::BTreeSet;

use super::arguments::Arguments;
use super::board::Regions;
use super::groups::add_equal_sums;
use super::shape::{Cell, is_group, is_line, list, on_grid, spread, sum};
use super::translation::Translation;
use crate::error::Result;

/// Returns whether the constraint is of this kind.
pub(super) fn add(out: &mut Translation, arguments: Arguments) -> Result<bool> {
    let shape = arguments.shape;
    let first = arguments.word(0);
    match arguments.class.as_str() {
        "Thermo" => add_line(out, "thermo", "rising", &arguments.cells_from(0)?),
        "Palindrome" => add_line(out, "palindrome", "mirrored", &arguments.cells_from(0)?),
        "Between" => add_line(out, "between", "between_ends", &arguments.cells_from(0)?),
        "Zipper" => add_line(out, "zipper", "zipped", &arguments.cells_from(0)?),
        "Renban" => add_renban(out, &arguments.cells_from(0)?),
        // An older spelling leaves out the difference.
        "Whisper" if shape.cell(first).is_some() => add_whisper(out, 5, &arguments.cells_from(0)?),
        "Whisper" => add_whisper(out, arguments.number(first)?, &arguments.cells_from(1)?),
        "Modular" => add_modular(out, arguments.at_least(1, first)?, &arguments.cells_from(1)?),
        "Entropic" if shape.digits() != (1..=9) => return Err(arguments.error("needs the digits 1 to 9")),
        "Entropic" => add_line(out, "entropic", "low_middle_high", &arguments.cells_from(0)?),
        "ValueIndexing" => add_line(out, "value_index", "indexed", &at_least(3, arguments, 0)?),
        "Lockout" => add_lockout(out, arguments)?,
        "SumLine" => add_sum_line(out, arguments)?,
        "RegionSumLine" => add_region_sums(out, arguments)?,
        "Arrow" => {
            let cells = arguments.cells_from(0)?;
            add_arrow(out, &cells[..1], &cells[1..]);
        }
        "PillArrow" => add_pill(out, arguments)?,
        "DoubleArrow" => match &at_least(2, arguments, 0)?[..] {
            cells if cells.len() > 2 && is_line(cells) => add_named(out, "double_arrow(", cells, ")"),
            cells => {
                let ends = [cells[0], cells[cells.len() - 1]];
                out.add(format!("{} = {}", sum(shape, &ends), sum(shape, &cells[1..cells.len() - 1])));
            }
        },
        "WhiteDot" | "BlackDot" | "X" | "V" | "GreaterThan" => add_marks(out, arguments)?,
        _ => return Ok(false),
    }
    Ok(true)
}

fn at_least(count: usize, arguments: Arguments, first: usize) -> Result<Vec<Cell>> {
    let cells = arguments.cells_from(first)?;
    if cells.len() < count { Err(arguments.error(format_args!("needs {count} or more cells"))) } else { Ok(cells) }
}

pub(super) fn add_named(out: &mut Translation, before: &str, cells: &[Cell], after: &str) {
    let path = out.path(cells);
    out.add(format!("{before}{path}{after}"));
}

fn add_line(out: &mut Translation, named: &str, on_values: &str, cells: &[Cell]) {
    if is_line(cells) {
        add_named(out, &format!("{named}("), cells, ")");
    } else {
        out.add_on_values(on_values, out.board.shape.values(cells));
    }
}

pub(super) fn add_renban(out: &mut Translation, cells: &[Cell]) {
    if is_group(cells) && (2..=out.board.shape.digit_count()).contains(&cells.len()) {
        out.add(format!("renban({})", spread(cells)));
    } else {
        out.add_on_values("consecutive", out.board.shape.values(cells));
    }
}

pub(super) fn add_whisper(out: &mut Translation, difference: i32, cells: &[Cell]) {
    let shape = &out.board.shape;
    match difference {
        _ if !is_line(cells) => out.add_on_values("far_apart", format_args!("{}, {difference}", shape.values(cells))),
        4 if shape.digits() == (1..=9) => add_named(out, "dutch_whisper(", cells, ")"),
        5 => add_named(out, "whisper(", cells, ")"),
        _ => add_named(out, "whisper(", cells, &format!(", difference: {difference})")),
    }
}

pub(super) fn add_modular(out: &mut Translation, period: i32, cells: &[Cell]) {
    let shape = &out.board.shape;
    match period {
        2 if is_line(cells) => add_named(out, "parity(", cells, ")"),
        3 if is_line(cells) => add_named(out, "modular(", cells, ")"),
        4.. if is_line(cells) => add_named(out, "modular(", cells, &format!(", by: {period})")),
        _ => out.add_on_values("cycling", format_args!("{}, {period}", shape.values(cells))),
    }
}

fn add_lockout(out: &mut Translation, arguments: Arguments) -> Result<()> {
    // The ends differ even where no difference is asked for.
    let difference = arguments.number(arguments.word(0))?.max(1);
    let cells = at_least(2, arguments, 1)?;
    if !is_line(&cells) {
        out.add_on_values("outside_ends", format_args!("{}, {difference}", arguments.shape.values(&cells)));
    } else if difference == 4 {
        add_named(out, "lockout(", &cells, ")");
    } else {
        add_named(out, "lockout(", &cells, &format!(", difference: {difference})"));
    }
    Ok(())
}

fn add_sum_line(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let total = arguments.at_least(1, arguments.word(0))?;
    let words = arguments.words_from(1);
    let is_closed = words.last().is_some_and(|word| word == "LOOP");
    let cells = arguments.cells(&words[..words.len() - usize::from(is_closed)])?;
    // ISS lets an open line be all zeros, and the named rule does not.
    let in_line = |pair: &[Cell]| pair[0].row == pair[1].row || pair[0].column == pair[1].column;
    let has_nonzero = arguments.shape.lowest > 0 || arguments.shape.is_latin && cells.windows(2).any(in_line);
    // The named rule knows a ring by its last cell, and only if it has three or more.
    if is_line(&cells) && cells.first() != cells.last() && (if is_closed { cells.len() > 2 } else { has_nonzero }) {
        let path = [&cells[..], &cells[..usize::from(is_closed)]].concat();
        add_named(out, &format!("sum_line({total}, "), &path, ")");
    } else {
        let closed = if is_closed { ", closed: true" } else { "" };
        out.add_on_values("in_segments", format_args!("{total}, {}{closed}", arguments.shape.values(&cells)));
    }
    Ok(())
}

/// The regions are the boxes, or else a jigsaw's pieces. Cells that are in none count as one more.
fn add_region_sums(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let board = out.board;
    let cells = arguments.cells_from(0)?;
    match board.regions {
        Regions::Chaos => return Err(arguments.error("has no meaning in ISS beside `ChaosConstruction`")),
        Regions::Boxes(_) | Regions::Jigsaw if is_line(&cells) => add_named(out, "regionsum(", &cells, ")"),
        _ => {
            let regions = if board.boxes.is_empty() { &board.pieces } else { &board.boxes };
            let region_of = |cell: &Cell| regions.iter().rposition(|region| region.contains(cell));
            let segments: Vec<_> = cells.chunk_by(|a, b| region_of(a) == region_of(b)).map(<[Cell]>::to_vec).collect();
            add_equal_sums(out, &segments);
        }
    }
    Ok(())
}

fn add_arrow(out: &mut Translation, bulb: &[Cell], shaft: &[Cell]) {
    let shape = &out.board.shape;
    if on_grid(bulb) && (is_line(shaft) || is_group(shaft)) {
        let bulb = if let [cell] = bulb { cell.to_string() } else { list(bulb) };
        add_named(out, &format!("arrow({bulb}, "), shaft, ")");
    } else {
        let weights = &["100 * ", "10 * ", ""][3 - bulb.len()..];
        let terms: Vec<_> =
            weights.iter().zip(bulb).map(|(weight, &c)| format!("{weight}{}", shape.value(c))).collect();
        out.add(format!("{} = {}", terms.join(" + "), sum(shape, shaft)));
    }
}

/// A pill is read rightwards and downwards, in whatever order its cells are listed.
fn add_pill(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let size = match arguments.word(0) {
        "2" => 2,
        "3" => 3,
        word => return Err(arguments.expected("a pill of 2 or 3 cells", word)),
    };
    let mut cells = at_least(size + 1, arguments, 1)?;
    let (pill, shaft) = cells.split_at_mut(size);
    pill.sort();
    let follows = |a: Cell, b: Cell| a.layer == b.layer && matches!(a.step_to(b), [0, 1] | [1, 0 | 1]);
    if !pill.windows(2).all(|pair| follows(pair[0], pair[1])) {
        return Err(arguments.error("has a pill that does not run to the right or down"));
    }
    add_arrow(out, pill, shaft);
    if arguments.shape.highest > 9 {
        for &cell in &pill[1..] {
            out.add(format!("{} <= 9", arguments.shape.value(cell)));
        }
    }
    Ok(())
}

/// A mark stands between each two of the cells that share a side. The one listed first is the greater.
fn add_marks(out: &mut Translation, arguments: Arguments) -> Result<()> {
    let cells = arguments.cells_from(0)?;
    let (named, strict) = match arguments.class.as_str() {
        "WhiteDot" => ("white", Some("StrictKropki")),
        "BlackDot" => ("black", Some("StrictKropki")),
        "X" => ("x", Some("StrictXV")),
        "V" => ("v", Some("StrictXV")),
        _ => ("greater", None),
    };
    if let Some(strict) = strict.filter(|strict| out.is_conditional && out.board.find(strict).is_some()) {
        return Err(arguments.error(format_args!("inside `Or` leaves `{strict}` without a meaning")));
    }
    let mut later: BTreeSet<Cell> = cells.iter().copied().collect();
    let mut pairs = Vec::new();
    for &cell in &cells {
        if later.remove(&cell) {
            let neighbours = [[0, -1], [0, 1], [-1, 0], [1, 0]].map(|step| cell.moved(step));
            pairs.extend(neighbours.into_iter().filter(|other| later.contains(other)).map(|other| [cell, other]));
        }
    }
    if pairs.is_empty() {
        return Err(arguments.error("has no two cells that share a side"));
    }
    for pair in pairs {
        let [a, b] = pair.map(|cell| arguments.shape.value(cell));
        out.add(match named {
            _ if on_grid(&pair) => format!("{named}({}, {})", pair[0], pair[1]),
            "white" => format!("abs({a} - {b}) = 1"),
            "black" => format!("{a} = 2 * {b} or {b} = 2 * {a}"),
            "x" => format!("{a} + {b} = 10"),
            "v" => format!("{a} + {b} = 5"),
            _ => format!("{a} > {b}"),
        });
    }
    Ok(())
}
