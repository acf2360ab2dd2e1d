//! The last value of an unknown, and the last place for a value in a full house.

use super::deduction::{Claim, Conclusion, Deduction, Grounds, Premise};
use super::houses::House;
use super::position::Position;
use super::rating;
use crate::model::VarId;

#[derive(Default)]
pub(super) struct Singles {
    /// For each house, the time at which it was last seen to have no hidden single.
    barren_at: Vec<Option<usize>>,
}

impl Singles {
    pub fn find(&mut self, position: &Position) -> Option<Deduction> {
        let marks = &position.marks;
        if let Some(var) = marks.first_lone() {
            return Some(by_elimination(position, var));
        }
        self.barren_at.resize(position.houses.all.len(), None);
        for (house, barren_at) in position.houses.all.iter().zip(&mut self.barren_at) {
            let Some(values) = &house.full else { continue };
            if barren_at.is_some_and(|time| !house.vars.iter().any(|&var| marks.has_changed(var, time))) {
                continue;
            }
            if let Some(single) = hidden_single(position, house, values) {
                return Some(single);
            }
            *barren_at = Some(marks.clock());
        }
        None
    }
}

/// States what the marks have left for a variable.
pub(super) fn by_elimination(position: &Position, var: VarId) -> Deduction {
    let mut premises = Vec::new();
    position.add_marks(var, &mut premises);
    let conclusion = Conclusion { var, claim: Claim::Among(position.marks.left(var).values().collect()) };
    let (grounds, cost) = (Grounds::Elimination, rating::NAKED_SINGLE);
    Deduction { premises, rules: Vec::new(), conclusions: vec![conclusion], grounds, cost }
}

fn hidden_single(position: &Position, house: &House, values: &[i64]) -> Option<Deduction> {
    let marks = &position.marks;
    let open = || house.vars.iter().copied().filter(|&var| !marks.is_placed(var));
    let mut places = vec![0; values.len()];
    for value in open().flat_map(|var| marks.left(var).values()) {
        places[values.partition_point(|&other| other < value)] += 1;
    }
    let value = values[places.iter().position(|&count| count == 1)?];
    let var = open().find(|&var| marks.left(var).contains(value))?;

    let others = house.vars.iter().filter(|&&other| other != var && position.plan.domain(other).contains(value));
    let mut premises: Vec<Premise> = others.map(|&other| Premise::Lacks(other, value)).collect();
    position.add_fullness(house, &mut premises);
    Some(Deduction {
        premises,
        rules: vec![house.reason],
        conclusions: vec![Conclusion::is(var, value)],
        grounds: Grounds::HiddenSingle,
        cost: rating::HIDDEN_SINGLE,
    })
}
