//! From a plan to CNF, in layers. Each knows only those before it:
//!
//! | layer | works on |
//! |---|---|
//! | `gates`, `literals` | literals: logic, counts, runs and connectivity |
//! | `integers` | one integer, in the direct, order and binary encodings |
//! | `sums` | linear expressions over those, and the circuits that multiply and divide them |
//! | `variables` | a plan's variables: tables, `distinct`, and sums that lean on houses |
//! | `nodes` | the model's expressions, for the facts that lowering left opaque |
//! | `encoder`, `labelled` | a whole plan: to search it, or to argue from it |
//!
//! Everything is made on demand and once. Each encoding is chosen for one fact, from that fact's own size.

mod encoder;
mod encoding;
mod gates;
mod integers;
mod labelled;
mod literals;
mod nodes;
mod notes;
mod sums;
#[cfg(test)]
mod tests;
mod variables;

pub(crate) use encoder::{Captions, Costs, Encoder, Task};
pub(crate) use encoding::{Encoding, Readout};
pub(crate) use gates::Purpose;
pub(crate) use labelled::{Labelled, Rule, Spelling, labelled};
