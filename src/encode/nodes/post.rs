//! A condition that is required becomes clauses directly, under a guard, and needs no literal of its own.

use dashu_int::IBig;

use super::translator::Translator;
use super::{sizes, walk};
use crate::encode::gates::Guard;
use crate::encode::literals::region::Region;
use crate::encode::literals::{cardinality, connected, pattern, runs};
use crate::encode::sums::pairs::Partners;
use crate::encode::variables::{distinct, presence, sums};
use crate::limits::deeper;
use crate::model::bounds::Bounds;
use crate::model::{self, Graph, Model, Node, NodeId, VarId, number};
use crate::sat::Lit;

/// Requires a condition to have a truth wherever a guard holds.
pub(in crate::encode) fn post(nodes: &mut Translator, id: NodeId, truth: bool, guard: &Guard) {
    let mut open = Guard::default();
    for condition in guard.conditions() {
        match nodes.gates().simplest(condition) {
            Lit::FALSE => return,
            condition => open.push(condition),
        }
    }
    let is_long = open.conditions().len() > nodes.gates().tuning.longest_guard;
    let wants_literal = nodes.lits.contains_key(&id) || (is_long && !matches!(nodes.model.node(id), Node::Not(_)));
    if wants_literal || !deeper(|| post_directly(nodes, id, truth, &open)) {
        let lit = nodes.lit(id);
        nodes.gates().add_if(&open, [lit.when(truth)]);
    }
}

/// Returns false if the condition is better given a literal.
fn post_directly(nodes: &mut Translator, id: NodeId, truth: bool, guard: &Guard) -> bool {
    let model = nodes.model;
    if nodes.compared_words(model.node(id)).is_some() {
        return false;
    }
    match (model.node(id), truth) {
        (Node::Not(inner), _) => post(nodes, *inner, !truth, guard),
        (Node::And(items), true) | (Node::Or(items), false) if nodes.opened.insert((id, truth)) => {
            for &item in items {
                post(nodes, item, truth, guard);
            }
        }
        (Node::Or(items), true) | (Node::And(items), false) => post_any(nodes, items, truth, guard.clone()),
        (Node::Xor(a, b), _) => {
            let a = nodes.lit(*a);
            let b = nodes.lit(*b).when(truth);
            nodes.gates().add_if(guard, [a, b]);
            nodes.gates().add_if(guard, [!a, !b]);
        }
        (Node::Eq(sum, value), true) => return post_within(nodes, *sum, &Bounds::exactly(value.clone()), guard),
        (Node::Eq(sum, value), false) => {
            let sum = nodes.expression(*sum);
            let Some(partners) = Partners::of(nodes.ints(), &sum, value) else { return false };
            partners.forbid(nodes.gates(), guard);
        }
        (Node::Le(sum, most), _) => {
            let Bounds { low, high } = nodes.node_bounds(*sum);
            if *most < low || high <= *most || matches!(model.node(*sum), Node::Max(_) | Node::Min(_)) {
                return false;
            }
            let wanted = if truth { Bounds::new(low, most.clone()) } else { Bounds::new(most + IBig::ONE, high) };
            return post_within(nodes, *sum, &wanted, guard);
        }
        (Node::In(sum, set), _) => return post_short_count(nodes, *sum, set, truth, guard),
        (Node::Distinct(items), true) => {
            let Some(cases) = nodes.cases_of_all(items) else { return false };
            distinct::each_value_once(nodes.gates(), cases, items.len(), guard);
        }
        (Node::Runs(cells, lengths), true) => {
            let cells = nodes.lits_of(cells);
            runs::require(nodes.gates(), &cells, lengths, guard);
        }
        (Node::Matches(cells, wanted), true) => {
            let cells = nodes.lits_of(cells);
            pattern::require(nodes.gates(), &cells, wanted, guard);
        }
        (Node::Walk(wanted), true) => walk::require(nodes, wanted, guard),
        (Node::Connected(graph), _) => post_connected(nodes, graph),
        (Node::Sizes(sizes), _) => sizes::post(nodes, sizes),
        (Node::Region(region), _) => post_region(nodes, region),
        _ => return false,
    }
    true
}

fn post_within(nodes: &mut Translator, id: NodeId, wanted: &Bounds, guard: &Guard) -> bool {
    let is_repeated = !guard.is_always() && !nodes.compared.insert(id);
    let sum = nodes.expression(id);
    if sum.terms.len() <= 1 || (is_repeated && sum.terms.len() > nodes.gates().tuning.longest_repeated_sum) {
        return false;
    }
    sums::require_within(&mut nodes.vars, sum, wanted, guard);
    true
}

fn post_short_count(nodes: &mut Translator, sum: NodeId, set: &[i64], truth: bool, guard: &Guard) -> bool {
    let Some((lits, least)) = nodes.expression(sum).as_count() else { return false };
    if lits.len() > nodes.gates().tuning.most_spelled_out {
        return false;
    }
    let is_member = |count: usize| number::small(&(&least + count)).is_some_and(|total| set.contains(&total));
    cardinality::spell_out(nodes.gates(), &lits, |count| is_member(count) == truth, guard);
    true
}

/// Requires some item to have a truth. The most involved item is posted for where all the others fail.
fn post_any(nodes: &mut Translator, items: &[NodeId], truth: bool, mut guard: Guard) {
    if items.iter().all(|&item| nodes.model.var_of(item).is_some()) {
        let clause: Vec<Lit> = items.iter().map(|&item| nodes.lit(item).when(truth)).collect();
        return nodes.gates().add_if(&guard, clause);
    }
    let mut items = items.to_vec();
    if truth && let Some(present) = take_places(nodes, &mut items) {
        guard.push(!present);
    }
    let without_literal = items.iter().copied().filter(|item| !nodes.lits.contains_key(item));
    let involved = without_literal.max_by_key(|&item| involvement(nodes.model, item));
    for item in items.into_iter().filter(|&item| Some(item) != involved) {
        guard.push(!implying(nodes, item, truth));
    }
    match involved {
        Some(item) => post(nodes, item, truth, &guard),
        None => nodes.gates().add_if(&guard, []),
    }
}

/// A literal that can hold just where a condition has a truth. A comparison of wide numbers is written one way only,
/// which halves its clauses.
fn implying(nodes: &mut Translator, id: NodeId, truth: bool) -> Lit {
    let is_wide = |nodes: &mut Translator, sum: NodeId| {
        let spread = nodes.node_bounds(sum).spread();
        matches!(nodes.model.node(sum), Node::Sum(terms, _) if terms.len() == 2)
            && spread > nodes.gates().tuning.most_listed.into()
    };
    match *nodes.model.node(id) {
        Node::Not(inner) => implying(nodes, inner, !truth),
        Node::Le(sum, _) if !nodes.lits.contains_key(&id) && is_wide(nodes, sum) => {
            let chosen = nodes.gates().fresh(|| "this side of an `or` is chosen".into());
            post(nodes, id, truth, &Guard::of(chosen));
            chosen
        }
        _ => nodes.lit(id).when(truth),
    }
}

/// If the items that give a cell of a house a digit all give the same one, takes them out, and says whether one holds.
fn take_places(nodes: &mut Translator, items: &mut Vec<NodeId>) -> Option<Lit> {
    const MOST_VALUES: u64 = 64;
    let place = |&item: &NodeId| match nodes.model.node(item) {
        Node::Eq(..) => nodes.model.given(item).filter(|&(var, _)| !nodes.vars.houses.of(var).is_empty()),
        _ => None,
    };
    let places: Vec<(VarId, i64)> = items.iter().filter_map(place).collect();
    let [(_, digit), _, ..] = places[..] else { return None };
    if places.iter().any(|&(var, own)| own != digit || nodes.vars.domains.size(var) > MOST_VALUES) {
        return None;
    }
    items.retain(|item| place(item).is_none());
    let cells: Vec<VarId> = places.into_iter().map(|(var, _)| var).collect();
    Some(presence::among(&mut nodes.vars, &cells, digit))
}

/// Roughly how much is saved by giving a condition no literal.
fn involvement(model: &Model, id: NodeId) -> usize {
    match model.node(id) {
        Node::Not(inner) => involvement(model, *inner),
        Node::Eq(sum, _) | Node::Le(sum, _) | Node::In(sum, _) => match model.node(*sum) {
            Node::Sum(terms, _) => 2 * terms.len(),
            _ => 0,
        },
        Node::Distinct(items) | Node::Runs(items, _) | Node::Matches(items, _) => 2 * items.len(),
        Node::Walk(walk) => 2 * walk.items.len(),
        Node::And(_) | Node::Or(_) | Node::Xor(..) => 1,
        _ => 0,
    }
}

fn post_connected(nodes: &mut Translator, graph: &Graph) {
    let network = nodes.network(graph);
    connected::require(nodes.gates(), network);
}

fn post_region(nodes: &mut Translator, region: &model::Region) {
    let region = Region {
        present: nodes.lits_of(&region.present),
        inside: nodes.lits_of(&region.inside),
        edges: region.edges.clone(),
        radius: region.radius as usize,
    };
    region.require_closed(nodes.gates());
    nodes.regions.push(region);
}
