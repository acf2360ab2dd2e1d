//! The puzzle with some of its clues or entries framed.

use std::collections::{BTreeMap, BTreeSet};

use super::board::drawn_pictures;
use super::figure::Figure;
use super::position::{add_margins, noted};
use crate::instance::Instance;
use crate::model::key::Point;
use crate::model::{Model, VarId};
use crate::render::position::{Emphasis, Position, Reach, Sight, Slot};
use crate::source::Span;

/// What a check of a puzzle points out.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    Spare(Vec<Span>),
    Clash(Vec<Span>),
    Difference(Vec<VarId>),
}

/// `None` if nothing that was found has a place in a picture.
pub(crate) fn framed(instance: &Instance, finding: &Finding) -> Option<String> {
    let instance = &instance.whole();
    let model = instance.model();
    let (emphasis, clues, mut vars) = match finding {
        Finding::Spare(clues) => (Emphasis::Concluded, &clues[..], Vec::new()),
        Finding::Clash(clues) => (Emphasis::Premise, &clues[..], Vec::new()),
        Finding::Difference(vars) => (Emphasis::Supposed, &[][..], vars.clone()),
    };
    let slots = Slot::all(instance);
    let position = Position::played(instance, &slots, &[]);
    let pictures = drawn_pictures(instance);
    let mut sights = Vec::new();
    // Each with the index of its sight.
    let mut places: BTreeMap<VarId, Vec<(usize, Point)>> = BTreeMap::new();
    for (at, picture) in &pictures {
        let sight = Sight::of(&position, picture);
        for (slot, reach) in Reach::all(&slots, *at, &sight, pictures.len() == 1) {
            let Some(var) = slots[slot].var else { continue };
            places.entry(var).or_default().extend(framed_points(&reach).into_iter().map(|point| (sights.len(), point)));
        }
        sights.push(sight);
    }

    let mut frames = BTreeSet::new();
    for &clue in clues {
        let mut printed = Vec::new();
        for (sight, (_, picture)) in pictures.iter().enumerate() {
            let own = picture.clues.iter().filter(|&&(entry, _)| holds(entry, clue));
            printed.extend(own.map(|&(_, point)| (sight, point)));
        }
        if printed.is_empty() {
            vars.extend(local_vars(model, clue, &places));
        }
        frames.extend(printed);
    }
    frames.extend(vars.iter().filter_map(|var| places.get(var)).flatten());
    frames.first()?;
    for (sight, point) in frames {
        sights[sight].notes.entry(point).or_default().emphasis = Some(emphasis);
    }
    let mut figures = Vec::new();
    for sight in &sights {
        let mut figure = noted(sight);
        add_margins(&mut figure, sight);
        figures.push(figure);
    }
    Some(Figure::gallery(figures).document())
}

fn framed_points(reach: &Reach) -> Vec<Point> {
    match reach {
        Reach::Span(from, to) => vec![*from, *to],
        Reach::Along(points) => vec![points[points.len() / 2]],
        _ => reach.points(),
    }
}

fn holds(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.start <= inner.start && inner.end <= outer.end
}

/// The variables with a place that a clue reads. A rule that reads nearly all of them has no place of its own.
fn local_vars<T>(model: &Model, clue: Span, places: &BTreeMap<VarId, T>) -> Vec<VarId> {
    let constraints = model.constraints.iter().filter(|constraint| constraint.origin.clue == Some(clue));
    let nodes = model.reachable(constraints.map(|constraint| constraint.holds));
    let mut vars: Vec<VarId> = nodes.into_iter().filter_map(|node| model.var_of(node)).collect();
    vars.retain(|var| places.contains_key(var));
    let is_global = vars.len() > 1 && 4 * vars.len() > 3 * places.len();
    if is_global { Vec::new() } else { vars }
}
