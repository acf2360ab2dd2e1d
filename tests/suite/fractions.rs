//! Sums of small fractions, which get an estimate beside their columns, against brute force.

use crate::oracle::random::for_seeds;
use crate::oracle::{all_differ, assert_solutions, brute_force, joined};

const LETTERS: [char; 5] = ['A', 'B', 'C', 'D', 'E'];

#[test]
fn sums_of_fractions_as_written_and_multiplied_out() {
    let mut solved = 0;
    for_seeds(60, |random| {
        let (base, repeats) = (random.pick(&[5, 6, 7]), random.percent(50));
        // Each is a weight, a letter above, and a word of two letters below.
        let fractions = random.several(2..=3, |random| {
            let slots = random.shuffled(0..LETTERS.len());
            (random.pick(&[1, 1, 2, 5, -1, -3]), slots[0], [slots[1], slots[2]])
        });
        let (total, multiplied_out) = (random.pick(&[0, 1, 1, 2, -1]), random.percent(40));
        let below = |skipped: usize| {
            let others = fractions.iter().enumerate().filter(|&(at, _)| at != skipped);
            joined(others.map(|(_, (.., word))| joined(word.map(|slot| LETTERS[slot]), "")), " * ")
        };
        let term = |(at, &(weight, top, [high, low])): (usize, &(i128, usize, [usize; 2]))| match multiplied_out {
            true => format!("({weight}) * {} * {}", LETTERS[top], below(at)),
            false => format!("({weight}) * {} / {}{}", LETTERS[top], LETTERS[high], LETTERS[low]),
        };
        let right = if multiplied_out { format!("({total}) * {}", below(usize::MAX)) } else { total.to_string() };
        let (left, option) = (joined(fractions.iter().enumerate().map(term), " + "), ["", "allow repeats"]);
        let text = format!("base {base}\n{}\n{left} = {right}\nA + B + C + D + E > 0", option[usize::from(repeats)]);
        let expected = brute_force(&vec![(0..base).collect(); LETTERS.len()], |values| {
            let (top, bottom) = fractions.iter().fold((0, 1), |(top, bottom), &(weight, above, [high, low])| {
                let word = values[high] * base + values[low];
                (top * word + weight * values[above] * bottom, bottom * word)
            });
            let are_words = fractions.iter().all(|(.., word)| values[word[0]] != 0);
            are_words && (repeats || all_differ(values)) && top == total * bottom
        });
        solved += usize::from(!expected.is_empty());
        assert_solutions(&text, expected);
    });
    assert!(solved >= 15, "{solved}");
}

#[test]
fn a_divisor_that_may_be_zero_is_not_divided_by() {
    let expected = brute_force(&vec![(-2..=3).collect(); 4], |v| v[0] * v[3] + v[1] * v[2] == v[2] * v[3]);
    assert_solutions("var a, b, c, d in -2..3; a * d + b * c = c * d", expected.clone());
    let defined = expected.into_iter().filter(|v| v[2] != 0 && v[3] != 0);
    assert_solutions("var a, b, c, d in -2..3; a * d + b * c = c * d; c != 0; d != 0", defined);
}
