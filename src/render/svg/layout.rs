//! A column layout, set as in an arithmetic book: ruled lines, a division's bracket, and a box for each blank.

use unicode_width::UnicodeWidthStr;

use super::figure::{Colour, Figure, rectangle, through};
use super::font::HEADLINE;
use crate::model::NodeId;
use crate::model::display::Passage;
use crate::model::evaluate::Values;
use crate::render::passage::digit;
use crate::source::{Sources, advance};

/// The room of one place of a word.
const PLACE: f64 = 32.0;
const ROW: f64 = 38.0;
const RULE: f64 = 10.0;
/// How far left of its column's middle a division's bracket starts.
const BRACKET: f64 = 5.0;

struct Glyph<'a> {
    text: &'a str,
    /// The screen column of its middle.
    column: f64,
    /// The unknown that a letter or a blank stands for.
    place: Option<NodeId>,
}

impl Glyph<'_> {
    fn is_place(&self) -> bool {
        self.place.is_some() || self.text.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// The glyphs of each line, without spaces or comments.
fn rows<'a>(sources: &'a Sources, passage: &Passage) -> Vec<Vec<Glyph<'a>>> {
    let (source, range) = (sources.get(passage.span.file), passage.span.range());
    let (text, mut places) = (&source.text()[..range.end], passage.places.iter().peekable());
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    let (mut at, mut column) = (range.start, source.screen_column(range.start));
    while let Some(c) = text[at..].chars().next() {
        let place = places.next_if(|(span, _)| span.range().start == at);
        let end = match place {
            Some((span, _)) => span.range().end,
            None if c == '#' => text[at..].find('\n').map_or(text.len(), |length| at + length),
            None => at + c.len_utf8(),
        };
        let text = &text[at..end];
        if !c.is_whitespace() && c != '#' {
            row.push(Glyph {
                text,
                column: column as f64 + text.width() as f64 / 2.0,
                place: place.map(|place| place.1),
            });
        }
        (at, column) = (end, text.chars().fold(column, advance));
        if c == '\n' {
            rows.push(std::mem::take(&mut row));
            column = 0;
        }
    }
    rows.into_iter().chain([row]).filter(|row| !row.is_empty()).collect()
}

pub(super) fn draw(sources: &Sources, passage: &Passage, values: Option<&Values>) -> Figure {
    let rows = rows(sources, passage);
    // Spaced capitals and wide letters take two columns a place.
    let pairs = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair.iter().all(Glyph::is_place));
    let pitch = pairs.map(|pair| pair[1].column - pair[0].column).reduce(f64::min).unwrap_or(1.0).max(1.0);
    let x = |glyph: &Glyph| glyph.column * PLACE / pitch;
    let (mut figure, mut top) = (Figure::default(), 0.0);
    for (at, row) in rows.iter().enumerate() {
        if row.iter().any(Glyph::is_place) {
            row.iter().for_each(|glyph| set(&mut figure, glyph, x(glyph), top, values));
            top += ROW;
            continue;
        }
        // The line over a dividend runs from the bracket to the last digit, however it was typed.
        let dividend =
            rows.get(at + 1).and_then(|row| Some((row.iter().find(|glyph| glyph.text == ")")?, row.last()?)));
        let [left, right] = match dividend {
            Some((bracket, last)) => [x(bracket) - BRACKET, x(last) + PLACE / 2.0],
            None => {
                // Any other spans the rows beside it.
                let beside = rows[at.saturating_sub(1)..].iter().take(3).flatten().filter(|glyph| glyph.is_place());
                let ends = beside.chain(row).map(x);
                [ends.clone().fold(f64::MAX, f64::min) - PLACE / 2.0, ends.fold(f64::MIN, f64::max) + PLACE / 2.0]
            }
        };
        figure.cover([(left + right) / 2.0, top + RULE / 2.0], right - left, RULE);
        figure.stroke(&through([left, right].map(|x| [x, top + RULE / 2.0])), Colour::BLACK, 2.0, "");
        top += RULE;
    }
    figure
}

fn set(figure: &mut Figure, glyph: &Glyph, x: f64, top: f64, values: Option<&Values>) {
    let spot = [x, top + ROW / 2.0];
    figure.cover(spot, PLACE, ROW);
    let is_blank = glyph.place.is_some() && !glyph.text.starts_with(char::is_alphabetic);
    if is_blank {
        figure.stroke(&rectangle(spot, PLACE - 5.0, ROW - 6.0), Colour::BLACK, 1.0, "");
    }
    let text = match (glyph.place.zip(values), glyph.text) {
        (Some((place, values)), _) => {
            return figure.text(&digit(values, place).to_string(), spot, HEADLINE, Colour::Answer, "");
        }
        _ if is_blank => return,
        (_, ")") => {
            let curve = format!("q{} {} 0 {}", 3.0 * BRACKET, (ROW + RULE / 2.0) / 2.0, ROW + RULE / 2.0);
            return figure.stroke(&(through([[x - BRACKET, top - RULE / 2.0]]) + &curve), Colour::BLACK, 2.0, "");
        }
        (_, "*" | "x" | "X" | "·") if glyph.place.is_none() => "×",
        (_, "-") => "−",
        (_, "/") => "÷",
        (_, text) => text,
    };
    figure.text(text, spot, HEADLINE, Colour::BLACK, "");
}
