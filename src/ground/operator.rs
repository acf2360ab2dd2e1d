//! Evaluates a chain of operators of one precedence.

use std::rc::Rc;

use super::interpreter::Grounder;
use super::scope::Scope;
use super::value::{Logic, Term, Value};
use crate::error::{Error, Result};
use crate::model::NodeId;
use crate::syntax::tree::{Comparison, Expr, Operator};

/// The result of an operator on machine words, where it is one.
fn quickly(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide if b > 0 && a % b == 0 => Some(a / b),
        Operator::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        _ => None,
    }
}

impl Grounder<'_> {
    pub(super) fn number(&mut self, expr: &Expr, scope: &Rc<Scope>) -> Result<Term> {
        let value = self.eval(expr, scope)?;
        self.algebra.term(&value).map_err(|error| error.at(expr.span))
    }

    pub(super) fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)], scope: &Rc<Scope>) -> Result<Value> {
        let mut left = self.eval(first, scope)?;
        let mut addends = Vec::new();
        for (operator, operand) in rest {
            let right = self.eval(operand, scope)?;
            if let (&Value::Int(a), &Value::Int(b)) = (&left, &right) {
                if let Some(result) = quickly(*operator, a, b) {
                    left = Value::Int(result);
                    continue;
                } else if *operator == Operator::Divide && b > 0 {
                    left = self.algebra.fraction(a, b);
                    continue;
                }
            }
            let a = self.algebra.term(&left).map_err(|error| error.at(first.span))?;
            let b = self.algebra.term(&right).map_err(|error| error.at(operand.span))?;
            match operator {
                Operator::Add => addends.push(b),
                Operator::Subtract => addends.push(Term { top: self.algebra.build.negate(b.top), ..b }),
                _ => {
                    let result =
                        self.algebra.apply(*operator, a, b).map_err(|error| error.at(first.span.to(operand.span)))?;
                    left = self.algebra.of_term(result);
                }
            }
            self.algebra.step(1)?;
        }
        if addends.is_empty() {
            return Ok(left);
        }
        addends.push(self.algebra.term(&left)?);
        let total = self.algebra.add_up(&addends)?;
        Ok(self.algebra.of_term(total))
    }

    pub(super) fn comparisons(&mut self, first: &Expr, rest: &[(Operator, Expr)], scope: &Rc<Scope>) -> Result<Logic> {
        if rest.len() > 1 && rest.iter().all(|(operator, _)| *operator == Operator::Compare(Comparison::Unequal)) {
            let warning = Error::input("a chain of `!=` keeps only neighbours apart, so its ends may be equal");
            let help = "`distinct(a, b, c)` keeps all apart; `a != b and b != c` says the same as the chain";
            self.algebra.warnings.at_statement(warning.help(help));
        }
        let mut left = self.eval(first, scope)?;
        let mut from = first.span;
        let mut all = Logic { node: NodeId::TRUE, known: true };
        let mut links = Vec::new();
        for (operator, operand) in rest {
            let Operator::Compare(comparison) = *operator else { unreachable!("a chain has one precedence") };
            let right = self.eval(operand, scope)?;
            let link =
                self.algebra.compare(comparison, &left, &right).map_err(|error| error.at(from.to(operand.span)))?;
            if rest.len() == 1 {
                return Ok(link);
            }
            links.push(link.node);
            all.known &= link.known;
            (left, from) = (right, operand.span);
        }
        all.node = self.algebra.build.all(links);
        Ok(all)
    }

    /// `and`, `or` and `=>` leave unread what a constant on their left has ruled out.
    pub(super) fn connectives(&mut self, first: &Expr, rest: &[(Operator, Expr)], scope: &Rc<Scope>) -> Result<Logic> {
        let operator = rest[0].0;
        let mut parts: smallvec::SmallVec<[NodeId; 4]> = smallvec::SmallVec::new();
        let mut known = true;
        for operand in std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand)) {
            let mut part = self.condition(operand, scope)?;
            if operator == Operator::Implies && parts.is_empty() {
                part.node = self.algebra.build.not(part.node);
            }
            let decides = part.constant() == Some(operator != Operator::And);
            if decides && !matches!(operator, Operator::Xor | Operator::Iff) {
                return Ok(Logic { node: part.node, known });
            }
            known &= part.known;
            parts.push(part.node);
        }
        let node = match operator {
            Operator::And => self.algebra.build.all(parts),
            Operator::Or | Operator::Implies => self.algebra.build.any(parts),
            _ => parts[1..].iter().fold(parts[0], |left, &right| {
                let differ = self.algebra.build.xor(left, right);
                if operator == Operator::Xor { differ } else { self.algebra.build.not(differ) }
            }),
        };
        Ok(Logic { node, known })
    }
}
