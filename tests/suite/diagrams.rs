//! Conditions on one house, which become a decision diagram, against brute force.

use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{all_differ, assert_solutions, brute_force, joined};

/// The body of a rule on the list `h`, and whether a line obeys it.
type Clue = (String, Box<dyn Fn(&[i128]) -> bool>);

fn seen(line: &[i128]) -> usize {
    (0..line.len()).filter(|&at| line[..at].iter().all(|&before| before < line[at])).count()
}

fn filling(line: &[i128], crusts: [i128; 2]) -> Option<i128> {
    let ends: Vec<usize> = (0..line.len()).filter(|&at| crusts.contains(&line[at])).collect();
    (ends.len() == 2).then(|| line[ends[0] + 1..ends[1]].iter().sum())
}

fn climb(line: &[i128]) -> i128 {
    line.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum::<i128>() - 2 * line.iter().min().unwrap()
}

fn turns(line: &[i128]) -> usize {
    line.windows(3).filter(|three| (three[0] < three[1]) != (three[1] < three[2])).count()
}

/// A clue that the witness obeys, or now and then narrowly misses.
fn clue(random: &mut Random, witness: &[i128]) -> Clue {
    let slip = usize::from(random.percent(10));
    match random.size(0..=3) {
        0 => {
            let count = seen(witness) + slip;
            let text = format!("count(i = 1 or h[i] > max(h[1..i - 1]) for i in 1..len(h)) = {count}");
            (text, Box::new(move |line| seen(line) == count))
        }
        1 => {
            let crusts = [witness[0], witness[random.size(1..=witness.len() - 1)]];
            let total = filling(witness, crusts).unwrap() + slip as i128;
            let text = format!(
                "let crust(i) = h[i] in {crusts:?}\n count(crust(i) for i in 1..len(h)) = 2\n\
                 for i in 1..len(h), j in i + 1..len(h) {{ crust(i) and crust(j) => sum(h[i + 1..j - 1]) = {total} }}"
            );
            (text, Box::new(move |line| filling(line, crusts) == Some(total)))
        }
        2 => {
            let most = climb(witness) - slip as i128;
            let text = format!("sum(abs(h[i - 1] - h[i]) for i in 2..len(h)) - 2 * min(h) <= {most}");
            (text, Box::new(move |line| climb(line) <= most))
        }
        _ => {
            let count = turns(witness) + slip;
            let text = format!("count((h[i - 2] < h[i - 1]) != (h[i - 1] < h[i]) for i in 3..len(h)) = {count}");
            (text, Box::new(move |line| turns(line) == count))
        }
    }
}

/// Each cell may have its value in the witness, and up to `others` more.
fn check_line(random: &mut Random, length: usize, values: usize, others: usize) {
    let (scale, shift) = random.pick(&[(1, 1), (1, 0), (1, -3), (3, 100)]);
    let values: Vec<i128> = (0..values as i128).map(|rank| scale * rank + shift).collect();
    let witness = random.sample(length..=length, values.clone());
    let mut lines = Vec::new();
    let mut domains = Vec::new();
    for (at, &value) in witness.iter().enumerate() {
        let mut domain = random.sample(others..=others, values.clone());
        domain.push(value);
        domain.sort_unstable();
        domain.dedup();
        lines.push(format!("var x{at} in {{{}}}", joined(&domain, ", ")));
        domains.push(domain);
    }
    let names: Vec<String> = (0..length).map(|at| format!("x{at}")).collect();
    lines.push(format!("distinct({})", joined(&names, ", ")));
    let mut solutions = brute_force(&domains, all_differ);
    for number in 0..random.size(1..=3) {
        let mut order: Vec<usize> = (0..length).collect();
        match random.size(0..=4) {
            0 => order = random.sample(4..=length, order),
            1 | 2 => order.reverse(),
            _ => {}
        }
        let read = |line: &[i128]| order.iter().map(|&at| line[at]).collect::<Vec<_>>();
        let (text, holds) = clue(random, &read(&witness));
        solutions.retain(|line| holds(&read(line)));
        lines.push(format!("rule clue{number}(h...) {{\n{text}\n}}"));
        lines.push(format!("clue{number}({})", joined(order.iter().map(|&at| &names[at]), ", ")));
    }
    assert_solutions(&joined(lines, "\n"), solutions);
}

#[test]
fn clues_on_a_short_line() {
    for_seeds(60, |random| check_line(random, 5, 6, 4));
}

#[test]
fn clues_on_a_full_house_of_nine() {
    for_seeds(25, |random| check_line(random, 9, 9, 2));
}

#[test]
fn clues_on_more_values_than_a_state_keeps_track_of() {
    for_seeds(25, |random| check_line(random, 5, 13, 4));
}
