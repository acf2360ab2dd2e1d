//! Random constraints of the shapes and sizes that have an encoding of their own, against brute force.

use crate::oracle::expression::{self as e, COMPARISONS, Number, Truth};
use crate::oracle::program::{Declarations, Program, pinned, true_of};
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{assert_solutions, runs};

/// The constraint as it is, or tied to another so that both of its directions matter.
fn in_context(random: &mut Random, witness: &[i128], mut make: impl FnMut(&mut Random) -> Truth) -> Truth {
    let constraint = match random.percent(60) {
        true => make(random),
        false => e::logic(make(random), random.pick(&["or", "xor", "=>", "<=>", "and"]), make(random)),
    };
    true_of(witness, constraint)
}

fn sign(random: &mut Random) -> &'static str {
    if random.percent(40) { "=" } else { random.pick(&COMPARISONS) }
}

fn weighted_sum(random: &mut Random, terms: &[Number], heaviest: i128) -> Number {
    let weigh = |term: &Number| e::arithmetic(e::constant(random.number(-heaviest..=heaviest)), "*", term.clone());
    e::aggregate("sum", e::list(terms.iter().map(weigh).collect()))
}

fn check_weighted_sums(random: &mut Random, declarations: Declarations, terms: &[Number]) {
    let heaviest = random.pick(&[1, 3, 12, 1000, 1 << 33, 1 << 70]);
    let mut program = Program::new(declarations);
    program.narrow(random, |random, witness| {
        in_context(random, witness, |random| pinned(witness, weighted_sum(random, terms, heaviest), sign(random)))
    });
    match random.percent(25) {
        true => program.check_best(random.pick(&["minimize", "maximize"]), &weighted_sum(random, terms, heaviest)),
        false => program.check(),
    }
}

#[test]
fn weighted_sums_of_many_unknowns() {
    for_seeds(120, |random| {
        let mut declarations = Declarations::default();
        let terms = random.several(5..=6, |random| {
            let low = random.pick(&[0, 0, 1, -2, 500, -1_000_000]);
            declarations.number(&random.sample(2..=4, low..low + 6))
        });
        check_weighted_sums(random, declarations, &terms);
    });
}

#[test]
fn weighted_sums_of_wide_unknowns() {
    for_seeds(25, |random| {
        let mut declarations = Declarations::default();
        let terms = random.pick(&[[3100, 4], [300, 40], [110, 110]]).map(|length| {
            let low = random.number(-200..=200);
            declarations.number(&Vec::from_iter(low..low + length))
        });
        check_weighted_sums(random, declarations, &terms);
    });
}

#[test]
fn weighted_sums_of_truths() {
    for_seeds(50, |random| {
        let mut declarations = Declarations::default();
        let terms: Vec<Number> = declarations.flags("f", random.size(6..=11)).into_iter().map(e::one_if).collect();
        check_weighted_sums(random, declarations, &terms);
    });
}

#[test]
fn sums_whose_terms_differ() {
    for_seeds(100, |random| {
        let (length, values) = random.pick(&[(4, 9), (5, 5), (5, 6), (5, 7), (6, 4), (6, 5)]);
        let (mut declarations, low) = (Declarations::default(), random.pick(&[1, 1, 0, -3, 40]));
        let digits = declarations.array("d", length, &Vec::from_iter(low..low + values));
        let mut program = Program::new(declarations);
        for house in random.several(1..=2, |random| random.sample(3..=values as usize, digits.clone())) {
            program.require(&e::distinct(e::list(house)));
        }
        program.narrow(random, |random, witness| {
            in_context(random, witness, |random| {
                let mut cage = random.sample(2..=length, digits.clone());
                let bulb = if random.percent(30) { cage.pop().unwrap() } else { e::constant(0) };
                pinned(witness, e::arithmetic(e::aggregate("sum", e::list(cage)), "-", bulb), sign(random))
            })
        });
        program.check();
    });
}

#[test]
fn distinct_over_shifted_and_uneven_domains() {
    for_seeds(100, |random| {
        let (mut declarations, spread) = (Declarations::default(), random.pick(&[5, 6, 7, 30]));
        let unknowns = random.several(5..=6, |random| declarations.number(&random.sample(2..=5, 1..=spread)));
        let mut program = Program::new(declarations);
        program.narrow(random, |random, witness| {
            let shifted = random.percent(50);
            let house = |random: &mut Random| {
                let members = random.sample(3..=6, unknowns.clone()).into_iter();
                let shift = |member| match shifted {
                    true => e::arithmetic(member, random.pick(&["+", "-", "*"]), e::constant(random.number(-2..=2))),
                    false => member,
                };
                e::distinct(e::list(members.map(shift).collect()))
            };
            if random.percent(60) { house(random) } else { in_context(random, witness, house) }
        });
        program.check();
    });
}

#[test]
fn distinct_differences() {
    for_seeds(15, |random| {
        let mut declarations = Declarations::default();
        let marks = declarations.array("m", 4, &random.sample(7..=9, 0..14));
        let gap = |(a, b): (usize, usize)| e::abs(e::arithmetic(marks[a].clone(), "-", marks[b].clone()));
        let gaps = (0..4).flat_map(|a| (0..a).map(move |b| (a, b))).map(gap).collect();
        let mut program = Program::new(declarations);
        program.require(&e::distinct(e::list(gaps)));
        program.narrow(random, |random, witness| pinned(witness, random.pick(&marks), random.pick(&["<=", ">="])));
        program.check();
    });
}

#[test]
fn long_counts() {
    for_seeds(60, |random| {
        let mut declarations = Declarations::default();
        let flags = declarations.flags("f", 9);
        let mut program = Program::new(declarations);
        program.narrow(random, |random, witness| {
            in_context(random, witness, |random| {
                let (connective, width) = (random.pick(&["and", "or", "xor"]), random.size(1..=4));
                let condition = |random: &mut Random| {
                    let parts = random.sample(width..=width, flags.clone()).into_iter();
                    let parts = parts.map(|flag| if random.percent(50) { e::not(flag) } else { flag });
                    parts.reduce(|a, b| e::logic(a, connective, b)).unwrap()
                };
                pinned(witness, e::count(e::list(random.several(5..=60, condition))), sign(random))
            })
        });
        program.check();
    });
}

#[test]
fn a_few_among_many() {
    let chosen = |length: usize, places: &[usize]| (0..length).map(|at| i128::from(places.contains(&at))).collect();
    for length in [2, 6, 7, 16, 17, 18, 25, 41, 70] {
        let declaration = format!("var f[1..{length}] in bool");
        let ones: Vec<Vec<i128>> = (0..length).map(|at| chosen(length, &[at])).collect();
        let none = vec![vec![0; length]];
        assert_solutions(&format!("{declaration}; count(f) = 1"), ones.clone());
        assert_solutions(&format!("{declaration}; not (count(f) > 1)"), [ones.clone(), none].concat());
        let all_but_one = ones.iter().map(|flags| flags.iter().map(|flag| 1 - flag).collect());
        assert_solutions(&format!("{declaration}; count(f) = {length} - 1"), all_but_one);
        if length <= 25 {
            let twos = (0..length).flat_map(|a| (0..a).map(move |b| chosen(length, &[a, b])));
            assert_solutions(&format!("{declaration}; count(f) in 1..2"), twos.chain(ones));
        }
    }
}

#[test]
fn runs_asserted_denied_and_nested() {
    for_seeds(100, |random| {
        let (mut declarations, length) = (Declarations::default(), random.size(1..=11));
        let flags = declarations.flags("f", length);
        let mut program = Program::new(declarations);
        program.narrow(random, |random, witness| {
            in_context(random, witness, |random| {
                let slots = random.sample(length.div_ceil(2)..=length, 0..length);
                let line = e::list(slots.iter().map(|&slot| flags[slot].clone()).collect());
                let runs_in = move |values: &[i128]| runs(&Vec::from_iter(slots.iter().map(|&slot| values[slot])));
                let clue = if random.percent(70) { runs_in(witness) } else { random.several(0..=3, |r| r.size(1..=3)) };
                let sign = random.pick(&["=", "=", "!="]);
                e::truth(format!("(runs({line}) {sign} {clue:?})"), move |v| Ok((runs_in(v) == clue) == (sign == "=")))
            })
        });
        program.check();
    });
}

#[test]
fn products_and_quotients_of_wide_unknowns() {
    for_seeds(40, |random| {
        let mut declarations = Declarations::default();
        let [a, b] = random.pick(&[[3001, 4], [400, 30], [105, 105]]).map(|length| {
            let low = random.pick(&[0, 1, -length / 2, -length, 5000]);
            declarations.number(&Vec::from_iter(low..low + length))
        });
        let mut program = Program::new(declarations);
        program.narrow(random, |random, witness| {
            let value = e::arithmetic(a.clone(), random.pick(&["*", "*", "/", "div", "%"]), b.clone());
            let value = if random.percent(15) { a.clone() } else { value };
            true_of(witness, pinned(witness, value, sign(random)))
        });
        program.check();
    });
}
