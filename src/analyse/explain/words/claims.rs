//! What is or is not so of some unknowns, in the words of their genre.

use indexmap::IndexMap;

use crate::analyse::explain::deduction::{Claim, Conclusion};
use crate::analyse::explain::subjects::Subjects;
use crate::model::key::{Key, Point};
use crate::model::speech::Phrasing;
use crate::model::unknown::Meaning;
use crate::model::{Model, VarId};
use crate::render::pencil::{alternatives, phrase};
use crate::source::inert;

/// Of more places than this, the rest are only counted.
const MOST_PLACES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Phrasebook<'a> {
    pub model: &'a Model,
    pub subjects: &'a Subjects<'a>,
}

/// A text of `speak` with its places. Of each word `one|many`, the half is taken that agrees with them.
pub(super) fn filled(text: &str, places: &[String]) -> String {
    let agreeing = |word| match str::split_once(word, '|') {
        Some((one, many)) => [one, many][usize::from(places.len() > 1)],
        None => word,
    };
    let words: Vec<&str> = text.split(' ').map(agreeing).collect();
    let mut listed = places[..places.len().min(MOST_PLACES)].to_vec();
    listed.extend((places.len() > MOST_PLACES).then(|| format!("{} more", places.len() - MOST_PLACES)));
    inert(&words.join(" ")).replace('%', &phrase(&listed, if words[0] == "no" { "or" } else { "and" }))
}

/// Clauses that may have an "and" of their own.
fn joined(clauses: &[String]) -> String {
    match clauses {
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        _ => clauses.concat(),
    }
}

impl Phrasebook<'_> {
    /// Sides are named from the cell `near` where they are its own.
    pub fn claims(&self, conclusions: &[Conclusion], near: Option<Point>) -> String {
        let mut groups: IndexMap<(&str, &Claim), Vec<VarId>> = IndexMap::new();
        for Conclusion { var, claim } in conclusions {
            groups.entry((&self.subjects.of(*var).entry.unknown.name, claim)).or_default().push(*var);
        }
        joined(&Vec::from_iter(groups.iter().map(|((_, claim), vars)| self.claim(vars, claim, near))))
    }

    fn claim(&self, vars: &[VarId], claim: &Claim, near: Option<Point>) -> String {
        let phrasing = self.subjects.of(vars[0]).speech.map(|speech| &speech.phrasing);
        if let Some(Phrasing::Truths { when_true, when_false }) = phrasing
            && claim.allows(0) != claim.allows(1)
        {
            return filled(if claim.allows(1) { when_true } else { when_false }, &self.places(vars, near));
        }
        let verb = if vars.len() == 1 { "is" } else { "are" };
        match claim {
            Claim::Among(values) => format!("{} {verb} {}", self.subject(vars, near), self.values(vars[0], values)),
            Claim::Not(values) => format!("{} {verb} not {}", self.subject(vars, near), self.values(vars[0], values)),
        }
    }

    /// Some entries of one array.
    pub fn subject(&self, vars: &[VarId], near: Option<Point>) -> String {
        let first = self.subjects.of(vars[0]);
        let unknown = first.entry.unknown;
        let is_the_grid = self.model.display.unknowns.len() == 1 || unknown.name.rsplit('.').next() == Some("digit");
        match first.speech.map(|speech| &speech.phrasing) {
            Some(Phrasing::Subject { subject, .. }) => filled(subject, &self.places(vars, near)),
            Some(Phrasing::Truths { .. }) => filled("%", &self.places(vars, near)),
            None if is_the_grid && first.entry.point().is_some() && !matches!(unknown.meaning, Meaning::Truth) => {
                filled("%", &self.places(vars, near))
            }
            None => filled("%", &Vec::from_iter(vars.iter().map(|&var| self.subjects.of(var).entry.label()))),
        }
    }

    /// As alternatives.
    pub fn values(&self, var: VarId, values: &[i64]) -> String {
        let subject = self.subjects.of(var);
        match subject.speech.map(|speech| &speech.phrasing) {
            Some(Phrasing::Subject { values: names, .. }) if !names.is_empty() => {
                let domain = &self.model.vars[var.index()].domain;
                phrase(&Vec::from_iter(values.iter().map(|&value| inert(&names[domain.rank(value)]))), "or")
            }
            _ => alternatives(&subject.entry.keys(values.iter().map(|&value| value.into()))),
        }
    }

    pub fn places(&self, vars: &[VarId], near: Option<Point>) -> Vec<String> {
        let mut places: Vec<String> = vars.iter().map(|&var| self.place(var, near)).collect();
        // Sides of one cell name it once: "above and left of r1c1".
        let Some(cell) = near.map(|cell| format!(" {cell}")) else { return places };
        if let Some((last, others)) = places.split_last_mut()
            && others.iter().chain([&*last]).all(|place| place.ends_with(&cell))
        {
            for place in others {
                place.truncate(place.len() - cell.len());
            }
        }
        places
    }

    fn place(&self, var: VarId, near: Option<Point>) -> String {
        let entry = &self.subjects.of(var).entry;
        let index = |key: &&Key| match **key {
            Key::Point(point) => self.point(point),
            Key::Edge(a, b) => self.edge(a, b, near),
            _ => key.to_string(),
        };
        let indices: Vec<String> = entry.unknown.indices(entry.at).iter().map(index).collect();
        indices.join(", ") + &self.of_grid(var)
    }

    /// Which grid a variable is in, if the puzzle has named its grids.
    pub fn of_grid(&self, var: VarId) -> String {
        let grid = self.subjects.get(var).and_then(|subject| subject.entry.unknown.name.rsplit_once('.'));
        grid.map_or_else(String::new, |(grid, _)| format!(" of {}", inert(grid)))
    }

    pub fn point(&self, point: Point) -> String {
        if point.y % 2 == 0 || point.x % 2 == 0 {
            return point.to_string();
        }
        let (down, vertical) = if point.y < self.subjects.last.y { (1, "top") } else { (-1, "bottom") };
        let (right, horizontal) = if point.x < self.subjects.last.x { (1, "left") } else { (-1, "right") };
        format!("the {vertical} {horizontal} corner of {}", point.nudged(down, right))
    }

    fn edge(&self, a: Point, b: Point, near: Option<Point>) -> String {
        let Some([before, after]) = cells_beside(a, b) else {
            return format!("between {} and {}", self.point(a), self.point(b));
        };
        let is_inside = after.y < self.subjects.last.y && after.x < self.subjects.last.x;
        match (near == Some(before) || !is_inside, a.y == b.y) {
            (false, true) => format!("above {after}"),
            (false, false) => format!("left of {after}"),
            (true, true) => format!("below {before}"),
            (true, false) => format!("right of {before}"),
        }
    }
}

/// The cells that an edge lies between, if it is the side of a cell.
pub(super) fn cells_beside(a: Point, b: Point) -> Option<[Point; 2]> {
    let cells = match (b.y - a.y, b.x - a.x) {
        (0, 2) => [a.nudged(-1, 1), a.nudged(1, 1)],
        (2, 0) => [a.nudged(1, -1), a.nudged(1, 1)],
        _ => return None,
    };
    cells[0].as_cell().map(|_| cells)
}
