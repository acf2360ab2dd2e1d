//! Goes through ISS's constraints. Each one is translated, known to be idle, or refused by name.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};

use super::arguments::{Arguments, Shift};
use super::bits::members;
use super::board::Board;
use super::custom::Customs;
use super::shape::{Cell, GRID, numbers, on_grid, spread};
use super::syntax::Constraint;
use super::{automaton, chaos, groups, lines, outside, regex, table, whole_grid};
use crate::error::Result;
use crate::input::write::joined;
use crate::limits::{FILE_BYTES, TOKENS, deeper};
use crate::source::excerpt;

/// Rules over any unknowns, with an empty line between them.
const VALUE_RULES: &str = include_str!("values.puz");

const CHOICE_WORDS: &str = "Some clues are alternatives, of which at least one holds.";

/// The puzzle as .puz text.
pub(super) fn translate(constraints: &[Constraint]) -> Result<String> {
    let board = Board::read(constraints)?;
    let mut translation = Translation {
        board: &board,
        statements: String::new(),
        candidates: BTreeMap::new(),
        value_rules: IndexSet::new(),
        customs: Customs::default(),
        choices: Vec::new(),
        is_conditional: false,
        has_gaps: false,
        words_read: 0,
        bytes_written: 0,
    };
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

pub(super) struct Translation<'a> {
    pub board: &'a Board<'a>,
    /// Those of the top level, or of the branch of an `Or` that is being read.
    statements: String,
    /// The digits that the givens outside any `Or` leave to their cells.
    candidates: BTreeMap<Cell, Vec<i32>>,
    value_rules: IndexSet<&'static str>,
    pub customs: Customs,
    /// The rule that each `Or` has become.
    choices: Vec<String>,
    /// Whether this is inside an `Or`.
    pub is_conditional: bool,
    has_gaps: bool,
    /// These two bound the work, which `Replicate` multiplies.
    words_read: usize,
    bytes_written: usize,
}

impl<'a> Translation<'a> {
    pub fn add(&mut self, statement: impl AsRef<str>) {
        self.statements.extend([statement.as_ref(), "\n"]);
        self.bytes_written += statement.as_ref().len() + 1;
    }

    /// Calls a rule of `values.puz`.
    pub fn add_on_values(&mut self, rule: &str, arguments: impl std::fmt::Display) {
        let head = format!("rule {rule}(");
        let definition = VALUE_RULES.split("\n\n").find(|definition| definition.contains(&head));
        self.value_rules.insert(definition.expect("values.puz has each rule that is called").trim_end());
        self.add(format!("{rule}({arguments})"));
    }

    /// The cells as the last arguments of a rule that draws a line through them.
    pub fn path(&mut self, cells: &[Cell]) -> String {
        debug_assert!(on_grid(cells));
        self.has_gaps |= cells.windows(2).any(|pair| !pair[0].touches(pair[1]));
        spread(cells)
    }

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

    fn finish(self) -> String {
        let shape = &self.board.shape;
        let mut givens = BTreeMap::new();
        let mut marked: IndexMap<(usize, &[i32]), Vec<Cell>> = IndexMap::new();
        for (&cell, digits) in &self.candidates {
            match digits[..] {
                [digit] if cell.layer == GRID => _ = givens.insert(cell, digit),
                _ => marked.entry((cell.layer, digits)).or_default().push(cell),
            }
        }
        let mut marks = String::new();
        for (&(layer, digits), cells) in &marked {
            let has_parity = |parity| shape.digits().filter(|digit| digit % 2 == parity).eq(digits.iter().copied());
            marks += &match cells[..] {
                _ if digits.is_empty() => format!("false  # the givens leave no digit to {}", shape.value(cells[0])),
                _ if layer == GRID && has_parity(1) => format!("odd({})", spread(cells)),
                _ if layer == GRID && has_parity(0) => format!("even({})", spread(cells)),
                _ if layer == GRID => format!("one_of([{}], {})", joined(digits, ", "), spread(cells)),
                [cell] => is_one_of(&shape.value(cell), digits),
                _ => format!("for value in {} {{ {} }}", shape.values(cells), is_one_of("value", digits)),
            };
            marks.push('\n');
        }
        let mut paragraphs = vec![self.board.write(&givens, self.has_gaps) + &self.board.declarations];
        paragraphs.extend(self.value_rules.iter().map(|definition| format!("{definition}\n")));
        paragraphs.extend(self.customs.definitions());
        paragraphs.extend(self.choices);
        let separator = if paragraphs.len() > 1 { "\n" } else { "" };
        paragraphs.push(marks + &self.statements);
        paragraphs.join(separator)
    }
}

/// Whether each statement that a constraint becomes is a plain condition.
fn has_only_givens(constraint: &Constraint) -> bool {
    let is_given = |constraint: &Constraint| constraint.class == "Given";
    is_given(constraint) || constraint.class == "And" && constraint.children.iter().all(is_given)
}

pub(super) fn is_one_of(value: &str, digits: &[i32]) -> String {
    match digits {
        [digit] => format!("{value} = {digit}"),
        _ => format!("{value} in {}", numbers(digits)),
    }
}
