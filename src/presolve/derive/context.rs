//! What a pass has beside its plan.

use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::model::{Model, Node, NodeId};
use crate::plan::Plan;
use crate::tuning::Tuning;

pub(crate) struct Context<'a> {
    pub model: &'a Model,
    pub tuning: &'a Tuning,
    pub budget: &'a Budget,
}

impl Context<'_> {
    /// The nodes that some condition keeps from being 0.
    pub fn nonzero(&self, plan: &Plan) -> FxHashSet<NodeId> {
        let mut nonzero = FxHashSet::default();
        for fact in plan.facts.iter().filter(|fact| !fact.source.truth) {
            if let Node::Eq(subject, value) = self.model.node(fact.source.node)
                && value.is_zero()
            {
                nonzero.insert(*subject);
            }
        }
        nonzero
    }
}
