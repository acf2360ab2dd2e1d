//! Goes through a puzzle's keys. Each one is translated, warned of, known to be idle, or refused by name.

use std::collections::BTreeSet;

use serde_json::Value;

use super::board::Board;
use super::constraints::{self, call};
use super::entry::{Cell, Entry, holds_something, unsupported};
use crate::error::{Error, Result};
use crate::input::write::joined;
use crate::limits::FILE_BYTES;
use crate::source::{excerpt, inert};

/// The puzzle as .puz text, and warnings about what that leaves out.
pub(super) fn translate(puzzle: &Value) -> Result<(String, Vec<Error>)> {
    let board = Board::read(puzzle)?;
    let mut translation = Translation { puzzle, text: comments(puzzle) + &board.write()?, board, drawings: Vec::new() };
    for (key, value) in puzzle.as_object().into_iter().flatten().filter(|(_, value)| holds_something(value)) {
        translation.add_key(key, value)?;
    }
    translation.add_negatives()?;
    let warnings = translation.warnings();
    Ok((translation.text, warnings))
}

/// What SudokuPad keeps about a puzzle that has no bearing on its solutions: credits, messages and backgrounds.
const IDLE_METADATA: [&str; 12] = [
    "title",
    "author",
    "source",
    "solution",
    "msgcorrect",
    "msgincorrect",
    "msgvalid",
    "msginvalid",
    "msgunknown",
    "bgimage",
    "bgimageopacity",
    "bgimagetarget",
];

/// Metadata can switch rules on and off, so a field that is not known to be idle is refused.
fn check_metadata(metadata: &Value) -> Result<()> {
    for (name, value) in metadata.as_object().ok_or_else(|| unsupported("metadata"))? {
        let is_rule_text = name == "rules" && value.is_string();
        if holds_something(value) && !is_rule_text && !IDLE_METADATA.contains(&name.as_str()) {
            return Err(unsupported(&format!("metadata.{name}")));
        }
    }
    Ok(())
}

/// A text that stands at the top of the puzzle, or else in its metadata. It is empty if there is none.
fn text_of<'a>(puzzle: &'a Value, key: &str, key_in_metadata: &str) -> &'a str {
    let texts = [&puzzle[key], &puzzle["metadata"][key_in_metadata]].into_iter().filter_map(Value::as_str);
    texts.map(str::trim).find(|text| !text.is_empty()).unwrap_or_default()
}

/// The title, the author and the rule text, with nothing in them that could end a comment.
fn comments(puzzle: &Value) -> String {
    let field = |key: &str| text_of(puzzle, key, key);
    let by = if field("author").is_empty() { "" } else { "by " };
    let text = format!("{}\n{by}{}\n{}", field("title"), field("author"), text_of(puzzle, "ruleset", "rules"));
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| format!("# {}\n", inert(line))).collect()
}

struct Translation<'a> {
    puzzle: &'a Value,
    board: Board,
    text: String,
    /// The keys that hold something drawn but not translated.
    drawings: Vec<&'a str>,
}

impl<'a> Translation<'a> {
    fn add(&mut self, statement: &str) -> Result<()> {
        self.text.extend([statement, "\n"]);
        FILE_BYTES.check(self.text.len())
    }

    fn entries(&self, key: &'a str) -> Result<Vec<Entry<'a>>> {
        let entry = |fields| Entry { key, fields, size: self.board.size };
        match &self.puzzle[key] {
            Value::Array(entries) => Ok(entries.iter().map(entry).collect()),
            value if holds_something(value) => Err(unsupported(key)),
            _ => Ok(Vec::new()),
        }
    }

    fn add_key(&mut self, key: &'a str, value: &Value) -> Result<()> {
        let mut is_drawing = false;
        match key {
            "size" | "grid" | "title" | "author" | "ruleset" | "nonconsecutive" | "negative" => {}
            "solution" | "highlightConflicts" | "disabledlogic" | "truecandidatesoptions" => {}
            "fogofwar" | "foglight" | "triggereffect" | "successMessage" => {}
            key if IDLE_METADATA.contains(&key) => {}
            "metadata" => check_metadata(value)?,
            "diagonal-" if *value == true => self.add("diagonal")?,
            "diagonal+" if *value == true => self.add("antidiagonal")?,
            "antiknight" | "antiking" if *value == true => self.add(key)?,
            "disjointgroups" if *value == true && self.board.has_usual_boxes() => self.add("disjoint")?,
            "disjointgroups" if *value == true && self.board.has_whole_regions => {
                for group in self.board.disjoint_groups() {
                    self.add(&format!("distinct(digit[[{}]])", joined(group, ", ")))?;
                }
            }
            "minimum" | "maximum" => self.add_extremes(key)?,
            "line" | "text" | "circle" | "rectangle" | "cage" => {
                // The editor's extensions save a drawing of each constraint that they add, and mark it so.
                let marks = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];
                let is_copy = |entry: &Entry| marks.iter().any(|&mark| holds_something(&entry.fields[mark]));
                is_drawing = !self.entries(key)?.iter().all(is_copy);
            }
            _ => {
                for entry in self.entries(key)? {
                    let statements = constraints::statements(entry, &self.board)?;
                    is_drawing |= statements.is_empty() || entry.key == "killercage" && entry.has_label();
                    statements.iter().try_for_each(|statement| self.add(statement))?;
                }
            }
        }
        self.drawings.extend(is_drawing.then_some(key));
        Ok(())
    }

    /// A minimum or a maximum is compared with each neighbour that is not one too.
    fn add_extremes(&mut self, key: &'a str) -> Result<()> {
        let cell = |entry: Entry| entry.expect_only(&["cell"]).and_then(|()| entry.cell());
        let cells = self.entries(key)?.into_iter().map(cell).collect::<Result<BTreeSet<_>>>()?;
        for &cell in &cells {
            let neighbours = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| cell.step(step, self.board.size));
            for other in neighbours.into_iter().flatten().filter(|other| !cells.contains(other)) {
                self.add(&call("greater", if key == "maximum" { [cell, other] } else { [other, cell] }))?;
            }
        }
        Ok(())
    }

    /// What holds between neighbours that have no mark. A dot of either colour frees its pair from both dot rules.
    fn add_negatives(&mut self) -> Result<()> {
        let (mut no_ratio, mut no_xv) = (false, false);
        for entry in self.entries("negative")? {
            match entry.fields.as_str() {
                Some("ratio") => no_ratio = true,
                Some("xv") => no_xv = true,
                Some("foglight" | "fogofwar") => {}
                name => return Err(unsupported(&format!("negative {}", name.unwrap_or("constraint")))),
            }
        }
        if no_xv {
            self.add("strict_xv")?;
        }
        let no_consecutive = holds_something(&self.puzzle["nonconsecutive"]);
        let (mut dotted, mut ratios, mut are_usual) = (BTreeSet::new(), BTreeSet::new(), true);
        for (key, usual) in [("difference", 1), ("ratio", 2)] {
            for entry in self.entries(key)? {
                let ([a, b], value) = (entry.pair()?, entry.value()?.unwrap_or(usual));
                dotted.insert([a.min(b), a.max(b)]);
                ratios.extend((key == "ratio").then_some(value));
                are_usual &= value == usual;
            }
        }
        match (no_consecutive, no_ratio) {
            (false, false) => return Ok(()),
            (true, false) if dotted.is_empty() => return self.add("nonconsecutive"),
            (true, true) if are_usual => return self.add("strict_kropki"),
            _ => {}
        }
        self.add_undotted_pairs(&dotted)?;
        if no_consecutive {
            self.add("for [a, b] in undotted { abs(digit[a] - digit[b]) != 1 }")?;
        }
        ratios.extend(ratios.is_empty().then_some(2));
        for k in ratios.into_iter().filter(|_| no_ratio) {
            self.add(&format!(
                "for [a, b] in undotted {{ digit[a] != {k} * digit[b] and digit[b] != {k} * digit[a] }}"
            ))?;
        }
        Ok(())
    }

    fn add_undotted_pairs(&mut self, dotted: &BTreeSet<[Cell; 2]>) -> Result<()> {
        const PAIRS_A_LINE: usize = 7;
        let size = self.board.size;
        let cells = (0..size * size).map(|index| Cell::at(index, size));
        let pairs =
            cells.flat_map(|a| [(0, 1), (1, 0)].into_iter().filter_map(move |step| Some([a, a.step(step, size)?])));
        let pairs: Vec<_> = pairs.filter(|pair| !dotted.contains(pair)).map(|[a, b]| format!("[{a}, {b}]")).collect();
        let lines: String = pairs.chunks(PAIRS_A_LINE).map(|line| format!("  {},\n", joined(line, ", "))).collect();
        self.add(&format!("let undotted = [\n{lines}]"))
    }

    fn warnings(&self) -> Vec<Error> {
        let help = "if that adds a rule, `puzc import` writes the puzzle as text for you to add it to";
        let mut warnings = Vec::new();
        let rules = text_of(self.puzzle, "ruleset", "rules");
        if !rules.is_empty() {
            warnings.push(
                Error::input(format!("puzc does not read this puzzle's rule text: {}", excerpt(rules))).help(help),
            );
        }
        let colours = self.board.has_colours.then(|| "cell colours".to_owned());
        let drawings = joined(self.drawings.iter().map(|key| format!("`{key}`")).chain(colours), ", ");
        if !drawings.is_empty() {
            warnings.push(Error::input(format!("puzc does not read this puzzle's drawings: {drawings}")).help(help));
        }
        if let Some(cell) = self.entries("arrow").into_iter().flatten().find_map(constraints::branch_of) {
            let warning = format!("an arrow branches at {cell}, and only the cells after that add up to its circle");
            warnings.push(Error::input(warning).help("to count the stem too, draw the branch from the circle"));
        }
        if self.board.has_entries {
            warnings.push(Error::input("the digits that a player entered are not givens, and are left out"));
        }
        warnings
    }
}
