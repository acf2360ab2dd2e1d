//! Tells the deductions that something needs.
//!
//! One that places a part of the solution is told at once. Any other is held back until a told one rests on a mark
//! that only it has made. So the reader has pencil marks of their own, which lag behind the solver's.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::deduction::{Claim, Conclusion, Deduction, Grounds, Premise};
use super::marks::Marks;
use super::position::Position;
use super::rating;
use super::step::Step;
use super::words::Descriptions;
use crate::model::key::Key;
use crate::model::{Entry, VarId};

pub(super) struct Narrator {
    marks: Marks,
    /// By their numbers. Those that have been told are taken out.
    held: Vec<Option<Deduction>>,
    descriptions: Descriptions,
    /// How many values the last step on each unknown, or else the player, said were left.
    reported: FxHashMap<VarId, u64>,
}

impl Narrator {
    pub fn new(position: &Position, given: &[(VarId, Vec<i64>)]) -> Narrator {
        Narrator {
            marks: position.marks.clone(),
            held: Vec::new(),
            descriptions: Descriptions::new(position),
            reported: given.iter().map(|(var, values)| (*var, values.len() as u64)).collect(),
        }
    }

    pub fn next_number(&self) -> usize {
        self.held.len()
    }

    /// Takes a deduction that the position has just been given, and returns the steps that are now due.
    pub fn hear(&mut self, position: &Position, deduction: Deduction) -> Vec<Step> {
        let is_due = |Conclusion { var, claim }: &Conclusion| {
            let is_final = claim.placed().is_some() || !position.marks.is_listed(*var);
            position.subjects.of(*var).is_goal && is_final
        };
        let due = deduction.conclusions.iter().any(is_due).then_some(self.held.len());
        self.held.push(Some(deduction));
        self.tell(position, due)
    }

    /// The steps that bring the reader's marks down to the candidates, where there are several solutions.
    pub fn finish(&mut self, position: &Position) -> Vec<Step> {
        let is_goal = |&&var: &&_| position.subjects.of(var).is_goal;
        let mut wanted = Vec::new();
        for &var in position.subjects.vars.iter().filter(is_goal) {
            position.add_marks(var, &mut wanted);
        }
        let causes: Vec<usize> = self.causes(position, &wanted).collect();
        let mut steps = self.tell(position, causes);
        for &var in position.subjects.vars.iter().filter(is_goal) {
            if !self.marks.strikes(var).is_empty() && self.reported.get(&var) != Some(&self.marks.left(var).size()) {
                let mut premises = Vec::new();
                position.add_marks(var, &mut premises);
                let conclusions =
                    vec![Conclusion { var, claim: Claim::Among(self.marks.left(var).values().collect()) }];
                let (grounds, cost) = (Grounds::Elimination, rating::NAKED_SINGLE);
                steps.extend(
                    self.step(position, &Deduction { premises, rules: Vec::new(), conclusions, grounds, cost }),
                );
            }
        }
        steps
    }

    /// States an entry's candidates, with no argument.
    pub fn searched(&self, entry: &Entry, values: Vec<Key>) -> Step {
        Step::searched(&self.marks, entry, values)
    }

    /// The deductions that made those of some marks which the reader lacks.
    fn causes(&self, position: &Position, premises: &[Premise]) -> impl Iterator<Item = usize> {
        let untold = premises.iter().filter(|&&premise| !self.marks.shows(premise));
        untold.filter_map(|&premise| position.marks.cause(premise))
    }

    /// Tells some deductions, after all that they rest on.
    fn tell(&mut self, position: &Position, due: impl IntoIterator<Item = usize>) -> Vec<Step> {
        let mut needed = BTreeSet::new();
        let mut unopened: Vec<usize> = due.into_iter().collect();
        while let Some(number) = unopened.pop() {
            if let Some(deduction) = &self.held[number]
                && needed.insert(number)
            {
                unopened.extend(self.causes(position, &deduction.premises));
            }
        }
        let mut steps = Vec::new();
        for number in needed {
            let deduction = self.held[number].take().expect("only a deduction that is held is needed");
            steps.extend(self.step(position, &deduction));
        }
        steps
    }

    /// `None` if the reader knows all of its conclusions by now.
    fn step(&mut self, position: &Position, deduction: &Deduction) -> Option<Step> {
        debug_assert!(deduction.premises.iter().all(|&premise| self.marks.shows(premise)), "premises come first");
        let mut step = Step::of(position, &self.marks, &self.descriptions, deduction)?;
        for conclusion in &deduction.conclusions {
            self.marks.apply(conclusion, None, &position.houses);
        }
        self.reported.extend(
            step.scene.concluded.iter().zip(&step.conclusions).map(|(&var, said)| (var, said.values.len() as u64)),
        );
        // The step has said so where it leaves one value, and no single need follow it.
        for &(var, value) in &step.settled {
            self.marks.apply(&Conclusion::is(var, value), None, &position.houses);
        }
        step.scene.after = self.marks.known().clone();
        Some(step)
    }
}
