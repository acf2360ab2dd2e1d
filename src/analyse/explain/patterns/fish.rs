//! The X-wing and the swordfish: the places of a value in some full houses, the bases, lie in as many others, the
//! covers, which so have no room for it elsewhere.
//!
//! The bases are disjoint, and so are the covers. Each base crosses each cover in at most one cell.

use super::board::{Board, add_confinement};
use crate::analyse::explain::deduction::{Deduction, Grounds, Pattern, Shape};
use crate::analyse::explain::houses::Houses;
use crate::analyse::explain::position::Position;
use crate::analyse::sorted::sorted;
use crate::model::VarId;

struct Base {
    house: usize,
    places: Vec<VarId>,
}

/// A fish, or the start of one. The covers are indices of houses.
#[derive(Clone, Default)]
struct Fish<'a> {
    bases: Vec<&'a Base>,
    covers: Vec<usize>,
}

fn overlap(houses: &Houses, a: usize, b: usize) -> usize {
    houses.all[a].vars.iter().filter(|&&cell| houses.has(b, cell)).count()
}

impl<'a> Fish<'a> {
    fn is_covered(&self, houses: &Houses, cell: VarId) -> bool {
        self.covers.iter().any(|&cover| houses.has(cover, cell))
    }

    /// A fish that falls into two is two smaller ones, so each further base meets a cover.
    fn admits(&self, houses: &Houses, base: &Base, size: usize) -> bool {
        let uncovered = base.places.iter().filter(|&&cell| !self.is_covered(houses, cell)).count();
        (self.bases.is_empty() || uncovered < base.places.len())
            && self.covers.len() + uncovered <= size
            && self.bases.iter().all(|other| overlap(houses, other.house, base.house) == 0)
            && self.covers.iter().all(|&cover| overlap(houses, cover, base.house) <= 1)
    }

    /// Each way to add a base, with covers for its places.
    fn with(&self, houses: &Houses, base: &'a Base) -> Vec<Fish<'a>> {
        let mut grown = vec![self.clone()];
        grown[0].bases.push(base);
        for &cell in base.places.iter().filter(|&&cell| !self.is_covered(houses, cell)) {
            let mut covered = Vec::new();
            for fish in &grown {
                for &cover in houses.indices_of(cell) {
                    if fish.bases.iter().all(|base| overlap(houses, base.house, cover) <= 1)
                        && fish.covers.iter().all(|&other| overlap(houses, other, cover) == 0)
                    {
                        covered.push(Fish { bases: fish.bases.clone(), covers: [&fish.covers[..], &[cover]].concat() });
                    }
                }
            }
            grown = covered;
        }
        grown
    }

    fn is_useful(&self, houses: &Houses, board: &Board, bit: usize) -> bool {
        let mut places = self.covers.iter().flat_map(|&cover| board.places(&houses.all[cover], bit));
        places.any(|cell| !self.bases.iter().any(|base| base.places.contains(&cell)))
    }
}

pub(super) fn find(position: &Position, board: &Board, bit: usize, size: usize, cost: f64) -> Option<Deduction> {
    let houses = &position.houses;
    let full = board.houses.iter().filter(|&&house| houses.all[house].full.is_some());
    let mut bases: Vec<Base> =
        full.map(|&house| Base { house, places: board.places(&houses.all[house], bit) }).collect();
    bases.retain(|base| (2..=size).contains(&base.places.len()));

    let fish = (0..bases.len()).find_map(|first| {
        let mut school = Fish::default().with(houses, &bases[first]);
        for _ in 1..size {
            let mut grown = Vec::new();
            for fish in &school {
                for base in bases[first + 1..].iter().filter(|base| fish.admits(houses, base, size)) {
                    grown.extend(fish.with(houses, base));
                }
            }
            school = grown;
        }
        school.into_iter().find(|fish| fish.is_useful(houses, board, bit))
    })?;

    let value = board.values[bit];
    let mut premises = Vec::new();
    for base in &fish.bases {
        add_confinement(
            position,
            &houses.all[base.house],
            &[value],
            |cell| fish.is_covered(houses, cell),
            &mut premises,
        );
    }
    let reasons = |lines: Vec<usize>| lines.into_iter().map(|house| houses.all[house].reason).collect::<Vec<_>>();
    let bases = reasons(sorted(fish.bases.iter().map(|base| base.house)));
    let covers = reasons(sorted(fish.covers.iter().copied()));
    let rules = [&bases[..], &covers[..]].concat();
    let cells = sorted(fish.bases.iter().flat_map(|base| &base.places).copied());
    let covered = fish.covers.iter().flat_map(|&cover| houses.all[cover].vars.iter().copied());
    let outside = covered.filter(|&cell| !fish.bases.iter().any(|base| houses.has(base.house, cell)));
    let conclusions = board.removals(position, outside, 1 << bit);
    let grounds = Grounds::Pattern(Pattern { shape: Shape::Fish { value, bases, covers }, cells });
    Some(Deduction { premises, rules, conclusions, grounds, cost })
}
