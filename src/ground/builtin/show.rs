//! `show`, which says what is printed for a solution, and never changes what the solutions are.

use super::arguments::Arguments;
use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::site::Site;
use crate::ground::value::Value;
use crate::limits::deeper;
use crate::model::NodeId;
use crate::model::display::{Derived, Form, ShownValue};
use crate::model::unknown::Meaning;
use crate::source::excerpt;

/// Each argument is named by the text of its span.
pub(super) fn show(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    if site.context.in_rule {
        let error = Error::input("`show` cannot stand in a rule, whose helpers are no part of a solution");
        return Err(error.help("give the value a name with `let`, and show it outside the rule"));
    } else if site.context.guard.is_some() {
        let error = Error::input("`show` cannot stand under a condition that depends on an unknown");
        return Err(error.help("show a choice, as in `show(best: if a then x else y)`"));
    } else if site.context.in_loop {
        let error = Error::input("a `show` inside a `for` would give several values one name");
        return Err(error.help("show a list, as in `show(squares: [v^2 for v in m])`"));
    }
    site.draft.shows.push(site.context.statement);
    site.algebra.step(site.words.written.len() * site.draft.shows.len())?;
    site.words.check_shown(&site.draft.shows, site.sources)?;
    for given in &arguments.positional {
        let prefix = site.context.prefix.as_deref().unwrap_or_default();
        let name = format!("{prefix}{}", excerpt(site.sources.text(given.span)));
        site.algebra.step(site.draft.display.shown.len())?;
        if site.draft.display.shown.iter().any(|shown| shown.name == name) {
            return Err(Error::input(format!("`{name}` is shown twice")).at(given.span));
        }
        let (axes, values) = match &given.value {
            Value::Array(array) => {
                (array.axes.iter().map(|axis| site.shown_axis(axis)).collect(), &array.entries.values[..])
            }
            value => (Vec::new(), std::slice::from_ref(value)),
        };
        let entries = all_derived(site.algebra, values).map_err(|error| error.at(given.span))?;
        site.draft.display.shown.push(ShownValue { name, axes, entries });
    }
    Ok(Value::None)
}

fn all_derived(algebra: &mut Algebra, values: &[Value]) -> Result<Vec<Derived>> {
    algebra.make_room(values.len())?;
    values.iter().map(|value| deeper(|| derived(algebra, value))).collect()
}

fn derived(algebra: &mut Algebra, value: &Value) -> Result<Derived> {
    let (defined, form) = match value {
        Value::Cond(node) => (NodeId::TRUE, Form::Single(*node, Meaning::Truth)),
        Value::Number(term) => (term.defined, Form::Fraction { top: term.top, bottom: term.bottom }),
        Value::Pick(pick) => (pick.defined, Form::Pick(pick.index, all_derived(algebra, &pick.options.values)?)),
        _ if value.is_collection() => {
            let list = algebra.items(value)?;
            let items = list.guarded().map(|(present, _)| present).zip(all_derived(algebra, &list.values)?);
            (list.defined.unwrap_or(NodeId::TRUE), Form::List(items.collect()))
        }
        _ => match value.key(&algebra.build) {
            Some(key) => (NodeId::TRUE, Form::Single(NodeId::ZERO, Meaning::Choice([key].into()))),
            None => return Err(Error::input(format!("{} cannot be shown", value.described()))),
        },
    };
    Ok(Derived { defined, form })
}
