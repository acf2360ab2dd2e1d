//! Lists the solutions in one cube, by blocking clauses.
//!
//! A cube is a part of the space in which some literals are fixed. A solver slows down as blocking clauses pile up.
//! So after a quota of solutions its cube is split on one literal, and each half gets a fresh solver with only its own
//! blocking clauses.

use rustc_hash::FxHashMap;

use super::settings::Settings;
use crate::encode::Encoding;
use crate::error::Result;
use crate::instance::Instance;
use crate::sat::{Lit, Session};

/// A small formula is quick to load again, so it is split sooner: after one solution for this many clauses.
const CLAUSES_A_SOLUTION: usize = 100;
/// The quota falls for puzzles with many unknowns, to hold a cube to about this many values.
const VALUES_A_CUBE: usize = 100_000;

#[derive(Default)]
pub(super) struct Cube {
    lits: Vec<Lit>,
    /// A clause for each solution in it that has been found.
    pub blocked: Vec<Vec<Lit>>,
}

/// A cube that a solver is working on.
pub(super) struct Active {
    cube: Cube,
    session: Session,
    quota: usize,
}

/// What all cubes share.
pub(super) struct Space {
    pub instance: Instance,
    pub settings: Settings,
    pub encoding: Encoding,
}

pub(super) enum Outcome {
    Found(Vec<i64>),
    /// The halves of a cube that has met its quota, or nothing for one that is exhausted.
    Ended(Vec<Cube>),
}

/// All that one cube gives.
pub(super) struct Drained {
    pub found: Vec<Vec<i64>>,
    /// Its halves, or what stopped it.
    pub halves: Result<Vec<Cube>>,
}

impl Space {
    pub fn quota(&self) -> usize {
        let tuning = &self.settings.tuning;
        let worth_loading = (self.encoding.cnf.len() / CLAUSES_A_SOLUTION).max(2 * tuning.least_a_cube);
        let fitting = VALUES_A_CUBE / self.encoding.readouts.len().max(1);
        // Two solutions at least, or there is nothing to split on.
        worth_loading.min(tuning.most_a_cube).min(fitting).max(tuning.least_a_cube).max(2)
    }

    pub fn activate(&self, mut cube: Cube, mut session: Session) -> Active {
        cube.blocked.retain(|clause| !clause.iter().any(|&lit| session.settled(lit) == Some(true)));
        for clause in &mut cube.blocked {
            clause.retain(|&lit| session.settled(lit).is_none());
            session.add(clause);
        }
        Active { cube, session, quota: self.quota() }
    }

    pub fn open(&self, cube: Cube) -> Result<Active> {
        let session = self.settings.session(&self.encoding.cnf, &cube.lits)?;
        Ok(self.activate(cube, session))
    }

    pub fn step(&self, active: &mut Active) -> Result<Outcome> {
        if active.quota == 0 {
            return Ok(Outcome::Ended(active.cube.halves()));
        }
        let Some(assignment) = active.session.solve(&self.encoding.lazy, &[])? else {
            return Ok(Outcome::Ended(Vec::new()));
        };
        let values = self.encoding.values(assignment);
        self.instance.verify(&values)?;
        let mut clause = self.encoding.blocking_clause(&values);
        clause.retain(|&lit| active.session.settled(lit).is_none());
        active.session.add(&clause);
        active.cube.blocked.push(clause);
        active.quota -= 1;
        Ok(Outcome::Found(values))
    }

    pub fn drain(&self, cube: Cube) -> Drained {
        let mut found = Vec::new();
        let halves = self.open(cube).and_then(|mut active| {
            loop {
                match self.step(&mut active)? {
                    Outcome::Found(values) => found.push(values),
                    Outcome::Ended(halves) => return Ok(halves),
                }
            }
        });
        Drained { found, halves }
    }
}

impl Cube {
    /// Splits on the literal that divides the known solutions most evenly. None of the literals is settled yet.
    fn halves(&self) -> Vec<Cube> {
        let mut counts: FxHashMap<Lit, usize> = FxHashMap::default();
        for &lit in self.blocked.iter().flatten() {
            *counts.entry(lit).or_default() += 1;
        }
        let unevenness = |&(lit, count): &(Lit, usize)| ((2 * count).abs_diff(self.blocked.len()), lit);
        let (lit, _) = counts.into_iter().min_by_key(unevenness).expect("two solutions differ in some literal");
        vec![self.half(lit), self.half(!lit)]
    }

    fn half(&self, lit: Lit) -> Cube {
        Cube {
            lits: self.lits.iter().copied().chain([lit]).collect(),
            blocked: self.blocked.iter().filter(|clause| !clause.contains(&lit)).cloned().collect(),
        }
    }
}
