//! Cuts a set down to a part from which nothing more can be left out.

use crate::error::Result;

/// Leaves out ever shorter stretches of `kept`, the earliest first, while the rest still `suffices`.
///
/// The result is `kept` itself or has passed the test. It is minimal if no part of a set that fails can pass.
pub(super) fn shrink<T: Copy>(mut kept: Vec<T>, mut suffices: impl FnMut(&[T]) -> Result<bool>) -> Result<Vec<T>> {
    let mut stretch = kept.len();
    loop {
        stretch = stretch.min(kept.len()).div_ceil(2);
        let mut at = 0;
        while at < kept.len() {
            let rest = [&kept[..at], &kept[kept.len().min(at + stretch)..]].concat();
            if suffices(&rest)? {
                kept = rest;
            } else {
                at += stretch;
            }
        }
        if stretch <= 1 {
            return Ok(kept);
        }
    }
}
