//! Functions of a single value.

use dashu_int::IBig;

use super::arguments::{Arguments, Given};
use super::prose;
use crate::error::{Error, ErrorKind, Result};
use crate::ground::algebra::Algebra;
use crate::ground::meter::BULK;
use crate::ground::site::Site;
use crate::ground::value::{List, Logic, Term, Value};
use crate::limits::NUMBER_BITS;
use crate::model::key::Key;
use crate::model::{Node, NodeId, number};
use crate::syntax::tree::Entry;

fn term(algebra: &mut Algebra, given: &Given) -> Result<Term> {
    algebra.term(&given.value).map_err(|error| error.at(given.span))
}

pub(super) fn abs(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let term = term(algebra, &arguments[0])?;
    let top = algebra.build.abs(term.top);
    Ok(algebra.of_term(Term { top, ..term }))
}

/// `prime`, or with a degree `square` and `cube`.
pub(super) fn test(algebra: &mut Algebra, arguments: &Arguments, degree: Option<u32>) -> Result<Value> {
    let term = term(algebra, &arguments[0])?;
    let term = algebra.whole(term)?;
    let words = number::bits(&algebra.build.bounds(term.top).magnitude()) / 64;
    // A test for a prime takes a multiplication for each bit, so its cost is cubic in the length.
    let testing = words.saturating_pow(3) * 16;
    algebra.step(testing)?;
    let holds = match degree {
        Some(degree) => algebra.build.perfect(term.top, degree),
        None => algebra.build.prime(term.top),
    };
    Ok(Logic { node: algebra.build.all([term.defined, holds]), known: term.known }.into())
}

/// With `n`, the digits are padded with zeros, and are undefined for a number that does not fit.
pub(super) fn digits(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let term = term(site.algebra, &arguments[0])?;
    let term = site.algebra.whole(term)?;
    let base = site.algebra.build.base;
    let places = match site.algebra.build.node(term.top) {
        Node::Word(places) => Some(places.to_vec()),
        Node::Var(_) if site.words.is_letter(term.top) => Some(vec![term.top]),
        _ => None,
    };
    let count = match (arguments.positional.get(1), &places, site.algebra.constant(term)) {
        (Some(count), ..) => {
            usize::try_from(count.whole()?).map_err(|_| count.expected("a length that is not negative"))?
        }
        (None, Some(places), _) => places.len(),
        (None, None, Some(constant)) => number::digits(constant, base).len().max(1),
        (None, None, None) => {
            return Err(Error::input("only a word has a length of its own: say how many digits, as in `digits(e, 4)`"));
        }
    };
    NUMBER_BITS.check(count.saturating_mul(base.ilog2() as usize))?;
    let build = &mut site.algebra.build;
    let most = build.constant(IBig::from(base).pow(count) - IBig::ONE);
    let radix = build.constant(base);
    let fits = build.between(term.top, NodeId::ZERO, most);
    let term =
        site.algebra.provided(term, fits, term.known, &format!("this number cannot be written with {count} digits"))?;
    let mut list = List { defined: Some(term.defined).filter(|&defined| defined != NodeId::TRUE), ..List::default() };
    let mut left = term.top;
    for place in 0..count {
        let top = match &places {
            Some(places) => places.iter().rev().nth(place).copied().unwrap_or(NodeId::ZERO),
            None => site.algebra.build.remainder(left, radix),
        };
        if places.is_none() {
            left = site.algebra.build.quotient(left, radix);
        }
        list.push(None, site.algebra.of_term(Term { top, ..term }));
        site.algebra.step(1)?;
    }
    list.values.reverse();
    site.algebra.keep_list(list)
}

pub(super) fn kind(_: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    Ok(Value::Text(arguments[0].value.kind().into()))
}

pub(super) fn split(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let text = match arguments[0].value.key(&algebra.build) {
        Some(Key::Text(text)) => text,
        Some(Key::Number(number)) => number.to_string().into(),
        _ => return Err(arguments[0].expected("a grid's entry")),
    };
    let parts = match arguments.positional.get(1) {
        None if arguments[0].value.is_numeric() => return Ok(Value::from_iter([arguments[0].value.clone()])),
        None => numbers_and_characters(&text),
        Some(Given { value: Value::Text(separator), .. }) => {
            text.split(&**separator).filter(|part| !(separator.is_empty() && part.is_empty())).collect()
        }
        Some(given) => return Err(given.expected("a string")),
    };
    algebra.step(text.len() / BULK)?;
    algebra.keep_list(List::of(parts.into_iter().map(|part| Value::of_entry(&Entry::of(part))).collect()))
}

fn numbers_and_characters(mut text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while let Some(first) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (part, rest) = text.split_at(digits.max(first.len_utf8()));
        parts.push(part);
        text = rest;
    }
    parts
}

pub(super) fn calls(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let closure = match &arguments[0].value {
        Value::Closure(closure) if !closure.definition.is_function => closure,
        _ => return Err(Error::input("`calls` takes the name of a rule").at(arguments[0].span)),
    };
    if site.is_early {
        return Err(Error::new(ErrorKind::Postponed, ""));
    }
    let mut log = closure.log.borrow_mut();
    if let Some(span) = log.conditional {
        return Err(Error::input("`calls` lists this rule's calls, so none can depend on an unknown").at(span));
    }
    log.closed = true;
    site.algebra.keep_list(List::of(log.arguments.clone()))
}

pub(super) fn warn(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let message = prose::joined(site, arguments)?;
    site.algebra.warnings.at_statement(Error::input(message));
    Ok(Value::None)
}
