//! How large a power can be, given the one required comparison that it is a term of. Its circuit need be no wider.

use dashu_base::Abs;
use dashu_int::IBig;

use super::translator::Translator;
use crate::model::bounds::Bounds;
use crate::model::{Node, NodeId, number};

/// Notes the caps of the powers in a condition that must be true.
pub(in crate::encode) fn find(nodes: &mut Translator, condition: NodeId) {
    let model = nodes.model;
    let (Node::Eq(sum, target) | Node::Le(sum, target)) = model.node(condition) else { return };
    let is_equation = matches!(model.node(condition), Node::Eq(..));
    let alone = [(IBig::ONE, *sum)];
    let terms = if let Node::Sum(terms, _) = model.node(*sum) { &terms[..] } else { &alone };
    for (factor, power) in terms.iter().filter(|(_, term)| matches!(model.node(*term), Node::Pow(..))) {
        let mut room = Bounds::exactly(target.clone());
        for (factor, other) in terms.iter().filter(|(_, other)| other != power) {
            room.add(&-factor, &nodes.node_bounds(*other));
        }
        let own = nodes.node_bounds(*power);
        let reach = match (own.is_natural(), number::is_negative(factor)) {
            (true, false) => room.high,
            (true, true) if is_equation => -room.low,
            _ if is_equation => room.magnitude(),
            _ => continue,
        };
        nodes.caps.insert(*power, (reach / factor.abs()).clamp(IBig::ZERO, own.magnitude()));
    }
}
