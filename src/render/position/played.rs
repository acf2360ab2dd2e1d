//! A position that is made of a player's marks, each of which must show even where the picture has no mark for it.

use super::settled::Settled;
use super::sight::pencil;
use super::{Highlights, Position, Reach, Sight, Slot, State};
use crate::instance::Instance;
use crate::model::key::Point;
use crate::model::{Domain, Known, PlayerMark};

impl<'a> Position<'a> {
    /// A mark on a given is passed over.
    pub fn played(instance: &'a Instance, slots: &[Slot], marks: &[PlayerMark]) -> Position<'a> {
        let model = instance.model();
        let mut written = PlayerMark::by_var(marks);
        let mut known = Known::new(model);
        let mut pencilled = Vec::new();
        for slot in slots {
            let Some(var) = slot.var else { continue };
            if let Some(given) = slot.given {
                // A clue that rules out a mark needs no dot beside it.
                if instance.given(var).is_some() || slot.draws(model.vars[var.index()].domain.rank(given)) {
                    known.set(var, Domain::Range(given, given));
                }
            } else if let Some(mark) = written.remove(&var) {
                match mark.entry() {
                    Some(value) => known.set(var, Domain::Range(value, value)),
                    None => pencilled.extend(Domain::of(mark.values).map(|left| (var, left))),
                }
            }
        }
        let mut position = Position::new(instance, &known, &Highlights::default());
        // Of the instance's givens, only those of the slots may show.
        position.settled = Settled::within(instance, model.all_vars().map(|var| known.of(var).clone()).collect());
        position.unplaced.extend(pencilled);
        position
    }
}

impl Sight<'_> {
    /// Notes the blank or the pencil marks of an entry that has one place. Gives the text to write there, if it has a
    /// value that nothing else shows.
    pub fn add_played(&mut self, position: &Position, slot: &Slot, reach: &Reach) -> Option<(Point, String)> {
        let Reach::At(points) = reach else { return None };
        let &[point] = &points[..] else { return None };
        let var = slot.var?;
        let note = self.notes.entry(point).or_default();
        if note.state == Some(State::Filled) {
            return None;
        }
        let (value, highest) = position.settled.domain(var).ends();
        if value != highest {
            note.pencil = note.pencil.take().or_else(|| pencil(position, var, &slot.entry.unknown.meaning));
            return None;
        }
        if slot.blank == Some(value) {
            note.state = Some(State::Empty);
            return None;
        }
        let text = if slot.is_truth() { "●".into() } else { slot.text(value) };
        slot.traces.is_empty().then_some((point, text))
    }
}
