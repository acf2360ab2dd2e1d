//! What a set of cells or edges must look like: connected, one loop, pieces of some sizes, runs, an exact cover.

use std::rc::Rc;

use dashu_int::IBig;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::arguments::{Arguments, Given};
use super::geometry::ORTHOGONAL;
use crate::error::{Error, Result};
use crate::graph::breadth_first;
use crate::ground::algebra::Algebra;
use crate::ground::meter::KEPT;
use crate::ground::site::Site;
use crate::ground::value::{Array, List, Term, Value};
use crate::limits::UNKNOWNS;
use crate::model::key::{Key, Point};
use crate::model::{Domain, Gloss, Graph, Node, NodeId, Reading, Region, Sizes};

/// Constants, each with the condition under which it is in the set.
type Members = IndexMap<Key, NodeId, FxBuildHasher>;

/// Reads a list that unknowns may filter, or an array of truths, as a set.
fn members(site: &mut Site, value: &Value) -> Result<Members> {
    let (list, guards) = match value {
        Value::Array(array) if array.axes.len() == 1 => {
            let truths = array.entries.values.iter().map(|entry| Ok(site.algebra.logic(entry)?.node));
            (array.axes[0].clone(), truths.collect::<Result<Vec<_>>>()?)
        }
        _ => {
            let list = site.algebra.items(value)?;
            list.defined.map_or(Ok(()), |defined| site.post(defined))?;
            (list.clone(), list.guarded().map(|(guard, _)| guard).collect())
        }
    };
    site.algebra.make_room(guards.len())?;
    let mut members = Members::with_capacity_and_hasher(guards.len(), FxBuildHasher);
    for (value, guard) in list.values.iter().zip(guards) {
        let Some(key) = value.key(&site.algebra.build) else {
            let error = Error::input("expected constants, such as cells, that unknowns choose among");
            return Err(error.help("write it like `c for c in cells if shaded[c]`"));
        };
        let present = members.entry(key).or_insert(guard);
        *present = site.algebra.build.any([*present, guard]);
    }
    Ok(members)
}

fn members_of(site: &mut Site, given: &Given) -> Result<Members> {
    members(site, &given.value).map_err(|error| error.at(given.span))
}

fn ends(link: &Key) -> Result<[Key; 2]> {
    match link {
        Key::Edge(a, b) => Ok([Key::Point(*a), Key::Point(*b)]),
        Key::List(pair) if pair.len() == 2 => Ok([pair[0].clone(), pair[1].clone()]),
        _ => Err(Error::input(format!(
            "expected an edge or a pair, but found {}",
            crate::source::excerpt(&link.to_string())
        ))),
    }
}

/// The edges between cells that share a side.
fn side_edges(vertices: &Members) -> Result<Vec<(u32, u32, NodeId)>> {
    let mut edges = Vec::new();
    for (at, key) in vertices.keys().enumerate() {
        let Key::Point(point) = key else {
            return Err(Error::input("only cells have neighbours of their own: give the links with `by:`"));
        };
        let next = [point.moved(0, 1), point.moved(1, 0)].map(|next| vertices.get_index_of(&Key::Point(next)));
        edges.extend(next.into_iter().flatten().map(|next| (at as u32, next as u32, NodeId::TRUE)));
    }
    Ok(edges)
}

/// An empty set is connected, so a condition on the statement becomes a condition on each vertex.
fn post_connected(site: &mut Site, vertices: Vec<NodeId>, edges: Vec<(u32, u32, NodeId)>) -> Result<()> {
    let guard = site.guard();
    let vertices = vertices.into_iter().map(|vertex| site.algebra.build.all([guard, vertex])).collect();
    let holds = site.algebra.build.add(Node::Connected(Box::new(Graph { vertices, edges })));
    site.post_always(holds, site.clue)
}

/// The edges that the option `by` gives, or else those between cells that share a side.
fn edges_among(site: &mut Site, vertices: &Members, arguments: &Arguments) -> Result<Vec<(u32, u32, NodeId)>> {
    let Some(given) = arguments.option("by") else { return side_edges(vertices) };
    let mut edges = Vec::new();
    for (link, joined) in members_of(site, given)? {
        let [a, b] = ends(&link).map_err(|error| error.at(given.span))?.map(|end| vertices.get_index_of(&end));
        edges.extend(a.zip(b).filter(|(a, b)| a != b).map(|(a, b)| (a as u32, b as u32, joined)));
    }
    Ok(edges)
}

pub(super) fn connected(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let vertices = members_of(site, &arguments[0])?;
    let edges = edges_among(site, &vertices, arguments)?;
    post_connected(site, vertices.into_values().collect(), edges)?;
    Ok(Value::None)
}

/// Each size is made of helpers, which the constraint leaves no choice.
pub(super) fn sizes(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let members = members_of(site, &arguments[0])?;
    let edges = edges_among(site, &members, arguments)?;
    let mut counted = vec![NodeId::TRUE; members.len()];
    if let Some(given) = arguments.option("of") {
        let wanted = members_of(site, given)?;
        counted = members.keys().map(|key| wanted.get(key).copied().unwrap_or(NodeId::FALSE)).collect();
    }
    let possible = counted.iter().filter(|&&is_counted| is_counted != NodeId::FALSE).count() as i64;
    let most = match arguments.option("most") {
        Some(given) if given.whole()? < 0 => return Err(Error::input("a size cannot be negative").at(given.span)),
        Some(given) => given.whole()?.min(possible),
        None => possible,
    };

    let guard = site.guard();
    let limit = site.algebra.build.constant(most);
    let mut sizes = Sizes { graph: Graph { vertices: Vec::new(), edges }, counted, sizes: Vec::new() };
    let mut entries = Vec::new();
    let mut conditions = Vec::new();
    for &present in members.values() {
        let (split, size) = site.algebra.build.split(most);
        UNKNOWNS.check(site.algebra.build.var_count())?;
        site.algebra.step(KEPT * (1 + split.tail.len()))?;
        sizes.graph.vertices.push(site.algebra.build.all([guard, present]));
        sizes.sizes.push(split);
        entries.push(Value::Number(Term::whole(size, false)));
        if most < possible {
            conditions.push(site.algebra.build.at_most(size, limit));
        }
    }
    conditions.push(site.algebra.build.add(Node::Sizes(Box::new(sizes))));
    conditions.retain(|&holds| holds != NodeId::TRUE);
    // The sizes mean nothing without their definition, so it is a standing rule and no clue.
    for holds in conditions {
        site.glossed(Gloss::Sizes, |site| site.post_always(holds, None))?;
    }
    let axes = vec![indices(site, &arguments[0])?];
    debug_assert_eq!(axes[0].values.len(), entries.len(), "one size an item");
    Ok(Value::Array(Rc::new(Array { name: "sizes".into(), axes, entries: Rc::new(List::of(entries)) })))
}

/// All that may be in a set, each once, in the order of its `members`.
fn indices(site: &mut Site, set: &Given) -> Result<Rc<List>> {
    let list = match &set.value {
        Value::Array(array) if array.axes.len() == 1 => array.axes[0].clone(),
        _ => set.items(site.algebra)?,
    };
    let mut seen = FxHashSet::default();
    let different = list.values.iter().filter(|value| seen.insert(value.key(&site.algebra.build)));
    Ok(Rc::new(List { extent: list.extent, ..List::of(different.cloned().collect()) }))
}

pub(super) fn single_loop(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let mut incident: IndexMap<Key, Vec<NodeId>, FxBuildHasher> = IndexMap::default();
    let mut edges = Vec::new();
    for (link, drawn) in members_of(site, &arguments[0])? {
        let [a, b] = ends(&link).map_err(|error| error.at(arguments[0].span))?.map(|end| {
            let entry = incident.entry(end);
            let at = entry.index() as u32;
            entry.or_default().push(drawn);
            at
        });
        edges.push((a, b, drawn));
    }
    let some = site.algebra.build.any(edges.iter().map(|&(_, _, drawn)| drawn));
    site.post(some)?;
    for (vertex, at_vertex) in &incident {
        let degree = site.algebra.build.total(at_vertex.iter().copied());
        let passes_or_not = site.algebra.build.member(degree, vec![0, 2]);
        site.glossed(gloss_at(vertex, Gloss::Passing), |site| site.post(passes_or_not))?;
    }
    edges.retain(|(a, b, _)| a != b);
    let vertices = incident.into_values().map(|at_vertex| site.algebra.build.any(at_vertex)).collect();
    site.glossed(Gloss::OneLoop, |site| post_connected(site, vertices, edges))?;
    Ok(Value::None)
}

fn gloss_at(item: &Key, gloss: fn(Point) -> Gloss) -> Gloss {
    if let Key::Point(point) = item { gloss(*point) } else { Gloss::None }
}

pub(super) fn partition(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let whole = members_of(site, &arguments[0])?;
    let pieces = arguments[1].items(site.algebra)?;
    let mut balance: IndexMap<Key, Vec<(IBig, NodeId)>, FxBuildHasher> =
        whole.into_iter().map(|(key, present)| (key, vec![(IBig::NEG_ONE, present)])).collect();
    for (used, piece) in pieces.guarded() {
        for (key, present) in members(site, piece).map_err(|error| error.at(arguments[1].span))? {
            balance.entry(key).or_default().push((IBig::ONE, site.algebra.build.all([used, present])));
        }
    }
    for (item, terms) in balance {
        let surplus = site.algebra.build.sum(terms);
        let once = site.algebra.build.equal(surplus, NodeId::ZERO);
        site.glossed(gloss_at(&item, Gloss::Covering), |site| site.post(once))?;
    }
    Ok(Value::None)
}

pub(super) fn runs(algebra: &mut Algebra, arguments: &Arguments) -> Result<Value> {
    let list = arguments.flattened(algebra)?;
    if !list.is_fixed() {
        return Err(Error::input("`runs` takes a list whose length does not depend on an unknown"));
    }
    let cells = list.values.iter().map(|value| Ok(algebra.logic(value)?.node)).collect::<Result<_>>()?;
    let reading = Reading { is_ring: arguments.switch("ring", false)?, is_ordered: arguments.switch("ordered", true)? };
    Ok(Value::Runs(cells, reading))
}

/// One helper for each cell within reach says that it is in the region. The constraint leaves the helpers no choice.
pub(super) fn region(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let start = arguments[0].point()?;
    let among = arguments[1].items(site.algebra)?;
    let Some(lookup) = among.lookup(&site.algebra.build).filter(|lookup| lookup.different == among.values.len()) else {
        return Err(Error::input("expected a list of different cells").at(arguments[1].span));
    };
    let most = arguments.option("most").map_or(Ok(i64::MAX), Given::whole)?.min(among.values.len() as i64);
    let radius = most.max(1) as usize - 1;
    // The cells one step past the radius are wanted too, since none of them may be joined to the region.
    let mut seen = FxHashSet::default();
    let reached = breadth_first(
        [start],
        |point| lookup.position_of_point(point).is_some() && seen.insert(point),
        |point, steps| {
            ORTHOGONAL.into_iter().filter(move |_| steps <= radius).map(move |way| point.moved(way.0, way.1))
        },
    );
    if reached.is_empty() {
        return site.algebra.keep_list(List::default());
    }
    site.algebra.step(KEPT * reached.len())?;
    if among.is_fixed() && among.defined.is_none() && arguments.option("most").is_none() {
        return site.algebra.keep_list(List::of(reached.into_iter().map(|(point, _)| Value::point(point)).collect()));
    }

    let guard = site.guard();
    let mut present = Members::default();
    let mut inside = Vec::new();
    let mut list = List { defined: among.defined, ..List::default() };
    for (point, steps) in reached {
        let position = lookup.position_of_point(point).expect("only listed cells are reached");
        let is_present = site.algebra.build.all([guard, among.guard(position)]);
        let is_inside = match steps {
            0 => is_present,
            _ if steps <= radius => site.algebra.build.var(Domain::Range(0, 1), true),
            _ => NodeId::FALSE,
        };
        present.insert(Key::Point(point), is_present);
        inside.push(is_inside);
        if steps <= radius {
            list.push(Some(is_inside), Value::point(point));
        }
    }
    UNKNOWNS.check(site.algebra.build.var_count())?;

    // The limit on its size shapes both constraints. One that comes from a grid is a standing rule.
    let is_from_grid = arguments.option("most").is_some_and(|most| most.entry.is_some());
    let clue = site.clue.filter(|_| !is_from_grid);
    let size = site.algebra.build.total(inside.iter().copied());
    let edges = side_edges(&present)?.into_iter().map(|(a, b, _)| (a, b)).collect();
    let region = Region { present: present.into_values().collect(), inside, edges, radius: radius as u32 };
    let is_region = site.algebra.build.add(Node::Region(Box::new(region)));
    site.glossed(Gloss::Region(start), |site| site.post_always(is_region, clue))?;
    let limit = site.algebra.build.constant(most);
    let is_small = site.algebra.build.at_most(size, limit);
    let is_small_if_wanted = site.algebra.build.implies(guard, is_small);
    site.glossed(Gloss::Region(start), |site| site.post_always(is_small_if_wanted, clue))?;
    site.algebra.keep_list(list)
}
