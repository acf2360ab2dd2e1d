//! Literals, CNF, and the solvers that take it.

mod cnf;
pub(crate) mod dimacs;
mod engine;
mod external;
pub(crate) mod lazy;
mod propagate;
mod session;

pub(crate) use cnf::{Assignment, Cnf, Lit};
pub(crate) use engine::refute;
pub(crate) use external::External;
pub(crate) use session::Session;
