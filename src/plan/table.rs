//! A constraint on a few variables, as the list of the rows that satisfy it.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::model::VarId;

#[derive(Clone)]
pub(crate) struct Table {
    /// Different from one another, and each with a narrow domain unless the rows are an equation's roots.
    pub vars: SmallVec<[VarId; 4]>,
    /// Row after row.
    pub cells: Arc<[i64]>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Relation,
    /// The first two variables decide the others, as for the product of two digits.
    Product,
    /// The other variables decide the last, of which only the size matters.
    Estimate,
}

impl Table {
    pub fn new(vars: impl IntoIterator<Item = VarId>, cells: Vec<i64>, role: Role) -> Table {
        let table = Table { vars: vars.into_iter().collect(), cells: cells.into(), role };
        debug_assert!(table.cells.len().is_multiple_of(table.vars.len()), "each row has a value for each variable");
        table
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[i64]> + Clone {
        self.cells.chunks_exact(self.vars.len())
    }
}
