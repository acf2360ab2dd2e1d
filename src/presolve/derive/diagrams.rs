//! Makes one decision diagram of the conditions that a clue puts on one house, in place of those that are opaque.
//!
//! The variables are read in the house's order, and beginnings that leave the same to be required share a state: for
//! a skyscraper clue the tallest so far and the count, for a sandwich the sum that is still missing. With up to nine
//! values, narrowing then finds all that the clue and the house say together. A diagram costs about a clause for each
//! state and value.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::context::Context;
use super::residuals::{Residuals, TermId};
use super::unfold::{Reader, can_read, unfold};
use crate::model::{Model, Node, NodeId, VarId};
use crate::plan::{Condition, Diagram, Domains, Fact, FactKind, HouseId, Layers, Part, Plan};

const MOST_VARS: usize = 16;
/// A condition with more operands than this in all is not read, which bounds the depth of its term too.
const MOST_OPERANDS: usize = 600;
/// A model's other lines are likely to be as hard to unfold.
const MOST_FAILURES: usize = 2;

/// Facts that follow one another, whose variables are all in one house.
struct Line {
    facts: Vec<usize>,
    houses: Vec<HouseId>,
    /// Each variable, as often as it is an operand.
    mentions: Vec<VarId>,
}

pub(super) fn run(context: &Context, plan: &mut Plan) {
    let is_opaque = |fact: &Fact| is_involved(context.model, fact);
    if plan.houses.all().next().is_none() || !plan.facts.iter().any(is_opaque) {
        return;
    }
    let mut lines = Vec::new();
    let clue = |fact: &Fact| {
        let origin = &context.model.constraints[fact.source.constraint].origin;
        origin.clue.or(origin.calls.as_ref().and_then(|calls| calls.last().copied())).unwrap_or(origin.span)
    };
    let mut start = 0;
    for facts in plan.facts.chunk_by(|a, b| clue(a) == clue(b)) {
        if facts.iter().any(is_opaque) {
            lines.extend(lines_among(context.model, plan, start..start + facts.len()));
        }
        start += facts.len();
    }

    let mut compiler =
        Compiler { domains: Domains::new(&plan.domains), residuals: None, unfolded: FxHashMap::default(), failures: 0 };
    let mut is_replaced = vec![false; plan.facts.len()];
    for line in lines {
        if compiler.failures == MOST_FAILURES || context.budget.check().is_err() {
            break;
        }
        let opaque: Vec<usize> = line.facts.iter().copied().filter(|&at| is_opaque(&plan.facts[at])).collect();
        if let Some(&first) = opaque.first()
            && let Some(diagram) = compiler.diagram(context, plan, &line)
        {
            plan.facts[first].kind = FactKind::Diagram(diagram);
            plan.facts[first].part = Part::Diagram;
            for &at in &opaque[1..] {
                is_replaced[at] = true;
            }
        }
    }
    let mut is_replaced = is_replaced.into_iter();
    plan.facts.retain(|_| is_replaced.next() == Some(false));
}

/// Whether a fact is opaque, and more than a clause of values. Such a clause ties in with the house better as it is.
fn is_involved(model: &Model, fact: &Fact) -> bool {
    let is_clause = |items: &[NodeId]| fact.source.truth && items.iter().all(|&item| model.given(item).is_some());
    matches!(fact.kind, FactKind::Opaque)
        && !matches!(model.node(fact.source.node), Node::Or(items) if is_clause(items))
}

fn lines_among(model: &Model, plan: &Plan, facts: std::ops::Range<usize>) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for at in facts.filter(|&at| plan.facts[at].part == Part::Whole) {
        let Some(mentions) = mentions(model, plan, plan.facts[at].source.node) else { continue };
        let Some(&first) = mentions.first() else { continue };
        let mut houses = plan.houses.of(first).to_vec();
        houses.retain(|house| mentions.iter().all(|&var| plan.houses.of(var).binary_search(house).is_ok()));
        match lines.last_mut() {
            _ if houses.is_empty() => {}
            Some(line) if line.houses.iter().any(|house| houses.contains(house)) => {
                line.houses.retain(|house| houses.contains(house));
                line.facts.push(at);
                line.mentions.extend(mentions);
            }
            _ => lines.push(Line { facts: vec![at], houses, mentions }),
        }
    }
    lines
}

/// The variables of a condition, if it can be read and each is in some house.
fn mentions(model: &Model, plan: &Plan, root: NodeId) -> Option<Vec<VarId>> {
    let mut mentions = Vec::new();
    let mut seen = FxHashSet::default();
    let mut unopened = vec![root];
    for _ in 0..MOST_OPERANDS {
        let Some(id) = unopened.pop() else { return Some(mentions) };
        match model.node(id) {
            Node::Var(var) if plan.houses.of(*var).is_empty() => return None,
            Node::Var(var) => mentions.push(*var),
            node if !can_read(node) => return None,
            node if seen.insert(id) => node.for_each_operand(|operand| unopened.push(operand)),
            _ => {}
        }
    }
    None
}

impl Line {
    /// In their house's order, from the end on which more depends.
    fn vars(&self, plan: &Plan) -> Vec<VarId> {
        let mut vars = plan.houses.members(self.houses[0]).to_vec();
        vars.retain(|var| self.mentions.contains(var));
        let count = |var: VarId| self.mentions.iter().filter(|&&mention| mention == var).count();
        if count(vars[0]) < count(vars[vars.len() - 1]) {
            vars.reverse();
        }
        vars
    }
}

struct Compiler {
    domains: Domains,
    /// Kept from one line to the next while they have the same values.
    residuals: Option<Residuals>,
    /// By their term and their length.
    unfolded: FxHashMap<(TermId, usize), Arc<Layers>>,
    failures: usize,
}

impl Compiler {
    fn diagram(&mut self, context: &Context, plan: &Plan, line: &Line) -> Option<Diagram> {
        let vars = line.vars(plan);
        let has_fitting_length = (context.tuning.least_line_vars..=MOST_VARS).contains(&vars.len());
        if !has_fitting_length || !vars.iter().all(|&var| self.domains.is_narrow(var)) {
            return None;
        }
        let values: Arc<[i64]> = self.domains.digits_of(vars.iter().copied())?.into();
        if self.residuals.take_if(|residuals| residuals.values != values).is_some() {
            self.unfolded.clear();
        }
        let residuals = self.residuals.get_or_insert_with(|| Residuals::new(values.clone()));
        let conditions: Vec<Condition> = line.facts.iter().map(|&at| plan.facts[at].source).collect();
        let root = Reader::new(context.model, &vars, residuals).conjunction(&conditions)?;
        let key = (root, vars.len());
        if !self.unfolded.contains_key(&key) {
            let layers = unfold(residuals, root, vars.len(), context.tuning.most_line_steps);
            self.failures += usize::from(layers.is_none());
            self.unfolded.insert(key, layers?.into());
        }
        Some(Diagram { vars, values, layers: self.unfolded[&key].clone() })
    }
}
