//! When to give up: a deadline, and a flag that another thread may raise.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    cancelled: Arc<AtomicBool>,
}

impl Budget {
    /// The same budget, but running out after `time` if that is sooner.
    pub fn within(&self, time: Option<Duration>) -> Budget {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Budget { deadline: deadline.into_iter().chain(self.deadline).min(), cancelled: self.cancelled.clone() }
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            Err(Error::interrupted())
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::undecided("out of time"))
        } else {
            Ok(())
        }
    }
}
