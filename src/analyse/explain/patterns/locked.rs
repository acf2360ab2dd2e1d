//! Pointing and claiming: a value is crossed out of the cells that see all its places in a full house.

use super::board::{Board, add_confinement, add_sight, bits, direction};
use crate::analyse::explain::deduction::{Deduction, Grounds, Pattern, Shape};
use crate::analyse::explain::position::Position;
use crate::model::VarId;

pub(super) fn find(position: &Position, board: &Board, at: usize, cost: f64) -> Option<Deduction> {
    let houses = &position.houses;
    let house = &houses.all[at];
    house.full.as_ref()?;
    let open = house.vars.iter().fold(0, |mask, &cell| mask | board.open(cell));
    let (bit, places, mut targets) = bits(open).find_map(|bit| {
        let places = board.places(house, bit);
        let targets = board.seeing(position, &places, bit);
        (!targets.is_empty()).then_some((bit, places, targets))
    })?;

    let is_cover = |&other: &usize| {
        places.iter().all(|&cell| houses.has(other, cell)) && targets.iter().any(|&cell| houses.has(other, cell))
    };
    let cover = houses.indices_of(places[0]).iter().copied().find(is_cover);
    let mut rules = vec![house.reason];
    if let Some(cover) = cover {
        targets = houses.all[cover].vars.iter().copied().filter(|&cell| !houses.has(at, cell)).collect();
        rules.push(houses.all[cover].reason);
    } else {
        add_sight(position, &targets, &places, &mut rules);
    }
    let value = board.values[bit];
    let allowed = |cell: VarId| cover.map_or(places.contains(&cell), |cover| houses.has(cover, cell));
    let mut premises = Vec::new();
    add_confinement(position, house, &[value], allowed, &mut premises);

    let cover = cover.map(|cover| &houses.all[cover]);
    let is_claiming =
        direction(position, house).is_some() && cover.is_some_and(|cover| direction(position, cover).is_none());
    let shape = Shape::Locked { value, house: house.reason, cover: cover.map(|cover| cover.reason), is_claiming };
    let grounds = Grounds::Pattern(Pattern { shape, cells: places });
    Some(Deduction { premises, rules, conclusions: board.removals(position, targets, 1 << bit), grounds, cost })
}
