//! A linear program, made of those conditions of a model that are linear in some sense.
//!
//! A small variable that is used in any other way than by its size has a column for each of its values. Then any
//! function of that one variable is linear, and so is `distinct`.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::simplex::{Multipliers, Simplex};
use crate::budget::Budget;
use crate::limits::deeper;
use crate::model::{Model, Node, NodeId, VarId, merge_like_terms, number};
use crate::plan::{Condition, Domains, Formula, MODEST, bits};

const MOST_NODES: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Column {
    Whole(VarId),
    /// 1 if the variable has this value, and otherwise 0.
    Is(VarId, i64),
}

/// `low <= sum of terms <= high`.
#[derive(Clone)]
pub(super) struct Row<Of> {
    pub terms: Vec<(i64, Of)>,
    pub low: i64,
    pub high: i64,
}

/// A sum of multiples of columns, and a constant.
#[derive(Default)]
pub(super) struct Affine {
    pub terms: Vec<(i64, Column)>,
    pub constant: i64,
}

/// Reads nodes as sums of columns. Throughout, `None` means that something is not linear, or not modest.
pub(super) struct Reader<'a> {
    pub model: &'a Model,
    pub domains: &'a Domains,
}

fn modest(number: i64) -> Option<i64> {
    (number.abs() < MODEST).then_some(number)
}

impl Reader<'_> {
    pub fn affine(&self, id: NodeId, factor: i64) -> Option<Affine> {
        let mut sum = Affine::default();
        self.add(&mut sum, factor, id)?;
        Some(sum)
    }

    pub fn add(&self, sum: &mut Affine, factor: i64, id: NodeId) -> Option<()> {
        let times = |number: i64| modest(factor.checked_mul(number)?);
        match self.model.node(id) {
            Node::Const(value) => sum.constant += times(number::small(value)?)?,
            Node::Var(var) => match self.domains.value(*var) {
                Some(value) => sum.constant += times(value)?,
                None if self.domains.is_modest(*var) => sum.terms.push((factor, Column::Whole(*var))),
                None => return None,
            },
            Node::Not(inner) => {
                sum.constant += factor;
                deeper(|| self.add(sum, -factor, *inner))?;
            }
            Node::Sum(terms, constant) => {
                sum.constant += times(number::small(constant)?)?;
                for (inner, term) in terms {
                    deeper(|| self.add(sum, times(number::small(inner)?)?, *term))?;
                }
            }
            _ => self.add_function(sum, factor, id)?,
        }
        modest(sum.constant).map(drop)
    }

    /// Adds a node that depends on at most one open variable.
    fn add_function(&self, sum: &mut Affine, factor: i64, id: NodeId) -> Option<()> {
        let formula = Formula::new(self.model, id, MOST_NODES)?;
        let at =
            |value: i64| modest(factor.checked_mul(formula.value(|var| self.domains.value(var).unwrap_or(value))?)?);
        let open: Vec<VarId> = formula.vars.iter().copied().filter(|&var| self.domains.value(var).is_none()).collect();
        match open[..] {
            [] => sum.constant += at(0)?,
            [var] if self.domains.ends(var) == (0, 1) => {
                sum.constant += at(0)?;
                sum.terms.push((at(1)? - at(0)?, Column::Whole(var)));
            }
            [var] if self.domains.is_narrow(var) => {
                for value in self.values(var) {
                    sum.terms.push((at(value)?, Column::Is(var, value)));
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// Of a narrow variable.
    pub fn values(&self, var: VarId) -> impl Iterator<Item = i64> + use<> {
        let offset = self.domains.offset(var);
        bits(self.domains.mask(var)).map(move |bit| offset + bit)
    }

    /// The rows of those conditions that are linear. `None` if the budget runs out.
    pub fn rows(&self, conditions: &[Condition], budget: &Budget) -> Option<Vec<Row<Column>>> {
        let mut rows = Vec::new();
        for &condition in conditions {
            rows.extend(self.row(condition).filter(|row| !row.terms.is_empty()));
            budget.check().ok()?;
        }
        Some(rows)
    }

    /// A comparison, or a clause.
    fn row(&self, Condition { node, truth, .. }: Condition) -> Option<Row<Column>> {
        let bound = |number| modest(number::small(number)?);
        let (sum, low, high) = match (self.model.node(node), truth) {
            (Node::Eq(sum, value), true) => (self.affine(*sum, 1)?, bound(value)?, bound(value)?),
            (Node::Le(sum, most), true) => (self.affine(*sum, 1)?, i64::MIN, bound(most)?),
            (Node::Le(sum, most), false) => (self.affine(*sum, 1)?, bound(most)? + 1, i64::MAX),
            (Node::In(sum, set), true) => (self.affine(*sum, 1)?, modest(*set.first()?)?, modest(*set.last()?)?),
            (Node::Or(items), true) => (self.total(items)?, 1, i64::MAX),
            (Node::And(items), false) => (self.total(items)?, i64::MIN, items.len() as i64 - 1),
            _ => return None,
        };
        Some(Row { terms: sum.terms, low: low.saturating_sub(sum.constant), high: high.saturating_sub(sum.constant) })
    }

    pub fn total(&self, items: &[NodeId]) -> Option<Affine> {
        let mut sum = Affine::default();
        for &item in items {
            self.add(&mut sum, 1, item)?;
        }
        Some(sum)
    }

    /// The members of a `distinct` of narrow variables.
    pub fn house(&self, condition: Condition) -> Option<Vec<VarId>> {
        let (Node::Distinct(items), true) = (self.model.node(condition.node), condition.truth) else { return None };
        items.iter().map(|&item| self.model.var_of(item).filter(|&var| self.domains.is_narrow(var))).collect()
    }
}

#[derive(Default)]
pub(super) struct Program {
    /// Each with its bounds.
    pub columns: IndexMap<Column, (i64, i64), FxBuildHasher>,
    /// Their bounds are no wider than their terms can reach.
    pub rows: Vec<Row<usize>>,
    /// The factor of each column that has one.
    pub costs: Vec<(i64, usize)>,
}

impl Program {
    pub fn new(reader: &Reader, cost: &Affine, mut rows: Vec<Row<Column>>, houses: &[Vec<VarId>]) -> Option<Program> {
        let var_of = |&(_, column): &(i64, Column)| {
            let (Column::Whole(var) | Column::Is(var, _)) = column;
            var
        };
        let all_terms = cost.terms.iter().chain(rows.iter().flat_map(|row| &row.terms));
        let mut by_value: FxHashSet<VarId> =
            all_terms.filter(|term| matches!(term.1, Column::Is(..))).map(var_of).collect();
        let priced: FxHashSet<VarId> = cost.terms.iter().map(var_of).collect();
        for house in houses.iter().filter(|house| house.iter().any(|var| priced.contains(var))) {
            let open: Vec<VarId> = house.iter().copied().filter(|&var| reader.domains.value(var).is_none()).collect();
            rows.extend(each_value_once(reader, &open));
            by_value.extend(open);
        }
        let mut vars: Vec<VarId> = by_value.iter().copied().collect();
        vars.sort_unstable();
        for var in vars {
            rows.push(Row {
                terms: reader.values(var).map(|value| (1, Column::Is(var, value))).collect(),
                low: 1,
                high: 1,
            });
        }

        let mut program = Program::default();
        program.costs = program.enter(reader, &cost.terms, &by_value)?;
        for row in rows {
            let terms = program.enter(reader, &row.terms, &by_value)?;
            let (least, most) = program.reach(&terms)?;
            if row.low > least || row.high < most {
                program.rows.push(Row { terms, low: row.low.max(least), high: row.high.min(most) });
            }
        }
        Some(program)
    }

    /// Gives each column of some terms a position.
    fn enter(
        &mut self,
        reader: &Reader,
        terms: &[(i64, Column)],
        by_value: &FxHashSet<VarId>,
    ) -> Option<Vec<(i64, usize)>> {
        let mut entered = Vec::new();
        let mut enter = |factor, column, ends| entered.push((factor, self.columns.insert_full(column, ends).0));
        for &(factor, column) in terms {
            match column {
                Column::Whole(var) if by_value.contains(&var) => {
                    for value in reader.values(var) {
                        enter(modest(factor.checked_mul(value)?)?, Column::Is(var, value), (0, 1));
                    }
                }
                Column::Whole(var) => enter(factor, column, reader.domains.ends(var)),
                Column::Is(..) => enter(factor, column, (0, 1)),
            }
        }
        merge_like_terms(&mut entered);
        Some(entered)
    }

    fn reach(&self, terms: &[(i64, usize)]) -> Option<(i64, i64)> {
        let mut least = 0i64;
        let mut most = 0i64;
        for &(factor, column) in terms {
            let (low, high) = self.columns[column];
            let ends = [factor.checked_mul(low)?, factor.checked_mul(high)?];
            least = least.checked_add(ends[0].min(ends[1]))?;
            most = most.checked_add(ends[0].max(ends[1]))?;
        }
        Some((modest(least)?, modest(most)?))
    }

    pub fn entries(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn solve(&self, steps: &mut usize, budget: &Budget) -> Multipliers {
        // Costs that all differ a little keep the method from going in circles.
        const GOLDEN: f64 = 0.618_033_988_749_895;
        const NUDGE: f64 = 1e-6;
        let mut costs: Vec<f64> =
            (1..=self.columns.len()).map(|at| NUDGE * (1.0 + (at as f64 * GOLDEN).fract())).collect();
        for &(factor, column) in &self.costs {
            costs[column] += factor as f64;
        }
        let ends = self.columns.values().copied().chain(self.rows.iter().map(|row| (row.low, row.high)));
        let rows = self.rows.iter().map(|row| row.terms.iter().map(|&(factor, column)| (factor as f64, column)));
        Simplex::new(costs, rows, ends.map(|(low, high)| (low as f64, high as f64)).collect()).solve(steps, budget)
    }
}

fn each_value_once(reader: &Reader, house: &[VarId]) -> impl Iterator<Item = Row<Column>> + use<> {
    let mut takers: BTreeMap<i64, Vec<(i64, Column)>> = BTreeMap::new();
    for &var in house {
        for value in reader.values(var) {
            takers.entry(value).or_default().push((1, Column::Is(var, value)));
        }
    }
    takers.into_values().map(|terms| Row { terms, low: 0, high: 1 })
}
