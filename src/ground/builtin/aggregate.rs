//! Functions of a whole collection. An item that an unknown filters out counts for nothing, even if it is undefined.

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::Arguments;
use crate::error::{Error, Result};
use crate::ground::Grounder;
use crate::ground::value::{List, Logic, Term, Value, numeric};
use crate::model::NodeId;
use crate::model::bounds::Bounds;
use crate::syntax::tree::{Comparison, Operator};

/// The items as numbers, with `absent(i)` in place of item `i` where it is filtered out.
fn terms(grounder: &mut Grounder, list: &List, mut absent: impl FnMut(usize) -> IBig) -> Result<Vec<Term>> {
    let mut terms = Vec::with_capacity(list.values.len());
    for (at, (guard, value)) in list.guarded().enumerate() {
        let term = grounder.term(value)?;
        terms.push(if guard == NodeId::TRUE { term } else { present_or(grounder, guard, term, absent(at))? });
    }
    Ok(terms)
}

fn present_or(grounder: &mut Grounder, guard: NodeId, term: Term, absent: IBig) -> Result<Term> {
    let build = &mut grounder.build;
    let absent = build.constant(absent);
    let top =
        if absent == NodeId::ZERO { build.times(guard, term.top)? } else { build.choose(guard, term.top, absent) };
    let (bottom, defined) = (build.choose(guard, term.bottom, NodeId::ONE), build.implies(guard, term.defined));
    Ok(Term { top, bottom, defined, known: false })
}

/// A result as a value, which is defined, and known, only where its list is.
fn of_list(grounder: &mut Grounder, term: Term, list: &List) -> Value {
    let defined = grounder.build.all(list.defined.into_iter().chain([term.defined]));
    grounder.of_term(Term { defined, known: term.known && list.is_fixed(), ..term })
}

fn truth_of_list(grounder: &mut Grounder, holds: NodeId, known: bool, list: &List) -> Value {
    let node = grounder.build.all(list.defined.into_iter().chain([holds]));
    Logic { node, known: known && list.is_fixed() }.into()
}

fn total(grounder: &mut Grounder, list: &List) -> Result<Value> {
    let terms = terms(grounder, list, |_| IBig::ZERO)?;
    let total = grounder.add_up(&terms)?;
    Ok(of_list(grounder, total, list))
}

pub(super) fn sum(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(grounder)?;
    total(grounder, &list)
}

pub(super) fn count(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(grounder)?;
    match list.values.iter().find(|value| !value.is_logical()) {
        Some(value) => {
            let error = Error::input(format!("`count` counts true conditions, but is given {}", value.described()));
            Err(error.help("`len` counts the items of a list"))
        }
        None => total(grounder, &list),
    }
}

pub(super) fn product(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(grounder)?;
    let mut product = Term::whole(NodeId::ONE, true);
    for factor in terms(grounder, &list, |_| IBig::ONE)? {
        product = grounder.apply(Operator::Multiply, product, factor)?;
        grounder.step(1)?;
    }
    Ok(of_list(grounder, product, &list))
}

pub(super) fn len(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let [given] = &arguments.positional[..] else {
        let items = arguments.positional.iter().map(|given| given.value.clone()).collect();
        return Ok(grounder.fixed_length(&List::of(items)));
    };
    if let Value::Range(low, high) = given.value {
        let difference = grounder.build.minus(high.top, low.top);
        let length = grounder.build.plus(difference, 1);
        let length = grounder.build.extreme(vec![length, NodeId::ZERO], true);
        let length = grounder.combined(length, NodeId::ONE, &[low, high]);
        return Ok(grounder.of_term(length));
    }
    let list = given.items(grounder)?;
    if list.is_fixed() {
        return Ok(grounder.fixed_length(&list));
    }
    let present = grounder.build.total(list.guarded().map(|(guard, _)| guard));
    let defined = grounder.items_defined(&list);
    Ok(of_list(grounder, Term { defined, ..Term::whole(present, false) }, &list))
}

/// Bounds on the tops of the items, which bound the items too, as no bottom is below 1.
fn hull(grounder: &mut Grounder, list: &List) -> Result<Bounds> {
    let mut ends = Vec::new();
    for value in list.values.iter().filter(|_| !list.guards.is_empty()) {
        let term = grounder.term(value)?;
        let Bounds { low, high } = grounder.build.bounds(term.top).clone();
        ends.extend([low, high].into_iter().chain((term.bottom != NodeId::ONE).then_some(IBig::ZERO)));
    }
    Ok(Bounds::around(ends))
}

pub(super) fn extreme(grounder: &mut Grounder, arguments: &Arguments, greatest: bool) -> Result<Value> {
    let list = arguments.flattened(grounder)?;
    let Bounds { low, high } = hull(grounder, &list)?;
    let terms = terms(grounder, &list, |_| if greatest { low.clone() } else { high.clone() })?;
    let (tops, bottom) = grounder.over_one_bottom(&terms)?;
    let top = if tops.is_empty() { NodeId::ZERO } else { grounder.build.extreme(tops, greatest) };
    let (best, some) =
        (grounder.combined(top, bottom, &terms), grounder.build.any(list.guarded().map(|(guard, _)| guard)));
    let best = grounder.provided(best, some, list.is_fixed(), "an empty list has no least or greatest item")?;
    Ok(of_list(grounder, best, &list))
}

pub(super) fn quantify(grounder: &mut Grounder, arguments: &Arguments, every: bool) -> Result<Value> {
    let list = arguments.flattened(grounder)?;
    let (mut parts, mut known) = (Vec::with_capacity(list.values.len()), true);
    for (guard, value) in list.guarded() {
        let part = grounder.logic(value)?;
        known &= part.known;
        parts.push(match (guard, every) {
            (NodeId::TRUE, _) => part.node,
            (_, true) => grounder.build.implies(guard, part.node),
            (_, false) => grounder.build.all([guard, part.node]),
        });
    }
    let holds = if every { grounder.build.all(parts) } else { grounder.build.any(parts) };
    Ok(truth_of_list(grounder, holds, known, &list))
}

/// One collection is taken item by item, so a list of pairs has distinct pairs. Several arguments are joined.
pub(super) fn distinct(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let mut list = List::default();
    arguments.positional.iter().try_for_each(|given| grounder.splice(&mut list, None, &given.value, 1))?;
    grounder.warn_of_reordered_sets(&list.values);
    if let Some(keys) = list.values.iter().map(|value| value.key(&grounder.build)).collect::<Option<Vec<_>>>()
        && !list.values.iter().any(Value::is_logical)
    {
        let mut guards: indexmap::IndexMap<_, Vec<NodeId>> = indexmap::IndexMap::new();
        keys.into_iter().enumerate().for_each(|(at, key)| guards.entry(numeric(key)).or_default().push(list.guard(at)));
        let at_most_one = |guards: Vec<NodeId>| {
            let present = grounder.build.total(guards);
            grounder.build.at_most(present, NodeId::ONE)
        };
        let each: Vec<NodeId> = guards.into_values().filter(|guards| guards.len() > 1).map(at_most_one).collect();
        let holds = grounder.build.all(each);
        return Ok(truth_of_list(grounder, holds, true, &list));
    }
    let is_whole = |value: &Value| value.is_numeric() && !matches!(value, Value::Number(t) if t.bottom != NodeId::ONE);
    let coded = if list.values.iter().all(is_whole) { Some(list.values.clone()) } else { codes(grounder, &list) };
    let Some(values) = coded else { return pairwise(grounder, &list) };
    let list = List { values, ..list };
    // An item that is filtered out takes a value of its own, above all the real ones.
    let above = hull(grounder, &list)?.high + IBig::ONE;
    let terms = terms(grounder, &list, |at| &above + at)?;
    let differ = grounder.build.distinct(terms.iter().map(|term| term.top).collect());
    let all = grounder.combined(differ, NodeId::ONE, &terms);
    let holds = grounder.build.all([all.defined, differ]);
    Ok(truth_of_list(grounder, holds, all.known, &list))
}

/// Numbers that stand for items which are all constants of one kind, or picks among such.
fn codes(grounder: &mut Grounder, list: &List) -> Option<Vec<Value>> {
    let (mut numbers, mut kinds) = (FxHashMap::default(), 0);
    let mut code = |grounder: &mut Grounder, value: &Value| {
        let (key, next) = (value.key(&grounder.build)?, numbers.len() as i64);
        kinds |= crate::ground::value::kind_bit(&key);
        (kinds.count_ones() <= 1).then(|| *numbers.entry(numeric(key)).or_insert(next))
    };
    let coded = |value: &Value| {
        let Value::Pick(pick) = value else { return code(grounder, value).map(Value::Int) };
        let codes: Vec<i64> = pick.options.values.iter().map(|option| code(grounder, option)).collect::<Option<_>>()?;
        let top = if codes.iter().copied().eq(0..codes.len() as i64) {
            pick.index
        } else {
            let codes = codes.into_iter().map(|code| grounder.build.constant(code)).collect();
            grounder.build.element(pick.index, codes)
        };
        Some(Value::Number(Term { defined: pick.defined, ..Term::whole(top, false) }))
    };
    list.values.iter().map(coded).collect()
}

fn pairwise(grounder: &mut Grounder, list: &List) -> Result<Value> {
    let (mut parts, mut known) = (Vec::new(), true);
    for (at, (guard, value)) in list.guarded().enumerate() {
        let defined = grounder.equal(value, value)?;
        known &= defined.known;
        parts.push(grounder.build.implies(guard, defined.defined));
        for (other_guard, other) in list.guarded().take(at) {
            let (both, differ) =
                (grounder.build.all([guard, other_guard]), grounder.compare(Comparison::Unequal, value, other)?);
            parts.push(grounder.build.implies(both, differ.node));
            grounder.step(1)?;
        }
    }
    let holds = grounder.build.all(parts);
    Ok(truth_of_list(grounder, holds, known, list))
}

pub(super) fn number(grounder: &mut Grounder, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(grounder)?;
    let digits = terms(grounder, &list, |_| IBig::ZERO)?;
    let digits: Vec<Term> = digits.into_iter().map(|digit| grounder.whole(digit)).collect::<Result<_>>()?;
    let base = IBig::from(grounder.build.base);
    let is_digit =
        |term: &Term| grounder.build.bounds(term.top).is_natural() && grounder.build.bounds(term.top).high < base;
    let top = if list.guards.is_empty() && !digits.is_empty() && digits.iter().all(is_digit) {
        grounder.build.word(digits.iter().map(|digit| digit.top).collect())?
    } else {
        let (mut number, base) = (NodeId::ZERO, grounder.build.constant(base));
        for (at, digit) in digits.iter().enumerate() {
            let shifted = grounder.build.times(number, base)?;
            let longer = grounder.build.total([shifted, digit.top]);
            number = grounder.build.choose(list.guard(at), longer, number);
            grounder.step(1)?;
        }
        number
    };
    let number = grounder.combined(top, NodeId::ONE, &digits);
    Ok(of_list(grounder, number, &list))
}
