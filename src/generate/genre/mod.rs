//! A puzzle of any genre, from its setter and its rules.
//!
//! 1. `draft` runs the setter, draws a solution, and has its clues dealt onto a `sheet`.
//! 2. While those leave other solutions, `doubt` finds where, and a few cells there are drawn again. A change is kept
//!    unless it leaves more in doubt.
//! 3. `thin` takes out the clues that may go, and `grade` puts some back if the puzzle is then too hard.

mod doubt;
mod draft;
mod order;
mod setter;
mod sheet;
mod solution;
mod thin;
mod trial_and_error;

use rand::{Rng, RngExt};

use super::grade::{MOST_MISGRADED, dropped_at, level_of};
use super::{Futile, Made};
use crate::error::{ErrorKind, Result};
use crate::model::Model;
use crate::search::Settings;
use doubt::Doubt;
use draft::Draft;
pub(crate) use order::{Order, with_call};
pub(crate) use setter::Setter;
use thin::Thinner;

/// How many drafts one puzzle may take.
const MOST_DRAFTS: usize = 3000;
/// A request ends sooner if this many drafts give no puzzle at all, or are made by trial and error.
const MOST_BARREN: usize = 100;
/// After this many changes that gain nothing, and one more for every few cells, a draft is given up.
const PATIENCE: usize = 25;
const CELLS_A_TRY: usize = 2;

/// The draft that is being improved.
struct Best {
    draft: Draft,
    doubt: Doubt,
    /// How many changes in a row have gained nothing.
    idle: usize,
}

pub(super) fn random_solution(model: &Model, random: &mut impl Rng, settings: &Settings) -> Result<Option<Vec<i64>>> {
    solution::random(model, &[], &Default::default(), random, settings)
}

impl Setter<'_> {
    /// The text of the puzzle with this number among those of a seed. `tried` is told of each draft.
    pub fn puzzle(&self, number: u64, tried: impl Fn()) -> Result<Made> {
        let random = &mut super::random(self.seed, number);
        let mut best: Option<Best> = None;
        let mut futile = Futile::NoDraft;
        let mut misgraded = 0;
        let mut is_by_trial = false;
        let mut refusal = None;
        for drafts in 0..MOST_DRAFTS {
            self.settings.budget.check()?;
            if misgraded == MOST_MISGRADED
                || (drafts >= MOST_BARREN && (is_by_trial || matches!(futile, Futile::NoDraft)))
            {
                break;
            }
            tried();
            let found = match self.attempt(best.as_ref(), random) {
                // A random layout may break one of the genre's checks.
                Err(error) if error.kind() == ErrorKind::Input => {
                    refusal = Some(error);
                    None
                }
                found => found?,
            };
            if let Some((draft, doubt)) = &found {
                futile = if misgraded > 0 { Futile::OtherLevel } else { Futile::NotUnique };
                is_by_trial = draft.is_by_trial;
                if doubt.is_none() {
                    match self.finished(draft, doubt, random)? {
                        Some(text) => return Ok(Made::Text(text)),
                        None => misgraded += 1,
                    }
                }
            }
            best = self.better(best, found).filter(|_| !is_by_trial);
        }
        match (futile, refusal) {
            (Futile::NoDraft, Some(refusal)) => Err(refusal),
            _ => Ok(Made::Nothing(futile)),
        }
    }

    /// A new draft, or the best one with a doubtful place drawn again.
    fn attempt(&self, best: Option<&Best>, random: &mut impl Rng) -> Result<Option<(Draft, Doubt)>> {
        let draft = match best {
            Some(Best { draft, doubt, .. }) => {
                let places = if doubt.is_none() { &self.order.cells } else { &doubt.places };
                let place = places[random.random_range(0..places.len())];
                draft.redrawn(self, place, random)?
            }
            None => Draft::new(self, random)?,
        };
        let Some(draft) = draft else { return Ok(None) };
        let puzzle = self.compile(draft.sheet.text(&[]).text)?;
        let most = best.map_or(usize::MAX, |best| best.doubt.size);
        Ok(Doubt::of(&puzzle, most, self.settings)?.map(|doubt| (draft, doubt)))
    }

    /// The text of a draft that has one solution, without the clues that may go. `None` if it is of another level.
    fn finished(&self, draft: &Draft, doubt: &Doubt, random: &mut impl Rng) -> Result<Option<String>> {
        let text = |dropped: &[usize]| draft.sheet.text(dropped).text;
        let thinner = Thinner::new(self, &draft.sheet, &doubt.puzzle, &doubt.solution);
        let spare = thinner.dropped(random)?;
        let Some(wanted) = self.level else { return Ok(Some(text(&spare))) };
        let level = |dropped: &[usize]| level_of(&self.compile(text(dropped))?, wanted, self.settings);
        let Some(dropped) = dropped_at(wanted, &spare, level)? else { return Ok(None) };
        Ok((dropped == spare || thinner.is_sound(&dropped)?).then(|| text(&dropped)))
    }

    fn better(&self, best: Option<Best>, found: Option<(Draft, Doubt)>) -> Option<Best> {
        let mut best = match (best, found) {
            (Some(best), Some((draft, doubt))) if doubt.size == best.doubt.size => Best { draft, doubt, ..best },
            (Some(best), Some((_, doubt))) if doubt.size > best.doubt.size => best,
            (_, Some((draft, doubt))) => Best { draft, doubt, idle: 0 },
            (best, None) => best?,
        };
        best.idle += 1;
        // A finished puzzle of the wrong level says little about its neighbours, unless clues are scarce.
        let is_spent = if best.doubt.is_none() { best.draft.sheet.has_spares() } else { best.doubt.places.is_empty() };
        (!is_spent && best.idle <= PATIENCE + self.order.cells.len() / CELLS_A_TRY).then_some(best)
    }
}
