//! Font sizes.

/// Of a sum that is the whole puzzle.
pub(super) const HEADLINE: f64 = 28.0;
/// Of anything that is set beside a puzzle.
pub(super) const NOTE: f64 = 16.0;
pub(super) const TITLE: f64 = 20.0;
pub(super) const BYLINE: f64 = 14.0;
/// Of the rules in words.
pub(super) const RULES: f64 = 11.5;
