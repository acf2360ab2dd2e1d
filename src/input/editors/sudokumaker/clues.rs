//! The statements for the constraints on cells, on cages, outside the grid and on the whole of it.

use serde_json::Value;

use super::element::Element;
use super::lines;
use crate::error::Result;
use crate::input::editors::cell::without_repeats;
use crate::input::editors::layout::Layout;
use crate::input::editors::script::{self, Script, call, clued, list};

pub(super) fn add(element: Element, layout: &Layout, script: &mut Script) -> Result<()> {
    match element.name {
        // These depend on one another, and are added together.
        "white" | "black" | "xv" | "nonconsecutive" => Ok(()),
        "diagonal" | "antidiagonal" if layout.extent.height != layout.extent.width => {
            Err(element.wrong("a grid that is not square"))
        }
        "diagonal" | "antidiagonal" | "antiking" | "antiknight" => script.add(element.name),
        "disjoint" if layout.is_divided() => layout.write_disjoint(script),
        "disjoint" => Err(element.wrong("regions of different sizes")),
        "global_entropy" => squares(element, layout, script),
        "even" | "odd" | "maximum" | "minimum" | "extra_region" | "counting_circles" | "row_index" | "column_index" => {
            let cells = without_repeats(&element.cells(&element.fields["cells"])?);
            if cells.is_empty() { Ok(()) } else { script.add(&call(element.name, cells)) }
        }
        "cage" | "look_and_say" => cages(element, script),
        "clone" => clones(element, script),
        "quad" => quads(element, script),
        "littlekiller" | "sandwich" | "xsum" | "skyscraper" | "numbered_room" => outside(element, layout, script),
        _ => lines::add(element, layout, script),
    }
}

/// Every square of four cells has a digit of each group.
fn squares(element: Element, layout: &Layout, script: &mut Script) -> Result<()> {
    let groups = lines::digit_groups(element, layout)?;
    if !(1..=4).contains(&groups.len()) {
        return Err(element.wrong(format!("{} groups of digits", groups.len())));
    } else if lines::are_thirds(&groups, layout) {
        return script.add("global_entropy");
    } else if groups.len() == 3 && lines::are_remainders(&groups, layout) {
        return script.add("global_mod");
    }
    let corners = format!("r in 1..{}, c in 1..{}", layout.extent.height - 1, layout.extent.width - 1);
    for group in groups.iter().map(list) {
        script.say(&format!("Every 2×2 square holds one of {group}."))?;
        script.add(&format!(
            "for {corners} {{ any(d in {group} for d in digit[block(cell(r, c), cell(r + 1, c + 1))]) }}"
        ))?;
    }
    Ok(())
}

fn cages(element: Element, script: &mut Script) -> Result<()> {
    for cage in element.clues("cages", &["cells", "value"])? {
        let cells = without_repeats(&element.cells(&cage["cells"])?);
        let is_reading = |text: &str| text.len().is_multiple_of(2) && text.bytes().all(|byte| byte.is_ascii_digit());
        match (element.name, &cage["value"]) {
            _ if cells.is_empty() => {}
            ("cage", total) if total.is_null() || *total == 0 || *total == "" => {
                script.add(&call("different", cells))?
            }
            ("cage", total) => script.add(&clued("cage", element.number(total)?, &cells))?,
            (name, Value::String(text)) if text.is_empty() => script.note_drawing(&format!("`{name}`")),
            (name, Value::String(text)) if is_reading(text) => {
                script.add(&clued(name, format!("\"{text}\""), &cells))?
            }
            _ => return Err(element.wrong("a clue that is not pairs of digits")),
        }
    }
    Ok(())
}

/// The cells of a group all hold one digit, so the first cells of the groups make one shape, the second another.
fn clones(element: Element, script: &mut Script) -> Result<()> {
    let groups = element.lines("groups", 2)?;
    for copy in 1..groups.iter().map(Vec::len).max().unwrap_or(0) {
        let pairs = groups.iter().filter_map(|group| Some((group[0], *group.get(copy)?)));
        let (first, second): (Vec<_>, Vec<_>) = pairs.unzip();
        for statement in script::clones(&first, &second) {
            script.add(&statement)?;
        }
    }
    Ok(())
}

fn quads(element: Element, script: &mut Script) -> Result<()> {
    for clue in element.clues("clues", &["corner", "digits"])? {
        let digits = element.numbers(&clue["digits"])?;
        if digits.is_empty() {
            script.note_drawing("`quad`");
        } else {
            script.add(&clued("quad", list(digits), &element.corner(&clue["corner"])?))?;
        }
    }
    Ok(())
}

fn outside(element: Element, layout: &Layout, script: &mut Script) -> Result<()> {
    let may_slant = matches!(element.name, "littlekiller" | "xsum");
    let known: &[&str] = if may_slant { &["value", "outerCell", "diagonal"] } else { &["value", "outerCell"] };
    // The editor itself drops a clue with no number.
    for clue in element.clues("clues", known)?.iter().filter(|clue| !clue["value"].is_null()) {
        let (value, ray) = (element.number(&clue["value"])?, element.ray(clue)?);
        let has_zero = layout.digits.contains(&0);
        let is_house = layout.is_latin && ray.len() == layout.digit_count();
        match element.name {
            // Programs differ on these.
            "skyscraper" if has_zero => return Err(element.wrong("a 0 among its digits")),
            "sandwich" if !is_house => return Err(element.wrong("a line that need not hold each digit once")),
            rule => {
                let statement = script::outside(rule, value, &ray);
                script.add(&statement.ok_or_else(|| element.wrong("a clue that points at no cell"))?)?;
            }
        }
    }
    Ok(())
}
