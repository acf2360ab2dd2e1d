//! Puzzles from any rules, by giving parts of a solution.

use std::sync::Arc;

use super::givens::{Generator, Symmetry, Thinned};
use super::grade::{MOST_MISGRADED, dropped_at, level_of};
use super::template::Template;
use super::{Futile, Made, compile};
use crate::analyse::{Level, Trial};
use crate::error::Result;
use crate::input::Item;
use crate::instance::Instance;
use crate::search::Settings;
use crate::source::Label;

/// What is asked of each puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Wishes {
    pub seed: u64,
    pub symmetry: Symmetry,
    pub level: Option<Level>,
    pub one_line: bool,
}

pub(crate) struct Giver<'a> {
    generator: Generator<'a>,
    template: Template,
    label: Arc<Label>,
    wishes: Wishes,
    settings: &'a Settings,
}

impl<'a> Giver<'a> {
    /// `known` is any solution of the instance.
    pub fn new(
        item: &Item,
        instance: &'a Instance,
        known: &'a [i64],
        wishes: Wishes,
        settings: &'a Settings,
    ) -> Result<Self> {
        let generator = Generator::new(instance, known, wishes.symmetry, settings)?;
        let template = Template::new(item, instance, known, &settings.budget)?;
        Ok(Giver { generator, template, label: item.source.label.clone(), wishes, settings })
    }

    /// The puzzles with these numbers among those of the seed. Making them together saves setting up solvers.
    pub fn puzzles(&self, numbers: &[u64]) -> Vec<Result<Made>> {
        let mut solver = None;
        numbers.iter().map(|&number| self.puzzle(number, &mut solver)).collect()
    }

    fn puzzle(&self, number: u64, solver: &mut Option<Trial<'a>>) -> Result<Made> {
        let random = &mut super::random(self.wishes.seed, number);
        for _ in 0..MOST_MISGRADED {
            let Thinned { solution, spare } = self.generator.puzzle(random, solver)?;
            let Some(dropped) = self.graded(&solution, spare)? else { continue };
            let givens = self.generator.givens(&solution, &dropped);
            return Ok(match self.wishes.one_line.then(|| self.template.one_line(&givens)).flatten() {
                Some(line) => Made::Line(line),
                None => Made::Text(self.template.written(&givens, &self.settings.budget)?),
            });
        }
        Ok(Made::Nothing(Futile::OtherLevel))
    }

    fn graded(&self, solution: &[i64], spare: Vec<usize>) -> Result<Option<Vec<usize>>> {
        let Some(wanted) = self.wishes.level else { return Ok(Some(spare)) };
        dropped_at(wanted, &spare, |dropped| {
            let text = self.template.written(&self.generator.givens(solution, dropped), &self.settings.budget)?;
            level_of(&compile(&self.label, text, &self.settings.budget)?, wanted, self.settings)
        })
    }
}
