//! Sums that follow from a full house and the sums that lie mostly inside it: a killer sudoku's innies and outies.

use dashu_int::IBig;

use super::Encoder;
use super::form::Form;
use crate::model::VarId;
use crate::model::bounds::Bounds;
use crate::presolve::FactKind;

/// A sum counts as inside a house with this many of its terms outside.
const MOST_OUTSIDE: usize = 1;
/// A longer implied sum costs more than it gives.
const MOST_TERMS: usize = 4;

impl Encoder<'_> {
    pub(super) fn implied_sums(&mut self) {
        let plan = self.plan;
        let mut cages_in: Vec<Vec<(Vec<VarId>, i64)>> = vec![Vec::new(); plan.facts.len()];
        for fact in plan.facts.iter().filter(|_| !plan.has_columns()) {
            let cage = match &fact.kind {
                FactKind::Linear(sum) if sum.low == sum.high && sum.terms.iter().all(|&(factor, _)| factor == 1) => {
                    (fact.kind.vars(), sum.low)
                }
                FactKind::Table(table) if let Some(total) = table.common_total() => (fact.kind.vars(), total),
                _ => continue,
            };
            let mut houses: Vec<u32> = cage.0.iter().flat_map(|&var| plan.houses_of(var)).copied().collect();
            houses.sort_unstable();
            for inside in houses.chunk_by(|a, b| a == b).filter(|inside| 2 * inside.len() > cage.0.len()) {
                cages_in[inside[0] as usize].push(cage.clone());
            }
        }
        for (house, mut cages) in cages_in.into_iter().enumerate().filter(|(_, cages)| !cages.is_empty()) {
            let house = plan.house(house as u32);
            let Some(digits) = self.digits_of(house.iter().copied()).filter(|digits| digits.len() == house.len())
            else {
                continue;
            };
            let outside = |cage: &[VarId]| cage.iter().filter(|var| !house.contains(var)).count();
            cages.sort_by_key(|(cage, _)| outside(cage));
            let (mut rest, mut total, mut form, mut used) =
                (house.to_vec(), digits.iter().sum::<i64>(), Form::default(), 0);
            for (cage, sum) in cages {
                if cage.iter().filter(|var| rest.contains(var)).count() + outside(&cage) == cage.len()
                    && outside(&cage) <= MOST_OUTSIDE
                {
                    cage.iter()
                        .filter(|var| !house.contains(var))
                        .for_each(|&var| form.add(&IBig::NEG_ONE, &self.var_form(var)));
                    rest.retain(|var| !cage.contains(var));
                    (total, used) = (total - sum, used + 1);
                }
            }
            rest.iter().for_each(|&var| form.add(&IBig::ONE, &self.var_form(var)));
            if used > 0 && form.terms.len() <= MOST_TERMS {
                self.require_within(form, &Bounds::new(total, total), &[]);
            }
        }
    }
}
