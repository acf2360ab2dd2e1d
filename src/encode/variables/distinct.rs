//! `distinct`: each value is taken at most once and, where there are just as many values as items, at least once.
//!
//! Propagation then finds naked and hidden singles. Items too wide for direct literals differ pair by pair.

use std::sync::Arc;

use dashu_int::IBig;
use smallvec::SmallVec;

use super::store::Variables;
use crate::encode::gates::{Gates, Guard};
use crate::encode::integers::Integers;
use crate::encode::literals::cardinality;
use crate::encode::sums::adder;
use crate::encode::sums::expression::Expression;
use crate::model::VarId;
use crate::model::bounds::Bounds;
use crate::plan::bits;
use crate::sat::Lit;

pub(in crate::encode) fn require(vars: &mut Variables, members: &[VarId]) {
    if members.iter().any(|&var| vars.domains.size(var) > vars.ints.gates.tuning.most_unary) {
        let items: Vec<Expression> = members.iter().map(|&var| vars.expression(var)).collect();
        for clash in clashes_of_pairs(&mut vars.ints, &items) {
            vars.ints.gates.add([!clash]);
        }
        return;
    }
    if vars.ints.gates.tuning.skip_known_pairs && is_plain_house(vars, members) {
        return require_house(vars, members);
    }
    let mut cases: Vec<(i64, Lit)> = Vec::with_capacity(8 * members.len());
    for &var in members {
        if vars.ints.gates.is_stopped() {
            return;
        } else if let Some(value) = vars.domains.value(var) {
            cases.push((value, Lit::TRUE));
        } else {
            let id = vars.integer(var);
            let lits = vars.ints.direct(id);
            cases.extend(vars.ints[id].domain.values().zip(lits.iter().copied()));
        }
    }
    each_value_once(&mut vars.ints.gates, cases, members.len(), Guard::ALWAYS);
}

/// Whether some variables are in houses, have small values, and are few enough for a clause a pair.
fn is_plain_house(vars: &Variables, members: &[VarId]) -> bool {
    let Variables { domains, houses, .. } = vars;
    let is_plain = |&var: &VarId| domains.is_narrow(var) && domains.offset(var) == 0 && !houses.of(var).is_empty();
    members.len() <= vars.ints.gates.tuning.most_pairwise && members.iter().all(is_plain)
}

/// A member of a house that has several values left.
struct Open {
    mask: u64,
    lits: Arc<[Lit]>,
    /// The houses that it was in before this one.
    houses: u64,
}

/// Leaves out the pairs that an earlier house has kept apart, as a row has for a box.
fn require_house(vars: &mut Variables, members: &[VarId]) {
    let domains = vars.domains;
    let own_bit = vars.next_house_bit();
    let mut values = 0u64;
    let mut placed = 0u64;
    let mut open: SmallVec<[Open; 16]> = SmallVec::new();
    for (at, &var) in members.iter().enumerate() {
        let mask = domains.mask(var);
        values |= mask;
        if members[..at].contains(&var) || (mask.is_power_of_two() && placed & mask != 0) {
            return vars.ints.gates.add([]);
        } else if mask.is_power_of_two() {
            placed |= mask;
        } else {
            let id = vars.integer(var);
            open.push(Open { mask, lits: vars.ints.direct(id), houses: vars.encoded_houses[var.index()] });
        }
    }
    for var in members {
        vars.encoded_houses[var.index()] |= own_bit;
    }
    let gates = &mut vars.ints.gates;
    if (values.count_ones() as usize) < members.len() {
        return gates.add([]);
    }

    let mut takers: SmallVec<[(Lit, u64); 16]> = SmallVec::new();
    for value in bits(values).map(|value| 1u64 << value) {
        takers.clear();
        for Open { mask, lits, houses } in open.iter().filter(|member| member.mask & value != 0) {
            takers.push((lits[(mask & (value - 1)).count_ones() as usize], *houses));
        }
        for (at, &(lit, houses)) in takers.iter().enumerate() {
            if placed & value != 0 {
                gates.add([!lit]);
                continue;
            }
            for &(other, _) in takers[..at].iter().filter(|&&(_, others)| houses & others == 0) {
                gates.add([!lit, !other]);
            }
        }
        if placed & value == 0 && values.count_ones() as usize == members.len() {
            gates.add(takers.iter().map(|&(lit, _)| lit));
        }
    }
}

/// `cases` has each value of each of the items, with its literal.
pub(in crate::encode) fn each_value_once<T: Ord>(
    gates: &mut Gates,
    mut cases: Vec<(T, Lit)>,
    items: usize,
    guard: &Guard,
) {
    cases.sort_unstable();
    let values = cases.chunk_by(|a, b| a.0 == b.0).count();
    if values < items && gates.tuning.count_values {
        return gates.add_if(guard, []);
    }
    let mut lits = Vec::new();
    for takers in cases.chunk_by(|a, b| a.0 == b.0) {
        lits.clear();
        lits.extend(takers.iter().map(|&(_, lit)| lit));
        if let [Lit::TRUE, others @ ..] = &lits[..] {
            for &other in others {
                gates.add_if(guard, [!other]);
            }
            continue;
        }
        cardinality::at_most_one(gates, &lits, guard);
        if values == items {
            gates.add_if(guard, lits.iter().copied());
        }
    }
}

/// Literals of which one holds just when some value is taken twice.
pub(in crate::encode) fn clashes_of_values(gates: &mut Gates, mut cases: Vec<(IBig, Lit)>) -> Vec<Lit> {
    cases.sort_unstable();
    let mut clashes = Vec::new();
    for takers in cases.chunk_by(|a, b| a.0 == b.0) {
        let mut taken = takers[0].1;
        for &(_, lit) in &takers[1..] {
            clashes.push(gates.and([taken, lit]));
            taken = gates.or([taken, lit]);
        }
    }
    clashes
}

/// For each pair of items, whether their bits are the same.
pub(in crate::encode) fn clashes_of_pairs(ints: &mut Integers, items: &[Expression]) -> Vec<Lit> {
    const FEWEST_CLAUSES_A_PAIR: usize = 16;
    let mut clashes = Vec::new();
    if !ints.gates.cnf.has_room_for(items.len() * items.len() / 2 * FEWEST_CLAUSES_A_PAIR) {
        return clashes;
    }
    let hull = Bounds::around(items.iter().map(|item| item.bounds(ints)).flat_map(|bounds| [bounds.low, bounds.high]));
    let bits: Vec<Vec<Lit>> = items.iter().map(|item| adder::add(ints, item, &hull)).collect();
    let gates = &mut ints.gates;
    for (at, a) in bits.iter().enumerate() {
        for b in &bits[..at] {
            if gates.is_stopped() {
                return clashes;
            }
            let same: Vec<Lit> = a.iter().zip(b).map(|(&a, &b)| !gates.xor(a, b)).collect();
            clashes.push(gates.and(same));
        }
    }
    clashes
}
