//! Chooses the next deduction: a naked single, a hidden single, the smallest group of reasons, or else a search.

use super::argument::Argument;
use super::groups::{self, Forced, Memory};
use super::marks::HiddenSingle;
use super::position::{Finding, Position};
use super::reason::Group;
use crate::analyse::sorted::sorted;
use crate::analyse::wording::Carry;
use crate::error::Result;
use crate::model::VarId;

pub(super) struct Deduction {
    pub finding: Finding,
    pub grounds: Grounds,
}

pub(super) enum Grounds {
    /// These reasons have struck out the other values.
    Elimination(Vec<usize>),
    /// The `cited` reasons keep the value out of the other places of a house.
    HiddenSingle {
        house: usize,
        cited: Vec<usize>,
    },
    /// The group forces the finding, given what the `cited` reasons have struck out.
    Argument {
        group: Group,
        carries: Vec<Carry>,
        cited: Vec<usize>,
    },
    Search,
}

/// `None` once the steps have stated just the candidates.
pub(super) fn easiest(position: &Position, memory: &mut Memory) -> Result<Option<Deduction>> {
    position.settings.budget.check()?;
    let struck_vars = || position.named_vars().filter(|&var| !position.marks.strikes(var).is_empty());
    if let Some(var) = struck_vars().find(|&var| position.mark_count(var) == 1) {
        return Ok(Some(by_elimination(position, var)));
    }
    if let Some(HiddenSingle { var, value, house, cited }) = position.marks.hidden_single() {
        let finding = Finding { var, values: vec![value] };
        return Ok(Some(Deduction { finding, grounds: Grounds::HiddenSingle { house, cited } }));
    }
    let Some(&narrowest) = position.open_vars().first() else {
        return Ok(struck_vars().next().map(|var| by_elimination(position, var)));
    };
    let Some(Forced { group, finding }) = groups::smallest(position, memory)? else {
        return Ok(Some(Deduction { finding: position.candidates(narrowest), grounds: Grounds::Search }));
    };
    let argument = Argument::new(position, &group);
    let cited = argument.citations(&finding)?;
    let carries = argument.carries(&cited)?;
    Ok(Some(Deduction { finding, grounds: Grounds::Argument { group, carries, cited } }))
}

fn by_elimination(position: &Position, var: VarId) -> Deduction {
    let left = position.marks.left(var).expect("a variable with strikes has pencil marks");
    let reasons = sorted(position.marks.strikes(var).iter().map(|strike| strike.reason));
    Deduction { finding: Finding { var, values: left.values().collect() }, grounds: Grounds::Elimination(reasons) }
}
