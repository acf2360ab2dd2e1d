//! What a sum of cells, such as a cage, leaves for those of them that are open.

use super::board::{Board, parting};
use super::fillings::{Fillings, Slot};
use crate::analyse::explain::deduction::{Conclusion, Premise, Sum, Term, Ways};
use crate::analyse::explain::position::Position;
use crate::model::VarId;

/// A step lists no more ways to make a total than this.
pub(super) const MOST_SETS: usize = 8;
const MOST_ORDERS: usize = 6;

/// A sum with its placed cells taken out.
pub(super) struct OpenSum<'a> {
    position: &'a Position<'a>,
    board: &'a Board,
    sum: Sum,
    /// For each open cell, the values that it was declared with, less those of the placed cells that it sees.
    widest: Vec<u64>,
    slots: Vec<Slot>,
    pub fillings: Fillings<'a>,
}

impl<'a> OpenSum<'a> {
    /// `None` if no cell is open, or there are too many ways to fill them.
    pub fn new(
        position: &'a Position<'a>,
        board: &'a Board,
        terms: &[Term],
        total: i64,
        by_marks: bool,
    ) -> Option<OpenSum<'a>> {
        let marks = &position.marks;
        let (placed, open): (Vec<Term>, Vec<Term>) = terms.iter().partition(|term| marks.is_placed(term.cell));
        open.first()?;
        let placed: Vec<(Term, i64)> = placed.into_iter().map(|term| (term, marks.left(term.cell).nth(0))).collect();
        let rest = total - placed.iter().map(|(term, value)| term.sign * value).sum::<i64>();

        let mut widest = Vec::new();
        let mut slots = Vec::new();
        for (at, &Term { sign, cell }) in open.iter().enumerate() {
            let sees = |other: &Term| position.houses.shared(cell, other.cell).is_some();
            let taken = board.mask_of(placed.iter().filter(|(other, _)| sees(other)).map(|&(_, value)| value));
            widest.push(board.declared(cell) & !taken);
            let sees = (0..at).filter(|&other| sees(&open[other])).fold(0, |mask, other| mask | 1 << other);
            slots.push(Slot { sign, mask: if by_marks { board.open(cell) } else { widest[at] }, sees });
        }
        let fillings = Fillings::of(&board.values, &slots, rest)?;
        let sum = Sum { open, placed, rest, by_marks, ways: Ways::Many };
        Some(OpenSum { position, board, sum, widest, slots, fillings })
    }

    pub fn open_cells(&self) -> impl Iterator<Item = VarId> {
        self.sum.open.iter().map(|term| term.cell)
    }

    /// For each open cell, the marks that are in no filling.
    pub fn unused(&self) -> Vec<u64> {
        self.open_cells().enumerate().map(|(at, cell)| self.board.open(cell) & !self.fillings.support(at)).collect()
    }

    pub fn is_useful(&self) -> bool {
        self.unused().iter().any(|&mask| mask != 0)
    }

    /// The value of the last open cell, or else all that can be read from some `ways`.
    pub fn conclusions(&self, ways: &Ways) -> Vec<Conclusion> {
        if let [last] = self.sum.open[..] {
            return vec![Conclusion::is(last.cell, last.sign * self.sum.rest)];
        } else if let Ways::Without(unused) = ways {
            return unused.iter().map(|(term, values)| Conclusion::is_not(term.cell, values.clone())).collect();
        }
        let kept = |at| if matches!(ways, Ways::Sets(_)) { self.used() } else { self.fillings.support(at) };
        let removals = |(at, cell)| self.board.removals(self.position, [cell], !kept(at));
        self.open_cells().enumerate().flat_map(removals).collect()
    }

    /// The values that are in some filling.
    fn used(&self) -> u64 {
        (0..self.slots.len()).fold(0, |mask, at| mask | self.fillings.support(at))
    }

    /// The reasons that keep its cells apart.
    pub fn parting(&self) -> Vec<usize> {
        let cells: Vec<VarId> = self.open_cells().chain(self.sum.placed.iter().map(|(term, _)| term.cell)).collect();
        if self.slots.len() == 1 { Vec::new() } else { parting(self.position, &cells) }
    }

    /// The placed cells, and each missing mark that would allow another filling.
    pub fn premises(&self) -> Vec<Premise> {
        let mut premises: Vec<Premise> = self.sum.placed.iter().map(|(term, _)| Premise::Placed(term.cell)).collect();
        let mut slots = self.slots.clone();
        for (at, cell) in self.open_cells().enumerate() {
            let missing = self.widest[at] & !slots[at].mask;
            if missing == 0 {
                continue;
            }
            slots[at].mask |= missing;
            let wider = Fillings::of(&self.board.values, &slots, self.sum.rest);
            let needed = missing & wider.map_or(u64::MAX, |wider| wider.support(at));
            slots[at].mask &= !needed;
            premises.extend(self.board.values_of(needed).into_iter().map(|value| Premise::Lacks(cell, value)));
        }
        premises
    }

    /// The shortest account of its fillings from which the unused marks can be read.
    pub fn ways(&self) -> Ways {
        let unused = self.unused();
        let sets = self.fillings.sets();
        let order_matters = unused.iter().any(|mask| mask & self.used() != 0);
        if !order_matters && sets.len() <= MOST_SETS && self.slots.iter().all(|slot| slot.sign == 1) {
            return Ways::Sets(sets);
        }
        let losing = self.sum.open.iter().zip(unused).filter(|&(_, mask)| mask != 0);
        let without = || Ways::Without(losing.map(|(&term, mask)| (term, self.board.values_of(mask))).collect());
        self.fillings.orders(MOST_ORDERS).map_or_else(without, Ways::Orders)
    }

    pub fn told(&self, ways: Ways) -> Sum {
        Sum { ways, ..self.sum.clone() }
    }
}
