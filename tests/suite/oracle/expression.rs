//! Expressions, each built as its text and its meaning side by side.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use super::fraction::{Fraction, Gap, Outcome};
use super::{all_differ, joined};

type Meaning<T> = dyn Fn(&[i128]) -> Outcome<T>;

/// Its meaning is a function of the unknowns' values, followed by those of the loop variables in scope.
#[derive(Clone)]
pub struct Expression<T> {
    text: String,
    meaning: Rc<Meaning<T>>,
}

pub type Number = Expression<Fraction>;
pub type Truth = Expression<bool>;
pub type List = Expression<Vec<Fraction>>;

pub const COMPARISONS: [&str; 6] = ["=", "!=", "<", "<=", ">", ">="];

impl<T: 'static> Expression<T> {
    pub fn new(text: impl Into<String>, meaning: impl Fn(&[i128]) -> Outcome<T> + 'static) -> Self {
        Expression { text: text.into(), meaning: Rc::new(meaning) }
    }

    pub fn at(&self, values: &[i128]) -> Outcome<T> {
        (self.meaning)(values)
    }

    /// The same meaning, written another way.
    pub fn written(self, text: impl Into<String>) -> Self {
        Expression { text: text.into(), ..self }
    }
}

impl<T> fmt::Display for Expression<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A true-or-false expression: an undefined value inside it makes it false.
pub fn truth(text: impl Into<String>, meaning: impl Fn(&[i128]) -> Outcome<bool> + 'static) -> Truth {
    Truth::new(text, move |values| match meaning(values) {
        Err(Gap::Undefined) => Ok(false),
        outcome => outcome,
    })
}

pub fn whole(text: impl Into<String>, meaning: impl Fn(&[i128]) -> Outcome<i128> + 'static) -> Number {
    Number::new(text, move |values| meaning(values).map(Fraction::from_whole))
}

pub fn fraction(value: Fraction) -> Number {
    Number::new(value.to_string(), move |_| Ok(value))
}

pub fn constant(value: i128) -> Number {
    fraction(Fraction::from_whole(value))
}

pub fn variable(name: impl Into<String>, slot: usize) -> Number {
    Number::new(name, move |values| Ok(Fraction::from_whole(values[slot])))
}

pub fn arithmetic(a: Number, sign: &str, b: Number) -> Number {
    let operation = match sign {
        "+" => Fraction::plus,
        "-" => Fraction::minus,
        "*" => Fraction::times,
        "/" => Fraction::over,
        "div" => Fraction::quotient,
        "%" => Fraction::remainder,
        "^" => Fraction::power,
        _ => panic!("`{sign}` is not arithmetic"),
    };
    Number::new(format!("({a} {sign} {b})"), move |values| operation(a.at(values)?, b.at(values)?))
}

pub fn negated(a: Number) -> Number {
    Number::new(format!("(-{a})"), move |values| Ok(a.at(values)?.negated()))
}

pub fn abs(a: Number) -> Number {
    Number::new(format!("abs({a})"), move |values| Ok(a.at(values)?.abs()))
}

pub fn one_if(condition: Truth) -> Number {
    whole(condition.to_string(), move |values| Ok(condition.at(values)?.into()))
}

pub fn choice<T: 'static>(condition: Truth, then: Expression<T>, otherwise: Expression<T>) -> Expression<T> {
    Expression::new(format!("(if {condition} then {then} else {otherwise})"), move |values| {
        if condition.at(values)? { then.at(values) } else { otherwise.at(values) }
    })
}

fn ordering_test(sign: &str) -> fn(Ordering) -> bool {
    match sign {
        "=" => Ordering::is_eq,
        "!=" => Ordering::is_ne,
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => panic!("`{sign}` is not a comparison"),
    }
}

pub fn comparison(a: Number, sign: &str, b: Number) -> Truth {
    let test = ordering_test(sign);
    truth(format!("({a} {sign} {b})"), move |values| Ok(test(a.at(values)?.compare(b.at(values)?)?)))
}

pub fn chain(a: Number, first: &str, b: Number, second: &str, c: Number) -> Truth {
    let text = format!("({a} {first} {b} {second} {c})");
    logic(comparison(a, first, b.clone()), "and", comparison(b, second, c)).written(text)
}

pub fn not(a: Truth) -> Truth {
    truth(format!("(not {a})"), move |values| Ok(!a.at(values)?))
}

pub fn logic(a: Truth, word: &str, b: Truth) -> Truth {
    let connective: fn(bool, bool) -> bool = match word {
        "and" => |a, b| a && b,
        "or" => |a, b| a || b,
        "xor" => |a, b| a != b,
        "=>" => |a, b| !a || b,
        "<=>" => |a, b| a == b,
        _ => panic!("`{word}` is not a connective"),
    };
    truth(format!("({a} {word} {b})"), move |values| Ok(connective(a.at(values)?, b.at(values)?)))
}

/// `prime`, `square` or `cube`.
pub fn property(name: &str, a: Number) -> Truth {
    const LARGEST: i128 = 1 << 34;
    let test: fn(i128) -> bool = match name {
        "prime" => |n| n > 1 && (2..=n.isqrt()).all(|divisor| n % divisor != 0),
        "square" => |n| n >= 0 && n.isqrt().pow(2) == n,
        "cube" => |n| ((n as f64).cbrt().round() as i128).pow(3) == n,
        _ => panic!("`{name}` is not a property"),
    };
    truth(format!("{name}({a})"), move |values| match a.at(values)?.whole()? {
        number if number.abs() > LARGEST => Err(Gap::TooLarge),
        number => Ok(test(number)),
    })
}

pub fn list<T: 'static>(items: Vec<Expression<T>>) -> Expression<Vec<T>> {
    Expression::new(format!("[{}]", joined(&items, ", ")), move |values| {
        items.iter().map(|item| item.at(values)).collect()
    })
}

/// `[item for name in 1..last if condition]`, where `name` is the innermost loop variable.
pub fn generator<T: 'static>(item: Expression<T>, name: &str, last: i128, condition: Truth) -> Expression<Vec<T>> {
    Expression::new(format!("[{item} for {name} in 1..{last} if {condition}]"), move |values| {
        let mut items = Vec::new();
        for index in 1..=last {
            let inner = [values, &[index]].concat();
            if condition.at(&inner)? {
                items.push(item.at(&inner)?);
            }
        }
        Ok(items)
    })
}

/// The position, from 0, that an index from 1 names.
pub fn position(index: Fraction, length: usize) -> Outcome<usize> {
    usize::try_from(index.whole()? - 1).ok().filter(|&at| at < length).ok_or(Gap::Undefined)
}

/// `[items][index]`. Only the chosen item has to be defined.
pub fn element(items: Vec<Number>, index: Number) -> Number {
    Number::new(format!("[{}][{index}]", joined(&items, ", ")), move |values| {
        items[position(index.at(values)?, items.len())?].at(values)
    })
}

/// `sum`, `product`, `min`, `max` or `number`.
pub fn aggregate(name: &'static str, items: List) -> Number {
    Number::new(format!("{name}({items})"), move |values| {
        let [zero, one, ten] = [0, 1, 10].map(Fraction::from_whole);
        let mut items = items.at(values)?.into_iter();
        match name {
            "sum" => items.try_fold(zero, Fraction::plus),
            "product" => items.try_fold(one, Fraction::times),
            "number" => items.try_fold(zero, |high, digit| high.times(ten)?.plus(digit.whole().and(Ok(digit))?)),
            "min" | "max" => {
                let first = items.next().ok_or(Gap::Undefined)?;
                items.try_fold(first, |a, b| Ok(if a.compare(b)?.is_lt() == (name == "min") { a } else { b }))
            }
            _ => panic!("`{name}` is not an aggregate"),
        }
    })
}

pub fn len<T: 'static>(items: Expression<Vec<T>>) -> Number {
    whole(format!("len({items})"), move |values| Ok(items.at(values)?.len() as i128))
}

pub fn count(items: Expression<Vec<bool>>) -> Number {
    whole(format!("count({items})"), move |values| Ok(items.at(values)?.into_iter().map(i128::from).sum()))
}

pub fn all(items: Expression<Vec<bool>>) -> Truth {
    truth(format!("all({items})"), move |values| Ok(!items.at(values)?.contains(&false)))
}

pub fn any(items: Expression<Vec<bool>>) -> Truth {
    truth(format!("any({items})"), move |values| Ok(items.at(values)?.contains(&true)))
}

pub fn distinct(items: List) -> Truth {
    truth(format!("distinct({items})"), move |values| Ok(all_differ(&items.at(values)?)))
}

pub fn digits(a: Number, places: u32) -> List {
    List::new(format!("digits({a}, {places})"), move |values| {
        let number = Some(a.at(values)?.whole()?).filter(|n| (0..10_i128.pow(places)).contains(n));
        let number = number.ok_or(Gap::Undefined)?;
        Ok((0..places).rev().map(|place| Fraction::from_whole(number / 10_i128.pow(place) % 10)).collect())
    })
}

/// `in` or `not in` a list.
pub fn member(a: Number, word: &'static str, items: List) -> Truth {
    truth(format!("({a} {word} {items})"), move |values| {
        Ok(items.at(values)?.contains(&a.at(values)?) == (word == "in"))
    })
}

/// `in` or `not in` a range.
pub fn within(a: Number, word: &'static str, low: Number, high: Number) -> Truth {
    truth(format!("({a} {word} {low}..{high})"), move |values| {
        let range = low.at(values)?.whole()?..=high.at(values)?.whole()?;
        Ok(a.at(values)?.whole().is_ok_and(|number| range.contains(&number)) == (word == "in"))
    })
}
