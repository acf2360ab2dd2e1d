//! A solver's pencil marks, and the singles that can be read off them.
//!
//! A value is struck out without a step of its own when a rule on one unknown forbids it, or when it has been
//! placed elsewhere in a house. Each strike remembers its reason, for the steps that come to rest on it.

use super::reason::Reason;
use crate::analyse::sorted::sorted;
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

/// A value that is struck out, and why.
#[derive(Clone, Copy)]
pub(super) struct Strike {
    pub value: i64,
    pub reason: usize,
}

/// The pencil marks of one unknown.
#[derive(Clone)]
struct Note {
    /// What the givens and the steps so far have left.
    stated: Domain,
    /// The same, less the strikes.
    left: Domain,
    /// Each of a value of `stated`.
    strikes: Vec<Strike>,
    houses: Vec<usize>,
    changed_at: usize,
}

pub(super) struct Marks<'a> {
    /// For each variable of the plan. Helpers and carries have none, so nothing is remembered about them.
    notes: Vec<Option<Note>>,
    houses: Vec<House<'a>>,
    clock: usize,
}

/// A value that has only one place left in a house.
pub(super) struct HiddenSingle {
    pub var: VarId,
    pub value: i64,
    pub house: usize,
    /// The reasons that keep it out of the other places.
    pub cited: Vec<usize>,
}

impl<'a> Marks<'a> {
    pub fn new(plan: &'a Plan, reasons: &[Reason], named: impl Iterator<Item = VarId>) -> Marks<'a> {
        let mut marks = Marks { notes: vec![None; plan.domains.len()], houses: Vec::new(), clock: 0 };
        for var in named {
            let stated = plan.domains[var.index()].clone();
            let note = Note { left: stated.clone(), stated, strikes: Vec::new(), houses: Vec::new(), changed_at: 0 };
            marks.notes[var.index()] = Some(note);
        }
        for (at, reason) in reasons.iter().enumerate() {
            for &fact in &reason.facts {
                marks.add_fact(plan, &plan.facts[fact].kind, at);
            }
        }
        marks
    }

    fn add_fact(&mut self, plan: &'a Plan, fact: &'a FactKind, reason: usize) {
        match fact {
            FactKind::Distinct(vars) => self.add_house(plan, vars, reason),
            FactKind::Table(table) if let [var] = table.vars[..] => {
                for value in plan.domains[var.index()].values().filter(|value| !table.cells.contains(value)) {
                    self.strike(var, Strike { value, reason });
                }
            }
            _ => {}
        }
    }

    fn add_house(&mut self, plan: &'a Plan, vars: &'a [VarId], reason: usize) {
        let is_full = |&domain: &&Domain| {
            let has_all = |var: &VarId| self.stated(*var) == Some(domain);
            domain.size() == vars.len() as u64 && domain.size() <= MOST_MARKS && vars.iter().all(has_all)
        };
        let full = vars.first().map(|var| &plan.domains[var.index()]).filter(is_full);
        for var in vars {
            if let Some(note) = &mut self.notes[var.index()] {
                note.houses.push(self.houses.len());
            }
        }
        self.houses.push(House { vars, reason, full });
    }

    fn note(&self, var: VarId) -> Option<&Note> {
        self.notes[var.index()].as_ref()
    }

    /// Goes up with each change.
    pub fn clock(&self) -> usize {
        self.clock
    }

    pub fn stated(&self, var: VarId) -> Option<&Domain> {
        self.note(var).map(|note| &note.stated)
    }

    pub fn left(&self, var: VarId) -> Option<&Domain> {
        self.note(var).map(|note| &note.left)
    }

    pub fn is_placed(&self, var: VarId) -> bool {
        self.stated(var).is_some_and(|stated| stated.size() == 1)
    }

    pub fn strikes(&self, var: VarId) -> &[Strike] {
        self.note(var).map_or(&[], |note| &note.strikes)
    }

    pub fn has_changed(&self, var: VarId, since: usize) -> bool {
        self.note(var).is_some_and(|note| note.changed_at > since)
    }

    /// Whether a reason is a house of this variable in which every value is used.
    pub fn is_full_house(&self, var: VarId, reason: usize) -> bool {
        let mut houses = self.note(var).into_iter().flat_map(|note| &note.houses).map(|&house| &self.houses[house]);
        houses.any(|house| house.reason == reason && house.full.is_some())
    }

    fn strike(&mut self, var: VarId, strike: Strike) {
        let Some(note) = self.notes[var.index()].as_mut() else { return };
        if !note.left.contains(strike.value) || note.left.size() > MOST_MARKS {
            return;
        }
        let others = note.left.values().filter(|&other| other != strike.value);
        note.left = Domain::of(others.collect()).expect("the solution's value is never struck out");
        note.strikes.push(strike);
        self.clock += 1;
        note.changed_at = self.clock;
    }

    /// Records what a given or a step leaves.
    pub fn state(&mut self, var: VarId, values: &[i64]) {
        let note = self.notes[var.index()].as_mut().expect("only a named variable is stated");
        note.stated = Domain::of(values.to_vec()).expect("a step leaves some value");
        note.left = note.stated.clone();
        note.strikes.clear();
        self.clock += 1;
        note.changed_at = self.clock;
        let [value] = *values else { return };
        for house in note.houses.clone() {
            let House { vars, reason, .. } = self.houses[house];
            for &other in vars.iter().filter(|&&other| other != var) {
                self.strike(other, Strike { value, reason });
            }
        }
    }

    pub fn hidden_single(&self) -> Option<HiddenSingle> {
        for house in &self.houses {
            let Some(values) = house.full else { continue };
            for value in values.values() {
                let Some(var) = self.only_place(house, value) else { continue };
                let strikes = house.vars.iter().flat_map(|&var| self.strikes(var));
                let cited = sorted(strikes.filter(|strike| strike.value == value).map(|strike| strike.reason));
                return Some(HiddenSingle { var, value, house: house.reason, cited });
            }
        }
        None
    }

    /// For a value that is not yet placed in a house.
    fn only_place(&self, house: &House, value: i64) -> Option<VarId> {
        let mut places = house.vars.iter().filter(|&&var| self.left(var).is_some_and(|left| left.contains(value)));
        let first = *places.next()?;
        (!self.is_placed(first) && places.next().is_none()).then_some(first)
    }
}
