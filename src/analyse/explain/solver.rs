//! Chooses the next deduction: the first that is found, going from the easiest kind to a search.

use super::deduction::{Claim, Conclusion, Deduction, Grounds};
use super::groups::{self, Memory};
use super::logic::Logic;
use super::patterns::Patterns;
use super::position::{Manner, Position};
use super::rating;
use super::singles::Singles;
use crate::error::{ErrorKind, Result};

#[derive(Default)]
enum Clauses {
    #[default]
    Unwanted,
    Made(Box<Logic>),
    /// The puzzle is of a kind that they do not suit, or they are past the limit.
    Unusable,
}

#[derive(Default)]
pub(super) struct Solver {
    singles: Singles,
    patterns: Option<Patterns>,
    clauses: Clauses,
    memory: Memory,
    /// How many of the first subjects are not open.
    closed: usize,
}

impl Solver {
    /// `None` once the marks are just the candidates, and each that is alone has been placed.
    pub fn easiest(&mut self, position: &Position) -> Result<Option<Deduction>> {
        position.settings.budget.check()?;
        if let Some(single) = self.singles.find(position) {
            return Ok(Some(single));
        }
        let unsettled = position.subjects.vars[self.closed..].iter().position(|&var| position.is_open(var));
        let Some(unsettled) = unsettled else { return Ok(None) };
        self.closed += unsettled;
        let found = match position.manner {
            Manner::Groups => self.by_groups(position)?,
            Manner::Cases | Manner::Both => self.by_cases(position)?,
        };
        found.map_or_else(|| self.by_search(position), Ok).map(Some)
    }

    fn patterns(&mut self, position: &Position) -> &mut Patterns {
        self.patterns.get_or_insert_with(|| Patterns::new(position))
    }

    fn logic(&mut self, position: &Position) -> Result<Option<&mut Logic>> {
        if let Clauses::Unwanted = self.clauses {
            self.clauses = match (position.manner != Manner::Groups).then(|| Logic::new(position)) {
                Some(Ok(logic)) => Clauses::Made(Box::new(logic)),
                Some(Err(error)) if error.kind() != ErrorKind::Input => return Err(error),
                _ => Clauses::Unusable,
            };
        }
        Ok(if let Clauses::Made(logic) = &mut self.clauses { Some(logic) } else { None })
    }

    /// What one house alone forces has the name of a pattern.
    fn by_groups(&mut self, position: &Position) -> Result<Option<Deduction>> {
        let found = groups::smallest(position, &mut self.memory)?;
        let is_by_house = |found: &Deduction| found.rules.len() == 1 && position.reasons[found.rules[0]].is_house;
        if found.as_ref().is_some_and(is_by_house) {
            return Ok(self.patterns(position).in_houses(position).or(found));
        }
        Ok(found)
    }

    fn by_cases(&mut self, position: &Position) -> Result<Option<Deduction>> {
        if let Some(found) = self.patterns(position).in_cages(position) {
            return Ok(Some(found));
        }
        // Singles are all that a house gives at once, so a plain sudoku needs no clauses until it needs a chain.
        let has_other_rules = position.reasons.iter().any(|reason| !reason.is_house && reason.vars.len() > 1);
        if (has_other_rules || position.houses.all.is_empty())
            && let Some(found) = self.logic(position)?.and_then(|logic| logic.by_rule(position))
        {
            return Ok(Some(found));
        }
        if let Some(found) = self.patterns(position).in_houses(position) {
            return Ok(Some(found));
        }
        let is_small = position.manner == Manner::Both;
        if is_small && let Some(found) = groups::alone(position, &mut self.memory)? {
            return Ok(Some(found));
        }
        if let Some(logic) = self.logic(position)? {
            let found = logic.by_rule(position).map_or_else(|| logic.by_case(position), |found| Ok(Some(found)))?;
            if found.is_some() {
                return Ok(found);
            }
        }
        if is_small && let Some(found) = groups::smallest(position, &mut self.memory)? {
            return Ok(Some(found));
        }
        self.logic(position)?.map_or(Ok(None), |logic| logic.by_nested_case(position))
    }

    /// States the candidates of the unknown from which most follows.
    fn by_search(&mut self, position: &Position) -> Result<Deduction> {
        let open = position.open_vars();
        let var = self.logic(position)?.and_then(|logic| logic.most_telling(position, &open)).unwrap_or(open[0]);
        let conclusions = vec![Conclusion { var, claim: Claim::Among(position.candidates(var).to_vec()) }];
        let (grounds, cost) = (Grounds::Search, rating::SEARCH);
        Ok(Deduction { premises: Vec::new(), rules: Vec::new(), conclusions, grounds, cost })
    }
}
