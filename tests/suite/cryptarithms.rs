//! Random cryptarithms, on one line and in columns, against brute force.

use std::collections::BTreeSet;

use crate::oracle::expression::{self as e, COMPARISONS, Number, Truth};
use crate::oracle::program::{Program, pinned, true_of};
use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{all_differ, assert_search, assert_solutions, brute_force, digits, joined, numbers};

/// In alphabetical order, and without the X that can mean times or the R that can start a cell.
const LETTERS: [char; 12] = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'J', 'K', 'L', 'M'];
const MOST_ASSIGNMENTS: i128 = 12_000;

/// Real numbers, disguised as words.
struct Disguise {
    base: i128,
    leading_zeros: bool,
    repeats: bool,
    words: Vec<String>,
}

impl Disguise {
    fn new(random: &mut Random, base: i128, numbers: &[i128]) -> Disguise {
        let mut unknowns = MOST_ASSIGNMENTS.ilog(base) as usize;
        let mut letters: Vec<(i128, char)> = Vec::new();
        let mut spare = random.shuffled(LETTERS);
        let mut disguise = |digit: i128| {
            let known = letters.iter().find(|(value, _)| *value == digit).map(|(_, letter)| *letter);
            let plain = char::from_digit(digit.min(9) as u32, 10).unwrap();
            match known {
                Some(letter) if random.percent(92) => letter,
                _ if unknowns == 0 || random.percent(10) => plain,
                _ => {
                    unknowns -= 1;
                    if known.is_some() || random.percent(12) {
                        return '?';
                    }
                    letters.push((digit, spare.pop().unwrap()));
                    letters[letters.len() - 1].1
                }
            }
        };
        let words = numbers.iter().map(|&number| digits(number, base).into_iter().map(&mut disguise).collect());
        Disguise { words: words.collect(), base, leading_zeros: random.percent(15), repeats: random.percent(15) }
    }

    fn letters(&self) -> Vec<char> {
        LETTERS.into_iter().filter(|&letter| self.words.iter().any(|word| word.contains(letter))).collect()
    }

    /// The words as expressions, and a program that holds only the options.
    fn program(&self, in_layout: bool) -> (Vec<Number>, Program) {
        let (letters, base) = (self.letters(), self.base);
        let (mut slots, mut leading, mut words) = (letters.len(), Vec::new(), Vec::new());
        for word in &self.words {
            let mut place = |sign: char| match (sign.to_digit(10), letters.iter().position(|&letter| letter == sign)) {
                (Some(digit), _) => Err(i128::from(digit)),
                (None, Some(slot)) => Ok(slot),
                (None, None) => {
                    slots += 1;
                    Ok(slots - 1)
                }
            };
            let places: Vec<Result<usize, i128>> = word.chars().map(&mut place).collect();
            leading.extend(places[0].ok().filter(|_| places.len() > 1 && !self.leading_zeros));
            let radix = if in_layout || places.iter().any(Result::is_ok) { base } else { 10 };
            words.push(e::whole(word, move |values| {
                Ok(places
                    .iter()
                    .fold(0, |high, place| high * radix + place.map_or_else(|digit| digit, |at| values[at])))
            }));
        }
        let solutions = brute_force(&vec![(0..base).collect(); slots], |values| {
            leading.iter().all(|&slot| values[slot] != 0) && (self.repeats || all_differ(&values[..letters.len()]))
        });
        let options = [
            (base != 10, format!("base {base}\n")),
            (self.leading_zeros, "allow leading_zeros\n".into()),
            (self.repeats, "allow repeats\n".into()),
        ];
        let text = options.into_iter().filter(|(wanted, _)| *wanted).map(|(_, line)| line).collect();
        (words, Program { text, solutions })
    }

    /// Checks the puzzle that `state` makes of the words, which it must use once each and in order.
    fn check(&self, random: &mut Random, in_layout: bool, state: impl FnOnce(&mut Random, &[Number]) -> Truth) {
        let (words, mut program) = self.program(in_layout);
        let (before, statement) = (program.text.len(), state(random, &words));
        program.require(&statement);
        if program.text.len() == before {
            return;
        }
        let letters = self.letters();
        if program.solutions.len() > 300 && !letters.is_empty() {
            let slot = random.size(0..=letters.len() - 1);
            program.require(&pinned(&random.pick(&program.solutions), e::variable(letters[slot], slot), "="));
        }
        program.check();
    }
}

fn number_of_places(random: &mut Random, base: i128, most: usize) -> i128 {
    let places = random.size(1..=most) as u32;
    random.number(0..=base.pow(places) - 1)
}

/// Terms with their signs, and a total that is not negative.
fn real_sum(random: &mut Random, base: i128, most_terms: usize) -> (Vec<&'static str>, Vec<i128>) {
    let mut numbers = random.several(2..=most_terms, |random| number_of_places(random, base, 5));
    let (mut total, mut signs) = (numbers[0], Vec::new());
    for &number in &numbers[1..] {
        let subtracted = number <= total && random.percent(25);
        total += if subtracted { -number } else { number };
        signs.push(if subtracted { "-" } else { "+" });
    }
    numbers.push(total + i128::from(random.percent(8)));
    (signs, numbers)
}

/// The words joined by the signs from left to right, and compared with the last of them.
fn equation(words: &[Number], signs: &[&str], comparison: &str) -> Truth {
    let steps = signs.iter().zip(&words[1..]);
    let left = steps.clone().fold(words[0].clone(), |left, (sign, word)| e::arithmetic(left, sign, word.clone()));
    let (rest, right) = (joined(steps.map(|(sign, word)| format!("{sign} {word}")), " "), &words[words.len() - 1]);
    e::comparison(left, comparison, right.clone()).written(format!("{} {rest} {comparison} {right}", words[0]))
}

#[test]
fn sums_on_one_line() {
    for_seeds(200, |random| {
        let (base, most_terms) = (random.pick(&[2, 3, 4, 5, 6, 7, 10, 10, 16, 36]), random.pick(&[2, 3, 4, 30]));
        let (signs, numbers) = real_sum(random, base, most_terms);
        Disguise::new(random, base, &numbers).check(random, false, |_, words| equation(words, &signs, "="));
    });
}

#[test]
fn sums_in_columns() {
    for_seeds(120, |random| {
        let base = random.pick(&[3, 4, 5, 6, 10, 10]);
        let (signs, numbers) = real_sum(random, base, 5);
        Disguise::new(random, base, &numbers).check(random, true, |random, words| {
            let mut text = format!("  {:>9}\n", words[0].to_string());
            for (&sign, word) in signs.iter().zip(&words[1..]) {
                text += &format!(
                    "{} {:>9}\n",
                    if sign == "+" && random.percent(50) { " " } else { sign },
                    word.to_string()
                );
            }
            let rule = random.pick(&["-", "—", "─", "=", "_"]).repeat(11);
            text += &format!("{rule}\n  {:>9}\n", words[words.len() - 1].to_string());
            equation(words, &signs, "=").written(text)
        });
    });
}

#[test]
fn sums_of_up_to_ten_letters() {
    fn extend(
        weights: &[i64],
        leading: &[bool],
        total: i64,
        used: u16,
        values: &mut Vec<i128>,
        found: &mut Vec<Vec<i128>>,
    ) {
        let at = values.len();
        if at == weights.len() {
            return found.extend((total == 0).then(|| values.clone()));
        }
        if total.abs() > 9 * weights[at..].iter().map(|weight| weight.abs()).sum::<i64>() {
            return;
        }
        for digit in (i64::from(leading[at])..10).filter(|digit| used >> digit & 1 == 0) {
            values.push(digit.into());
            extend(weights, leading, total + digit * weights[at], used | 1 << digit, values, found);
            values.pop();
        }
    }
    for_seeds(8, |random| {
        let most_terms = random.pick(&[2, 2, 3, 6, 45]);
        let mut numbers = random.several(2..=most_terms, |random| random.number(10_000..=9_999_999));
        numbers.push(numbers.iter().sum());
        // Naming the digits from the highest place down lets the bound above cut the search short.
        let columns: Vec<Vec<i128>> = numbers.iter().map(|&number| digits(number, 10)).collect();
        let mut order = Vec::new();
        for place in (1..=10).rev() {
            for digit in columns.iter().filter_map(|word| Some(word[word.len().checked_sub(place)?])) {
                order.extend((!order.contains(&digit)).then_some(digit));
            }
        }
        let slot = |digit: &i128| order.iter().position(|known| known == digit).unwrap();
        let (mut weights, mut leading) = (vec![0; order.len()], vec![false; order.len()]);
        for (at, word) in columns.iter().enumerate() {
            leading[slot(&word[0])] = true;
            for (place, digit) in word.iter().rev().enumerate() {
                weights[slot(digit)] += 10_i64.pow(place as u32) * if at + 1 == columns.len() { -1 } else { 1 };
            }
        }
        let mut words: Vec<String> =
            columns.iter().map(|word| word.iter().map(|d| LETTERS[slot(d)]).collect()).collect();
        let (total, mut expected) = (words.pop().unwrap(), Vec::new());
        extend(&weights, &leading, 0, 0, &mut Vec::new(), &mut expected);
        assert!(expected.contains(&order));
        assert_solutions(&format!("{} = {total}", words.join(" + ")), expected);
    });
}

#[test]
fn sums_beyond_64_bits() {
    for_seeds(15, |random| {
        let base = random.pick(&[5, 6]);
        let [a, b] = [(); 2].map(|()| random.number(1 << 64..=1 << 90));
        Disguise::new(random, base, &[a, b, a + b]).check(random, false, |_, words| equation(words, &["+"], "="));
    });
}

#[test]
fn products() {
    for_seeds(120, |random| {
        let base = random.pick(&[2, 3, 4, 5, 6, 7, 10]);
        let mut numbers = random.several(2..=3, |random| number_of_places(random, base, 4));
        let signs = vec!["*"; numbers.len() - 1];
        numbers.push(numbers.iter().product());
        Disguise::new(random, base, &numbers).check(random, false, |random, words| {
            let product = equation(words, &signs, "=");
            let typed = product.to_string().replace('*', random.pick(&["*", "×", "·", "x"]));
            product.written(typed)
        });
    });
}

#[test]
fn fractions_powers_quotients_and_inequalities() {
    for_seeds(80, |random| {
        let base = random.pick(&[3, 4, 5, 6, 7, 10]);
        let [a, b, c] = [3, 2, 2].map(|places| number_of_places(random, base, places).max(1));
        let exponent = random.number(0..=3);
        let (signs, numbers): (&[&str], _) = match random.size(0..=6) {
            0 => (&["/"], vec![a * b, b, a]),
            1 => (&["/", "*"], vec![a * c, b * c, b, a]),
            2 => (&["^"], vec![b, exponent, b.pow(exponent as u32)]),
            3 => (&["div"], vec![a, b, a / b]),
            4 => (&["%"], vec![a, b, a % b]),
            5 => (&["*", "+"], vec![a, b, c, a * b + c]),
            _ => (&["/", "+"], vec![a, b, c, a / b + c]),
        };
        let comparison = if random.percent(70) { "=" } else { random.pick(&COMPARISONS) };
        Disguise::new(random, base, &numbers).check(random, false, |_, words| equation(words, signs, comparison));
    });
}

#[test]
fn equal_fractions_and_systems() {
    for_seeds(30, |random| {
        let base = random.pick(&[4, 5, 6, 7, 10]);
        let [a, b, c, d] = [(); 4].map(|()| number_of_places(random, base, 2).max(1));
        if random.percent(50) {
            Disguise::new(random, base, &[a * c, b * c, a * d, b * d]).check(random, false, |_, words| {
                let [left, right] = [0, 2].map(|at| e::arithmetic(words[at].clone(), "/", words[at + 1].clone()));
                e::comparison(left, "=", right)
            });
        } else {
            Disguise::new(random, base, &[a, b, a + b, a, c, a * c]).check(random, false, |_, words| {
                let (sum, product) = (equation(&words[..3], &["+"], "="), equation(&words[3..], &["*"], "="));
                let text = format!("{sum}; {product}");
                e::logic(sum, "and", product).written(text)
            });
        }
    });
}

#[test]
fn primes_squares_and_cubes() {
    for_seeds(50, |random| {
        let (base, root) = (random.pick(&[2, 3, 5, 6, 10]), random.number(2..=40));
        let (name, number) = random.pick(&[("prime", root * 30 + 7), ("square", root * root), ("cube", root.pow(3))]);
        Disguise::new(random, base, &[number]).check(random, false, |random, words| {
            let holds = e::property(name, words[0].clone());
            if random.percent(20) { e::not(holds) } else { holds }
        });
    });
}

#[test]
fn letters_and_blanks_are_lists() {
    for_seeds(30, |random| {
        let words = ["A?B", "C?"].map(String::from).to_vec();
        let (words, mut program) = Disguise { base: 5, leading_zeros: false, repeats: false, words }.program(false);
        let slots = |slots: &[usize]| e::list(slots.iter().map(|&slot| e::variable("", slot)).collect());
        let lists = [slots(&[0, 1, 2]).written("letters"), slots(&[3, 4]).written("blanks")];
        program.require(&e::comparison(words[0].clone(), ">", words[1].clone()));
        program.narrow(random, |random, witness| {
            let item = if random.percent(50) { e::variable("B", 1) } else { e::constant(random.number(0..=4)) };
            match random.percent(50) {
                true => true_of(witness, e::member(item, "not in", random.pick(&lists))),
                false => pinned(witness, e::aggregate("sum", random.pick(&lists)), "="),
            }
        });
        program.check();
    });
}

#[test]
fn a_ten_digit_prime_is_found() {
    let is_prime = |number: &i64| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
    let expected: BTreeSet<i64> = (1_000_000_000..1_000_000_100).filter(is_prime).collect();
    assert_search("let n = ??????????; prime(n); n < 1000000100", &expected, |solution| {
        numbers(solution).iter().fold(0, |high, &digit| high * 10 + digit as i64)
    });
}
