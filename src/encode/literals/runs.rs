//! Runs of filled cells, by an automaton with a literal for each state after each cell.
//!
//! Only states that lie on a path through what is known of the line get one. Each state implies its cell, a
//! predecessor and a successor, so propagation finds all that one line can tell.

use crate::encode::gates::{Gates, Guard};
use crate::plan::Automaton;
use crate::sat::Lit;

/// The states after some number of cells, in ascending order, each with its literal.
struct Layer(Vec<(usize, Lit)>);

impl Layer {
    fn get(&self, state: usize) -> Lit {
        self.0.binary_search_by_key(&state, |&(state, _)| state).map_or(Lit::FALSE, |at| self.0[at].1)
    }

    /// The state itself, if it is a gap, which may repeat.
    fn repeated(&self, state: usize, automaton: &Automaton) -> Lit {
        if automaton.filled[state] { Lit::FALSE } else { self.get(state) }
    }

    /// Where a state can be reached from.
    fn sources(&self, state: usize, automaton: &Automaton) -> [Lit; 2] {
        let previous = if state == 0 { Lit::FALSE } else { self.get(state - 1) };
        [previous, self.repeated(state, automaton)]
    }
}

fn live_states(gates: &mut Gates, automaton: &Automaton, cells: &[Lit]) -> Vec<Vec<usize>> {
    let slack = (cells.len() + 3).saturating_sub(automaton.filled.len());
    if !gates.cnf.has_room_for(automaton.filled.len() * slack) {
        return vec![Vec::new(); cells.len() + 1];
    }
    let live = automaton.live_states(cells.len(), |cell, filled| gates.simplest(cells[cell]) != Lit::constant(!filled));
    live.iter().map(|set| Automaton::states(set).collect()).collect()
}

pub(in crate::encode) fn require(gates: &mut Gates, cells: &[Lit], lengths: &[u32], guard: &Guard) {
    let automaton = Automaton::new(lengths);
    let applies = gates.and(guard.conditions());
    let mut layers: Vec<Layer> = Vec::new();
    for (read, states) in live_states(gates, &automaton, cells).into_iter().enumerate() {
        let is_sole = states.len() == 1;
        let mut lit =
            |state| if is_sole { applies } else { gates.fresh(|| format!("state {state} after {read} cells")) };
        layers.push(Layer(states.into_iter().map(|state| (state, lit(state))).collect()));
    }
    if layers[0].0.is_empty() {
        return gates.add([!applies]);
    }
    for (&cell, [before, after]) in cells.iter().zip(layers.array_windows()) {
        for &(state, lit) in &after.0 {
            gates.add([!lit, cell.when(automaton.filled[state])]);
            gates.add(before.sources(state, &automaton).into_iter().chain([!lit]));
        }
        for &(state, lit) in &before.0 {
            gates.add([!lit, after.get(state + 1), after.repeated(state, &automaton)]);
        }
        for filled in [true, false] {
            let states = after.0.iter().filter(|&&(state, _)| automaton.filled[state] == filled);
            gates.add(states.map(|&(_, lit)| lit).chain([!applies, !cell.when(filled)]));
        }
    }
}

pub(in crate::encode) fn hold(gates: &mut Gates, cells: &[Lit], lengths: &[u32]) -> Lit {
    let automaton = Automaton::new(lengths);
    let live = live_states(gates, &automaton, cells);
    let mut layer = Layer(vec![(0, Lit::TRUE)]);
    for (&cell, states) in cells.iter().zip(&live[1..]) {
        let mut next = Vec::new();
        for &state in states {
            let reached = gates.or(layer.sources(state, &automaton));
            next.push((state, gates.and([reached, cell.when(automaton.filled[state])])));
        }
        layer = Layer(next);
    }
    gates.or(layer.0.into_iter().map(|(_, lit)| lit))
}
