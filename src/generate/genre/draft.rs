//! One run of a setter: a layout by luck, a random solution of it, and the clues that it deals.

use std::rc::Rc;

use rand::{Rng, RngExt};

use super::setter::Setter;
use super::sheet::Sheet;
use super::solution::{self, Remembered};
use super::trial_and_error;
use crate::error::Result;
use crate::ground::Dealer;
use crate::model::key::{Key, Point};
use crate::model::{Luck, Model, VarId};

pub(super) struct Draft {
    luck: Luck,
    solution: Remembered,
    pub sheet: Sheet,
    /// Whether its clues were found by trial and error, which is slow, and cannot be done again in one place.
    pub is_by_trial: bool,
}

/// The part of a grid that is drawn again.
#[derive(Clone, Copy)]
struct Patch {
    middle: Point,
    /// In half cells.
    radius: i32,
}

impl Patch {
    fn has(self, point: Point) -> bool {
        (point.y - self.middle.y).abs().max((point.x - self.middle.x).abs()) <= self.radius
    }

    fn meets(self, key: &Key) -> bool {
        match *key {
            Key::Point(point) => self.has(point),
            Key::Edge(a, b) => {
                self.has(Point { y: self.middle.y.clamp(a.y, b.y), x: self.middle.x.clamp(a.x.min(b.x), a.x.max(b.x)) })
            }
            _ => false,
        }
    }
}

impl Draft {
    pub fn new(setter: &Setter, random: &mut impl Rng) -> Result<Option<Draft>> {
        let order = setter.order;
        let first = |&cell: &Point| (cell, cell.min(setter.symmetry.image(cell, order.height, order.width)));
        let luck = Luck::new(random.random(), order.cells.iter().map(first).collect());
        Draft::drawn(setter, luck, &Remembered::default(), random)
    }

    /// With new luck and new values around a place. Elsewhere the solution stays as far as it can.
    pub fn redrawn(&self, setter: &Setter, middle: Point, random: &mut impl Rng) -> Result<Option<Draft>> {
        let order = setter.order;
        let patch = Patch { middle, radius: [1, 2, 2, 3, 4][random.random_range(0..5)] };
        let mut luck = self.luck.clone();
        // A new layout moves more than new values do, so every other time it is left alone or barely touched.
        let relaid = Patch { radius: if random.random() { 1 } else { patch.radius.min(2) }, middle };
        for &cell in order.cells.iter().filter(|&&cell| relaid.has(cell)) {
            let draw = random.random();
            luck.redraw(cell, draw);
            luck.redraw(luck.first_of_pair(cell), draw);
        }
        let mut kept = self.solution.clone();
        kept.retain(|(_, indices), _| !indices.iter().any(|key| patch.meets(key)));
        Draft::drawn(setter, luck, &kept, random)
    }

    fn drawn(setter: &Setter, luck: Luck, kept: &Remembered, random: &mut impl Rng) -> Result<Option<Draft>> {
        let Setter { order, settings, .. } = setter;
        let mut solution = Remembered::default();
        let mut draw = |model: &Model, wishes: &[VarId]| {
            let values = solution::random(model, wishes, kept, random, settings)?;
            solution.extend(values.iter().flat_map(|values| solution::remembered(model, values)));
            Ok(values)
        };
        let mut dealer = Dealer {
            luck: Rc::new(luck.clone()),
            call: order.call,
            setter: &order.setter,
            draw: &mut draw,
            slots: Vec::new(),
            dealt: None,
            legends: Vec::new(),
        };
        setter.shelf.borrow_mut().deal(order.source.clone(), &settings.budget, &mut dealer)?;
        let Dealer { slots, mut dealt, legends, .. } = dealer;
        let is_by_trial = !legends.is_empty();
        if let Some(rooms) = dealt.take_if(|_| is_by_trial) {
            dealt = trial_and_error::clues(setter, &slots, rooms, &legends, random)?;
        }
        let sheet = dealt.and_then(|dealt| Sheet::new(order, slots, dealt, setter.symmetry));
        Ok(sheet.map(|sheet| Draft { luck, solution, sheet, is_by_trial }))
    }
}
