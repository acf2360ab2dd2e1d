//! The patterns that solvers know by name, found from the shape of houses and sums alone.
//!
//! They are looked for only when no single is left. A pattern needs certain marks to be gone and is of use only while
//! others remain, so a place that had none can gain one only when its own marks change.

mod board;
mod cages;
mod fillings;
mod fish;
mod innies;
mod locked;
mod sets;
mod sums;
mod wings;

use super::deduction::Deduction;
use super::position::Position;
use super::rating;
use board::Board;
use cages::Cage;
use innies::Equation;

/// Those with a number have that many cells or lines.
#[derive(Clone, Copy)]
enum Kind {
    CageByTotal,
    CageByMarks,
    NeededInCage,
    Locked,
    Naked(usize),
    Hidden(usize),
    Fish(usize),
    Wing(usize),
}

/// One kind of pattern, and how far the search for it has got.
struct Search {
    kind: Kind,
    cost: f64,
    /// For each cage, house or value, the time at which it was last seen to have none.
    barren_at: Vec<Option<usize>>,
}

pub(super) struct Patterns {
    board: Board,
    cages: Vec<Cage>,
    in_cages: Vec<Search>,
    /// The cheapest first.
    in_houses: Vec<Search>,
    /// Made when they are first wanted.
    equations: Option<Vec<Equation>>,
}

impl Patterns {
    pub fn new(position: &Position) -> Patterns {
        let mut cages = cages::all(position);
        let board = Board::new(position, cages.iter().map(|cage| &cage.cells[..]));
        cages.retain(|cage| cage.cells.iter().all(|&cell| board.has(cell)));

        let search = |(kind, cost)| Search { kind, cost, barren_at: Vec::new() };
        let in_cages = [(Kind::CageByTotal, rating::CAGE_BY_TOTAL), (Kind::CageByMarks, rating::CAGE_BY_MARKS)];
        let mut in_houses = vec![
            (Kind::Locked, rating::LOCKED),
            (Kind::NeededInCage, rating::NEEDED_IN_CAGE),
            (Kind::Wing(2), rating::XY_WING),
            (Kind::Wing(3), rating::XYZ_WING),
        ];
        in_houses.extend((2..).map(Kind::Naked).zip(rating::NAKED_SET));
        in_houses.extend((2..).map(Kind::Hidden).zip(rating::HIDDEN_SET));
        in_houses.extend((2..).map(Kind::Fish).zip(rating::FISH));
        in_houses.sort_by(|a, b| a.1.total_cmp(&b.1));
        Patterns {
            board,
            cages,
            in_cages: in_cages.into_iter().map(search).collect(),
            in_houses: in_houses.into_iter().map(search).collect(),
            equations: None,
        }
    }

    /// What one cage leaves for its own cells.
    pub fn in_cages(&mut self, position: &Position) -> Option<Deduction> {
        self.board.update(position);
        self.in_cages.iter_mut().find_map(|search| search.run(position, &self.board, &self.cages))
    }

    /// The cheapest of all other patterns.
    pub fn in_houses(&mut self, position: &Position) -> Option<Deduction> {
        self.board.update(position);
        let Patterns { board, cages, in_houses, equations, .. } = self;
        let equations = equations.get_or_insert_with(|| innies::equations(position, board, cages));
        let mut due = innies::due(position, board, equations).into_iter().peekable();
        for search in in_houses {
            while let Some((cost, equation)) = due.next_if(|(cost, _)| *cost < search.cost) {
                if let Some(found) = equation.deduce(position, board, cages, cost) {
                    return Some(found);
                }
            }
            if let Some(found) = search.run(position, board, cages) {
                return Some(found);
            }
        }
        due.find_map(|(cost, equation)| equation.deduce(position, board, cages, cost))
    }
}

impl Search {
    fn run(&mut self, position: &Position, board: &Board, cages: &[Cage]) -> Option<Deduction> {
        let Search { kind, cost, .. } = *self;
        let count = match kind {
            Kind::CageByTotal | Kind::CageByMarks | Kind::NeededInCage => cages.len(),
            Kind::Locked | Kind::Naked(_) | Kind::Hidden(_) => board.houses.len(),
            Kind::Fish(_) => board.values.len(),
            Kind::Wing(_) => 1,
        };
        let marks = &position.marks;
        let has_changed = |at: usize, since: usize| match kind {
            Kind::CageByTotal => {
                cages[at].cells.iter().any(|&cell| marks.is_placed(cell) && marks.has_changed(cell, since))
            }
            Kind::CageByMarks | Kind::NeededInCage => {
                cages[at].cells.iter().any(|&cell| marks.has_changed(cell, since))
            }
            Kind::Locked | Kind::Naked(_) | Kind::Hidden(_) => board.house_changed_at[board.houses[at]] > since,
            Kind::Fish(_) => board.value_changed_at[at] > since,
            Kind::Wing(_) => marks.clock() > since,
        };
        self.barren_at.resize(count, None);
        for (at, barren_at) in self.barren_at.iter_mut().enumerate() {
            if barren_at.is_some_and(|since| !has_changed(at, since)) {
                continue;
            }
            let found = match kind {
                Kind::CageByTotal => cages[at].combination(position, board, false, cost),
                Kind::CageByMarks => cages[at].combination(position, board, true, cost),
                Kind::NeededInCage => cages[at].needed_value(position, board, cost),
                Kind::Locked => locked::find(position, board, board.houses[at], cost),
                Kind::Naked(size) => sets::naked(position, board, board.houses[at], size, cost),
                Kind::Hidden(size) => sets::hidden(position, board, board.houses[at], size, cost),
                Kind::Fish(size) => fish::find(position, board, at, size, cost),
                Kind::Wing(size) => wings::find(position, board, size, cost),
            };
            if found.is_some() {
                return found;
            }
            *barren_at = Some(marks.clock());
        }
        None
    }
}
