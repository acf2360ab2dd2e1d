//! To and from other solvers: formulas, proofs, and a solver's answer.

use std::fmt;
use std::io::{self, Read, Write};

use super::options::Options;
use super::puzzle::Puzzle;
use super::solution::Solution;
use super::solve::Solved;
use super::verdict::Verdict;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::export::{self, Export, Form};
use crate::input;
use crate::limits::ANSWER_BYTES;
use crate::snippet::Severity;
use crate::source::{Label, Source};

/// A puzzle as a formula that stands alone.
pub struct Formula {
    export: Export,
    diagnostics: Vec<Diagnostic>,
}

impl Puzzle {
    /// Writes the puzzle as DIMACS CNF, as `puzc export` does. An objective is left out.
    ///
    /// ```
    /// let mut cnf = Vec::new();
    /// puzc::compile("TO + GO = OUT")?.export(&mut cnf)?;
    /// assert!(String::from_utf8_lossy(&cnf).contains("\np cnf "));
    /// # Ok::<(), puzc::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a constraint is too large to write out, or the writer fails.
    pub fn export(&self, out: impl Write) -> Result<(), Error> {
        let formula = self.formula(Form::default(), &Options::of(self))?;
        formula.write(out).map_err(|error| Error::io("write the CNF", &error))
    }

    /// Encodes the puzzle for another solver, as `puzc export` does.
    ///
    /// # Errors
    ///
    /// If a constraint is too large to write out, or the call is stopped.
    pub fn formula(&self, form: Form, options: &Options) -> Result<Formula, Error> {
        let export = Export::new(self.instance(), form, &options.start()).map_err(|error| self.own(error))?;
        let mut diagnostics = Vec::new();
        if let Some(objective) = self.instance().model().objective.filter(|_| !form.weighted) {
            let warning = Error::input("the objective is left out, since CNF cannot state one").at(objective.span);
            let warning = warning.help("`--to wcnf` keeps it, for a MaxSAT solver");
            diagnostics.push(self.own(warning).diagnostic(Severity::Warning));
        }
        Ok(Formula { export, diagnostics })
    }

    /// The CNF of the puzzle without these solutions and, with an objective, without any that is worse than the first.
    /// If they are all that there are, [`Formula::refute`] proves it.
    ///
    /// # Errors
    ///
    /// If a solution is not from this puzzle or a clone of it, or as for [`formula`](Puzzle::formula).
    pub fn formula_without(&self, solutions: &[Solution], options: &Options) -> Result<Formula, Error> {
        if !solutions.iter().all(|solution| solution.puzzle.is(self)) {
            return Err(Error::input("this solution is of another puzzle"));
        }
        let assignments: Vec<Vec<i64>> = solutions.iter().map(|solution| solution.assignment.clone()).collect();
        let export = Export::excluding(self.instance(), &options.start(), &assignments);
        Ok(Formula { export: export.map_err(|error| self.own(error))?, diagnostics: Vec::new() })
    }

    /// Checks another solver's answer to any form of the export, as `puzc decode` does. Messages call it by `name`.
    /// The verdict's objective is that of the solution, with no claim to be the best.
    ///
    /// # Errors
    ///
    /// If the answer cannot be read, is undecided, or is no solution.
    pub fn decode(&self, name: &str, answer: impl Read, options: &Options) -> Result<Solved, Error> {
        let decoded =
            read_answer(name, answer).and_then(|answer| export::decode(self.instance(), answer, &options.start()));
        let assignment = decoded.map_err(|error| self.own(error))?;
        let solution = assignment.map(|assignment| Solution { puzzle: self.clone(), assignment });
        let count = u64::from(solution.is_some());
        let mut verdict = Verdict::of_search(count, solution.is_none(), None, self.diagnostics().to_vec());
        verdict.objective = solution.as_ref().and_then(Solution::objective);
        Ok(Solved { solutions: solution.into_iter().collect(), verdict })
    }
}

fn read_answer(name: &str, answer: impl Read) -> Result<Source> {
    let mut bytes = Vec::new();
    let length = answer.take(ANSWER_BYTES.most as u64 + 1).read_to_end(&mut bytes);
    ANSWER_BYTES.check(length.map_err(|error| Error::io(format_args!("read `{name}`"), &error))?)?;
    let text = input::whole_text(bytes);
    let label = Label { name: name.into(), ..Label::default() };
    Ok(Source::new(label.into(), 1, text.replace("\r\n", "\n").replace('\r', "\n"), None))
}

impl Formula {
    /// Writes it as DIMACS CNF, or as WCNF if its form is weighted.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.export.write(out)
    }

    /// Warnings of what it leaves out.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Writes a DRAT proof that it has no model. Returns false, with part of a proof written, if it has one.
    ///
    /// # Errors
    ///
    /// If its form is derived or weighted, the writer fails, or the call is stopped.
    pub fn refute(&self, mut proof: impl Write, options: &Options) -> Result<bool, Error> {
        self.export.prove(&mut proof, &options.start())
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Formula").finish_non_exhaustive()
    }
}
