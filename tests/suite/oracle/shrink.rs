//! Makes a failing case smaller by editing the choices that it was made from, so that no generator needs a shrinker.
//!
//! A case is simpler if it has fewer choices, or else lower ones. An edit is kept if the case is simpler and still
//! fails at the same line.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// Bounds the time that a failing test takes.
const MOST_ATTEMPTS: usize = 2000;
const STRETCHES: [usize; 6] = [32, 8, 4, 3, 2, 1];

/// A failing run.
pub struct Failure {
    pub choices: Vec<u128>,
    /// Where it panicked.
    pub place: String,
}

thread_local! {
    /// Set while this thread runs a case quietly, to where it has panicked so far.
    static PANICS: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Runs a case without printing its panic, and tells where that was.
pub fn place_of_panic(case: impl FnOnce()) -> Option<String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            PANICS.with_borrow_mut(|places| match places {
                Some(places) => places.push(panic.location().map(ToString::to_string).unwrap_or_default()),
                None => print(panic),
            });
        }));
    });
    let outer = PANICS.replace(Some(Vec::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(case));
    let mut places = PANICS.replace(outer).unwrap_or_default();
    // A panic that is passed on from another thread has no place in this one.
    outcome.is_err().then(|| places.pop().unwrap_or_default())
}

/// The choices of the simplest case that was found to fail as `failure` does.
pub fn shrink(failure: Failure, replay: impl FnMut(&[u128]) -> Option<Failure>) -> Vec<u128> {
    let mut shrinker = Shrinker { best: failure, replay, attempts: 0 };
    loop {
        let before = shrinker.best.choices.clone();
        for length in STRETCHES {
            shrinker.delete_stretches(length);
        }
        shrinker.lower_each();
        if shrinker.best.choices == before {
            return before;
        }
    }
}

struct Shrinker<Replay> {
    best: Failure,
    replay: Replay,
    attempts: usize,
}

impl<Replay: FnMut(&[u128]) -> Option<Failure>> Shrinker<Replay> {
    /// Whether an edit of the best choices is kept.
    fn attempt(&mut self, edit: impl FnOnce(&mut Vec<u128>)) -> bool {
        if self.attempts == MOST_ATTEMPTS {
            return false;
        }
        self.attempts += 1;
        let mut choices = self.best.choices.clone();
        edit(&mut choices);
        let Some(failure) = (self.replay)(&choices) else { return false };
        let is_simpler = (failure.choices.len(), &failure.choices) < (self.best.choices.len(), &self.best.choices);
        let is_kept = is_simpler && failure.place == self.best.place;
        if is_kept {
            self.best = failure;
        }
        is_kept
    }

    fn delete_stretches(&mut self, length: usize) {
        let mut at = 0;
        while at + length <= self.best.choices.len() {
            let delete = |choices: &mut Vec<u128>| drop(choices.drain(at..at + length));
            // The choice before the first item of a list is its length.
            let shorten = |choices: &mut Vec<u128>| {
                delete(choices);
                choices[at - 1] -= 1;
            };
            let may_follow_length = at > 0 && self.best.choices[at - 1] > 0;
            if !(self.attempt(delete) || may_follow_length && self.attempt(shorten)) {
                at += length;
            }
        }
    }

    /// Tries 0 for each choice, and then bisects.
    fn lower_each(&mut self) {
        let mut at = 0;
        while at < self.best.choices.len() {
            let mut least = 0;
            while let Some(&choice) = self.best.choices.get(at).filter(|&&choice| choice > least) {
                let lower = if least == 0 { 0 } else { least.midpoint(choice) };
                if !self.attempt(|choices| choices[at] = lower) {
                    least = lower + 1;
                }
            }
            at += 1;
        }
    }
}
