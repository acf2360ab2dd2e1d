//! The solution as a chain of small deductions, easiest first.
//!
//! Each step narrows one unknown, and follows from its reasons, the givens in the grid and the steps before it.
//! Nothing is remembered about carries or helpers, so a step that needs a carry names the columns that settle it.
//! The candidates are known from the start: they say which values are worth attacking, and when to stop.

mod argument;
mod groups;
mod marks;
mod reason;
mod wording;

use super::{Candidates, Entry};
use crate::error::Result;
use crate::instance::Instance;
use crate::lower::lower;
use crate::model::key::Key;
use crate::model::{Domain, VarId};
use crate::plan::Plan;
use crate::render::pencil::alternatives;
use crate::search::Settings;
use crate::tuning::Tuning;
use argument::{Argument, sorted};
use groups::Memory;
use marks::{Hidden, MOST_MARKS, Marks};
use reason::Reason;

const WHOLE_PUZZLE: &str = "the puzzle as a whole";
const LONG_ARGUMENT: &str = ": no short argument was found, but a search of the whole puzzle shows it";

/// From the easiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Technique {
    /// All other values are ruled out, or all other places.
    Single,
    OneRule,
    TwoRules,
    Group,
    Search,
}

pub(crate) struct Step {
    pub name: String,
    /// What is still possible.
    pub values: Vec<Key>,
    pub because: Vec<String>,
    pub text: String,
    pub technique: Technique,
}

/// The values that are left for a variable, in ascending order.
#[derive(Clone)]
struct Finding {
    var: VarId,
    values: Vec<i64>,
}

struct Explainer<'a> {
    instance: &'a Instance,
    settings: &'a Settings,
    plan: &'a Plan,
    reasons: Vec<Reason>,
    /// For each of the plan's variables, the reasons that it is in.
    reasons_of: Vec<Vec<usize>>,
    entries: &'a [Entry<'a>],
    /// The variables that are an entry each, in ascending order, with the entry's position.
    named: Vec<(VarId, usize)>,
    /// For each of the plan's variables. Only a named one has any.
    candidates: Vec<Vec<i64>>,
    solution: &'a [i64],
    marks: Marks<'a>,
}

/// Tells each step, until all that is forced has been said or `tell` returns false. `candidates` are complete.
pub(crate) fn explain(candidates: &Candidates, settings: &Settings, mut tell: impl FnMut(Step) -> bool) -> Result<()> {
    // The arguments are thousands of tiny formulas, too many to start another solver for each.
    let tuning = Tuning { probe_all: true, count_values: true, ..Tuning::DEFAULT.without_deriving() };
    let settings = &Settings { external: None, tuning, ..settings.clone() };
    let model = candidates.instance.model();
    // An argument takes some constraints without the others, so they must share nothing.
    let apart = Tuning { share: false, ..Tuning::DEFAULT.faithful() };
    let plan = lower(model, 0..model.constraints.len(), &apart, &settings.budget)?;
    let (mut explainer, mut memory) = (Explainer::new(candidates, &plan, settings), Memory::default());
    explainer.place_givens();
    while let Some((finding, step)) = explainer.next_step(&mut memory)? {
        explainer.marks.state(finding.var, &finding.values);
        if !tell(step) {
            return Ok(());
        }
    }
    // A number that is too large for one variable has no pencil marks.
    let vast = candidates.listed().filter(|(entry, _)| model.var_of(entry.node()).is_none());
    let mut steps = vast.map(|(entry, values)| {
        let text = format!("{} is {}{LONG_ARGUMENT}", explainer.subject(entry), alternatives(&values));
        Step { name: entry.name(), values, because: vec![WHOLE_PUZZLE.into()], text, technique: Technique::Search }
    });
    _ = steps.all(tell);
    Ok(())
}

impl<'a> Explainer<'a> {
    fn new(all: &'a Candidates<'a>, plan: &'a Plan, settings: &'a Settings) -> Explainer<'a> {
        let (instance, entries, solution) = (all.instance, &all.entries[..], &all.solutions[0][..]);
        let reasons = reason::reasons(instance, plan);
        let (mut reasons_of, mut candidates) =
            (vec![Vec::new(); plan.domains.len()], vec![Vec::new(); plan.domains.len()]);
        for (at, reason) in reasons.iter().enumerate() {
            reason.vars.iter().for_each(|var| reasons_of[var.index()].push(at));
        }
        let named =
            entries.iter().enumerate().filter_map(|(at, entry)| Some((instance.model().var_of(entry.node())?, at)));
        let named = sorted(named);
        for &(var, at) in &named {
            candidates[var.index()] = all.seen[at].iter().filter_map(|value| value.try_into().ok()).collect();
        }
        let marks = Marks::new(plan, &reasons, named.iter().map(|&(var, _)| var));
        Explainer { instance, settings, plan, reasons, reasons_of, entries, named, candidates, solution, marks }
    }

    /// What is written in a grid needs no step, and nor does an unknown with only one value to take.
    fn place_givens(&mut self) {
        for &(var, at) in &self.named {
            if self.marks.is_placed(var) || (self.entries[at].point().is_some() && self.instance.given(var).is_some()) {
                self.marks.state(var, &[self.solution[var.index()]]);
            }
        }
    }

    /// Of a named variable.
    fn entry(&self, var: VarId) -> &Entry<'a> {
        &self.entries[self.named[self.named.partition_point(|&(other, _)| other < var)].1]
    }

    /// How many pencil marks a variable has.
    fn size(&self, var: VarId) -> u64 {
        self.marks.left(var).map_or(0, Domain::size)
    }

    /// Its pencil marks, if they are few enough to go through.
    fn listed(&self, var: VarId) -> Option<&Domain> {
        self.marks.left(var).filter(|left| left.size() <= MOST_MARKS)
    }

    /// Whether a variable has a pencil mark that is in no solution.
    fn is_open(&self, var: VarId) -> bool {
        self.size(var) > self.candidates[var.index()].len() as u64
    }

    /// Those with the fewest marks come first.
    fn open_vars(&self) -> Vec<VarId> {
        let mut open: Vec<VarId> = self.named.iter().map(|&(var, _)| var).filter(|&var| self.is_open(var)).collect();
        open.sort_by_key(|&var| self.size(var));
        open
    }

    fn next_step(&self, memory: &mut Memory) -> Result<Option<(Finding, Step)>> {
        self.settings.budget.check()?;
        let struck = || self.named.iter().map(|&(var, _)| var).filter(|&var| !self.marks.strikes(var).is_empty());
        if let Some(var) = struck().find(|&var| self.size(var) == 1) {
            return Ok(Some(self.by_elimination(var)));
        } else if let Some(Hidden { var, value, house, strikes }) = self.marks.hidden_single() {
            let because = self.descriptions([house].iter().chain(&sorted(strikes)));
            let grounds = self.only_place(var, value, house);
            return Ok(Some(self.step(Finding { var, values: vec![value] }, Technique::Single, because, &grounds)));
        }
        let Some(&var) = self.open_vars().first() else {
            return Ok(struck().next().map(|var| self.by_elimination(var)));
        };
        let Some((group, finding)) = self.smallest_group(memory)? else {
            let finding = Finding { var, values: self.candidates[var.index()].clone() };
            return Ok(Some(self.step(finding, Technique::Search, vec![WHOLE_PUZZLE.into()], LONG_ARGUMENT)));
        };
        let argument = Argument::new(self, &group);
        let cited = argument.citations(&finding)?;
        let grounds = self.grounds(&group, &argument.carries(&cited)?, &cited);
        let technique = match group.len() {
            1 => Technique::OneRule,
            2 => Technique::TwoRules,
            _ => Technique::Group,
        };
        Ok(Some(self.step(finding, technique, self.descriptions(group.iter().chain(&cited)), &grounds)))
    }

    fn by_elimination(&self, var: VarId) -> (Finding, Step) {
        let reasons = sorted(self.marks.strikes(var).iter().map(|&(_, reason)| reason));
        let finding = Finding { var, values: self.listed(var).iter().flat_map(|left| left.values()).collect() };
        self.step(finding, Technique::Single, self.descriptions(&reasons), &self.elimination(var, &reasons))
    }

    fn step(&self, finding: Finding, technique: Technique, because: Vec<String>, grounds: &str) -> (Finding, Step) {
        let (entry, text) = (self.entry(finding.var), self.claim(&finding) + grounds);
        let values = entry.keys(finding.values.iter().map(|&value| value.into()));
        (finding, Step { name: entry.name(), values, because, text, technique })
    }
}
