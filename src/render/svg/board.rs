//! The picture that a person plays on: a position in a frame that never changes, under shapes that take the clicks.

use super::figure::{Colour, Figure};
use super::font::NOTE;
use super::hits::Hits;
use super::position::{add_margins, noted, spread_out};
use super::scale::{CELL, spot};
use super::uncaptioned;
use crate::instance::Instance;
use crate::model::PlayerMark;
use crate::model::picture::Picture;
use crate::render::overlap::Boards;
use crate::render::position::{Position, Reach, Sight, Slot};

/// A puzzle that has sums and no picture is drawn as it is printed. `None` if it has neither.
pub(crate) fn board(instance: &Instance, slots: &[Slot], marks: &[PlayerMark]) -> Option<String> {
    let model = instance.model();
    let pictures = drawn_pictures(instance);
    if pictures.is_empty() {
        model.display.passages.first()?;
        return Some(uncaptioned(instance, &Boards::of(model), None).ok()?.document());
    }
    let start = Position::played(instance, slots, &[]);
    let position = Position::played(instance, slots, marks);
    let mut figures = Vec::new();
    let mut all_reaches = Vec::new();
    for (at, picture) in &pictures {
        let mut sight = Sight::of(&position, picture);
        let mut reaches = Reach::all(slots, *at, &sight, pictures.len() == 1);
        reaches.retain(|&(slot, _)| slots[slot].given.is_none());
        let mut stand_ins = Vec::new();
        for (slot, reach) in &reaches {
            stand_ins.extend(sight.add_played(&position, &slots[*slot], reach));
        }
        let mut figure = noted(&sight);
        for (point, text) in stand_ins {
            figure.inscribe(&text, spot(point), NOTE, Colour::Answer, "");
        }
        figure.take_bounds(&room(&start, picture));
        add_margins(&mut figure, &sight);
        figure.pin_origin();
        figures.push(figure);
        all_reaches.push(reaches);
    }
    let mut page = Figure::gallery(figures);
    for (reaches, origin) in all_reaches.iter().zip(page.origins()) {
        Hits::new(reaches, origin).add_to(&mut page);
    }
    Some(page.document())
}

/// Each picture that has marks, by its index. Grids that overlap stay apart, as in the steps of an explanation.
pub(super) fn drawn_pictures(instance: &Instance) -> Vec<(usize, Picture)> {
    let pictures = instance.model().display.pictures.iter().enumerate();
    pictures.filter(|(_, picture)| !picture.marks.is_empty()).map(|(at, picture)| (at, spread_out(picture))).collect()
}

/// The picture before the first move, with room for every mark that a move could add.
fn room(start: &Position, picture: &Picture) -> Figure {
    let mut figure = noted(&Sight::of(start, picture));
    for &point in picture.marks.iter().flat_map(|mark| &mark.points) {
        let side = if point.as_cell().is_some() { CELL } else { 0.0 };
        figure.cover(spot(point), side, side);
    }
    figure
}
