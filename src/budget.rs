//! When to give up: a deadline, and a flag that another thread may raise.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// Stops the calls that were given it through [`Options::cancel_by`](crate::Options::cancel_by).
///
/// Its clones are one flag, which stays raised.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    raised: Arc<AtomicBool>,
    is_patient: bool,
}

impl Cancel {
    /// A flag that stops even a running SAT search. Watching it slows the search by about a quarter.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// A flag that costs nothing, but lets a running SAT search end first, however long that takes.
    pub fn patient() -> Cancel {
        Cancel { is_patient: true, ..Cancel::default() }
    }

    /// Raises the flag.
    pub fn cancel(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    /// Whether the flag has been raised.
    pub fn is_cancelled(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }
}

/// Without a deadline it never reads the clock.
#[derive(Clone, Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Budget {
    /// The same budget, but running out after `time` if that is sooner.
    pub fn within(&self, time: Option<Duration>) -> Budget {
        let time = time.filter(|&time| time != Duration::MAX);
        self.clone().until(time.and_then(|time| Instant::now().checked_add(time)))
    }

    /// The same budget, but running out at `deadline` if that is sooner.
    pub fn until(self, deadline: Option<Instant>) -> Budget {
        Budget { deadline: deadline.into_iter().chain(self.deadline).min(), ..self }
    }

    pub fn cancelled_by(self, cancel: &Cancel) -> Budget {
        Budget { cancel: Some(cancel.clone()), ..self }
    }

    /// Whether the SAT solver must be stopped in the middle of a search when this runs out.
    pub fn interrupts_search(&self) -> bool {
        self.deadline.is_some() || self.cancel.as_ref().is_some_and(|cancel| !cancel.is_patient)
    }

    pub fn check(&self) -> Result<()> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Error::undecided("interrupted"))
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::undecided("out of time"))
        } else {
            Ok(())
        }
    }
}
