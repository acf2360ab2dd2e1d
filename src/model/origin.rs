//! Where a constraint or a mark comes from.

use std::sync::Arc;

use crate::source::Span;

#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// The statement, which may lie in a built-in genre.
    pub span: Span,
    /// The calls that led to it, outermost first.
    pub calls: Option<Arc<[Span]>>,
    /// The part of the user's file that a setter could take out: a statement, or one entry of a grid or list.
    /// The standing rules of a genre, and those of all cryptarithms, have none.
    pub clue: Option<Span>,
    /// A description such as "row 3".
    pub about: Option<Arc<str>>,
}
