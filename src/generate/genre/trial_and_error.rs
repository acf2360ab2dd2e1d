//! Clues for a genre that has no setter, from nothing but its rules and the entries that it declares.
//!
//! Some marks are scattered where the puzzle can bear them, since they may be walls or trees that every solution needs.
//! A solution is drawn. Then each blank place gets the first entry with which that is still a solution.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::setter::Setter;
use super::sheet::Sheet;
use super::solution::{self, Remembered};
use crate::error::Result;
use crate::generate::Symmetry;
use crate::ground::{Dealt, Slot};
use crate::instance::Instance;
use crate::link::Argument;

/// The share of places at which a mark is tried before the solution is drawn is one in some of these.
const MARK_ODDS: [u32; 3] = [4, 6, 9];

struct Table<'a> {
    setter: &'a Setter<'a>,
    slots: &'a [Slot],
    dealt: Vec<Dealt>,
}

/// An entry of a grid or a list that is dealt, with what it may be.
struct Place<'a> {
    dealt: usize,
    at: usize,
    entries: &'a [String],
}

impl Table<'_> {
    fn put(&mut self, place: &Place, entry: &str) {
        match &mut self.dealt[place.dealt].value {
            Argument::Grid { entries, .. } => entries[place.at] = entry.into(),
            Argument::List(items) => items[place.at] = Argument::of_entry(entry.into()),
            _ => {}
        }
    }

    /// `None` if the genre refuses it.
    fn puzzle(&self) -> Result<Option<Instance>> {
        let order = self.setter.order;
        let Some(sheet) = Sheet::new(order, self.slots.to_vec(), self.dealt.clone(), Symmetry::None) else {
            return Ok(None);
        };
        self.setter.accepted(sheet.text(&[]).text)
    }

    /// Puts an entry in a place if the puzzle then has a solution with the values that are kept. Says whether it did.
    fn try_entry(&mut self, place: &Place, entry: &str, kept: &Remembered) -> Result<bool> {
        self.put(place, entry);
        let fits =
            self.puzzle()?.map_or(Ok(false), |puzzle| solution::is_possible(&puzzle, kept, self.setter.settings))?;
        if !fits {
            self.put(place, ".");
        }
        Ok(fits)
    }
}

/// Adds clues to the rooms that are `dealt`. `None` if the puzzle has no solution.
pub(super) fn clues(
    setter: &Setter,
    slots: &[Slot],
    dealt: Vec<Dealt>,
    legends: &[(String, Vec<String>)],
    random: &mut impl Rng,
) -> Result<Option<Vec<Dealt>>> {
    let mut table = Table { setter, slots, dealt };
    let mut places = Vec::new();
    for (name, entries) in legends.iter().filter(|(_, entries)| !entries.is_empty()) {
        let (value, blanks): (_, Vec<bool>) = match slots.iter().find(|slot| slot.name == *name).map(|slot| &slot.value)
        {
            Some(Argument::Grid { width, entries }) => {
                let blank = Argument::Grid { width: *width, entries: vec![".".into(); entries.len()] };
                (blank, entries.iter().map(|entry| entry == ".").collect())
            }
            Some(Argument::List(items)) => (
                Argument::List(vec![Argument::None; items.len()]),
                items.iter().map(|item| *item == Argument::None).collect(),
            ),
            _ => continue,
        };
        places.extend((0..blanks.len()).filter(|&at| blanks[at]).map(|at| Place {
            dealt: table.dealt.len(),
            at,
            entries,
        }));
        table.dealt.push(Dealt { name: name.clone(), value, spare: Some(".".into()) });
    }
    places.shuffle(random);

    let odds = MARK_ODDS[random.random_range(0..MARK_ODDS.len())];
    let mut blank = Vec::new();
    for place in places {
        let marks: Vec<&String> =
            place.entries.iter().filter(|entry| !entry.contains(|c: char| c.is_ascii_digit())).collect();
        match marks.choose(random).filter(|_| random.random_ratio(1, odds)) {
            Some(mark) if table.try_entry(&place, mark, &Remembered::default())? => {}
            _ => blank.push(place),
        }
    }
    let Some(puzzle) = table.puzzle()? else { return Ok(None) };
    let Some(values) = solution::random(puzzle.model(), &[], &Remembered::default(), random, setter.settings)? else {
        return Ok(None);
    };
    let kept = solution::remembered(puzzle.model(), &values);
    for place in &blank {
        for entry in place.entries {
            if table.try_entry(place, entry, &kept)? {
                break;
            }
        }
    }
    Ok(Some(table.dealt))
}
