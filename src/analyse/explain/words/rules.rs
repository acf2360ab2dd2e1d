//! Rules, as their descriptions or as a genre's shortcuts for them.

use std::cell::OnceCell;

use super::Speaker;
use super::claims::{cells_beside, filled};
use crate::analyse::explain::deduction::{Conclusion, Deduction};
use crate::analyse::explain::position::Position;
use crate::model::key::{Key, Point};
use crate::model::speech::Shortcut;
use crate::model::{Gloss, Origin};
use crate::render::pencil::phrase;
use crate::source::inert;

/// More further rules than this are left to the step's data. They have only settled what the board shows plainly.
const MOST_FURTHER: usize = 3;

/// For each reason, worked out when it is first wanted.
pub(in crate::analyse::explain) struct Descriptions(Vec<OnceCell<String>>);

impl Descriptions {
    pub fn new(position: &Position) -> Descriptions {
        Descriptions(vec![OnceCell::new(); position.reasons.len()])
    }
}

impl Speaker<'_> {
    fn origin(&self, rule: usize) -> &Origin {
        &self.position.instance.model().constraints[self.position.reasons[rule].constraint].origin
    }

    pub fn rule(&self, rule: usize) -> String {
        self.descriptions.0[rule].get_or_init(|| self.describe(rule)).clone()
    }

    fn describe(&self, rule: usize) -> String {
        let Position { instance, reasons, .. } = self.position;
        if let Some(column) = reasons[rule].column {
            return self.columns(reasons[rule].constraint, &[column.place]);
        }
        let origin = self.origin(rule);
        let phrasebook = self.phrasebook();
        let piece = instance.model().display.speeches.iter().find_map(|speech| speech.piece.as_deref().map(inert));
        let description = match origin.gloss {
            Gloss::Passing(point) => format!("the line neither ends nor branches at {}", phrasebook.point(point)),
            Gloss::Covering(cell) => format!("{} ({})", instance.describe_as_called(origin), phrasebook.point(cell)),
            Gloss::Region(cell) => {
                format!("the {} at {cell}", piece.unwrap_or("region".into()))
            }
            Gloss::Sizes if origin.about.is_none() => format!("the size of each {}", piece.unwrap_or("piece".into())),
            _ => instance.describe_as_called(origin),
        };
        let is_standing = origin.clue.is_none() && origin.about.is_some();
        let grid = reasons[rule].vars.first().filter(|_| is_standing).map(|&var| phrasebook.of_grid(var));
        description + &grid.unwrap_or_default()
    }

    /// The cell of which a rule's unknowns are all sides.
    pub(super) fn cell_of(&self, rule: usize) -> Option<Point> {
        let beside = |&var| match *self.position.subjects.get(var)?.place()? {
            Key::Edge(a, b) => cells_beside(a, b),
            _ => None,
        };
        let vars = &self.position.reasons[rule].vars;
        let has_all = |cell: &Point| vars.iter().all(|var| beside(var).is_some_and(|cells| cells.contains(cell)));
        beside(vars.get(1)?)?.into_iter().find(has_all)
    }

    /// The point, if some rules are only that a loop passes through it or misses it.
    pub(super) fn vertex_of(&self, rules: &[usize]) -> Option<String> {
        match *rules {
            [rule] if let Gloss::Passing(point) = self.origin(rule).gloss => Some(self.phrasebook().point(point)),
            _ => None,
        }
    }

    /// What would go wrong at such a point without a deduction, if its unknowns are the loop's own edges.
    pub(super) fn at_vertex(&self, Deduction { rules, premises, conclusions, .. }: &Deduction) -> Option<String> {
        let point = self.vertex_of(rules)?;
        let is_edge = |&var| matches!(self.position.subjects.get(var).and_then(|own| own.place()), Some(Key::Edge(..)));
        let drawn = premises.iter().filter(|premise| self.position.solution[premise.var().index()] == 1).count();
        let words = match (drawn, conclusions[0].claim.placed()?) {
            (1, 1) => "it cannot end",
            (0, 0) => "it would end",
            (2, 0) => "it would branch",
            _ => return None,
        };
        self.position.reasons[rules[0]].vars.iter().all(is_edge).then(|| format!("{words} at {point}"))
    }

    /// Why some rules give some conclusions. The main rule comes first.
    pub(super) fn because(&self, conclusions: &[Conclusion], rules: &[usize]) -> String {
        self.shortcut(conclusions, rules).unwrap_or_else(|| self.main_and_further(rules))
    }

    /// The rule that says most, for an aside that has no room for others.
    pub(super) fn main(&self, rules: &[usize]) -> String {
        let main = rules.iter().find(|&&rule| self.origin(rule).gloss != Gloss::Sizes);
        self.rule(*main.unwrap_or(&rules[0]))
    }

    pub(super) fn main_and_further(&self, rules: &[usize]) -> String {
        let mut rules = rules.to_vec();
        rules.sort_by_key(|&rule| self.origin(rule).gloss == Gloss::Sizes);
        let mut further = self.rules(&rules);
        if further.len() <= 1 {
            return further.pop().unwrap_or_else(|| "its declared values".into());
        }
        let main = further.remove(0);
        if further.len() > MOST_FURTHER && self.position.subjects.is_on_grid() {
            return main;
        }
        format!("{main} (also {})", phrase(&further, "and"))
    }

    /// The genre's own words, if it has some that fit each conclusion.
    pub(super) fn shortcut(&self, conclusions: &[Conclusion], rules: &[usize]) -> Option<String> {
        let phrasebook = self.phrasebook();
        let shortcuts = &self.position.subjects.of(conclusions[0].var).speech?.shortcuts;
        let rules = if shortcuts.is_empty() { Vec::new() } else { self.rules(rules) };
        let fits = |shortcut: &Shortcut, Conclusion { var, claim }: &Conclusion| {
            claim.placed().is_some_and(|value| self.position.subjects.of(*var).key(value) == shortcut.value)
                && rules.contains(&filled(&shortcut.rule, &phrasebook.places(&[*var], None)))
        };
        let shortcut = shortcuts.iter().find(|shortcut| conclusions.iter().all(|own| fits(shortcut, own)))?;
        let vars: Vec<_> = conclusions.iter().map(|conclusion| conclusion.var).collect();
        Some(filled(&shortcut.words, &phrasebook.places(&vars, None)))
    }
}
