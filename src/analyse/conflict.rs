//! A minimal set of clues that clash, and the standing rules that they break.
//!
//! A puzzle may have many such sets. The search keeps to the plainest kind of clash that there is: a repeated
//! given, or else one that presolve sees, or else any.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::clue::Clues;
use super::shrink::shrink;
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
        let parts: Vec<&[usize]> = clues.iter().map(|clue| &clue.constraints[..]).collect();
        let clashing = minimal(model, &parts, &background, settings)?;

        let mut rules: IndexMap<String, Vec<usize>> = IndexMap::new();
        for at in background {
            rules.entry(instance.describe(&model.constraints[at].origin)).or_default().push(at);
        }
        let stated: Vec<usize> = clashing.iter().flat_map(|&clue| parts[clue]).copied().collect();
        let (names, parts): (Vec<&String>, Vec<&[usize]>) = rules.iter().map(|(name, part)| (name, &part[..])).unzip();
        let broken = minimal(model, &parts, &stated, settings)?;

        let mut places: Vec<Span> = clashing.iter().map(|&clue| clues[clue].span).collect();
        if clashing.is_empty() {
            let origins = broken.iter().flat_map(|&rule| parts[rule]).map(|&at| &model.constraints[at].origin);
            places.extend(origins.map(|origin| origin.calls.as_ref().map_or(origin.span, |calls| calls[0])));
            places.sort_unstable();
            places.dedup();
        }
        let rules = broken.into_iter().map(|rule| names[rule].clone()).collect();
        Ok(Conflict { places, rules, has_clues: !clashing.is_empty() })
    }
}

/// The positions of a minimal set of parts that have no solution together with `fixed`. All of them have none.
fn minimal(model: &Model, parts: &[&[usize]], fixed: &[usize], settings: &Settings) -> Result<Vec<usize>> {
    let mut kept: Vec<usize> = (0..parts.len()).collect();
    for proof in [Proof::Repeat, Proof::Presolve, Proof::Search] {
        let clash = |kept: &[usize]| {
            settings.budget.check()?;
            proof.refutes(model, kept.iter().flat_map(|&part| parts[part]).chain(fixed).copied().collect(), settings)
        };
        if matches!(proof, Proof::Search) || clash(&kept)? {
            kept = shrink(kept, clash)?;
        }
    }
    Ok(kept)
}

impl Proof {
    fn refutes(self, model: &Model, constraints: Vec<usize>, settings: &Settings) -> Result<bool> {
        if let Proof::Repeat = self {
            return Ok(repeats_a_given(model, &constraints));
        }
        let prepared = trial::prepare(model, constraints, settings)?;
        match self {
            Proof::Search => Trial::is_refuted(Trial::new(model, &prepared, prepared.start(), settings)?),
            _ => Ok(!prepared.admits(&mut prepared.start(), &settings.budget)),
        }
    }
}

fn repeats_a_given(model: &Model, constraints: &[usize]) -> bool {
    let conditions = || constraints.iter().map(|&at| model.constraints[at].holds);
    let givens: FxHashMap<VarId, i64> = conditions().filter_map(|condition| model.given(condition)).collect();
    conditions().any(|condition| {
        let (Node::Distinct(items), mut seen) = (model.node(condition), FxHashSet::default()) else { return false };
        items.iter().filter_map(|&item| givens.get(&model.var_of(item)?)).any(|value| !seen.insert(value))
    })
}
