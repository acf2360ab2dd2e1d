//! Tabulated equations, sieved variables and compared words, against brute force.

use std::collections::BTreeSet;

use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{all_differ, assert_search, assert_solutions, brute_force, digits, joined, numbers};

const LETTERS: [char; 5] = ['A', 'B', 'C', 'D', 'E'];
const NAMES: [&str; 3] = ["x", "y", "z"];

/// Asserts the solutions with equations tabulated before narrowing, only after it, and with too few steps to finish.
fn assert_roots(text: &str, expected: Vec<Vec<i128>>) {
    let expected = BTreeSet::from_iter(expected);
    let puzzle = assert_search(text, &expected, numbers);
    for changes in ["root_allowance=5000", "most_early_steps=0,probe=false", "most_early_steps=700,most_roots=2"] {
        let tuned = puzzle.tuned(&format!("most_table_candidates=0,{changes}")).unwrap();
        let mut found: Vec<_> = tuned.solutions().map(|solution| numbers(&solution.unwrap())).collect();
        found.sort();
        assert!(found.iter().eq(&expected), "{text}\nunder --tune {changes}");
    }
}

/// Positions in `LETTERS`, the most significant first.
type Word = Vec<usize>;

fn word(random: &mut Random) -> Word {
    random.several(1..=3, |random| random.size(0..=LETTERS.len() - 1))
}

fn spelled(word: &Word) -> String {
    joined(word.iter().map(|&letter| LETTERS[letter]), "")
}

fn value_of(word: &Word, base: i128, values: &[i128]) -> i128 {
    word.iter().fold(0, |value, &letter| value * base + values[letter])
}

#[test]
fn products_of_words_that_share_their_workings() {
    let mut solved = 0;
    for_seeds(24, |random| {
        let base = random.pick(&[5, 5, 6]);
        let repeats = random.percent(50);
        let hidden: Vec<i128> = random.shuffled(0..base);
        let shared = [word(random), word(random)];
        let other = random.several(1..=3, word);
        let product = |words: &[Word], values: &[i128]| -> i128 {
            words.iter().map(|word| value_of(word, base, values)).product()
        };
        let difference = product(&shared, &hidden) - product(&other, &hidden);
        let least = product(&shared, &hidden) - random.number(0..=20);
        let [left, right] = [&shared[..], &other].map(|words| joined(words.iter().map(spelled), " * "));
        let option = if repeats { "allow repeats" } else { "" };
        let text = format!(
            "base {base}\nallow leading_zeros\n{option}\n{left} = {right} + ({difference})\n\
             {left} + A + B + C + D + E >= {least}"
        );
        let expected = brute_force(&vec![(0..base).collect(); LETTERS.len()], |values| {
            product(&shared, values) == product(&other, values) + difference
                && product(&shared, values) + values.iter().sum::<i128>() >= least
                && (repeats || all_differ(values))
        });
        solved += usize::from(!expected.is_empty());
        assert_roots(&text, expected);
    });
    assert!(solved >= 20, "{solved}");
}

#[test]
fn polynomials_in_signed_and_wide_integers() {
    for_seeds(40, |random| {
        let mut domains: Vec<Vec<i128>> = Vec::new();
        for size in random.shuffled([5, 8, 70]) {
            let low = random.pick(&[0, 1, -3, -size / 2, 60]);
            let gap = random.pick(&[1, 1, 3]);
            domains.push((0..size).map(|rank| low + gap * rank).collect());
        }
        // Each term is a coefficient and some factors. Each factor is a variable, what is added to it, and a power.
        let terms = random.several(2..=3, |random| {
            let factor = |random: &mut Random| (random.size(0..=2), random.pick(&[0, 0, 0, 1, -4]), random.size(1..=3));
            (random.pick(&[1, -1, 2, -3, 10]), random.several(1..=2, factor))
        });
        let value = |values: &[i128]| -> i128 {
            let power = |&(var, added, power): &(usize, i128, usize)| (values[var] + added).pow(power as u32);
            terms.iter().map(|(coefficient, factors)| coefficient * factors.iter().map(power).product::<i128>()).sum()
        };
        let hidden: Vec<i128> = domains.iter().map(|domain| random.pick(domain)).collect();
        let total = value(&hidden) + random.pick(&[0, 0, 0, 0, 1]);
        let differ = random.percent(30);
        let ordered = random.percent(30);
        let sum = random.percent(30).then(|| hidden[0] - hidden[1] + 2 * hidden[2]);

        let mut text = String::new();
        for (name, domain) in NAMES.iter().zip(&domains) {
            text += &format!("var {name} in [{}]\n", joined(domain, ", "));
        }
        let power = |&(var, added, power): &(usize, i128, usize)| format!("({} + ({added}))^{power}", NAMES[var]);
        let products =
            terms.iter().map(|(by, factors)| format!("({by}) * {}", joined(factors.iter().map(power), " * ")));
        text += &format!("{} = {total}\n", joined(products, " + "));
        text += if differ { "distinct(x, y, z)\n" } else { "" };
        text += if ordered { "x < y <= z + 1\n" } else { "" };
        text += &sum.map_or(String::new(), |sum| format!("x - y + 2 * z = {sum}\n"));
        let holds = |v: &[i128]| {
            sum.is_none_or(|sum| v[0] - v[1] + 2 * v[2] == sum)
                && (!ordered || (v[0] < v[1] && v[1] <= v[2] + 1))
                && (!differ || all_differ(v))
                && value(v) == total
        };
        assert_roots(&text, brute_force(&domains, holds));
    });
}

#[test]
fn an_equation_with_one_variable_of_enormous_range() {
    let roots = (1..=3000i128).filter_map(|y| {
        let x = (2 * y * y + 1).isqrt();
        (x * x == 2 * y * y + 1).then(|| vec![x, y])
    });
    let expected: BTreeSet<_> = roots.collect();
    assert_eq!(expected.len(), 5);
    let puzzle = puzc::compile("var x in 1..10^12; var y in 1..3000; x^2 - 2 * y^2 = 1").unwrap();
    assert_eq!(expected, puzzle.solutions().map(|solution| numbers(&solution.unwrap())).collect());
}

#[test]
fn remainders_and_digits_of_a_wide_variable() {
    for_seeds(12, |random| {
        let low = random.pick(&[0, 1, -1500, 4_000_000_000]);
        let high = low + random.number(2100..=4000);
        let hidden = random.number(low..=high);
        // Each is `(n^power + added) div divisor % modulus`, and whether it must be as it is for the hidden value.
        let tests = random.several(2..=4, |random| {
            let power = random.size(1..=2) as u32;
            (
                power,
                random.pick(&[0, 5]),
                random.pick(&[1, 1, 3, 10, 100]),
                random.pick(&[7, 10, 12]),
                random.percent(60),
            )
        });
        let mut text = format!("var n in {low}..{high}\nn % 44 = {}\n", hidden.rem_euclid(44));
        let mut expected: Vec<i128> = (low..=high).filter(|n| (n - hidden) % 44 == 0).collect();
        for (power, added, divisor, modulus, is_equal) in tests {
            let of = |n: i128| (n.pow(power) + added).div_euclid(divisor).rem_euclid(modulus);
            let sign = if is_equal { "=" } else { "!=" };
            text += &format!("((n^{power} + {added}) div {divisor}) % {modulus} {sign} {}\n", of(hidden));
            expected.retain(|&n| (of(n) == of(hidden)) == is_equal);
        }
        assert_search(&text, &expected.into_iter().map(|n| vec![n]).collect(), numbers);
    });
}

#[test]
fn a_square_with_some_digits_known() {
    let fits = |n: &i128| matches!(digits(n * n, 10)[..], [1, _, 2, _, _, _, 4, _, 9]);
    let expected: BTreeSet<_> = (10_000..=14_142).filter(fits).map(|n| vec![n]).collect();
    assert!(!expected.is_empty());
    let text = "var n in 10000..14142; let d = digits(n * n, 9); d[1] = 1; d[3] = 2; d[7] = 4; d[9] = 9";
    assert_search(text, &expected, numbers);
}

#[test]
fn comparisons_of_words_required_and_counted() {
    const SIGNS: [&str; 6] = ["<", "<=", ">", ">=", "=", "!="];
    for_seeds(40, |random| {
        let base = random.pick(&[2, 3, 3]);
        let comparisons = random.several(1..=3, |random| (word(random), random.size(0..=5), word(random)));
        let holding = random.size(1..=comparisons.len());
        let apart = random.several(0..=3, |random| random.several(7..=9, |random| random.size(0..=4)));
        let number = |word: &Word| format!("number([{}])", joined(word.iter().map(|at| format!("d[{at}]")), ", "));
        let written = comparisons.iter().map(|(a, sign, b)| format!("{} {} {}", number(a), SIGNS[*sign], number(b)));
        let required = match holding == comparisons.len() {
            true => joined(written, "\n"),
            false => format!("count([{}]) = {holding}", joined(written, ", ")),
        };
        let distinct = joined(apart.iter().map(number), ", ");
        let text = format!("base {base}\nvar d[0..4] in 0..{}\n{required}\ndistinct([{distinct}])", base - 1);
        let expected = brute_force(&vec![(0..base).collect(); LETTERS.len()], |values| {
            let holds = |(a, sign, b): &&(Word, usize, Word)| {
                let [a, b] = [a, b].map(|word| value_of(word, base, values));
                [a < b, a <= b, a > b, a >= b, a == b, a != b][*sign]
            };
            let apart: Vec<i128> = apart.iter().map(|word| value_of(word, base, values)).collect();
            comparisons.iter().filter(holds).count() == holding && all_differ(&apart)
        });
        assert_solutions(&text, expected);
    });
}
