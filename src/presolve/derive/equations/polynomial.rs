//! An equation as a sum of products of linear factors, which must come to 0. A word is one such factor.

use std::collections::BTreeMap;
use std::ops::Range;

use super::neighbours::Substitution;
use crate::model::{Model, Node, NodeId, VarId};
use crate::plan::Plan;

const MOST_TERMS: usize = 32;
const MOST_DEGREE: usize = 16;
/// How many nodes are read. A shared node counts each time that it is met.
const MOST_NODES: usize = 2000;
const DEEPEST: usize = 32;
/// No factor and no term can get further from 0, so nothing that is worked out from them overflows.
const LARGEST_FACTOR: i128 = 1 << 61;
const LARGEST_TERM: i128 = 1 << 118;

pub(super) struct Polynomial {
    /// Those with more than one value, in ascending order.
    pub vars: Vec<VarId>,
    /// For each variable, its weight in each factor.
    pub weights: Vec<Vec<i64>>,
    /// The value of each factor where all variables are 0.
    pub constants: Vec<i64>,
    pub terms: Vec<Term>,
}

pub(super) struct Term {
    pub coefficient: i128,
    /// Never empty. No two terms share a position.
    pub factors: Range<usize>,
}

/// The least and the greatest value of a factor.
pub(super) type Ends = (i64, i64);

impl Polynomial {
    /// `None` unless the condition is an equation of sums, products and constant powers of modest size.
    pub fn of(model: &Model, plan: &Plan, equation: NodeId, solved: Option<&Substitution>) -> Option<Polynomial> {
        let Node::Eq(subject, total) = model.node(equation) else { return None };
        let mut expansion = Reader { model, plan, solved, nodes_left: MOST_NODES }.read(*subject, 0)?;
        expansion.linear.constant = expansion.linear.constant.checked_sub(total.try_into().ok()?)?;
        let mut products = expansion.products;
        products.push(Product { coefficient: 1, factors: vec![expansion.linear] });

        let mut terms = Vec::new();
        let mut factors = Vec::new();
        for product in products {
            product.magnitude(plan).filter(|&magnitude| magnitude < LARGEST_TERM)?;
            let start = factors.len();
            factors.extend(product.factors);
            terms.push(Term { coefficient: product.coefficient, factors: start..factors.len() });
        }
        let mut vars: Vec<VarId> = factors.iter().flat_map(|factor| factor.weights.keys().copied()).collect();
        vars.sort_unstable();
        vars.dedup();
        let weights_of = |var| factors.iter().map(|factor| *factor.weights.get(var).unwrap_or(&0) as i64).collect();
        let weights = vars.iter().map(weights_of).collect();
        let constants = factors.iter().map(|factor| factor.constant as i64).collect();
        Some(Polynomial { vars, weights, constants, terms })
    }

    /// Its value, given that of each factor.
    pub fn value(&self, factors: &[i64]) -> i128 {
        let mut sum = 0;
        for term in &self.terms {
            let mut product = term.coefficient;
            for &factor in &factors[term.factors.clone()] {
                product *= i128::from(factor);
            }
            sum += product;
        }
        sum
    }

    /// Its least and greatest value by interval arithmetic, given the ends of each factor.
    pub fn bounds(&self, ends: impl Fn(usize) -> Ends) -> (i128, i128) {
        let mut least = 0;
        let mut most = 0;
        for term in &self.terms {
            let mut low = term.coefficient.abs();
            let mut high = low;
            for factor in term.factors.clone() {
                let (from, to) = ends(factor);
                (low, high) = times((low, high), (from.into(), to.into()));
            }
            least += if term.coefficient < 0 { -high } else { low };
            most += if term.coefficient < 0 { -low } else { high };
        }
        (least, most)
    }

    /// The one power in which a variable occurs, if the polynomial is `a + b * var^power` whatever the others are.
    pub fn only_power(&self, var: usize) -> Option<u32> {
        let mut only = None;
        for term in &self.terms {
            let having = || term.factors.clone().filter(|&factor| self.weights[var][factor] != 0);
            let is_alone = |factor: usize| {
                self.constants[factor] == 0 && self.weights.iter().filter(|weights| weights[factor] != 0).count() == 1
            };
            let power = having().count() as u32;
            if power > 0 && *only.get_or_insert(power) != power || power > 1 && !having().all(is_alone) {
                return None;
            }
        }
        only
    }
}

fn times((a, b): (i128, i128), (c, d): (i128, i128)) -> (i128, i128) {
    if a >= 0 && c >= 0 {
        return (a * c, b * d);
    }
    ((a * c).min(a * d).min(b * c).min(b * d), (a * c).max(a * d).max(b * c).max(b * d))
}

#[derive(Clone, Default)]
struct Factor {
    weights: BTreeMap<VarId, i128>,
    constant: i128,
}

#[derive(Clone)]
struct Product {
    coefficient: i128,
    factors: Vec<Factor>,
}

impl Product {
    /// At least how far from 0 it can be, even with some variables at 0 or 1. `None` if a factor is too large.
    fn magnitude(&self, plan: &Plan) -> Option<i128> {
        let mut product = self.coefficient.checked_abs()?.max(1);
        for factor in &self.factors {
            let mut sum = factor.constant.checked_abs()?;
            for (&var, weight) in &factor.weights {
                let (low, high) = plan.domain(var).ends();
                sum = sum.checked_add(weight.checked_abs()?.checked_mul(low.abs().max(high.abs()).into())?)?;
            }
            product = product.checked_mul(sum.max(1)).filter(|_| sum < LARGEST_FACTOR)?;
        }
        Some(product)
    }
}

/// A linear part, and products of two or more factors.
#[derive(Clone, Default)]
struct Expansion {
    linear: Factor,
    products: Vec<Product>,
}

impl Expansion {
    fn constant(constant: i128) -> Expansion {
        Expansion { linear: Factor { weights: BTreeMap::new(), constant }, products: Vec::new() }
    }

    fn as_constant(&self) -> Option<i128> {
        (self.products.is_empty() && self.linear.weights.is_empty()).then_some(self.linear.constant)
    }

    fn add(&mut self, multiple: i128, other: Expansion) -> Option<()> {
        self.linear.constant = self.linear.constant.checked_add(multiple.checked_mul(other.linear.constant)?)?;
        for (var, weight) in other.linear.weights {
            let sum = self.linear.weights.entry(var).or_default();
            *sum = sum.checked_add(multiple.checked_mul(weight)?)?;
        }
        for Product { coefficient, factors } in other.products {
            self.products.push(Product { coefficient: coefficient.checked_mul(multiple)?, factors });
        }
        (self.products.len() <= MOST_TERMS).then_some(())
    }

    fn into_products(mut self) -> Vec<Product> {
        if self.linear.constant != 0 || !self.linear.weights.is_empty() {
            self.products.push(Product { coefficient: 1, factors: vec![self.linear] });
        }
        self.products
    }

    fn times(self, other: Expansion) -> Option<Expansion> {
        let mut result = Expansion::default();
        if let Some(multiple) = self.as_constant() {
            result.add(multiple, other)?;
        } else if let Some(multiple) = other.as_constant() {
            result.add(multiple, self)?;
        } else {
            let others = other.into_products();
            for first in self.into_products() {
                for second in &others {
                    let coefficient = first.coefficient.checked_mul(second.coefficient)?;
                    let factors = [&first.factors[..], &second.factors[..]].concat();
                    if factors.len() > MOST_DEGREE || result.products.len() == MOST_TERMS {
                        return None;
                    }
                    result.products.push(Product { coefficient, factors });
                }
            }
        }
        Some(result)
    }
}

struct Reader<'a> {
    model: &'a Model,
    plan: &'a Plan,
    solved: Option<&'a Substitution>,
    nodes_left: usize,
}

impl Reader<'_> {
    fn read(&mut self, id: NodeId, depth: usize) -> Option<Expansion> {
        self.nodes_left = self.nodes_left.checked_sub(1).filter(|_| depth < DEEPEST)?;
        let mut result = Expansion::default();
        match self.model.node(id) {
            Node::Const(value) => result.linear.constant = value.try_into().ok()?,
            Node::Var(var) if let Some(solved) = self.solved.filter(|solved| solved.var == *var) => {
                result.linear.constant = solved.constant.into();
                for &(weight, other) in &solved.terms {
                    *result.linear.weights.entry(other).or_default() += i128::from(weight);
                }
            }
            Node::Var(var) => match self.plan.domain(*var).ends() {
                (low, high) if low == high => result.linear.constant = low.into(),
                _ => _ = result.linear.weights.insert(*var, 1),
            },
            Node::Word(digits) => {
                for (place, &digit) in digits.iter().rev().enumerate() {
                    let unit = i128::from(self.model.base).checked_pow(place as u32)?;
                    result.add(unit, self.read(digit, depth + 1)?)?;
                }
            }
            Node::Sum(terms, constant) => {
                result.linear.constant = constant.try_into().ok()?;
                for (multiple, term) in terms {
                    result.add(multiple.try_into().ok()?, self.read(*term, depth + 1)?)?;
                }
            }
            Node::Mul(a, b) => result = self.read(*a, depth + 1)?.times(self.read(*b, depth + 1)?)?,
            Node::Pow(base, exponent) => {
                let base = self.read(*base, depth + 1)?;
                let exponent = self.read(*exponent, depth + 1)?.as_constant()?;
                result = Expansion::constant(1);
                for _ in 0..Some(exponent).filter(|&exponent| exponent <= MOST_DEGREE as i128)? {
                    result = result.times(base.clone())?;
                }
            }
            _ => return None,
        }
        Some(result)
    }
}
