//! The automaton that reads a line of cells with given runs.
//!
//! Runs of 2 and 1 are the pattern `. # # . # .`, with one state for each symbol. A `.` may repeat, and the first
//! and the last may be left out. A set of states is a number with one bit for each.

use dashu_base::BitTest;
use dashu_int::UBig;

pub(crate) struct Automaton {
    /// Whether each state is entered by a filled cell.
    pub filled: Vec<bool>,
    gap_states: UBig,
    filled_states: UBig,
}

impl Automaton {
    pub fn new(lengths: &[u32]) -> Automaton {
        let mut filled = vec![false];
        for &length in lengths {
            filled.extend(std::iter::repeat_n(true, length as usize));
            filled.push(false);
        }
        let mut gap_states = UBig::ZERO;
        let mut filled_states = UBig::ZERO;
        for (state, &is_filled) in filled.iter().enumerate() {
            if is_filled { &mut filled_states } else { &mut gap_states }.set_bit(state);
        }
        Automaton { filled, gap_states, filled_states }
    }

    /// The states that a filled cell, or an empty one, leads into.
    pub fn entered_by(&self, filled: bool) -> &UBig {
        if filled { &self.filled_states } else { &self.gap_states }
    }

    /// The last gap, and the end of the last run.
    fn accepting_states(&self) -> UBig {
        let last_gap = UBig::ONE << (self.filled.len() - 1);
        &last_gap >> 1 | last_gap
    }

    /// The states, after 0 cells and after each further one, that lie on some path through the whole line.
    /// `allows(cell, filled)` says what each cell may be.
    pub fn live_states(&self, cells: usize, allows: impl Fn(usize, bool) -> bool) -> Vec<UBig> {
        let mut live = vec![UBig::ONE];
        for cell in 0..cells {
            let moved_or_stayed = &live[cell] << 1 | &live[cell] & &self.gap_states;
            let mut enterable = UBig::ZERO;
            for filled in [false, true] {
                if allows(cell, filled) {
                    enterable |= self.entered_by(filled);
                }
            }
            live.push(moved_or_stayed & enterable);
        }
        live[cells] &= self.accepting_states();
        for cell in (0..cells).rev() {
            let leads_on = &live[cell + 1] >> 1 | &live[cell + 1] & &self.gap_states;
            live[cell] &= leads_on;
        }
        live
    }

    pub fn states(set: &UBig) -> impl Iterator<Item = usize> {
        (set.trailing_zeros().unwrap_or(0)..set.bit_len()).filter(|&state| set.bit(state))
    }
}
