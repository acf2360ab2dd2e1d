//! `distinct`: each value is taken at most once and, where there are no more values than items, at least once.
//!
//! Propagation then finds single candidates and hidden singles. Items too wide for direct literals differ pair by
//! pair.

use dashu_int::IBig;

use super::Encoder;
use super::form::Form;
use super::integer::MOST_UNARY;
use crate::model::bounds::Bounds;
use crate::model::{NodeId, VarId};
use crate::sat::Lit;

impl Encoder<'_> {
    pub(super) fn distinct_vars(&mut self, vars: &[VarId]) {
        let mut cases: Vec<(i64, Lit)> = Vec::with_capacity(8 * vars.len());
        for &var in vars {
            let (low, high) = self.domains.ends(var);
            if low == high {
                cases.push((low, Lit::TRUE));
                continue;
            }
            let id = self.var_integer(var);
            if self.integer(id).domain.size() > MOST_UNARY || self.is_stopped() {
                let forms: Vec<Form> = vars.iter().map(|&var| self.var_form(var)).collect();
                return self.clashing_pairs(&forms).into_iter().for_each(|clash| self.add([!clash]));
            }
            let lits = self.direct(id);
            cases.extend(self.integer(id).domain.values().zip(lits.iter().copied()));
        }
        self.each_value_once(cases, vars.len(), &[]);
    }

    fn each_value_once<T: Ord>(&mut self, mut cases: Vec<(T, Lit)>, items: usize, unless: &[Lit]) {
        cases.sort_unstable();
        let values = cases.chunk_by(|a, b| a.0 == b.0).count();
        if values < items {
            return self.add_unless(unless, []);
        }
        let mut lits = Vec::new();
        for takers in cases.chunk_by(|a, b| a.0 == b.0) {
            lits.clear();
            lits.extend(takers.iter().map(|&(_, lit)| lit));
            match lits.split_first() {
                Some((&Lit::TRUE, others)) => others.iter().for_each(|&other| self.add_unless(unless, [!other])),
                _ => self.at_most_one(&lits, unless),
            }
            if values == items {
                self.add_unless(unless, lits.iter().copied());
            }
        }
    }

    fn clashing_pairs(&mut self, forms: &[Form]) -> Vec<Lit> {
        const CLAUSES_A_PAIR: usize = 16;
        let mut clashes = Vec::new();
        if self.encoding.cnf.expect(forms.len() * forms.len() / 2 * CLAUSES_A_PAIR) {
            let ends = forms.iter().map(|form| self.form_bounds(form)).flat_map(|bounds| [bounds.low, bounds.high]);
            let hull = Bounds::around(ends);
            let bits: Vec<Vec<Lit>> = forms.iter().map(|form| self.add_in_binary(form, &hull)).collect();
            for (at, a) in bits.iter().enumerate() {
                for b in &bits[..at] {
                    let same: Vec<Lit> = a.iter().zip(b).map(|(&a, &b)| !self.xor(a, b)).collect();
                    clashes.push(self.and(same));
                    if self.is_stopped() {
                        return clashes;
                    }
                }
            }
        }
        clashes
    }

    fn all_cases(&mut self, items: &[NodeId]) -> Option<Vec<(IBig, Lit)>> {
        items.iter().all(|&item| self.size(item) <= MOST_UNARY).then_some(())?;
        let mut all = Vec::new();
        for &item in items {
            all.extend(self.node_cases(item).filter(|_| !self.is_stopped())?);
        }
        Some(all)
    }

    pub(super) fn require_distinct(&mut self, items: &[NodeId], unless: &[Lit]) {
        match self.all_cases(items) {
            Some(cases) => self.each_value_once(cases, items.len(), unless),
            None => {
                let holds = self.are_distinct(items);
                self.add_unless(unless, [holds]);
            }
        }
    }

    pub(super) fn are_distinct(&mut self, items: &[NodeId]) -> Lit {
        let Some(mut cases) = self.all_cases(items) else {
            let forms: Vec<Form> = items.iter().map(|&item| self.form(item)).collect();
            let clashes = self.clashing_pairs(&forms);
            return !self.or(clashes);
        };
        cases.sort_unstable();
        let mut clashes = Vec::new();
        for takers in cases.chunk_by(|a, b| a.0 == b.0) {
            let mut taken = takers[0].1;
            for &(_, lit) in &takers[1..] {
                clashes.push(self.and([taken, lit]));
                taken = self.or([taken, lit]);
            }
        }
        !self.or(clashes)
    }
}
