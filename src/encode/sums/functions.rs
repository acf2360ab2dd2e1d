//! Functions of numbers that have few values, case by case: a clause or two for each case, or for each pair of them.
//! A function that gives `None` rules its arguments out.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::expression::Expression;
use super::totalizer::Ordered;
use crate::encode::gates::Guard;
use crate::encode::integers::Integers;
use crate::encode::literals::cardinality;
use crate::encode::literals::cases::Cases;
use crate::sat::Lit;

fn exactly_one_of(ints: &mut Integers, cases: Cases) -> Expression {
    let lits: Vec<Lit> = cases.iter().map(|&(_, lit)| lit).collect();
    cardinality::at_most_one(&mut ints.gates, &lits, Guard::ALWAYS);
    ints.gates.add(lits);
    Expression::of_cases(ints, cases)
}

pub(in crate::encode) fn of_one(
    ints: &mut Integers,
    cases: Cases,
    function: impl Fn(&IBig) -> Option<IBig>,
) -> Expression {
    let mut ways: BTreeMap<IBig, Vec<Lit>> = BTreeMap::new();
    for (value, lit) in cases {
        match function(&value) {
            Some(result) => ways.entry(result).or_default().push(lit),
            None => ints.gates.add([!lit]),
        }
    }
    let is_one_to_one = ways.values().all(|lits| lits.len() == 1);
    let results = ways.into_iter().map(|(result, lits)| (result, ints.gates.or(lits))).collect();
    if is_one_to_one { Expression::of_cases(ints, results) } else { exactly_one_of(ints, results) }
}

pub(in crate::encode) fn of_two(
    ints: &mut Integers,
    first: Cases,
    second: Cases,
    function: impl Fn(&IBig, &IBig) -> Option<IBig>,
) -> Expression {
    match (&first[..], &second[..]) {
        (_, [(known, _)]) => return of_one(ints, first, |value| function(value, known)),
        ([(known, _)], _) => return of_one(ints, second, |value| function(known, value)),
        _ => {}
    }
    let gates = &mut ints.gates;
    let mut ways: BTreeMap<IBig, Vec<[Lit; 2]>> = BTreeMap::new();
    for (x, x_is) in &first {
        for (y, y_is) in &second {
            match function(x, y) {
                Some(result) => ways.entry(result).or_default().push([*x_is, *y_is]),
                None => gates.add([!*x_is, !*y_is]),
            }
        }
    }
    let mut results = Vec::new();
    for (result, pairs) in ways {
        let is = gates.fresh(|| format!("the result is {result}"));
        for &[x, y] in &pairs {
            gates.add([!x, !y, is]);
        }
        for side in 0..2 {
            gates.add(pairs.iter().map(|pair| pair[side]).chain([!is]));
        }
        results.push((result, is));
    }
    exactly_one_of(ints, results)
}

/// The option whose literal holds, where exactly one does.
pub(in crate::encode) fn chosen(ints: &mut Integers, options: Vec<(Lit, Cases)>) -> Expression {
    let gates = &mut ints.gates;
    let mut ways: BTreeMap<IBig, Vec<(Lit, Lit)>> = BTreeMap::new();
    for (is_chosen, cases) in options {
        for (value, has) in cases {
            ways.entry(value).or_default().push((is_chosen, has));
        }
    }
    let mut results = Vec::new();
    for (value, ways) in ways {
        let is = gates.fresh(|| format!("the chosen item is {value}"));
        for &(is_chosen, has) in &ways {
            gates.add([!is_chosen, !has, is]);
            gates.add([!is_chosen, has, !is]);
        }
        gates.add(ways.iter().map(|&(is_chosen, _)| is_chosen).chain([!is]));
        gates.add(ways.iter().map(|&(_, has)| has).chain([!is]));
        results.push((value, is));
    }
    exactly_one_of(ints, results)
}

/// The greatest of some numbers is at least a value just when one of them is. `None` if it has too many values.
pub(in crate::encode) fn greatest(ints: &mut Integers, numbers: &[Ordered]) -> Option<Expression> {
    let least = numbers.iter().map(|number| number.ends().0).max()?;
    let all_values = numbers.iter().flat_map(|number| &number.steps).map(|&(value, _)| value);
    let mut values: Vec<i64> = all_values.filter(|&value| value >= least).collect();
    values.sort_unstable();
    values.dedup();
    if values.len() as u64 > ints.gates.tuning.most_unary {
        return None;
    }
    let mut steps = Vec::new();
    for value in values {
        steps.push((value, ints.gates.or(numbers.iter().map(|number| number.at_least(value)))));
    }
    ints.gates.add_chain(steps.iter().map(|&(_, lit)| lit));
    Some(Ordered { steps, label: ints.gates.words(|| "the greatest".into()) }.expression(ints))
}
