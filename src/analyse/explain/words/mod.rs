//! The English of an explanation, made from its deductions and from what a genre's `speak` says.

mod cases;
mod claims;
mod patterns;
mod rules;
mod sums;

use indexmap::IndexSet;

use super::deduction::{Claim, Conclusion, Deduction, Grounds};
use super::marks::Marks;
use super::position::Position;
use super::subjects::Subjects;
use crate::model::key::{Key, Point};
use crate::model::{Entry, Model, VarId};
use crate::render::pencil::{alternatives, phrase};
use claims::Phrasebook;
pub(super) use rules::Descriptions;

pub(super) const WHOLE_PUZZLE: &str = "the puzzle as a whole";
const SEARCHED: &str = "no short argument was found, but a search of the whole puzzle shows it";
const COUNTS: [&str; 10] = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// What a conclusion adds to the reader's marks.
pub(super) struct News {
    pub var: VarId,
    pub left: Vec<i64>,
    /// Empty if the unknown had too many values to list.
    pub lost: Vec<i64>,
    /// Whether it was concluded as what the unknown is not.
    pub is_denial: bool,
}

/// Words one step.
pub(super) struct Speaker<'a> {
    pub position: &'a Position<'a>,
    /// The reader's, before the step.
    pub marks: &'a Marks,
    pub descriptions: &'a Descriptions,
}

pub(super) fn pattern_name(deduction: &Deduction) -> Option<&'static str> {
    match &deduction.grounds {
        Grounds::Elimination => deduction.conclusions[0].claim.placed().map(|_| "naked single"),
        Grounds::HiddenSingle => Some("hidden single"),
        Grounds::Pattern(pattern) => Some(patterns::name(pattern)),
        Grounds::Case(case) if case.is_nested() => Some("nested chain"),
        Grounds::Case(case) if !case.links.is_empty() => Some("chain"),
        Grounds::Case(_) | Grounds::Rule | Grounds::Argument { .. } | Grounds::Search => None,
    }
}

pub(super) fn searched(entry: &Entry, values: &[Key]) -> String {
    format!("{} is {}: {SEARCHED}", entry.label(), alternatives(values))
}

/// That a part of a solution is among some values, as a step would say it.
pub(crate) fn word_mark(model: &Model, var: VarId, values: &[i64]) -> String {
    let subjects = &Subjects::new(model);
    Phrasebook { model, subjects }.claims(&[Conclusion { var, claim: Claim::Among(values.to_vec()) }], None)
}

impl Speaker<'_> {
    fn phrasebook(&self) -> Phrasebook<'_> {
        Phrasebook { model: self.position.instance.model(), subjects: &self.position.subjects }
    }

    pub fn subject(&self, var: VarId) -> String {
        self.phrasebook().subject(&[var], None)
    }

    pub fn value(&self, var: VarId, value: i64) -> String {
        self.phrasebook().values(var, &[value])
    }

    /// Each description once.
    fn rules(&self, rules: &[usize]) -> Vec<String> {
        let descriptions: IndexSet<String> = rules.iter().map(|&rule| self.rule(rule)).collect();
        descriptions.into_iter().collect()
    }

    /// `struck_by` are the reasons that it cites for the marks that it rests on.
    pub fn sentence(&self, deduction: &Deduction, news: &[News], struck_by: &[usize]) -> String {
        let Deduction { rules, conclusions, grounds, .. } = deduction;
        let near = rules.iter().find_map(|&rule| self.cell_of(rule));
        let claims = self.news(news, near);
        match grounds {
            Grounds::Elimination => self.elimination(&claims, news[0].var, struck_by),
            Grounds::HiddenSingle => {
                let (value, house) = (self.value(news[0].var, news[0].left[0]), self.rule(rules[0]));
                match self.position.subjects.of(news[0].var).place() {
                    Some(_) => format!("{claims}: the only place for {value} in {house}"),
                    None => format!("{claims}: every value is used, and nothing else can be {value} ({house})"),
                }
            }
            Grounds::Rule if let Some(words) = self.at_vertex(deduction) => format!("{claims}: {words}"),
            Grounds::Rule => format!("{claims}: {}", self.because(conclusions, &[rules, struck_by].concat())),
            Grounds::Pattern(own) => format!("{claims} ({}): {}", patterns::name(own), patterns::argument(self, own)),
            Grounds::Case(case) => format!("{claims}: {}", self.case(case, conclusions, near)),
            Grounds::Argument { carries, cited } => format!("{claims}: {}", self.argument(rules, carries, cited)),
            Grounds::Search => format!("{claims}: {SEARCHED}"),
        }
    }

    /// With what is ruled out, where that is the shorter list.
    fn news(&self, news: &[News], near: Option<Point>) -> String {
        let phrasebook = self.phrasebook();
        let claim = |new: &News| {
            let is_denial = new.left.len() > 1 && (1..new.left.len()).contains(&new.lost.len());
            let is_denial = is_denial || (new.is_denial && (new.left.len() == 1 || new.lost.len() <= new.left.len()));
            let claim = if is_denial { Claim::Not(new.lost.clone()) } else { Claim::Among(new.left.clone()) };
            Conclusion { var: new.var, claim }
        };
        let conclusions: Vec<Conclusion> = news.iter().map(claim).collect();
        let text = phrasebook.claims(&conclusions, near);
        let is_settled = |new: &&News| new.is_denial && new.left.len() == 1;
        let settled: Vec<_> = news.iter().filter(is_settled).map(|new| Conclusion::is(new.var, new.left[0])).collect();
        let is_on_grid = self.position.subjects.of(news[0].var).place().is_some();
        match (news, &conclusions[0].claim) {
            ([only], Claim::Not(_)) if !is_on_grid || !settled.is_empty() => {
                format!("{text}, which leaves {}", phrasebook.values(only.var, &only.left))
            }
            _ if settled.is_empty() => text,
            _ => format!("{text}, so {}", phrasebook.claims(&settled, near)),
        }
    }

    fn elimination(&self, claims: &str, var: VarId, struck_by: &[usize]) -> String {
        let Position { plan, houses, subjects, .. } = self.position;
        let is_on_grid = subjects.of(var).place().is_some();
        let is_untouched = self.marks.stated(var) == Some(plan.domain(var));
        let is_full_house = |&rule: &usize| houses.of(var).any(|house| house.reason == rule && house.full.is_some());
        let rules = self.rules(struck_by);
        if rules.is_empty() || (is_on_grid && !is_untouched) {
            return format!("{claims}: nothing else is left for it");
        } else if !is_on_grid || !struck_by.iter().all(is_full_house) {
            return format!("{claims}, by elimination: {}", phrase(&rules, "and"));
        }
        let verb = if rules.len() == 1 { "holds" } else { "hold" };
        let count = self.marks.strikes(var).len();
        let count = COUNTS.get(count).map_or_else(|| count.to_string(), |&word| word.into());
        format!("{claims}: {} {verb} the other {count}", phrase(&rules, "and"))
    }
}
