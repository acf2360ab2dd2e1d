//! The JSON of the f-puzzles editor. Each of its keys is translated, warned of, known to be idle, or refused by name.

mod board;
mod constraints;
mod entry;

use std::collections::BTreeSet;

use serde_json::Value;

use super::json::{IDLE_METADATA, holds_something, items, unsupported};
use super::script::{Prose, Script, call};
use crate::error::{Error, Result};
use crate::link::sudokupad::Seal;
use board::Board;
use entry::Entry;

pub(super) fn translate(puzzle: &Value) -> Result<Script> {
    let board = Board::read(puzzle)?;
    let prose = Prose {
        title: text_of(puzzle, "title", "title"),
        author: text_of(puzzle, "author", "author"),
        rules: text_of(puzzle, "ruleset", "rules"),
    };
    let mut script = Script::new(prose, Seal::of(puzzle))?;
    board.write(&mut script)?;
    let mut translation = Translation { puzzle, board, script };
    for (key, value) in puzzle.as_object().into_iter().flatten().filter(|(_, value)| holds_something(value)) {
        translation.add_key(key, value)?;
    }
    translation.add_negatives()?;
    Ok(translation.finish())
}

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

struct Translation<'a> {
    puzzle: &'a Value,
    board: Board,
    script: Script,
}

impl<'a> Translation<'a> {
    fn entries(&self, key: &'a str) -> Result<Vec<Entry<'a>>> {
        let entry = |fields| Entry { key, fields, size: self.board.size };
        Ok(items(&self.puzzle[key], key)?.iter().map(entry).collect())
    }

    fn add_key(&mut self, key: &'a str, value: &Value) -> Result<()> {
        let mut is_drawing = false;
        match key {
            "size" | "grid" | "title" | "author" | "ruleset" | "nonconsecutive" | "negative" => {}
            "solution" | "highlightConflicts" | "disabledlogic" | "truecandidatesoptions" => {}
            "fogofwar" | "foglight" | "triggereffect" | "successMessage" => {}
            key if IDLE_METADATA.contains(&key) => {}
            "metadata" => check_metadata(value)?,
            "diagonal-" if *value == true => self.script.add("diagonal")?,
            "diagonal+" if *value == true => self.script.add("antidiagonal")?,
            "antiknight" | "antiking" if *value == true => self.script.add(key)?,
            "disjointgroups" if *value == true && self.board.has_whole_regions => {
                self.board.layout.write_disjoint(&mut self.script)?;
            }
            "minimum" | "maximum" => {
                let cell = |entry: Entry| entry.expect_only(&["cell"]).and_then(|()| entry.cell());
                let cells = self.entries(key)?.into_iter().map(cell).collect::<Result<BTreeSet<_>>>()?;
                self.script.add(&call(key, cells))?;
            }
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
                    for statement in statements {
                        self.script.add(&statement)?;
                    }
                }
            }
        }
        if is_drawing {
            self.script.note_drawing(&format!("`{key}`"));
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
            self.script.add("strict_xv")?;
        }
        let (mut dotted, mut ratios) = (BTreeSet::new(), BTreeSet::new());
        for (key, usual) in [("difference", 1), ("ratio", 2)] {
            for entry in self.entries(key)? {
                let ([a, b], value) = (entry.pair()?, entry.value()?.unwrap_or(usual));
                dotted.extend(a.shares_side(b).then_some([a.min(b), a.max(b)]));
                ratios.extend((key == "ratio").then_some(value));
            }
        }
        // The ratios that are ruled out are those that some dot has.
        let no_double = no_ratio && (ratios.is_empty() || ratios.remove(&2));
        match (holds_something(&self.puzzle["nonconsecutive"]), no_double) {
            (true, true) => self.script.add("strict_kropki")?,
            (true, false) if dotted.is_empty() => self.script.add("nonconsecutive")?,
            (true, false) => self.script.add("strict_white")?,
            (false, true) => self.script.add("strict_black")?,
            (false, false) => {}
        }
        for k in ratios.into_iter().filter(|_| no_ratio) {
            self.script
                .say(&format!("Where there is no dot, no digit is {k} times one that shares a side with it."))?;
            let condition = format!("digit[a] != {k} * digit[b] and digit[b] != {k} * digit[a]");
            self.script.add_for_neighbours(&dotted, &condition)?;
        }
        Ok(())
    }

    fn finish(mut self) -> Script {
        if self.board.has_colours {
            self.script.note_drawing("cell colours");
        }
        if let Some(cell) = self.entries("arrow").into_iter().flatten().find_map(constraints::branch_of) {
            let warning = format!("an arrow branches at {cell}, and only the cells after that add up to its circle");
            self.script
                .warnings
                .push(Error::input(warning).help("to count the stem too, draw the branch from the circle"));
        }
        self.script
    }
}
