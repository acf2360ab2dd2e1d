//! Turns a constraint on a few small variables into the list of rows that satisfy it.
//!
//! A table lets unit propagation remove every value that has no support, whatever operators the constraint was
//! written with: `abs(a - b) >= 5` becomes as strong as if someone had encoded it by hand.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Plan;
use super::domains::{Domains, Emptied, bits, is_narrow};
use crate::model::{Model, Node, NodeId, VarId, number};

pub(super) const MOST_VARS: usize = 4;
const MOST_NODES: usize = 48;
const MOST_CANDIDATES: u64 = 10_000;
/// A table of three or more variables costs a SAT variable a row.
const MOST_WIDE_ROWS: usize = 400;

#[derive(Clone)]
pub(crate) struct Table {
    pub vars: SmallVec<[VarId; MOST_VARS]>,
    /// Row after row.
    pub cells: Vec<i64>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Relation,
    /// The first two variables decide the others, as for the product of two digits.
    Product,
    /// The other variables decide the last, of which only the size matters.
    Estimate,
}

impl Table {
    pub fn rows(&self) -> impl Iterator<Item = &[i64]> {
        self.cells.chunks_exact(self.vars.len())
    }

    /// The total of every row, if there are several variables and it is the same for all.
    pub fn common_total(&self) -> Option<i64> {
        let mut totals = self.rows().map(|row| row.iter().sum::<i64>());
        totals.next().filter(|&first| {
            self.vars.len() > 1 && first.abs() < super::plan::MODEST && totals.all(|total| total == first)
        })
    }
}

/// For each block of 128 rows, each variable and each of its values, the rows that have that value.
pub(super) struct RowSets {
    vars: SmallVec<[VarId; MOST_VARS]>,
    /// How many sets each variable has in a block.
    width: usize,
    sets: Vec<u128>,
}

impl RowSets {
    pub fn new(table: &Table, domains: &Domains) -> RowSets {
        let width = table.vars.iter().map(|&var| domains.mask(var).ilog2() as usize + 1).max().unwrap_or(1);
        let block = width * table.vars.len();
        let mut sets = vec![0; block * table.rows().count().div_ceil(128)];
        for (at, row) in table.rows().enumerate() {
            for (column, (&var, value)) in table.vars.iter().zip(row).enumerate() {
                sets[at / 128 * block + column * width + (value - domains.offset(var)) as usize] |= 1 << (at % 128);
            }
        }
        RowSets { vars: table.vars.clone(), width, sets }
    }

    pub fn narrow(&self, domains: &mut Domains) -> Result<(), Emptied> {
        let mut supported = [0u64; MOST_VARS];
        for block in self.sets.chunks_exact(self.width * self.vars.len()) {
            let columns = || self.vars.iter().map(|&var| bits(domains.mask(var))).zip(block.chunks_exact(self.width));
            let live = columns()
                .fold(u128::MAX, |live, (values, sets)| live & values.fold(0, |any, at| any | sets[at as usize]));
            for ((values, sets), supported) in columns().zip(&mut supported) {
                values.for_each(|at| *supported |= u64::from(sets[at as usize] & live != 0) << at);
            }
        }
        self.vars.iter().zip(supported).try_for_each(|(&var, mask)| domains.keep(var, mask))
    }
}

/// A node whose operands are positions in the program.
struct Step<'a> {
    node: &'a Node,
    operands: SmallVec<[u8; 8]>,
    /// A sum's coefficients and constant, a comparison's number, or a variable's position in the row.
    numbers: SmallVec<[i64; 4]>,
}

#[derive(Default)]
pub(super) struct Tabulator {
    positions: FxHashMap<NodeId, u8>,
}

impl Tabulator {
    pub fn tabulate(
        &mut self,
        model: &Model,
        plan: &Plan,
        node: NodeId,
        truth: bool,
        most_vars: usize,
    ) -> Option<Table> {
        let (mut program, mut table) =
            (Vec::new(), Table { vars: SmallVec::new(), cells: Vec::new(), role: Role::Relation });
        self.positions.clear();
        self.compile(model, node, &mut program, &mut table.vars, most_vars, 0)?;
        let domains: SmallVec<[_; MOST_VARS]> = table.vars.iter().map(|var| &plan.domains[var.index()]).collect();
        let is_clause = domains.len() > 1 && domains.iter().all(|domain| domain.size() <= 2);
        if domains.is_empty() || is_clause || !domains.iter().all(|domain| is_narrow(domain)) {
            return None;
        }
        let candidates =
            Some(domains.iter().map(|domain| domain.size()).product::<u64>()).filter(|&n| n <= MOST_CANDIDATES)?;
        let values: SmallVec<[Vec<i64>; MOST_VARS]> = domains.iter().map(|domain| domain.values().collect()).collect();
        let pairs = (0..values.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let differing: Vec<_> = pairs.filter(|&(a, b)| plan.differ(table.vars[a], table.vars[b])).collect();
        let (mut at, mut row, mut results) = ([0; MOST_VARS], [0; MOST_VARS], [0; MOST_NODES]);
        for _ in 0..candidates {
            values.iter().enumerate().for_each(|(var, values)| row[var] = values[at[var]]);
            if differing.iter().all(|&(a, b)| row[a] != row[b]) {
                for (position, step) in program.iter().enumerate() {
                    results[position] = step.run(model.base.into(), &row, &results)?;
                }
                if (results[program.len() - 1] != 0) == truth {
                    table.cells.extend(&row[..values.len()]);
                }
            }
            for (at, values) in at.iter_mut().zip(&values) {
                *at = if *at + 1 == values.len() { 0 } else { *at + 1 };
                if *at > 0 {
                    break;
                }
            }
        }
        (values.len() <= 2 || table.rows().count() <= MOST_WIDE_ROWS).then_some(table)
    }

    fn compile<'a>(
        &mut self,
        model: &'a Model,
        id: NodeId,
        program: &mut Vec<Step<'a>>,
        vars: &mut SmallVec<[VarId; MOST_VARS]>,
        most_vars: usize,
        depth: usize,
    ) -> Option<u8> {
        if let Some(&position) = self.positions.get(&id) {
            return Some(position);
        } else if depth == MOST_NODES {
            return None;
        }
        let (node, word) = (model.node(id), |number| i64::try_from(number).ok());
        let numbers = match node {
            Node::Var(_) if vars.len() == most_vars => return None,
            Node::Var(var) => {
                vars.push(*var);
                smallvec::smallvec![vars.len() as i64 - 1]
            }
            Node::Const(number) | Node::Eq(_, number) | Node::Le(_, number) => smallvec::smallvec![word(number)?],
            Node::Sum(terms, _) if terms.len() > MOST_NODES => return None,
            Node::Sum(terms, constant) => {
                terms.iter().map(|(factor, _)| factor).chain([constant]).map(word).collect::<Option<_>>()?
            }
            Node::Runs(..) | Node::Connected(_) => return None,
            _ => SmallVec::new(),
        };
        let mut operands = Some(SmallVec::new());
        node.for_each_operand(|operand| {
            operands = operands.take().and_then(|mut operands: SmallVec<_>| {
                operands.push(self.compile(model, operand, program, vars, most_vars, depth + 1)?);
                (operands.len() <= MOST_NODES).then_some(operands)
            });
        });
        program.push(Step { node, operands: operands.filter(|_| program.len() < MOST_NODES)?, numbers });
        self.positions.insert(id, program.len() as u8 - 1);
        Some(program.len() as u8 - 1)
    }
}

impl Step<'_> {
    /// `None` on overflow, which leaves the constraint to the general encoders.
    fn run(&self, base: i64, row: &[i64], results: &[i64]) -> Option<i64> {
        let of = |at: usize| results[self.operands[at] as usize];
        let mut all = self.operands.iter().map(|&operand| results[operand as usize]);
        let quotient = || match of(1) {
            0 => Some(0),
            divisor => {
                Some(of(0).checked_div(divisor)? - i64::from(of(0) % divisor != 0 && (of(0) < 0) != (divisor < 0)))
            }
        };
        Some(match self.node {
            Node::Const(_) => self.numbers[0],
            Node::Var(_) => row[self.numbers[0] as usize],
            Node::Word(_) => all.try_fold(0i64, |word, digit| word.checked_mul(base)?.checked_add(digit))?,
            Node::Sum(terms, _) => {
                all.zip(&self.numbers).try_fold(self.numbers[terms.len()], |sum, (term, &factor)| {
                    sum.checked_add(term.checked_mul(factor)?)
                })?
            }
            Node::Mul(..) => of(0).checked_mul(of(1))?,
            Node::Div(..) => quotient()?,
            Node::Mod(..) => of(0).checked_sub(quotient()?.checked_mul(of(1))?)?,
            Node::Pow(..) => of(0).checked_pow(of(1).try_into().ok()?)?,
            Node::Abs(_) => of(0).checked_abs()?,
            Node::Min(_) => all.min()?,
            Node::Max(_) => all.max()?,
            Node::Element(_, items) => {
                of(if (0..items.len() as i64).contains(&of(0)) { of(0) as usize + 1 } else { 1 })
            }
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
            Node::Runs(..) | Node::Connected(_) => return None,
        })
    }
}
