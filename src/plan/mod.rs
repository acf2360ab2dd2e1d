//! A plan: a model's constraints as facts about variables. Lowering makes it, presolve adds to it, and the encoder
//! writes it out.

mod automaton;
mod diagram;
mod domains;
mod fact;
mod houses;
mod intervals;
mod store;
mod table;
mod walk;

pub(crate) use automaton::Automaton;
pub(crate) use diagram::{Diagram, Edge, Layers};
pub(crate) use domains::{Domains, Emptied, bits, is_narrow};
pub(crate) use fact::{Condition, Fact, FactKind, Linear, MODEST, Part};
pub(crate) use houses::{HouseId, Houses};
pub(crate) use intervals::Formula;
pub(crate) use store::{Helper, Plan};
pub(crate) use table::{Role, Table};
pub(crate) use walk::{Line, LineItem, Unrolled, reached_states, unroll};
