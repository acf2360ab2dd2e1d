//! The name of each pattern, and its argument.

use super::Speaker;
use crate::analyse::explain::deduction::Pattern;

pub(super) fn name(_: &Pattern) -> &'static str {
    "pattern"
}

pub(super) fn argument(_: &Speaker, _: &Pattern) -> String {
    String::new()
}
