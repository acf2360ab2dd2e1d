//! The pencil marks as masks, with a bit for each of at most 64 values, and the cells that see each other.

use crate::analyse::explain::deduction::{Conclusion, Premise};
use crate::analyse::explain::houses::House;
use crate::analyse::explain::position::Position;
use crate::analyse::sorted::sorted;
use crate::model::{Domain, VarId};
use crate::plan::{self, MODEST};

const MOST_VALUES: usize = u64::BITS as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Row,
    Column,
}

pub(super) struct Board {
    /// The value of each bit, in ascending order.
    pub values: Vec<i64>,
    /// The indices of the houses whose cells all have masks. Boxes come before lines, as they do to the eye.
    pub houses: Vec<usize>,
    /// For each of the position's houses, by the clock of the marks.
    pub house_changed_at: Vec<usize>,
    pub value_changed_at: Vec<usize>,
    /// For each variable, the values that it was declared with. 0 if some have no bit.
    declared: Vec<u64>,
    /// For each variable, its marks. 0 once it is placed.
    open: Vec<u64>,
    /// How much of the log of the marks has been read.
    read: usize,
}

/// The indices of a mask's bits, in ascending order.
pub(super) fn bits(mask: u64) -> impl Iterator<Item = usize> {
    plan::bits(mask).map(|bit| bit as usize)
}

/// The row and column of a cell of a grid, or of an entry of a table.
pub(super) fn coordinates(position: &Position, var: VarId) -> Option<(i64, i64)> {
    let entry = &position.subjects.get(var)?.entry;
    match (entry.point(), &entry.unknown.axes[..]) {
        (Some(point), _) => Some((point.y.into(), point.x.into())),
        (None, [_, columns]) => Some(((entry.at / columns.keys.len()) as i64, (entry.at % columns.keys.len()) as i64)),
        _ => None,
    }
}

/// `None` for a house that is not straight.
pub(super) fn direction(position: &Position, house: &House) -> Option<Direction> {
    let cells: Vec<(i64, i64)> = house.vars.iter().map(|&var| coordinates(position, var)).collect::<Option<_>>()?;
    if cells.iter().all(|cell| cell.0 == cells[0].0) {
        Some(Direction::Row)
    } else {
        cells.iter().all(|cell| cell.1 == cells[0].1).then_some(Direction::Column)
    }
}

/// A few houses, by their reasons, in which all those of some cells meet that see each other.
pub(super) fn parting(position: &Position, cells: &[VarId]) -> Vec<usize> {
    // Of two that hold the same cells, the smaller is the cage's own.
    let size = |house: &House| house.vars.len();
    let is_open = |cell: VarId| !position.marks.is_placed(cell);
    position.houses.parting(cells, &size, &is_open).into_iter().map(|house| house.reason).collect()
}

/// Adds the reasons by which each target sees each of some cells.
pub(super) fn add_sight(position: &Position, targets: &[VarId], cells: &[VarId], rules: &mut Vec<usize>) {
    for &target in targets {
        for &cell in cells {
            let shared =
                || position.houses.indices_of(cell).iter().filter(|&&house| position.houses.has(house, target));
            let reasons = || shared().map(|&house| position.houses.all[house].reason);
            if !reasons().any(|reason| rules.contains(&reason)) {
                rules.extend(reasons().next());
            }
        }
    }
}

/// Adds that a full house has no place for some values in the cells that are not `allowed` them.
pub(super) fn add_confinement(
    position: &Position,
    house: &House,
    values: &[i64],
    allowed: impl Fn(VarId) -> bool,
    premises: &mut Vec<Premise>,
) {
    for &cell in house.vars.iter().filter(|&&cell| !allowed(cell)) {
        position.add_lacking(cell, |value| values.contains(&value), premises);
    }
    position.add_fullness(house, premises);
}

impl Board {
    /// The houses and cages get bits for their values for as long as there are any.
    pub fn new<'c>(position: &'c Position, cages: impl Iterator<Item = &'c [VarId]>) -> Board {
        let has_few_values = |&var: &VarId| {
            let domain = position.plan.domain(var);
            let (low, high) = domain.ends();
            position.marks.is_listed(var) && domain.size() <= MOST_VALUES as u64 && -MODEST < low && high < MODEST
        };
        let all = &position.houses.all;
        let mut values: Vec<i64> = Vec::new();
        let mut cells = Vec::new();
        for group in all.iter().map(|house| &house.vars[..]).chain(cages) {
            if group.len() > MOST_VALUES || !group.iter().all(has_few_values) {
                continue;
            }
            let mut domains: Vec<&Domain> = group.iter().map(|&var| position.plan.domain(var)).collect();
            domains.dedup();
            let more = sorted(domains.into_iter().flat_map(Domain::values).chain(values.iter().copied()));
            if more.len() <= MOST_VALUES {
                values = more;
                cells.extend_from_slice(group);
            }
        }

        let count = position.plan.domains.len();
        let mut board = Board {
            houses: Vec::new(),
            house_changed_at: vec![0; all.len()],
            value_changed_at: vec![0; values.len()],
            values,
            declared: vec![0; count],
            open: vec![0; count],
            read: position.marks.log().len(),
        };
        for cell in sorted(cells) {
            board.declared[cell.index()] = board.mask_of(position.plan.domain(cell).values());
            if !position.marks.is_placed(cell) {
                board.open[cell.index()] = board.mask_of(position.marks.left(cell).values());
            }
        }
        let has_masks = |house: &House| house.vars.len() <= MOST_VALUES && house.vars.iter().all(|&var| board.has(var));
        let mut houses: Vec<usize> = (0..all.len()).filter(|&house| has_masks(&all[house])).collect();
        houses.sort_by_cached_key(|&house| direction(position, &all[house]).is_some());
        board.houses = houses;
        board
    }

    /// Catches up with the marks.
    pub fn update(&mut self, position: &Position) {
        let marks = &position.marks;
        for &premise in &marks.log()[self.read..] {
            let var = premise.var();
            let lost = match premise {
                Premise::Lacks(_, value) => self.open(var) & self.mask_of([value]),
                Premise::Placed(_) => self.open(var),
            };
            self.open[var.index()] &= !lost;
            for bit in bits(lost) {
                self.value_changed_at[bit] = marks.clock();
            }
            for &house in position.houses.indices_of(var) {
                self.house_changed_at[house] = marks.clock();
            }
        }
        self.read = marks.log().len();
    }

    pub fn has(&self, var: VarId) -> bool {
        self.declared(var) != 0
    }

    pub fn declared(&self, var: VarId) -> u64 {
        self.declared[var.index()]
    }

    pub fn open(&self, var: VarId) -> u64 {
        self.open[var.index()]
    }

    /// Leaves out the values that have no bit.
    pub fn mask_of(&self, values: impl IntoIterator<Item = i64>) -> u64 {
        values
            .into_iter()
            .filter_map(|value| self.values.binary_search(&value).ok())
            .fold(0, |mask, bit| mask | 1 << bit)
    }

    pub fn values_of(&self, mask: u64) -> Vec<i64> {
        bits(mask).map(|bit| self.values[bit]).collect()
    }

    /// The open cells of a house that have a mark.
    pub fn places(&self, house: &House, bit: usize) -> Vec<VarId> {
        house.vars.iter().copied().filter(|&cell| self.open(cell) >> bit & 1 == 1).collect()
    }

    /// The open cells with a mark that see all of some others.
    pub fn seeing(&self, position: &Position, cells: &[VarId], bit: usize) -> Vec<VarId> {
        let mut seeing = sorted(position.houses.of(cells[0]).flat_map(|house| self.places(house, bit)));
        seeing.retain(|&target| cells.iter().all(|&cell| position.houses.shared(target, cell).is_some()));
        seeing
    }

    /// Crosses out some values in some cells.
    ///
    /// A deduction is told only if a later one needs it, so the reader may still have marks that the solver has lost.
    /// Those are crossed out too, unless they have been struck out without a step.
    pub fn removals(&self, position: &Position, cells: impl IntoIterator<Item = VarId>, mask: u64) -> Vec<Conclusion> {
        let marks = &position.marks;
        let mut removals = Vec::new();
        for cell in sorted(cells.into_iter().filter(|&cell| self.open(cell) != 0)) {
            let seen = position.houses.of(cell).flat_map(|house| house.vars.iter().copied());
            let placed = seen.filter(|&other| marks.is_placed(other)).map(|other| marks.left(other).nth(0));
            let struck = self.mask_of(placed.chain(marks.strikes(cell).iter().map(|strike| strike.value)));
            let lost = self.declared(cell) & mask & !struck;
            if lost != 0 {
                removals.push(Conclusion::is_not(cell, self.values_of(lost)));
            }
        }
        removals
    }
}
