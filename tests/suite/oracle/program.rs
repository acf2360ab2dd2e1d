//! A program that grows a statement at a time, beside the list of assignments that still satisfy it.

use std::collections::BTreeSet;

use super::expression::{Number, Truth, comparison, constant, fraction, not, variable};
use super::fraction::{Gap, Outcome};
use super::random::Random;
use super::{assert_search, assert_solutions, brute_force, joined, numbers};

/// Statements are added until no more solutions than this are left to list.
const MOST_LISTED: usize = 120;
const MOST_STATEMENTS: usize = 25;

#[derive(Default)]
pub struct Declarations {
    pub text: String,
    pub domains: Vec<Vec<i128>>,
}

impl Declarations {
    /// Declares `count` unknowns, and returns the slot of the first.
    pub fn add(&mut self, line: &str, domain: &[i128], count: usize) -> usize {
        self.text += &format!("{line}\n");
        self.domains.extend(vec![domain.to_vec(); count]);
        self.domains.len() - count
    }

    pub fn number(&mut self, domain: &[i128]) -> Number {
        let name = format!("n{}", self.domains.len());
        let slot = self.add(&format!("var {name} in {}", domain_text(domain)), domain, 1);
        variable(name, slot)
    }

    pub fn array(&mut self, name: &str, length: usize, domain: &[i128]) -> Vec<Number> {
        let first = self.add(&format!("var {name}[1..{length}] in {}", domain_text(domain)), domain, length);
        (0..length).map(|at| variable(format!("{name}[{}]", at + 1), first + at)).collect()
    }

    pub fn flags(&mut self, name: &str, length: usize) -> Vec<Truth> {
        let first = self.add(&format!("var {name}[1..{length}] in bool"), &[0, 1], length);
        let flag = |at| Truth::new(format!("{name}[{}]", at + 1), move |values| Ok(values[first + at] == 1));
        (0..length).map(flag).collect()
    }
}

fn domain_text(domain: &[i128]) -> String {
    if domain.windows(2).all(|pair| pair[0] + 1 == pair[1]) {
        format!("{}..{}", domain[0], domain[domain.len() - 1])
    } else {
        format!("{{{}}}", joined(domain, ", "))
    }
}

pub struct Program {
    pub text: String,
    pub solutions: Vec<Vec<i128>>,
}

impl Program {
    pub fn new(declarations: Declarations) -> Program {
        Program { solutions: brute_force(&declarations.domains, |_| true), text: declarations.text }
    }

    /// Adds a statement, unless the oracle cannot work it out.
    pub fn require(&mut self, statement: &Truth) {
        let verdicts: Outcome<Vec<bool>> = self.solutions.iter().map(|values| statement.at(values)).collect();
        if let Ok(verdicts) = verdicts {
            let mut verdicts = verdicts.into_iter();
            self.solutions.retain(|_| verdicts.next().unwrap());
            self.text += &format!("{statement}\n");
        }
    }

    /// Adds statements until few solutions are left. `make` is given a solution that it should usually keep.
    pub fn narrow(&mut self, random: &mut Random, mut make: impl FnMut(&mut Random, &[i128]) -> Truth) {
        for tried in 0..MOST_STATEMENTS {
            if self.solutions.is_empty() || (tried > 0 && self.solutions.len() <= MOST_LISTED) {
                return;
            }
            let witness = random.pick(&self.solutions);
            self.require(&make(random, &witness));
        }
    }

    pub fn check(self) {
        assert_solutions(&self.text, self.solutions);
    }

    /// Checks the best solutions. An objective that is undefined or a fraction is no solution.
    pub fn check_best(self, direction: &str, objective: &Number) {
        let mut scored = Vec::new();
        for values in &self.solutions {
            match objective.at(values).and_then(|score| score.whole()) {
                Ok(score) => scored.push((score, values.clone())),
                Err(Gap::Undefined) => {}
                Err(Gap::TooLarge) => return self.check(),
            }
        }
        let scores = scored.iter().map(|(score, _)| *score);
        let best = if direction.starts_with("min") { scores.min() } else { scores.max() };
        let expected: BTreeSet<_> = scored.into_iter().filter(|(score, _)| Some(*score) == best).collect();
        assert_search(&format!("{}{direction} {objective}\n", self.text), &expected, |solution| {
            let score = match solution.objective() {
                Some(puzc::Value::Number(score)) => score.into(),
                Some(puzc::Value::BigNumber(score)) => score.parse().unwrap(),
                other => panic!("the objective is {other:?}"),
            };
            (score, numbers(solution))
        });
    }
}

/// The statement or its negation, whichever holds of the witness.
pub fn true_of(witness: &[i128], statement: Truth) -> Truth {
    if statement.at(witness) == Ok(false) { not(statement) } else { statement }
}

/// Compares a number with the value that it has in the witness, where a wrong bound would show.
pub fn pinned(witness: &[i128], number: Number, sign: &str) -> Truth {
    let value = number.at(witness).map_or_else(|_| constant(0), fraction);
    comparison(number, sign, value)
}
