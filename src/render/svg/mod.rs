//! A puzzle as an SVG for print. Givens are black and the answer is blue, and no meaning rests on colour alone.

mod board;
mod caption;
mod contour;
mod figure;
mod font;
mod framed;
mod hits;
mod lanes;
mod layout;
mod lettering;
mod paragraph;
mod picture;
pub(super) mod position;
mod sample;
mod scale;
mod texture;

use super::overlap::Boards;
use super::{View, in_pictures, marks, passage, spread, table};
use crate::error::{Error, Result};
use crate::instance::Instance;
use figure::{Colour, Figure};
use font::{HEADLINE, NOTE};

pub(crate) use board::board;
pub(super) use figure::{Inset, escaped};
pub(crate) use framed::{Finding, framed};
pub(super) use scale::CELL;

/// The puzzle, filled in if there is a solution to show.
pub(crate) fn draw(instance: &Instance, solution: Option<&View>) -> Result<String> {
    let boards = Boards::of(instance.model());
    let mut page = uncaptioned(instance, &boards, solution)?;
    caption::add(&mut page, instance, &boards);
    Ok(page.document())
}

/// The same with no title or rules, for a page that sets those itself.
pub(super) fn inset(instance: &Instance, solution: Option<&View>) -> Result<Inset> {
    Ok(uncaptioned(instance, &Boards::of(instance.model()), solution)?.inset())
}

/// What the puzzle says in `words`, each rule with its key if it has one.
pub(super) fn keyed_rules(instance: &Instance) -> Vec<(String, Option<Inset>)> {
    let rules = caption::rules(instance, &Boards::of(instance.model()));
    rules.into_iter().map(|rule| (rule.text, rule.key.map(|key| key.inset()))).collect()
}

fn uncaptioned(instance: &Instance, boards: &Boards, solution: Option<&View>) -> Result<Figure> {
    let (display, values) = (&instance.model().display, solution.map(|view| &view.values));
    let mut pictures = Vec::new();
    for board in &boards.all {
        let mut drawn = spread::outside_clues(&board.merged(&display.pictures));
        spread::cage_labels(&mut drawn);
        pictures.extend(picture::draw(drawn.name.as_deref(), &marks::visible(instance, &drawn, values)));
    }
    let has_picture = !pictures.is_empty();
    let size = if has_picture || display.passages.iter().any(|passage| passage.is_layout) { NOTE } else { HEADLINE };

    let mut parts: Vec<Figure> = has_picture.then(|| Figure::gallery(pictures)).into_iter().collect();
    for passage in &display.passages {
        if passage.is_layout {
            parts.push(layout::draw(&instance.sources, passage, values));
        } else {
            let text = |values| passage::lines(&instance.sources, passage, values).join("\n").replace(" * ", " × ");
            let answer = values.map(|values| (text(Some(values)), Colour::Answer));
            parts.push(Figure::typed([(text(None), Colour::BLACK)].into_iter().chain(answer), size));
        }
    }
    let base = instance.model().base;
    if base != 10 && !display.passages.is_empty() {
        parts.push(Figure::typed([(format!("in base {base}"), Colour::BLACK)], NOTE));
    }
    if let Some(view) = solution {
        let notes = [view.letters(), table::listed(&view.others(&in_pictures(instance, has_picture)))]
            .into_iter()
            .chain(view.objective_line());
        let notes = notes.filter(|note| !note.is_empty());
        parts.extend(notes.map(|note| Figure::typed([(note, Colour::Answer)], NOTE)));
    }
    if parts.is_empty() && display.words.is_empty() {
        let help = match solution {
            Some(_) => "`write`, `line`, `circle`, `shade` and `outline` say how a puzzle looks",
            None => "`--solved` lists its unknowns; `write`, `line`, `circle`, `shade` and `outline` give it a picture",
        };
        return Err(Error::input("this puzzle has nothing to draw").help(help));
    }
    Ok(Figure::stack(parts))
}
