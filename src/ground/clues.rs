//! Tracks which of the puzzle's entries a statement reads, to tell the clue that it belongs to.

use super::value::Value;
use crate::source::{FileId, Span};

/// The entries of the user's grids and lists that the current statement has read. Just one makes it a clue.
#[derive(Clone, Copy, Default)]
enum Read {
    #[default]
    Nothing,
    One(Span),
    Several,
}

/// The first place of each kind that a failed `require` touches, to show its message at.
#[derive(Default)]
pub(super) struct Trace {
    pub entry: Option<Span>,
    pub cell: Option<Span>,
    pub argument: Option<Span>,
}

#[derive(Default)]
pub(super) struct Clues {
    read: Read,
    /// The entry that was read last, within the argument of a built-in that is being worked out.
    pub last_entry: Option<Span>,
    /// Present while a failed `require` is worked out again.
    pub trace: Option<Trace>,
}

impl Clues {
    pub fn start_statement(&mut self) {
        self.read = Read::Nothing;
    }

    pub fn only_entry(&self) -> Option<Span> {
        if let Read::One(entry) = self.read { Some(entry) } else { None }
    }

    pub fn note_entry(&mut self, entry: Span) {
        self.last_entry = Some(entry);
        if let Some(trace) = &mut self.trace {
            trace.entry.get_or_insert(entry);
        }
        self.read = match self.read {
            _ if entry.file != FileId::MAIN => self.read,
            Read::One(earlier) if earlier != entry => Read::Several,
            Read::Nothing | Read::One(_) => Read::One(entry),
            Read::Several => Read::Several,
        };
    }

    /// Notes that a name was read, with the argument that gave it its value.
    pub fn note_name(&mut self, value: &Value, argument: Option<Span>) {
        let Some(trace) = &mut self.trace else { return };
        let first = if let Value::List(list) = value { list.values.first() } else { Some(value) };
        if let Some(Value::Point(_, span)) = first {
            trace.cell = trace.cell.or(*span);
        }
        trace.argument = trace.argument.or(argument);
    }
}
