//! The calls of genres and rules that a program made, as data for writing a link.

use std::rc::Rc;

use super::interpreter::Grounder;
use super::scope::Scope;
use super::value::{Closure, Value};
use crate::link::{Call, Scheme, UserCall};
use crate::source::Span;
use crate::syntax::tree::{Body, Definition, Name, Names};

/// What the genre `sudoku` calls the parts of its board.
const BOARD: [&str; 4] = ["cells", "boxes", "_low", "_high"];

#[derive(Default)]
pub(crate) struct Calls {
    /// The genres that are called outside any rule or genre.
    pub genres: Vec<Linked>,
    pub all: Vec<UserCall>,
}

/// A call from the puzzle's own text.
pub(super) struct GenreCall {
    pub definition: Rc<Definition>,
    pub scope: Rc<Scope>,
    pub span: Span,
    /// The parameters that it gives, and where.
    pub given: Vec<(Name, Span)>,
    pub is_conditional: bool,
}

pub(crate) struct Linked {
    pub scheme: Scheme,
    pub call: Call,
    /// Whether it stands under a condition on unknowns.
    pub is_conditional: bool,
}

impl GenreCall {
    pub fn linked(&self, names: &Names) -> Linked {
        let scheme = Scheme::of(&self.definition, names);
        let parameters = self.definition.parts.get().into_iter().flat_map(|parts| &parts.parameters);
        let tidied = scheme.tidied_names().filter_map(|name| names.get(name));
        let mut call = Call { span: self.span, ..Call::default() };
        for name in parameters.map(|parameter| parameter.binder.name).chain(tidied) {
            call.values
                .extend(self.scope.own(name).map(|binding| (names.text(name).into(), binding.value.to_argument())));
        }
        call.given.extend(self.given.iter().map(|&(name, span)| (names.text(name).into(), span)));
        Linked { scheme, call, is_conditional: self.is_conditional }
    }
}

impl Grounder<'_> {
    /// Notes a call that has run in `scope`, if a link is to be written and the user's text made the call.
    pub(super) fn note_call(&mut self, closure: &Closure, span: Span, scope: &Scope) {
        let Some(calls) = self.user_calls.as_mut().filter(|_| !self.sources.is_built_in(span)) else { return };
        let definition = &closure.definition;
        let Some(parts) = definition.parts.get() else { return };
        let is_genre = matches!(parts.body, Body::Genre(_));
        let mut noted = UserCall {
            name: self.names.text(definition.binder.name).into(),
            definition: definition.span,
            is_built_in: self.sources.is_built_in(definition.span) && (is_genre || closure.picture.is_some()),
            is_genre,
            is_conditional: self.context.guard.is_some(),
            chain: self.context.calls.iter().flat_map(|calls| calls.iter().copied()).chain([span]).collect(),
            call: Call { span, ..Call::default() },
            digit: Vec::new(),
        };
        let mut names: Vec<Name> = parts.parameters.iter().map(|parameter| parameter.binder.name).collect();
        if noted.is_sudoku() {
            names.extend(BOARD.iter().filter_map(|name| self.names.get(name)));
            let digit = self.names.get("digit").and_then(|name| scope.own(name));
            if let Some(Value::Array(array)) = digit.map(|binding| binding.value) {
                let node = |entry: &Value| if let Value::Number(term) = entry { Some(term.top) } else { None };
                noted.digit = array.entries.values.iter().filter_map(node).collect();
            }
        }
        for name in names.into_iter().filter(|_| noted.is_built_in) {
            let value = scope.own(name).map(|binding| (self.names.text(name).into(), binding.value.to_argument()));
            noted.call.values.extend(value);
        }
        calls.push(noted);
    }
}
