//! The statements for each constraint that stands on its own.

use super::board::Board;
use super::entry::{Cell, Entry, holds_something, number, unsupported};
use crate::error::Result;
use crate::input::write::joined;

type Translator = fn(Entry, &Board) -> Result<Vec<String>>;

/// The statements for one entry. There are none where it is only a drawing, as a clue with no number is.
pub(super) fn statements(entry: Entry, board: &Board) -> Result<Vec<String>> {
    let (fields, translate): (&[&str], Translator) = match entry.key {
        "killercage" => (&["cells", "value"], cage),
        "extraregion" => (&["cells"], cage),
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
        "regionsumline" | "entropicline" => (&["lines"], lines),
        "thermometer" | "slowthermometer" | "palindrome" | "renban" | "betweenline" | "modularline" | "zipperline"
        | "doublearrow" | "nabner" => (&["lines"], lines),
        key => return Err(unsupported(key)),
    };
    entry.expect_only(fields)?;
    translate(entry, board)
}

pub(super) fn call(rule: &str, arguments: impl IntoIterator<Item = impl ToString>) -> String {
    format!("{rule}({})", joined(arguments, ", "))
}

/// A call whose first argument is not one of its cells.
fn clued(rule: &str, clue: impl ToString, cells: &[Cell]) -> String {
    call(rule, [clue.to_string(), joined(cells, ", ")])
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", joined(items, ", "))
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
    Ok(vec![match (entry.key, entry.value()?) {
        ("difference", None | Some(1)) => call("white", pair),
        ("difference", Some(difference)) => format!("abs({a} - {b}) = {difference}"),
        (_, None | Some(2)) => call("black", pair),
        (_, Some(ratio)) => format!("{a} = {ratio} * {b} or {b} = {ratio} * {a}"),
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
    Ok(cells.into_iter().zip(copies).filter(|(a, b)| a != b).map(|(a, b)| digits(&[a, b], "=")).collect())
}

fn arrow(entry: Entry, _: &Board) -> Result<Vec<String>> {
    let mut circle = entry.cells()?;
    if entry.fields["lines"].is_null() {
        return Ok(Vec::new());
    }
    if circle.len() > entry.size {
        return Err(entry.wrong("a circle that is longer than a row"));
    }
    // A pill is read from the left or from the top, in whichever order it was drawn.
    circle.sort_unstable();
    let written = if let [cell] = circle[..] { cell.to_string() } else { list(&circle) };
    let lines = entry.lines()?;
    // The editor's solvers pass over a line's first cell, even where it branches off another line.
    let is_attached = |start: &Cell| circle.contains(start) || lines.iter().any(|line| line[1..].contains(start));
    let statement = |line: &Vec<Cell>| match is_attached(&line[0]) {
        true => Ok(clued("arrow", &written, &line[1..])),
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

fn outside_clue(entry: Entry, _: &Board) -> Result<Vec<String>> {
    let clue = match entry.clue()? {
        None => return Ok(Vec::new()),
        // The editor and its solvers take this for a clue that was left empty.
        Some(0) if entry.key == "littlekillersum" => return Ok(Vec::new()),
        Some(clue) => clue,
    };
    let (start, size) = (entry.clue_cell()?, entry.size);
    let inward = |place: usize| isize::from(place == 0) - isize::from(place == size + 1);
    let (rule, step) = match (entry.key, entry.fields["direction"].as_str()) {
        ("littlekillersum", Some("DR")) => ("littlekiller", (1, 1)),
        ("littlekillersum", Some("DL")) => ("littlekiller", (1, -1)),
        ("littlekillersum", Some("UR")) => ("littlekiller", (-1, 1)),
        ("littlekillersum", Some("UL")) => ("littlekiller", (-1, -1)),
        ("littlekillersum", _) => return Err(entry.wrong("a clue with no direction")),
        (key, _) => match (inward(start.row), inward(start.column)) {
            step @ ((0, -1 | 1) | (-1 | 1, 0)) => (if key == "sandwichsum" { "sandwich" } else { key }, step),
            _ => return Err(entry.wrong(format!("a clue at {start}, which is not beside a row or a column"))),
        },
    };
    let path: Vec<Cell> = std::iter::successors(start.step(step, size), |cell| cell.step(step, size)).collect();
    Ok(vec![match path[..] {
        [] => return Err(entry.wrong(format!("a clue at {start} that points at no cell"))),
        [only] => clued(rule, clue, &[only]),
        [first, .., last] => format!("{rule}({clue}, {first}..{last})"),
    }])
}

/// The digit of each cell says where, in the cell's house, the number of the cell's own place stands.
fn indexer(entry: Entry, board: &Board) -> Result<Vec<String>> {
    let statement = |cell: Cell| {
        let (Cell { row, column }, size) = (cell, entry.size);
        let (house, place) = match entry.key {
            "rowindexer" => (format!("r1c{column}..r{size}c{column}"), row),
            "columnindexer" => (format!("r{row}c1..r{row}c{size}"), column),
            _ if !board.has_whole_regions => return Err(unsupported(entry.key)),
            _ => {
                let region = board.region_of(cell);
                (list(&region), region.partition_point(|&other| other <= cell))
            }
        };
        Ok(format!("digit[{house}][{}] = {place}", cell.digit()))
    };
    without_repeats(&entry.cells()?).into_iter().map(statement).collect()
}

fn lines(entry: Entry, board: &Board) -> Result<Vec<String>> {
    let mut statements = Vec::new();
    for line in entry.lines()?.iter().filter(|line| line.len() > 1) {
        let (length, last) = (line.len(), line.len() - 1);
        let triples = |class: String| {
            line.windows(length.min(3)).map(move |cells| format!("distinct({class} for c in {})", list(cells)))
        };
        match entry.key {
            "thermometer" => statements.push(call("thermo", line)),
            "palindrome" => statements.push(call("palindrome", line)),
            "betweenline" => statements.push(call("between", line)),
            "regionsumline" if board.has_whole_regions => statements.push(call("regionsum", line)),
            "regionsumline" => {
                let sums: Vec<String> = board.runs_by_region(line).iter().map(|run| digits(run, "+")).collect();
                statements.extend((sums.len() > 1).then(|| sums.join(" = ")));
            }
            "renban" => statements.push(call("renban", without_repeats(line))),
            "whispers" => statements.push(match entry.value()?.unwrap_or(entry.size.div_ceil(2)) {
                5 => call("whisper", line),
                difference => call("whisper", [joined(line, ", "), format!("difference: {difference}")]),
            }),
            "slowthermometer" => statements.push(digits(line, "<=")),
            "entropicline" => statements.extend(triples(entropic_rank(entry.size))),
            "modularline" => statements.extend(triples("digit[c] % 3".into())),
            "zipperline" if length > 2 => {
                let pairs = (0..length / 2).map(|index| digits(&[line[index], line[last - index]], "+"));
                statements.push(joined(pairs.chain((length % 2 == 1).then(|| line[length / 2].digit())), " = "));
            }
            "doublearrow" if length > 2 => {
                statements.push(format!("{} = {}", digits(&[line[0], line[last]], "+"), digits(&line[1..last], "+")));
            }
            "nabner" => {
                let cells = list(without_repeats(line));
                statements.push(format!("distinct(digit[c] + step for c in {cells}, step in [0, 1])"));
            }
            _ => {}
        }
    }
    Ok(statements)
}

/// Whether `digit[c]` is low, middle or high. Where thirds do not come out even, the middle rank is the odd one.
fn entropic_rank(size: usize) -> String {
    let outer = (size + 1) / 3;
    if size.is_multiple_of(3) {
        format!("(digit[c] - 1) div {outer}")
    } else {
        format!("count(digit[c] > top for top in [{outer}, {}])", size - outer)
    }
}

/// A line that closes into a loop, or crosses itself, names a cell twice.
fn without_repeats(line: &[Cell]) -> Vec<Cell> {
    let mut seen = std::collections::BTreeSet::new();
    line.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}
