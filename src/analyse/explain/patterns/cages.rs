//! Cage combinations. A cage is any rule that says that some cells add up to a number.

use indexmap::IndexSet;

use super::board::{Board, add_sight, bits, coordinates};
use super::sums::{MOST_SETS, OpenSum};
use crate::analyse::explain::deduction::{Conclusion, Deduction, Grounds, Pattern, Shape, Term, Ways};
use crate::analyse::explain::position::Position;
use crate::analyse::sorted::sorted;
use crate::model::{Node, VarId};
use crate::plan::{Condition, MODEST};

pub(super) struct Cage {
    pub reason: usize,
    /// In ascending order.
    pub cells: Vec<VarId>,
    pub total: i64,
}

pub(super) fn all(position: &Position) -> Vec<Cage> {
    let mut cages = Vec::new();
    for (at, reason) in position.reasons.iter().enumerate().filter(|(_, reason)| !reason.is_house) {
        let sources: IndexSet<Condition> = reason.facts.iter().map(|&fact| position.plan.facts[fact].source).collect();
        cages.extend(sources.into_iter().filter_map(|source| Cage::of(position, at, source)));
    }
    cages
}

impl Cage {
    /// It is read from the model, since a short sum is lowered to a table. A count of truths is no cage.
    fn of(position: &Position, reason: usize, source: Condition) -> Option<Cage> {
        let model = position.instance.model();
        let Node::Eq(sum, total) = model.node(source.node) else { return None };
        let Node::Sum(terms, constant) = model.node(*sum) else { return None };
        if !source.truth || !terms.iter().all(|(factor, _)| factor.is_one()) {
            return None;
        }
        let cells: Vec<VarId> = terms.iter().map(|&(_, term)| model.var_of(term)).collect::<Option<_>>()?;
        let is_cell = |&var: &VarId| coordinates(position, var).is_some() && position.plan.domain(var).size() > 2;
        let total = i64::try_from(total - constant).ok().filter(|total| (-MODEST..MODEST).contains(total))?;
        let is_cage = (2..=u64::BITS as usize).contains(&cells.len()) && cells.iter().all(is_cell);
        is_cage.then(|| Cage { reason, cells: sorted(cells), total })
    }

    fn open<'a>(&self, position: &'a Position, board: &'a Board, by_marks: bool) -> Option<OpenSum<'a>> {
        let terms: Vec<Term> = self.cells.iter().map(|&cell| Term { sign: 1, cell }).collect();
        OpenSum::new(position, board, &terms, self.total, by_marks)
    }

    /// Crosses out the cage's marks that are in no combination.
    pub fn combination(&self, position: &Position, board: &Board, by_marks: bool, cost: f64) -> Option<Deduction> {
        let open = self.open(position, board, by_marks).filter(OpenSum::is_useful)?;
        let ways = open.ways();
        let conclusions = open.conclusions(&ways);
        let shape = Shape::Cage { cage: self.reason, sum: open.told(ways), needed: None };
        Some(self.deduction(&open, shape, conclusions, cost))
    }

    /// Crosses out a value that is in every combination, in the cells that see all its places.
    pub fn needed_value(&self, position: &Position, board: &Board, cost: f64) -> Option<Deduction> {
        let by_marks = self.open(position, board, true)?;
        let (bit, targets) = bits(by_marks.fillings.needed())
            .map(|bit| (bit, board.seeing(position, &places(&by_marks, bit), bit)))
            .find(|(_, targets)| !targets.is_empty())?;
        let is_enough = |open: &OpenSum| {
            open.fillings.needed() >> bit & 1 == 1 && board.seeing(position, &places(open, bit), bit) == targets
        };
        let open = self.open(position, board, false).filter(is_enough).unwrap_or(by_marks);

        let places = places(&open, bit);
        let sets = open.fillings.sets();
        let sum = open.told(if sets.len() <= MOST_SETS { Ways::Sets(sets) } else { Ways::Many });
        let shape = Shape::Cage { cage: self.reason, sum, needed: Some((board.values[bit], places.clone())) };
        let mut deduction =
            self.deduction(&open, shape, board.removals(position, targets.iter().copied(), 1 << bit), cost);
        add_sight(position, &targets, &places, &mut deduction.rules);
        Some(deduction)
    }

    fn deduction(&self, open: &OpenSum, shape: Shape, conclusions: Vec<Conclusion>, cost: f64) -> Deduction {
        let mut rules = vec![self.reason];
        rules.extend(open.parting().into_iter().filter(|&reason| reason != self.reason));
        let grounds = Grounds::Pattern(Pattern { shape, cells: self.cells.clone() });
        Deduction { premises: open.premises(), rules, conclusions, grounds, cost }
    }
}

/// The cells to which some combination gives a value.
fn places(open: &OpenSum, bit: usize) -> Vec<VarId> {
    let cells = open.open_cells().enumerate();
    cells.filter(|&(at, _)| open.fillings.support(at) >> bit & 1 == 1).map(|(_, cell)| cell).collect()
}
