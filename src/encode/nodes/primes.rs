//! `prime` on a number with too many values to go case by case.
//!
//! A search states only that a prime has no small factor, and tests each model that it finds. Written out, it is a
//! decision diagram over the number's bits, up to a limit.

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::translator::Translator;
use crate::encode::gates::Gates;
use crate::encode::sums::adder;
use crate::encode::variables::sums;
use crate::limits::EXPORTED_PRIMES;
use crate::model::{NodeId, number};
use crate::sat::Lit;
use crate::sat::lazy::Lazy;

const SMALL_PRIMES: [u8; 3] = [2, 3, 5];

pub(super) fn hold(nodes: &mut Translator, id: NodeId) -> Lit {
    if nodes.gates().is_lazy() { lazily(nodes, id) } else { written_out(nodes, id) }
}

fn lazily(nodes: &mut Translator, id: NodeId) -> Lit {
    let sum = nodes.expression(id);
    let holds = nodes.gates().fresh(|| "a number is prime".into());
    let binary = nodes.binary(id);
    for prime in SMALL_PRIMES.map(IBig::from) {
        let residue = sums::residue(&mut nodes.vars, sum.clone(), &prime);
        let divides = sums::equals(&mut nodes.vars, &residue, &IBig::ZERO);
        let is_itself = nodes.equals(id, &prime);
        nodes.gates().add([!holds, !divides, is_itself]);
    }
    let is_too_small = nodes.at_most(id, &IBig::ONE);
    nodes.gates().add([!holds, !is_too_small]);
    nodes.gates().lazy.push(Lazy::Prime { holds, offset: binary.offset, bits: binary.bits });
    holds
}

fn written_out(nodes: &mut Translator, id: NodeId) -> Lit {
    let sum = nodes.expression(id);
    let bounds = nodes.bounds(id);
    let count = usize::try_from(bounds.spread() + IBig::ONE).unwrap_or(usize::MAX);
    if let Err(error) = EXPORTED_PRIMES.check(count) {
        nodes.gates().refuse(error.help("this constraint is too large to write out; `puzc solve` can still check it"));
        return Lit::FALSE;
    }
    let bits = adder::add(nodes.ints(), &sum, &bounds);
    let mut leaves = Vec::with_capacity(count);
    for above in 0..count {
        if !nodes.gates().cnf.spend(number::bits(&bounds.high)) {
            return Lit::FALSE;
        }
        leaves.push(Lit::constant(number::is_prime(&(&bounds.low + above))));
    }
    decision_diagram(nodes.gates(), &bits, leaves)
}

/// The leaf whose position the bits spell.
fn decision_diagram(gates: &mut Gates, bits: &[Lit], mut level: Vec<Lit>) -> Lit {
    for &bit in bits {
        let mut made = FxHashMap::default();
        let mut above = Vec::with_capacity(level.len().div_ceil(2));
        for pair in level.chunks(2) {
            let low = pair[0];
            let high = pair.get(1).copied().unwrap_or(Lit::FALSE);
            above.push(*made.entry((low, high)).or_insert_with(|| gates.mux(bit, high, low)));
        }
        level = above;
    }
    level[0]
}
