//! The links of puzz.link, pzv.jp and their mirrors: `ADDRESS?GENRE/FLAGS/WIDTH/HEIGHT/DATA`, where flags are optional.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::argument::{Argument, Call};
use super::board::Board;
use super::scheme::Scheme;
use super::stream::{Stream, unreadable};
use super::{saved, text};
use crate::error::{Error, Result};
use crate::limits::LINK_CELLS;
use crate::source::excerpt;

const ADDRESS: &str = "https://puzz.link/p";

/// What follows the `?` of a word that is such a link.
pub(crate) fn query(word: &str) -> Option<Cow<'_, str>> {
    let (address, mut query) = word.split_once('?')?;
    let page = address.rsplit_once('/').filter(|(site, _)| site.contains(['.', ':']))?.1;
    if !matches!(page, "p" | "p.html" | "p_edit.html" | "p_play.html") {
        return None;
    }
    while let Some((_, rest)) = query.split_once('&').filter(|(setting, _)| !setting.contains(['/', '%'])) {
        query = rest;
    }
    let query = query.split(['&', '#']).next()?;
    // puzz.link's own `%` is followed by small letters, and by no `2B`, `2F` or `3D`.
    let is_escaped = ["%2B", "%2F", "%3D"].iter().any(|escape| query.contains(escape)) && !saved::is_saved(query);
    Some(if is_escaped { percent_decode_str(query).decode_utf8_lossy() } else { query.into() })
}

/// The puzzle as .puz text, and any warning.
pub(crate) fn read(query: &str) -> Result<(String, Option<Error>)> {
    let unescaped = percent_decode_str(query).decode_utf8_lossy();
    let query = if saved::is_saved(&unescaped) { &saved::read(&unescaped)?.query } else { query };
    let mut stream = Stream::new(query);
    let name = stream.field();
    let scheme = Scheme::linked_as(name.strip_suffix("_edit").or(name.strip_suffix("_play")).unwrap_or(name))?;
    if stream.rest().starts_with("v:") {
        let error = Error::input("this link says that the puzzle has variant rules, but not which");
        return Err(error.help("take `v:…/` out of it, run `puzc import`, and add the rules to the text"));
    }
    let mut options = Vec::new();
    if stream.peek_digit(10).is_none() {
        for letter in stream.field().chars() {
            let Some((_, option)) = scheme.flags.iter().find(|(own, _)| *own == letter) else {
                let letter = excerpt(&letter.to_string());
                return Err(Error::input(format!(
                    "this link has the option `{letter}`, which puzc's {} lacks",
                    scheme.genre
                )));
            };
            options.extend(option.clone().map(|option| (option, Argument::Truth(true))));
        }
    }
    let mut board = read_size(&mut stream)?;
    let mut arguments = Vec::new();
    for declaration in &scheme.declarations {
        arguments.extend(declaration.parameters.iter().cloned().zip(board.read(declaration, &mut stream)?));
    }
    // Some genres end with a layer that is most often empty, and other sites add a `/` or a `=`.
    if !stream.rest().chars().all(|extra| matches!(extra, '0' | '/' | '=')) {
        return Err(unreadable(stream.rest()));
    }
    arguments.extend(options);
    let warning =
        Error::input("this link ends early, so its last places are read as empty").help("it may have been cut short");
    Ok((text::call(&scheme.genre, &scheme.first_parameter, &arguments), stream.is_cut.then_some(warning)))
}

fn read_size(stream: &mut Stream) -> Result<Board> {
    let mut length = || match stream.field() {
        field if field.is_empty() || !field.bytes().all(|digit| digit.is_ascii_digit()) => None,
        field => Some(field.parse().unwrap_or(usize::MAX)).filter(|&length| length > 0),
    };
    let (width, height) = length().zip(length()).ok_or_else(|| Error::input("this link has no width and height"))?;
    LINK_CELLS.check(width.saturating_mul(height))?;
    Ok(Board::new(height, width))
}

pub(crate) fn write(scheme: &Scheme, call: &Call) -> Result<String> {
    let Some(name) = scheme.link_names.first() else {
        return Err(Error::input(format!("puzz.link has no `{}`", scheme.genre)).at(call.span));
    };
    let mut flags = String::new();
    for (parameter, span) in &call.given {
        match scheme.flags.iter().find(|(_, option)| option.as_ref() == Some(parameter)) {
            Some(&(letter, _)) if *call.value(parameter) == Argument::Truth(true) => flags.push(letter),
            Some(_) => {}
            None if *call.value(parameter) == Argument::None => {}
            None if scheme.declarations.iter().any(|declaration| declaration.parameters.contains(parameter)) => {}
            None => return Err(Error::input(format!("a link cannot hold `{parameter}`")).at(*span)),
        }
    }
    let mut board = Board::of_call(&scheme.declarations, call).map_err(|error| error.at(call.span))?;
    let slash = if flags.is_empty() { "" } else { "/" };
    let mut link = format!("{ADDRESS}?{name}/{flags}{slash}{}/{}/", board.width, board.height);
    for declaration in &scheme.declarations {
        link += &board.write(declaration, call).map_err(|error| error.at(call.span))?;
    }
    // Programs that find links in a message leave a closing sign out.
    if !link.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '/') {
        link.push('/');
    }
    Ok(link)
}
