//! Subtour elimination (Dantzig, Fulkerson and Johnson): a loop that visits both sides of a cut crosses it twice.
//!
//! There are too many cuts to list, so only those are added that the relaxation's own solution breaks. They are among
//! the cuts that Stoer and Wagner's algorithm meets on its way to the lightest.

use rustc_hash::FxHashSet;

use super::program::{Affine, Column, Reader, Row};
use crate::model::{Graph, Node, NodeId, merge_like_terms};
use crate::plan::Condition;

const MOST_VERTICES: usize = 200;
/// A cut that is broken by less than this is not worth a row.
const LEAST_SHORTFALL: f64 = 0.01;

/// A connected graph in which each vertex has two edges or none.
pub(super) struct Loop<'a> {
    graph: &'a Graph,
    incident: Vec<Vec<NodeId>>,
}

fn normal(mut sum: Affine) -> (Vec<(i64, Column)>, i64) {
    merge_like_terms(&mut sum.terms);
    (sum.terms, sum.constant)
}

/// The loops that some conditions state together.
pub(super) fn loops<'a>(reader: &Reader<'a>, conditions: &[Condition]) -> Vec<Loop<'a>> {
    let mut graphs = Vec::new();
    let mut degrees = FxHashSet::default();
    for condition in conditions.iter().filter(|condition| condition.truth) {
        match reader.model.node(condition.node) {
            Node::Connected(graph) if graph.vertices.len() <= MOST_VERTICES => graphs.push(&**graph),
            Node::In(sum, set) if **set == [0, 2] => degrees.extend(reader.affine(*sum, 1).map(normal)),
            _ => {}
        }
    }
    let passes_or_not = |(&vertex, edges): (&NodeId, &Vec<NodeId>)| {
        let follows_its_edges =
            matches!(reader.model.node(vertex), Node::Or(items) if edges.iter().all(|edge| items.contains(edge)));
        follows_its_edges && reader.total(edges).is_some_and(|degree| degrees.contains(&normal(degree)))
    };
    let mut loops = Vec::new();
    for graph in graphs {
        let mut incident = vec![Vec::new(); graph.vertices.len()];
        for &(a, b, drawn) in &graph.edges {
            incident[a as usize].push(drawn);
            incident[b as usize].push(drawn);
        }
        if graph.vertices.iter().zip(&incident).all(passes_or_not) {
            loops.push(Loop { graph, incident });
        }
    }
    loops
}

impl Loop<'_> {
    /// Rows that every loop satisfies, and that a fractional solution does not.
    pub fn broken_rows(&self, reader: &Reader, value: impl Fn(Column) -> f64) -> Vec<Row<Column>> {
        let count = self.incident.len();
        let mut weights = vec![vec![0.0; count]; count];
        for &(a, b, drawn) in &self.graph.edges {
            let Some(Affine { terms, constant }) = reader.affine(drawn, 1) else { return Vec::new() };
            let weight =
                constant as f64 + terms.iter().map(|&(factor, column)| factor as f64 * value(column)).sum::<f64>();
            weights[a as usize][b as usize] += weight;
            weights[b as usize][a as usize] += weight;
        }
        let degrees: Vec<f64> = weights.iter().map(|row| row.iter().sum()).collect();
        let mut rows = Vec::new();
        for (weight, is_inside) in light_cuts(weights) {
            let busiest = |side: bool| {
                let vertices = (0..count).filter(|&vertex| is_inside[vertex] == side);
                vertices.max_by(|&a, &b| degrees[a].total_cmp(&degrees[b])).expect("a cut has two sides")
            };
            let visited = [busiest(true), busiest(false)];
            if weight + LEAST_SHORTFALL < degrees[visited[0]] + degrees[visited[1]] - 2.0 {
                rows.extend(self.row(reader, &is_inside, visited));
            }
        }
        rows
    }

    /// The edges across a cut number at least the degrees of a vertex on each side, less 2.
    fn row(&self, reader: &Reader, is_inside: &[bool], visited: [usize; 2]) -> Option<Row<Column>> {
        let mut sum = Affine::default();
        for &(a, b, drawn) in &self.graph.edges {
            if is_inside[a as usize] != is_inside[b as usize] {
                reader.add(&mut sum, 1, drawn)?;
            }
        }
        for &drawn in visited.iter().flat_map(|&vertex| &self.incident[vertex]) {
            reader.add(&mut sum, -1, drawn)?;
        }
        Some(Row { terms: sum.terms, low: -2 - sum.constant, high: i64::MAX })
    }
}

/// The cut of each phase that weighs less than 2, as its weight and the vertices on one side.
fn light_cuts(mut weights: Vec<Vec<f64>>) -> Vec<(f64, Vec<bool>)> {
    let count = weights.len();
    let mut merged_into: Vec<usize> = (0..count).collect();
    let mut left = merged_into.clone();
    let mut cuts = Vec::new();
    while left.len() > 1 {
        // Orders the vertices so that each is the one most tightly tied to those before it.
        let mut ties = vec![0.0f64; count];
        for next in 0..left.len() {
            let tightest = (next..left.len()).max_by(|&a, &b| ties[left[a]].total_cmp(&ties[left[b]]));
            left.swap(next, tightest.expect("a vertex is left"));
            for &later in &left[next + 1..] {
                ties[later] += weights[left[next]][later];
            }
        }
        let last = left.pop().expect("two vertices are left");
        let before = left[left.len() - 1];
        if ties[last] < 2.0 {
            cuts.push((ties[last], merged_into.iter().map(|&group| group == last).collect()));
        }
        for &other in &left {
            let weight = weights[last][other];
            weights[before][other] += weight;
            weights[other][before] += weight;
        }
        for group in merged_into.iter_mut().filter(|group| **group == last) {
            *group = before;
        }
    }
    cuts
}
