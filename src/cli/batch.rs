//! Runs a command on each puzzle of the input, on worker threads, and prints in input order.
//!
//! The main thread only prints. So after Ctrl-C or a deadline it can end a puzzle's output properly, even though
//! the worker is deep inside a step that cannot be interrupted.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzc::{Cancel, Draft, Error, ErrorKind, Options, Puzzle};

use super::arguments::{Common, Inputs};
use super::code::{Code, Result, refusal};
use super::files::{self, Task};
use super::heading::{Format, Heading};
use super::job::Job;
use super::outlet::{Outlet, Pending};
use super::printer::Printer;

const TICK: Duration = Duration::from_millis(50);
/// How long a worker has to end its own output after Ctrl-C or its deadline.
const GRACE: Duration = Duration::from_millis(300);
/// Quick puzzles are handed out this many at a time, since one can take less time than the handing out.
const QUICK_A_TURN: usize = 32;
const MOST_THREADS: usize = 256;
const WORKER_STACK: usize = 16 << 20;

pub(super) struct Run<'a> {
    pub common: Common,
    pub options: Options<'static>,
    /// Raised by Ctrl-C, and when the output fails.
    pub cancel: Cancel,
    pub printer: &'a mut Printer,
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
        command: impl Fn(&Job, &Puzzle) -> Result<Code> + Send + Sync + 'static,
    ) -> Result<Code> {
        self.each_draft(inputs, output, move |job, draft| command(job, &job.compile(draft)?))
    }

    pub fn each_draft(
        self,
        inputs: Inputs,
        output: Output,
        command: impl Fn(&Job, Draft) -> Result<Code> + Send + Sync + 'static,
    ) -> Result<Code> {
        // The writer of a pipe may send no second line until the first is answered.
        let is_dialogue = self.common.each_line && output != Output::Document && files::are_live(&inputs);
        let mut tasks = files::tasks(inputs, &self.common);
        let first: Vec<Task> = tasks.by_ref().take(if is_dialogue { 1 } else { 2 }).collect();
        let is_alone = first.len() == 1 && !is_dialogue;
        if output == Output::Document && !is_alone {
            let error = refusal(format!("this takes one puzzle, but `{}` holds several", first[1].file));
            return self.single_task(first[1].file.to_string(), |_| Err(error));
        }
        let threads = self.threads();
        let crew = Arc::new(Crew {
            command: Box::new(command),
            common: self.common.clone(),
            options: self.options.clone().threads(if is_alone { threads } else { 1 }),
            cancel: self.cancel.clone(),
            output,
            is_alone,
            styled: self.printer.styled,
            has_terminal: self.printer.has_terminal,
        });
        let (sender, outlets) = sync_channel(8 * threads);
        let queue =
            Arc::new(Mutex::new(Queue { tasks: Box::new(first.into_iter().chain(tasks)), sender: Some(sender) }));
        let hire = |queue: Arc<Mutex<Queue>>| {
            let crew = crew.clone();
            spawn(move || crew.work(&queue))
        };
        // Only workers keep the queue alive, so that its sender goes with the last of them.
        let shared = Arc::downgrade(&queue);
        for queue in std::iter::repeat_n(queue, if is_alone { 1 } else { threads }) {
            hire(queue)?;
        }
        Ok(self.print_in_order(&outlets, &|| shared.upgrade().map_or(Ok(()), hire)))
    }

    /// Runs one piece of work whose input is not a puzzle.
    pub fn single_task(self, file: String, work: impl FnOnce(&Job) -> Result<Code> + Send + 'static) -> Result<Code> {
        let format = if self.common.json { Format::Json } else { Format::Text { styled: self.printer.styled } };
        let has_terminal = self.printer.has_terminal;
        let heading = Heading { file: file.into(), line: 1, format, counts: false, is_alone: true, has_terminal };
        let (options, deadline) = timed(&self.options.clone().threads(self.threads()), self.common.timeout);
        let (sender, outlets) = sync_channel(1);
        spawn(move || {
            let outlet = Arc::new(Outlet::default());
            outlet.set_deadline(deadline);
            let job = Job { heading, options, outlet: &outlet };
            job.run("", || {
                // If nothing prints any more, the work is cancelled too.
                let _ = sender.send(outlet.clone());
                drop(sender);
                work(&job)
            });
            outlet.close();
        })?;
        Ok(self.print_in_order(&outlets, &|| Ok(())))
    }

    /// `replace` starts a worker in place of one that is stuck.
    fn print_in_order(self, outlets: &Receiver<Arc<Outlet>>, replace: &dyn Fn() -> Result<()>) -> Code {
        let cancel = self.cancel.clone();
        // Without a handler, Ctrl-C still ends the process. It only loses the last of the output.
        let _ = ctrlc::set_handler(move || cancel.cancel());
        let code = print_all(self.printer, outlets, &self.cancel, replace).unwrap_or_else(|code| {
            self.cancel.cancel();
            // Workers are given time to end any solver that they started.
            std::thread::sleep(if self.common.solver.is_some() { GRACE } else { Duration::ZERO });
            code
        });
        self.printer.end_progress();
        code
    }
}

/// The puzzles that no worker has taken yet.
struct Queue {
    tasks: Box<dyn Iterator<Item = Task> + Send>,
    /// Dropped after the last task, which tells the main thread that there are no more.
    sender: Option<SyncSender<Arc<Outlet>>>,
}

impl Queue {
    /// Some quick puzzles, and at most one other after them. Their outlet is sent here, so outlets are in input order.
    fn next_turn(&mut self) -> Option<(Vec<Task>, Arc<Outlet>)> {
        let sender = self.sender.take()?;
        let mut turn = Vec::new();
        for task in &mut self.tasks {
            let is_last = !task.draft.as_ref().is_ok_and(Draft::is_quick) || task.is_awaited;
            turn.push(task);
            if is_last || turn.len() == QUICK_A_TURN {
                break;
            }
        }
        let outlet = Arc::new(Outlet::default());
        if turn.is_empty() || sender.send(outlet.clone()).is_err() {
            return None;
        }
        self.sender = Some(sender);
        Some((turn, outlet))
    }
}

type Command = dyn Fn(&Job, Draft) -> Result<Code> + Send + Sync;

/// What all workers share.
struct Crew {
    command: Box<Command>,
    common: Common,
    options: Options<'static>,
    cancel: Cancel,
    output: Output,
    is_alone: bool,
    styled: bool,
    has_terminal: bool,
}

impl Crew {
    fn work(&self, queue: &Mutex<Queue>) {
        let next_turn = || queue.lock().unwrap_or_else(PoisonError::into_inner).next_turn();
        while let Some((turn, outlet)) = next_turn() {
            let last = turn.len() - 1;
            for (at, task) in turn.into_iter().enumerate() {
                if self.cancel.is_cancelled() {
                    break;
                }
                self.answer(task, &outlet, at == last);
            }
            outlet.close();
            if outlet.is_abandoned() {
                return;
            }
        }
    }

    /// Only the last puzzle of a turn can be given up on, since any after it would be lost.
    fn answer(&self, task: Task, outlet: &Outlet, is_last: bool) {
        let format = match self.output {
            _ if self.common.json => Format::Json,
            Output::Number => Format::Number,
            Output::Solution if self.common.one_line || task.in_batch => Format::Line,
            _ => Format::Text { styled: self.styled },
        };
        let line = match &task.draft {
            Ok(draft) => draft.line(),
            Err(error) => error.position().map_or(1, |(line, _)| line),
        };
        let heading = Heading {
            file: task.file,
            line,
            format,
            counts: self.output == Output::Number,
            is_alone: self.is_alone,
            has_terminal: self.has_terminal,
        };
        let (options, deadline) = timed(&self.options, self.common.timeout);
        let job = Job { heading, options, outlet };
        job.run(&job.heading.title(task.in_batch), || {
            if is_last {
                outlet.set_deadline(deadline);
            }
            (self.command)(&job, task.draft?)
        });
    }
}

/// The options of a piece of work that starts now, and its deadline.
fn timed(options: &Options<'static>, timeout: Option<Duration>) -> (Options<'static>, Option<Instant>) {
    match timeout.and_then(|timeout| Instant::now().checked_add(timeout)) {
        Some(deadline) => (options.clone().deadline(deadline), Some(deadline)),
        None => (options.clone(), None),
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let spawned = std::thread::Builder::new().stack_size(WORKER_STACK).spawn(work);
    spawned.map(drop).map_err(|error| Error::io("start a thread", &error))
}

/// An error is the code of a run that ended early.
fn print_all(
    printer: &mut Printer,
    outlets: &Receiver<Arc<Outlet>>,
    cancel: &Cancel,
    replace: &dyn Fn() -> Result<()>,
) -> Result<Code, Code> {
    let mut code = Code::Success;
    let mut puzzles = 0;
    let mut cancelled_at = None;
    while !cancel.is_cancelled() {
        let outlet = match outlets.recv_timeout(TICK) {
            Ok(outlet) => outlet,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(code),
        };
        loop {
            cancelled_at = cancelled_at.or_else(|| cancel.is_cancelled().then(Instant::now));
            let (pending, progress) = collect(&outlet, cancelled_at);
            printer.print(&pending.results)?;
            printer.say(&pending.messages);
            code = code.max(pending.code);
            puzzles += pending.puzzles;
            printer.show_progress(|| match (puzzles, progress.is_empty()) {
                (0, true) => "searching".into(),
                (0, false) => progress,
                _ => format!("{puzzles} puzzles done"),
            });
            if pending.is_closed {
                break;
            }
        }
        if outlet.is_abandoned() && !cancel.is_cancelled() {
            replace().map_err(|error| printer.fail(&error).max(code))?;
        }
    }
    Err(code.max(Code::Undecided))
}

/// A worker's next output and word of progress, or the end of its output if it has had its time.
fn collect(outlet: &Outlet, cancelled_at: Option<Instant>) -> (Pending, String) {
    let undecided = |message| Error::new(ErrorKind::Undecided, message);
    if cancelled_at.is_some_and(|at| at.elapsed() > GRACE) {
        return (outlet.cut_short(undecided("interrupted")), String::new());
    }
    let (pending, progress) = outlet.take(TICK);
    // A worker that still has something to say is not stuck: it may only have been waiting for the printer.
    if pending.size() == 0
        && pending.puzzles == 0
        && let Some(ended) = outlet.cut_if_overdue(GRACE, || undecided("out of time"))
    {
        return (ended, progress);
    }
    (pending, progress)
}
