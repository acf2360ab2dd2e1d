//! Where a constraint or a mark comes from.

use std::sync::Arc;

use super::key::Point;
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
    pub gloss: Gloss,
}

impl Origin {
    /// The statement outside any rule that led here.
    pub fn outermost(&self) -> Span {
        self.calls.as_ref().and_then(|calls| calls.first().copied()).unwrap_or(self.span)
    }
}

/// Which part of a built-in a constraint is, so that an explanation can say more than the statement's description.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Gloss {
    #[default]
    None,
    /// A `loop` passes through this point, or misses it.
    Passing(Point),
    /// The parts of a `loop` are connected.
    OneLoop,
    /// A `partition` has this cell in one piece.
    Covering(Point),
    /// What the `region` from this cell is.
    Region(Point),
    /// What the `sizes` are.
    Sizes,
}
