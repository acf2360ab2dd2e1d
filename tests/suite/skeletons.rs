//! Real long multiplications and divisions with digits hidden, against a search through all their operands.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::oracle::random::{Random, for_seeds};
use crate::oracle::{all_differ, assert_solutions, digits};

/// A number, and how many places its right edge stands from the units.
type Row = (i128, usize);

/// The rows of a calculation in reading order.
type Working = fn(i128, i128, i128) -> Vec<Row>;

fn multiplication(a: i128, b: i128, base: i128) -> Vec<Row> {
    let partial = digits(b, base).into_iter().rev().enumerate().filter(|&(_, digit)| digit != 0);
    [(a, 0), (b, 0)].into_iter().chain(partial.map(|(place, digit)| (a * digit, place))).chain([(a * b, 0)]).collect()
}

fn division(divisor: i128, dividend: i128, base: i128) -> Vec<Row> {
    let (mut rows, mut rest) = (vec![(dividend / divisor, 0), (divisor, 0), (dividend, 0)], dividend);
    for (place, digit) in
        digits(dividend / divisor, base).into_iter().rev().enumerate().rev().filter(|step| step.1 != 0)
    {
        let unit = base.pow(place as u32);
        if rest != dividend {
            rows.push((rest / unit, place));
        }
        rows.push((digit * divisor, place));
        rest -= digit * divisor * unit;
    }
    rows.push((rest, 0));
    rows
}

struct Skeleton {
    base: i128,
    rows: Vec<(String, usize)>,
}

impl Skeleton {
    fn new(random: &mut Random, base: i128, rows: &[Row]) -> Skeleton {
        let (shown, blank) = (random.pick(&[5, 15, 40]), random.pick(&['*', '?', '.', '□']));
        let lettered = random.sample(0..=3, 0..base);
        let mut hide = |digit: i128| match lettered.iter().position(|&known| known == digit) {
            Some(at) if random.percent(60) => ['A', 'B', 'C'][at],
            _ if random.percent(shown) => char::from_digit(digit as u32, 10).unwrap(),
            _ => blank,
        };
        let rows =
            rows.iter().map(|&(number, place)| (digits(number, base).into_iter().map(&mut hide).collect(), place));
        Skeleton { base, rows: rows.collect() }
    }

    /// The values of the letters and then the blanks, if these rows fit.
    fn filled_by(&self, rows: &[Row]) -> Option<Vec<i128>> {
        let (mut letters, mut blanks) = (BTreeMap::new(), Vec::new());
        (rows.len() == self.rows.len()).then_some(())?;
        for (&(number, place), (word, wanted)) in rows.iter().zip(&self.rows) {
            let digits = digits(number, self.base);
            (place == *wanted && digits.len() == word.chars().count()).then_some(())?;
            for (digit, sign) in digits.into_iter().zip(word.chars()) {
                match sign {
                    '0'..='9' => (sign.to_digit(10) == Some(digit as u32)).then_some(())?,
                    'A'..='C' => (*letters.entry(sign).or_insert(digit) == digit).then_some(())?,
                    _ => blanks.push(digit),
                }
            }
        }
        let letters: Vec<i128> = letters.into_values().collect();
        all_differ(&letters).then(|| [letters, blanks].concat())
    }

    fn line(&self, at: usize, width: usize) -> String {
        let (word, place) = &self.rows[at];
        format!("{word:>0$}\n", width - place)
    }

    fn check(&self, layout: &str, working: Working, firsts: Range<i128>, seconds: Range<i128>) {
        let operands = firsts.flat_map(|first| seconds.clone().map(move |second| (first, second)));
        let expected: Vec<_> = operands.filter_map(|(a, b)| self.filled_by(&working(a, b, self.base))).collect();
        assert!(!expected.is_empty());
        if expected.len() <= 400 {
            assert_solutions(&format!("base {}\n{layout}", self.base), expected);
        }
    }
}

fn with_places(base: i128, places: u32) -> Range<i128> {
    base.pow(places - 1)..base.pow(places)
}

#[test]
fn long_multiplications() {
    for_seeds(70, |random| {
        let (base, long, short) = random.pick(&[(10, 2, 2), (5, 3, 3), (4, 3, 3), (3, 4, 4), (6, 2, 3), (7, 3, 2)]);
        let (firsts, seconds) = (with_places(base, long), with_places(base, short));
        let [a, b] = [&firsts, &seconds].map(|range| random.number(range.start..=range.end - 1));
        let skeleton = Skeleton::new(random, base, &multiplication(a, b, base));
        let (last, rule) = (skeleton.rows.len() - 1, "-".repeat(12));
        let partial: String = (2..last).map(|at| skeleton.line(at, 12)).collect();
        let [top, multiplier, product] = [(0, 12), (1, 11), (last, 12)].map(|(at, width)| skeleton.line(at, width));
        skeleton.check(
            &format!("{top}×{multiplier}{rule}\n{partial}{rule}\n{product}"),
            multiplication,
            firsts,
            seconds,
        );
    });
}

#[test]
fn long_divisions() {
    for_seeds(70, |random| {
        let (base, short, long) = random.pick(&[(10, 1, 3), (5, 2, 4), (4, 2, 5), (3, 3, 6), (3, 2, 6), (6, 1, 4)]);
        let (divisors, dividends) = (with_places(base, short), with_places(base, long));
        let [a, b] = [&divisors, &dividends].map(|range| random.number(range.start..=range.end - 1));
        let skeleton = Skeleton::new(random, base, &division(a, b, base));
        let (width, rule) = ((short + 1 + long) as usize, "-".repeat(long as usize));
        let mut layout = format!("{}{rule:>width$}\n", skeleton.line(0, width));
        layout += &format!("{}){}\n", skeleton.rows[1].0, skeleton.rows[2].0);
        for at in (3..skeleton.rows.len()).step_by(2) {
            layout += &format!("{}{rule:>width$}\n{}", skeleton.line(at, width), skeleton.line(at + 1, width));
        }
        skeleton.check(&layout, division, divisors, dividends);
    });
}
