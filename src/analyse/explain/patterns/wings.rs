//! The XY-wing and the XYZ-wing: a pivot sees two pincers of two marks each, and whichever value it takes, one of the
//! three is `z`.

use super::board::{Board, add_sight};
use crate::analyse::explain::deduction::{Deduction, Grounds, Pattern, Shape};
use crate::analyse::explain::position::Position;
use crate::analyse::sorted::sorted;
use crate::model::VarId;

/// The pivot has `size` marks.
pub(super) fn find(position: &Position, board: &Board, size: usize, cost: f64) -> Option<Deduction> {
    let count = |mask: u64| mask.count_ones() as usize;
    for &pivot in position.subjects.vars.iter().filter(|&&cell| count(board.open(cell)) == size) {
        let marks = board.open(pivot);
        let is_pincer = |&cell: &VarId| count(board.open(cell)) == 2 && count(board.open(cell) & marks) == size - 1;
        let seen = position.houses.of(pivot).flat_map(|house| house.vars.iter().copied());
        let pincers = sorted(seen.filter(is_pincer));
        for (at, &first) in pincers.iter().enumerate() {
            for &second in &pincers[at + 1..] {
                let shared = board.open(first) & board.open(second);
                let all = board.open(first) | board.open(second);
                if count(shared) == 1
                    && all == marks | shared
                    && let Some(found) = wing(position, board, [pivot, first, second], cost)
                {
                    return Some(found);
                }
            }
        }
    }
    None
}

/// `None` if it crosses nothing out.
fn wing(position: &Position, board: &Board, cells: [VarId; 3], cost: f64) -> Option<Deduction> {
    let [pivot, first, second] = cells;
    let shared = board.open(first) & board.open(second);
    let pivot_has_z = board.open(pivot) & shared != 0;
    let holders = if pivot_has_z { &cells[..] } else { &cells[1..] };
    let targets = board.seeing(position, holders, shared.trailing_zeros() as usize);
    targets.first()?;

    let mut rules = Vec::new();
    add_sight(position, &[pivot], &[first, second], &mut rules);
    add_sight(position, &targets, holders, &mut rules);
    let mut premises = Vec::new();
    for cell in cells {
        position.add_marks(cell, &mut premises);
    }
    let masks = [board.open(first) & !shared, board.open(second) & !shared, shared];
    let [x, y, z] = masks.map(|mask| board.values[mask.trailing_zeros() as usize]);
    let grounds = Grounds::Pattern(Pattern { shape: Shape::Wing { x, y, z, pivot_has_z }, cells: cells.to_vec() });
    Some(Deduction { premises, rules, conclusions: board.removals(position, targets, shared), grounds, cost })
}
