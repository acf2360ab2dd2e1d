//! Dots, X and V, and what may not hold across a border that has none.

use std::collections::BTreeSet;

use super::element::Element;
use crate::error::Result;
use crate::input::editors::cell::Cell;
use crate::input::editors::layout::Layout;
use crate::input::editors::script::{Script, call, list, with_option};

type Border = [Cell; 2];

/// One constraint's marks, each with its number, and the numbers that it rules out elsewhere.
struct Marks {
    kind: &'static str,
    clues: Vec<(Border, usize)>,
    negative: Vec<usize>,
    /// Whether a dot frees its border from what the other colour rules out.
    overrides: bool,
}

impl Marks {
    fn read(element: Element) -> Result<Option<Marks>> {
        let overrides = match element.name {
            "nonconsecutive" => {
                return Ok(Some(Marks { kind: "white", clues: Vec::new(), negative: vec![1], overrides: false }));
            }
            "white" => element.switch("overrideNegativeRatios", true),
            "black" => element.switch("overrideNegativeDifferences", true),
            "xv" => false,
            _ => return Ok(None),
        };
        let mut clues = Vec::new();
        for clue in element.clues("clues", &["edge", "value"])? {
            let value = element.number(&clue["value"])?;
            if element.name == "xv" && value != 5 && value != 10 || element.name == "black" && value == 0 {
                return Err(element.wrong(format!("a mark of {value}")));
            }
            clues.push((element.border(&clue["edge"])?, value));
        }
        let negative = BTreeSet::from_iter(element.numbers(&element.fields["negative"])?);
        Ok(Some(Marks { kind: element.name, clues, negative: Vec::from_iter(negative), overrides }))
    }

    /// Whether one of these marks, with this number, frees its border from what `other` rules out.
    fn frees(&self, value: usize, other: &Marks, highest: usize) -> bool {
        match (self.kind, other.kind) {
            _ if std::ptr::eq(self, other) => true,
            ("white", "white") => value == 1 && other.negative.contains(&1),
            ("white", "black") => self.overrides,
            // Only where two digits in this ratio could have such a difference.
            ("black", "white") => {
                self.overrides && (1..=highest / value).any(|less| other.negative.contains(&(less * (value - 1))))
            }
            _ => false,
        }
    }
}

pub(super) fn add(elements: &[Element], layout: &Layout, script: &mut Script) -> Result<()> {
    let mut all = Vec::new();
    for &element in elements {
        all.extend(Marks::read(element)?);
    }
    let (mut dots, mut letters) = (BTreeSet::new(), BTreeSet::new());
    for marks in &all {
        for &(border, value) in &marks.clues {
            script.add(&match marks.kind {
                "white" => with_option("white", &border, "difference", value, 1),
                "black" => with_option("black", &border, "ratio", value, 2),
                _ => call(if value == 5 { "v" } else { "x" }, border),
            })?;
            if marks.kind == "xv" { &mut letters } else { &mut dots }.insert(border);
        }
    }
    for ruling in all.iter().filter(|marks| !marks.negative.is_empty()) {
        let mut free = BTreeSet::new();
        for marks in &all {
            let freeing = marks.clues.iter().filter(|(_, value)| marks.frees(*value, ruling, *layout.digits.end()));
            free.extend(freeing.map(|(border, _)| border));
        }
        match (ruling.kind, &ruling.negative[..]) {
            ("white", [1]) if free.is_empty() => script.add("nonconsecutive")?,
            ("white", [1]) if free == dots => script.add("strict_white")?,
            ("black", [2]) if free == dots => script.add("strict_black")?,
            ("xv", [5, 10]) if free == letters => script.add("strict_xv")?,
            _ => add_unnamed(ruling, &free, script)?,
        }
    }
    Ok(())
}

fn add_unnamed(ruling: &Marks, free: &BTreeSet<Border>, script: &mut Script) -> Result<()> {
    let values = list(&ruling.negative);
    let (relation, condition) = match ruling.kind {
        "white" => ("difference", format!("abs(digit[a] - digit[b]) not in {values}")),
        "black" => ("ratio", format!("all(digit[a] != k * digit[b] and digit[b] != k * digit[a] for k in {values})")),
        _ => ("sum", format!("digit[a] + digit[b] not in {values}")),
    };
    script.say(&format!("Unless a mark allows it, the {relation} of digits that share a side is not in {values}."))?;
    script.add_for_neighbours(free, &condition)
}
