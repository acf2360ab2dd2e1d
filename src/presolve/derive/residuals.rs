//! Expressions over a line of variables, and what is left of them once the first variable has a value: its cofactors.
//!
//! Terms are simplified by their bounds and shared, so two beginnings of a line that leave the same thing to be
//! required mostly leave the same term. A variable is known by its position alone, so that lines share their terms.

use std::ops::Not;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

/// The lowest bit stands for 1 less the term, which is the negation of a truth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TermId(u32);

impl TermId {
    pub const FALSE: TermId = TermId(0);
    pub const TRUE: TermId = TermId(1);

    fn index(self) -> usize {
        self.0 as usize / 2
    }

    fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Not for TermId {
    type Output = TermId;

    fn not(self) -> TermId {
        TermId(self.0 ^ 1)
    }
}

pub(super) type Operands = SmallVec<[TermId; 10]>;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Operator {
    Constant(i64),
    Var(usize),
    Times(i64),
    /// Its operands, and a constant.
    Sum(i64),
    /// Whether the sum of its operands lies between two numbers.
    Within(i64, i64),
    In(Arc<[i64]>),
    Max,
    All,
}

struct Term {
    operator: Operator,
    operands: Operands,
    ends: (i64, i64),
    /// The position of its first variable.
    first: usize,
    /// Where its cofactors start, once they are known.
    cofactors: Option<usize>,
}

pub(super) struct Residuals {
    /// What each variable may be, in ascending order.
    pub values: Arc<[i64]>,
    terms: Vec<Term>,
    ids: FxHashMap<(Operator, Operands), TermId>,
    cofactors: Vec<TermId>,
    /// By term and position.
    tidied: FxHashMap<(TermId, usize), TermId>,
    /// The operands that have been looked at so far.
    pub steps: usize,
}

impl Residuals {
    pub fn new(values: Arc<[i64]>) -> Residuals {
        let mut residuals = Residuals {
            values,
            terms: Vec::new(),
            ids: FxHashMap::default(),
            cofactors: Vec::new(),
            tidied: FxHashMap::default(),
            steps: 0,
        };
        residuals.share(Operator::Constant(0), Operands::new(), (0, 0));
        residuals
    }

    fn share(&mut self, operator: Operator, operands: Operands, ends: (i64, i64)) -> TermId {
        let key = (operator, operands);
        if let Some(&id) = self.ids.get(&key) {
            return id;
        }
        let (operator, operands) = key.clone();
        let first = match operator {
            Operator::Var(position) => position,
            _ => operands.iter().map(|&operand| self.first(operand)).min().unwrap_or(usize::MAX),
        };
        let id = TermId(2 * self.terms.len() as u32);
        self.terms.push(Term { operator, operands, ends, first, cofactors: None });
        self.ids.insert(key, id);
        id
    }

    fn first(&self, id: TermId) -> usize {
        self.terms[id.index()].first
    }

    pub fn ends(&self, id: TermId) -> (i64, i64) {
        let (low, high) = self.terms[id.index()].ends;
        if id.is_negated() { (1 - high, 1 - low) } else { (low, high) }
    }

    fn value(&self, id: TermId) -> Option<i64> {
        let (low, high) = self.ends(id);
        (low == high).then_some(low)
    }

    pub fn constant(&mut self, value: i64) -> TermId {
        match value {
            0 => TermId::FALSE,
            1 => TermId::TRUE,
            _ => self.share(Operator::Constant(value), Operands::new(), (value, value)),
        }
    }

    pub fn var(&mut self, position: usize) -> TermId {
        self.share(Operator::Var(position), Operands::new(), (self.values[0], self.values[self.values.len() - 1]))
    }

    pub fn times(&mut self, factor: i64, id: TermId) -> TermId {
        let (low, high) = self.ends(id);
        let ends = if factor < 0 { (factor * high, factor * low) } else { (factor * low, factor * high) };
        match factor {
            1 => id,
            _ if ends.0 == ends.1 => self.constant(ends.0),
            _ => self.share(Operator::Times(factor), smallvec![id], ends),
        }
    }

    /// Takes the constants out of a sum. Gives their total, and the ends of the rest.
    fn fold(&self, operands: &mut Operands) -> (i64, (i64, i64)) {
        let mut constant = 0;
        let mut ends = (0, 0);
        operands.retain(|operand| {
            let (low, high) = self.ends(*operand);
            if low == high {
                constant += low;
            } else {
                ends = (ends.0 + low, ends.1 + high);
            }
            low < high
        });
        operands.sort_unstable();
        (constant, ends)
    }

    pub fn sum(&mut self, mut operands: Operands, constant: i64) -> TermId {
        let (folded, (low, high)) = self.fold(&mut operands);
        let constant = constant + folded;
        match operands[..] {
            [] => self.constant(constant),
            [only] if constant == 0 => only,
            _ => self.share(Operator::Sum(constant), operands, (low + constant, high + constant)),
        }
    }

    pub fn within(&mut self, mut operands: Operands, low: i64, high: i64) -> TermId {
        let (constant, ends) = self.fold(&mut operands);
        let low = low.saturating_sub(constant).max(ends.0);
        let high = high.saturating_sub(constant).min(ends.1);
        if low > high {
            TermId::FALSE
        } else if (low, high) == ends {
            TermId::TRUE
        } else if high == 0 && operands.iter().all(|&operand| self.ends(operand) == (0, 1)) {
            self.all(operands.into_iter().map(TermId::not).collect())
        } else {
            self.share(Operator::Within(low, high), operands, (0, 1))
        }
    }

    /// The set is in ascending order.
    pub fn member(&mut self, id: TermId, set: Arc<[i64]>) -> TermId {
        match self.value(id) {
            Some(value) => self.constant(set.binary_search(&value).is_ok().into()),
            None => self.share(Operator::In(set), smallvec![id], (0, 1)),
        }
    }

    pub fn max(&mut self, mut operands: Operands) -> TermId {
        let floor = *operands.iter().max_by_key(|&&operand| self.ends(operand)).expect("a maximum has operands");
        let low = self.ends(floor).0;
        operands.retain(|operand| *operand == floor || self.ends(*operand).1 > low);
        operands.sort_unstable();
        operands.dedup();
        let high = operands.iter().fold(low, |high, &operand| high.max(self.ends(operand).1));
        if operands.len() == 1 { floor } else { self.share(Operator::Max, operands, (low, high)) }
    }

    pub fn all(&mut self, mut operands: Operands) -> TermId {
        if operands.contains(&TermId::FALSE) {
            return TermId::FALSE;
        }
        operands.retain(|operand| self.value(*operand).is_none());
        operands.sort_unstable();
        operands.dedup();
        match operands[..] {
            [] => TermId::TRUE,
            [only] => only,
            _ => self.share(Operator::All, operands, (0, 1)),
        }
    }

    /// The operands of a term that is a conjunction.
    pub fn conjuncts(&self, id: TermId) -> Option<&[TermId]> {
        let term = &self.terms[id.index()];
        (!id.is_negated() && term.operator == Operator::All).then_some(&term.operands)
    }

    /// A conjunction without the clauses that another of its parts satisfies. Its parts that do not have the variable
    /// at a position are made into one, so that they cost each cofactor one step.
    pub fn tidied(&mut self, id: TermId, position: usize) -> TermId {
        if let Some(&tidied) = self.tidied.get(&(id, position)) {
            return tidied;
        }
        let mut parts: SmallVec<[TermId; 64]> = SmallVec::new();
        let mut unopened: SmallVec<[TermId; 64]> = smallvec![id];
        while let Some(part) = unopened.pop() {
            match self.conjuncts(part) {
                Some(inner) => unopened.extend_from_slice(inner),
                None => parts.push(part),
            }
        }
        self.steps += parts.len();
        parts.sort_unstable();
        let mut now = Operands::new();
        let mut later = Operands::new();
        for &part in &parts {
            let denied = self.conjuncts(!part).unwrap_or_default();
            if !denied.iter().any(|&one| parts.binary_search(&!one).is_ok()) {
                if self.first(part) == position { &mut now } else { &mut later }.push(part);
            }
        }
        now.push(self.all(later));
        let tidied = self.all(now);
        self.tidied.insert((id, position), tidied);
        tidied
    }

    /// What is left of a term, which has no variable before a position, when that one has the value of some rank.
    #[inline]
    pub fn cofactor(&mut self, id: TermId, position: usize, rank: usize) -> TermId {
        let term = &self.terms[id.index()];
        debug_assert!(term.first >= position, "the variables get their values in order");
        if term.first > position {
            return id;
        }
        let start = term.cofactors.unwrap_or_else(|| self.expand(id.index(), position));
        let cofactor = self.cofactors[start + rank];
        if id.is_negated() { !cofactor } else { cofactor }
    }

    #[inline(never)]
    fn expand(&mut self, index: usize, position: usize) -> usize {
        let operator = self.terms[index].operator.clone();
        let operands = self.terms[index].operands.clone();
        self.steps += self.values.len() * operands.len();
        let mut cofactors = Operands::new();
        let mut before = Operands::new();
        for rank in 0..self.values.len() {
            let mut left = operands.clone();
            for operand in &mut left {
                *operand = self.cofactor(*operand, position, rank);
            }
            // Neighbouring values often leave the same operands.
            if rank > 0 && !left.is_empty() && left == before {
                cofactors.push(cofactors[rank - 1]);
                continue;
            }
            before.clone_from(&left);
            cofactors.push(match &operator {
                Operator::Constant(_) => unreachable!("a constant has no variable"),
                Operator::Var(_) => self.constant(self.values[rank]),
                Operator::Times(factor) => self.times(*factor, left[0]),
                Operator::Sum(constant) => self.sum(left, *constant),
                Operator::Within(low, high) => self.within(left, *low, *high),
                Operator::In(set) => self.member(left[0], set.clone()),
                Operator::Max => self.max(left),
                Operator::All => self.all(left),
            });
        }
        let start = self.cofactors.len();
        self.cofactors.extend(cofactors);
        self.terms[index].cofactors = Some(start);
        start
    }
}
