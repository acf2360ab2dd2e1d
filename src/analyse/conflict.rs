//! A minimal set of clues that clash, and the standing rules that they break.
//!
//! A puzzle may have many such sets. The search keeps to the plainest kind of clash that there is: a repeated
//! given, or else one that presolve sees, or else any.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::clue::Clues;
use super::shrink::shrink;
use super::sorted::sorted;
use super::trial::{self, Trial};
use crate::error::Result;
use crate::instance::Instance;
use crate::model::{Model, Node, VarId};
use crate::search::Settings;
use crate::source::Span;

pub(crate) struct Conflict {
    /// In reading order. Where the rules clash with no help from a clue, the text that brings them in.
    pub places: Vec<Span>,
    /// In words. With these alone the clues still clash, and without any one of them they do not.
    pub rules: Vec<String>,
    pub has_clues: bool,
}

#[derive(Clone, Copy)]
enum Proof {
    Repeat,
    Presolve,
    Search,
}

impl Conflict {
    /// For a puzzle with no solution.
    pub fn find(instance: &Instance, settings: &Settings) -> Result<Conflict> {
        let model = instance.model();
        let Clues { clues, background } = Clues::of(model);
        let clue_parts: Vec<&[usize]> = clues.iter().map(|clue| &clue.constraints[..]).collect();
        let clashing = minimal(model, &clue_parts, &background, settings)?;

        let mut rules: IndexMap<String, Vec<usize>> = IndexMap::new();
        for at in background {
            rules.entry(instance.describe(&model.constraints[at].origin)).or_default().push(at);
        }
        let rule_parts: Vec<&[usize]> = rules.values().map(Vec::as_slice).collect();
        let stated: Vec<usize> = clashing.iter().flat_map(|&clue| clue_parts[clue]).copied().collect();
        let broken = minimal(model, &rule_parts, &stated, settings)?;

        let has_clues = !clashing.is_empty();
        let places = if has_clues {
            clashing.iter().map(|&clue| clues[clue].span).collect()
        } else {
            let constraints = broken.iter().flat_map(|&rule| rule_parts[rule]);
            sorted(constraints.map(|&at| model.constraints[at].origin.outermost()))
        };
        let rules = broken.into_iter().map(|rule| rules.keys()[rule].clone()).collect();
        Ok(Conflict { places, rules, has_clues })
    }
}

/// The positions of a minimal set of parts that have no solution together with `fixed`. All of them have none.
fn minimal(model: &Model, parts: &[&[usize]], fixed: &[usize], settings: &Settings) -> Result<Vec<usize>> {
    let mut kept: Vec<usize> = (0..parts.len()).collect();
    for proof in [Proof::Repeat, Proof::Presolve, Proof::Search] {
        let clash = |kept: &[usize]| {
            settings.budget.check()?;
            let constraints = kept.iter().flat_map(|&part| parts[part]).chain(fixed);
            proof.refutes(model, constraints.copied().collect(), settings)
        };
        if matches!(proof, Proof::Search) || clash(&kept)? {
            kept = shrink(kept, clash)?;
        }
    }
    Ok(kept)
}

impl Proof {
    fn refutes(self, model: &Model, constraints: Vec<usize>, settings: &Settings) -> Result<bool> {
        match self {
            Proof::Repeat => Ok(repeats_a_given(model, &constraints)),
            Proof::Presolve => {
                let prepared = trial::prepare(model, constraints, settings)?;
                Ok(!prepared.admits(&mut prepared.start(), &settings.budget))
            }
            Proof::Search => {
                let prepared = trial::prepare(model, constraints, settings)?;
                Trial::is_refuted(Trial::new(model, &prepared, prepared.start(), settings)?)
            }
        }
    }
}

fn repeats_a_given(model: &Model, constraints: &[usize]) -> bool {
    let conditions = || constraints.iter().map(|&at| model.constraints[at].holds);
    let givens: FxHashMap<VarId, i64> = conditions().filter_map(|condition| model.given(condition)).collect();
    for condition in conditions() {
        let Node::Distinct(items) = model.node(condition) else { continue };
        let mut values = items.iter().filter_map(|&item| givens.get(&model.var_of(item)?));
        let mut seen = FxHashSet::default();
        if values.any(|value| !seen.insert(value)) {
            return true;
        }
    }
    false
}
