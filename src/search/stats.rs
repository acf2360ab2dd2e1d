//! Sizes and times, added up over all puzzles and threads, for `--stats`.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::presolve::Depth;
use crate::sat::Cnf;

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Compile,
    Presolve,
    Encode,
    Search,
}

const PHASES: [&str; 4] = ["compile", "presolve", "encode", "search"];

/// What decides a puzzle.
#[derive(Clone, Copy)]
pub(super) enum Settler {
    Presolve(Depth),
    Search,
}

const SETTLERS: [&str; 4] = ["presolve (propagation)", "presolve (probing)", "presolve (counting)", "search"];

#[derive(Default)]
pub(crate) struct Stats {
    /// Without this nothing is recorded, so that the clock is not read and threads share no counter.
    started: Option<Instant>,
    variables: AtomicU64,
    clauses: AtomicU64,
    nanoseconds: [AtomicU64; PHASES.len()],
    puzzles: [AtomicU64; SETTLERS.len()],
}

impl Stats {
    pub fn recording() -> Stats {
        Stats { started: Some(Instant::now()), ..Stats::default() }
    }

    fn add(&self, counter: &AtomicU64, amount: u64) {
        if self.started.is_some() {
            counter.fetch_add(amount, Relaxed);
        }
    }

    pub fn time<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        if self.started.is_none() {
            return work();
        }
        let start = Instant::now();
        let result = work();
        self.add(&self.nanoseconds[phase as usize], start.elapsed().as_nanos() as u64);
        result
    }

    pub fn count(&self, cnf: &Cnf) {
        self.add(&self.variables, cnf.vars() as u64);
        self.add(&self.clauses, cnf.len() as u64);
    }

    pub(super) fn settled(&self, settler: Settler) {
        let at = match settler {
            Settler::Presolve(Depth::Propagation) => 0,
            Settler::Presolve(Depth::Probing) => 1,
            Settler::Presolve(Depth::Counting) => 2,
            Settler::Search => 3,
        };
        self.add(&self.puzzles[at], 1);
    }

    fn write_settlers(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = self.puzzles.iter().map(|count| count.load(Relaxed));
        let used: Vec<(u64, &str)> = counts.zip(SETTLERS).filter(|&(count, _)| count > 0).collect();
        match used[..] {
            [] => Ok(()),
            [(1, "search")] => writeln!(f, "settled by search"),
            [(1, presolve)] => {
                writeln!(f, "settled by {presolve}, with no clause; `--no-presolve` leaves it to search")
            }
            _ => {
                let parts: Vec<String> =
                    used.iter().map(|(count, settler)| format!("{settler} {count} times")).collect();
                writeln!(f, "settled by {}", parts.join(", "))
            }
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(started) = self.started else { return Ok(()) };
        self.write_settlers(f)?;
        writeln!(f, "variables  {}\nclauses    {}", self.variables.load(Relaxed), self.clauses.load(Relaxed))?;
        for (phase, time) in PHASES.iter().zip(&self.nanoseconds) {
            writeln!(f, "{phase:10} {:.3} ms", time.load(Relaxed) as f64 / 1e6)?;
        }
        writeln!(f, "total      {:.3} ms", started.elapsed().as_secs_f64() * 1e3)
    }
}
