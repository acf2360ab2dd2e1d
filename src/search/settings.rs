//! What a search is given of the world.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::stats::Stats;
use crate::budget::Budget;
use crate::encode::Purpose;
use crate::error::Result;
use crate::sat::{Cnf, External, Lit, Session};
use crate::tuning::Tuning;

pub(super) const STACK: usize = 8 << 20;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub budget: Budget,
    pub threads: Threads,
    pub external: Option<External>,
    pub stats: Arc<Stats>,
    pub tuning: Tuning,
}

/// The threads that one puzzle may use. They are started when there is first work for them, and shared by clones.
#[derive(Clone, Default)]
pub(crate) struct Threads {
    /// `None` for the calling thread alone.
    pool: Option<(usize, Arc<OnceLock<Option<ThreadPool>>>)>,
}

impl Threads {
    pub fn new(count: usize) -> Threads {
        Threads { pool: (count > 1).then(|| (count, Arc::default())) }
    }

    pub fn count(&self) -> usize {
        self.pool.as_ref().map_or(1, |(count, _)| *count)
    }

    /// `None` also if the system will not start them.
    fn started(&self) -> Option<&ThreadPool> {
        let (count, pool) = self.pool.as_ref()?;
        pool.get_or_init(|| ThreadPoolBuilder::new().num_threads(*count).stack_size(STACK).build().ok()).as_ref()
    }
}

impl Settings {
    /// Applies a function to each item, on several threads if that is allowed. The results keep their order.
    pub fn map<T: Send, R: Send>(&self, items: Vec<T>, function: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        if items.len() > 1
            && let Some(pool) = self.threads.started()
        {
            return pool.install(|| items.into_par_iter().with_max_len(1).map(function).collect());
        }
        items.into_iter().map(function).collect()
    }

    pub fn purpose(&self) -> Purpose {
        if self.external.is_some() { Purpose::ExternalSearch } else { Purpose::Search }
    }

    /// A solver at work on a formula, in which the literals of `cube` hold too.
    pub fn session(&self, cnf: &Cnf, cube: &[Lit]) -> Result<Session> {
        Session::new(cnf, cube, self.external.as_ref(), &self.tuning, &self.budget)
    }
}
