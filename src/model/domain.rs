//! The values that a variable may take.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Domain {
    /// Both ends are included, and the first is not above the second.
    Range(i64, i64),
    /// Sorted, with no repeats, and not empty.
    Set(Arc<[i64]>),
}

impl Domain {
    /// No value lies further from 0, so the difference of any two fits in an `i64`.
    pub const WIDEST: i64 = 1 << 61;

    pub fn of(mut values: Vec<i64>) -> Option<Domain> {
        values.sort_unstable();
        values.dedup();
        let (&low, &high) = (values.first()?, values.last()?);
        Some(if high.abs_diff(low) == values.len() as u64 - 1 {
            Domain::Range(low, high)
        } else {
            Domain::Set(values.into())
        })
    }

    pub fn ends(&self) -> (i64, i64) {
        match self {
            Domain::Range(low, high) => (*low, *high),
            Domain::Set(values) => (values[0], values[values.len() - 1]),
        }
    }

    pub fn size(&self) -> u64 {
        match self {
            Domain::Range(low, high) => high.abs_diff(*low) + 1,
            Domain::Set(values) => values.len() as u64,
        }
    }

    pub fn contains(&self, value: i64) -> bool {
        match self {
            Domain::Range(low, high) => (*low..=*high).contains(&value),
            Domain::Set(values) => values.binary_search(&value).is_ok(),
        }
    }

    /// How many of the values are below a number.
    pub fn rank(&self, value: i64) -> usize {
        match self {
            Domain::Range(low, high) => (value.clamp(*low, *high + 1) - low) as usize,
            Domain::Set(values) => values.partition_point(|&other| other < value),
        }
    }

    /// The value with this rank.
    pub fn nth(&self, rank: usize) -> i64 {
        match self {
            Domain::Range(low, _) => low + rank as i64,
            Domain::Set(values) => values[rank],
        }
    }

    pub fn values(&self) -> impl Iterator<Item = i64> + Clone {
        let (range, set) = match self {
            Domain::Range(low, high) => (*low..*high + 1, &[][..]),
            Domain::Set(values) => (0..0, &values[..]),
        };
        range.chain(set.iter().copied())
    }
}
