//! What connectivity forces, by Tarjan's search for cut vertices and bridges.
//!
//! `forced` only names literals. The reason for one is what `violation` finds once it is supposed false.

use super::view::View;
use crate::analyse::sorted::sorted;
use crate::sat::Lit;
use crate::sat::network::Network;

/// The connected components of some of a network's vertices and edges.
pub(super) struct Components {
    /// The vertices, component by component, each after one that it is joined to.
    order: Vec<usize>,
    starts: Vec<usize>,
    /// For each vertex, its component.
    pub of: Vec<Option<usize>>,
    /// For each vertex, the edge by which it was reached.
    pub entry: Vec<Lit>,
}

impl Components {
    /// `counts` says which vertices and edges to take.
    pub fn new(network: &Network, counts: impl Fn(Lit) -> bool) -> Components {
        let size = network.vertices.len();
        let mut all = Components {
            order: Vec::with_capacity(size),
            starts: vec![0],
            of: vec![None; size],
            entry: vec![Lit::TRUE; size],
        };
        for start in 0..size {
            if all.of[start].is_some() || !counts(network.vertices[start]) {
                continue;
            }
            let component = Some(all.len());
            let mut opened = all.order.len();
            all.of[start] = component;
            all.order.push(start);
            while let Some(&vertex) = all.order.get(opened) {
                opened += 1;
                for &(next, edge) in &network.neighbours[vertex] {
                    if all.of[next].is_none() && counts(edge) && counts(network.vertices[next]) {
                        all.of[next] = component;
                        all.entry[next] = edge;
                        all.order.push(next);
                    }
                }
            }
            all.starts.push(opened);
        }
        all
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, component: usize) -> &[usize] {
        &self.order[self.starts[component]..self.starts[component + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[usize]> {
        (0..self.len()).map(|component| self.get(component))
    }

    /// For a component of all that may hold, the true literals that wall it in.
    pub fn walls(&self, network: &Network, view: View, component: &[usize]) -> Vec<Lit> {
        let links = component.iter().flat_map(|&vertex| &network.neighbours[vertex]);
        let leaving = links.filter(|&&(next, _)| self.of[next] != self.of[component[0]]);
        let wall = |&(next, edge): &(usize, Lit)| if view.may_hold(edge) { !network.vertices[next] } else { !edge };
        sorted(leaving.map(wall))
    }
}

/// The true vertex that has been so for longest, of those that a test lets in.
fn oldest(network: &Network, view: View, is_wanted: impl Fn(usize) -> bool) -> Option<Lit> {
    let wanted = network.vertices.iter().enumerate().filter(|&(vertex, &lit)| view.holds(lit) && is_wanted(vertex));
    wanted.map(|(_, &lit)| lit).min_by_key(|lit| view.places[lit.code()])
}

/// True literals that together leave the network in several parts.
pub(super) fn violation(network: &Network, is_loop: bool, view: View) -> Option<Vec<Lit>> {
    if is_loop && let Some(lits) = small_loop(network, view) {
        return Some(lits);
    }
    let parts = Components::new(network, |lit| view.may_hold(lit));
    let is_present = |part: &&[usize]| part.iter().any(|&vertex| view.holds(network.vertices[vertex]));
    let walled = parts.iter().filter(is_present).map(|part| (parts.of[part[0]], parts.walls(network, view, part)));
    let (part, mut lits) = walled.min_by_key(|(_, walls)| walls.len())?;
    lits.push(oldest(network, view, |vertex| parts.of[vertex] == part)?);
    lits.push(oldest(network, view, |vertex| parts.of[vertex] != part)?);
    Some(lits)
}

/// No vertex of a loop has three edges, so a cycle is cut off from every other vertex.
fn small_loop(network: &Network, view: View) -> Option<Vec<Lit>> {
    let lines = Components::new(network, |lit| view.holds(lit));
    for line in lines.iter() {
        let own = lines.of[line[0]];
        let links = line.iter().flat_map(|&vertex| &network.neighbours[vertex]);
        let drawn = links.filter(|&&(next, edge)| view.holds(edge) && lines.of[next] == own);
        let mut lits: Vec<Lit> = drawn.map(|&(_, edge)| edge).collect();
        if lits.len() >= 2 * line.len() {
            lits.push(oldest(network, view, |vertex| lines.of[vertex] != own)?);
            return Some(sorted(lits));
        }
    }
    None
}

/// A vertex on the path of the depth-first search.
struct Visit {
    vertex: usize,
    entry: Lit,
    /// How many of its neighbours have been looked at.
    seen: usize,
    /// Whether the edge back to its parent has been passed over.
    has_passed_entry: bool,
    /// The earliest vertex that its subtree has an edge to.
    low: u32,
    has_true_vertex: bool,
}

/// Adds open literals that must hold. Returns false if there is a violation already.
pub(super) fn forced(network: &Network, is_loop: bool, view: View, lits: &mut Vec<Lit>) -> bool {
    let Some(root) = network.vertices.iter().position(|&vertex| view.holds(vertex)) else { return true };
    if is_loop && !keep_open(network, view, lits) {
        return false;
    }
    let is_reached = search_from(root, network, view, lits);
    for (&vertex, _) in network.vertices.iter().zip(is_reached).filter(|&(_, number)| number == 0) {
        if view.holds(vertex) {
            return false;
        } else if view.may_hold(vertex) {
            lits.push(!vertex);
        }
    }
    true
}

/// Forbids each edge that would close a line while there is another.
fn keep_open(network: &Network, view: View, lits: &mut Vec<Lit>) -> bool {
    let lines = Components::new(network, |lit| view.holds(lit));
    if lines.len() < 2 {
        return true;
    }
    for line in lines.iter() {
        let mut ends_of_edges = 0;
        for &vertex in line {
            for &(next, edge) in
                network.neighbours[vertex].iter().filter(|&&(next, _)| lines.of[next] == lines.of[vertex])
            {
                ends_of_edges += usize::from(view.holds(edge));
                if vertex < next && view.is_open(edge) {
                    lits.push(!edge);
                }
            }
        }
        if ends_of_edges >= 2 * line.len() {
            return false;
        }
    }
    true
}

/// Adds the cut vertices and the bridges that lie between the root and another true vertex. Returns for each vertex
/// its number in the search, which is 0 if it was not reached.
fn search_from(root: usize, network: &Network, view: View, lits: &mut Vec<Lit>) -> Vec<u32> {
    let mut numbers = vec![0; network.vertices.len()];
    let mut count = 1;
    numbers[root] = count;
    let visit = |vertex: usize, entry, low| {
        let has_true_vertex = view.holds(network.vertices[vertex]);
        Visit { vertex, entry, seen: 0, has_passed_entry: false, low, has_true_vertex }
    };
    let mut path = vec![visit(root, Lit::TRUE, count)];
    loop {
        let parent = path.len().checked_sub(2).map(|at| path[at].vertex);
        let top = path.last_mut().expect("the root stays on the path");
        if let Some(&(next, edge)) = network.neighbours[top.vertex].get(top.seen) {
            top.seen += 1;
            if !view.may_hold(edge) || !view.may_hold(network.vertices[next]) {
                continue;
            } else if numbers[next] == 0 {
                count += 1;
                numbers[next] = count;
                path.push(visit(next, edge, count));
            } else if Some(next) == parent && edge == top.entry && !top.has_passed_entry {
                top.has_passed_entry = true;
            } else {
                top.low = top.low.min(numbers[next]);
            }
            continue;
        }
        let done = path.pop().expect("the root stays on the path");
        let Some(above) = path.last_mut() else { return numbers };
        above.low = above.low.min(done.low);
        above.has_true_vertex |= done.has_true_vertex;
        if done.has_true_vertex && done.low >= numbers[above.vertex] {
            let bridge = (done.low > numbers[above.vertex]).then_some(done.entry);
            lits.extend(bridge.into_iter().chain([network.vertices[above.vertex]]).filter(|&lit| view.is_open(lit)));
        }
    }
}
