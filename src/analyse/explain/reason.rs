//! The pieces that an argument is made of: a rule, a clue, or one column of a sum.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::argument::sorted;
use crate::instance::Instance;
use crate::model::{Constraint, Model, Node, Origin, VarId};
use crate::plan::{Fact, FactKind, Part, Plan};

/// The constraints of one call, such as a cage, are one reason if they hold no more unknowns than this.
const MOST_MERGED: usize = 20;

pub(super) struct Reason {
    pub facts: Vec<usize>,
    /// Ascending. Helpers and carries are among them.
    pub vars: Vec<VarId>,
    /// How many of them are part of a solution.
    pub unknowns: usize,
    pub constraint: usize,
    /// For a column, its place from the units and the variable that carries out of it.
    pub column: Option<(usize, Option<VarId>)>,
}

/// All the reasons in a plan that is as written.
pub(super) fn reasons(instance: &Instance, plan: &Plan) -> Vec<Reason> {
    let model = instance.model();
    let facts = Facts { model, plan, vars: plan.facts.iter().map(|fact| vars_of(model, fact)).collect() };
    let (mut reasons, parts) = facts.columns_and_parts();
    // What a built-in genre says of helpers without a description, such as what `region` makes, only defines them.
    let (definitions, parts): (Vec<_>, Vec<_>) = parts.into_iter().partition(|part| {
        let Origin { span, about, clue, .. } = &facts.constraint(part).origin;
        about.is_none() && clue.is_none() && instance.sources.is_built_in(*span) && facts.has_helper(part)
    });
    let (definitions, mut calls) = (Links::new(&facts, &definitions.concat()), IndexMap::<_, Vec<_>>::new());
    for part in parts.into_iter().map(|part| definitions.around(part)) {
        match facts.constraint(&part) {
            constraint @ Constraint { origin: Origin { clue: Some(clue), calls: Some(_), .. }, .. } => {
                calls.entry((clue, instance.describe_as_called(&constraint.origin))).or_default().push(part);
            }
            _ => reasons.push(facts.reason(part, None)),
        }
    }
    for parts in calls.into_values() {
        let whole = facts.reason(parts.concat(), None);
        if whole.unknowns <= MOST_MERGED {
            reasons.push(whole);
        } else {
            reasons.extend(parts.into_iter().map(|part| facts.reason(part, None)));
        }
    }
    reasons
}

/// A plan's facts, each with its variables.
struct Facts<'a> {
    model: &'a Model,
    plan: &'a Plan,
    vars: Vec<Vec<VarId>>,
}

impl Facts<'_> {
    /// Of the first of some facts.
    fn constraint(&self, facts: &[usize]) -> &Constraint {
        &self.model.constraints[self.plan.facts[facts[0]].source.constraint]
    }

    /// A helper, or a variable that the plan made: a carry, or a digit of a product.
    fn is_hidden(&self, var: VarId) -> bool {
        self.model.vars.get(var.index()).is_none_or(|var| var.helper)
    }

    fn has_helper(&self, facts: &[usize]) -> bool {
        facts
            .iter()
            .flat_map(|&fact| &self.vars[fact])
            .any(|var| self.model.vars.get(var.index()).is_some_and(|var| var.helper))
    }

    fn reason(&self, facts: Vec<usize>, column: Option<(usize, Option<VarId>)>) -> Reason {
        let vars = sorted(facts.iter().flat_map(|&fact| &self.vars[fact]).copied());
        let unknowns = vars.iter().filter(|&&var| !self.is_hidden(var)).count();
        Reason { constraint: self.plan.facts[facts[0]].source.constraint, facts, vars, unknowns, column }
    }

    /// The columns of sums, and the facts of every other constraint. Those of one statement that share helpers
    /// stay together.
    fn columns_and_parts(&self) -> (Vec<Reason>, Vec<Vec<usize>>) {
        let mut by_constraint = vec![Vec::new(); self.model.constraints.len()];
        self.plan.facts.iter().enumerate().for_each(|(at, fact)| by_constraint[fact.source.constraint].push(at));
        let (mut reasons, mut parts, mut statements) = (Vec::new(), Vec::new(), IndexMap::<_, Vec<usize>>::new());
        for facts in by_constraint.into_iter().filter(|facts| !facts.is_empty()) {
            let Constraint { holds, origin } = self.constraint(&facts);
            let column = |at: usize| match self.plan.facts[at].part {
                Part::Column { place, carry } => Some((place, carry)),
                _ => None,
            };
            let (columns, workings): (Vec<usize>, Vec<usize>) = facts.iter().partition(|&&at| column(at).is_some());
            if columns.len() > 1 && matches!(self.model.node(*holds), Node::Eq(..)) {
                let workings = Links::new(self, &workings);
                reasons.extend(columns.into_iter().map(|at| self.reason(workings.around(vec![at]), column(at))));
            } else if self.has_helper(&facts) {
                statements.entry((origin.span, origin.clue, &origin.about)).or_default().extend(facts);
            } else {
                parts.push(facts);
            }
        }
        for facts in statements.into_values() {
            let (links, mut taken) = (Links::new(self, &facts), FxHashSet::default());
            for fact in facts {
                if !taken.contains(&fact) {
                    parts.push(links.around(vec![fact]));
                    taken.extend(parts[parts.len() - 1].iter().copied());
                }
            }
        }
        (reasons, parts)
    }
}

/// Some facts, by the hidden variables in them.
struct Links<'a> {
    facts: &'a Facts<'a>,
    facts_of: FxHashMap<VarId, Vec<usize>>,
}

impl<'a> Links<'a> {
    fn new(facts: &'a Facts<'a>, linked: &[usize]) -> Links<'a> {
        let mut facts_of = FxHashMap::<_, Vec<usize>>::default();
        for &fact in linked {
            let hidden = facts.vars[fact].iter().filter(|&&var| facts.is_hidden(var));
            hidden.for_each(|&var| facts_of.entry(var).or_default().push(fact));
        }
        Links { facts, facts_of }
    }

    /// Some facts, and then all that a chain of hidden variables leads to from them.
    fn around(&self, start: Vec<usize>) -> Vec<usize> {
        let (mut facts, mut reached): (IndexSet<usize>, _) = (start.into_iter().collect(), 0);
        while let Some(&fact) = facts.get_index(reached) {
            reached += 1;
            facts.extend(self.facts.vars[fact].iter().filter_map(|var| self.facts_of.get(var)).flatten());
        }
        facts.into_iter().collect()
    }
}

fn vars_of(model: &Model, fact: &Fact) -> Vec<VarId> {
    let FactKind::Opaque = fact.kind else { return fact.kind.vars() };
    let root = fact.source.node;
    let (mut vars, mut stack, mut seen) = (Vec::new(), vec![root], FxHashSet::default());
    while let Some(node) = stack.pop() {
        vars.extend(model.var_of(node));
        model.node(node).for_each_operand(|operand| stack.extend(seen.insert(operand).then_some(operand)));
    }
    vars
}
