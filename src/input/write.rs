//! Writes a sudoku as .puz text.

use super::item::BareSudoku;
use super::size::box_shape;

/// The givens as a grid after `call`, then the pencil marks as statements.
pub(super) fn sudoku(call: &str, sudoku: &BareSudoku) -> String {
    let mut givens = vec![None; sudoku.size * sudoku.size];
    let mut marks = String::new();
    for clue in &sudoku.clues {
        let (row, column) = (usize::from(clue.row), usize::from(clue.column));
        if clue.digits.is_power_of_two() {
            givens[(row - 1) * sudoku.size + column - 1] = Some(clue.digits.ilog2() as usize);
        } else {
            let digits = (1..=sudoku.size).filter(|digit| clue.digits >> digit & 1 == 1);
            marks += &format!("digit[r{row}c{column}] in {{{}}}\n", joined(digits, ", "));
        }
    }
    grid(call, sudoku.size, &givens) + &marks
}

/// A square of numbers and blanks in braces, after `call`.
pub(crate) fn grid(call: &str, size: usize, cells: &[Option<usize>]) -> String {
    let width = size.to_string().len();
    let entry = |cell: &Option<usize>| format!("{:>width$}", cell.map_or(".".into(), |number| number.to_string()));
    let row = |row: &[Option<usize>]| {
        let stacks = row.chunks(box_shape(size).1).map(|stack| joined(stack.iter().map(entry), " "));
        format!("  {}\n", joined(stacks, "  "))
    };
    format!("{call} {{\n{}}}\n", cells.chunks(size).map(row).collect::<String>())
}

pub(super) fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
