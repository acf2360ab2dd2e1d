//! Naked and hidden pairs, triples and quads: some cells of a house that share as many values.

use super::board::{Board, add_confinement, bits};
use crate::analyse::explain::deduction::{Deduction, Grounds, Pattern, Shape};
use crate::analyse::explain::position::Position;
use crate::model::VarId;

/// Some items, as a mask of their indices, and the union of their own masks.
#[derive(Clone, Copy)]
struct Subset {
    items: u64,
    union: u64,
}

/// The ways to choose `size` masks that have just as many bits between them. Empty masks are never chosen.
fn tight_subsets(masks: &[u64], size: usize) -> Vec<Subset> {
    let is_small = |mask: u64| mask.count_ones() as usize <= size;
    let mut subsets = vec![Subset { items: 0, union: 0 }];
    for _ in 0..size {
        let mut larger = Vec::new();
        for Subset { items, union } in subsets {
            let next = (u64::BITS - items.leading_zeros()) as usize;
            for (at, &mask) in masks.iter().enumerate().skip(next) {
                if mask != 0 && is_small(union | mask) {
                    larger.push(Subset { items: items | 1 << at, union: union | mask });
                }
            }
        }
        subsets = larger;
    }
    subsets
}

pub(super) fn naked(position: &Position, board: &Board, at: usize, size: usize, cost: f64) -> Option<Deduction> {
    let houses = &position.houses;
    let house = &houses.all[at];
    let masks: Vec<u64> = house.vars.iter().map(|&cell| board.open(cell)).collect();
    let is_useful = |set: &Subset| (0..masks.len()).any(|at| set.items >> at & 1 == 0 && masks[at] & set.union != 0);
    let set = tight_subsets(&masks, size).into_iter().find(is_useful)?;
    let cells: Vec<VarId> = bits(set.items).map(|at| house.vars[at]).collect();

    // The cells may share a second house, as a pair in a row and a box does.
    let mut rules = Vec::new();
    let mut targets = Vec::new();
    for &other in [at].iter().chain(houses.indices_of(cells[0])) {
        let rest = houses.all[other].vars.iter().filter(|cell| !cells.contains(cell) && !targets.contains(*cell));
        let rest: Vec<VarId> = rest.copied().collect();
        let has_target = rest.iter().any(|&cell| board.open(cell) & set.union != 0);
        if has_target && cells.iter().all(|&cell| houses.has(other, cell)) {
            rules.push(houses.all[other].reason);
            targets.extend(rest);
        }
    }
    let values = board.values_of(set.union);
    let mut premises = Vec::new();
    for &cell in &cells {
        position.add_lacking(cell, |value| !values.contains(&value), &mut premises);
    }
    let grounds = Grounds::Pattern(Pattern { shape: Shape::Naked { values, houses: rules.clone() }, cells });
    Some(Deduction { premises, rules, conclusions: board.removals(position, targets, set.union), grounds, cost })
}

pub(super) fn hidden(position: &Position, board: &Board, at: usize, size: usize, cost: f64) -> Option<Deduction> {
    let house = &position.houses.all[at];
    house.full.as_ref()?;
    let mut places = vec![0; board.values.len()];
    for (at, &cell) in house.vars.iter().enumerate() {
        for bit in bits(board.open(cell)) {
            places[bit] |= 1 << at;
        }
    }
    let is_useful = |set: &Subset| bits(set.union).any(|at| board.open(house.vars[at]) & !set.items != 0);
    let set = tight_subsets(&places, size).into_iter().find(is_useful)?;
    let cells: Vec<VarId> = bits(set.union).map(|at| house.vars[at]).collect();

    let values = board.values_of(set.items);
    let mut premises = Vec::new();
    add_confinement(position, house, &values, |cell| cells.contains(&cell), &mut premises);
    let conclusions = board.removals(position, cells.iter().copied(), !set.items);
    let grounds = Grounds::Pattern(Pattern { shape: Shape::Hidden { values, house: house.reason }, cells });
    Some(Deduction { premises, rules: vec![house.reason], conclusions, grounds, cost })
}
