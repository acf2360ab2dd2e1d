//! A formula in which each clause belongs to one rule, so that unit propagation on it can name its reasons.
//!
//! Rules share the literals of variables and nothing else, and no unit clause simplifies another clause.

use std::sync::Arc;

use super::encoder::{Task, require};
use super::encoding::Readout;
use super::gates::Gates;
use super::nodes::Translator;
use super::variables::Variables;
use crate::error::Result;
use crate::model::VarId;
use crate::plan::{Fact, FactKind, Houses};
use crate::sat::lazy::Lazy;
use crate::sat::network::Network;
use crate::sat::{Cnf, Lit};

/// Some facts, and the houses that their encodings may lean on.
pub(crate) struct Rule {
    pub facts: Vec<Fact>,
    pub houses: Houses,
}

/// The literals of a variable that has one for each value.
pub(crate) struct Spelling {
    pub direct: Arc<[Lit]>,
    /// For "at least" each value, where it has those.
    pub order: Option<Arc<[Lit]>>,
}

pub(crate) struct Labelled {
    pub cnf: Cnf,
    /// The first clause of each rule. Those before the first rule only say what the literals of variables mean.
    pub starts: Vec<usize>,
    /// Each with its rule.
    pub lazy: Vec<(usize, Lazy)>,
    /// Each with its rule, and the most cells that it may have. Only that they are closed is written out.
    pub regions: Vec<(usize, Network, usize)>,
    /// For each of the plan's variables.
    pub spellings: Vec<Option<Spelling>>,
    /// For each of the model's variables.
    pub readouts: Vec<Readout>,
}

/// The task's plan gives only the variables. Those that are `is_spelled` get a literal for each value.
pub(crate) fn labelled(task: Task, rules: &[Rule], is_spelled: impl Fn(VarId) -> bool) -> Result<Labelled> {
    let gates = Gates::new(task.purpose, task.tuning, task.budget);
    let mut nodes = Translator::new(task.model, Variables::new(gates, task.domains, &task.plan.houses, &[]));
    let is_arithmetic = |fact: &Fact| matches!(fact.kind, FactKind::Linear(_) | FactKind::Opaque);
    let wants_order = rules.iter().flat_map(|rule| &rule.facts).any(is_arithmetic);
    let mut spellings = Vec::new();
    for var in (0..task.domains.len() as u32).map(VarId) {
        spellings.push(is_spelled(var).then(|| spell(&mut nodes, var, wants_order)));
    }

    let mut starts = Vec::new();
    let mut lazy = Vec::new();
    let mut regions = Vec::new();
    for (at, rule) in rules.iter().enumerate() {
        starts.push(nodes.gates().cnf.len());
        nodes.forget();
        nodes.vars.houses = &rule.houses;
        for fact in &rule.facts {
            require(&mut nodes, task.plan, fact);
        }
        for region in std::mem::take(&mut nodes.regions) {
            regions.push((at, region.network(nodes.gates()), region.radius + 1));
        }
        lazy.extend(nodes.gates().lazy.drain(..).map(|constraint| (at, constraint)));
        if nodes.gates().is_stopped() {
            break;
        }
    }
    let readouts = task.model.all_vars().map(|var| nodes.vars.readout(var)).collect();
    nodes.gates().check()?;
    Ok(Labelled { cnf: nodes.vars.ints.gates.cnf, starts, lazy, regions, spellings, readouts })
}

fn spell(nodes: &mut Translator, var: VarId, wants_order: bool) -> Spelling {
    let id = nodes.vars.integer(var);
    let ints = nodes.ints();
    let direct = ints.direct(id);
    let has_order = wants_order || direct.len() > ints.gates.tuning.most_pairwise;
    Spelling { direct, order: has_order.then(|| ints.order(id)) }
}
