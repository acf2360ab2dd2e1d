//! Goes through ISS's constraints. Each one is translated, known to be idle, or refused by name.

use std::collections::BTreeSet;

use super::arguments::{Arguments, Shift};
use super::bits::members;
use super::board::Board;
use super::syntax::Constraint;
use super::translation::{Translation, is_one_of};
use super::{automaton, chaos, groups, lines, outside, regex, table, whole_grid};
use crate::error::Result;
use crate::input::write::joined;
use crate::limits::{FILE_BYTES, TOKENS, deeper};
use crate::source::excerpt;

const CHOICE_WORDS: &str = "Some clues are alternatives, of which at least one holds.";

/// The puzzle as .puz text.
pub(super) fn translate(constraints: &[Constraint]) -> Result<String> {
    let board = Board::read(constraints)?;
    let mut translation = Translation::new(&board);
    whole_grid::add_other_regions(&mut translation);
    for constraint in constraints {
        let arguments = Arguments { constraint, shape: &board.shape, shift: None };
        if !whole_grid::add(&mut translation, arguments)? && !chaos::add(&mut translation, arguments)? {
            translation.add_constraint(arguments)?;
        }
    }
    let text = translation.finish();
    FILE_BYTES.check(text.len())?;
    Ok(text)
}

impl Translation<'_> {
    /// Adds a constraint of the kinds that may stand inside another.
    fn add_constraint(&mut self, arguments: Arguments) -> Result<()> {
        const BYTES_A_WORD: usize = 16;
        self.words_read += 1 + arguments.arguments.iter().map(|word| 1 + word.len() / BYTES_A_WORD).sum::<usize>();
        TOKENS.check(self.words_read).map_err(|error| error.at(arguments.span))?;
        match arguments.class.as_str() {
            "Given" => self.add_givens(arguments)?,
            "And" => self.add_children(arguments)?,
            "Or" => self.add_choice(arguments)?,
            "Replicate" => self.add_copies(arguments)?,
            "Pair" | "PairX" | "Binary" | "BinaryX" => table::add(self, arguments)?,
            "NFA" => automaton::add(self, arguments)?,
            "Regex" => regex::add(self, arguments)?,
            _ if lines::add(self, arguments)? || groups::add(self, arguments)? || outside::add(self, arguments)? => {}
            class
                if whole_grid::CLASSES.contains(&class) || chaos::CLASSES.contains(&class) || class == "Container" =>
            {
                return Err(arguments.error("cannot stand inside `Or`, `And` or `Replicate`"));
            }
            class => {
                let message = format!("puzc does not know the ISS constraint `{}`", excerpt(class));
                let help = "take it out, and state its rule in the text that `puzc import` writes";
                return Err(crate::Error::input(message).help(help).at(arguments.span));
            }
        }
        FILE_BYTES.check(self.bytes_written + self.customs.bytes).map_err(|error| error.at(arguments.span))
    }

    fn add_children(&mut self, arguments: Arguments) -> Result<()> {
        for constraint in &arguments.constraint.children {
            deeper(|| self.add_constraint(Arguments { constraint, ..arguments }))?;
        }
        Ok(())
    }

    /// Each argument is a cell and the digits that it may hold, as in `R1C1_2_4`.
    fn add_givens(&mut self, arguments: Arguments) -> Result<()> {
        for word in arguments.words_from(0) {
            let mut parts = word.split('_');
            let cell = arguments.cell(parts.next().unwrap_or_default())?;
            let digits: BTreeSet<i32> = arguments.digits(parts)?.into_iter().collect();
            if digits.is_empty() {
                return Err(arguments.error(format_args!("has no digit for `{word}`")));
            } else if digits.len() == arguments.shape.digit_count() {
                continue;
            } else if self.is_conditional {
                self.add(is_one_of(&arguments.shape.value(cell), &Vec::from_iter(digits)));
            } else {
                let left = self.candidates.entry(cell).or_insert_with(|| arguments.shape.digits().collect());
                left.retain(|digit| digits.contains(digit));
            }
        }
        Ok(())
    }

    /// Which branch holds is a helper, so two that hold at once are still one solution.
    fn add_choice(&mut self, arguments: Arguments) -> Result<()> {
        let children = &arguments.constraint.children;
        if children.is_empty() {
            self.add("false");
            return Ok(());
        }
        let outer = std::mem::take(&mut self.statements);
        let was_conditional = std::mem::replace(&mut self.is_conditional, true);
        let mut branches = Vec::new();
        for constraint in children {
            deeper(|| self.add_constraint(Arguments { constraint, ..arguments }))?;
            branches.push(std::mem::take(&mut self.statements));
        }
        self.statements = outer;
        self.is_conditional = was_conditional;
        if branches.iter().any(String::is_empty) {
            return Ok(());
        } else if children.iter().all(has_only_givens) {
            self.add(joined(branches.iter().map(|branch| joined(branch.lines(), " and ")), " or "));
            return Ok(());
        }
        let name = format!("either_{}", self.choices.len() + 1);
        let mut rule = format!("rule {name} {{\n  words(\"{CHOICE_WORDS}\")\n  var choice in 1..{}\n", branches.len());
        for (branch, choice) in branches.iter().zip(1..) {
            rule += &match branch.lines().count() {
                1 => format!("  if choice = {choice} {{ {} }}\n", branch.trim_end()),
                _ => format!("  if choice = {choice} {{\n    {}\n  }}\n", joined(branch.lines(), "\n    ")),
            };
        }
        self.bytes_written += rule.len() - branches.iter().map(String::len).sum::<usize>();
        self.choices.push(rule + "}\n");
        self.add(name);
        Ok(())
    }

    /// `Replicate~targets~origin` moves its constraints as far as each target lies from the origin.
    fn add_copies(&mut self, arguments: Arguments) -> Result<()> {
        arguments.at_most(2)?;
        let shape = arguments.shape;
        let targets = members(arguments.word(0)).ok_or_else(|| arguments.error("has a damaged set of cells"))?;
        let name = Some(arguments.word(1)).filter(|name| !name.is_empty()).unwrap_or("R1C1");
        let origin = shape.cell(name).ok_or_else(|| arguments.expected("a cell of this puzzle", name))?;
        let first = shape.index_of(origin).expect("a cell that has a name is on its layer");
        let outer = arguments.shift.unwrap_or(Shift { layer: origin.layer, step: [0, 0] });
        self.words_read += targets.len();
        for target in targets {
            if first + target >= shape.layers[origin.layer].count || outer.layer != origin.layer {
                return Err(arguments.error("has cells of more than one group"));
            }
            let step = origin.step_to(shape.cell_at(origin.layer, first + target).moved(outer.step));
            self.add_children(Arguments { shift: Some(Shift { step, ..outer }), ..arguments })?;
        }
        Ok(())
    }
}

/// Whether each statement that a constraint becomes is a plain condition.
fn has_only_givens(constraint: &Constraint) -> bool {
    let is_given = |constraint: &Constraint| constraint.class == "Given";
    is_given(constraint) || constraint.class == "And" && constraint.children.iter().all(is_given)
}
