//! The pieces that an argument is made of: a rule, a clue, or one column of a sum.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::instance::Instance;
use crate::model::{Constraint, Model, Node, Origin, VarId};
use crate::presolve::{Fact, FactKind, Plan};

/// The constraints of one call, such as a cage, are one reason if they hold no more unknowns than this.
const MOST_MERGED: usize = 20;

pub(super) struct Reason {
    pub facts: Vec<usize>,
    /// Ascending. Helpers and carries are among them.
    pub vars: Vec<VarId>,
    pub constraint: usize,
    /// For a column, its place from the units and the variable that carries out of it.
    pub column: Option<(usize, Option<VarId>)>,
}

/// A constraint in words. One that a rule makes goes by the user's call, which says more than the rule's own text.
pub(super) fn describe(instance: &Instance, Constraint { origin, .. }: &Constraint) -> String {
    let call = origin.calls.as_ref().map(|calls| calls[0]);
    match call.filter(|call| origin.clue.is_some_and(|clue| clue.start == call.start)) {
        Some(span) => instance.describe(&Origin { span, calls: None, ..origin.clone() }),
        None => instance.describe(origin),
    }
}

/// All the reasons in a plan that is as written.
pub(super) fn reasons(instance: &Instance, plan: &Plan) -> Vec<Reason> {
    let model = instance.model();
    let vars: Vec<Vec<VarId>> = plan.facts.iter().map(|fact| vars_of(model, fact)).collect();
    let reason = |facts: Vec<usize>, column| {
        let mut all: Vec<VarId> = facts.iter().flat_map(|&fact| &vars[fact]).copied().collect();
        all.sort_unstable();
        all.dedup();
        Reason { constraint: plan.facts[facts[0]].constraint, facts, vars: all, column }
    };
    let mut by_constraint = vec![Vec::new(); model.constraints.len()];
    plan.facts.iter().enumerate().for_each(|(at, fact)| by_constraint[fact.constraint].push(at));

    let (mut reasons, mut calls) = (Vec::new(), IndexMap::<_, Vec<Vec<usize>>>::new());
    for (constraint, facts) in model.constraints.iter().zip(by_constraint).filter(|(_, facts)| !facts.is_empty()) {
        let (columns, others): (Vec<usize>, Vec<usize>) =
            facts.iter().partition(|&&at| plan.facts[at].column.is_some());
        let origin = &constraint.origin;
        if columns.len() > 1 && matches!(model.node(constraint.holds), Node::Eq(..)) {
            let workings = Workings::new(&others, &vars, model.vars.len());
            reasons.extend(columns.into_iter().map(|at| reason(workings.around(at), plan.facts[at].column)));
        } else if origin.clue.is_some() && origin.calls.is_some() {
            calls.entry((origin.clue, describe(instance, constraint))).or_default().push(facts);
        } else {
            reasons.push(reason(facts, None));
        }
    }
    for parts in calls.into_values() {
        let whole = reason(parts.concat(), None);
        if whole.vars.len() <= MOST_MERGED {
            reasons.push(whole);
        } else {
            reasons.extend(parts.into_iter().map(|facts| reason(facts, None)));
        }
    }
    reasons
}

/// The facts that define the digits of products and quotients in a sum, by the variables that the plan made for them.
struct Workings<'a> {
    facts_of: FxHashMap<VarId, Vec<usize>>,
    vars: &'a [Vec<VarId>],
}

impl<'a> Workings<'a> {
    fn new(facts: &[usize], vars: &'a [Vec<VarId>], first_made: usize) -> Workings<'a> {
        let mut facts_of = FxHashMap::<_, Vec<usize>>::default();
        for &fact in facts {
            let made = vars[fact].iter().filter(|var| var.index() >= first_made);
            made.for_each(|&var| facts_of.entry(var).or_default().push(fact));
        }
        Workings { facts_of, vars }
    }

    /// A column's fact, and all the workings that it reads.
    fn around(&self, column: usize) -> Vec<usize> {
        let (mut facts, mut seen, mut reached) = (vec![column], FxHashSet::default(), 0);
        while let Some(&fact) = facts.get(reached) {
            reached += 1;
            let linked = self.vars[fact].iter().filter_map(|var| self.facts_of.get(var)).flatten();
            facts.extend(linked.filter(|&&other| seen.insert(other)));
        }
        facts
    }
}

fn vars_of(model: &Model, fact: &Fact) -> Vec<VarId> {
    let FactKind::Holds(root, _) = fact.kind else { return fact.kind.vars() };
    let (mut vars, mut stack, mut seen) = (Vec::new(), vec![root], FxHashSet::default());
    while let Some(node) = stack.pop() {
        vars.extend(model.var_of(node));
        model.node(node).for_each_operand(|operand| stack.extend(seen.insert(operand).then_some(operand)));
    }
    vars
}
