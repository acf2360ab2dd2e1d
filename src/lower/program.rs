//! A small expression as a straight-line program on machine words, to be run on many assignments.

use dashu_int::IBig;
use smallvec::{SmallVec, smallvec};

use crate::model::{Model, Node, NodeId, VarId, number};

const MOST_STEPS: usize = 48;

/// A node whose operands are positions in the program.
struct Step<'a> {
    id: NodeId,
    node: &'a Node,
    operands: SmallVec<[u8; 8]>,
    /// A sum's coefficients and constant, a comparison's number, or a variable's position in the row.
    numbers: SmallVec<[i64; 4]>,
}

pub(crate) struct Program<'a> {
    model: &'a Model,
    steps: Vec<Step<'a>>,
    /// In the order of a row.
    pub vars: SmallVec<[VarId; 4]>,
    most_vars: usize,
}

fn word(number: &IBig) -> Option<i64> {
    i64::try_from(number).ok()
}

impl<'a> Program<'a> {
    /// `None` if the expression is too large or has too many variables.
    pub fn new(model: &'a Model, root: NodeId, most_vars: usize) -> Option<Program<'a>> {
        let mut program = Program { model, steps: Vec::new(), vars: SmallVec::new(), most_vars };
        program.add(root, 0)?;
        Some(program)
    }

    /// Adds a node after its operands, and gives its position.
    fn add(&mut self, id: NodeId, depth: usize) -> Option<u8> {
        if let Some(position) = self.steps.iter().position(|step| step.id == id) {
            return Some(position as u8);
        } else if depth == MOST_STEPS {
            return None;
        }
        let node = self.model.node(id);
        let numbers = self.numbers_of(node)?;
        let mut operands = SmallVec::new();
        let mut fits = true;
        node.for_each_operand(|operand| {
            let has_room = fits && operands.len() < MOST_STEPS;
            match if has_room { self.add(operand, depth + 1) } else { None } {
                Some(position) => operands.push(position),
                None => fits = false,
            }
        });
        if !fits || self.steps.len() == MOST_STEPS {
            return None;
        }
        self.steps.push(Step { id, node, operands, numbers });
        Some(self.steps.len() as u8 - 1)
    }

    fn numbers_of(&mut self, node: &Node) -> Option<SmallVec<[i64; 4]>> {
        match node {
            Node::Var(_) if self.vars.len() == self.most_vars => None,
            Node::Var(var) => {
                self.vars.push(*var);
                Some(smallvec![self.vars.len() as i64 - 1])
            }
            Node::Const(number) | Node::Eq(_, number) | Node::Le(_, number) => Some(smallvec![word(number)?]),
            Node::Sum(terms, _) if terms.len() > MOST_STEPS => None,
            Node::Sum(terms, constant) => terms.iter().map(|(factor, _)| factor).chain([constant]).map(word).collect(),
            Node::Runs(..)
            | Node::Matches(..)
            | Node::Walk(_)
            | Node::Connected(_)
            | Node::Region(_)
            | Node::Sizes(_) => None,
            _ => Some(SmallVec::new()),
        }
    }

    /// The expression's value for one value of each variable. `None` on overflow.
    pub fn run(&self, row: &[i64]) -> Option<i64> {
        let mut results = [0; MOST_STEPS];
        for (position, step) in self.steps.iter().enumerate() {
            results[position] = step.run(self.model.base.into(), row, &results)?;
        }
        Some(results[self.steps.len() - 1])
    }
}

/// Rounded down, and 0 when the divisor is 0.
fn quotient(dividend: i64, divisor: i64) -> Option<i64> {
    if divisor == 0 {
        return Some(0);
    }
    let towards_zero = dividend.checked_div(divisor)?;
    let was_rounded_up = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
    Some(towards_zero - i64::from(was_rounded_up))
}

impl Step<'_> {
    fn run(&self, base: i64, row: &[i64], results: &[i64]) -> Option<i64> {
        let of = |at: usize| results[self.operands[at] as usize];
        let mut all = self.operands.iter().map(|&operand| results[operand as usize]);
        Some(match self.node {
            Node::Const(_) => self.numbers[0],
            Node::Var(_) => row[self.numbers[0] as usize],
            Node::Word(_) => all.try_fold(0i64, |word, digit| word.checked_mul(base)?.checked_add(digit))?,
            Node::Sum(terms, _) => {
                let mut sum = self.numbers[terms.len()];
                for (term, &factor) in all.zip(&self.numbers) {
                    sum = sum.checked_add(term.checked_mul(factor)?)?;
                }
                sum
            }
            Node::Mul(..) => of(0).checked_mul(of(1))?,
            Node::Div(..) => quotient(of(0), of(1))?,
            Node::Mod(..) => of(0).checked_sub(quotient(of(0), of(1))?.checked_mul(of(1))?)?,
            Node::Pow(..) => of(0).checked_pow(of(1).try_into().ok()?)?,
            Node::Abs(_) => of(0).checked_abs()?,
            Node::Min(_) => all.min()?,
            Node::Max(_) => all.max()?,
            Node::Element(_, items) if (0..items.len() as i64).contains(&of(0)) => of(1 + of(0) as usize),
            Node::Element(..) => of(1),
            Node::Not(_) => 1 - of(0),
            Node::And(_) => all.all(|item| item != 0).into(),
            Node::Or(_) => all.any(|item| item != 0).into(),
            Node::Xor(..) => of(0) ^ of(1),
            Node::Eq(..) => (of(0) == self.numbers[0]).into(),
            Node::Le(..) => (of(0) <= self.numbers[0]).into(),
            Node::In(_, set) => set.binary_search(&of(0)).is_ok().into(),
            Node::Distinct(items) => (0..items.len()).all(|a| (0..a).all(|b| of(a) != of(b))).into(),
            Node::Prime(_) => number::is_prime(&of(0).into()).into(),
            Node::Perfect(_, degree) => number::is_perfect(&of(0).into(), *degree).into(),
            Node::Runs(..)
            | Node::Matches(..)
            | Node::Walk(_)
            | Node::Connected(_)
            | Node::Region(_)
            | Node::Sizes(_) => {
                unreachable!("no program has such a step")
            }
        })
    }
}
