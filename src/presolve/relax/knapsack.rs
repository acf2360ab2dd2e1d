//! Keeps one row of a relaxation whole, by tabulating its partial sums: the dynamic program for a knapsack.
//!
//! The relaxation fills a row to the brim with a fraction of an item. Whole items leave room or cost more, and the
//! table tells how much, for the row as a whole and for each value (Trick, "A dynamic programming approach for
//! consistency and propagation for knapsack constraints", 2003). Only sums that fit a gap are kept.

use rustc_hash::FxHashMap;

use crate::model::VarId;

/// A term of the row.
pub(super) struct Item {
    pub var: VarId,
    pub weight: i64,
    /// Each value that fits the gap, in order, with its excess.
    pub choices: Vec<(i64, i128)>,
}

pub(super) struct Knapsack {
    pub items: Vec<Item>,
    /// The sums that fit the gap.
    pub low: i64,
    pub high: i64,
    /// The row's own excess for each step up from `low` or, if negative, down from `high`.
    pub slope: i128,
    pub gap: i128,
}

pub(super) enum Packing {
    /// Nothing fits the gap.
    Impossible,
    Possible {
        least_excess: i128,
        /// Each variable with the least and the greatest value that it has in a packing.
        ends: Vec<(VarId, i64, i64)>,
    },
}

/// The least excess for each partial sum.
type Layer = FxHashMap<i64, i128>;

fn keep_least(layer: &mut Layer, sum: i64, excess: i128) {
    let least = layer.entry(sum).or_insert(excess);
    *least = excess.min(*least);
}

impl Item {
    fn reach(&self) -> (i64, i64) {
        let ends = [self.choices[0].0, self.choices[self.choices.len() - 1].0].map(|value| value * self.weight);
        (ends[0].min(ends[1]), ends[0].max(ends[1]))
    }
}

impl Knapsack {
    /// `None` if the steps run out.
    pub fn pack(&self, steps: &mut usize) -> Option<Packing> {
        let mut layers = self.beginnings(steps)?;
        let brim = if self.slope < 0 { self.high } else { self.low };
        let totals = layers.pop().expect("there is a layer before the first item").into_keys();
        let mut endings: Layer = totals.map(|sum| (sum, self.slope * i128::from(sum - brim))).collect();
        let mut ends = Vec::new();
        for (item, beginnings) in self.items.iter().zip(&layers).rev() {
            let mut earlier = Layer::default();
            let mut low = i64::MAX;
            let mut high = i64::MIN;
            for (&sum, &spent) in beginnings {
                for &(value, excess) in &item.choices {
                    let Some(&rest) = endings.get(&(sum + item.weight * value)) else { continue };
                    if spent + excess + rest <= self.gap {
                        keep_least(&mut earlier, sum, excess + rest);
                        low = low.min(value);
                        high = high.max(value);
                    }
                }
            }
            ends.push((item.var, low, high));
            endings = earlier;
        }
        Some(endings.get(&0).map_or(Packing::Impossible, |&least_excess| Packing::Possible { least_excess, ends }))
    }

    /// The sums of none of the items, of the first, and so on, from which the row can still be met.
    fn beginnings(&self, steps: &mut usize) -> Option<Vec<Layer>> {
        let mut low = self.low - self.items.iter().map(|item| item.reach().1).sum::<i64>();
        let mut high = self.high - self.items.iter().map(|item| item.reach().0).sum::<i64>();
        let mut layers = vec![Layer::from_iter([(0, 0)])];
        for (at, item) in self.items.iter().enumerate() {
            *steps = steps.checked_sub(layers[at].len() * item.choices.len())?;
            low += item.reach().1;
            high += item.reach().0;
            let mut next = Layer::default();
            for (&sum, &spent) in &layers[at] {
                for &(value, excess) in &item.choices {
                    let sum = sum + item.weight * value;
                    if (low..=high).contains(&sum) && spent + excess <= self.gap {
                        keep_least(&mut next, sum, spent + excess);
                    }
                }
            }
            layers.push(next);
        }
        Some(layers)
    }
}
