//! A position as an SVG: the picture so far, with pencil marks, dots and crosses, numbered margins and highlights.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::figure::{ADVANCE, Colour, Figure, Spot, rectangle, through};
use super::font::{BYLINE, NOTE, RULES};
use super::paragraph::{self, Setting};
use super::picture;
use super::scale::{CELL, spot};
use crate::instance::Instance;
use crate::model::Known;
use crate::model::key::Point;
use crate::model::picture::{Lettering, Picture, Shape};
use crate::render::canvas::Sign;
use crate::render::position::{self, Candidate, Emphasis, Highlights, MOST_PENCILLED};
use crate::render::position::{Note, Pencil, Position, Sight, State};
use crate::render::{in_pictures, spread};

const PENCIL: Colour = Colour::Grey(0x48);
const MARGIN_INK: Colour = Colour::Grey(0x70);
const STRUCK: Colour = Colour::Hue([0xc0, 0x27, 0x1d]);
/// Under a smaller picture the sentence is still this wide.
const NARROWEST: f64 = 400.0;
const GAP: f64 = 12.0;
/// The side of a frame on an edge, and in the key.
const SMALL_FRAME: f64 = 17.0;

/// An SVG document, with a sentence under the position if there is one.
pub(crate) fn svg(instance: &Instance, known: &Known, highlights: &Highlights, sentence: Option<&str>) -> String {
    let position = Position::new(instance, known, highlights);
    let mut pictures = Vec::new();
    let mut emphases = BTreeSet::new();
    // Grids that overlap are drawn apart, since each has its own row and column numbers.
    for picture in instance.model().display.pictures.iter().filter(|picture| !picture.marks.is_empty()) {
        let spread = spread_out(picture);
        let sight = Sight::of(&position, &spread);
        emphases.extend(sight.notes.values().filter_map(|note| note.emphasis));
        let mut figure = noted(&sight);
        add_margins(&mut figure, &sight);
        pictures.push(figure);
    }
    let pictured = in_pictures(instance, !pictures.is_empty());
    let mut parts = Vec::new();
    if !pictures.is_empty() {
        parts.push(Figure::gallery(pictures));
    }
    let mut signs = BTreeSet::new();
    let tables = position::tables(&position, &pictured, &mut signs);
    if !tables.is_empty() {
        parts.push(Figure::typed([(tables, Colour::BLACK)], NOTE));
    }
    if !signs.is_empty() {
        parts.push(Figure::typed([(Sign::key(&signs), MARGIN_INK)], RULES));
    }
    let mut page = Figure::stack(parts);

    let [[left, _], [right, _]] = page.corners();
    let width = (right - left).max(NARROWEST);
    let left = ((left + right - width) / 2.0).round();
    page.annex("key", &key(&emphases), [left, page.corners()[1][1] + GAP]);
    if let Some(sentence) = sentence {
        let words = paragraph::set(sentence, BYLINE, width, Setting::Body);
        page.annex("sentence", &words, [left, page.corners()[1][1] + GAP]);
    }
    page.document()
}

pub(super) fn spread_out(picture: &Picture) -> Picture {
    let mut spread = spread::outside_clues(picture);
    spread::cage_labels(&mut spread);
    spread
}

/// The marks that are settled, and the notes.
pub(super) fn noted(sight: &Sight) -> Figure {
    let mut figure = picture::draw(None, &sight.visible).unwrap_or_default();
    let has_labels =
        sight.visible.iter().any(|own| matches!(own.mark.shape, Shape::Write { style: Lettering::TopLeft, .. }));
    let lines = sight.visible.iter().filter(|own| !own.is_clue && matches!(own.mark.shape, Shape::Line { .. }));
    let on_lines: BTreeSet<Point> = lines.flat_map(|own| &own.mark.points).copied().collect();
    // Where the answer never covers a clue, a dot beside each would say nothing.
    let covers_clues = sight.notes.values().any(|note| note.has_clue && note.state == Some(State::Open));
    for (&point, note) in &sight.notes {
        let room = if point.as_cell().is_some() { CELL } else { 0.0 };
        figure.cover(spot(point), room, room);
        if let Some(emphasis) = note.emphasis {
            let side = match (point.as_cell(), &note.pencil) {
                (Some(_), _) => CELL - 3.0,
                (None, Some(_)) => 27.0,
                (None, None) => SMALL_FRAME,
            };
            frame(&mut figure, spot(point), side, emphasis);
        }
        match note {
            Note { pencil: Some(pencil), .. } => pencil_marks(&mut figure, point, pencil, has_labels),
            Note { state: Some(State::Empty), has_clue: true, .. } if covers_clues => {
                let [x, y] = spot(point);
                figure.disc([x + 13.0, y + 13.0], 5.0, Colour::Answer);
            }
            Note { state: Some(State::Empty), has_clue: false, .. } if !on_lines.contains(&point) => {
                nothing(&mut figure, point);
            }
            _ => {}
        }
    }
    figure
}

/// A dot in a cell, and a cross anywhere else.
fn nothing(figure: &mut Figure, point: Point) {
    const REACH: f64 = 3.2;
    let [x, y] = spot(point);
    if point.as_cell().is_some() {
        return figure.disc([x, y], 7.0, Colour::Answer);
    }
    let stroke = |way: f64| through([[x - REACH, y - way * REACH], [x + REACH, y + way * REACH]]);
    figure.cover([x, y], 2.0 * REACH, 2.0 * REACH);
    figure.stroke(&(stroke(1.0) + &stroke(-1.0)), Colour::Answer, 1.5, "");
}

/// Solid, dashed or dotted, so that no meaning rests on its colour.
fn frame(figure: &mut Figure, centre: Spot, side: f64, emphasis: Emphasis) {
    let (colour, width, dashes) = match emphasis {
        Emphasis::Concluded => (Colour::Hue([0x12, 0x8a, 0x35]), 2.8, ""),
        Emphasis::Premise => (Colour::Hue([0xd9, 0x77, 0x00]), 1.8, r#" stroke-linecap="butt" stroke-dasharray="6 3""#),
        Emphasis::Supposed => (Colour::Hue([0x86, 0x30, 0xad]), 2.2, r#" stroke-dasharray="0.1 4.2""#),
    };
    let square = rectangle(centre, side, side);
    figure.cover(centre, side, side);
    if side > CELL * 0.75 {
        // On a shaded cell the frame shows only against a margin of paper. On an edge that would cut the line.
        figure.stroke(&square, Colour::WHITE, width + 0.6, "");
    }
    figure.stroke(&square, colour, width, &format!(r#" fill="{colour}" fill-opacity="0.14"{dashes}"#));
}

/// In a cell, each of a few declared values has its own place. Others follow one another.
fn pencil_marks(figure: &mut Figure, point: Point, pencil: &Pencil, has_labels: bool) {
    let is_cell = point.as_cell().is_some();
    let has_places = is_cell && pencil.declared <= MOST_PENCILLED;
    let is_crowded = pencil.candidates.len() as u64 > MOST_PENCILLED;
    let shown: Vec<&Candidate> = pencil.candidates.iter().filter(|own| own.is_struck || !is_crowded).collect();
    let count = if has_places { pencil.declared as usize } else { shown.len() };
    let Some(widest) = shown.iter().map(|own| own.text.width().max(1)).max() else { return };
    let across = if !is_cell && count <= 3 { count } else { (count - 1).isqrt() + 1 };
    let down = count.div_ceil(across);
    // A cage's label keeps the top of the cell.
    let ([width, height], drop) = if has_labels { ([29.0, 24.0], 4.0) } else { ([32.0, 32.0], 0.0) };
    let pitch = [(width / across as f64).min(if is_cell { 14.0 } else { 8.0 }), (height / down as f64).min(14.0)];
    let size = pitch[1].min(11.0).min(pitch[0] / (widest as f64 * ADVANCE));
    let [x, y] = spot(point);
    if !is_cell {
        figure.fill(&rectangle([x, y], pitch[0] * across as f64, size * down as f64), Colour::WHITE);
    }
    for (at, candidate) in shown.iter().enumerate() {
        let at = if has_places { candidate.rank } else { at };
        let offset = |at: usize, count: usize| at as f64 - (count - 1) as f64 / 2.0;
        let x = x + offset(at % across, across) * pitch[0];
        let y = y + drop + offset(at / across, down) * pitch[1];
        figure.text(&candidate.text, [x, y], size, if candidate.is_struck { STRUCK } else { PENCIL }, "");
        if candidate.is_struck {
            let reach = 0.42 * size;
            figure.stroke(&through([[x - reach, y + reach], [x + reach, y - reach]]), STRUCK, 1.1, "");
        }
    }
}

pub(super) fn add_margins(figure: &mut Figure, sight: &Sight) {
    let [[left, top], [right, _]] = figure.corners();
    for row in sight.rows.clone() {
        let [_, y] = spot(Point::cell(row, 1));
        figure.text(&format!("r{row}"), [left - 18.0, y], RULES, MARGIN_INK, "");
    }
    for column in sight.columns.clone() {
        let [x, _] = spot(Point::cell(1, column));
        figure.text(&format!("c{column}"), [x, top - 14.0], RULES, MARGIN_INK, "");
    }
    if let Some(name) = sight.name {
        figure.text(name, [(left + right) / 2.0, top - 20.0 - NOTE], NOTE, Colour::BLACK, r#" font-style="italic""#);
    }
}

fn key(emphases: &BTreeSet<Emphasis>) -> Figure {
    let mut key = Figure::default();
    let mut x = 0.0;
    for emphasis in Emphasis::ALL.into_iter().filter(|emphasis| emphases.contains(emphasis)) {
        let width = emphasis.words().len() as f64 * RULES * ADVANCE;
        frame(&mut key, [x, 0.0], SMALL_FRAME, emphasis);
        key.cover([x + SMALL_FRAME + width / 2.0, 0.0], width, RULES);
        key.inscribe(emphasis.words(), [x + SMALL_FRAME, 0.0], RULES, PENCIL, r#" text-anchor="start""#);
        x += 2.0 * SMALL_FRAME + width;
    }
    key
}
