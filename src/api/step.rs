//! One deduction of an explanation.

use std::fmt;

use serde::Serialize;

use super::draw::Drawing;
use super::value::Value;
use crate::analyse::{self, Narrowed, Scene};
use crate::error::Error;
use crate::instance::Instance;
use crate::model::Known;
use crate::render::position::{self, Highlights};

/// A deduction: what it rests on, the rules that it uses, and all that it concludes.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The unknown of its first conclusion.
    pub name: String,
    /// The values that are left for that.
    pub values: Vec<Value>,
    /// The rules and clues that the step rests on, in words.
    pub because: Vec<String>,
    /// The step as a sentence, without its full stop.
    pub text: String,
    /// The kind of argument.
    pub technique: Technique,
    /// The name that solvers have for it, such as `naked pair`.
    pub pattern: Option<&'static str>,
    /// Each unknown that it narrows.
    pub conclusions: Vec<Fact>,
    /// The marks that it rests on.
    pub premises: Vec<Fact>,
    #[serde(skip)]
    pub(super) cost: f64,
    #[serde(skip)]
    scene: Scene,
    #[serde(skip)]
    instance: Instance,
}

/// What is still possible for one unknown.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fact {
    /// The unknown, as a .puz file would write it.
    pub name: String,
    /// The values that are left for it.
    pub values: Vec<Value>,
    /// The values that a conclusion rules out, unless the unknown had too many to list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Value>,
}

impl Fact {
    fn of(Narrowed { name, values, removed }: Narrowed) -> Fact {
        let [values, removed] = [values, removed].map(|keys| keys.iter().map(Value::of_key).collect());
        Fact { name, values, removed }
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Step").field(&self.text).finish()
    }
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
    /// It follows from three rules or more.
    Group,
    /// Only a search of the whole puzzle showed it.
    Search,
}

impl Step {
    /// The position with this step's conclusions in it, as `puzc explain --board` prints it. Brackets mark the
    /// conclusions, the premises and what a case passes through. `styled` adds a terminal's colours.
    pub fn board(&self, styled: bool) -> String {
        position::text(&self.instance, &self.known(), &self.highlights(), styled)
    }

    /// The same as a picture with the step's sentence under it, as `puzc explain --svg` writes it.
    ///
    /// # Errors
    ///
    /// None at present: a puzzle without a picture is drawn as a table.
    pub fn draw(&self) -> Result<Drawing, Error> {
        let sentence = format!("{}.", self.text);
        let svg = position::svg(&self.instance, &self.known(), &self.highlights(), Some(&sentence));
        Ok(Drawing::of(&self.instance, svg))
    }

    /// What a placed value crosses out elsewhere is left for the next board, so the premises stand as they were used.
    fn known(&self) -> Known {
        let mut known = self.scene.before.clone();
        for &var in &self.scene.concluded {
            known.set(var, self.scene.after.of(var).clone());
        }
        known
    }

    fn highlights(&self) -> Highlights<'_> {
        let Scene { before, concluded, premises, supposed, unplaced, .. } = &self.scene;
        Highlights { concluded, premises, supposed, unplaced, before: Some(before) }
    }

    pub(super) fn of(step: analyse::Step, instance: &Instance) -> Step {
        let technique = match step.technique {
            analyse::Technique::Single => Technique::Single,
            analyse::Technique::OneRule => Technique::OneRule,
            analyse::Technique::TwoRules => Technique::TwoRules,
            analyse::Technique::Group => Technique::Group,
            analyse::Technique::Search => Technique::Search,
        };
        let conclusions: Vec<Fact> = step.conclusions.into_iter().map(Fact::of).collect();
        Step {
            name: conclusions[0].name.clone(),
            values: conclusions[0].values.clone(),
            because: step.because,
            text: step.text,
            technique,
            pattern: step.pattern,
            conclusions,
            premises: step.premises.into_iter().map(Fact::of).collect(),
            cost: step.cost,
            scene: step.scene,
            instance: instance.clone(),
        }
    }
}
