//! A puzzle part of the way to its answer, as text and as SVG. It reads only the picture's marks, so it knows no genre.

mod played;
mod reach;
mod settled;
mod sight;
mod slots;
mod text;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::instance::Instance;
use crate::model::key::Point;
use crate::model::unknown::Meaning;
use crate::model::{Domain, Known, VarId};
use settled::Settled;

pub(crate) use super::svg::position::svg;
pub(super) use reach::Reach;
pub(super) use sight::{Candidate, MOST_PENCILLED, Note, Pencil, Sight, State};
pub(crate) use slots::Slot;
pub(super) use text::tables;
pub(crate) use text::{candidates, text};

/// The unknowns to point out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Highlights<'a> {
    pub concluded: &'a [VarId],
    pub premises: &'a [VarId],
    /// Those that a case passes through.
    pub supposed: &'a [VarId],
    /// Those whose last value is still a pencil mark, unless they are concluded.
    pub unplaced: &'a [VarId],
    /// What the concluded unknowns have lost since this position is struck out.
    pub before: Option<&'a Known>,
}

/// Why a place is pointed out. Where there are several reasons, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Emphasis {
    Premise,
    Supposed,
    Concluded,
}

impl Emphasis {
    /// In the order of the key.
    pub const ALL: [Emphasis; 3] = [Emphasis::Concluded, Emphasis::Premise, Emphasis::Supposed];

    pub fn words(self) -> &'static str {
        match self {
            Emphasis::Premise => "premise",
            Emphasis::Supposed => "in the case",
            Emphasis::Concluded => "conclusion",
        }
    }

    pub fn brackets(self) -> [char; 2] {
        match self {
            Emphasis::Premise => ['(', ')'],
            Emphasis::Supposed => ['{', '}'],
            Emphasis::Concluded => ['[', ']'],
        }
    }
}

/// A variable that is an entry of a solution.
struct Subject<'a> {
    meaning: &'a Meaning,
    place: Option<Point>,
}

pub(super) struct Position<'a> {
    instance: &'a Instance,
    settled: Settled<'a>,
    /// What is left for each variable that is still in pencil. `settled` takes those variables as open.
    unplaced: FxHashMap<VarId, Domain>,
    subjects: FxHashMap<VarId, Subject<'a>>,
    emphases: BTreeMap<VarId, Emphasis>,
    before: Option<&'a Known>,
}

impl<'a> Position<'a> {
    pub fn new(instance: &'a Instance, known: &Known, highlights: &Highlights<'a>) -> Position<'a> {
        let model = instance.model();
        let mut subjects = FxHashMap::default();
        for unknown in &model.display.unknowns {
            for (at, &entry) in unknown.entries.iter().enumerate() {
                if let Some(var) = model.var_of(entry) {
                    let place = sight::place_of_index(&unknown.indices(at));
                    subjects.insert(var, Subject { meaning: &unknown.meaning, place });
                }
            }
        }
        let mut emphases = BTreeMap::new();
        emphases.extend(highlights.premises.iter().map(|&var| (var, Emphasis::Premise)));
        emphases.extend(highlights.supposed.iter().map(|&var| (var, Emphasis::Supposed)));
        emphases.extend(highlights.concluded.iter().map(|&var| (var, Emphasis::Concluded)));
        let mut inked = known.clone();
        let mut unplaced = FxHashMap::default();
        for &var in highlights.unplaced.iter().filter(|var| !highlights.concluded.contains(var)) {
            if instance.given(var).is_none() {
                unplaced.insert(var, known.of(var).clone());
                inked.set(var, model.vars[var.index()].domain.clone());
            }
        }
        let settled = Settled::new(instance, &inked);
        Position { instance, settled, unplaced, subjects, emphases, before: highlights.before }
    }

    /// The values that are left for a variable.
    fn left(&self, var: VarId) -> &Domain {
        self.unplaced.get(&var).unwrap_or_else(|| self.settled.domain(var))
    }

    /// The values that a conclusion takes from a variable, if it leaves several and takes few enough to list.
    fn struck(&self, var: VarId) -> Vec<i64> {
        /// A domain that is larger is not walked through.
        const MOST_SEARCHED: u64 = 4096;
        let left = self.left(var);
        let is_narrowed = self.emphases.get(&var) == Some(&Emphasis::Concluded) && left.size() > 1;
        let Some(before) = self.before.filter(|before| is_narrowed && before.of(var).size() <= MOST_SEARCHED) else {
            return Vec::new();
        };
        let lost: Vec<i64> = before.of(var).values().filter(|&value| !left.contains(value)).collect();
        if lost.len() as u64 <= MOST_PENCILLED { lost } else { Vec::new() }
    }
}
