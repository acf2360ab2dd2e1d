//! A random long multiplication or long division, written out in columns.

use rand::{Rng, RngExt};

use crate::error::{Error, Result};

/// Beyond these sizes it takes too long to prove that few digits leave one solution.
const LONGEST_FACTOR: usize = 6;
const LONGEST_DIVIDEND: usize = 10;
const LONGEST_DIVISOR: usize = 5;
const SHORTEST_BAR: usize = 3;

/// A kind of arithmetic, with the number of digits in each operand.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Multiplication { first: usize, second: usize },
    Division { dividend: usize, divisor: usize },
}

/// A layout with all its digits.
pub(super) struct Figure {
    pub text: String,
    /// Where in the text the digits are that may be hidden.
    pub places: Vec<usize>,
}

impl Shape {
    /// `None` if the name is that of no skeleton.
    pub fn named(name: &str, first: usize, second: usize) -> Result<Option<Shape>> {
        match name {
            "multiplication" if [first, second].iter().all(|digits| (1..=LONGEST_FACTOR).contains(digits)) => {
                Ok(Some(Shape::Multiplication { first, second }))
            }
            "multiplication" => Err(Error::input(format!("a factor has from 1 to {LONGEST_FACTOR} digits"))
                .help("give the digits of the two factors, as in `--size 3x2`")),
            "division"
                if (1..=LONGEST_DIVISOR).contains(&second) && (second + 1..=LONGEST_DIVIDEND).contains(&first) =>
            {
                Ok(Some(Shape::Division { dividend: first, divisor: second }))
            }
            "division" => Err(Error::input(format!(
                "a divisor has from 1 to {LONGEST_DIVISOR} digits, and its dividend has more, up to {LONGEST_DIVIDEND}"
            ))
            .help("give the digits of the dividend and the divisor, as in `--size 5x2`")),
            _ => Ok(None),
        }
    }

    pub(super) fn draw(self, random: &mut impl Rng) -> Figure {
        match self {
            Shape::Multiplication { first, second } => multiplication(operand(first, random), operand(second, random)),
            Shape::Division { dividend, divisor } => {
                let divisor = operand(divisor, random);
                let quotient =
                    random.random_range(unit(dividend - 1).div_ceil(divisor)..=(unit(dividend) - 1) / divisor);
                division(divisor, quotient)
            }
        }
    }
}

fn unit(place: usize) -> u64 {
    10u64.pow(place as u32)
}

/// A number of some length that is not 1, and does not end in 0.
fn operand(digits: usize, random: &mut impl Rng) -> u64 {
    loop {
        let number = random.random_range(unit(digits - 1).max(2)..unit(digits));
        if !number.is_multiple_of(10) {
            return number;
        }
    }
}

fn length(number: u64) -> usize {
    number.to_string().len()
}

/// Each digit but 0 with its place, from the units up.
fn nonzero_digits(number: u64) -> Vec<(usize, u64)> {
    (0..length(number)).map(|place| (place, number / unit(place) % 10)).filter(|&(_, digit)| digit != 0).collect()
}

/// A line that ends at some column.
fn line(content: impl ToString, end: usize) -> String {
    format!("{:>end$}\n", content.to_string())
}

fn bar(length: usize, end: usize) -> String {
    line("-".repeat(length.max(SHORTEST_BAR)), end)
}

fn multiplication(first: u64, second: u64) -> Figure {
    let width = length(first * second) + 2;
    let mut text = line(first, width) + "×" + &line(second, width - 1) + &bar(width, width);
    if length(second) > 1 {
        for (place, digit) in nonzero_digits(second) {
            text += &line(first * digit, width - place);
        }
        text += &bar(width, width);
    }
    Figure::new(text + &line(first * second, width))
}

fn division(divisor: u64, quotient: u64) -> Figure {
    let dividend = divisor * quotient;
    let head = format!("{divisor}){dividend}");
    let width = head.len();
    let mut text = line(quotient, width) + &bar(length(dividend), width) + &line(head, width);
    let mut left = dividend;
    for (place, digit) in nonzero_digits(quotient).into_iter().rev() {
        let above = left / unit(place);
        if left != dividend {
            text += &line(above, width - place);
        }
        text += &line(divisor * digit, width - place);
        text += &bar(length(above), width - place);
        left -= divisor * digit * unit(place);
    }
    // The remainder stays in sight: it says that the division is exact.
    let mut figure = Figure::new(text);
    figure.text += &line(0, width);
    figure
}

impl Figure {
    fn new(text: String) -> Figure {
        let places = text.char_indices().filter(|(_, c)| c.is_ascii_digit()).map(|(at, _)| at).collect();
        Figure { text, places }
    }

    pub fn digits(&self) -> Vec<u8> {
        self.places.iter().map(|&at| self.text.as_bytes()[at] - b'0').collect()
    }

    /// The layout with a digit or a blank in each place.
    pub fn showing(&self, shown: &[Option<u8>]) -> String {
        let mut text = self.text.clone();
        for (&at, digit) in self.places.iter().zip(shown) {
            text.replace_range(at..=at, &digit.map_or("*".into(), |digit| digit.to_string()));
        }
        text
    }
}
