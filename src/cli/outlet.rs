//! Where a worker leaves its output for the main thread to print in order.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use puzc::{Diagnostic, Error, Verdict};

use super::code::Code;

/// The main thread is woken for this much output, and a worker waits while there is eight times as much.
const WORTH_PRINTING: usize = 32 << 10;

/// The end of one puzzle's output.
pub(super) struct LastWords {
    pub results: String,
    pub errors: Vec<Diagnostic>,
}

/// How a puzzle's output ends if its worker cannot be stopped in time. The verdict says why, and has found nothing.
pub(super) type Ending = Box<dyn FnOnce(Verdict) -> LastWords + Send>;

#[derive(Default)]
pub(super) struct Pending {
    pub results: Vec<u8>,
    pub messages: String,
    pub code: Code,
    pub is_closed: bool,
    pub puzzles: usize,
}

impl Pending {
    pub fn size(&self) -> usize {
        self.results.len() + self.messages.len()
    }

    fn show(&mut self, diagnostic: &Diagnostic) {
        self.messages += &diagnostic.styled();
        self.messages.push('\n');
    }

    fn end_with(&mut self, words: &LastWords) {
        self.results.extend(words.results.as_bytes());
        for error in &words.errors {
            self.show(error);
        }
    }
}

#[derive(Default)]
struct State {
    pending: Pending,
    ending: Option<Ending>,
    progress: String,
    /// Those of the puzzle in hand.
    warnings: Vec<Diagnostic>,
    /// When the puzzle in hand runs out of time, if its worker may be given up on.
    deadline: Option<Instant>,
    /// Whether the main thread has ended the output, and reads no more.
    is_abandoned: bool,
}

#[derive(Default)]
pub(super) struct Outlet {
    state: Mutex<State>,
    changed: Condvar,
}

impl Outlet {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_room(&self) -> MutexGuard<'_, State> {
        let state = self.state();
        if state.pending.size() >= WORTH_PRINTING {
            self.changed.notify_all();
        }
        let is_full = |state: &mut State| state.pending.size() >= 8 * WORTH_PRINTING && !state.is_abandoned;
        self.changed.wait_while(state, is_full).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn print(&self, results: impl AsRef<[u8]>) {
        self.with_room().pending.results.extend(results.as_ref());
    }

    /// Adds results and, in the same moment, says how they are to be ended if nothing more comes.
    pub fn print_then(&self, results: &str, ending: Option<Ending>) {
        let mut state = self.with_room();
        state.pending.results.extend(results.as_bytes());
        state.ending = ending;
    }

    pub fn end_with(&self, words: LastWords) {
        let mut state = self.with_room();
        state.pending.end_with(&words);
        state.ending = None;
    }

    pub fn say(&self, message: &str) {
        self.with_room().pending.messages += message;
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        self.with_room().pending.show(diagnostic);
    }

    /// Shows a warning, and keeps it for the JSON of a puzzle that fails.
    pub fn warn(&self, warning: &Diagnostic) {
        let mut state = self.with_room();
        state.pending.show(warning);
        state.warnings.push(warning.clone());
    }

    pub fn warn_all(&self, warnings: &[Diagnostic]) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.state().warnings.clone()
    }

    /// Says how far a long piece of work has come, for the progress line.
    pub fn progress(&self, progress: String) {
        self.state().progress = progress;
    }

    /// Lets the main thread give up on the puzzle in hand some time after this deadline.
    pub fn set_deadline(&self, deadline: Option<Instant>) {
        self.state().deadline = deadline;
    }

    /// Runs a step that the main thread must wait for, lest half a document or the draft of a file be left behind.
    pub fn undisturbed<T>(&self, step: impl FnOnce() -> T) -> T {
        let deadline = self.state().deadline.take();
        let result = step();
        self.set_deadline(deadline.map(|deadline| deadline.max(Instant::now())));
        result
    }

    pub fn end_puzzle(&self, code: Code) {
        let mut state = self.state();
        state.ending = None;
        state.deadline = None;
        state.warnings.clear();
        state.pending.code = state.pending.code.max(code);
        state.pending.puzzles += 1;
    }

    pub fn close(&self) {
        self.state().pending.is_closed = true;
        self.changed.notify_all();
    }

    pub fn is_abandoned(&self) -> bool {
        self.state().is_abandoned
    }

    /// Waits a while for output, and takes what there is, with the latest word of progress.
    pub fn take(&self, patience: Duration) -> (Pending, String) {
        let is_quiet = |state: &mut State| !state.pending.is_closed && state.pending.results.len() < WORTH_PRINTING;
        let (mut state, _) =
            self.changed.wait_timeout_while(self.state(), patience, is_quiet).unwrap_or_else(PoisonError::into_inner);
        self.changed.notify_all();
        (std::mem::take(&mut state.pending), state.progress.clone())
    }

    /// Gives up on the worker, and takes what there is, ended as it asked.
    pub fn cut_short(&self, cause: Error) -> Pending {
        self.abandon(self.state(), cause)
    }

    /// The same, if the worker is more than `grace` past its deadline.
    pub fn cut_if_overdue(&self, grace: Duration, cause: impl FnOnce() -> Error) -> Option<Pending> {
        let state = self.state();
        let is_overdue = state.deadline.is_some_and(|deadline| deadline.elapsed() > grace);
        is_overdue.then(|| self.abandon(state, cause()))
    }

    fn abandon(&self, mut state: MutexGuard<State>, cause: Error) -> Pending {
        let verdict = Verdict::failed(cause.clone(), std::mem::take(&mut state.warnings));
        let words = match state.ending.take() {
            Some(ending) => ending(verdict),
            None => LastWords { results: String::new(), errors: cause.diagnostics() },
        };
        state.is_abandoned = true;
        self.changed.notify_all();
        let mut pending = std::mem::take(&mut state.pending);
        pending.end_with(&words);
        Pending { code: pending.code.max(Code::Undecided), is_closed: true, puzzles: pending.puzzles + 1, ..pending }
    }
}

impl std::io::Write for &Outlet {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.print(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
