//! The calls of genres that a program made, as data for writing a link.

use std::rc::Rc;

use super::scope::Scope;
use super::value::Value;
use crate::link::{Argument, Call, Scheme};
use crate::source::Span;
use crate::syntax::tree::{Definition, Name, Names};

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
            call.values.extend(self.scope.own(name).map(|binding| (names.text(name).into(), argument(&binding.value))));
        }
        call.given.extend(self.given.iter().map(|&(name, span)| (names.text(name).into(), span)));
        Linked { scheme, call, is_conditional: self.is_conditional }
    }
}

fn argument(value: &Value) -> Argument {
    match value {
        Value::None => Argument::None,
        Value::Truth(truth) => Argument::Truth(*truth),
        Value::Int(number) => Argument::Entry(number.to_string()),
        Value::Text(text) => Argument::Entry(text.to_string()),
        Value::Point(point, _) if let Some((row, column)) = point.as_cell() => Argument::Cell(row, column),
        Value::List(list) if list.is_fixed() => Argument::List(list.values.iter().map(argument).collect()),
        Value::Grid(grid) => Argument::Grid {
            width: grid.width,
            entries: grid.entries.iter().map(|(entry, _)| entry.to_string()).collect(),
        },
        // No link holds an expression.
        _ => Argument::Expression(value.kind()),
    }
}
