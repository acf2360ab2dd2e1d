//! The statements that say in words what a puzzle is. They never constrain anything.

use super::arguments::Arguments;
use crate::error::{Error, Result};
use crate::ground::meter::{BULK, KEPT};
use crate::ground::site::Site;
use crate::ground::value::{Value, add_in_words};
use crate::model::display::{Display, Words};
use crate::model::{NodeId, Origin};

/// The arguments as one text, joined as the parts of a description are.
pub(super) fn joined(site: &mut Site, arguments: &Arguments) -> Result<String> {
    let mut text = String::new();
    for given in &arguments.positional {
        add_in_words(&mut text, &site.algebra.build, &given.value, given.span)?;
    }
    site.algebra.step(text.len() / BULK)?;
    Ok(text)
}

pub(super) fn title(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    credit(site, arguments, "a title", |display| &mut display.title)
}

pub(super) fn author(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    credit(site, arguments, "an author", |display| &mut display.author)
}

fn credit(
    site: &mut Site,
    arguments: &Arguments,
    what: &str,
    field: fn(&mut Display) -> &mut Option<String>,
) -> Result<Value> {
    if site.context.guard.is_some() {
        return Err(Error::input(format!("{what} cannot stand under a condition that depends on an unknown")));
    }
    let text = joined(site, arguments)?;
    match field(&mut site.draft.display).replace(text) {
        Some(_) => Err(Error::input(format!("this puzzle has {what} already"))),
        None => Ok(Value::None),
    }
}

/// Under a condition on unknowns the words are not said: they would state a rule that need not hold.
pub(super) fn words(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let text = joined(site, arguments)?;
    if site.guard() != NodeId::TRUE {
        return Ok(Value::None);
    }
    let said = &mut site.draft.display.words;
    site.algebra.step(said.len() + KEPT)?;
    let origin = Origin { span: site.context.statement, calls: site.context.calls.clone(), ..Origin::default() };
    let picture = site.context.picture;
    match said.iter_mut().find(|words| words.text == text) {
        Some(words) => {
            words.repeats.push(origin);
            words.pictures.extend(picture);
        }
        None => said.push(Words { text, origin, repeats: Vec::new(), pictures: picture.into_iter().collect() }),
    }
    Ok(Value::None)
}
