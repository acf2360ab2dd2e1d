//! Sizes and times, added up over all puzzles and threads, for `--stats`.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::sat::Cnf;

#[derive(Clone, Copy)]
pub(crate) enum Phase {
    Compile,
    Presolve,
    Encode,
    Search,
}

#[derive(Default)]
pub(crate) struct Stats {
    /// Without this nothing is recorded, so that threads share no counter.
    started: Option<Instant>,
    variables: AtomicU64,
    clauses: AtomicU64,
    nanoseconds: [AtomicU64; 4],
}

impl Stats {
    pub fn recording() -> Stats {
        Stats { started: Some(Instant::now()), ..Stats::default() }
    }

    pub fn time<T>(&self, phase: Phase, work: impl FnOnce() -> T) -> T {
        let start = self.started.map(|_| Instant::now());
        let result = work();
        start.inspect(|start| {
            _ = self.nanoseconds[phase as usize].fetch_add(start.elapsed().as_nanos() as u64, Relaxed)
        });
        result
    }

    pub fn count(&self, cnf: &Cnf) {
        if self.started.is_some() {
            self.variables.fetch_add(cnf.vars() as u64, Relaxed);
            self.clauses.fetch_add(cnf.len() as u64, Relaxed);
        }
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(started) = self.started else { return Ok(()) };
        writeln!(f, "variables  {}\nclauses    {}", self.variables.load(Relaxed), self.clauses.load(Relaxed))?;
        let times = self.nanoseconds.iter().map(|time| time.load(Relaxed)).chain([started.elapsed().as_nanos() as u64]);
        let mut rows = ["compile", "presolve", "encode", "search", "total"].into_iter().zip(times);
        rows.try_for_each(|(phase, time)| writeln!(f, "{phase:10} {:.3} ms", time as f64 / 1e6))
    }
}
