//! Solving and counting.

use dashu_int::{IBig, UBig};
use serde::Serialize;

use super::options::Options;
use super::progress::Progress;
use super::puzzle::Puzzle;
use super::slips;
use super::solution::Solution;
use super::value::Value;
use super::verdict::{Count, Verdict};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::instance::Instance;
use crate::render::{View, why_no_solution};
use crate::search::{self, Enumeration, Settings, Tally};

/// How many solutions to look for. With an objective, only the best ones are solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// One, and a second to tell whether it is the only one. With an objective, the second is not given out.
    #[default]
    Verdict,
    /// This many, and at least one.
    UpTo(u64),
    /// All that there are.
    All,
}

/// The result of [`Puzzle::solve`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Solved {
    /// The solutions found. If an optimisation was stopped, the best one so far.
    pub solutions: Vec<Solution>,
    /// How the search ended.
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Puzzle {
    /// Looks for solutions, as `puzc solve` does.
    ///
    /// ```
    /// use puzc::{Options, Status, Wanted};
    ///
    /// let solved = puzc::compile("TO + GO = OUT")?.solve(Wanted::Verdict, &Options::new());
    /// assert_eq!(solved.verdict.status, Status::Unique);
    /// assert_eq!(solved.solutions[0].to_string(), "21 + 81 = 102");
    /// # Ok::<(), puzc::Error>(())
    /// ```
    pub fn solve(&self, wanted: Wanted, options: &Options) -> Solved {
        self.collect(wanted, options, &options.start())
    }

    /// As [`solve`](Puzzle::solve), but gives each solution to `take` as it is found, and keeps none.
    pub fn solve_each(&self, wanted: Wanted, options: &Options, take: impl FnMut(Solution) + Send) -> Verdict {
        self.stream(wanted, options, &options.start(), take)
    }

    /// Counts the solutions, or the best ones, as `puzc count` does. It stops at `most`.
    pub fn count_with(&self, most: Option<u64>, options: &Options) -> Verdict {
        Search::new(self, options).count(most, &options.start())
    }

    /// The number of solutions, or of best ones.
    ///
    /// ```
    /// assert_eq!(puzc::compile("sudoku(size: 4)")?.count()?, 288);
    /// # Ok::<(), puzc::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the puzzle's CNF is past a limit, or the number does not fit.
    pub fn count(&self) -> Result<u64, Error> {
        let verdict = self.count_with(None, &Options::of(self));
        match verdict.error {
            Some(error) => Err(error),
            None => verdict.count.to_u64().ok_or_else(|| Error::input("the count does not fit in 64 bits")),
        }
    }

    /// Its solutions, found one at a time, in the order that `puzc solve --all` prints them. With `minimize` or
    /// `maximize`, only the best ones.
    ///
    /// ```
    /// use puzc::Value;
    ///
    /// let puzzle = puzc::compile("var x, y in 1..9\nx + y = 10\nmaximize x * y")?;
    /// let best = puzzle.solutions().next().unwrap()?;
    /// assert_eq!(best.get("x"), Some(Value::Number(5)));
    /// assert_eq!(best.objective(), Some(Value::Number(25)));
    /// # Ok::<(), puzc::Error>(())
    /// ```
    pub fn solutions(&self) -> Solutions<'_> {
        Solutions { puzzle: self, state: State::Ready }
    }

    /// A note on why there is no solution, where that needs no search: two givens clash, or a count shows it.
    pub fn contradiction(&self) -> Option<Diagnostic> {
        why_no_solution(self.instance())
    }

    /// The first part of each of a setter's calls: are there none, one or several solutions? Unless the search is
    /// stopped, `analyse` goes on from them, with the instance in which only the best solutions are solutions.
    pub(super) fn examine(
        &self,
        options: &Options,
        analyse: impl FnOnce(&Instance, &[Vec<i64>], &Settings) -> Result<()>,
    ) -> Solved {
        let settings = options.start();
        let mut solved = self.collect(Wanted::UpTo(2), options, &settings);
        if solved.verdict.error.is_some() {
            return solved;
        }
        options.tell(Progress::Searched { verdict: &solved.verdict });
        let assignments: Vec<Vec<i64>> = solved.solutions.iter().map(|found| found.assignment.clone()).collect();
        let instance = self.instance().for_analysis(assignments.first());
        if let Err(error) = analyse(&instance, &assignments, &settings) {
            solved.verdict.stop(self.own(error));
        }
        solved
    }

    fn collect(&self, wanted: Wanted, options: &Options, settings: &Settings) -> Solved {
        let mut solutions = Vec::new();
        let verdict = self.stream(wanted, options, settings, |solution| solutions.push(solution));
        Solved { solutions, verdict }
    }

    fn stream(
        &self,
        wanted: Wanted,
        options: &Options,
        settings: &Settings,
        mut take: impl FnMut(Solution) + Send,
    ) -> Verdict {
        Search::new(self, options).run(wanted, settings, &mut |assignment, found| {
            let solution = Solution { puzzle: self.clone(), assignment };
            if let Found::Proved = found {
                options.tell(Progress::Found { solution: &solution });
            }
            take(solution);
        })
    }
}

/// What an assignment that the search gives out is.
enum Found {
    /// A solution.
    Proved,
    /// The best of an optimisation that was stopped.
    BestSoFar,
}

type Take<'a> = dyn FnMut(Vec<i64>, Found) + Send + 'a;

/// One search, and what it has found.
struct Search<'a> {
    puzzle: &'a Puzzle,
    options: &'a Options<'a>,
    count: u64,
    objective: Option<Value>,
    warnings: Vec<Diagnostic>,
}

impl<'a> Search<'a> {
    fn new(puzzle: &'a Puzzle, options: &'a Options<'a>) -> Search<'a> {
        Search { puzzle, options, count: 0, objective: None, warnings: puzzle.diagnostics().to_vec() }
    }

    fn run(mut self, wanted: Wanted, settings: &Settings, take: &mut Take) -> Verdict {
        let outcome = self.list(wanted, settings, take);
        self.verdict(outcome)
    }

    /// `outcome` is whether every solution was found, or what stopped the search.
    fn verdict(self, outcome: Result<bool>) -> Verdict {
        let mut verdict = Verdict::of_search(self.count, matches!(outcome, Ok(true)), self.objective, self.warnings);
        if let Err(error) = outcome {
            verdict.stop(self.puzzle.own(error));
        }
        verdict
    }

    /// Returns whether every solution was found.
    fn list(&mut self, wanted: Wanted, settings: &Settings, take: &mut Take) -> Result<bool> {
        let instance = self.puzzle.instance();
        let mut enumeration = self.start(settings, take)?;
        let has_objective = instance.model().objective.is_some();
        let most = match wanted {
            Wanted::Verdict if has_objective => 1,
            Wanted::Verdict => 2,
            Wanted::UpTo(most) => most.max(1),
            Wanted::All => u64::MAX,
        };
        let ran_out = enumeration.each(most, |assignment| {
            if has_objective && self.count == 0 {
                self.objective = View::new(instance, &assignment).objective().map(Value::of_number);
            }
            self.count += 1;
            take(assignment, Found::Proved);
        })?;
        if ran_out || self.count > 1 {
            self.look_for_slips(settings);
        }
        if !ran_out && wanted == Wanted::Verdict && has_objective {
            return Ok(enumeration.next()?.is_none());
        }
        Ok(ran_out)
    }

    /// Prepares the search, which finds the objective's best value if there is an objective.
    fn start(&mut self, settings: &Settings, take: &mut Take) -> Result<Enumeration> {
        let mut best = None;
        let improved = &mut |assignment: &[i64], bound: &IBig| best = Some(self.improved(assignment, bound));
        let started = search::start(self.puzzle.instance(), settings, improved);
        if let (Err(_), Some(best)) = (&started, best) {
            self.objective = best.objective();
            self.count = 1;
            take(best.assignment, Found::BestSoFar);
        }
        started
    }

    fn improved(&self, assignment: &[i64], bound: &IBig) -> Solution {
        let solution = Solution { puzzle: self.puzzle.clone(), assignment: assignment.to_vec() };
        self.options.tell(Progress::Improved { solution: &solution, bound: &Value::of_number(bound) });
        solution
    }

    fn count(mut self, most: Option<u64>, settings: &Settings) -> Verdict {
        let options = self.options;
        let counted = &mut |count: &UBig| options.tell(Progress::Counted { count: &Count::of(count.clone()) });
        let mut tally = Tally::new(most.map(|most| most.max(1)), counted);
        let mut best = None;
        let improved = &mut |assignment: &[i64], bound: &IBig| best = Some(self.improved(assignment, bound));
        let outcome = search::count(self.puzzle.instance(), settings, &mut tally, improved);
        // An optimisation that is stopped has found its best solution so far.
        let count = Count::of(tally.count.max(u8::from(best.is_some()).into()));
        self.objective = best.and_then(|best| best.objective());
        self.count = count.to_u64().unwrap_or(u64::MAX);
        if outcome.as_ref().is_ok_and(|&is_complete| is_complete || self.count > 1) {
            self.look_for_slips(settings);
        }
        Verdict { count, ..self.verdict(outcome) }
    }

    fn look_for_slips(&mut self, settings: &Settings) {
        let Some(time) = self.options.time_for_slips else { return };
        for warning in slips::find(self.puzzle.instance(), self.count, &settings.budget, time) {
            self.options.tell(Progress::Warned { warning: &warning });
            self.warnings.push(warning);
        }
    }
}

/// The iterator of [`Puzzle::solutions`]. It ends after an error.
pub struct Solutions<'a> {
    puzzle: &'a Puzzle,
    state: State,
}

enum State {
    Ready,
    Searching(Box<Enumeration>),
    Finished,
}

impl Solutions<'_> {
    fn advance(&mut self) -> Result<Option<Vec<i64>>> {
        if let State::Ready = self.state {
            let settings = Options::of(self.puzzle).start();
            let enumeration = search::start(self.puzzle.instance(), &settings, &mut |_, _| {})?;
            self.state = State::Searching(Box::new(enumeration));
        }
        if let State::Searching(enumeration) = &mut self.state { enumeration.next() } else { Ok(None) }
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.advance().transpose();
        if !matches!(next, Some(Ok(_))) {
            self.state = State::Finished;
        }
        next.map(|assignment| Ok(Solution { puzzle: self.puzzle.clone(), assignment: assignment? }))
    }
}
