//! The bounds of a model's nodes when its variables have narrower domains than they were declared with.

use rustc_hash::FxHashMap;

use super::bounds::{self, Bounds};
use super::{Model, NodeId, VarId};
use crate::limits::deeper;

/// Each node's bounds are worked out once, so the ends of the variables must stay as they are.
#[derive(Default)]
pub(crate) struct NodeBounds(FxHashMap<NodeId, Bounds>);

impl NodeBounds {
    pub fn of(&mut self, model: &Model, id: NodeId, ends: &dyn Fn(VarId) -> (i64, i64)) -> Bounds {
        if let Some(known) = self.0.get(&id) {
            return known.clone();
        }
        let node = model.node(id);
        if !node.is_condition() {
            deeper(|| node.for_each_operand(|operand| _ = self.of(model, operand, ends)));
        }
        let bounds = bounds::of_node(node, model.base, ends, |operand| &self.0[&operand]);
        self.0.insert(id, bounds.clone());
        bounds
    }
}
