//! The evaluator, which checks every solution before it is shown.
//!
//! It works straight from what each node means, and shares no code with presolve or the encoders.

use std::collections::VecDeque;

use dashu_base::Abs;
use dashu_int::IBig;

use super::{Constraint, Graph, Model, Node, NodeId, Pattern, Region, Run, Sizes, number};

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
                let mut sum = constant.clone();
                for (factor, term) in terms.iter().filter(|(_, term)| self.holds(*term)) {
                    sum += factor * of(term);
                }
                sum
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
            Node::Matches(cells, pattern) => self.matches(cells, pattern).into(),
            Node::Walk(walk) => walk.exists(|item| self.of(item).try_into().ok()).into(),
            Node::Connected(graph) => self.is_connected(graph).into(),
            Node::Sizes(sizes) => self.are_sizes(sizes).into(),
            Node::Region(region) => self.is_region(region).into(),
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

    fn matches(&self, cells: &[NodeId], pattern: &Pattern) -> bool {
        let mut cells = cells.to_vec();
        if pattern.reading.is_ring
            && let Some(gap) = cells.iter().position(|&cell| !self.holds(cell))
        {
            cells.rotate_left(gap);
        }
        let runs = cells.split(|&cell| !self.holds(cell)).filter(|run| !run.is_empty());
        let lengths: Vec<u32> = runs.map(|run| run.len() as u32).collect();
        if !pattern.reading.is_ordered {
            return match_in_any_order(lengths, &pattern.runs);
        }
        let starts = if pattern.reading.is_ring { lengths.len().max(1) } else { 1 };
        (0..starts).any(|start| match_in_order(&[&lengths[start..], &lengths[..start]].concat(), &pattern.runs))
    }

    fn is_connected(&self, graph: &Graph) -> bool {
        let Some(start) = graph.vertices.iter().position(|&vertex| self.holds(vertex)) else { return true };
        let joined = graph.edges.iter().filter(|edge| self.holds(edge.2)).map(|&(a, b, _)| (a, b));
        let steps = self.steps_from(start, &graph.vertices, joined);
        graph.vertices.iter().zip(steps).all(|(&vertex, steps)| self.holds(vertex) == steps.is_some())
    }

    fn is_region(&self, region: &Region) -> bool {
        let steps = self.steps_from(0, &region.present, region.edges.iter().copied());
        let is_right = |(&inside, steps): (&NodeId, Option<u32>)| match steps {
            Some(steps) => self.holds(inside) && steps <= region.radius,
            None => !self.holds(inside),
        };
        region.inside.iter().zip(steps).all(is_right)
    }

    /// Finds the pieces by union and find.
    fn are_sizes(&self, Sizes { graph, counted, sizes }: &Sizes) -> bool {
        fn root(parents: &mut [usize], mut vertex: usize) -> usize {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        }
        let is_present = |vertex: usize| self.holds(graph.vertices[vertex]);
        let mut parents: Vec<usize> = (0..sizes.len()).collect();
        for &(a, b, joined) in &graph.edges {
            if self.holds(joined) && is_present(a as usize) && is_present(b as usize) {
                let absorbed = root(&mut parents, a as usize);
                parents[absorbed] = root(&mut parents, b as usize);
            }
        }
        let mut totals = vec![0i64; sizes.len()];
        for (vertex, &is_counted) in counted.iter().enumerate() {
            totals[root(&mut parents, vertex)] += i64::from(is_present(vertex) && self.holds(is_counted));
        }
        sizes.iter().enumerate().all(|(vertex, size)| {
            let total = totals[root(&mut parents, vertex)];
            let head = total.min(size.limit);
            let tail = size.tail.iter().rev().fold(0, |tail, &bit| 2 * tail + i64::from(self.holds(bit)));
            *self.of(size.head) == head.into() && head + tail == total
        })
    }

    /// How far each vertex is from a start, through vertices that are present.
    fn steps_from(
        &self,
        start: usize,
        vertices: &[NodeId],
        edges: impl Iterator<Item = (u32, u32)>,
    ) -> Vec<Option<u32>> {
        let mut neighbours = vec![Vec::new(); vertices.len()];
        for (a, b) in edges {
            neighbours[a as usize].push(b as usize);
            neighbours[b as usize].push(a as usize);
        }
        let mut steps = vec![None; vertices.len()];
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((vertex, taken)) = queue.pop_front() {
            if steps[vertex].is_none() && self.holds(vertices[vertex]) {
                steps[vertex] = Some(taken);
                queue.extend(neighbours[vertex].iter().map(|&next| (next, taken + 1)));
            }
        }
        steps
    }
}

fn match_in_order(lengths: &[u32], runs: &[Run]) -> bool {
    // How many lengths the runs so far can stand for, in ascending order.
    let mut matched = vec![0];
    for &run in runs {
        if run == Run::Many {
            matched = matched.first().map_or(Vec::new(), |&fewest| (fewest..=lengths.len()).collect());
        } else {
            matched.retain(|&at| at < lengths.len() && (run == Run::One || run == Run::Length(lengths[at])));
            matched = matched.into_iter().map(|at| at + 1).collect();
        }
    }
    matched.contains(&lengths.len())
}

fn match_in_any_order(mut lengths: Vec<u32>, runs: &[Run]) -> bool {
    for run in runs {
        if let Run::Length(wanted) = run {
            let Some(at) = lengths.iter().position(|length| length == wanted) else { return false };
            lengths.swap_remove(at);
        }
    }
    let unknown = runs.iter().filter(|&&run| run == Run::One).count();
    if runs.contains(&Run::Many) { lengths.len() >= unknown } else { lengths.len() == unknown }
}
