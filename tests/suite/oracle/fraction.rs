//! Exact arithmetic in 128 bits, which says when that is not enough.

use std::cmp::Ordering;
use std::fmt;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    /// The language gives it none.
    Undefined,
    /// The oracle cannot tell, so the constraint that it is in must not be used.
    TooLarge,
}

pub type Outcome<T> = Result<T, Gap>;

/// In lowest terms, with a positive denominator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction(i128, i128);

fn times(a: i128, b: i128) -> Outcome<i128> {
    a.checked_mul(b).filter(|product| product.unsigned_abs() < 1 << 120).ok_or(Gap::TooLarge)
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl Fraction {
    pub fn from_whole(number: i128) -> Fraction {
        Fraction(number, 1)
    }

    fn new(above: i128, below: i128) -> Outcome<Fraction> {
        match below {
            0 => Err(Gap::Undefined),
            1 => Ok(Fraction(above, 1)),
            _ => {
                let factor = gcd(above, below) * below.signum();
                Ok(Fraction(above / factor, below / factor))
            }
        }
    }

    pub fn whole(self) -> Outcome<i128> {
        if self.1 == 1 { Ok(self.0) } else { Err(Gap::Undefined) }
    }

    pub fn negated(self) -> Fraction {
        Fraction(-self.0, self.1)
    }

    pub fn abs(self) -> Fraction {
        Fraction(self.0.abs(), self.1)
    }

    pub fn plus(self, other: Fraction) -> Outcome<Fraction> {
        Fraction::new(times(self.0, other.1)? + times(other.0, self.1)?, times(self.1, other.1)?)
    }

    pub fn minus(self, other: Fraction) -> Outcome<Fraction> {
        self.plus(other.negated())
    }

    pub fn times(self, other: Fraction) -> Outcome<Fraction> {
        Fraction::new(times(self.0, other.0)?, times(self.1, other.1)?)
    }

    pub fn over(self, other: Fraction) -> Outcome<Fraction> {
        Fraction::new(times(self.0, other.1)?, times(self.1, other.0)?)
    }

    pub fn quotient(self, other: Fraction) -> Outcome<Fraction> {
        let Fraction(above, below) = Fraction::new(self.whole()?, other.whole()?)?;
        Ok(Fraction(above.div_euclid(below), 1))
    }

    pub fn remainder(self, other: Fraction) -> Outcome<Fraction> {
        self.minus(self.quotient(other)?.times(other)?)
    }

    pub fn power(self, exponent: Fraction) -> Outcome<Fraction> {
        match exponent.whole()? {
            ..0 => Err(Gap::Undefined),
            exponent @ 0..128 => (0..exponent).try_fold(Fraction(1, 1), |power, _| power.times(self)),
            _ => Err(Gap::TooLarge),
        }
    }

    pub fn compare(self, other: Fraction) -> Outcome<Ordering> {
        Ok(times(self.0, other.1)?.cmp(&times(other.0, self.1)?))
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fraction(number @ 0.., 1) => write!(f, "{number}"),
            Fraction(number, 1) => write!(f, "({number})"),
            Fraction(above, below) => write!(f, "({above}/{below})"),
        }
    }
}
