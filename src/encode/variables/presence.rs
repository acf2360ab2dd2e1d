//! A literal for "this digit is in one of these cells", which acts as a placed digit on any house that has them all.
//! That is what solvers call pointing. It takes a clause for each other cell of such a house.

use super::store::Variables;
use crate::encode::gates::listed;
use crate::model::VarId;
use crate::sat::Lit;

/// A cell with more values than this is not given direct literals just for this.
const MOST_VALUES: u64 = 36;

pub(in crate::encode) fn among(vars: &mut Variables, cells: &[VarId], digit: i64) -> Lit {
    let mut places = Vec::new();
    let mut lits = Vec::new();
    for &cell in cells {
        let has = vars.is(cell, digit);
        if vars.ints.gates.simplest(has) != Lit::FALSE {
            places.push(cell);
            lits.push(has);
        }
    }
    let before = vars.ints.gates.cnf.vars();
    let present = vars.ints.gates.or(lits.iter().copied());
    let is_new = present.var() > before;
    if !is_new {
        return present;
    }
    vars.ints.gates.name(present, || format!("one of {}", listed(&lits)));
    let houses = vars.houses;
    let has_all = |house: &&_| places.iter().all(|&place| houses.of(place).contains(house));
    for &house in houses.of(places[0]).iter().filter(has_all) {
        for &other in houses.members(house).iter().filter(|other| !places.contains(other)) {
            if vars.domains.contains(other, digit) && vars.domains.size(other) <= MOST_VALUES {
                let has = vars.is(other, digit);
                vars.ints.gates.add([!present, !has]);
            }
        }
    }
    present
}
