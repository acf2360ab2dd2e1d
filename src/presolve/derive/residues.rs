//! Counts across a narrow place in an exact cover whose pieces all have a multiple of one size.
//!
//! The pieces that lie wholly on one side cover a multiple of that size. So those that cross must make up what is
//! left of that side, modulo the size: a pentomino that walls off 12 cells is wrong at once, where a solver would try
//! to fill them. The crossing pieces fall into a few groups of which at most one holds, and a table for each group
//! adds its share to the remainder so far.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::context::Context;
use crate::model::{Domain, VarId, number};
use crate::plan::{Condition, Fact, FactKind, Helper, Linear, Part, Plan, Role, Table};

/// A solver learns a parity by itself, and a table for a larger size says little.
const SIZES: std::ops::RangeInclusive<i64> = 3..=8;
const LEAST_CELLS: usize = 20;
/// Choosing each next cell looks at every piece of every cell.
const MOST_STEPS: usize = 20_000_000;

/// Cells that are each covered by exactly one piece. A piece is a position in `pieces`.
struct Cover {
    source: Condition,
    pieces: IndexSet<VarId, FxBuildHasher>,
    pieces_of_cell: Vec<Vec<usize>>,
    sizes: Vec<i64>,
}

/// Some of the cells, and the pieces that lie partly in them.
struct Cut {
    cells: i64,
    /// Groups that each share a cell. Each piece comes with how many of the cells it covers.
    groups: Vec<Vec<(i64, VarId)>>,
}

pub(super) fn run(Context { model, tuning, .. }: &Context, plan: &mut Plan) {
    // The cells of one cover come from one statement.
    let mut statements: IndexMap<_, Vec<&Fact>, FxBuildHasher> = IndexMap::default();
    for fact in plan.facts.iter().filter(|fact| is_exactly_one(plan, fact)) {
        statements.entry(model.constraints[fact.source.constraint].origin.span).or_default().push(fact);
    }
    let covers: Vec<Cover> =
        statements.values().filter(|facts| facts.len() >= LEAST_CELLS).map(|facts| Cover::new(facts)).collect();
    for cover in covers {
        let size =
            number::clamped(&cover.sizes.iter().fold(0.into(), |common, &size| number::gcd(&common, &size.into())));
        let steps = cover.pieces_of_cell.len() * cover.sizes.iter().sum::<i64>() as usize;
        if SIZES.contains(&size) && steps <= MOST_STEPS {
            for cut in cover.narrow_cuts(tuning.most_crossing_groups) {
                require_remainder(plan, cut, size, cover.source);
            }
        }
    }
}

fn is_exactly_one(plan: &Plan, fact: &Fact) -> bool {
    let FactKind::Linear(sum) = &fact.kind else { return false };
    let is_piece = |&(factor, var): &(i64, VarId)| factor == 1 && plan.domain(var).ends() == (0, 1);
    fact.part == Part::Whole && (sum.low, sum.high) == (1, 1) && sum.terms.iter().all(is_piece)
}

impl Cover {
    fn new(cells: &[&Fact]) -> Cover {
        let mut cover = Cover {
            source: cells[0].source,
            pieces: IndexSet::default(),
            pieces_of_cell: Vec::new(),
            sizes: Vec::new(),
        };
        for cell in cells {
            let pieces: Vec<usize> = cell.kind.vars().into_iter().map(|var| cover.pieces.insert_full(var).0).collect();
            cover.sizes.resize(cover.pieces.len(), 0);
            for &piece in &pieces {
                cover.sizes[piece] += 1;
            }
            cover.pieces_of_cell.push(pieces);
        }
        cover
    }

    /// Grows one side, always by the cell that leaves the fewest pieces crossing, and cuts where that number turns up.
    fn narrow_cuts(&self, most_groups: usize) -> Vec<Cut> {
        let mut outside: Vec<&Vec<usize>> = self.pieces_of_cell.iter().collect();
        let mut inside = vec![0; self.pieces.len()];
        let mut cuts = Vec::new();
        let mut was_falling = false;
        while !outside.is_empty() {
            let change =
                |piece: usize| i64::from(inside[piece] == 0) - i64::from(inside[piece] + 1 == self.sizes[piece]);
            let changes = outside.iter().map(|pieces| pieces.iter().map(|&piece| change(piece)).sum::<i64>());
            let (least_change, next) = changes.zip(0..).min().expect("some cell is outside");
            if was_falling && least_change > 0 {
                let cells = (self.pieces_of_cell.len() - outside.len()) as i64;
                cuts.extend(self.crossing_groups(&inside, most_groups).map(|groups| Cut { cells, groups }));
            }
            was_falling = least_change <= 0;
            for &piece in outside.remove(next) {
                inside[piece] += 1;
            }
        }
        cuts
    }

    /// `inside` is how many cells of each piece lie on the one side. `None` if it takes too many groups.
    fn crossing_groups(&self, inside: &[i64], most: usize) -> Option<Vec<Vec<(i64, VarId)>>> {
        let mut is_left: Vec<bool> =
            inside.iter().zip(&self.sizes).map(|(&part, &size)| 0 < part && part < size).collect();
        let mut groups = Vec::new();
        while is_left.contains(&true) {
            if groups.len() == most {
                return None;
            }
            let left_of = |pieces: &Vec<usize>| Vec::from_iter(pieces.iter().copied().filter(|&piece| is_left[piece]));
            let largest = self.pieces_of_cell.iter().map(left_of).min_by_key(|group| Reverse(group.len()))?;
            for &piece in &largest {
                is_left[piece] = false;
            }
            groups.push(largest.into_iter().map(|piece| (inside[piece], self.pieces[piece])).collect());
        }
        Some(groups)
    }
}

fn require_remainder(plan: &mut Plan, cut: Cut, size: i64, source: Condition) {
    let any_remainder = Domain::Range(0, size - 1);
    let mut so_far = plan.add_helper(Domain::Range(0, 0), Helper::Derived("a remainder"));
    for group in cut.groups {
        let share = plan.add_helper(any_remainder.clone(), Helper::Derived("what a crossing piece covers"));
        let terms = group.into_iter().map(|(cells, piece)| (cells % size, piece)).filter(|&(cells, _)| cells != 0);
        plan.add(
            FactKind::Linear(Linear::equation(terms.chain([(-1, share)]).collect(), 0)),
            source,
            Part::Derived("a count"),
        );

        let with_share = plan.add_helper(any_remainder.clone(), Helper::Derived("a remainder"));
        let mut cells = Vec::new();
        for before in plan.domain(so_far).values() {
            cells.extend(any_remainder.values().flat_map(|own| [before, own, (before + own) % size]));
        }
        plan.add(
            FactKind::Table(Table::new([so_far, share, with_share], cells, Role::Relation)),
            source,
            Part::Definition,
        );
        so_far = with_share;
    }
    plan.add(FactKind::Linear(Linear::equation(vec![(1, so_far)], cut.cells % size)), source, Part::Derived("a count"));
}
