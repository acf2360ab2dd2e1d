//! What a solver knows so far: the values that are left for each variable.

use std::sync::Arc;

use super::{Domain, Model, VarId};

const CHUNK: usize = 32;

/// A copy shares the chunks that neither has changed since, so each step of an explanation can keep its own.
#[derive(Clone)]
pub(crate) struct Known {
    chunks: Vec<Arc<Vec<Domain>>>,
}

impl Known {
    /// Nothing but the declared domains.
    pub fn new(model: &Model) -> Known {
        let chunk = |vars: &[super::Var]| Arc::new(vars.iter().map(|var| var.domain.clone()).collect());
        Known { chunks: model.vars.chunks(CHUNK).map(chunk).collect() }
    }

    pub fn of(&self, var: VarId) -> &Domain {
        &self.chunks[var.index() / CHUNK][var.index() % CHUNK]
    }

    pub fn set(&mut self, var: VarId, left: Domain) {
        Arc::make_mut(&mut self.chunks[var.index() / CHUNK])[var.index() % CHUNK] = left;
    }
}
