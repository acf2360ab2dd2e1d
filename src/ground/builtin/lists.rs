//! Lists made from other lists. Each may be filtered by unknowns, which is why the language cannot say them itself.

use super::arguments::Arguments;
use crate::error::{Error, Result};
use crate::ground::algebra::Algebra;
use crate::ground::lookup::{kind_bit, numeric};
use crate::ground::value::{List, Term, Value};
use crate::model::NodeId;
use crate::model::key::Key;

pub(super) fn join(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let mut list = List::default();
    for given in &arguments.positional {
        algebra.splice(&mut list, None, &given.value, 1)?;
    }
    algebra.keep_list(list)
}

fn rearranged(algebra: &mut Algebra, list: &List, order: impl Iterator<Item = usize>) -> Result<Value> {
    let mut result = List { defined: list.defined, ..List::default() };
    for at in order {
        result.push(list.guards.get(at).copied(), list.values[at].clone());
    }
    algebra.keep_list(result)
}

pub(super) fn reversed(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let list = arguments[0].items(algebra)?;
    rearranged(algebra, &list, (0..list.values.len()).rev())
}

pub(super) fn sorted(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let given = &arguments[0];
    let list = given.items(algebra)?;
    let keys: Option<Vec<Key>> = list.values.iter().map(|value| value.key(&algebra.build).map(numeric)).collect();
    if let Some(keys) = keys
        && keys.iter().all(|key| has_order(key) && kind_bit(key) == kind_bit(&keys[0]))
    {
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.sort_by_key(|&at| &keys[at]);
        return rearranged(algebra, &list, order.into_iter());
    } else if !list.values.iter().all(Value::is_numeric) {
        let error = Error::input("these items cannot be sorted").at(given.span);
        return Err(error.help("`sorted` takes numbers, or constants of one kind: strings, cells, edges or lists"));
    } else if !list.guards.is_empty() {
        let error = Error::input("a list whose length depends on an unknown can be sorted only if its items do not");
        return Err(error.at(given.span));
    }
    sorted_numbers(algebra, &list)
}

fn has_order(key: &Key) -> bool {
    match key {
        Key::None | Key::Symbol(_) => false,
        Key::List(items) => items.iter().all(has_order),
        _ => true,
    }
}

/// Every item of the result is undefined where any number is.
fn sorted_numbers(algebra: &mut Algebra, list: &List) -> Result<Value> {
    let terms: Vec<Term> = list.values.iter().map(|value| algebra.term(value)).collect::<Result<_>>()?;
    let (mut tops, bottom) = algebra.over_one_bottom(&terms)?;
    merge_exchange(algebra, &mut tops)?;
    let all = algebra.combined(NodeId::ZERO, bottom, &terms);
    let values = tops.into_iter().map(|top| algebra.of_term(Term { top, ..all })).collect();
    algebra.keep_list(List { defined: list.defined, ..List::of(values) })
}

/// Batcher's odd-even merge sort, a network of about n log²n / 4 comparators.
fn merge_exchange(algebra: &mut Algebra, numbers: &mut [NodeId]) -> Result<()> {
    let mut half = 1;
    while half < numbers.len() {
        let mut gap = half;
        while gap > 0 {
            for low in gap % half..numbers.len() - gap {
                let high = low + gap;
                let is_first_of_pair = (low - gap % half) % (2 * gap) < gap;
                if is_first_of_pair && low / (2 * half) == high / (2 * half) {
                    let pair = vec![numbers[low], numbers[high]];
                    numbers[low] = algebra.build.extreme(pair.clone(), false);
                    numbers[high] = algebra.build.extreme(pair, true);
                    algebra.step(1)?;
                }
            }
            gap /= 2;
        }
        half *= 2;
    }
    Ok(())
}
