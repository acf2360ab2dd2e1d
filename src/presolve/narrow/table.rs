//! Narrowing by a table, in the manner of Compact-Table (Demeulenaere and others, 2016): a value stays while some
//! row that has it is still possible.

use smallvec::{SmallVec, smallvec};

use crate::model::VarId;
use crate::plan::{Domains, Emptied, Table, bits};

type Rows = u128;
const BLOCK: usize = Rows::BITS as usize;

/// For each block of rows, each variable and each of its values, the rows that have that value.
pub(super) struct RowSets {
    vars: SmallVec<[VarId; 4]>,
    /// How many sets each variable has in a block.
    width: usize,
    sets: Vec<Rows>,
}

impl RowSets {
    pub fn new(table: &Table, domains: &Domains) -> RowSets {
        let widths = table.vars.iter().map(|&var| domains.mask(var).ilog2() as usize + 1);
        let width = widths.max().expect("a table has a variable");
        let sets_a_block = width * table.vars.len();
        let mut sets = vec![0; sets_a_block * table.rows().len().div_ceil(BLOCK)];
        for (at, row) in table.rows().enumerate() {
            for (column, (&var, &value)) in table.vars.iter().zip(row).enumerate() {
                if domains.contains(var, value) {
                    let bit = (value - domains.offset(var)) as usize;
                    sets[at / BLOCK * sets_a_block + column * width + bit] |= 1 << (at % BLOCK);
                }
            }
        }
        RowSets { vars: table.vars.clone(), width, sets }
    }

    pub fn narrow(&self, domains: &mut Domains) -> Result<(), Emptied> {
        let mut supported: SmallVec<[u64; 4]> = smallvec![0; self.vars.len()];
        for block in self.sets.chunks_exact(self.width * self.vars.len()) {
            let columns = || self.vars.iter().map(|&var| bits(domains.mask(var))).zip(block.chunks_exact(self.width));
            let mut live = Rows::MAX;
            for (values, sets) in columns() {
                live &= values.fold(0, |rows, bit| rows | sets[bit as usize]);
            }
            for ((values, sets), supported) in columns().zip(&mut supported) {
                for bit in values {
                    *supported |= u64::from(sets[bit as usize] & live != 0) << bit;
                }
            }
        }
        for (&var, mask) in self.vars.iter().zip(supported) {
            domains.keep(var, mask)?;
        }
        Ok(())
    }
}
