//! Unknowns as text: a value on a line, a list on a line, and two dimensions as a table.

use unicode_width::UnicodeWidthStr;

use crate::model::display::{Axis, Unknown};

/// `entry` gives the text for one entry of an unknown.
pub(crate) fn unknowns<'a>(
    unknowns: impl IntoIterator<Item = &'a Unknown>,
    entry: &dyn Fn(&Unknown, usize) -> String,
) -> String {
    let mut lines = Vec::new();
    for unknown in unknowns {
        part(&mut lines, unknown, &[], 0, &|at| entry(unknown, at));
    }
    lines.join("\n")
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

/// The part of an unknown whose first indices are `fixed`, and whose entries begin at `start`.
fn part(lines: &mut Vec<String>, unknown: &Unknown, fixed: &[String], start: usize, entry: &dyn Fn(usize) -> String) {
    let name = if fixed.is_empty() { unknown.name.clone() } else { format!("{}[{}]", unknown.name, fixed.join(", ")) };
    let labels = |axis: &Axis| axis.keys.iter().map(ToString::to_string).collect::<Vec<_>>();
    let rows: Vec<Vec<String>> = match &unknown.axes[fixed.len()..] {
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
                part(lines, unknown, &[fixed, &[label]].concat(), start + at * stride, entry);
            }
            return;
        }
    };
    lines.push(format!("{name} ="));
    lines.extend(aligned(&rows, "  ").into_iter().map(|line| format!("  {line}")));
}
