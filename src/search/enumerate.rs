//! Lists all solutions, cube by cube.
//!
//! Cubes are taken in waves of a fixed width, which makes the order the same whether a wave runs on one thread or on
//! many.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::thread;

use super::cubes::{Active, Cube, Drained, Outcome, Space};
use super::settings::{STACK, Settings};
use super::stats::Phase;
use crate::encode::Encoding;
use crate::error::Result;
use crate::instance::Instance;

const WAVE: usize = 32;

#[derive(Default)]
pub(crate) struct Enumeration {
    /// `None` for a puzzle that needs no search.
    space: Option<Space>,
    /// Solutions that are found but not yet handed out, and then whatever stopped the search.
    ready: VecDeque<Result<Vec<i64>>>,
    active: Option<Active>,
    wave: VecDeque<Cube>,
    waiting: Vec<Cube>,
    /// What to go on with once these have run out.
    sequel: Option<Box<dyn FnOnce() -> Result<Enumeration>>>,
}

impl Enumeration {
    pub(super) fn settled(solutions: Vec<Vec<i64>>) -> Enumeration {
        Enumeration { ready: solutions.into_iter().map(Ok).collect(), ..Enumeration::default() }
    }

    /// Settled solutions, and then others, for which no work is done unless they are asked for.
    pub(super) fn followed_by(self, sequel: impl FnOnce() -> Result<Enumeration> + 'static) -> Enumeration {
        Enumeration { sequel: Some(Box::new(sequel)), ..self }
    }

    /// The solutions of a formula, other than some that are `known`.
    pub(super) fn new(
        instance: &Instance,
        settings: &Settings,
        encoding: Encoding,
        known: &[Vec<i64>],
    ) -> Result<Enumeration> {
        let mut whole = Cube::default();
        whole.blocked.extend(known.iter().map(|values| encoding.blocking_clause(values)));
        let space = Space { instance: instance.clone(), settings: settings.clone(), encoding };
        let active = settings.stats.time(Phase::Search, || space.open(whole))?;
        Ok(Enumeration { active: Some(active), space: Some(space), ..Enumeration::default() })
    }

    /// Gives `take` up to `most` solutions, and says whether there were fewer. Once waves run on several threads,
    /// so does `take`, lest they stand idle while it prints the wave before.
    pub fn each(&mut self, most: u64, mut take: impl FnMut(Vec<i64>) + Send) -> Result<bool> {
        let before_waves = most.min(WAVE as u64);
        let has_run_out = self.hand_out(before_waves, &mut take)?;
        let rest = most - before_waves;
        if has_run_out || rest == 0 {
            return Ok(has_run_out);
        }
        let Some(space) = self.space.as_ref().filter(|space| space.settings.threads.count() > 1) else {
            return self.hand_out(rest, take);
        };
        let (sender, receiver) = mpsc::sync_channel(WAVE * space.quota());
        let beside = thread::scope(|scope| {
            let taker = || {
                for values in receiver {
                    take(values);
                }
            };
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, taker).ok()?;
            // Sending fails only if `take` has panicked, which the scope passes on.
            Some(self.hand_out(rest, move |values| _ = sender.send(values)))
        });
        beside.unwrap_or_else(|| self.hand_out(rest, take))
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
            if let Some(next) = self.ready.pop_front() {
                return next.map(Some);
            }
            if let Some(sequel) = self.sequel.take() {
                *self = sequel()?;
                continue;
            }
            let Some(space) = &self.space else { return Ok(None) };
            let Settings { stats, threads, .. } = &space.settings;
            if let Some(active) = &mut self.active {
                match stats.time(Phase::Search, || space.step(active))? {
                    Outcome::Found(values) => return Ok(Some(values)),
                    Outcome::Ended(halves) => self.waiting.extend(halves),
                }
                self.active = None;
            } else if threads.count() > 1 && self.wave.len() > 1 {
                let cubes = std::mem::take(&mut self.wave).into();
                let wave = stats.time(Phase::Search, || space.settings.map(cubes, |cube| space.drain(cube)));
                self.take_in(wave);
            } else if let Some(cube) = self.wave.pop_front() {
                self.active = Some(stats.time(Phase::Search, || space.open(cube))?);
            } else if self.waiting.is_empty() {
                return Ok(None);
            } else {
                self.wave = self.waiting.split_off(self.waiting.len().saturating_sub(WAVE)).into();
            }
        }
    }

    fn take_in(&mut self, wave: Vec<Drained>) {
        let mut stopped = None;
        for Drained { found, halves } in wave {
            self.ready.extend(found.into_iter().map(Ok));
            match halves {
                Ok(halves) => self.waiting.extend(halves),
                Err(error) => _ = stopped.get_or_insert(error),
            }
        }
        self.ready.extend(stopped.map(Err));
    }
}
