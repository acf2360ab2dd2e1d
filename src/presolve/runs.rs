//! The automaton that reads a line of cells with given runs, and narrowing by it.
//!
//! Runs of 2 and 1 are the pattern `. # # . # .`, with one state for each symbol. A `.` may repeat, and the first
//! and the last may be left out.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::domains::{Domains, Emptied};
use crate::model::VarId;

pub(crate) struct Automaton {
    /// Whether each state is entered by a filled cell.
    pub filled: Vec<bool>,
}

impl Automaton {
    pub fn new(lengths: &[u32]) -> Automaton {
        let run = |&length: &u32| std::iter::repeat_n(true, length as usize).chain([false]);
        Automaton { filled: std::iter::once(false).chain(lengths.iter().flat_map(run)).collect() }
    }

    /// The states, after 0 cells and after each further one, that lie on some path through the whole line.
    /// `allows(cell, filled)` says what each cell may be.
    pub fn live_states(&self, cells: usize, allows: impl Fn(usize, bool) -> bool) -> Vec<UBig> {
        let masks = [self.mask(false), self.mask(true)];
        let enterable = |cell: usize| {
            [false, true]
                .into_iter()
                .filter(|&filled| allows(cell, filled))
                .fold(UBig::ZERO, |all, f| all | &masks[usize::from(f)])
        };
        let mut live = vec![UBig::ONE];
        for cell in 0..cells {
            live.push((&live[cell] << 1 | &live[cell] & &masks[0]) & enterable(cell));
        }
        live[cells] &= UBig::from(3u8) << self.filled.len() >> 2;
        for cell in (0..cells).rev() {
            let leads_on = &live[cell + 1] >> 1 | &live[cell + 1] & &masks[0];
            live[cell] &= leads_on;
        }
        live
    }

    fn mask(&self, filled: bool) -> UBig {
        let mut mask = UBig::ZERO;
        (0..self.filled.len()).filter(|&state| self.filled[state] == filled).for_each(|state| mask.set_bit(state));
        mask
    }

    pub fn states(set: &UBig) -> impl Iterator<Item = usize> {
        (set.trailing_zeros().unwrap_or(0)..set.bit_len()).filter(|&state| set.bit(state))
    }
}

pub(super) fn narrow(cells: &[VarId], lengths: &[u32], domains: &mut Domains) -> Result<(), Emptied> {
    let automaton = Automaton::new(lengths);
    let live = automaton.live_states(cells.len(), |cell, filled| domains.contains(cells[cell], filled.into()));
    let masks = [automaton.mask(false), automaton.mask(true)];
    for (&cell, states) in cells.iter().zip(&live[1..]) {
        let can_be = |filled: usize| u64::from(!(states & &masks[filled]).is_zero()) << filled;
        domains.keep(cell, can_be(0) | can_be(1))?;
    }
    Ok(())
}
