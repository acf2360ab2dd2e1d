//! Lists solutions by blocking clauses, cube by cube.
//!
//! A solver slows down as blocking clauses pile up. So after a quota of solutions its part of the space is split
//! on one literal, and each half gets a fresh solver with only its own blocking clauses. Cubes are taken in waves
//! of a fixed width, which makes the order the same whether a wave runs on one thread or on many.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::thread;

use rustc_hash::FxHashMap;

use super::{Phase, STACK, Settings};
use crate::encode::Encoding;
use crate::error::Result;
use crate::instance::Instance;
use crate::sat::{Lit, Session};

const WAVE: usize = 32;
const MOST_A_CUBE: usize = 400;
const LEAST_A_CUBE: usize = 32;
/// A small formula is quick to load again, so it is split sooner: after one solution for this many clauses.
const CLAUSES_A_SOLUTION: usize = 25;
/// The quota falls for puzzles with many unknowns, to hold a cube to about this many values.
const VALUES_A_CUBE: usize = 100_000;

#[derive(Default)]
struct Cube {
    lits: Vec<Lit>,
    /// A clause for each solution in it that has been found.
    blocked: Vec<Vec<Lit>>,
}

/// A cube that a solver is working on.
struct Active {
    cube: Cube,
    session: Session,
    quota: usize,
}

/// What all cubes share.
struct Space<'a> {
    instance: &'a Instance,
    settings: Settings,
    encoding: Encoding,
}

enum Outcome {
    Found(Vec<i64>),
    /// The halves of a cube that has met its quota, or nothing for one that is exhausted.
    Ended(Vec<Cube>),
}

impl Space<'_> {
    fn quota(&self) -> usize {
        let (worth_loading, fitting) =
            (self.encoding.cnf.len() / CLAUSES_A_SOLUTION, VALUES_A_CUBE / self.encoding.readouts.len().max(1));
        worth_loading.clamp(2 * LEAST_A_CUBE, MOST_A_CUBE).min(fitting).max(LEAST_A_CUBE)
    }

    fn activate(&self, mut cube: Cube, mut session: Session) -> Active {
        cube.blocked.retain(|clause| !clause.iter().any(|&lit| session.settled(lit) == Some(true)));
        for clause in &mut cube.blocked {
            clause.retain(|&lit| session.settled(lit).is_none());
            session.add(clause);
        }
        Active { cube, session, quota: self.quota() }
    }

    fn open(&self, cube: Cube) -> Result<Active> {
        let session =
            Session::new(&self.encoding.cnf, &cube.lits, self.settings.external.as_ref(), &self.settings.budget)?;
        Ok(self.activate(cube, session))
    }

    fn step(&self, active: &mut Active) -> Result<Outcome> {
        if active.quota == 0 {
            return Ok(Outcome::Ended(split(std::mem::take(&mut active.cube))));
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

    /// All that one cube gives: its solutions, then its halves or what stopped it.
    fn drain(&self, cube: Cube) -> (Vec<Vec<i64>>, Result<Vec<Cube>>) {
        let mut found = Vec::new();
        let halves = self.open(cube).and_then(|mut active| {
            loop {
                match self.step(&mut active)? {
                    Outcome::Found(values) => found.push(values),
                    Outcome::Ended(halves) => return Ok(halves),
                }
            }
        });
        (found, halves)
    }
}

/// Splits on the literal that divides the known solutions most evenly. None of the literals is settled yet.
fn split(cube: Cube) -> Vec<Cube> {
    let mut counts: FxHashMap<Lit, usize> = FxHashMap::default();
    cube.blocked.iter().flatten().for_each(|&lit| *counts.entry(lit).or_default() += 1);
    let even = counts.into_iter().min_by_key(|&(lit, count)| ((2 * count).abs_diff(cube.blocked.len()), lit));
    let half = |lit: Lit| Cube {
        lits: cube.lits.iter().copied().chain([lit]).collect(),
        blocked: cube.blocked.iter().filter(|clause| !clause.contains(&lit)).cloned().collect(),
    };
    even.into_iter().flat_map(|(lit, _)| [half(lit), half(!lit)]).collect()
}

pub(crate) struct Enumeration<'a> {
    space: Option<Space<'a>>,
    /// Solutions that are found but not yet handed out, and then whatever stopped the search.
    ready: VecDeque<Result<Vec<i64>>>,
    active: Option<Active>,
    wave: VecDeque<Cube>,
    waiting: Vec<Cube>,
}

impl<'a> Enumeration<'a> {
    /// For a puzzle that needs no search.
    pub(super) fn settled(solution: Option<Vec<i64>>) -> Enumeration<'a> {
        Enumeration {
            space: None,
            ready: solution.map(Ok).into_iter().collect(),
            active: None,
            wave: VecDeque::new(),
            waiting: Vec::new(),
        }
    }

    /// `first` is a solution that is already known.
    pub(super) fn new(
        instance: &'a Instance,
        settings: &Settings,
        encoding: Encoding,
        session: Session,
        first: Option<Vec<i64>>,
    ) -> Enumeration<'a> {
        let cube =
            Cube { lits: Vec::new(), blocked: first.iter().map(|values| encoding.blocking_clause(values)).collect() };
        let space = Space { instance, settings: settings.clone(), encoding };
        Enumeration { active: Some(space.activate(cube, session)), space: Some(space), ..Enumeration::settled(first) }
    }

    /// Gives `take` up to `most` solutions, and says whether there were fewer. Once waves run on several threads,
    /// so does `take`, lest they stand idle while it prints the wave before.
    pub fn each(&mut self, mut most: u64, mut take: impl FnMut(Vec<i64>) + Send) -> Result<bool> {
        let Some(wave) = self.space.as_ref().filter(|space| space.settings.threads > 1).map(|s| WAVE * s.quota())
        else {
            return self.hand_out(most, take);
        };
        let before_waves = most.min(LEAST_A_CUBE as u64);
        most -= before_waves;
        let ran_out = self.hand_out(before_waves, &mut take)?;
        if ran_out || most == 0 {
            return Ok(ran_out);
        }
        let (sender, receiver) = mpsc::sync_channel(wave);
        let beside = thread::scope(|scope| {
            let taker = thread::Builder::new().stack_size(STACK);
            taker.spawn_scoped(scope, || receiver.into_iter().for_each(&mut take)).ok()?;
            // Sending fails only if `take` has panicked, which the scope passes on.
            Some(self.hand_out(most, move |values| sender.send(values).unwrap_or_default()))
        });
        beside.unwrap_or_else(|| self.hand_out(most, take))
    }

    fn hand_out(&mut self, most: u64, mut take: impl FnMut(Vec<i64>)) -> Result<bool> {
        for _ in 0..most {
            let Some(values) = self.next()? else { return Ok(true) };
            take(values);
        }
        Ok(false)
    }

    /// The value of each of the model's variables in the next solution, verified.
    pub fn next(&mut self) -> Result<Option<Vec<i64>>> {
        loop {
            let (None, Some(space)) = (self.ready.front(), &self.space) else {
                return self.ready.pop_front().transpose();
            };
            let stats = &space.settings.stats;
            if let Some(active) = &mut self.active {
                match stats.time(Phase::Search, || space.step(active))? {
                    Outcome::Found(values) => return Ok(Some(values)),
                    Outcome::Ended(halves) => self.waiting.extend(halves),
                }
                self.active = None;
            } else if space.settings.threads > 1 && self.wave.len() > 1 {
                let cubes = std::mem::take(&mut self.wave).into();
                let mut stopped = None;
                for (found, halves) in stats.time(Phase::Search, || space.settings.map(cubes, |cube| space.drain(cube)))
                {
                    self.ready.extend(found.into_iter().map(Ok));
                    match halves {
                        Ok(halves) => self.waiting.extend(halves),
                        Err(error) => stopped = stopped.or(Some(error)),
                    }
                }
                self.ready.extend(stopped.map(Err));
            } else if let Some(cube) = self.wave.pop_front() {
                self.active = Some(stats.time(Phase::Search, || space.open(cube))?);
            } else if self.waiting.is_empty() {
                return Ok(None);
            } else {
                self.wave = self.waiting.split_off(self.waiting.len().saturating_sub(WAVE)).into();
            }
        }
    }
}
