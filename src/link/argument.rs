//! A puzzle as one call of a genre, with constants for arguments.

use crate::model::NodeId;
use crate::source::Span;

/// The entry of a place that has no clue.
pub(super) const BLANK: &str = ".";

#[derive(Clone, PartialEq)]
pub(crate) enum Argument {
    None,
    Truth(bool),
    /// A number or a mark.
    Entry(String),
    /// A row and a column.
    Cell(i32, i32),
    List(Vec<Argument>),
    /// Row by row.
    Grid {
        width: usize,
        entries: Vec<String>,
    },
    /// Text for the parser, such as `polyominoes(5)`.
    Expression(&'static str),
}

impl Argument {
    pub fn of_entry(entry: String) -> Argument {
        if entry == BLANK { Argument::None } else { Argument::Entry(entry) }
    }
}

/// What a call of a genre came to.
#[derive(Default)]
pub(crate) struct Call {
    pub span: Span,
    /// Each parameter, and each name that a declaration takes in place of one.
    pub values: Vec<(String, Argument)>,
    /// The parameters that the call gives, and where.
    pub given: Vec<(String, Span)>,
}

/// A call of a rule or a genre, made by the user's own text.
pub(crate) struct UserCall {
    pub name: String,
    pub definition: Span,
    /// Whether it is a built-in genre or one of such a genre's rules.
    pub is_built_in: bool,
    pub is_genre: bool,
    /// Whether it stands under a condition on unknowns.
    pub is_conditional: bool,
    /// The calls that led to it, and then itself.
    pub chain: Vec<Span>,
    /// Its parameters. A sudoku also has the names that describe its board.
    pub call: Call,
    /// The entries of a sudoku's `digit`.
    pub digit: Vec<NodeId>,
}

impl UserCall {
    pub fn is_sudoku(&self) -> bool {
        self.is_built_in && self.is_genre && self.name == "sudoku"
    }
}

impl Call {
    pub(super) fn value(&self, name: &str) -> &Argument {
        self.values.iter().find(|(own, _)| own == name).map_or(&Argument::None, |(_, value)| value)
    }
}
