//! How a genre words what is known of its unknowns.

use std::sync::Arc;

use super::id::VarId;
use super::key::Key;
use super::unknown::Unknown;

/// What `speak` was given. In each text, `%` stands for some places, and `one|many` agrees with their number.
#[derive(Clone)]
pub(crate) struct Speech {
    /// One variable of the array that it is for.
    pub var: VarId,
    /// The array, if it is a helper, and so is not among the unknowns that are shown.
    pub helper: Option<Unknown>,
    pub phrasing: Phrasing,
    pub shortcuts: Vec<Shortcut>,
    /// What a `region`, or a piece of `sizes`, is called.
    pub piece: Option<Arc<str>>,
}

#[derive(Clone)]
pub(crate) enum Phrasing {
    /// A clause for each truth.
    Truths { when_true: Arc<str>, when_false: Arc<str> },
    /// What "is" or "is not" some values. These have names, in the order of the domain, unless the list is empty.
    Subject { subject: Arc<str>, values: Vec<Arc<str>> },
}

/// Words that stand in for a rule's description where that rule gives an entry one value.
#[derive(Clone)]
pub(crate) struct Shortcut {
    pub value: Key,
    /// With `%` for the entry's own place.
    pub rule: Arc<str>,
    pub words: Arc<str>,
}
