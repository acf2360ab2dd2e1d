//! A setter's questions: which clues could go, which clash, which values are possible, and how a person would argue.
//!
//! Each is a series of ordinary searches on some of the constraints. None rests on a solver's unsatisfiable core.
//! Every function here takes an instance from [`Instance::for_analysis`](crate::instance::Instance::for_analysis).

mod candidates;
mod clue;
mod conflict;
mod explain;
mod filling;
mod mistakes;
mod redundant;
mod shrink;
mod sorted;
mod trial;
mod wording;

pub(crate) use candidates::Candidates;
pub(crate) use conflict::Conflict;
pub(crate) use explain::{Level, Narrowed, Scene, Step, Technique, explain, rating, word_mark};
pub(crate) use filling::is_solution;
pub(crate) use mistakes::{Review, Start, review};
pub(crate) use redundant::redundant_clues;
pub(crate) use trial::Trial;
