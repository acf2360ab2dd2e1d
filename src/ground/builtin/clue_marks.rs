//! How a declared clue is drawn.

use super::drawing::add;
use crate::error::Result;
use crate::ground::site::Site;
use crate::link::Place;
use crate::model::NodeId;
use crate::model::key::{Key, Point};
use crate::model::picture::{Border, Contour, Ink, Lettering, Shape};
use crate::model::unknown::Meaning;
use crate::syntax::tree::Entry;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Block,
    Circle,
    /// The genre draws them.
    None,
}

impl Style {
    pub const NAMES: [(&str, Style); 4] =
        [("plain", Style::Plain), ("block", Style::Block), ("circle", Style::Circle), ("none", Style::None)];
}

const ARROWS: [(char, char); 4] = [('n', '↑'), ('s', '↓'), ('w', '←'), ('e', '→')];

fn mark(site: &mut Site, points: Vec<Point>, shape: Shape) -> Result<()> {
    add(site, NodeId::TRUE, points, shape).map(drop)
}

pub(super) fn outline(site: &mut Site, room: Vec<Point>) -> Result<()> {
    mark(site, room, Shape::Outline { border: Border::Thick, ink: Ink::Black })
}

pub(super) fn draw(site: &mut Site, point: Point, entry: &Entry, place: Place, style: Style) -> Result<()> {
    let written = entry.to_string();
    let mut text = written.as_str();
    match style {
        Style::None => return Ok(()),
        _ if style == Style::Block || text == "#" => {
            mark(site, vec![point], Shape::Shade { size: 100, fill: Ink::Black })?;
            text = text.trim_start_matches('#');
        }
        Style::Circle => {
            let size = match place {
                Place::Points => 35,
                Place::Corners => 55,
                _ => 80,
            };
            let fill = match text.chars().next() {
                Some('b') => Ink::Black,
                Some('g') => Ink::Grey,
                _ => Ink::White,
            };
            mark(site, vec![point], Shape::Circle { size, fill, rim: None, contour: Contour::Round })?;
            text = text.trim_start_matches(['b', 'g', 'w', 'o', '?']);
        }
        _ => {}
    }
    if text.is_empty() {
        return Ok(());
    }
    let is_number = |text: &&str| text.ends_with(|last: char| last == '?' || last.is_ascii_digit());
    let arrow =
        |&(letter, arrow): &(char, char)| Some(format!("{}{arrow}", text.strip_suffix(letter).filter(is_number)?));
    let text = ARROWS.iter().find_map(arrow).unwrap_or_else(|| text.replace('_', " "));
    let style = if place == Place::Rooms { Lettering::TopLeft } else { Lettering::Normal };
    let meaning = Meaning::Choice([Key::Text(text.into())].into());
    mark(site, vec![point], Shape::Write { value: NodeId::ZERO, meaning, style, ink: Ink::Black })
}
