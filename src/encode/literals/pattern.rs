//! Runs with wildcards, round a ring or in any order, by a decision diagram that has a layer for each cell.
//!
//! A state of the reading is what is left of the pattern: its derivative (Brzozowski, 1964). States with the same
//! future are merged. Each node implies its cell, a parent and a child, so propagation finds all that one line can
//! tell. In any order, the diagram can double with each different length.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::encode::gates::{Gates, Guard};
use crate::model::{Pattern, Run};
use crate::sat::Lit;

const CLAUSES_A_NODE: usize = 3;

type Numbered<T> = IndexSet<T, FxBuildHasher>;

/// The lists of runs of which one must still come.
type Remainders = Vec<Vec<Run>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    /// The length of the run that is being read.
    run: u32,
    /// In a ring, once a gap has been read: the length before it, which is part of the last run.
    opening: Option<u32>,
    /// A position in `Reader::remainders`.
    left: usize,
}

struct Reader<'a> {
    pattern: &'a Pattern,
    /// Runs of this length or more are all alike.
    overlong: u32,
    remainders: Numbered<Remainders>,
}

impl Reader<'_> {
    const START: State = State { run: 0, opening: None, left: 0 };

    fn new(pattern: &Pattern) -> Reader<'_> {
        let runs = &pattern.runs;
        let mut whole = vec![runs.clone()];
        if pattern.reading.is_ring && pattern.reading.is_ordered {
            for (start, &run) in runs.iter().enumerate() {
                // A turn may begin among the runs that a `*` stands for, and then it ends among them.
                let end = start + usize::from(run == Run::Many);
                whole.push([&runs[start..], &runs[..end]].concat());
            }
        }
        let lengths = runs.iter().filter_map(|run| if let Run::Length(length) = run { Some(*length) } else { None });
        Reader { pattern, overlong: lengths.max().unwrap_or(0) + 1, remainders: Numbered::from_iter([whole]) }
    }

    /// What is left after a whole run, or after none if the length is 0.
    fn after_run(&mut self, left: usize, length: u32) -> usize {
        if length == 0 {
            return left;
        }
        let mut after = Remainders::new();
        for runs in &self.remainders[left] {
            if self.pattern.reading.is_ordered {
                take_first(runs, length, &mut after);
            } else {
                after.extend(take_any(runs, length));
            }
        }
        after.sort();
        after.dedup();
        self.remainders.insert_full(after).0
    }

    fn next(&mut self, state: State, filled: bool) -> State {
        if filled {
            State { run: self.overlong.min(state.run + 1), ..state }
        } else if self.pattern.reading.is_ring && state.opening.is_none() {
            State { run: 0, opening: Some(state.run), ..state }
        } else {
            State { run: 0, left: self.after_run(state.left, state.run), ..state }
        }
    }

    fn may_fit(&self, state: State, cells_left: usize) -> bool {
        let room = cells_left + (state.run + state.opening.unwrap_or(0)) as usize + 1;
        self.remainders[state.left].iter().any(|runs| runs.iter().map(|run| run.room()).sum::<usize>() <= room)
    }

    fn accepts(&mut self, state: State) -> bool {
        let left = self.after_run(state.left, state.run + state.opening.unwrap_or(0));
        self.remainders[left].iter().any(|runs| runs.iter().all(|&run| run == Run::Many))
    }
}

/// Adds what may be left of a list once a run is matched at its front.
fn take_first(runs: &[Run], length: u32, after: &mut Remainders) {
    for (at, &run) in runs.iter().enumerate() {
        if run != Run::Many {
            if run == Run::One || run == Run::Length(length) {
                after.push(runs[at + 1..].to_vec());
            }
            return;
        }
        after.push(runs[at..].to_vec());
    }
}

/// What is left of a list once a run is matched anywhere in it. The narrowest match is never worse than another.
fn take_any(runs: &[Run], length: u32) -> Option<Vec<Run>> {
    for wanted in [Run::Length(length), Run::One] {
        if let Some(at) = runs.iter().position(|&run| run == wanted) {
            return Some([&runs[..at], &runs[at + 1..]].concat());
        }
    }
    runs.contains(&Run::Many).then(|| runs.to_vec())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    /// Whether the cell that leads to it is filled.
    filled: bool,
    /// Where an empty cell and a filled one lead, in the next layer.
    children: [Option<usize>; 2],
}

/// The layers before any cell and after each. Every node lies on a path through all of them.
fn diagram(gates: &mut Gates, cells: &[Lit], pattern: &Pattern) -> Option<Vec<Numbered<Node>>> {
    let mut reader = Reader::new(pattern);
    let mut states = Numbered::from_iter([Reader::START]);
    let mut layers: Vec<Vec<Node>> = Vec::new();
    let mut size = 0;
    for (read, &cell) in cells.iter().enumerate() {
        size += states.len();
        if !gates.cnf.has_room_for(CLAUSES_A_NODE * size) || !gates.cnf.spend(states.len() * pattern.runs.len()) {
            return None;
        }
        let mut next_states = Numbered::default();
        let mut layer = Vec::new();
        for &state in &states {
            let children = [false, true].map(|filled| {
                let next = reader.next(state, filled);
                let is_open = gates.simplest(cell) != Lit::constant(!filled);
                (is_open && reader.may_fit(next, cells.len() - read - 1)).then(|| next_states.insert_full(next).0)
            });
            layer.push(Node { filled: state.run > 0, children });
        }
        layers.push(layer);
        states = next_states;
    }
    let mut ends = Numbered::default();
    let mut places = Vec::new();
    for state in states {
        let end = Node { filled: state.run > 0, children: [None; 2] };
        places.push(reader.accepts(state).then(|| ends.insert_full(end).0));
    }
    let reduced = reduce(layers, ends, places);
    (!reduced[0].is_empty()).then_some(reduced)
}

/// Drops the nodes that lead to no end, and merges those that are alike. `places` maps the last states to the ends.
fn reduce(layers: Vec<Vec<Node>>, ends: Numbered<Node>, mut places: Vec<Option<usize>>) -> Vec<Numbered<Node>> {
    let mut reduced = vec![ends];
    for layer in layers.into_iter().rev() {
        let mut kept = Numbered::default();
        let mut kept_places = Vec::new();
        for node in layer {
            let children = node.children.map(|child| places[child?]);
            kept_places.push((children != [None; 2]).then(|| kept.insert_full(Node { children, ..node }).0));
        }
        reduced.push(kept);
        places = kept_places;
    }
    reduced.reverse();
    reduced
}

pub(in crate::encode) fn require(gates: &mut Gates, cells: &[Lit], pattern: &Pattern, guard: &Guard) {
    let applies = gates.and(guard.conditions());
    let Some(layers) = diagram(gates, cells, pattern) else { return gates.add([!applies]) };
    let mut before = vec![applies];
    for (read, (&cell, [layer, next])) in cells.iter().zip(layers.array_windows()).enumerate() {
        let mut after = Vec::new();
        for node in 0..next.len() {
            let meaning = || format!("state {node} after {} cells", read + 1);
            after.push(if next.len() == 1 { applies } else { gates.fresh(meaning) });
        }
        let mut parents = vec![Vec::new(); next.len()];
        for (node, &lit) in layer.iter().zip(&before) {
            gates.add(node.children.into_iter().flatten().map(|child| after[child]).chain([!lit]));
            for child in node.children.into_iter().flatten() {
                parents[child].push(lit);
            }
        }
        for ((node, &lit), parents) in next.iter().zip(&after).zip(parents) {
            gates.add([!lit, cell.when(node.filled)]);
            gates.add(parents.into_iter().chain([!lit]));
        }
        for filled in [true, false] {
            let entered = next.iter().zip(&after).filter(|(node, _)| node.filled == filled);
            gates.add(entered.map(|(_, &lit)| lit).chain([!applies, !cell.when(filled)]));
        }
        before = after;
    }
}

pub(in crate::encode) fn hold(gates: &mut Gates, cells: &[Lit], pattern: &Pattern) -> Lit {
    let Some(layers) = diagram(gates, cells, pattern) else { return Lit::FALSE };
    let mut accepted = vec![Lit::TRUE; layers[cells.len()].len()];
    for (&cell, layer) in cells.iter().zip(&layers).rev() {
        let mut before = Vec::new();
        for node in layer {
            let [if_empty, if_filled] = node.children.map(|child| child.map_or(Lit::FALSE, |child| accepted[child]));
            before.push(gates.mux(cell, if_filled, if_empty));
        }
        accepted = before;
    }
    accepted[0]
}
