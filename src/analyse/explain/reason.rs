//! The pieces that an argument is made of: a rule, a clue, or one column of a sum.

use dashu_int::IBig;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::analyse::sorted::sorted;
use crate::graph::breadth_first;
use crate::instance::Instance;
use crate::model::{Constraint, Gloss, Model, Node, NodeId, VarId};
use crate::plan::{Fact, FactKind, Part, Plan};

/// The constraints of one call, such as a cage, are one reason if they hold no more unknowns than this.
const MOST_MERGED: usize = 20;

/// Some reasons, by their ascending indices.
pub(super) type Group = Vec<usize>;

/// Facts that are cited together or not at all, by their indices in the plan. The first names the bundle.
type Bundle = Vec<usize>;

pub(super) struct Reason {
    pub facts: Vec<usize>,
    /// Ascending. Helpers and carries are among them.
    pub vars: Vec<VarId>,
    /// How many of them are part of a solution.
    pub unknowns: usize,
    pub constraint: usize,
    pub column: Option<Column>,
    /// Whether it is one `distinct` and nothing else.
    pub is_house: bool,
    /// For a `region`, how many cells it has at least where its start is in it.
    pub least_size: usize,
}

/// Where the facts go that only define helpers, such as those of a `region`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Definitions {
    /// With each reason that uses the helpers, so that it can be judged alone.
    Joined,
    /// In reasons of their own, so that each fact is in just one.
    Apart,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    /// From the units.
    pub place: usize,
    /// The variable that carries out of it.
    pub carry: Option<VarId>,
}

/// All the reasons in a faithful plan.
pub(super) fn reasons(instance: &Instance, plan: &Plan, definitions: Definitions) -> Vec<Reason> {
    let facts = Facts::of(instance.model(), plan);
    let (mut reasons, bundles) = match definitions {
        Definitions::Apart => facts.regions_and_bundles(),
        Definitions::Joined => {
            let (columns, bundles) = facts.columns_and_bundles();
            (columns, facts.with_definitions(bundles))
        }
    };
    let mut calls = IndexMap::<_, Vec<Bundle>>::new();
    for bundle in bundles {
        let origin = &facts.constraint(&bundle).origin;
        match origin.clue {
            Some(clue) if origin.calls.is_some() && origin.gloss == Gloss::None => {
                calls.entry((clue, instance.describe_as_called(origin))).or_default().push(bundle);
            }
            _ => reasons.push(facts.reason(bundle, None)),
        }
    }
    for bundles in calls.into_values() {
        let whole = facts.reason(bundles.concat(), None);
        if whole.unknowns <= MOST_MERGED {
            reasons.push(whole);
        } else {
            reasons.extend(bundles.into_iter().map(|bundle| facts.reason(bundle, None)));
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

impl<'a> Facts<'a> {
    fn of(model: &'a Model, plan: &'a Plan) -> Facts<'a> {
        Facts { model, plan, vars: plan.facts.iter().map(|fact| vars_of(model, fact)).collect() }
    }

    fn constraint(&self, bundle: &[usize]) -> &'a Constraint {
        &self.model.constraints[self.plan.facts[bundle[0]].source.constraint]
    }

    fn column(&self, fact: usize) -> Option<Column> {
        match self.plan.facts[fact].part {
            Part::Column { place, carry } => Some(Column { place, carry }),
            _ => None,
        }
    }

    /// A helper, or a variable that the plan made: a carry, or a digit of a product.
    fn is_hidden(&self, var: VarId) -> bool {
        self.model.vars.get(var.index()).is_none_or(|var| var.helper)
    }

    fn has_helper(&self, bundle: &[usize]) -> bool {
        let mut vars = bundle.iter().flat_map(|&fact| &self.vars[fact]);
        vars.any(|var| self.model.vars.get(var.index()).is_some_and(|var| var.helper))
    }

    fn reason(&self, facts: Bundle, column: Option<Column>) -> Reason {
        let vars = sorted(facts.iter().flat_map(|&fact| &self.vars[fact]).copied());
        let unknowns = vars.iter().filter(|&&var| !self.is_hidden(var)).count();
        let constraint = self.plan.facts[facts[0]].source.constraint;
        let is_house = matches!(facts[..], [only] if matches!(self.plan.facts[only].kind, FactKind::Distinct(_)));
        Reason { facts, vars, unknowns, constraint, column, is_house, least_size: 1 }
    }

    fn by_constraint(&self) -> impl Iterator<Item = Bundle> {
        let mut bundles = vec![Vec::new(); self.model.constraints.len()];
        for (at, fact) in self.plan.facts.iter().enumerate() {
            bundles[fact.source.constraint].push(at);
        }
        bundles.into_iter().filter(|bundle| !bundle.is_empty())
    }

    /// Each `region` with the limits on its size, and the facts of every other constraint.
    fn regions_and_bundles(&self) -> (Vec<Reason>, Vec<Bundle>) {
        let mut regions: Vec<(Bundle, usize)> = Vec::new();
        let mut region_of = FxHashMap::default();
        let mut bundles = Vec::new();
        for bundle in self.by_constraint() {
            let constraint = self.constraint(&bundle);
            if let Node::Region(region) = self.model.node(constraint.holds) {
                let helpers: Vec<VarId> =
                    region.inside[1..].iter().filter_map(|&node| self.model.var_of(node)).collect();
                region_of.extend(helpers.first().map(|&first| (first, (regions.len(), helpers.clone()))));
                regions.push((bundle, 1));
            } else if let (Gloss::Region(_), Some((own, _))) = (constraint.origin.gloss, regions.last_mut()) {
                own.extend(bundle);
            } else if let [fact] = bundle[..]
                && let Some((at, helpers)) = self.vars[fact].iter().find_map(|var| region_of.get(var))
                && let Some(least) = self.least_total(fact, helpers)
            {
                regions[*at].0.push(fact);
                regions[*at].1 = regions[*at].1.max(least + 1);
            } else {
                bundles.push(bundle);
            }
        }
        let reason = |(bundle, least_size): (Bundle, usize)| {
            // The statement that gives a region its size also has the best name for it.
            let constraint = self.plan.facts[bundle[bundle.len() - 1]].source.constraint;
            Reason { least_size, constraint, ..self.reason(bundle, None) }
        };
        (regions.into_iter().map(reason).collect(), bundles)
    }

    /// How many of some truths a fact needs at least, if it gives a total to them and to at most one truth more.
    fn least_total(&self, fact: usize, truths: &[VarId]) -> Option<usize> {
        let source = self.plan.facts[fact].source;
        let (Node::Eq(sum, total), true) = (self.model.node(source.node), source.truth) else { return None };
        let Node::Sum(terms, constant) = self.model.node(*sum) else { return None };
        let is_counted = |node| self.model.var_of(node).is_some_and(|var| truths.binary_search(&var).is_ok());
        let mut others = terms.iter().filter(|(factor, node)| !(factor.is_one() && is_counted(*node)));
        let is_truth = |node| match self.model.var_of(node) {
            Some(var) => self.plan.domain(var).ends() == (0, 1),
            None => self.model.node(node).is_condition(),
        };
        let most_of_other = match others.next() {
            None if terms.len() == truths.len() => IBig::ZERO,
            Some((factor, node)) if terms.len() == truths.len() + 1 && is_truth(*node) => {
                factor.clone().max(IBig::ZERO)
            }
            _ => return None,
        };
        others.next().is_none().then(|| usize::try_from(total - constant - most_of_other).unwrap_or(0))
    }

    /// The columns of sums, and the facts of every other constraint. Those of one statement that share helpers
    /// stay together.
    fn columns_and_bundles(&self) -> (Vec<Reason>, Vec<Bundle>) {
        let mut reasons = Vec::new();
        let mut bundles = Vec::new();
        let mut statements = IndexMap::<_, Vec<usize>>::new();
        for facts in self.by_constraint() {
            let Constraint { holds, origin } = self.constraint(&facts);
            let (columns, workings): (Vec<usize>, Vec<usize>) =
                facts.iter().partition(|&&fact| self.column(fact).is_some());
            if columns.len() > 1 && matches!(self.model.node(*holds), Node::Eq(..)) {
                let workings = Links::new(self, &workings);
                for fact in columns {
                    reasons.push(self.reason(workings.around([fact]), self.column(fact)));
                }
            } else if self.has_helper(&facts) {
                statements.entry((origin.span, origin.clue, &origin.about)).or_default().extend(facts);
            } else {
                bundles.push(facts);
            }
        }
        for facts in statements.into_values() {
            bundles.extend(self.components(&facts));
        }
        (reasons, bundles)
    }

    /// Splits some facts into bundles that share no hidden variable.
    fn components(&self, facts: &[usize]) -> Vec<Bundle> {
        let links = Links::new(self, facts);
        let mut components = Vec::new();
        let mut taken = FxHashSet::default();
        for &fact in facts {
            if !taken.contains(&fact) {
                let component = links.around([fact]);
                taken.extend(component.iter().copied());
                components.push(component);
            }
        }
        components
    }

    /// What a standing rule says of helpers without a description, such as what `region` makes, only defines them.
    fn is_definition(&self, bundle: &[usize]) -> bool {
        let origin = &self.constraint(bundle).origin;
        origin.about.is_none() && origin.clue.is_none() && self.has_helper(bundle)
    }

    /// Each bundle with the definitions of its helpers. A definition that nothing else uses stands for itself.
    fn with_definitions(&self, bundles: Vec<Bundle>) -> Vec<Bundle> {
        let (definitions, uses): (Vec<Bundle>, Vec<Bundle>) =
            bundles.into_iter().partition(|bundle| self.is_definition(bundle));
        let links = Links::new(self, &definitions.concat());
        let mut bundles: Vec<Bundle> = uses.into_iter().map(|bundle| links.around(bundle)).collect();
        let used: FxHashSet<usize> = bundles.iter().flatten().copied().collect();
        bundles.extend(definitions.into_iter().filter(|definition| !used.contains(&definition[0])));
        bundles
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
            for &var in facts.vars[fact].iter().filter(|&&var| facts.is_hidden(var)) {
                facts_of.entry(var).or_default().push(fact);
            }
        }
        Links { facts, facts_of }
    }

    /// Some facts, and then all that a chain of hidden variables leads to from them.
    fn around(&self, start: impl IntoIterator<Item = usize>) -> Bundle {
        let mut seen = FxHashSet::default();
        let linked =
            |fact: usize, _| self.facts.vars[fact].iter().filter_map(|var| self.facts_of.get(var)).flatten().copied();
        breadth_first(start, |fact| seen.insert(fact), linked).into_iter().map(|(fact, _)| fact).collect()
    }
}

fn vars_of(model: &Model, fact: &Fact) -> Vec<VarId> {
    let FactKind::Opaque = fact.kind else { return fact.kind.vars() };
    let operands = |node, _| {
        let mut operands = SmallVec::<[NodeId; 4]>::new();
        model.node(node).for_each_operand(|operand| operands.push(operand));
        operands
    };
    let mut seen = FxHashSet::default();
    let nodes = breadth_first([fact.source.node], |node| seen.insert(node), operands);
    nodes.into_iter().filter_map(|(node, _)| model.var_of(node)).collect()
}
