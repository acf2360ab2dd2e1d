//! What puzc's answers are held against. Nothing here shares code with the compiler.

pub mod board;
pub mod cnf;
pub mod expression;
pub mod fraction;
pub mod latin;
pub mod program;
pub mod random;
mod shrink;
pub mod tunings;

use std::collections::BTreeSet;
use std::fmt::Debug;

use puzc::{Puzzle, Solution, Value};

/// The symbols that generated programs use. Each stands for its position.
pub const SYMBOLS: [&str; 4] = ["red", "green", "blue", "gold"];

fn flatten(value: &Value) -> Vec<i128> {
    match value {
        Value::None => vec![],
        Value::Bool(truth) => vec![i128::from(*truth)],
        Value::Number(number) => vec![i128::from(*number)],
        Value::BigNumber(number) => vec![number.parse().unwrap()],
        Value::Text(name) => vec![SYMBOLS.iter().position(|symbol| symbol == name).unwrap() as i128],
        Value::List(items) => items.iter().flat_map(flatten).collect(),
        Value::Map(items) => items.iter().flat_map(|(_, item)| flatten(item)).collect(),
        other => panic!("{other:?} is not made of numbers"),
    }
}

/// Every value of a solution as a number, in the order of [`Solution::values`].
pub fn numbers(solution: &Solution) -> Vec<i128> {
    solution.values().iter().flat_map(|(_, value)| flatten(value)).collect()
}

/// Asserts that the search finds exactly these solutions, and that the export has as many.
pub fn assert_solutions(text: &str, expected: impl IntoIterator<Item = Vec<i128>>) {
    assert_read_solutions(text, expected, numbers);
}

/// As [`assert_solutions`], for solutions that `read` puts into another form.
pub fn assert_read_solutions<T: Ord + Debug>(
    text: &str,
    expected: impl IntoIterator<Item = T>,
    read: impl Fn(&Solution) -> T,
) {
    let expected: BTreeSet<T> = expected.into_iter().collect();
    let puzzle = assert_search(text, &expected, read);
    let changes = tunings::for_export(text);
    let puzzle = puzzle.tuned(&changes).unwrap();
    let text = &format!("{text}\nunder --tune {changes}");
    let mut export = Vec::new();
    puzzle.export(&mut export).unwrap_or_else(|error| panic!("cannot export\n{text}\n{error}"));
    let models = cnf::Cnf::parse(&String::from_utf8(export).unwrap()).count(expected.len() + 1);
    assert_eq!(models, expected.len(), "the export has the wrong number of models:\n{text}");
}

/// Asserts that the search finds each of these solutions once, and no other, as it is tuned and under other settings.
pub fn assert_search<T: Ord + Debug>(text: &str, expected: &BTreeSet<T>, read: impl Fn(&Solution) -> T) -> Puzzle {
    let puzzle = puzc::compile(text).unwrap_or_else(|error| panic!("cannot compile\n{text}\n{error}"));
    assert_finds(&puzzle, text, expected, &read);
    let changes = tunings::for_search(text);
    assert_finds(&puzzle.tuned(&changes).unwrap(), &format!("{text}\nunder --tune {changes}"), expected, &read);
    puzzle
}

fn assert_finds<T: Ord + Debug>(puzzle: &Puzzle, text: &str, expected: &BTreeSet<T>, read: impl Fn(&Solution) -> T) {
    let mut found = BTreeSet::new();
    for solution in puzzle.solutions() {
        let solution = read(&solution.unwrap_or_else(|error| panic!("cannot solve\n{text}\n{error}")));
        assert!(expected.contains(&solution), "{solution:?} is not a solution of\n{text}");
        assert!(found.insert(solution), "a solution came twice:\n{text}");
    }
    if let Some(missed) = expected.difference(&found).next() {
        panic!("found {} of {} solutions, and not {missed:?}, of\n{text}", found.len(), expected.len());
    }
}

/// Calls `visit` with every way to take one value from each domain.
pub fn for_each_assignment(domains: &[Vec<i128>], mut visit: impl FnMut(&[i128])) {
    fn extend(domains: &[Vec<i128>], values: &mut Vec<i128>, visit: &mut impl FnMut(&[i128])) {
        let Some(domain) = domains.get(values.len()) else { return visit(values) };
        for &value in domain {
            values.push(value);
            extend(domains, values, visit);
            values.pop();
        }
    }
    extend(domains, &mut Vec::new(), &mut visit);
}

/// The assignments for which `holds` is true.
pub fn brute_force(domains: &[Vec<i128>], mut holds: impl FnMut(&[i128]) -> bool) -> Vec<Vec<i128>> {
    let mut solutions = Vec::new();
    for_each_assignment(domains, |values| {
        if holds(values) {
            solutions.push(values.to_vec());
        }
    });
    solutions
}

pub fn all_differ<T: PartialEq>(items: &[T]) -> bool {
    (1..items.len()).all(|at| !items[..at].contains(&items[at]))
}

/// The lengths of the runs of nonzero values.
pub fn runs(line: &[i128]) -> Vec<usize> {
    line.split(|&value| value == 0).map(<[i128]>::len).filter(|&length| length > 0).collect()
}

/// The digits of a number, most significant first.
pub fn digits(number: i128, base: i128) -> Vec<i128> {
    let mut digits = if number >= base { digits(number / base, base) } else { Vec::new() };
    digits.push(number % base);
    digits
}

pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
