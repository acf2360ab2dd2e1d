//! A table of three variables by its supports: any two values imply one of those of the third that complete a row.
//!
//! It takes a clause for each pair of values of each two variables and no literal a row, and propagates as soon as
//! two of the three are known, in any direction.

use super::store::Variables;
use crate::plan::Table;
use crate::sat::Lit;

pub(in crate::encode) fn require(vars: &mut Variables, table: &Table) {
    debug_assert_eq!(table.vars.len(), 3, "only a triple has pairs that decide the rest");
    for (a, b, c) in [(0, 1, 2), (0, 2, 1), (1, 2, 0)] {
        let [first, second, third] = [a, b, c].map(|column| table.vars[column]);
        let [first_domain, second_domain] = [first, second].map(|var| vars.domains.domain(var));
        let width = second_domain.size() as usize;
        let mut supports: Vec<Vec<Lit>> = vec![Vec::new(); first_domain.size() as usize * width];
        for row in table.rows().filter(|row| first_domain.contains(row[a]) && second_domain.contains(row[b])) {
            supports[first_domain.rank(row[a]) * width + second_domain.rank(row[b])].push(vars.is(third, row[c]));
        }
        let differ = vars.houses.differ(first, second);
        for (at, supports) in supports.into_iter().enumerate() {
            let x = first_domain.nth(at / width);
            let y = second_domain.nth(at % width);
            if !differ || x != y {
                let pair = [!vars.is(first, x), !vars.is(second, y)];
                vars.ints.gates.add(supports.into_iter().chain(pair));
            }
        }
    }
}
