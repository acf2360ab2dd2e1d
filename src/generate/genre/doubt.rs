//! Where a puzzle's solutions differ.

use crate::analyse::Trial;
use crate::error::Result;
use crate::instance::Instance;
use crate::model::Entry;
use crate::model::key::{Key, Point};
use crate::search::Settings;

/// So many other solutions show well enough how much is open.
const MOST_RIVALS: usize = 12;

pub(super) struct Doubt {
    pub puzzle: Instance,
    pub solution: Vec<i64>,
    /// How many entries are seen to differ from it.
    pub size: usize,
    /// Where those are, if they are on a grid.
    pub places: Vec<Point>,
}

impl Doubt {
    /// `None` if the puzzle has no solution. It stops looking once the size is above `most`.
    pub fn of(puzzle: &Instance, most: usize, settings: &Settings) -> Result<Option<Doubt>> {
        let model = puzzle.model();
        let prepared = puzzle.prepared(&settings.tuning, &settings.budget)?;
        let Some(mut trial) = Trial::new(model, &prepared, prepared.start(), settings)? else { return Ok(None) };
        let Some(solution) = trial.solve(&[])? else { return Ok(None) };
        puzzle.verify(&solution)?;
        let mut settled = Entry::all(model);
        let mut doubt = Doubt { puzzle: puzzle.clone(), solution, size: 0, places: Vec::new() };
        for _ in 0..MOST_RIVALS {
            let vars = settled.iter().flat_map(|entry| entry.vars.clone());
            trial.require(&trial.differs(vars, &doubt.solution));
            let Some(rival) = trial.solve(&[])? else { break };
            let differs =
                |entry: &mut Entry| entry.vars.iter().any(|var| rival[var.index()] != doubt.solution[var.index()]);
            for entry in settled.extract_if(.., differs) {
                doubt.size += 1;
                doubt.places.extend(entry.unknown.indices(entry.at).into_iter().filter_map(middle));
            }
            if doubt.size > most {
                break;
            }
        }
        Ok(Some(doubt))
    }

    pub fn is_none(&self) -> bool {
        self.size == 0
    }
}

fn middle(key: &Key) -> Option<Point> {
    match *key {
        Key::Point(point) => Some(point),
        Key::Edge(a, b) => Some(Point { y: (a.y + b.y) / 2, x: (a.x + b.x) / 2 }),
        _ => None,
    }
}
