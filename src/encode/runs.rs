//! Runs of filled cells, by an automaton with a literal for each state after each cell.
//!
//! Only states that lie on a path through what is known of the line get one. Each state implies its cell, a
//! predecessor and a successor, so propagation finds all that one line can tell.

use super::Encoder;
use crate::presolve::runs::Automaton;
use crate::sat::Lit;

/// The states after some number of cells, in ascending order, each with its literal.
struct Layer(Vec<(usize, Lit)>);

impl Layer {
    fn get(&self, state: usize) -> Lit {
        self.0.binary_search_by_key(&state, |&(state, _)| state).map_or(Lit::FALSE, |at| self.0[at].1)
    }

    /// Where a state can be reached from: the state before it or, for a gap, itself.
    fn sources(&self, state: usize, automaton: &Automaton) -> [Lit; 2] {
        [state.checked_sub(1), Some(state).filter(|_| !automaton.filled[state])]
            .map(|from| from.map_or(Lit::FALSE, |from| self.get(from)))
    }
}

impl Encoder<'_> {
    fn live_states(&mut self, automaton: &Automaton, cells: &[Lit]) -> Vec<Vec<usize>> {
        let slack = (cells.len() + 3).saturating_sub(automaton.filled.len());
        if !self.encoding.cnf.expect(automaton.filled.len() * slack) {
            return vec![Vec::new(); cells.len() + 1];
        }
        let live =
            automaton.live_states(cells.len(), |cell, filled| self.simplest(cells[cell]) != Lit::constant(!filled));
        live.iter().map(|set| Automaton::states(set).collect()).collect()
    }

    pub(super) fn require_runs(&mut self, cells: &[Lit], lengths: &[u32], unless: &[Lit]) {
        let (automaton, applies) = (Automaton::new(lengths), !self.or(unless.iter().copied()));
        let mut layers: Vec<Layer> = Vec::new();
        for states in self.live_states(&automaton, cells) {
            let is_sole = states.len() == 1;
            layers.push(Layer(
                states.into_iter().map(|state| (state, if is_sole { applies } else { self.fresh() })).collect(),
            ));
        }
        if layers[0].0.is_empty() {
            return self.add([!applies]);
        }
        for (&cell, pair) in cells.iter().zip(layers.windows(2)) {
            let (before, after) = (&pair[0], &pair[1]);
            for &(state, lit) in &after.0 {
                self.add([!lit, cell.when(automaton.filled[state])]);
                self.add(before.sources(state, &automaton).into_iter().chain([!lit]));
            }
            for &(state, lit) in &before.0 {
                self.add([
                    !lit,
                    after.get(state + 1),
                    if automaton.filled[state] { Lit::FALSE } else { after.get(state) },
                ]);
            }
            for filled in [true, false] {
                let states =
                    after.0.iter().filter(|&&(state, _)| automaton.filled[state] == filled).map(|&(_, lit)| lit);
                self.add(states.chain([!applies, !cell.when(filled)]));
            }
        }
    }

    pub(super) fn has_runs(&mut self, cells: &[Lit], lengths: &[u32]) -> Lit {
        let automaton = Automaton::new(lengths);
        let mut layer = Layer(vec![(0, Lit::TRUE)]);
        let live = self.live_states(&automaton, cells);
        for (&cell, states) in cells.iter().zip(&live[1..]) {
            let enter = |&state: &usize| {
                let reached = self.or(layer.sources(state, &automaton));
                (state, self.and([reached, cell.when(automaton.filled[state])]))
            };
            layer = Layer(states.iter().map(enter).collect());
        }
        self.or(layer.0.into_iter().map(|(_, lit)| lit))
    }
}
