//! `matches`: whether a line of items is accepted by a regular expression or by a list of moves.

mod alphabet;
mod regex;
mod table;

use std::sync::Arc;

use super::arguments::{Arguments, Given};
use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::meter::BULK;
use crate::ground::value::{List, Logic, Value};
use crate::limits::UNROLLED_MOVES;
use crate::model::{Node, NodeId, Walk, number};
use alphabet::{Characters, Line};

pub(super) fn matches(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let items = items(algebra, &arguments[0])?;
    let (walk, line) = match &arguments[1].value {
        Value::Text(pattern) => of_regex(algebra, &items, pattern, arguments)?,
        moves if moves.is_collection() => of_moves(algebra, &items, arguments)?,
        _ => return Err(arguments[1].expected("a regular expression or a list of moves")),
    };
    let size = walk.items.len().saturating_mul(walk.moves.len().max(walk.moves.letters));
    UNROLLED_MOVES.check(size)?;
    algebra.step(size / (4 * BULK))?;
    let holds = if walk.items.iter().all(|item| algebra.build.value(item.node).is_some()) {
        NodeId::of_truth(walk.exists(|node| number::small(algebra.build.value(node)?)))
    } else {
        algebra.build.add(Node::Walk(Arc::new(walk)))
    };
    let node = algebra.build.all([line.defined, holds]);
    Ok(Logic { node, known: line.is_known }.into())
}

fn items(algebra: &mut Algebra, given: &Given) -> Result<List> {
    if !given.value.is_collection() {
        return Err(given.expected("a list of items"));
    }
    let mut list = List::default();
    algebra.flatten_into(&mut list, &given.value)?;
    if !list.guards.is_empty() {
        return Err(Error::input("`matches` takes a list whose length does not depend on an unknown").at(given.span));
    }
    Ok(list)
}

fn of_regex(algebra: &mut Algebra, items: &List, pattern: &str, arguments: &Arguments) -> Result<(Walk, Line)> {
    if let Some((name, given)) = arguments.options.first() {
        return Err(Error::input(format!("`{name}` goes with a list of moves, not with a string")).at(given.span));
    }
    let mut characters = Characters::default();
    let (items, line) = alphabet::read(algebra, items, &mut characters).map_err(|error| error.at(arguments[0].span))?;
    let (moves, accepting) =
        regex::compile(algebra, pattern, &characters.in_order()).map_err(|error| error.at(arguments[1].span))?;
    Ok((Walk { items, moves: Arc::new(moves), starting: vec![regex::START], accepting }, line))
}

fn of_moves(algebra: &mut Algebra, items: &List, arguments: &Arguments) -> Result<(Walk, Line)> {
    let (Some(start), Some(accept)) = (arguments.option("start"), arguments.option("accept")) else {
        let error = Error::input("a list of moves needs `start` and `accept`");
        return Err(error.help("write `matches(items, moves, start: state, accept: states)`"));
    };
    let table = table::of(algebra, &arguments[1]).map_err(|error| error.at(arguments[1].span))?;
    let start = table.named_states(algebra, start)?;
    let accept = table.named_states(algebra, accept)?;
    let (items, line) = alphabet::read(algebra, items, &mut &*table).map_err(|error| error.at(arguments[0].span))?;
    let mut walk =
        Walk { items, moves: table.moves.clone(), starting: table.numbers(&start), accepting: table.numbers(&accept) };
    if walk.items.is_empty() && start.iter().any(|state| accept.contains(state)) {
        // A state that no move names has no number, and yet an empty line may stay in it.
        walk.starting = vec![0];
        walk.accepting = vec![0];
    }
    Ok((walk, line))
}
