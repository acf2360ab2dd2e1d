//! Font sizes.

/// Of a sum that is the whole puzzle.
pub(super) const HEADLINE: f64 = 28.0;
/// Of anything that is set beside a puzzle.
pub(super) const NOTE: f64 = 16.0;
