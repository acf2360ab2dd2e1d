//! What passes between `generate` and a genre's setter.

use std::rc::Rc;

use crate::link::Argument;
use crate::model::{Luck, VarId};

/// What `generate` brings to a program, and what the setter hands back.
#[derive(Default)]
pub(crate) struct Setting {
    pub luck: Rc<Luck>,
    /// Helpers that should be true.
    pub wishes: Vec<VarId>,
    pub dealt: Vec<Dealt>,
    /// Whether the genre has no setter.
    pub(super) is_automatic: bool,
    /// In that case, each parameter with the entries that it may have.
    pub(super) legends: Vec<(String, Vec<String>)>,
    /// The call's arguments that are grids, each with its number of entries.
    pub(super) grids: Vec<(String, usize)>,
}

#[derive(Clone)]
pub(crate) struct Dealt {
    /// Of a parameter, or else of a rule that is to be called once with each item.
    pub name: String,
    pub value: Argument,
    /// If each entry may be left out, what stands in its place.
    pub spare: Option<String>,
}
