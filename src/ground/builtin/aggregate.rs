//! Functions of a whole collection. An item that an unknown filters out counts for nothing, even if it is undefined.

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::arguments::Arguments;
use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::lookup::numeric;
use crate::ground::value::{List, Logic, Term, Value};
use crate::model::NodeId;
use crate::model::bounds::Bounds;
use crate::syntax::tree::{Comparison, Operator};

/// The items as numbers, with `absent(i)` in place of item `i` where it is filtered out.
fn terms(algebra: &mut Algebra, list: &List, mut absent: impl FnMut(usize) -> IBig) -> Result<Vec<Term>> {
    let mut terms = Vec::with_capacity(list.values.len());
    for (at, (guard, value)) in list.guarded().enumerate() {
        let term = algebra.term(value)?;
        terms.push(if guard == NodeId::TRUE { term } else { present_or(algebra, guard, term, absent(at))? });
    }
    Ok(terms)
}

fn present_or(algebra: &mut Algebra, guard: NodeId, term: Term, absent: IBig) -> Result<Term> {
    let build = &mut algebra.build;
    let absent = build.constant(absent);
    let top =
        if absent == NodeId::ZERO { build.times(guard, term.top)? } else { build.choose(guard, term.top, absent) };
    let bottom = build.choose(guard, term.bottom, NodeId::ONE);
    let defined = build.implies(guard, term.defined);
    Ok(Term { top, bottom, defined, known: false })
}

/// A result as a value, which is defined, and known, only where its list is.
fn of_list(algebra: &mut Algebra, term: Term, list: &List) -> Value {
    let defined = algebra.build.all(list.defined.into_iter().chain([term.defined]));
    algebra.of_term(Term { defined, known: term.known && list.is_fixed(), ..term })
}

fn truth_of_list(algebra: &mut Algebra, holds: NodeId, known: bool, list: &List) -> Value {
    let node = algebra.build.all(list.defined.into_iter().chain([holds]));
    Logic { node, known: known && list.is_fixed() }.into()
}

fn total(algebra: &mut Algebra, list: &List) -> Result<Value> {
    let terms = terms(algebra, list, |_| IBig::ZERO)?;
    let total = algebra.add_up(&terms)?;
    Ok(of_list(algebra, total, list))
}

pub(super) fn sum(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(algebra)?;
    total(algebra, &list)
}

pub(super) fn count(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(algebra)?;
    match list.values.iter().find(|value| !value.is_logical()) {
        Some(value) => {
            let error = Error::input(format!("`count` counts true conditions, but is given {}", value.described()));
            Err(error.help("`len` counts the items of a list"))
        }
        None => total(algebra, &list),
    }
}

pub(super) fn product(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(algebra)?;
    let mut product = Term::whole(NodeId::ONE, true);
    for factor in terms(algebra, &list, |_| IBig::ONE)? {
        product = algebra.apply(Operator::Multiply, product, factor)?;
        algebra.step(1)?;
    }
    Ok(of_list(algebra, product, &list))
}

pub(super) fn len(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let [given] = &arguments.positional[..] else {
        let items = arguments.positional.iter().map(|given| given.value.clone()).collect();
        return Ok(algebra.fixed_length(&List::of(items)));
    };
    if let Value::Range(low, high) = given.value {
        let difference = algebra.build.minus(high.top, low.top);
        let length = algebra.build.plus(difference, 1);
        let length = algebra.build.extreme(vec![length, NodeId::ZERO], true);
        let length = algebra.combined(length, NodeId::ONE, &[low, high]);
        return Ok(algebra.of_term(length));
    }
    let list = given.items(algebra)?;
    if list.is_fixed() {
        return Ok(algebra.fixed_length(&list));
    }
    let present = algebra.build.total(list.guarded().map(|(guard, _)| guard));
    let defined = algebra.items_defined(&list);
    Ok(of_list(algebra, Term { defined, ..Term::whole(present, false) }, &list))
}

/// Bounds on the tops of the items, which bound the items too, as no bottom is below 1.
fn hull(algebra: &mut Algebra, list: &List) -> Result<Bounds> {
    let mut ends = Vec::new();
    for value in list.values.iter().filter(|_| !list.guards.is_empty()) {
        let term = algebra.term(value)?;
        let Bounds { low, high } = algebra.build.bounds(term.top).clone();
        ends.extend([low, high].into_iter().chain((term.bottom != NodeId::ONE).then_some(IBig::ZERO)));
    }
    Ok(Bounds::around(ends))
}

pub(super) fn extreme(algebra: &mut Algebra, arguments: &Arguments, greatest: bool) -> Result<Value> {
    let list = arguments.flattened(algebra)?;
    let Bounds { low, high } = hull(algebra, &list)?;
    let terms = terms(algebra, &list, |_| if greatest { low.clone() } else { high.clone() })?;
    let (tops, bottom) = algebra.over_one_bottom(&terms)?;
    let top = if tops.is_empty() { NodeId::ZERO } else { algebra.build.extreme(tops, greatest) };
    let best = algebra.combined(top, bottom, &terms);
    let some = algebra.build.any(list.guarded().map(|(guard, _)| guard));
    let best = algebra.provided(best, some, list.is_fixed(), "an empty list has no least or greatest item")?;
    Ok(of_list(algebra, best, &list))
}

pub(super) fn quantify(algebra: &mut Algebra, arguments: &Arguments, every: bool) -> Result<Value> {
    let list = arguments.flattened(algebra)?;
    let mut parts = Vec::with_capacity(list.values.len());
    let mut known = true;
    for (guard, value) in list.guarded() {
        let part = algebra.logic(value)?;
        known &= part.known;
        parts.push(match (guard, every) {
            (NodeId::TRUE, _) => part.node,
            (_, true) => algebra.build.implies(guard, part.node),
            (_, false) => algebra.build.all([guard, part.node]),
        });
    }
    let holds = if every { algebra.build.all(parts) } else { algebra.build.any(parts) };
    Ok(truth_of_list(algebra, holds, known, &list))
}

/// One collection is taken item by item, so a list of pairs has distinct pairs. Several arguments are joined.
pub(super) fn distinct(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let mut list = List::default();
    for given in &arguments.positional {
        algebra.splice(&mut list, None, &given.value, 1)?;
    }
    algebra.warn_of_reordered_sets(&list.values);
    if let Some(keys) = list.values.iter().map(|value| value.key(&algebra.build)).collect::<Option<Vec<_>>>()
        && !list.values.iter().any(Value::is_logical)
    {
        let mut guards: indexmap::IndexMap<_, Vec<NodeId>> = indexmap::IndexMap::new();
        for (at, key) in keys.into_iter().enumerate() {
            guards.entry(numeric(key)).or_default().push(list.guard(at));
        }
        let at_most_one = |guards: Vec<NodeId>| {
            let present = algebra.build.total(guards);
            algebra.build.at_most(present, NodeId::ONE)
        };
        let each: Vec<NodeId> = guards.into_values().filter(|guards| guards.len() > 1).map(at_most_one).collect();
        let holds = algebra.build.all(each);
        return Ok(truth_of_list(algebra, holds, true, &list));
    }
    let is_whole = |value: &Value| value.is_numeric() && !matches!(value, Value::Number(t) if t.bottom != NodeId::ONE);
    let coded = if list.values.iter().all(is_whole) { Some(list.values.clone()) } else { codes(algebra, &list) };
    let Some(values) = coded else { return pairwise(algebra, &list) };
    let list = List { values, ..list };
    // An item that is filtered out takes a value of its own, above all the real ones.
    let above = hull(algebra, &list)?.high + IBig::ONE;
    let terms = terms(algebra, &list, |at| &above + at)?;
    let differ = algebra.build.distinct(terms.iter().map(|term| term.top).collect());
    let all = algebra.combined(differ, NodeId::ONE, &terms);
    let holds = algebra.build.all([all.defined, differ]);
    Ok(truth_of_list(algebra, holds, all.known, &list))
}

/// Numbers that stand for items which are all constants of one kind, or picks among such.
fn codes(algebra: &mut Algebra, list: &List) -> Option<Vec<Value>> {
    let mut numbers = FxHashMap::default();
    let mut kinds = 0;
    let mut code = |algebra: &mut Algebra, value: &Value| {
        let key = value.key(&algebra.build)?;
        let next = numbers.len() as i64;
        kinds |= crate::ground::lookup::kind_bit(&key);
        (kinds.count_ones() <= 1).then(|| *numbers.entry(numeric(key)).or_insert(next))
    };
    let coded = |value: &Value| {
        let Value::Pick(pick) = value else { return code(algebra, value).map(Value::Int) };
        let codes: Vec<i64> = pick.options.values.iter().map(|option| code(algebra, option)).collect::<Option<_>>()?;
        let top = if codes.iter().copied().eq(0..codes.len() as i64) {
            pick.index
        } else {
            let codes = codes.into_iter().map(|code| algebra.build.constant(code)).collect();
            algebra.build.element(pick.index, codes)
        };
        Some(Value::Number(Term { defined: pick.defined, ..Term::whole(top, false) }))
    };
    list.values.iter().map(coded).collect()
}

fn pairwise(algebra: &mut Algebra, list: &List) -> Result<Value> {
    let mut parts = Vec::new();
    let mut known = true;
    for (at, (guard, value)) in list.guarded().enumerate() {
        let defined = algebra.equal(value, value)?;
        known &= defined.known;
        parts.push(algebra.build.implies(guard, defined.defined));
        for (other_guard, other) in list.guarded().take(at) {
            let both = algebra.build.all([guard, other_guard]);
            let differ = algebra.compare(Comparison::Unequal, value, other)?;
            parts.push(algebra.build.implies(both, differ.node));
            algebra.step(1)?;
        }
    }
    let holds = algebra.build.all(parts);
    Ok(truth_of_list(algebra, holds, known, list))
}

pub(super) fn number(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(algebra)?;
    let digits = terms(algebra, &list, |_| IBig::ZERO)?;
    let digits: Vec<Term> = digits.into_iter().map(|digit| algebra.whole(digit)).collect::<Result<_>>()?;
    let base = IBig::from(algebra.build.base);
    let is_digit =
        |term: &Term| algebra.build.bounds(term.top).is_natural() && algebra.build.bounds(term.top).high < base;
    let top = if list.guards.is_empty() && !digits.is_empty() && digits.iter().all(is_digit) {
        algebra.build.word(digits.iter().map(|digit| digit.top).collect())?
    } else {
        let mut number = NodeId::ZERO;
        let base = algebra.build.constant(base);
        for (at, digit) in digits.iter().enumerate() {
            let shifted = algebra.build.times(number, base)?;
            let longer = algebra.build.total([shifted, digit.top]);
            number = algebra.build.choose(list.guard(at), longer, number);
            algebra.step(1)?;
        }
        number
    };
    let number = algebra.combined(top, NodeId::ONE, &digits);
    Ok(of_list(algebra, number, &list))
}
