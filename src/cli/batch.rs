//! Runs a command on each puzzle of the input, on worker threads, and prints in input order.
//!
//! The main thread only prints. So after Ctrl-C it can end the output properly even though a worker is deep
//! inside the SAT solver, which cannot be interrupted.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::Code;
use super::arguments::{Common, Inputs};
use super::files::{self, Task};
use super::outlet::Outlet;
use super::printer::Printer;
use super::report::{Format, Heading};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::input::{Content, Item};
use crate::instance::Instance;
use crate::search::{Phase, Settings, Threads};
use crate::snippet::Level;

const TICK: Duration = Duration::from_millis(50);
/// How long a worker has to end its own output after Ctrl-C.
const GRACE: Duration = Duration::from_millis(300);
/// Bare sudoku are handed out this many at a time, since one can take less time than the handing out.
const SUDOKU_A_TURN: usize = 32;
const MOST_THREADS: usize = 256;
const WORKER_STACK: usize = 16 << 20;

pub(super) struct Run<'a> {
    pub common: Common,
    pub settings: Settings,
    pub printer: &'a mut Printer,
}

/// One puzzle, and all that a command needs to answer for it.
pub(super) struct Job<'a> {
    pub item: &'a Item,
    pub heading: Heading,
    /// With the deadline of this puzzle.
    pub settings: Settings,
    pub outlet: &'a Outlet,
}

impl Job<'_> {
    pub fn compile(&self) -> Result<Instance> {
        let instance = self.settings.stats.time(Phase::Compile, || Instance::new(self.item, &self.settings.budget))?;
        instance.model().remarks.warnings.iter().for_each(|warning| self.outlet.say(&warning.styled(Level::Warning)));
        Ok(instance)
    }
}

/// What a command's plain output is, which decides how several puzzles are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Output {
    /// Text under a title, or in a batch one line.
    Solution,
    /// One number a puzzle.
    Number,
    /// Text under a title.
    Text,
    /// One file, so there must be one puzzle.
    Document,
}

impl Run<'_> {
    fn threads(&self) -> usize {
        self.common.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MOST_THREADS)
    }

    /// Prints one finished text.
    pub fn print(self, text: impl AsRef<[u8]>) -> Result<Code> {
        Ok(self.printer.print(text.as_ref()).err().unwrap_or(Code::Success))
    }

    pub fn each_puzzle(
        self,
        inputs: Inputs,
        output: Output,
        command: impl Fn(&Job) -> Result<Code> + Send + Sync + 'static,
    ) -> Result<Code> {
        // The writer of a pipe may send no second line until the first is answered.
        let is_dialogue = self.common.each_line && output != Output::Document && files::are_live(&inputs);
        let mut tasks = files::tasks(inputs, self.common.each_line);
        let first: Vec<Task> = tasks.by_ref().take(if is_dialogue { 1 } else { 2 }).collect();
        let is_alone = first.len() == 1 && !is_dialogue;
        if output == Output::Document && !is_alone {
            let error = Error::input(format!("this takes one puzzle, but `{}` holds several", first[1].file));
            return self.single_task(first[1].file.to_string(), |_, _, _| Err(error));
        }
        let (threads, common) = (self.threads(), self.common.clone());
        let settings = Settings { threads: Threads::new(if is_alone { threads } else { 1 }), ..self.settings.clone() };
        let (styled, has_terminal) = (self.printer.styled, self.printer.has_terminal);
        let answer = move |task: Task, outlet: &Outlet| {
            let format = match output {
                _ if common.json => Format::Json,
                Output::Number => Format::Number,
                Output::Solution if common.one_line || task.in_batch => Format::Line,
                _ => Format::Text { styled },
            };
            let line =
                task.item.as_ref().map_or_else(|error| error.position().map_or(1, |(line, _)| line), |item| item.line);
            let heading =
                Heading { file: task.file, line, format, counts: output == Output::Number, is_alone, has_terminal };
            outlet.print_then(&heading.title(task.in_batch), Some(heading.ending()));
            let settings = Settings { budget: settings.budget.within(common.timeout), ..settings.clone() };
            let outcome = task.item.and_then(|item| {
                item.warnings.iter().for_each(|warning| outlet.say(&warning.styled(Level::Warning)));
                guarded(|| command(&Job { item: &item, heading: heading.clone(), settings, outlet }))
            });
            outlet.end_puzzle(outcome.unwrap_or_else(|error| heading.fail(outlet, &error)));
        };

        let tasks = Arc::new(Mutex::new(first.into_iter().chain(tasks)));
        let (answer, (sender, outlets)) = (Arc::new(answer), sync_channel(8 * threads));
        for _ in 0..if is_alone { 1 } else { threads } {
            let (tasks, answer, sender, budget) =
                (tasks.clone(), answer.clone(), sender.clone(), self.settings.budget.clone());
            spawn(move || {
                loop {
                    let outlet = Arc::new(Outlet::default());
                    // The outlet is queued under the lock, so the queue is in input order.
                    let mut tasks = tasks.lock().unwrap_or_else(PoisonError::into_inner);
                    let turn = next_turn(&mut *tasks);
                    if turn.is_empty() || sender.send(outlet.clone()).is_err() {
                        return;
                    }
                    drop(tasks);
                    turn.into_iter().take_while(|_| !budget.is_cancelled()).for_each(|task| answer(task, &outlet));
                    outlet.close();
                }
            })?;
        }
        drop(sender);
        Ok(self.print_in_order(&outlets))
    }

    /// Runs one piece of work whose input is not a puzzle.
    pub fn single_task(
        self,
        file: String,
        work: impl FnOnce(&Heading, &Settings, &Outlet) -> Result<Code> + Send + 'static,
    ) -> Result<Code> {
        let format = if self.common.json { Format::Json } else { Format::Text { styled: self.printer.styled } };
        let has_terminal = self.printer.has_terminal;
        let heading = Heading { file: file.into(), line: 1, format, counts: false, is_alone: true, has_terminal };
        let budget = self.settings.budget.within(self.common.timeout);
        let settings = Settings { threads: Threads::new(self.threads()), budget, ..self.settings.clone() };
        let (outlet, (sender, outlets)) = (Arc::new(Outlet::default()), sync_channel(1));
        spawn(move || {
            outlet.print_then("", Some(heading.ending()));
            if sender.send(outlet.clone()).is_ok() {
                let outcome = guarded(|| work(&heading, &settings, &outlet));
                outlet.end_puzzle(outcome.unwrap_or_else(|error| heading.fail(&outlet, &error)));
                outlet.close();
            }
        })?;
        Ok(self.print_in_order(&outlets))
    }

    fn print_in_order(self, outlets: &Receiver<Arc<Outlet>>) -> Code {
        let budget = self.settings.budget.clone();
        // Without a handler, Ctrl-C still ends the process. It only loses the last of the output.
        let _ = ctrlc::set_handler(move || budget.cancel());
        let code = print_all(self.printer, outlets, &self.settings.budget).unwrap_or_else(|code| {
            self.settings.budget.cancel();
            // Workers are given time to end any solver that they started.
            std::thread::sleep(if self.settings.external.is_some() { GRACE } else { Duration::ZERO });
            code
        });
        self.printer.end_progress();
        code
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    std::thread::Builder::new()
        .stack_size(WORKER_STACK)
        .spawn(work)
        .map(drop)
        .map_err(|error| Error::io("start a thread", &error))
}

fn guarded(work: impl FnOnce() -> Result<Code>) -> Result<Code> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::fault("puzc stopped unexpectedly")))
}

fn next_turn(tasks: &mut impl Iterator<Item = Task>) -> Vec<Task> {
    let mut turn = Vec::new();
    for task in tasks {
        let is_quick = matches!(&task.item, Ok(Item { content: Content::Sudoku(sudoku), .. }) if sudoku.size <= 9);
        let is_awaited = task.is_awaited;
        turn.push(task);
        if !is_quick || is_awaited || turn.len() == SUDOKU_A_TURN {
            break;
        }
    }
    turn
}

/// An error is the code of a run that ended early.
fn print_all(printer: &mut Printer, outlets: &Receiver<Arc<Outlet>>, budget: &Budget) -> Result<Code, Code> {
    let (mut code, mut puzzles, mut cancelled_at) = (Code::Success, 0, None);
    while !budget.is_cancelled() {
        let outlet = match outlets.recv_timeout(TICK) {
            Ok(outlet) => outlet,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(code),
        };
        loop {
            cancelled_at = cancelled_at.or_else(|| budget.is_cancelled().then(Instant::now));
            let is_overdue = cancelled_at.is_some_and(|at: Instant| at.elapsed() > GRACE);
            let (pending, progress) = if is_overdue { (outlet.cut_short(), String::new()) } else { outlet.take(TICK) };
            printer.print(&pending.results)?;
            printer.say(&pending.messages);
            (code, puzzles) = (code.max(pending.code), puzzles + pending.puzzles);
            printer.show_progress(|| match (puzzles, progress.is_empty()) {
                (0, true) => "searching".into(),
                (0, false) => progress,
                _ => format!("{puzzles} puzzles done"),
            });
            if pending.is_closed {
                break;
            }
        }
    }
    Err(code.max(Code::Undecided))
}
