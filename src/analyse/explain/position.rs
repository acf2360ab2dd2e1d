//! How far a solver has got: the reasons at hand, the pencil marks, and the candidates that they must come down to.

use rustc_hash::FxHashSet;

use super::deduction::{Claim, Conclusion, Deduction, Premise};
use super::houses::{House, Houses};
use super::marks::{Marks, Strike};
use super::reason::{self, Definitions, Reason};
use super::subjects::Subjects;
use crate::analyse::candidates::Candidates;
use crate::analyse::sorted::sorted;
use crate::instance::Instance;
use crate::model::key::Key;
use crate::model::picture::{Lettering, Mark, Shape};
use crate::model::{Gloss, Model, Node, NodeId, VarId};
use crate::plan::{Fact, FactKind, Part, Plan};
use crate::search::Settings;
use crate::source::Span;

/// An unknown with more values than this gets no pencil marks. On a grid it may have more, if it is in a house or the
/// grid has few values in all.
const MOST_MARKS: u64 = 100;
const MOST_MARKS_ON_A_GRID: u64 = 1024;
const FEW_VALUES: u64 = 40_000;
/// With more unknowns than this, groups of rules are too many to try.
const MOST_ARGUED: usize = 30;

/// The kinds of deduction that suit a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Arithmetic on words or on wide numbers, which propagates badly: a solver tries groups of rules.
    Groups,
    /// Propagation and cases.
    Cases,
    /// A few unknowns that are not on a grid.
    Both,
}

pub(super) struct Position<'a> {
    pub instance: &'a Instance,
    pub settings: &'a Settings,
    pub plan: &'a Plan,
    pub manner: Manner,
    pub reasons: Vec<Reason>,
    pub subjects: Subjects<'a>,
    pub houses: Houses,
    /// Any one solution.
    pub solution: &'a [i64],
    pub marks: Marks,
    /// For each of the plan's variables, the reasons that it is in.
    reasons_of: Vec<Vec<usize>>,
    /// For each of the plan's variables. Only a part of a solution has any.
    candidates: Vec<Vec<i64>>,
}

fn manner(model: &Model, plan: &Plan, subjects: &Subjects) -> Manner {
    let has_columns = plan.facts.iter().any(|fact| matches!(fact.part, Part::Column { .. }));
    let is_wide = |var: &VarId| model.vars[var.index()].domain.size() > MOST_MARKS;
    if subjects.is_on_grid() || (subjects.vars.len() > MOST_ARGUED && model.display.passages.is_empty()) {
        Manner::Cases
    } else if has_columns || subjects.vars.iter().any(is_wide) {
        Manner::Groups
    } else {
        Manner::Both
    }
}

/// The cells in which the puzzle prints a clue, and the edges along which it prints a line.
fn printed_places(model: &Model) -> FxHashSet<Key> {
    let is_clue = |shape: &Shape| match *shape {
        Shape::Write { value, style, .. } => style == Lettering::Normal && matches!(model.node(value), Node::Const(_)),
        Shape::Shade { .. } | Shape::Circle { .. } => true,
        Shape::Line { .. } | Shape::Outline { .. } => false,
    };
    let mut places = FxHashSet::default();
    for Mark { points, shape, .. } in model.display.marks().filter(|mark| mark.when == NodeId::TRUE) {
        if is_clue(shape) {
            places.extend(points.iter().map(|&point| Key::Point(point)));
        } else if let Shape::Line { .. } = shape {
            places.extend(points.windows(2).map(|ends| Key::Edge(ends[0].min(ends[1]), ends[0].max(ends[1]))));
        }
    }
    places
}

impl<'a> Position<'a> {
    /// Before the first step.
    pub fn new(
        all: &'a Candidates<'a>,
        given: &[(VarId, Vec<i64>)],
        plan: &'a Plan,
        settings: &'a Settings,
    ) -> Position<'a> {
        let instance = all.instance;
        let model = instance.model();
        let solution = all.solutions.first().expect("only a puzzle with a solution is explained");
        let subjects = Subjects::new(model);
        let manner = manner(model, plan, &subjects);

        let definitions = if manner == Manner::Cases { Definitions::Apart } else { Definitions::Joined };
        let reasons = reason::reasons(instance, plan, definitions);
        let mut reasons_of = vec![Vec::new(); plan.domains.len()];
        for (at, reason) in reasons.iter().enumerate() {
            for var in &reason.vars {
                reasons_of[var.index()].push(at);
            }
        }

        let mut candidates = vec![Vec::new(); plan.domains.len()];
        for (entry, seen) in all.entries.iter().zip(&all.seen) {
            if let Some(var) = model.var_of(entry.node()) {
                let as_value = |number| i64::try_from(number).expect("a variable's value is small");
                candidates[var.index()] = seen.iter().map(as_value).collect();
            }
        }

        let houses = Houses::new(plan, &reasons);
        let values = subjects.vars.iter().map(|&var| plan.domain(var).size()).fold(0, u64::saturating_add);
        let is_listed = |var: VarId| {
            let has_room = manner == Manner::Cases && (values <= FEW_VALUES || !houses.indices_of(var).is_empty());
            plan.domain(var).size() <= if has_room { MOST_MARKS_ON_A_GRID } else { MOST_MARKS }
        };
        let marks = Marks::new(model, plan.domains.len(), subjects.vars.iter().map(|&var| (var, is_listed(var))));
        let mut position = Position {
            instance,
            settings,
            plan,
            manner,
            reasons,
            subjects,
            houses,
            solution,
            marks,
            reasons_of,
            candidates,
        };
        position.start(given);
        position
    }

    /// What is printed in a grid or marked by the player needs no step, and nor does an unknown with one value to take.
    fn start(&mut self, given: &[(VarId, Vec<i64>)]) {
        let printed = printed_places(self.instance.model());
        let mut placed = Vec::new();
        for (at, reason) in self.reasons.iter().enumerate() {
            for fact in reason.facts.iter().map(|&fact| &self.plan.facts[fact]) {
                match self.printed_value(fact, &printed) {
                    Some(var) => placed.push(var),
                    None => strike_by_rule(&mut self.marks, &self.subjects, self.plan, fact, at),
                }
            }
        }
        let marks = &self.marks;
        self.houses.find_full(marks.known(), |var| marks.is_listed(var));

        placed.extend(self.subjects.vars.iter().filter(|&&var| self.plan.domain(var).size() == 1));
        for var in placed {
            self.marks.apply(&Conclusion::is(var, self.solution[var.index()]), None, &self.houses);
        }
        for (var, values) in given {
            self.marks.apply(&Conclusion { var: *var, claim: Claim::Among(values.clone()) }, None, &self.houses);
        }
    }

    /// The variable to which a fact gives a value that the reader can see in the grid.
    fn printed_value(&self, fact: &Fact, printed: &FxHashSet<Key>) -> Option<VarId> {
        let model = self.instance.model();
        let (var, value) = model.given(fact.source.node)?;
        let subject = self.subjects.get(var)?;
        let place = subject.place()?;
        if !fact.source.truth && self.plan.domain(var).size() > 2 {
            return None;
        }
        let clue = model.constraints[fact.source.constraint].origin.clue;
        let is_printed = printed.contains(place)
            || self.instance.given(var).is_some()
            || clue.is_some_and(|clue| subject.entry.point().is_some() && self.copies(clue, var, value));
        is_printed.then_some(var)
    }

    /// Whether a clue is just the value of a number.
    fn copies(&self, clue: Span, var: VarId, value: i64) -> bool {
        self.subjects.of(var).key(value).to_string() == self.instance.sources.text(clue)
    }

    pub fn apply(&mut self, deduction: &Deduction, number: usize) {
        for conclusion in &deduction.conclusions {
            self.marks.apply(conclusion, Some(number), &self.houses);
        }
    }

    pub fn reasons_of(&self, var: VarId) -> &[usize] {
        &self.reasons_of[var.index()]
    }

    /// The most that could ever be found about a part of a solution.
    pub fn candidates(&self, var: VarId) -> &[i64] {
        &self.candidates[var.index()]
    }

    pub fn mark_count(&self, var: VarId) -> u64 {
        self.marks.stated(var).map_or(0, |_| self.marks.left(var).size())
    }

    /// Whether a part of a solution has a pencil mark that is in no solution.
    pub fn is_open(&self, var: VarId) -> bool {
        let candidates = self.candidates(var).len() as u64;
        candidates > 0 && self.mark_count(var) > candidates
    }

    /// Those with the fewest marks come first.
    pub fn open_vars(&self) -> Vec<VarId> {
        let mut open: Vec<VarId> = self.subjects.vars.iter().copied().filter(|&var| self.is_open(var)).collect();
        open.sort_by_key(|&var| self.mark_count(var));
        open
    }

    /// The houses that keep the unknowns of a sum or another involved rule apart, which a person takes for granted.
    /// They are few: each is the first to part some two of them.
    pub fn leaned_on(&self, rule: usize) -> Vec<&House> {
        const MOST_VARS: usize = 32;
        let reason = &self.reasons[rule];
        let is_involved = |&fact: &usize| matches!(self.plan.facts[fact].kind, FactKind::Linear(_) | FactKind::Opaque);
        if self.manner != Manner::Cases || reason.vars.len() > MOST_VARS || !reason.facts.iter().any(is_involved) {
            return Vec::new();
        }
        let own_first = |house: &House| usize::from(house.reason != rule);
        self.houses.parting(&reason.vars, &own_first, &|_| true)
    }

    /// The rules that a loop passes through a point or misses it, for those points whose edges a small rule on truths
    /// is about. A person takes them for granted too.
    pub fn vertices_of(&self, rule: usize) -> Vec<usize> {
        const MOST_VARS: usize = 6;
        let constraints = &self.instance.model().constraints;
        let is_vertex =
            |rule: usize| matches!(constraints[self.reasons[rule].constraint].origin.gloss, Gloss::Passing(_));
        let own = &self.reasons[rule].vars;
        if !(2..=MOST_VARS).contains(&own.len()) || is_vertex(rule) {
            return Vec::new();
        }
        let are_truths = |vars: &[VarId]| vars.iter().all(|&var| self.plan.domain(var).ends() == (0, 1));
        let fits = |&other: &usize| {
            let theirs = &self.reasons[other].vars;
            let is_within = |some: &[VarId], all: &[VarId]| some.iter().all(|var| all.contains(var));
            theirs.len() <= MOST_VARS && are_truths(theirs) && (is_within(own, theirs) || is_within(theirs, own))
        };
        let met = own.iter().filter(|_| are_truths(own)).flat_map(|&var| self.reasons_of(var)).copied();
        sorted(met.filter(|&other| is_vertex(other)).filter(fits))
    }

    /// The reasons that a rule's clauses rest on, beside its own.
    pub fn taken_for_granted(&self, rule: usize) -> Vec<usize> {
        self.leaned_on(rule).into_iter().map(|house| house.reason).chain(self.vertices_of(rule)).collect()
    }

    #[cfg(test)]
    pub fn constraints_of<'r>(&self, rules: impl Iterator<Item = &'r usize>) -> Vec<usize> {
        let all = &self.instance.model().constraints;
        let facts = rules.flat_map(|&rule| &self.reasons[rule].facts);
        let mut cited = sorted(facts.map(|&fact| self.plan.facts[fact].source.constraint));
        // To be one loop is also to pass through each point or miss it.
        for whole in cited.clone().into_iter().filter(|&at| all[at].origin.gloss == Gloss::OneLoop) {
            cited.extend((0..whole).rev().take_while(|&at| all[at].origin.span == all[whole].origin.span));
        }
        sorted(cited)
    }

    /// Adds all that the marks show of a variable.
    pub fn add_marks(&self, var: VarId, premises: &mut Vec<Premise>) {
        if self.marks.is_placed(var) {
            premises.push(Premise::Placed(var));
        } else if self.marks.is_listed(var) {
            self.add_lacking(var, |_| true, premises);
        }
    }

    /// Adds that a listed variable lacks some values, for those that the marks have crossed out.
    pub fn add_lacking(&self, var: VarId, matters: impl Fn(i64) -> bool, premises: &mut Vec<Premise>) {
        let left = self.marks.left(var);
        let lacking = self.plan.domain(var).values().filter(|&value| matters(value) && !left.contains(value));
        premises.extend(lacking.map(|value| Premise::Lacks(var, value)));
    }

    /// Adds what makes a house full, where its unknowns were declared with more values.
    pub fn add_fullness(&self, house: &House, premises: &mut Vec<Premise>) {
        let values = house.full.as_deref().unwrap_or_default();
        for &var in house.vars.iter() {
            self.add_lacking(var, |value| values.binary_search(&value).is_err(), premises);
        }
    }
}

/// Crosses out what a rule on one unknown forbids. Where that settles a truth on a grid, it is left to be a step.
fn strike_by_rule(marks: &mut Marks, subjects: &Subjects, plan: &Plan, fact: &Fact, reason: usize) {
    let FactKind::Table(table) = &fact.kind else { return };
    let [var] = table.vars[..] else { return };
    if plan.domain(var).size() == 2 && subjects.get(var).is_some_and(|subject| subject.place().is_some()) {
        return;
    }
    for value in plan.domain(var).values().filter(|value| !table.cells.contains(value)) {
        marks.strike(var, Strike { value, reason, by: None }, None);
    }
}
