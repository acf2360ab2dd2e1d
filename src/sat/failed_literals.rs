//! Failed-literal probing: a literal from which unit propagation alone reaches a conflict is false.
//!
//! varisat would learn the same units, but walk the whole formula after each. So probing goes on for as long as the
//! walks that it saves have paid for it.

use super::clauses::Clauses;
use super::lit::Lit;
use super::propagate::Propagation;

/// Probing starts with this share of the work of one walk, and earns as much with each failed literal.
const SHARES_A_WALK: usize = 2;
/// It never takes more than this many walks, since the solver may learn several units at a time.
const MOST_WALKS: usize = 24;

/// For each variable, itself or the constant that probing finds. `None` if the formula has no model.
pub(super) fn probe(clauses: &Clauses, vars: usize) -> Option<Vec<Lit>> {
    let mut propagation = Propagation::new(clauses, vars, &[])?;
    let share = clauses.size() / SHARES_A_WALK;
    let most_work = propagation.work + MOST_WALKS * clauses.size();
    let mut allowed_work = propagation.work + share;
    let mut has_found = true;
    while std::mem::take(&mut has_found) {
        // What a harmless literal implies is harmless too.
        let mut is_harmless = vec![false; 2 * (vars + 1)];
        for lit in (1..=vars).flat_map(|var| [Lit::new(var, true), Lit::new(var, false)]) {
            if propagation.work > allowed_work.min(most_work) {
                return Some(propagation.known);
            } else if is_harmless[lit.code()] || lit.through(&propagation.known).is_constant() {
                continue;
            }
            let settled = propagation.trail.len();
            if propagation.assume(lit) {
                for implied in &propagation.trail[settled..] {
                    is_harmless[implied.code()] = true;
                }
                propagation.backtrack(settled);
            } else {
                propagation.backtrack(settled);
                propagation.assume(!lit).then_some(())?;
                allowed_work += share;
                has_found = true;
            }
        }
    }
    Some(propagation.known)
}
