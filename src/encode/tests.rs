//! The lower layers, each without a model. `tests/suite` holds whole programs against brute force.

use std::collections::BTreeSet;

use super::encoding::Readout;
use super::gates::{Gates, Guard, Purpose};
use super::integers::{IntId, Integers};
use super::literals::cardinality;
use super::sums::compare;
use super::sums::expression::{Atom, Expression};
use crate::budget::Budget;
use crate::model::Domain;
use crate::model::bounds::Bounds;
use crate::sat::{Lit, Session};
use crate::tuning::Tuning;

fn gates(changes: &str) -> Gates {
    Gates::new(Purpose::Search, &Tuning::DEFAULT.with(changes).unwrap(), &Budget::default())
}

/// The values of some readouts in each model.
fn solutions(gates: &Gates, readouts: &[Readout]) -> BTreeSet<Vec<i64>> {
    let mut session = Session::new(&gates.cnf, &[], None, &gates.tuning, &Budget::default()).unwrap();
    let mut found = BTreeSet::new();
    while let Some(model) = session.solve(&[], &[]).unwrap() {
        let values: Vec<i64> = readouts.iter().map(|readout| readout.value(model)).collect();
        let mut clause = Vec::new();
        for (readout, &value) in readouts.iter().zip(&values) {
            readout.differs_from(value, &mut clause);
        }
        session.add(&clause);
        found.insert(values);
    }
    found
}

fn as_bits(lits: &[Lit]) -> Vec<Readout> {
    lits.iter().map(|&lit| Readout::Binary(0, [lit].into())).collect()
}

#[test]
fn a_full_adder_adds() {
    let mut gates = gates("");
    let inputs = [(); 3].map(|()| gates.fresh(String::new));
    let (sum, carry) = gates.full_adder(inputs);
    let found = solutions(&gates, &as_bits(&[&inputs[..], &[sum, carry]].concat()));
    assert_eq!(found.len(), 8);
    assert!(found.iter().all(|bits| bits[0] + bits[1] + bits[2] == bits[3] + 2 * bits[4]));
}

#[test]
fn at_most_one_holds_in_pairs_and_in_a_grid() {
    for changes in ["", "most_pairwise=0"] {
        let mut gates = gates(changes);
        let lits: Vec<Lit> = (0..11).map(|_| gates.fresh(String::new)).collect();
        cardinality::at_most_one(&mut gates, &lits, Guard::ALWAYS);
        let found = solutions(&gates, &as_bits(&lits));
        assert_eq!(found.len(), 12);
        assert!(found.iter().all(|bits| bits.iter().sum::<i64>() <= 1));
    }
}

#[test]
fn the_encodings_of_an_integer_agree_in_whatever_order_they_are_made() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for domain in [Domain::Range(-2, 3), Domain::Range(7, 8), Domain::Set([1, 4, 9].into())] {
        for order in orders {
            let mut ints = Integers::new(gates(""));
            let id = ints.add(domain.clone(), String::new);
            let readouts = order.map(|kind| match kind {
                0 => Readout::Direct(domain.clone(), ints.direct(id)),
                1 => Readout::Order(domain.clone(), ints.order(id)),
                _ => Readout::Binary(domain.nth(0), ints.bits(id)),
            });
            assert_eq!(solutions(&ints.gates, &readouts), domain.values().map(|value| vec![value; 3]).collect());
        }
    }
}

#[test]
fn a_sum_is_bounded_alike_by_the_totalizer_and_by_adders() {
    let mut expected = BTreeSet::new();
    for at in 0..125 {
        let [a, b, c] = [at % 5, at / 5 % 5, at / 25];
        if (4..=6).contains(&(3 * a - 2 * b + c)) {
            expected.insert(vec![a, b, c]);
        }
    }
    for changes in ["", "order_allowance=0,order_premium=0"] {
        let mut ints = Integers::new(gates(changes));
        let ids: [IntId; 3] = [(); 3].map(|()| ints.add(Domain::Range(0, 4), String::new));
        let terms = [3, -2, 1].into_iter().zip(ids).map(|(factor, id)| (factor.into(), Atom::Int(id))).collect();
        compare::require_within(&mut ints, Expression { terms, constant: 0.into() }, &Bounds::new(4, 6), Guard::ALWAYS);
        let readouts = ids.map(|id| ints.readout(id));
        assert_eq!(solutions(&ints.gates, &readouts), expected);
    }
}
