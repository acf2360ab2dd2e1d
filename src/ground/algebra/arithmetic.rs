//! Exact arithmetic on fractions that may be undefined.

use dashu_base::Gcd;
use dashu_int::IBig;

use super::Algebra;
use crate::error::{Error, Result};
use crate::ground::value::{Logic, Term, Value};
use crate::limits::NUMBER_BITS;
use crate::model::{NodeId, number};
use crate::syntax::tree::Operator;

impl Algebra {
    pub fn logic(&mut self, value: &Value) -> Result<Logic> {
        match value {
            Value::Truth(truth) => Ok(Logic { node: NodeId::of_truth(*truth), known: true }),
            Value::Cond(node) => Ok(Logic { node: *node, known: false }),
            _ => {
                let error = Error::input(format!("expected true or false, but this is {}", value.described()));
                Err(match value.kind() {
                    "number" => error.help("compare it with something, as in `x > 0`"),
                    "list" | "array" => error.help("use `all(…)` or `any(…)`"),
                    _ => error,
                })
            }
        }
    }

    pub fn of_big(&mut self, number: IBig) -> Value {
        i64::try_from(&number)
            .map_or_else(|_| Value::Number(Term::whole(self.build.constant(number), true)), Value::Int)
    }

    /// A constant comes out in lowest terms.
    pub fn of_term(&mut self, term: Term) -> Value {
        let (true, Some(top), Some(bottom)) = (term.known, self.build.value(term.top), self.build.value(term.bottom))
        else {
            return Value::Number(term);
        };
        let common = number::gcd(top, bottom);
        let top = top / &common;
        let bottom = bottom / &common;
        if bottom.is_one() {
            return self.of_big(top);
        }
        Value::Number(Term { top: self.build.constant(top), bottom: self.build.constant(bottom), ..term })
    }

    /// A fraction of machine words that is not whole, and whose bottom is positive.
    pub fn fraction(&mut self, top: i64, bottom: i64) -> Value {
        let common = top.unsigned_abs().gcd(bottom.unsigned_abs()) as i64;
        let top = self.build.constant(top / common);
        Value::Number(Term { bottom: self.build.constant(bottom / common), ..Term::whole(top, true) })
    }

    /// The value of a whole number that was written without unknowns.
    pub fn constant(&self, term: Term) -> Option<&IBig> {
        self.build.value(term.top).filter(|_| term.known && term.bottom == NodeId::ONE)
    }

    pub fn term(&mut self, value: &Value) -> Result<Term> {
        Ok(match value {
            Value::Int(number) => Term::whole(self.build.constant(*number), true),
            Value::Truth(truth) => Term::whole(NodeId::of_truth(*truth), true),
            Value::Cond(node) => Term::whole(*node, false),
            Value::Number(term) => *term,
            _ => {
                return Err(hint_for_cell(
                    Error::input(format!("expected a number, but this is {}", value.described())),
                    value,
                ));
            }
        })
    }

    /// Makes a term undefined where a condition fails. For a condition without unknowns that is an error.
    pub fn provided(&mut self, term: Term, condition: NodeId, known: bool, otherwise: &str) -> Result<Term> {
        if known && condition == NodeId::FALSE {
            return Err(Error::input(otherwise));
        }
        Ok(Term { defined: self.build.all([term.defined, condition]), ..term })
    }

    /// Makes the result of an operator undefined where its second operand fails a condition.
    fn requiring(&mut self, result: Term, operand: Term, condition: NodeId, otherwise: &str) -> Result<Term> {
        if operand.known && condition == NodeId::FALSE && !result.known {
            self.warnings.at_statement(
                Error::input(otherwise).help("the condition around it is false, whatever the unknowns are"),
            );
        }
        self.provided(result, condition, result.known, otherwise)
    }

    /// A term where a whole number is needed.
    pub fn whole(&mut self, term: Term) -> Result<Term> {
        if term.bottom == NodeId::ONE {
            return Ok(term);
        }
        let remainder = self.build.remainder(term.top, term.bottom);
        let exact = self.build.equal(remainder, NodeId::ZERO);
        let top = self.build.quotient(term.top, term.bottom);
        let whole = Term { top, bottom: NodeId::ONE, ..term };
        self.provided(whole, exact, term.known, "a whole number is needed here, but this is a fraction")
    }

    /// A fraction that is defined, and known, where all the given terms are.
    pub fn combined(&mut self, top: NodeId, bottom: NodeId, terms: &[Term]) -> Term {
        let defined = self.build.all(terms.iter().map(|term| term.defined));
        Term { top, bottom, defined, known: terms.iter().all(|term| term.known) }
    }

    pub fn add_up(&mut self, terms: &[Term]) -> Result<Term> {
        let (tops, bottom) = self.over_one_bottom(terms)?;
        let top = self.build.total(tops);
        Ok(self.combined(top, bottom, terms))
    }

    /// The tops of some fractions over a common bottom, and that bottom.
    pub fn over_one_bottom(&mut self, terms: &[Term]) -> Result<(Vec<NodeId>, NodeId)> {
        if terms.iter().all(|term| term.bottom == terms[0].bottom) {
            return Ok((terms.iter().map(|term| term.top).collect(), terms.first().map_or(NodeId::ONE, |t| t.bottom)));
        }
        let mut multiple = IBig::ONE;
        let mut unknown = Vec::new();
        for term in terms {
            match self.build.value(term.bottom).filter(|bottom| !bottom.is_zero()) {
                Some(bottom) => multiple = &multiple / number::gcd(&multiple, bottom) * bottom,
                None if unknown.contains(&term.bottom) => {}
                None => unknown.push(term.bottom),
            }
            NUMBER_BITS.check(number::bits(&multiple))?;
            self.step(unknown.len() + number::bits(&multiple) / 64)?;
        }
        let mut scaled = |top: NodeId, bottom: NodeId| {
            let own = self.build.value(bottom).filter(|bottom| !bottom.is_zero());
            let factor = own.map_or(multiple.clone(), |own| &multiple / own);
            let factor = self.build.constant(factor);
            let others = unknown.iter().copied().filter(|&other| other != bottom);
            let product = others.chain([top]).try_fold(factor, |product, other| self.build.times(product, other))?;
            self.step(unknown.len()).map(|()| product)
        };
        let tops = terms.iter().map(|term| scaled(term.top, term.bottom)).collect::<Result<_>>()?;
        Ok((tops, scaled(NodeId::ONE, NodeId::ONE)?))
    }

    pub fn apply(&mut self, operator: Operator, a: Term, b: Term) -> Result<Term> {
        const BY_ZERO: &str = "this divides by zero";
        match operator {
            Operator::Multiply => {
                let top = self.build.times(a.top, b.top)?;
                let bottom = self.build.times(a.bottom, b.bottom)?;
                Ok(self.combined(top, bottom, &[a, b]))
            }
            Operator::Divide => {
                let negative = self.build.less(b.top, NodeId::ZERO);
                let size = self.build.abs(b.top);
                let top = self.build.times(a.top, b.bottom)?;
                let bottom = self.build.times(a.bottom, size)?;
                let negated = self.build.negate(top);
                let top = self.build.choose(negative, negated, top);
                let nonzero = self.build.unequal(b.top, NodeId::ZERO);
                let result = self.combined(top, bottom, &[a, b]);
                self.requiring(result, b, nonzero, BY_ZERO)
            }
            Operator::Power => {
                let b = self.whole(b)?;
                let natural = self.build.at_most(NodeId::ZERO, b.top);
                let bottom = if a.bottom == NodeId::ONE { a.bottom } else { self.build.power(a.bottom, b.top)? };
                let top = self.build.power(a.top, b.top)?;
                let result = self.combined(top, bottom, &[a, b]);
                self.requiring(result, b, natural, "an exponent cannot be negative")
            }
            _ => {
                let a = self.whole(a)?;
                let b = self.whole(b)?;
                let nonzero = self.build.unequal(b.top, NodeId::ZERO);
                let top = match operator {
                    Operator::FloorDivide => self.build.quotient(a.top, b.top),
                    _ => self.build.remainder(a.top, b.top),
                };
                let result = self.combined(top, NodeId::ONE, &[a, b]);
                self.requiring(result, b, nonzero, BY_ZERO)
            }
        }
    }
}

/// A cell where a number is wanted usually stands for its digit.
pub(super) fn hint_for_cell(error: Error, value: &Value) -> Error {
    match value {
        Value::Point(point, _) => error.help(format!("the digit in that cell is `digit[{point}]`")),
        _ => error,
    }
}
