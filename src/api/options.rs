//! All that a call may use of the world.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::progress::Progress;
use super::puzzle::Puzzle;
use crate::budget::Cancel;
use crate::error::Error;
use crate::search::{self, Settings, Threads};

/// How a call runs. By default it runs to its end, on the caller's thread, and never reads the clock.
///
/// ```
/// use std::time::Duration;
///
/// let options = puzc::Options::new().time_limit(Duration::ZERO);
/// let verdict = puzc::compile("sudoku")?.count_with(None, &options);
/// assert_eq!(verdict.status, puzc::Status::Unknown);
/// # Ok::<(), puzc::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options<'a> {
    settings: Settings,
    time_limit: Option<Duration>,
    pub(super) time_for_slips: Option<Duration>,
    listener: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl<'a> Options<'a> {
    /// The defaults.
    pub fn new() -> Options<'a> {
        Options::default()
    }

    /// Gives each call this long. What it has found by then is kept.
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.time_limit = Some(time);
        self
    }

    /// Stops any call at this moment, which lets several calls share one time limit.
    pub fn deadline(mut self, deadline: Instant) -> Self {
        self.settings.budget = self.settings.budget.until(Some(deadline));
        self
    }

    /// Stops any call once this flag is raised. What it has found by then is kept.
    pub fn cancel_by(mut self, cancel: &Cancel) -> Self {
        self.settings.budget = self.settings.budget.cancelled_by(cancel);
        self
    }

    /// Tells `listener` of the work as it goes.
    pub fn progress(mut self, listener: &'a (dyn Fn(Progress) + Sync)) -> Self {
        self.listener = Some(listener);
        self
    }

    /// Lets a call use this many threads. Its result does not depend on their number.
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = Threads::new(count);
        self
    }

    /// Where a puzzle has no solution or several, spends up to this long on finding a slip in its text that explains
    /// why, such as `0` for `O`, and warns of it. [`Duration::MAX`] reads no clock.
    pub fn look_for_slips(mut self, time: Duration) -> Self {
        self.time_for_slips = Some(time);
        self
    }

    /// Searches with another program, such as `cadical -q`. The path of a DIMACS file is appended to the command, or
    /// put in place of each `{}`.
    ///
    /// # Errors
    ///
    /// If the command is empty, or leaves a quote open.
    #[cfg(feature = "external-solver")]
    pub fn solver(mut self, command: &str) -> Result<Self, Error> {
        self.settings.external = Some(crate::sat::External::new(command)?);
        Ok(self)
    }

    /// Leaves everything to the SAT solver: nothing is derived, and no domain is narrowed first.
    pub fn without_presolve(mut self) -> Self {
        self.settings.tuning = self.settings.tuning.faithful();
        self
    }

    /// Changes settings of `src/tuning.rs`, for puzc's own tests and benchmarks. It is no part of the interface.
    #[doc(hidden)]
    pub fn tune(mut self, changes: &str) -> Result<Self, Error> {
        self.settings.tuning = self.settings.tuning.with(changes)?;
        Ok(self)
    }

    /// Adds the sizes and times of each call to `stats`.
    pub fn record(mut self, stats: &Stats) -> Self {
        self.settings.stats = stats.0.clone();
        self
    }

    /// For the methods of a puzzle that take no options.
    pub(super) fn of(puzzle: &Puzzle) -> Options<'static> {
        let mut options = Options::new();
        options.settings.tuning = puzzle.tuning();
        options
    }

    /// The settings of a call that starts now.
    pub(super) fn start(&self) -> Settings {
        let mut settings = self.settings.clone();
        if self.time_limit.is_some() {
            settings.budget = settings.budget.within(self.time_limit);
        }
        settings
    }

    /// For several calls that start now and share one time limit, each on one thread and telling nothing.
    pub(super) fn for_one_of_many(&self) -> Options<'static> {
        Options { settings: self.start(), time_for_slips: self.time_for_slips, ..Options::default() }.threads(1)
    }

    pub(super) fn tell(&self, progress: Progress) {
        if let Some(listener) = self.listener {
            listener(progress);
        }
    }
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Options").field("time_limit", &self.time_limit).finish_non_exhaustive()
    }
}

/// Sizes of formulas and times of phases, added up over calls. Its `Display` form is what `--stats` prints.
#[derive(Clone)]
pub struct Stats(Arc<search::Stats>);

impl Stats {
    /// Starts the clock.
    pub fn start() -> Stats {
        Stats(Arc::new(search::Stats::recording()))
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Stats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
