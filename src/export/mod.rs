//! A puzzle as a formula that stands alone, and the way back from a solver's answer.

mod captions;
mod decode;
mod form;
mod formula;
mod write;

pub(crate) use decode::decode;
pub use form::{Form, Projection};
pub(crate) use formula::Export;
