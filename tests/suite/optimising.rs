//! Objectives, and the reasoning that serves them, against brute force: the linear relaxation, intervals, decision
//! diagrams and groups of rivals.

use crate::oracle::expression::{self as e, Number};
use crate::oracle::program::{Declarations, Program, pinned, true_of};
use crate::oracle::random::{Random, for_seeds};

const GOALS: [&str; 2] = ["minimize", "maximize"];

fn total(terms: impl IntoIterator<Item = Number>) -> Number {
    e::aggregate("sum", e::list(terms.into_iter().collect()))
}

fn weighted(random: &mut Random, terms: &[Number], lightest: i128, heaviest: i128) -> Number {
    total(terms.iter().map(|term| e::arithmetic(e::constant(random.number(lightest..=heaviest)), "*", term.clone())))
}

#[test]
fn knapsacks_with_groups_and_clauses() {
    for_seeds(60, |random| {
        let mut declarations = Declarations::default();
        let flags = declarations.flags("f", random.size(7..=10));
        let taken: Vec<Number> = flags.iter().cloned().map(e::one_if).collect();
        let mut program = Program::new(declarations);
        for _ in 0..random.size(0..=3) {
            let group = random.sample(2..=4, flags.clone());
            program.require(&match random.size(0..=2) {
                0 => e::any(e::list(group)),
                _ => e::comparison(e::count(e::list(group)), random.pick(&["<=", "="]), e::constant(1)),
            });
        }
        let (lightest, heaviest) = random.pick(&[(1, 3), (10, 1000), (-900, 900)]);
        for _ in 0..random.size(1..=2) {
            if program.solutions.is_empty() {
                break;
            }
            let witness = random.pick(&program.solutions);
            let weight = weighted(random, &taken, lightest, heaviest);
            program.require(&pinned(&witness, weight, random.pick(&["<=", "<=", ">=", "="])));
        }
        program.check_best(random.pick(&GOALS), &weighted(random, &taken, lightest, heaviest));
    });
}

#[test]
fn whole_numbers_under_linear_constraints() {
    for_seeds(50, |random| {
        let mut declarations = Declarations::default();
        let amounts = random.several(3..=4, |random| {
            let low = random.pick(&[0, 0, -4, 100]);
            declarations.number(&random.sample(3..=7, low..low + 8))
        });
        let mut program = Program::new(declarations);
        program.narrow(random, |random, witness| {
            pinned(witness, weighted(random, &amounts, -20, 20), random.pick(&["<=", ">="]))
        });
        let objective = e::arithmetic(weighted(random, &amounts, -50, 50), "+", e::constant(random.number(-9..=9)));
        program.check_best(random.pick(&GOALS), &objective);
    });
}

#[test]
fn assignments_with_a_price_for_each_value() {
    for_seeds(40, |random| {
        let values = random.number(4..=6);
        let mut declarations = Declarations::default();
        let jobs = declarations.array("job", 4, &Vec::from_iter(1..=values));
        let mut program = Program::new(declarations);
        program.require(&e::distinct(e::list(jobs.clone())));
        if random.percent(50) {
            let witness = random.pick(&program.solutions);
            program.require(&pinned(&witness, weighted(random, &jobs, -3, 3), "<="));
        }
        let dearest = random.pick(&[2, 99]);
        let price = |job: &Number| match random.percent(80) {
            true => e::element((0..values).map(|_| e::constant(random.number(0..=dearest))).collect(), job.clone()),
            false => job.clone(),
        };
        let objective = total(jobs.iter().map(price));
        program.check_best(random.pick(&GOALS), &objective);
    });
}

#[test]
fn schedules_of_tasks_that_may_not_overlap() {
    for_seeds(20, |random| {
        let mut declarations = Declarations::default();
        let latest = random.pick(&[12, 35]);
        let starts = declarations.array("start", 3, &Vec::from_iter(0..=latest));
        let end = |start: &Number| e::arithmetic(start.clone(), "+", e::constant(random.number(1..=latest / 2)));
        let ends: Vec<Number> = starts.iter().map(end).collect();
        let mut program = Program::new(declarations);
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            let before = |a: usize, b: usize| e::comparison(ends[a].clone(), "<=", starts[b].clone());
            program.require(&if random.percent(25) {
                before(a, b)
            } else {
                e::logic(before(a, b), "or", before(b, a))
            });
        }
        let (goal, measure) = random.pick(&[("minimize", "max"), ("maximize", "min"), ("minimize", "sum")]);
        program.check_best(goal, &e::aggregate(measure, e::list(ends)));
    });
}

#[test]
fn intervals_keep_every_solution() {
    for_seeds(60, |random| {
        let mut declarations = Declarations::default();
        let unknowns = [70, 33, 2].map(|length| {
            let low = random.pick(&[0, 1, -10, 40]);
            declarations.number(&Vec::from_iter(low..low + length))
        });
        let mut program = Program::new(declarations);
        let comparison = |random: &mut Random, witness: &[i128]| {
            let [a, b, c] = unknowns.clone();
            let value = match random.size(0..=4) {
                0 => e::arithmetic(a, "*", b),
                1 => e::arithmetic(e::arithmetic(a, "^", e::constant(random.number(2..=3))), "-", b),
                2 => e::abs(e::arithmetic(a, "-", b)),
                3 => e::aggregate(random.pick(&["min", "max"]), e::list(vec![a, b])),
                _ => weighted(random, &[a, b], -3, 3),
            };
            pinned(witness, e::arithmetic(value, "+", c), random.pick(&["=", "<=", ">="]))
        };
        program.narrow(random, |random, witness| {
            let first = comparison(random, witness);
            let other = random.pick(&[[0, 0, 0], [41, 45, 1]]);
            true_of(witness, e::logic(first, random.pick(&["or", "and", "=>"]), comparison(random, &other)))
        });
        program.check();
    });
}

#[test]
fn items_of_two_unknowns_differ() {
    for_seeds(40, |random| {
        let mut declarations = Declarations::default();
        let notes = declarations.array("n", 5, &Vec::from_iter(0..random.number(4..=5)));
        let mut program = Program::new(declarations);
        if random.percent(70) {
            program.require(&e::distinct(e::list(random.sample(3..=4, notes.clone()))));
        }
        let item = |random: &mut Random| {
            let pair = random.sample(2..=2, notes.clone());
            let combined = e::arithmetic(pair[0].clone(), random.pick(&["-", "+", "*"]), pair[1].clone());
            random.pick(&[
                e::abs(combined.clone()),
                combined,
                pair[0].clone(),
                e::negated(pair[0].clone()),
                e::constant(2),
            ])
        };
        program.require(&e::distinct(e::list(random.several(3..=5, item))));
        program.narrow(random, |random, witness| pinned(witness, random.pick(&notes), "="));
        program.check();
    });
}

#[test]
fn progress_gives_bounds_that_close_in_on_the_best() {
    let text = "var x[1..6] in 0..9; distinct(x); sum(i * x[i] for i in 1..6) <= 77; maximize sum(x[i] * x[7 - i] for i in 1..3)";
    let whole =
        |value: &puzc::Value| if let puzc::Value::Number(number) = value { *number } else { panic!("{value:?}") };
    let told = std::sync::Mutex::new(Vec::new());
    let listener = |progress: puzc::Progress| {
        if let puzc::Progress::Improved { solution, bound, .. } = progress {
            told.lock().unwrap().push((whole(&solution.objective().unwrap()), whole(bound)));
        }
    };
    let options = puzc::Options::new().progress(&listener);
    let best = whole(&puzc::compile(text).unwrap().solve(puzc::Wanted::Verdict, &options).verdict.objective.unwrap());
    let told = told.lock().unwrap();
    assert!(told[0].0 < told[0].1 && told.last() == Some(&(best, best)), "{told:?}");
    assert!(told.array_windows().all(|[before, after]| before.0 <= after.0 && before.1 >= after.1), "{told:?}");
}

/// The length of each loop through `path` that goes on through later towns, once in each direction.
fn loop_lengths(far: &[Vec<i128>], path: &mut Vec<usize>, least_towns: usize, lengths: &mut Vec<i128>) {
    if path.len() >= least_towns {
        lengths.push((0..path.len()).map(|at| far[path[at]][path[(at + 1) % path.len()]]).sum());
    }
    for town in path[0] + 1..far.len() {
        if !path.contains(&town) {
            path.push(town);
            loop_lengths(far, path, least_towns, lengths);
            path.pop();
        }
    }
}

#[test]
fn tours_through_towns_in_clusters() {
    for_seeds(24, |random| {
        let towns = random.size(6..=8);
        let visits_all = random.percent(60);
        let mut far = vec![vec![0; towns]; towns];
        for (a, b) in (0..towns).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let near = if visits_all { 1 } else { -9 };
            far[a][b] = random.number(0..=5) + if a % 2 == b % 2 { near } else { 12 };
            far[b][a] = far[a][b];
        }
        let mut lengths = Vec::new();
        for first in 0..towns {
            loop_lengths(&far, &mut vec![first], if visits_all { towns } else { 3 }, &mut lengths);
        }
        let least = *lengths.iter().min().unwrap();
        let best = lengths.iter().filter(|&&length| length == least).count() / 2;

        let visits = if visits_all { "for t in 1..n { count(road[p] for p in pairs if t in p) = 2 }" } else { "" };
        let text = format!(
            "let n = {towns}; let far = {far:?}; let pairs = [[a, b] for a in 1..n, b in a + 1..n]
             var road[pairs] in bool; loop(road); {visits}
             minimize sum(far[a][b] * road[[a, b]] for [a, b] in pairs)"
        );
        let verdict = puzc::compile(&text).unwrap().count_with(None, &puzc::Options::new());
        assert_eq!(verdict.objective, Some(puzc::Value::Number(least as i64)), "{text}");
        assert_eq!(verdict.count.to_string(), best.to_string(), "{text}");
    });
}

#[test]
fn bins_that_must_hold_every_weight() {
    for_seeds(20, |random| {
        let mut declarations = Declarations::default();
        let bins = declarations.array("bin", 5, &[1, 2, 3, 4]);
        let weights = random.several(5..=5, |random| random.number(2..=7));
        let mut program = Program::new(declarations);
        for bin in 1..=4 {
            let load = bins.iter().zip(&weights).map(|(own, &weight)| {
                e::arithmetic(e::constant(weight), "*", e::one_if(e::comparison(own.clone(), "=", e::constant(bin))))
            });
            program.require(&e::comparison(total(load), "<=", e::constant(10)));
        }
        program.check_best("minimize", &e::aggregate("max", e::list(bins)));
    });
}
