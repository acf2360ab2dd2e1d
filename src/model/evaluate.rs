//! The evaluator, which checks every solution before it is shown.
//!
//! It works straight from what each node means, and shares no code with presolve or the encoders.

use dashu_base::Abs;
use dashu_int::IBig;

use super::{Constraint, Graph, Model, Node, NodeId, number};

/// The values of nodes under one assignment.
#[derive(Clone)]
pub(crate) struct Values(Vec<IBig>);

impl Values {
    /// Evaluates `nodes`, in which operands come first. Any other node reads as 0.
    pub fn new(model: &Model, nodes: &[NodeId], assignment: &[i64]) -> Values {
        let mut values = Values(vec![IBig::ZERO; nodes.last().map_or(0, |last| last.index() + 1)]);
        for &id in nodes {
            values.0[id.index()] = values.evaluate(model, model.node(id), assignment);
        }
        values
    }

    pub fn of(&self, id: NodeId) -> &IBig {
        &self.0[id.index()]
    }

    pub fn holds(&self, id: NodeId) -> bool {
        !self.of(id).is_zero()
    }

    pub fn first_broken<'a>(&self, constraints: impl IntoIterator<Item = &'a Constraint>) -> Option<&'a Constraint> {
        constraints.into_iter().find(|constraint| !self.holds(constraint.holds))
    }

    fn evaluate(&self, model: &Model, node: &Node, assignment: &[i64]) -> IBig {
        let of = |id: &NodeId| self.of(*id);
        match node {
            Node::Const(value) => value.clone(),
            Node::Var(var) => assignment[var.index()].into(),
            Node::Word(digits) => digits.iter().fold(IBig::ZERO, |word, digit| word * model.base + of(digit)),
            Node::Sum(terms, constant) => {
                terms.iter().fold(constant.clone(), |sum, (factor, term)| sum + factor * of(term))
            }
            Node::Mul(a, b) => of(a) * of(b),
            Node::Div(a, b) => number::divide(of(a), of(b)).0,
            Node::Mod(a, b) => number::divide(of(a), of(b)).1,
            Node::Pow(a, b) => number::power(of(a), of(b)),
            Node::Abs(a) => of(a).abs(),
            Node::Min(items) => items.iter().map(of).min().cloned().unwrap_or_default(),
            Node::Max(items) => items.iter().map(of).max().cloned().unwrap_or_default(),
            Node::Element(index, items) => {
                of(usize::try_from(of(index)).ok().and_then(|at| items.get(at)).unwrap_or(&items[0])).clone()
            }
            Node::Not(a) => (!self.holds(*a)).into(),
            Node::And(items) => items.iter().all(|&item| self.holds(item)).into(),
            Node::Or(items) => items.iter().any(|&item| self.holds(item)).into(),
            Node::Xor(a, b) => (self.holds(*a) != self.holds(*b)).into(),
            Node::Eq(a, value) => (of(a) == value).into(),
            Node::Le(a, most) => (of(a) <= most).into(),
            Node::In(a, set) => i64::try_from(of(a)).is_ok_and(|value| set.binary_search(&value).is_ok()).into(),
            Node::Distinct(items) => self.all_differ(items).into(),
            Node::Prime(a) => number::is_prime(of(a)).into(),
            Node::Perfect(a, degree) => number::is_perfect(of(a), *degree).into(),
            Node::Runs(cells, lengths) => {
                let runs = cells.split(|&cell| !self.holds(cell)).filter(|run| !run.is_empty());
                runs.map(|run| run.len() as u32).eq(lengths.iter().copied()).into()
            }
            Node::Connected(graph) => self.is_connected(graph).into(),
        }
    }

    fn all_differ(&self, items: &[NodeId]) -> bool {
        let as_bit = |&item: &NodeId| 1u64.checked_shl(u32::try_from(self.of(item)).ok()?);
        if let Some(seen) = items.iter().try_fold(0, |seen, item| Some(seen | as_bit(item)?)) {
            return seen.count_ones() as usize == items.len();
        }
        let mut values: Vec<&IBig> = items.iter().map(|&item| self.of(item)).collect();
        values.sort_unstable();
        values.windows(2).all(|pair| pair[0] != pair[1])
    }

    fn is_connected(&self, graph: &Graph) -> bool {
        let present: Vec<bool> = graph.vertices.iter().map(|&vertex| self.holds(vertex)).collect();
        let mut neighbours = vec![Vec::new(); present.len()];
        for &(a, b, joined) in &graph.edges {
            if self.holds(joined) && present[a as usize] && present[b as usize] {
                neighbours[a as usize].push(b as usize);
                neighbours[b as usize].push(a as usize);
            }
        }
        let Some(start) = present.iter().position(|&is| is) else { return true };
        let mut steps = vec![None; present.len()];
        steps[start] = Some(0);
        let mut queue = std::collections::VecDeque::from([start]);
        while let Some(vertex) = queue.pop_front() {
            for &next in &neighbours[vertex] {
                if steps[next].is_none() {
                    steps[next] = steps[vertex].map(|steps| steps + 1);
                    queue.push_back(next);
                }
            }
        }
        let near = |steps: u32| graph.radius.is_none_or(|radius| start == 0 && steps <= radius);
        present.iter().zip(steps).all(|(&is, steps)| !is || steps.is_some_and(near))
    }
}
