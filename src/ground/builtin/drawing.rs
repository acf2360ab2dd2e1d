//! The statements that say how a puzzle looks. They add marks to a picture, and never constrain anything.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::arguments::{Arguments, Given, point_of, points_of};
use super::geometry::ORTHOGONAL;
use crate::error::{Error, Result};
use crate::ground::meter::KEPT;
use crate::ground::site::Site;
use crate::ground::value::{List, Value};
use crate::model::key::{Key, Point};
use crate::model::picture::{Border, Contour, Ink, Lettering, Mark, Picture, Shape, Stroke, Texture};
use crate::model::unknown::Meaning;
use crate::model::{NodeId, Origin, number};

const INKS: [(&str, Ink); 16] = [
    ("black", Ink::Black),
    ("grey", Ink::Grey),
    ("white", Ink::White),
    ("none", Ink::None),
    ("red", Ink::Red),
    ("orange", Ink::Orange),
    ("peach", Ink::Peach),
    ("yellow", Ink::Yellow),
    ("lime", Ink::Lime),
    ("green", Ink::Green),
    ("teal", Ink::Teal),
    ("blue", Ink::Blue),
    ("lavender", Ink::Lavender),
    ("purple", Ink::Purple),
    ("pink", Ink::Pink),
    ("brown", Ink::Brown),
];

const PATTERNS: [(&str, Option<Texture>); 11] = [
    ("none", None),
    ("dots", Some(Texture::Dots)),
    ("dashes", Some(Texture::Dashes)),
    ("stripe", Some(Texture::Stripe)),
    ("rails", Some(Texture::Rails)),
    ("ticks", Some(Texture::Ticks)),
    ("zigzag", Some(Texture::Zigzag)),
    ("rings", Some(Texture::Rings)),
    ("crosses", Some(Texture::Crosses)),
    ("diamonds", Some(Texture::Diamonds)),
    ("chevrons", Some(Texture::Chevrons)),
];

/// The value of an option that is one of some names.
pub(super) fn named<T: Copy>(arguments: &Arguments, option: &str, default: T, names: &[(&str, T)]) -> Result<T> {
    let Some(given) = arguments.option(option) else { return Ok(default) };
    let found = names.iter().find(|(name, _)| matches!(&given.value, Value::Text(text) if &**text == *name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<String> = names.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        Error::input(format!("`{option}` is one of {}", names.join(", "))).at(given.span)
    })
}

/// The `size` option, in hundredths of a cell.
fn size(site: &mut Site, arguments: &Arguments, default: u32) -> Result<u32> {
    let Some(given) = arguments.option("size") else { return Ok(default) };
    let size = site.algebra.term(&given.value)?;
    let parts = site.algebra.build.value(size.top).zip(site.algebra.build.value(size.bottom));
    let hundredths = parts.and_then(|(top, bottom)| u32::try_from(number::floor(&(top * 100u8), bottom)).ok());
    let error = || Error::input("`size` is a constant fraction of a cell, up to 1").at(given.span);
    hundredths.filter(|hundredths| (1..=100).contains(hundredths)).ok_or_else(error)
}

/// Marks made outside any genre go on the picture of the last one.
pub(super) fn add(site: &mut Site, when: NodeId, points: Vec<Point>, shape: Shape) -> Result<Value> {
    site.algebra.step(KEPT * points.len())?;
    let when = site.algebra.build.all([site.guard(), when]);
    let origin = Origin { span: site.context.statement, calls: site.context.calls.clone(), ..Origin::default() };
    let pictures = &mut site.draft.display.pictures;
    if pictures.is_empty() {
        pictures.push(Picture::default());
    }
    let picture = site.context.picture.unwrap_or(pictures.len() - 1);
    pictures[picture].marks.extend((!points.is_empty()).then_some(Mark { when, points, shape, origin }));
    Ok(Value::None)
}

fn fixed_points(site: &mut Site, arguments: &Arguments) -> Result<Vec<Point>> {
    if let [Given { value: Value::Point(point, _), .. }] = arguments.positional[..] {
        return Ok(vec![point]);
    }
    let list = arguments.flattened(site.algebra)?;
    if !list.is_fixed() {
        return Err(Error::input("these cells cannot depend on an unknown").help("put the statement under an `if`"));
    }
    points_of(&list)
}

pub(super) fn write(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    use Lettering::*;
    let styles = [
        ("normal", Normal),
        ("small", Small),
        ("top left", TopLeft),
        ("top right", TopRight),
        ("bottom left", BottomLeft),
        ("bottom right", BottomRight),
    ];
    let point = arguments[0].point()?;
    let style = named(arguments, "style", Normal, &styles)?;
    let ink = named(arguments, "ink", Ink::Black, &INKS)?;
    let given = &arguments[1];
    // A list with unknowns in it is written item by item, so that its constants are part of the puzzle.
    // The text of a solution has room for only one writing of normal size in a cell.
    let items = match &given.value {
        Value::List(list) if list.is_fixed() && style != Normal && given.value.key(&site.algebra.build).is_none() => {
            &list.values[..]
        }
        value => std::slice::from_ref(value),
    };
    for item in items {
        let (value, meaning, when) =
            written(site, item).ok_or_else(|| given.expected("a whole number, a string or a symbol"))?;
        site.algebra.make_room(if let Meaning::Choice(options) = &meaning { options.len() } else { 0 })?;
        add(site, when, vec![point], Shape::Write { value, meaning, style, ink })?;
    }
    Ok(Value::None)
}

/// The node that a value is written from, what that stands for, and when it is defined.
fn written(site: &Site, value: &Value) -> Option<(NodeId, Meaning, NodeId)> {
    let keys =
        |values: &[Value]| values.iter().map(|value| value.key(&site.algebra.build)).collect::<Option<Arc<[Key]>>>();
    match value {
        Value::Cond(node) => Some((*node, Meaning::Number, NodeId::TRUE)),
        Value::Number(term) if term.bottom == NodeId::ONE => Some((term.top, Meaning::Number, term.defined)),
        Value::Pick(pick) => keys(&pick.options.values).map(|keys| (pick.index, Meaning::Choice(keys), pick.defined)),
        value => keys(std::slice::from_ref(value)).map(|keys| (NodeId::ZERO, Meaning::Choice(keys), NodeId::TRUE)),
    }
}

pub(super) fn shade(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let cells = arguments.flattened(site.algebra)?;
    let fill = named(arguments, "ink", Ink::Black, &INKS)?;
    let size = size(site, arguments, 100)?;
    for (when, cell) in cells.guarded() {
        add(site, when, vec![point_of(cell)?], Shape::Shade { size, fill })?;
    }
    Ok(Value::None)
}

pub(super) fn line(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    use Stroke::*;
    let styles = [
        ("thick", Thick),
        ("double", Double),
        ("thin", Thin),
        ("dotted", Dotted),
        ("arrow", Arrow),
        ("wide", Wide),
        ("medium", Medium),
    ];
    let points = fixed_points(site, arguments)?;
    let stroke = named(arguments, "style", Thick, &styles)?;
    let ink = named(arguments, "ink", if matches!(stroke, Wide | Medium) { Ink::Grey } else { Ink::Black }, &INKS)?;
    let texture = named(arguments, "pattern", None, &PATTERNS)?;
    add(site, NodeId::TRUE, points, Shape::Line { stroke, ink, texture })
}

pub(super) fn circle(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    const USUAL_SIZE: u32 = 80;
    let points = fixed_points(site, arguments)?;
    let fill = named(arguments, "ink", Ink::White, &INKS)?;
    let size = size(site, arguments, USUAL_SIZE)?;
    let rim = arguments.option("rim").map(|_| named(arguments, "rim", Ink::Black, &INKS)).transpose()?;
    let contours = [("round", Contour::Round), ("square", Contour::Square), ("diamond", Contour::Diamond)];
    let contour = named(arguments, "shape", Contour::Round, &contours)?;
    if contour != Contour::Round && points.len() > 1 {
        return Err(
            Error::input("a square or a diamond stands at one place").help("draw one for each cell, in a `for`")
        );
    }
    add(site, NodeId::TRUE, points, Shape::Circle { size, fill, rim, contour })
}

pub(super) fn outline(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    let styles = [
        ("thick", Border::Thick),
        ("dashed", Border::Dashed),
        ("dotted", Border::Dotted),
        ("thin", Border::Thin),
        ("grid", Border::Grid),
    ];
    let cells = arguments.flattened(site.algebra)?;
    let border = named(arguments, "style", Border::Thick, &styles)?;
    let ink = named(arguments, "ink", Ink::Black, &INKS)?;
    if !cells.is_fixed() && matches!(border, Border::Thick) {
        return outline_side_by_side(site, &cells, ink);
    }
    let points = fixed_points(site, arguments)?;
    add(site, NodeId::TRUE, points, Shape::Outline { border, ink })
}

/// For cells that unknowns choose: a side is drawn where its cell is chosen and the cell beyond it is not.
fn outline_side_by_side(site: &mut Site, cells: &List, ink: Ink) -> Result<Value> {
    let mut chosen = BTreeMap::new();
    for (when, cell) in cells.guarded() {
        let any = chosen.entry(point_of(cell)?).or_insert(when);
        *any = site.algebra.build.any([*any, when]);
    }
    for (cell, &inside) in &chosen {
        for (down, right) in ORTHOGONAL {
            let beyond = site.algebra.build.not(chosen.get(&cell.moved(down, right)).copied().unwrap_or(NodeId::FALSE));
            let when = site.algebra.build.all([inside, beyond]);
            let middle = cell.nudged(down, right);
            let ends = vec![middle.nudged(-right.abs(), -down.abs()), middle.nudged(right.abs(), down.abs())];
            add(site, when, ends, Shape::Line { stroke: Stroke::Thick, ink, texture: None })?;
        }
    }
    Ok(Value::None)
}

/// `A` for the first value of a series, `B` for the next different one, and so on to `Z`, `AA`, `AB`.
pub(super) fn tag(site: &mut Site, arguments: &Arguments) -> Result<Value> {
    const LETTERS: usize = 26;
    let mut constant = |given: &Given| {
        let mut flat = List::default();
        site.algebra.flatten_into(&mut flat, &given.value)?;
        site.algebra.step(KEPT + flat.values.len())?;
        given.value.key(&site.algebra.build).ok_or_else(|| given.expected("a constant"))
    };
    let series = constant(&arguments[0])?;
    let value = constant(&arguments[1])?;
    let mut left = site.draft.tags.entry(series).or_default().insert_full(value).0 + 1;
    let mut letters = String::new();
    while left > 0 {
        letters.insert(0, char::from(b'A' + ((left - 1) % LETTERS) as u8));
        left = (left - 1) / LETTERS;
    }
    Ok(Value::Text(letters.into()))
}
