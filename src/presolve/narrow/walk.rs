//! Narrowing by an automaton: a variable keeps the values that some move reads on a walk through the whole line.

use crate::plan::{Domains, Emptied, Line, reached_states};

/// Adds the number of states that it visits to `visited`.
pub(super) fn narrow(line: &Line, domains: &mut Domains, visited: &mut usize) -> Result<(), Emptied> {
    let walk = &line.walk;
    let letters = walk.moves.letters;
    // For each item and letter, the bits of the variable's values that give it.
    let mut giving = vec![0u64; line.items.len() * letters];
    for (at, item) in line.items.iter().enumerate() {
        for &(value, letter) in &item.letters {
            giving[at * letters + letter as usize] |= match item.var {
                Some(var) if domains.contains(var, value) => 1 << (value - domains.offset(var)),
                Some(_) => 0,
                None => 1,
            };
        }
    }
    let reached = reached_states(walk, |item, letter| giving[item * letters + letter as usize] != 0);
    *visited += reached.iter().map(Vec::len).sum::<usize>();

    let mut leads_on = vec![false; walk.moves.states()];
    for &state in &walk.accepting {
        leads_on[state as usize] = true;
    }
    let mut found = Vec::new();
    for (at, item) in line.items.iter().enumerate().rev() {
        let giving = &giving[at * letters..][..letters];
        let mut supported = 0;
        for &state in &reached[at] {
            let mut values = 0;
            for step in walk.moves.leaving(state) {
                values |= if leads_on[step.to as usize] { giving[step.letter as usize] } else { 0 };
            }
            supported |= values;
            found.push(values != 0);
        }
        for (&state, is_live) in reached[at].iter().zip(found.drain(..)) {
            leads_on[state as usize] = is_live;
        }
        match item.var {
            Some(var) => domains.keep(var, supported)?,
            None if supported == 0 => return Err(Emptied),
            None => {}
        }
    }
    Ok(())
}
