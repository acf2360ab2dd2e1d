//! One deduction of an explanation.

use serde::Serialize;

use super::value::Value;
use crate::analyse;

/// A deduction that narrows one unknown.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The unknown, as a .puz file would write it.
    pub name: String,
    /// The values that are left for it.
    pub values: Vec<Value>,
    /// The rules and clues that the step rests on, in words.
    pub because: Vec<String>,
    /// The step as a sentence, without its full stop.
    pub text: String,
    /// The kind of argument.
    pub technique: Technique,
}

/// A kind of argument. An easier one compares as less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Technique {
    /// All other values are ruled out, or all other places.
    Single,
    /// It follows from one rule.
    OneRule,
    /// It follows from two rules together.
    TwoRules,
    /// It follows from a small group of rules.
    Group,
    /// Only a search of the whole puzzle showed it.
    Search,
}

impl Step {
    pub(super) fn of(step: analyse::Step) -> Step {
        let technique = match step.technique {
            analyse::Technique::Single => Technique::Single,
            analyse::Technique::OneRule => Technique::OneRule,
            analyse::Technique::TwoRules => Technique::TwoRules,
            analyse::Technique::Group => Technique::Group,
            analyse::Technique::Search => Technique::Search,
        };
        let values = step.values.iter().map(Value::of_key).collect();
        Step { name: step.name, values, because: step.because, text: step.text, technique }
    }
}
