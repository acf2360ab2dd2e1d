//! Where a worker leaves its output for the main thread to print in order.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Code;

/// The main thread is woken for this much output, and a worker waits while there is eight times as much.
const WORTH_PRINTING: usize = 32 << 10;

/// How a puzzle's output ends if its worker cannot be stopped in time: results, then messages.
pub(super) type Ending = Box<dyn FnOnce() -> (String, String) + Send>;

#[derive(Default)]
pub(super) struct Pending {
    pub results: Vec<u8>,
    pub messages: String,
    pub code: Code,
    pub is_closed: bool,
    pub puzzles: usize,
}

#[derive(Default)]
struct State {
    pending: Pending,
    ending: Option<Ending>,
    progress: String,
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
        let size = |state: &State| state.pending.results.len() + state.pending.messages.len();
        let state = self.state();
        if size(&state) >= WORTH_PRINTING {
            self.changed.notify_all();
        }
        self.changed
            .wait_while(state, |state| size(state) >= 8 * WORTH_PRINTING)
            .unwrap_or_else(PoisonError::into_inner)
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

    pub fn say(&self, message: &str) {
        self.with_room().pending.messages += message;
    }

    /// Says how far a long piece of work has come, for the progress line.
    pub fn progress(&self, progress: String) {
        self.state().progress = progress;
    }

    pub fn end_puzzle(&self, code: Code) {
        let mut state = self.state();
        state.ending = None;
        state.pending.code = state.pending.code.max(code);
        state.pending.puzzles += 1;
    }

    pub fn close(&self) {
        self.state().pending.is_closed = true;
        self.changed.notify_all();
    }

    /// Waits a while for output, and takes what there is, with the latest word of progress.
    pub fn take(&self, patience: Duration) -> (Pending, String) {
        let is_quiet = |state: &mut State| !state.pending.is_closed && state.pending.results.len() < WORTH_PRINTING;
        let (mut state, _) =
            self.changed.wait_timeout_while(self.state(), patience, is_quiet).unwrap_or_else(PoisonError::into_inner);
        self.changed.notify_all();
        (std::mem::take(&mut state.pending), state.progress.clone())
    }

    /// Takes what there is, ended as its worker asked.
    pub fn cut_short(&self) -> Pending {
        let mut state = self.state();
        let (results, messages) = state.ending.take().map(|ending| ending()).unwrap_or_default();
        state.pending.results.extend(results.as_bytes());
        state.pending.messages += &messages;
        Pending { code: Code::Undecided, is_closed: true, ..std::mem::take(&mut state.pending) }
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
