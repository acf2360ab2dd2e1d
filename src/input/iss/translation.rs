//! The .puz text that ISS's constraints have become so far.

use std::collections::BTreeMap;

use indexmap::{IndexMap, IndexSet};

use super::board::Board;
use super::custom::{CustomId, Customs};
use super::shape::{Cell, GRID, is_line, numbers, on_grid, spread};
use crate::input::write::joined;

/// Rules over any unknowns, with an empty line between them.
const VALUE_RULES: &str = include_str!("values.puz");

pub(super) struct Translation<'a> {
    pub board: &'a Board<'a>,
    /// Those of the top level, or of the branch of an `Or` that is being read.
    pub statements: String,
    /// The digits that the givens outside any `Or` leave to their cells.
    pub candidates: BTreeMap<Cell, Vec<i32>>,
    value_rules: IndexSet<&'static str>,
    pub customs: Customs,
    /// The rule that each `Or` has become.
    pub choices: Vec<String>,
    /// Whether this is inside an `Or`.
    pub is_conditional: bool,
    has_gaps: bool,
    /// These two bound the work, which `Replicate` multiplies.
    pub words_read: usize,
    pub bytes_written: usize,
}

impl<'a> Translation<'a> {
    pub fn new(board: &'a Board<'a>) -> Translation<'a> {
        Translation {
            board,
            statements: String::new(),
            candidates: BTreeMap::new(),
            value_rules: IndexSet::new(),
            customs: Customs::default(),
            choices: Vec::new(),
            is_conditional: false,
            has_gaps: false,
            words_read: 0,
            bytes_written: 0,
        }
    }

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

    /// Calls a rule that the setter made: as a line through the cells, if one can be drawn.
    pub fn add_custom(&mut self, id: CustomId, cells: &[Cell]) {
        if is_line(cells) {
            let call = self.customs.call_on_cells(id, &spread(cells));
            self.add(call);
        } else {
            self.add_custom_on_values(id, &self.board.shape.values(cells));
        }
    }

    pub fn add_custom_on_values(&mut self, id: CustomId, values: &str) {
        let call = self.customs.call_on_values(id, values);
        self.add(call);
    }

    pub fn finish(self) -> String {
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

pub(super) fn is_one_of(value: &str, digits: &[i32]) -> String {
    match digits {
        [digit] => format!("{value} = {digit}"),
        _ => format!("{value} in {}", numbers(digits)),
    }
}
