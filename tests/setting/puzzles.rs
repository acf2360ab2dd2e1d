//! Small puzzles, each both as text and as closures.

use std::collections::BTreeSet;

use chacha20::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::brute::Puzzle;

/// Whether a clue holds of its unknowns and its number.
type Test = fn(&[i64], i64) -> bool;

/// A rule with a helper, which must never make two solutions of one.
const HEAD: &str = "var a, b, c, d, e in 1..4; rule apart(p, q) { var gap in 1..3; p + gap < q }";

/// Random clues on five unknowns. A clue's name is its text in backticks, and no two are written alike.
pub fn programs(count: u64) -> Vec<Puzzle> {
    let program = |seed| {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let names = ["a", "b", "c", "d", "e"];
        let (text, domains) = (HEAD.into(), vec![vec![1, 2, 3, 4]; 5]);
        let mut puzzle = Puzzle { text, names: names.map(Into::into).into(), domains, rules: Vec::new() };
        // Most clues fit one assignment, or hardly any puzzle would have a solution.
        let planted: Vec<i64> = (0..5).map(|_| random.random_range(1..=4)).collect();
        for _ in 0..random.random_range(4..40) {
            let mut vars = [0, 1, 2, 3, 4];
            vars.shuffle(&mut random);
            let ([x, y, z, ..], k) = (vars.map(|var| names[var]), random.random_range(1..=4));
            let (text, holds): (String, Test) = match random.random_range(0..9) {
                0 => (format!("{x} = {k}"), |v, k| v[0] == k),
                1 => (format!("{x} != {k}"), |v, k| v[0] != k),
                2 => (format!("{x} < {y}"), |v, _| v[0] < v[1]),
                3 => (format!("{x} + {y} + {z} = {}", k + 5), |v, k| v[0] + v[1] + v[2] == k + 5),
                4 => (format!("distinct({x}, {y}, {z})"), |v, _| v[0] != v[1] && v[1] != v[2] && v[0] != v[2]),
                5 => (format!("{x} = {k} or {y} > {z}"), |v, k| v[0] == k || v[1] > v[2]),
                6 => (format!("({x} * {y} + {z}) % 2 = 0"), |v, _| (v[0] * v[1] + v[2]) % 2 == 0),
                7 => (format!("apart({x}, {y})"), |v, _| v[0] + 1 < v[1]),
                _ => (format!("abs({x} - {y}) = 1"), |v, _| (v[0] - v[1]).abs() == 1),
            };
            let (name, fits) = (format!("`{text}`"), holds(&vars.map(|var| planted[var]), k));
            if (fits || random.random_ratio(1, 16)) && !puzzle.rule_names().contains(name.as_str()) {
                puzzle.text += &format!("; {text}");
                puzzle.add(&name, &vars[..3], move |values| holds(values, k));
            }
        }
        puzzle
    };
    (0..count).map(program).collect()
}

/// A sum whose last word is its total. A carry may be whatever the columns to its right can give with any digits.
pub fn sum(words: &[&str]) -> Puzzle {
    const PLACES: [&str; 6] = ["units", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands"];
    let (total, addends) = words.split_last().unwrap();
    let names: Vec<String> = words.concat().chars().collect::<BTreeSet<_>>().into_iter().map(Into::into).collect();
    let (text, letters) = (format!("{} = {total}", addends.join(" + ")), names.len());
    let mut puzzle = Puzzle { text, domains: vec![(0..10).collect(); letters], names, rules: Vec::new() };
    puzzle.add_distinct("different letters are different digits", &(0..letters).collect::<Vec<_>>());
    for word in words.iter().filter(|word| word.len() > 1) {
        puzzle.add(&format!("{word} does not start with 0"), &[puzzle.var(&word[..1])], |first| first[0] != 0);
    }
    puzzle.domains.push(vec![0]);
    for (place, name) in PLACES.iter().enumerate().take(total.len()) {
        let letter = |word: &&str| word.chars().nth_back(place).map(|letter| puzzle.var(&letter.to_string()));
        let (name, out) = (format!("the {name} column"), letters + place + 1);
        let vars: Vec<usize> =
            [out, letter(total).unwrap(), out - 1].into_iter().chain(addends.iter().filter_map(letter)).collect();
        puzzle.domains.push((0..if place + 1 == total.len() { 1 } else { addends.len() as i64 }).collect());
        puzzle.add(&name, &vars, |column| 10 * column[0] + column[1] == column[2..].iter().sum::<i64>());
        let mut domains = puzzle.domains.clone();
        let mut can_carry = |&carry: &i64| {
            domains[out] = vec![carry];
            (0..letters).filter(|var| !vars.contains(var)).for_each(|var| domains[var].truncate(1));
            !puzzle.solve([name.as_str()], &domains, 1).is_empty()
        };
        puzzle.domains[out] = puzzle.domains[out].iter().copied().filter(|carry| can_carry(carry)).collect();
    }
    puzzle
}

/// A sudoku from one line, with boxes of some height. Its givens are in its domains.
pub fn sudoku(line: &str, tall: usize) -> Puzzle {
    let size = line.len().isqrt();
    let names = (0..line.len()).map(|cell| format!("digit[r{}c{}]", cell / size + 1, cell % size + 1)).collect();
    let domain = |c: char| c.to_digit(10).map_or((1..=size as i64).collect(), |digit| vec![digit.into()]);
    let mut puzzle =
        Puzzle { text: line.into(), names, domains: line.chars().map(domain).collect(), rules: Vec::new() };
    let houses_of = |cell: usize| [cell / size, cell % size, cell / size / tall * tall + cell % size / (size / tall)];
    for (kind, name) in ["row", "column", "box"].into_iter().enumerate() {
        for house in 0..size {
            let cells: Vec<usize> = (0..line.len()).filter(|&cell| houses_of(cell)[kind] == house).collect();
            puzzle.add_distinct(&format!("{name} {}", house + 1), &cells);
        }
    }
    puzzle
}
