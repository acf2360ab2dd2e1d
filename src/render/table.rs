//! Unknowns as text: a value on a line, a list on a line, and two dimensions or arrays over symbols as a table.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use crate::model::key::Key;
use crate::model::unknown::{Axis, Unknown};

/// A named value, or an array of them, with the text of each entry.
pub(crate) struct Named<'a> {
    pub name: &'a str,
    pub axes: &'a [Axis],
    pub entries: Vec<String>,
}

impl<'a> Named<'a> {
    pub fn of(unknown: &'a Unknown, entry: impl Fn(usize) -> String) -> Named<'a> {
        Named { name: &unknown.name, axes: &unknown.axes, entries: (0..unknown.entries.len()).map(entry).collect() }
    }

    /// The indices of a one-dimensional array over symbols or strings.
    fn symbols(&self) -> Option<&[Key]> {
        let [Axis { keys, .. }] = self.axes else { return None };
        let is_symbol = |key: &Key| matches!(key, Key::Symbol(_) | Key::Text(_));
        (!keys.is_empty() && keys.iter().all(is_symbol)).then_some(keys)
    }
}

/// Each value by itself, so that the lines can be joined into one.
pub(crate) fn listed(values: &[Named]) -> String {
    let mut lines = Vec::new();
    for value in values {
        part(&mut lines, value, &[], 0);
    }
    lines.join("\n")
}

/// The same, but arrays over symbols are the columns of tables, and neighbours share a table where they can.
pub(crate) fn tabulated(values: &[Named]) -> String {
    let mut blocks = Vec::new();
    for alike in values.chunk_by(|a, b| a.symbols().is_some() == b.symbols().is_some()) {
        if alike[0].symbols().is_none() {
            blocks.push(listed(alike));
        } else if let Some(table) = by_value(alike) {
            blocks.push(table);
        } else {
            blocks.extend(alike.chunk_by(|a, b| a.symbols() == b.symbols()).map(by_symbol));
        }
    }
    blocks.join("\n\n")
}

/// A row for each of the symbols that some arrays share.
fn by_symbol(arrays: &[Named]) -> String {
    let labels = arrays[0].axes[0].keys.iter().map(Key::to_string).collect();
    side_by_side(labels, arrays, |array| array.entries.clone())
}

/// A row for each value, if arrays over different symbols all take the same values once each, as in a logic grid.
fn by_value(arrays: &[Named]) -> Option<String> {
    let values: BTreeSet<&String> = arrays[0].entries.iter().collect();
    let takes_each_once =
        |array: &Named| array.entries.len() == values.len() && BTreeSet::from_iter(&array.entries) == values;
    if arrays.iter().all(|array| array.symbols() == arrays[0].symbols()) || !arrays.iter().all(takes_each_once) {
        return None;
    }
    let order = |value: &String| (value.parse::<i64>().ok(), value.clone());
    let mut labels = arrays[0].entries.clone();
    labels.sort_by_cached_key(order);
    Some(side_by_side(labels, arrays, |array| {
        let mut pairs: Vec<(&String, &Key)> = array.entries.iter().zip(&array.axes[0].keys).collect();
        pairs.sort_by_cached_key(|(value, _)| order(value));
        pairs.into_iter().map(|(_, symbol)| symbol.to_string()).collect()
    }))
}

/// Labels, then a column for each array under its name. Numbers stand to the right, and all else to the left.
fn side_by_side(labels: Vec<String>, arrays: &[Named], column: impl Fn(&Named) -> Vec<String>) -> String {
    let mut lines = vec![String::new(); labels.len() + 1];
    for (heading, cells) in [("", labels)].into_iter().chain(arrays.iter().map(|array| (array.name, column(array)))) {
        let width = cells.iter().map(|cell| cell.width()).fold(heading.width(), usize::max);
        let is_numeric = cells.iter().all(|cell| cell.parse::<i64>().is_ok());
        for (line, cell) in lines.iter_mut().zip([heading].into_iter().chain(cells.iter().map(String::as_str))) {
            let padding = " ".repeat(width - cell.width());
            *line += &if is_numeric { format!("{padding}{cell}  ") } else { format!("{cell}{padding}  ") };
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// Rows of cells as lines, in right-aligned columns.
pub(crate) fn aligned(rows: &[Vec<String>], gap: &str) -> Vec<String> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..columns)
        .map(|at| rows.iter().filter_map(|row| row.get(at)).map(|cell| cell.width()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        row.iter()
            .zip(&widths)
            .map(|(cell, width)| " ".repeat(width - cell.width()) + cell)
            .collect::<Vec<_>>()
            .join(gap)
    };
    rows.iter().map(line).collect()
}

/// The part of a value whose first indices are `fixed`, and whose entries begin at `start`.
fn part(lines: &mut Vec<String>, value: &Named, fixed: &[String], start: usize) {
    let name = if fixed.is_empty() { value.name.into() } else { format!("{}[{}]", value.name, fixed.join(", ")) };
    let entry = |at: usize| value.entries[at].clone();
    let labels = |axis: &Axis| axis.keys.iter().map(ToString::to_string).collect::<Vec<_>>();
    let rows: Vec<Vec<String>> = match &value.axes[fixed.len()..] {
        [] => return lines.push(format!("{name} = {}", entry(start))),
        [axis] if let Some(rows) = axis.rows() => rows
            .iter()
            .map(|row| row.iter().map(|at| at.map_or(".".into(), |at| entry(start + at))).collect())
            .collect(),
        [axis] if axis.is_numeric() => {
            let entries: Vec<String> = (0..axis.keys.len()).map(|at| entry(start + at)).collect();
            return lines.push(format!("{name} = [{}]", entries.join(", ")));
        }
        [down, across] if across.extent.is_none() => {
            let width = across.keys.len();
            let row = |at: usize| (0..width).map(move |column| entry(start + at * width + column));
            if down.is_numeric() && across.is_numeric() {
                (0..down.keys.len()).map(|at| row(at).collect()).collect()
            } else {
                let heading = [String::new()].into_iter().chain(labels(across)).collect();
                let body = labels(down)
                    .into_iter()
                    .enumerate()
                    .map(|(at, label)| [label].into_iter().chain(row(at)).collect());
                [heading].into_iter().chain(body).collect()
            }
        }
        [axis, inner @ ..] => {
            let stride: usize = inner.iter().map(|axis| axis.keys.len()).product();
            for (at, label) in labels(axis).into_iter().enumerate() {
                part(lines, value, &[fixed, &[label]].concat(), start + at * stride);
            }
            return;
        }
    };
    lines.push(format!("{name} ="));
    lines.extend(aligned(&rows, "  ").into_iter().map(|line| format!("  {line}")));
}
