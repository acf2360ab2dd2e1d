//! Innies and outies. Full houses have a known total, so taking cages away from them gives the sum of the cells that
//! are left inside, less those of the cages that stick out.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};

use super::board::{Board, direction};
use super::cages::Cage;
use super::sums::OpenSum;
use crate::analyse::explain::deduction::{Deduction, Grounds, Innies, Pattern, Shape, TakenCage, Term};
use crate::analyse::explain::position::Position;
use crate::analyse::explain::rating;
use crate::analyse::sorted::sorted;
use crate::model::VarId;

const MOST_HOUSES: usize = 4;
const MOST_OPEN_CELLS: usize = 4;
/// With the placed ones.
const MOST_CELLS: usize = 12;
/// A killer of nine digits has some hundreds of regions. Past this, larger ones are not tried.
const MOST_REGIONS: usize = 2000;

/// Some houses less some cages, both by their indices.
pub(super) struct Equation {
    houses: Vec<usize>,
    cages: Vec<usize>,
    /// The innies less the outies, or the other way round if that reads better.
    terms: Vec<Term>,
    total: i64,
    /// The time at which it was last seen to give nothing.
    barren_at: Option<usize>,
}

/// How much of a cage must lie in a region, for it to be taken away.
#[derive(Clone, Copy)]
enum Share {
    All,
    Most,
    Any,
}

fn total_of(position: &Position, houses: &[usize]) -> i64 {
    houses.iter().flat_map(|&house| position.houses.all[house].full.iter().flatten()).sum()
}

/// The unions of a few disjoint full houses of like shape that cages join, the smallest first.
fn regions(position: &Position, board: &Board, cages: &[Cage]) -> IndexSet<Vec<usize>> {
    let houses = &position.houses;
    let full = board.houses.iter().filter(|&&house| houses.all[house].full.is_some());
    let shapes: BTreeMap<usize, _> =
        full.map(|&house| (house, (direction(position, &houses.all[house]), houses.all[house].vars.len()))).collect();
    let mut joined = BTreeMap::<usize, BTreeSet<usize>>::new();
    for cage in cages {
        let mut met = sorted(cage.cells.iter().flat_map(|&cell| houses.indices_of(cell)).copied());
        met.retain(|house| shapes.contains_key(house));
        for house in &met {
            joined.entry(*house).or_default().extend(met.iter().filter(|other| shapes[other] == shapes[house]));
        }
    }

    let is_apart = |a: usize, b: usize| !houses.all[a].vars.iter().any(|&cell| houses.has(b, cell));
    let mut regions: IndexSet<Vec<usize>> = joined.keys().map(|&house| vec![house]).collect();
    let mut next = 0;
    while let Some(region) = regions.get_index(next).cloned() {
        if region.len() == MOST_HOUSES || regions.len() >= MOST_REGIONS {
            break;
        }
        for other in sorted(region.iter().flat_map(|house| &joined[house]).copied()) {
            if region.iter().all(|&house| is_apart(house, other)) {
                regions.insert(sorted(region.iter().copied().chain([other])));
            }
        }
        next += 1;
    }
    regions
}

/// Each by the fewest houses that give it.
pub(super) fn equations(position: &Position, board: &Board, cages: &[Cage]) -> Vec<Equation> {
    if cages.is_empty() {
        return Vec::new();
    }
    let mut cages_of = vec![Vec::new(); position.plan.domains.len()];
    for (at, cage) in cages.iter().enumerate() {
        for cell in &cage.cells {
            cages_of[cell.index()].push(at);
        }
    }
    let mut equations = IndexMap::new();
    for region in regions(position, board, cages) {
        let cells = sorted(region.iter().flat_map(|&house| position.houses.all[house].vars.iter().copied()));
        let outside = |cage: usize| cages[cage].cells.iter().filter(|cell| cells.binary_search(cell).is_err()).count();
        let met = sorted(cells.iter().flat_map(|cell| &cages_of[cell.index()]).copied());
        let met = sorted(met.into_iter().map(|cage| (outside(cage), cage)));
        for share in [Share::All, Share::Most, Share::Any] {
            let has_share = |&&(outside, cage): &&(usize, usize)| match share {
                Share::All => outside == 0,
                Share::Most => 2 * outside < cages[cage].cells.len(),
                Share::Any => true,
            };
            let offered = met.iter().filter(has_share).map(|&(_, cage)| cage);
            if let Some(equation) = Equation::of(position, &region, &cells, cages, offered) {
                equations.entry(equation.terms.clone()).or_insert(equation);
            }
        }
    }
    equations.into_values().collect()
}

/// Those with few open cells that may give something new, each with its cost, the cheapest first.
pub(super) fn due<'e>(
    position: &Position,
    board: &Board,
    equations: &'e mut [Equation],
) -> Vec<(f64, &'e mut Equation)> {
    let mut due = Vec::new();
    for equation in equations {
        let cells = || equation.terms.iter().map(|term| term.cell);
        let open = cells().filter(|&cell| board.open(cell) != 0).count();
        let has_changed = |since| cells().any(|cell| position.marks.has_changed(cell, since));
        if (1..=MOST_OPEN_CELLS).contains(&open) && equation.barren_at.is_none_or(has_changed) {
            due.push((rating::innies(equation.houses.len(), open), equation));
        }
    }
    due.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.terms.len().cmp(&b.1.terms.len())));
    due
}

impl Equation {
    /// Takes away each offered cage that overlaps none before it. `cells` are those of the houses, in ascending order.
    fn of(
        position: &Position,
        houses: &[usize],
        cells: &[VarId],
        cages: &[Cage],
        offered: impl Iterator<Item = usize>,
    ) -> Option<Equation> {
        let mut caged = BTreeSet::<VarId>::new();
        let mut taken = Vec::new();
        for cage in offered {
            if !cages[cage].cells.iter().any(|cell| caged.contains(cell)) {
                caged.extend(&cages[cage].cells);
                taken.push(cage);
            }
        }
        let mut added: Vec<VarId> = cells.iter().copied().filter(|cell| !caged.contains(cell)).collect();
        let mut subtracted: Vec<VarId> = caged.into_iter().filter(|cell| cells.binary_search(cell).is_err()).collect();
        let mut total = total_of(position, houses) - taken.iter().map(|&cage| cages[cage].total).sum::<i64>();
        if added.is_empty() || (total < 0 && !subtracted.is_empty()) {
            std::mem::swap(&mut added, &mut subtracted);
            total = -total;
        }
        let mut terms: Vec<Term> = added.into_iter().map(|cell| Term { sign: 1, cell }).collect();
        terms.extend(subtracted.into_iter().map(|cell| Term { sign: -1, cell }));
        if taken.is_empty() || !(1..=MOST_CELLS).contains(&terms.len()) {
            return None;
        }
        taken.sort_by_key(|&cage| cages[cage].cells[0]);
        Some(Equation { houses: houses.to_vec(), cages: taken, terms, total, barren_at: None })
    }

    pub fn deduce(&mut self, position: &Position, board: &Board, cages: &[Cage], cost: f64) -> Option<Deduction> {
        let open = |by_marks| OpenSum::new(position, board, &self.terms, self.total, by_marks);
        let Some(by_marks) = open(true).filter(OpenSum::is_useful) else {
            self.barren_at = Some(position.marks.clock());
            return None;
        };
        let open = open(false).filter(|open| open.unused() == by_marks.unused()).unwrap_or(by_marks);
        let ways = open.ways();
        let conclusions = open.conclusions(&ways);

        let mut premises = open.premises();
        let mut houses = Vec::new();
        for house in self.houses.iter().map(|&house| &position.houses.all[house]) {
            position.add_fullness(house, &mut premises);
            houses.push(house.reason);
        }
        let taken = self.cages.iter().map(|&cage| {
            let Cage { reason, ref cells, total } = cages[cage];
            let is_alone = cages.iter().filter(|other| other.cells.contains(&cells[0])).count() == 1;
            TakenCage { reason, corner: is_alone.then_some(cells[0]), total }
        });
        let cages: Vec<TakenCage> = taken.collect();
        let rules = houses.iter().copied().chain(cages.iter().map(|cage| cage.reason)).chain(open.parting());
        let rules = rules.collect::<IndexSet<usize>>().into_iter().collect();
        let innies = Innies {
            houses,
            total_of_houses: total_of(position, &self.houses),
            cages,
            terms: self.terms.clone(),
            total: self.total,
            sum: open.told(ways),
        };
        let cells = self.terms.iter().map(|term| term.cell).collect();
        let grounds = Grounds::Pattern(Pattern { shape: Shape::Innies(innies), cells });
        Some(Deduction { premises, rules, conclusions, grounds, cost })
    }
}
