//! Sorts a model's constraints into facts about variables, and narrows domains with them. It never searches.

mod columns;
mod distinct;
mod divisors;
mod domains;
mod fractions;
mod lattice;
mod linear;
pub(crate) mod narrow;
mod plan;
pub(crate) mod runs;
mod table;

pub(crate) use domains::Domains;
pub(crate) use plan::{Fact, FactKind, Linear, Plan, Style};
pub(crate) use table::{Role, Table};
