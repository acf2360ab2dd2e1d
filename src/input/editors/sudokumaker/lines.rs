//! The statements for lines. Renban and region sum lines that touch are one line, which may branch.

use std::collections::{BTreeMap, BTreeSet};

use super::element::Element;
use crate::error::Result;
use crate::input::editors::cell::{Cell, without_repeats};
use crate::input::editors::json::unsupported;
use crate::input::editors::layout::Layout;
use crate::input::editors::script::{self, Script, call, list, with_option};

pub(super) fn add(element: Element, layout: &Layout, script: &mut Script) -> Result<()> {
    let each = |field: &str, least: usize, statement: &dyn Fn(&[Cell]) -> String| -> Result<Vec<String>> {
        Ok(element.lines(field, least)?.iter().map(|line| statement(line)).collect())
    };
    let statements = match element.name {
        "thermo" if element.switch("slow", false) => each("thermometers", 2, &|line| call("slow_thermo", line))?,
        "thermo" => each("thermometers", 2, &|line| call("thermo", line))?,
        "palindrome" | "sequence" => each("lines", 2, &|line| call(element.name, line))?,
        "between" | "double_arrow" => each("lines", 3, &|line| call(element.name, line))?,
        "lockout" => each("lines", 2, &|line| with_option("lockout", line, "difference", layout.digit_count() / 2, 4))?,
        "whisper" => {
            let difference = element.fields.get("minDifference").map_or(Ok(5), |value| element.number(value))?;
            each("lines", 2, &|line| script::whisper(line, difference))?
        }
        "renban" => {
            pieces(&element.lines("lines", 2)?, |_, _| true).iter().map(|cells| call("renban", cells)).collect()
        }
        "regionsum" => region_sums(element, layout)?,
        "entropic" => cycles(element, layout, script)?,
        "arrow" => arrows(element, script)?,
        name => return Err(unsupported(name)),
    };
    statements.iter().try_for_each(|statement| script.add(statement))
}

/// The cells of lines, in the groups that the steps which `joins` accepts connect. Both are in order of appearance.
fn pieces(lines: &[Vec<Cell>], joins: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let cells = without_repeats(&lines.concat());
    let mut piece_of: BTreeMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
    for step in lines.iter().flat_map(|line| line.windows(2)).filter(|step| joins(step[0], step[1])) {
        let (a, b) = (piece_of[&step[0]], piece_of[&step[1]]);
        if a != b {
            for piece in piece_of.values_mut().filter(|piece| **piece == a.max(b)) {
                *piece = a.min(b);
            }
        }
    }
    let mut pieces = BTreeMap::<usize, Vec<Cell>>::new();
    for cell in cells {
        pieces.entry(piece_of[&cell]).or_default().push(cell);
    }
    pieces.into_values().collect()
}

fn region_sums(element: Element, layout: &Layout) -> Result<Vec<String>> {
    if layout.regions().is_empty() {
        return Err(element.wrong("no regions"));
    }
    let lines = element.lines("lines", 2)?;
    let runs = pieces(&lines, |a, b| layout.label(a) == layout.label(b));
    let mut statements = Vec::new();
    for whole in pieces(&lines, |_, _| true) {
        let mut parts: Vec<Vec<Cell>> = runs.iter().filter(|run| whole.contains(&run[0])).cloned().collect();
        if element.switch("singleRegionTotals", false) {
            parts.sort_by_key(|run| layout.label(run[0]));
            parts = parts.chunk_by(|a, b| layout.label(a[0]) == layout.label(b[0])).map(<[_]>::concat).collect();
        }
        let stretches = whole.chunk_by(|&a, &b| layout.label(a) == layout.label(b)).count();
        if layout.is_divided() && lines.contains(&whole) && stretches == parts.len() {
            statements.push(call("regionsum", whole));
        } else if parts.len() > 1 {
            statements.push(call("equal_sums", [list(parts.iter().map(list))]));
        }
    }
    Ok(statements)
}

/// The sets of digits that a constraint names, by their least digits. Bit `d` of a number stands for the digit `d`.
pub(super) fn digit_groups(element: Element, layout: &Layout) -> Result<Vec<Vec<usize>>> {
    let digits = |bits: usize| layout.digits.clone().filter(|&digit| bits as u64 >> digit & 1 == 1).collect();
    let mut groups: Vec<Vec<usize>> = element.numbers(&element.fields["groups"])?.into_iter().map(digits).collect();
    groups.sort();
    let all = groups.concat();
    if groups.iter().any(Vec::is_empty) || BTreeSet::from_iter(&all).len() < all.len() {
        return Err(element.wrong("groups of digits that are empty or overlap"));
    }
    Ok(groups)
}

pub(super) fn are_thirds(groups: &[Vec<usize>], layout: &Layout) -> bool {
    groups.iter().all(|group| 3 * group.len() == layout.digit_count()) && layout.digits.clone().eq(groups.concat())
}

pub(super) fn are_remainders(groups: &[Vec<usize>], layout: &Layout) -> bool {
    let class = |first: usize| (first..=*layout.digits.end()).step_by(groups.len());
    groups.iter().zip(layout.digits.clone()).all(|(group, first)| class(first).eq(group.iter().copied()))
}

/// Cells in a row, as many as there are groups of digits, each hold a digit of another group.
fn cycles(element: Element, layout: &Layout, script: &mut Script) -> Result<Vec<String>> {
    let (groups, lines) = (digit_groups(element, layout)?, element.lines("lines", 2)?);
    let period = groups.len();
    if period == 0 && !lines.is_empty() {
        return Err(element.wrong("no groups of digits"));
    }
    let mut statements = Vec::new();
    for line in &lines {
        if are_thirds(&groups, layout) {
            statements.push(call("entropic", line));
        } else if are_remainders(&groups, layout) {
            statements.push(if period == 2 {
                call("parity", line)
            } else {
                with_option("modular", line, "by", period, 3)
            });
        } else {
            let groups = list(groups.iter().map(list));
            statements.push(format!("line({}, style: \"medium\")", list(line)));
            for cells in line.windows(period.min(line.len())) {
                let (wanted, cells) = (cells.len(), list(cells));
                statements.push(format!("count(any(d in g for d in digit[{cells}]) for g in {groups}) = {wanted}"));
            }
            script
                .say(&format!("Any {period} cells in a row on a plain line hold one digit from each of {groups}."))?;
        }
    }
    Ok(statements)
}

/// The first cell of a shaft is where it leaves the circle.
fn arrows(element: Element, script: &mut Script) -> Result<Vec<String>> {
    let mut statements = Vec::new();
    for fields in element.clues("bulbsWithArrows", &["bulbCells", "arrows"])? {
        let circle = element.cells(&fields["bulbCells"])?;
        let shafts = Element { fields, ..element }.lines("arrows", 2)?;
        if circle.is_empty() || circle.len() > element.extent.longer_side() {
            return Err(element.wrong(format!("a circle of {} cells", circle.len())));
        } else if shafts.is_empty() {
            script.note_drawing("`arrow`");
        }
        for shaft in shafts {
            statements.push(script::arrow(&circle, &shaft[1..]));
        }
    }
    Ok(statements)
}
