//! The statements for each constraint that stands on its own.

use super::board::Board;
use super::entry::Entry;
use crate::error::Result;
use crate::input::editors::cell::{Cell, without_repeats};
use crate::input::editors::json::{holds_something, number, unsupported};
use crate::input::editors::script::{self, call, clued, list, with_option};
use crate::input::write::joined;

type Translator = fn(Entry, &Board) -> Result<Vec<String>>;

/// The statements for one entry. There are none where it is only a drawing, as a clue with no number is.
pub(super) fn statements(entry: Entry, board: &Board) -> Result<Vec<String>> {
    let (fields, translate): (&[&str], Translator) = match entry.key {
        "killercage" => (&["cells", "value"], cage),
        "extraregion" => (&["cells"], |entry, _| Ok(vec![call("extra_region", entry.cells()?)])),
        "odd" | "even" => (&["cell"], |entry, _| Ok(vec![call(entry.key, [entry.cell()?])])),
        "difference" | "ratio" => (&["cells", "value"], dot),
        "xv" => (&["cells", "value"], xv),
        "quadruple" => (&["cells", "values"], quad),
        "clone" => (&["cells", "cloneCells"], clone),
        "arrow" => (&["cells", "lines"], arrow),
        "littlekillersum" => (&["cell", "cells", "direction", "value"], outside_clue),
        "sandwichsum" | "xsum" | "skyscraper" => (&["cell", "value"], outside_clue),
        "rowindexer" | "columnindexer" | "boxindexer" => (&["cells"], indexer),
        "whispers" => (&["lines", "value"], lines),
        "regionsumline" | "entropicline" | "lockout" => (&["lines"], lines),
        "thermometer" | "slowthermometer" | "palindrome" | "renban" | "betweenline" | "modularline" | "zipperline"
        | "doublearrow" | "nabner" => (&["lines"], lines),
        key => return Err(unsupported(key)),
    };
    entry.expect_only(fields)?;
    translate(entry, board)
}

fn digits(cells: &[Cell], operator: &str) -> String {
    joined(cells.iter().map(|cell| cell.digit()), &format!(" {operator} "))
}

fn cage(entry: Entry, _: &Board) -> Result<Vec<String>> {
    Ok(vec![match entry.clue()? {
        None | Some(0) => call("different", entry.cells()?),
        Some(total) => clued("cage", total, &entry.cells()?),
    }])
}

fn dot(entry: Entry, _: &Board) -> Result<Vec<String>> {
    let pair = entry.pair()?;
    let [a, b] = pair.map(Cell::digit);
    // A dot that is not on a border cannot be drawn. The editor makes none, but its solvers read one.
    let is_apart = !pair[0].shares_side(pair[1]);
    Ok(vec![match (entry.key, entry.value()?) {
        ("difference", Some(gap)) if is_apart && gap != 1 => format!("abs({a} - {b}) = {gap}"),
        ("difference", gap) => with_option("white", &pair, "difference", gap.unwrap_or(1), 1),
        (_, Some(ratio)) if is_apart && ratio != 2 => format!("{a} = {ratio} * {b} or {b} = {ratio} * {a}"),
        (_, ratio) => with_option("black", &pair, "ratio", ratio.unwrap_or(2), 2),
    }])
}

fn xv(entry: Entry, _: &Board) -> Result<Vec<String>> {
    match entry.fields["value"].as_str().map(str::to_lowercase).as_deref() {
        Some(rule @ ("x" | "v")) => Ok(vec![call(rule, entry.pair()?)]),
        _ if !holds_something(&entry.fields["value"]) => Ok(Vec::new()),
        _ => Err(entry.wrong("a mark that is neither X nor V")),
    }
}

fn quad(entry: Entry, _: &Board) -> Result<Vec<String>> {
    let values =
        entry.fields["values"].as_array().and_then(|values| values.iter().map(number).collect::<Option<Vec<_>>>());
    let values = values.ok_or_else(|| entry.wrong("values that are not a list of digits"))?;
    Ok(if values.is_empty() { Vec::new() } else { vec![clued("quad", list(values), &entry.cells()?)] })
}

fn clone(entry: Entry, _: &Board) -> Result<Vec<String>> {
    let (cells, copies) = (entry.cells()?, entry.list(&entry.fields["cloneCells"])?);
    if cells.len() != copies.len() {
        return Err(entry.wrong("two shapes of different sizes"));
    }
    Ok(script::clones(&cells, &copies))
}

fn arrow(entry: Entry, _: &Board) -> Result<Vec<String>> {
    let circle = entry.cells()?;
    if entry.fields["lines"].is_null() {
        return Ok(Vec::new());
    }
    if circle.len() > entry.size {
        return Err(entry.wrong("a circle that is longer than a row"));
    }
    let lines = entry.lines()?;
    // The editor's solvers pass over a line's first cell, even where it branches off another line.
    let is_attached = |start: &Cell| circle.contains(start) || lines.iter().any(|line| line[1..].contains(start));
    let statement = |line: &Vec<Cell>| match is_attached(&line[0]) {
        true => Ok(script::arrow(&circle, &line[1..])),
        false => Err(entry.wrong("a line that does not start in its circle")),
    };
    lines.iter().filter(|line| line.len() > 1).map(statement).collect()
}

/// Where a line of an arrow starts outside its circle, if one does.
pub(super) fn branch_of(arrow: Entry) -> Option<Cell> {
    let circle = arrow.cells().ok()?;
    let lines = arrow.lines().ok()?;
    lines.iter().filter(|line| line.len() > 1).map(|line| line[0]).find(|start| !circle.contains(start))
}

fn outside_clue(entry: Entry, board: &Board) -> Result<Vec<String>> {
    let clue = match entry.clue()? {
        None => return Ok(Vec::new()),
        // The editor and its solvers take this for a clue that was left empty.
        Some(0) if entry.key == "littlekillersum" => return Ok(Vec::new()),
        Some(clue) => clue,
    };
    let (start, extent) = (entry.clue_cell()?, board.layout.extent);
    let (rule, step) = match (entry.key, entry.fields["direction"].as_str()) {
        ("littlekillersum", Some("DR")) => ("littlekiller", (1, 1)),
        ("littlekillersum", Some("DL")) => ("littlekiller", (1, -1)),
        ("littlekillersum", Some("UR")) => ("littlekiller", (-1, 1)),
        ("littlekillersum", Some("UL")) => ("littlekiller", (-1, -1)),
        ("littlekillersum", _) => return Err(entry.wrong("a clue with no direction")),
        (key, _) => match extent.inward(start) {
            step @ ((0, -1 | 1) | (-1 | 1, 0)) => (if key == "sandwichsum" { "sandwich" } else { key }, step),
            _ => return Err(entry.wrong(format!("a clue at {start}, which is not beside a row or a column"))),
        },
    };
    let statement = script::outside(rule, clue, &extent.ray(start, step));
    Ok(vec![statement.ok_or_else(|| entry.wrong(format!("a clue at {start} that points at no cell")))?])
}

fn indexer(entry: Entry, board: &Board) -> Result<Vec<String>> {
    let rule = match entry.key {
        "rowindexer" => "row_index",
        "columnindexer" => "column_index",
        _ if board.has_whole_regions => "box_index",
        key => return Err(unsupported(key)),
    };
    Ok(vec![call(rule, without_repeats(&entry.cells()?))])
}

fn lines(entry: Entry, board: &Board) -> Result<Vec<String>> {
    let mut statements = Vec::new();
    for line in entry.lines()?.iter().filter(|line| line.len() > 1) {
        let stutters = line.windows(2).any(|pair| pair[0] == pair[1]);
        match entry.key {
            "thermometer" => statements.push(call("thermo", line)),
            "palindrome" => statements.push(call("palindrome", line)),
            "betweenline" => statements.push(call("between", line)),
            "regionsumline" if board.has_whole_regions => statements.push(call("regionsum", line)),
            "regionsumline" => {
                let runs = board.runs_by_region(line);
                statements.extend((runs.len() > 1).then(|| call("equal_sums", [list(runs.iter().map(list))])));
            }
            "renban" | "nabner" => statements.push(call(entry.key, once_round(line))),
            "whispers" => statements.push(script::whisper(line, entry.value()?.unwrap_or(entry.size.div_ceil(2)))),
            "lockout" => statements.push(with_option("lockout", line, "difference", entry.size / 2, 4)),
            "doublearrow" if line.len() < 3 => {}
            _ if stutters => statements.extend(expressions(entry, line)),
            "entropicline" if !entry.size.is_multiple_of(3) => statements.extend(expressions(entry, line)),
            "entropicline" => statements.push(call("entropic", line)),
            "slowthermometer" => statements.push(call("slow_thermo", line)),
            "modularline" => statements.push(call("modular", line)),
            "zipperline" => statements.push(call("zipper", line)),
            "doublearrow" => statements.push(call("double_arrow", line)),
            key => return Err(unsupported(key)),
        }
    }
    Ok(statements)
}

/// Each cell of a line once, but for the end of a loop.
fn once_round(line: &[Cell]) -> Vec<Cell> {
    let cells = without_repeats(line);
    let is_loop = line.len() > 3 && line.len() == cells.len() + 1 && line.first() == line.last();
    if is_loop { line.to_vec() } else { cells }
}

/// A line that its rule would refuse: one that lists a cell twice in a row, or has ranks of different sizes.
fn expressions(entry: Entry, line: &[Cell]) -> Vec<String> {
    let (length, last) = (line.len(), line.len() - 1);
    let triples = |class: String| {
        line.windows(length.min(3)).map(|cells| format!("distinct({class} for c in {})", list(cells))).collect()
    };
    match entry.key {
        "slowthermometer" => vec![digits(line, "<=")],
        "entropicline" => triples(entropic_rank(entry.size)),
        "modularline" => triples("digit[c] % 3".into()),
        "zipperline" if length > 2 => {
            let pairs = (0..length / 2).map(|index| digits(&[line[index], line[last - index]], "+"));
            vec![joined(pairs.chain((length % 2 == 1).then(|| line[length / 2].digit())), " = ")]
        }
        "doublearrow" => vec![format!("{} = {}", digits(&[line[0], line[last]], "+"), digits(&line[1..last], "+"))],
        _ => Vec::new(),
    }
}

/// Whether `digit[c]` is low, middle or high. Where thirds do not come out even, the middle rank is the odd one.
fn entropic_rank(size: usize) -> String {
    let outer = (size + 1) / 3;
    format!("count(digit[c] > top for top in [{outer}, {}])", size - outer)
}
