//! `speak`, which says how `explain` words an array of unknowns. It never constrains anything.

use std::sync::Arc;

use super::arguments::{Arguments, Given};
use crate::error::{Error, Result};
use crate::ground::meter::KEPT;
use crate::ground::site::Site;
use crate::ground::value::{Array, Value};
use crate::model::key::Key;
use crate::model::speech::{Phrasing, Shortcut, Speech};
use crate::model::unknown::{Meaning, Role, Unknown};
use crate::model::{NodeId, VarId};

pub(super) fn speak(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let Value::Array(array) = &arguments[0].value else { return Err(arguments[0].expected("an array of unknowns")) };
    let Some(first) = array.entries.values.first() else { return Ok(Value::None) };
    let Some(var) = var_of(site, first) else { return Err(not_declared(&arguments[0])) };
    let declared = site.algebra.build.declared(var);
    let size = declared.domain.size();
    let helper = if declared.helper { Some(as_unknown(site, array, &arguments[0])?) } else { None };
    let speech = Speech {
        var,
        helper,
        phrasing: phrasing(site, arguments, matches!(first, Value::Cond(_)), size)?,
        shortcuts: arguments.option("since").map_or(Ok(Vec::new()), |given| shortcuts(site, given))?,
        piece: arguments.option("piece").map(text).transpose()?,
    };
    site.algebra.step(KEPT + site.draft.display.speeches.len())?;
    site.draft.display.speeches.retain(|earlier| earlier.var != var);
    site.draft.display.speeches.push(speech);
    Ok(Value::None)
}

fn not_declared(given: &Given) -> Error {
    Error::input("expected an array as `var` declares it").at(given.span)
}

fn node_of(entry: &Value) -> Option<NodeId> {
    match entry {
        Value::Cond(node) => Some(*node),
        Value::Number(term) => Some(term.top),
        Value::Pick(pick) => Some(pick.index),
        _ => None,
    }
}

fn var_of(site: &Site, entry: &Value) -> Option<VarId> {
    site.algebra.build.var_of(node_of(entry)?)
}

fn as_unknown(site: &mut Site, array: &Array, given: &Given) -> Result<Unknown> {
    let values = &array.entries.values;
    site.algebra.step(values.len())?;
    if values.iter().any(|entry| var_of(site, entry).is_none()) {
        return Err(not_declared(given));
    }
    let meaning = match &values[0] {
        Value::Cond(_) => Meaning::Truth,
        Value::Pick(pick) => {
            Meaning::Choice(pick.options.values.iter().filter_map(|option| option.key(&site.algebra.build)).collect())
        }
        _ => Meaning::Number,
    };
    Ok(Unknown {
        name: format!("{}{}", site.context.prefix.as_deref().unwrap_or_default(), array.name),
        role: Role::Declared,
        axes: array.axes.iter().map(|axis| site.shown_axis(axis)).collect(),
        entries: values.iter().filter_map(node_of).collect(),
        meaning,
    })
}

fn text(given: &Given) -> Result<Arc<str>> {
    match &given.value {
        Value::Text(text) => Ok(text.clone()),
        _ => Err(given.expected("a string")),
    }
}

fn text_with_place(given: &Given) -> Result<Arc<str>> {
    let text = text(given)?;
    if text.contains('%') { Ok(text) } else { Err(Error::input("this needs a `%` for the place").at(given.span)) }
}

fn phrasing(site: &mut Site, arguments: &Arguments, is_truth: bool, size: u64) -> Result<Phrasing> {
    let first = text_with_place(&arguments[1])?;
    if let Some(second) = arguments.positional.get(2) {
        if !is_truth {
            return Err(Error::input("only an array of truths takes a second text").at(second.span));
        } else if let Some(values) = arguments.option("values") {
            return Err(Error::input("two texts leave no value to be named").at(values.span));
        }
        return Ok(Phrasing::Truths { when_true: first, when_false: text_with_place(second)? });
    }
    let mut values = Vec::new();
    if let Some(given) = arguments.option("values") {
        for name in &given.items(site.algebra)?.values {
            values.push(match name.key(&site.algebra.build) {
                Some(Key::Text(text)) => text,
                Some(key) => key.to_string().into(),
                None => return Err(given.expected("a list of constants")),
            });
        }
        if values.len() as u64 != size {
            return Err(Error::input(format!("expected a name for each of {size} values")).at(given.span));
        }
    }
    Ok(Phrasing::Subject { subject: first, values })
}

fn shortcuts(site: &mut Site, given: &Given) -> Result<Vec<Shortcut>> {
    let mut shortcuts = Vec::new();
    for item in &given.items(site.algebra)?.values {
        let key = item.key(&site.algebra.build);
        let parts = if let Some(Key::List(parts)) = &key { &parts[..] } else { &[] };
        let [value, Key::Text(rule), Key::Text(words)] = parts else {
            return Err(Error::input("expected a list of `[value, \"rule\", \"words\"]`").at(given.span));
        };
        shortcuts.push(Shortcut { value: value.clone(), rule: rule.clone(), words: words.clone() });
    }
    Ok(shortcuts)
}
