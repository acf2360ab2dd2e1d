//! What a genre's setter says to `generate`: `luck`, `wish` and `deal`.

use std::rc::Rc;

use super::arguments::{Arguments, Given};
use crate::error::{Error, Result};
use crate::ground::setting::Dealt;
use crate::ground::site::Site;
use crate::ground::value::{Value, add_in_words};
use crate::link::Argument;
use crate::model::Domain;
use crate::model::key::Key;
use crate::syntax::tree::{Entry, Grid};

/// Each call in the text has numbers of its own.
pub(super) fn series(arguments: &Arguments) -> u64 {
    arguments[0].span.start.into()
}

pub(super) fn luck(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let key = arguments[0].value.key(&site.algebra.build).ok_or_else(|| arguments[0].expected("a constant"))?;
    let luck = &site.draft.setting.luck;
    let key = match key {
        Key::Point(cell) if arguments.switch("paired", false)? => Key::Point(luck.first_of_pair(cell)),
        key => key,
    };
    let number = luck.of(series(arguments), &key);
    let options = arguments[1].items(site.algebra)?;
    if options.values.is_empty() || !options.is_fixed() {
        return Err(Error::input("expected a constant list with something in it").at(arguments[1].span));
    }
    Ok(options.values[(number % options.values.len() as u64) as usize].clone())
}

/// A helper that implies the condition, and so constrains nothing until it is assumed.
pub(super) fn wish(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let condition = site.algebra.logic(&arguments[0].value)?.node;
    let granted = site.algebra.build.var(Domain::Range(0, 1), true);
    site.draft.setting.wishes.extend(site.algebra.build.var_of(granted));
    let holds = site.algebra.build.implies(granted, condition);
    site.post(holds).map(|()| Value::None)
}

/// An entry of a grid. The parts of a list are joined, and `none` is a blank.
fn entry(site: &Site, value: &Value, given: &Given) -> Result<Entry> {
    let parts = if let Value::List(list) = value { &list.values[..] } else { std::slice::from_ref(value) };
    let mut text = String::new();
    for part in parts.iter().filter(|part| !matches!(part, Value::None)) {
        add_in_words(&mut text, &site.algebra.build, part, given.span)?;
    }
    Ok(Entry::of(if text.is_empty() { "." } else { &text }))
}

/// A grid of one row, from a list of its entries.
pub(super) fn row_of(site: &mut Site, given: &Given) -> Result<Rc<Grid>> {
    let list = given.items(site.algebra)?;
    if list.values.is_empty() || !list.is_fixed() {
        return Err(Error::input("expected a constant list with something in it").at(given.span));
    }
    let entries = list.values.iter().map(|value| Ok((entry(site, value, given)?, given.span)));
    Ok(Rc::new(Grid::new(list.values.len(), entries.collect::<Result<_>>()?)))
}

fn is_constant(argument: &Argument) -> bool {
    match argument {
        Argument::List(items) => items.iter().all(is_constant),
        other => !matches!(other, Argument::Expression(_)),
    }
}

pub(super) fn deal(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let Value::Text(name) = &arguments[0].value else { return Err(arguments[0].expected("a parameter's name")) };
    let given = &arguments[1];
    let size = site.draft.setting.grids.iter().find(|(grid, _)| **grid == **name).map(|&(_, size)| size);
    let value = match (&given.value, size) {
        (Value::Grid(_), _) => given.value.to_argument(),
        (_, Some(_)) => Value::Grid(row_of(site, given)?).to_argument(),
        (value, None) if value.is_collection() => Value::List(given.items(site.algebra)?).to_argument(),
        (value, None) => value.to_argument(),
    };
    if !is_constant(&value) {
        let error = Error::input("only constants can be dealt").at(given.span);
        return Err(error.help("deal in the rule `_deal`, where the setter's own unknowns have their values"));
    } else if let (Argument::Grid { entries, .. }, Some(size)) = (&value, size)
        && entries.len() != size
    {
        return Err(Error::input(format!("`{name}` has {size} entries, but this has {}", entries.len())).at(given.span));
    }
    let spare = arguments.option("spare").map(|given| entry(site, &given.value, given)).transpose()?;
    site.draft.setting.dealt.push(Dealt { name: name.to_string(), value, spare: spare.map(|entry| entry.to_string()) });
    Ok(Value::None)
}
