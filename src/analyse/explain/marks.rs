//! A solver's pencil marks, and the singles that can be read off them.
//!
//! A value is struck out without a step of its own when a rule on one unknown forbids it, or when it has been
//! placed elsewhere in a house. Each strike remembers its reason, for the steps that come to rest on it.

use super::reason::Reason;
use crate::model::{Domain, VarId};
use crate::plan::{FactKind, Plan};

/// An unknown with more values than this gets no pencil marks.
pub(super) const MOST_MARKS: u64 = 100;

/// Unknowns that must all differ.
struct House<'a> {
    vars: &'a [VarId],
    reason: usize,
    /// Its values, if each of them must be used.
    full: Option<&'a Domain>,
}

#[derive(Clone)]
struct Cell {
    /// What the givens and the steps so far have left.
    stated: Domain,
    /// The same, less the strikes.
    left: Domain,
    /// Values of `stated`, each with its reason.
    strikes: Vec<(i64, usize)>,
    houses: Vec<usize>,
    changed_at: usize,
}

pub(super) struct Marks<'a> {
    /// For each variable of the plan. Helpers and carries have none, so nothing is remembered about them.
    cells: Vec<Option<Cell>>,
    houses: Vec<House<'a>>,
    /// Goes up with each change.
    pub clock: usize,
}

/// A value that has only one place left in a house.
pub(super) struct Hidden {
    pub var: VarId,
    pub value: i64,
    pub house: usize,
    /// The reasons that keep it out of the other places.
    pub strikes: Vec<usize>,
}

impl<'a> Marks<'a> {
    pub fn new(plan: &'a Plan, reasons: &[Reason], named: impl Iterator<Item = VarId>) -> Marks<'a> {
        let mut marks = Marks { cells: vec![None; plan.domains.len()], houses: Vec::new(), clock: 0 };
        for var in named {
            let (stated, left) = (plan.domains[var.index()].clone(), plan.domains[var.index()].clone());
            marks.cells[var.index()] =
                Some(Cell { stated, left, strikes: Vec::new(), houses: Vec::new(), changed_at: 0 });
        }
        let facts =
            reasons.iter().enumerate().flat_map(|(at, reason)| reason.facts.iter().map(move |&fact| (at, fact)));
        for (reason, fact) in facts {
            match &plan.facts[fact].kind {
                FactKind::Distinct(vars) => marks.add_house(plan, vars, reason),
                FactKind::Table(table) if let [var] = table.vars[..] => {
                    let forbidden = plan.domains[var.index()].values().filter(|value| !table.cells.contains(value));
                    forbidden.for_each(|value| marks.strike(var, value, reason));
                }
                _ => {}
            }
        }
        marks
    }

    fn add_house(&mut self, plan: &'a Plan, vars: &'a [VarId], reason: usize) {
        let is_full = |&domain: &&Domain| {
            let has_all = |var: &VarId| self.stated(*var) == Some(domain);
            domain.size() == vars.len() as u64 && domain.size() <= MOST_MARKS && vars.iter().all(has_all)
        };
        let full = vars.first().map(|var| &plan.domains[var.index()]).filter(is_full);
        for var in vars {
            self.cells[var.index()].iter_mut().for_each(|cell| cell.houses.push(self.houses.len()));
        }
        self.houses.push(House { vars, reason, full });
    }

    fn cell(&self, var: VarId) -> Option<&Cell> {
        self.cells[var.index()].as_ref()
    }

    pub fn stated(&self, var: VarId) -> Option<&Domain> {
        self.cell(var).map(|cell| &cell.stated)
    }

    pub fn left(&self, var: VarId) -> Option<&Domain> {
        self.cell(var).map(|cell| &cell.left)
    }

    pub fn is_placed(&self, var: VarId) -> bool {
        self.stated(var).is_some_and(|stated| stated.size() == 1)
    }

    pub fn strikes(&self, var: VarId) -> &[(i64, usize)] {
        self.cell(var).map_or(&[], |cell| &cell.strikes)
    }

    pub fn has_changed(&self, var: VarId, since: usize) -> bool {
        self.cell(var).is_some_and(|cell| cell.changed_at > since)
    }

    /// Whether a reason is a house of this variable in which every value is used.
    pub fn is_full_house(&self, var: VarId, reason: usize) -> bool {
        let mut houses = self.cell(var).into_iter().flat_map(|cell| &cell.houses).map(|&house| &self.houses[house]);
        houses.any(|house| house.reason == reason && house.full.is_some())
    }

    fn strike(&mut self, var: VarId, value: i64, reason: usize) {
        let Some(cell) = self.cells[var.index()].as_mut() else { return };
        if cell.left.contains(value)
            && cell.left.size() <= MOST_MARKS
            && let Some(left) = Domain::of(cell.left.values().filter(|&other| other != value).collect())
        {
            self.clock += 1;
            (cell.left, cell.changed_at) = (left, self.clock);
            cell.strikes.push((value, reason));
        }
    }

    /// Records what a given or a step leaves.
    pub fn state(&mut self, var: VarId, values: &[i64]) {
        let (Some(cell), Some(domain)) = (self.cells[var.index()].as_mut(), Domain::of(values.to_vec())) else {
            return;
        };
        self.clock += 1;
        (cell.stated, cell.left, cell.changed_at) = (domain.clone(), domain, self.clock);
        cell.strikes.clear();
        if let [value] = *values {
            for house in cell.houses.clone() {
                let House { vars, reason, .. } = self.houses[house];
                vars.iter().filter(|&&other| other != var).for_each(|&other| self.strike(other, value, reason));
            }
        }
    }

    pub fn hidden_single(&self) -> Option<Hidden> {
        let in_house = |house: &House| {
            house.full?.values().find_map(|value| {
                let mut places =
                    house.vars.iter().filter(|&&var| self.left(var).is_some_and(|left| left.contains(value)));
                let var = *places.next().filter(|&&var| !self.is_placed(var) && places.next().is_none())?;
                let strikes = house.vars.iter().flat_map(|&var| self.strikes(var)).filter(|strike| strike.0 == value);
                Some(Hidden { var, value, house: house.reason, strikes: strikes.map(|strike| strike.1).collect() })
            })
        };
        self.houses.iter().find_map(in_house)
    }
}
