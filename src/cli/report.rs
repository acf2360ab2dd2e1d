//! Prints the answer for one puzzle while a call of the library finds it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use puzc::{Options, Progress, Solution, Status, Verdict};
use serde::Serialize;

use super::code::Code;
use super::job::Job;
use super::outlet::LastWords;
use super::printer::QUIET_FOR;
use super::tally::{Listing, Tally};

/// The progress line follows the first solutions one by one, and then only every so many.
const PROGRESS_EVERY: u64 = 64;

pub(super) struct Report<'a> {
    pub job: &'a Job<'a>,
    tally: Mutex<Tally>,
    started: Instant,
}

impl<'a> Report<'a> {
    pub fn new(job: &'a Job<'a>, listing: Listing) -> Report<'a> {
        Report { job, tally: Mutex::new(Tally::new(&job.heading, listing)), started: Instant::now() }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a call, and shows what it finds.
    pub fn follow<T>(&self, call: impl FnOnce(&Options) -> T) -> T {
        self.follow_with(|_| {}, call)
    }

    /// The same, for a command that also has a use of its own for the call's progress.
    pub fn follow_with<T>(&self, own: impl Fn(Progress) + Sync, call: impl FnOnce(&Options) -> T) -> T {
        let listener = |progress: Progress| {
            self.hear(progress);
            own(progress);
        };
        call(&self.job.options.clone().progress(&listener))
    }

    fn hear(&self, progress: Progress) {
        let Job { outlet, heading, .. } = self.job;
        match progress {
            Progress::Found { solution, .. } => self.found(solution),
            Progress::Improved { solution, bound, .. } => self.improved(solution, bound),
            Progress::Counted { count, .. } => {
                self.change(|tally| {
                    tally.counted = Some(count.clone());
                    tally.best = None;
                });
                if heading.has_terminal && count.to_u64().is_none_or(is_worth_showing) {
                    outlet.progress(format!("{count} found"));
                }
            }
            Progress::Searched { verdict, .. } if verdict.status == Status::None => {
                outlet.progress("looking for the clues that clash".into());
            }
            Progress::Warned { warning, .. } => outlet.warn(warning),
            Progress::CluesTried { tried, total, .. } => outlet.progress(format!("{tried} of {total} clues tried")),
            Progress::CandidatesFound { count, .. } => outlet.progress(format!("{count} candidates found")),
            _ => {}
        }
    }

    pub fn found(&self, solution: &Solution) {
        let mut tally = self.tally();
        if tally.found() == 0 {
            tally.objective = solution.objective();
        }
        let results = tally.add(solution);
        self.job.outlet.print_then(&results, Some(tally.ending()));
        if self.job.heading.has_terminal && is_worth_showing(tally.found()) {
            self.job.outlet.progress(format!("{} found", tally.found()));
        }
    }

    fn improved(&self, solution: &Solution, bound: &puzc::Value) {
        let Some(objective) = solution.objective() else { return };
        let progress = format!("best so far: {objective}, and none is better than {bound}");
        self.change(|tally| {
            tally.best = Some(solution.clone());
            tally.objective = Some(objective);
        });
        if self.job.heading.has_terminal && self.started.elapsed() >= QUIET_FOR {
            self.job.outlet.say(&format!("{progress}\n"));
        }
        self.job.outlet.progress(progress);
    }

    fn change(&self, change: impl FnOnce(&mut Tally)) {
        let mut tally = self.tally();
        change(&mut tally);
        self.job.outlet.print_then("", Some(tally.ending()));
    }

    /// Adds to the last words of the text. They are printed even if the work that follows is cut short.
    pub fn conclude(&self, words: &str) {
        self.change(|tally| tally.conclusion.get_or_insert_default().push_str(words));
    }

    pub fn finish(self, verdict: &Verdict) -> Code {
        let tally = self.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.job.outlet.end_with(tally.end(verdict));
        Code::of_verdict(verdict, self.job.heading.counts)
    }

    /// Ends an answer whose JSON has more than solutions and a verdict.
    pub fn finish_with(self, verdict: &Verdict, answer: &impl Serialize) -> Code {
        if !self.job.heading.is_json() {
            return self.finish(verdict);
        }
        let errors = self.tally().errors(verdict);
        self.job.outlet.end_with(LastWords { results: self.job.heading.record(answer), errors });
        Code::of_verdict(verdict, false)
    }
}

fn is_worth_showing(count: u64) -> bool {
    count < PROGRESS_EVERY || count.is_multiple_of(PROGRESS_EVERY)
}
