//! Runs a DIMACS solver as another process, and checks what it says.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::cnf::Cnf;
use super::dimacs::{self, Answer};
use super::engine::Engine;
use super::lit::{Assignment, Lit};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::ANSWER_BYTES;
use crate::source::excerpt;

/// How long the built-in solver looks for a model that the external one says does not exist.
const CROSS_CHECK: Duration = Duration::from_secs(1);
/// A solver that writes more than this is stopped.
const MOST_OUTPUT: u64 = ANSWER_BYTES.most as u64;
/// Stands for the path of the formula in a solver's arguments.
const PATH_MARK: &str = "{}";
const EXIT_SATISFIABLE: i32 = 10;
const EXIT_UNSATISFIABLE: i32 = 20;

#[derive(Clone)]
pub(crate) struct External {
    words: Arc<[String]>,
    /// Set once the solver has shown that, like MiniSat, it writes its model to a second file.
    uses_result_file: Arc<AtomicBool>,
}

/// A process that is ended, with all that it started, when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl External {
    /// Splits a command into words as a shell would, without running one.
    pub fn new(command: &str) -> Result<External> {
        match shlex::split(command) {
            Some(words) if !words.is_empty() => Ok(External { words: words.into(), uses_result_file: Arc::default() }),
            _ => Err(Error::input("`--solver` needs a command, with its quotes closed")),
        }
    }

    fn failure(&self, problem: &str) -> Error {
        Error::undecided(format!("the solver `{}` {problem}", excerpt(&self.words[0])))
    }

    pub(super) fn solve(&self, cnf: &Cnf, units: &[Lit], budget: &Budget) -> Result<Option<Assignment>> {
        let scratch = |error| Error::io("write the solver's input", &error);
        let folder = tempfile::Builder::new().prefix("puzc").tempdir().map_err(scratch)?;
        let mut input = BufWriter::new(File::create(folder.path().join("puzzle.cnf")).map_err(scratch)?);
        write_formula(&mut input, cnf, units).and_then(|()| input.flush()).map_err(scratch)?;
        let with_file = self.uses_result_file.load(Ordering::Relaxed);
        let (mut status, mut answer) = self.run(folder.path(), with_file, cnf.vars(), budget)?;
        if matches!(answer, Answer::Missing) && status.code() == Some(EXIT_SATISFIABLE) && !with_file {
            self.uses_result_file.store(true, Ordering::Relaxed);
            (status, answer) = self.run(folder.path(), true, cnf.vars(), budget)?;
        }
        match (answer, status.code()) {
            (_, None) => Err(self.failure(&format!("crashed ({status})"))),
            (Answer::Satisfiable(model), _)
                if cnf.is_satisfied_by(&model) && units.iter().all(|&unit| model.holds(unit)) =>
            {
                Ok(Some(model))
            }
            (Answer::Satisfiable(_), _) => Err(self.failure("gave a model that does not satisfy the formula")),
            (Answer::Unsatisfiable, Some(0 | EXIT_UNSATISFIABLE)) | (Answer::Missing, Some(EXIT_UNSATISFIABLE)) => {
                let mut engine = Engine::new(&budget.within(Some(CROSS_CHECK)));
                engine.load(cnf);
                match engine.solve(units) {
                    Ok(Some(_)) => Err(self.failure("said that the formula has no model, but it has one")),
                    _ => Ok(None),
                }
            }
            (_, Some(code)) => {
                let error = self.failure(&format!("gave no answer (exit code {code})"));
                let said = read_text(&folder.path().join("errors"));
                Err(match said.lines().rfind(|line| !line.trim().is_empty()) {
                    Some(last) => error.help(format!("it said: {}", excerpt(last))),
                    None => error,
                })
            }
        }
    }

    /// The solver's arguments, with the path at each mark or else after them all.
    fn arguments(&self, formula: &Path) -> Vec<OsString> {
        let words = &self.words[1..];
        let mut arguments = Vec::new();
        for word in words {
            let pieces: Vec<OsString> = word.split(PATH_MARK).map(OsString::from).collect();
            arguments.push(pieces.join(formula.as_os_str()));
        }
        if !words.iter().any(|word| word.contains(PATH_MARK)) {
            arguments.push(formula.into());
        }
        arguments
    }

    fn run(&self, folder: &Path, with_file: bool, vars: usize, budget: &Budget) -> Result<(ExitStatus, Answer)> {
        let unrunnable = |error| Error::io(format_args!("run the solver `{}`", excerpt(&self.words[0])), &error);
        let [output, errors, result] = ["output", "errors", "result"].map(|name| folder.join(name));
        let mut command = Command::new(&self.words[0]);
        command.args(self.arguments(&folder.join("puzzle.cnf"))).args(with_file.then_some(&result));
        command.stdin(Stdio::null()).stdout(File::create(&output).map_err(unrunnable)?);
        command.stderr(File::create(&errors).map_err(unrunnable)?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = Running(command.spawn().map_err(unrunnable)?);
        let mut pause = Duration::from_micros(200);
        let status = loop {
            if let Some(status) = running.0.try_wait().map_err(unrunnable)? {
                break status;
            } else if [&output, &errors].iter().any(|path| path.metadata().is_ok_and(|file| file.len() > MOST_OUTPUT)) {
                return Err(self.failure("writes without end"));
            }
            budget.check()?;
            std::thread::sleep(pause);
            pause = (pause * 5 / 4).min(Duration::from_millis(20));
        };
        let text = read_text(if with_file && result.exists() { &result } else { &output });
        let answer =
            dimacs::read_answer(&text, vars).map_err(|(flaw, _)| self.failure("gave a garbled answer").help(flaw))?;
        Ok((status, answer))
    }
}

/// Writes the header and the clauses, with `units` as further clauses.
fn write_formula(out: &mut impl Write, cnf: &Cnf, units: &[Lit]) -> io::Result<()> {
    dimacs::write_header(out, cnf, units.len())?;
    for clause in cnf.clauses(0).chain(units.chunks(1)) {
        dimacs::write_clause(out, "", clause)?;
    }
    Ok(())
}

fn read_text(path: &Path) -> String {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MOST_OUTPUT).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
