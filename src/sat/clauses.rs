//! A list of clauses, all in one array.

use super::lit::Lit;

#[derive(Clone)]
pub(super) struct Clauses {
    lits: Vec<Lit>,
    /// Where each clause starts, and then where the next one does.
    starts: Vec<u32>,
}

impl Clauses {
    pub fn new() -> Clauses {
        Clauses { lits: Vec::new(), starts: vec![0] }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// How many literals they have in all.
    pub fn size(&self) -> usize {
        self.lits.len()
    }

    pub fn get(&self, index: usize) -> &[Lit] {
        &self.lits[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    pub fn from(&self, first: usize) -> impl Iterator<Item = &[Lit]> {
        self.starts[first..].array_windows().map(|&[start, end]| &self.lits[start as usize..end as usize])
    }

    /// Adds a clause without its false literals, and gives it. One with a true literal is left out.
    #[inline]
    pub fn push(&mut self, clause: impl Iterator<Item = Lit>) -> Option<&[Lit]> {
        let start = self.lits.len();
        for lit in clause {
            match lit {
                Lit::TRUE => {
                    self.lits.truncate(start);
                    return None;
                }
                Lit::FALSE => {}
                lit => self.lits.push(lit),
            }
        }
        self.starts.push(self.lits.len() as u32);
        Some(&self.lits[start..])
    }
}
