//! From a plan to CNF. Each file holds one kind of constraint, and opens with its idea.
//!
//! Everything is made on demand and once. A number is a [`Form`]: a weighted sum of bits and integers. An integer
//! gets direct, order or binary literals only when some constraint asks for them.

mod adder;
mod cardinality;
mod circuit;
mod condition;
mod connected;
mod digit_sets;
mod distinct;
mod estimate;
mod form;
mod gates;
mod implied;
mod integer;
mod linear;
mod number;
mod primes;
mod remainder;
mod runs;
mod table;
mod totalizer;

use dashu_int::IBig;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::CLAUSES;
use crate::model::bounds::Bounds;
use crate::model::{Model, Node, NodeId, VarId};
use crate::presolve::{Domains, Fact, FactKind, Plan};
use crate::sat::lazy::Lazy;
use crate::sat::{Assignment, Cnf, Lit};
use form::Form;
use integer::{IntId, Integer};

pub(crate) use integer::Readout;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The smallest formula, with some constraints left to lazy cuts.
    Search,
    /// As for a search, but with each clause kept whole, for a solver that does its own simplifying.
    ExternalSearch,
    /// A formula that stands alone, in which each small unknown has one literal a value.
    Export,
}

/// A formula, and how to read a solution out of a model of it.
pub(crate) struct Encoding {
    pub cnf: Cnf,
    pub lazy: Vec<Lazy>,
    /// One for each of the model's variables.
    pub readouts: Vec<Readout>,
    /// The solution's own variables that presolve left open.
    open: Vec<VarId>,
}

impl Encoding {
    pub fn values(&self, assignment: &Assignment) -> Vec<i64> {
        self.readouts.iter().map(|readout| readout.value(assignment)).collect()
    }

    /// The clause that rules out one solution. It ranges over the solution's own unknowns, never over helpers.
    pub fn blocking_clause(&self, values: &[i64]) -> Vec<Lit> {
        let mut clause = Vec::with_capacity(self.open.len());
        self.open.iter().for_each(|var| self.readouts[var.index()].differs_from(values[var.index()], &mut clause));
        clause
    }
}

pub(crate) struct Encoder<'a> {
    model: &'a Model,
    plan: &'a Plan,
    domains: &'a Domains,
    purpose: Purpose,
    budget: &'a Budget,
    pub encoding: Encoding,
    integers: Vec<Integer>,
    of_var: Vec<Option<IntId>>,
    lits: FxHashMap<NodeId, Lit>,
    forms: FxHashMap<NodeId, Form>,
    bounds: FxHashMap<NodeId, Bounds>,
    /// Numbers in binary: an offset and bits, the lowest first.
    binaries: FxHashMap<NodeId, (IBig, Vec<Lit>)>,
    divisions: FxHashMap<(NodeId, NodeId), [Form; 2]>,
    conjunctions: FxHashMap<SmallVec<[Lit; 4]>, Lit>,
    /// How far from 0 a power can be in any solution.
    caps: FxHashMap<NodeId, IBig>,
    /// Sums that have been compared with something already.
    compared: FxHashSet<NodeId>,
    /// Conjunctions that have been posted part by part. Posted again, one gets a literal.
    opened: FxHashSet<(NodeId, bool)>,
    /// A constraint that cannot be written out, other than for the number of clauses.
    refusal: Option<Error>,
}

impl<'a> Encoder<'a> {
    /// Encodes all the facts of a plan, over what is left of the domains.
    pub fn new(
        model: &'a Model,
        plan: &'a Plan,
        domains: &'a Domains,
        purpose: Purpose,
        budget: &'a Budget,
    ) -> Result<Encoder<'a>> {
        let encoding = Encoding {
            cnf: Cnf::new(purpose == Purpose::Search).within(budget),
            lazy: Vec::new(),
            readouts: Vec::new(),
            open: Vec::new(),
        };
        let (lits, forms, bounds, binaries, divisions, conjunctions, caps, compared, opened) = Default::default();
        let (integers, of_var) = (Vec::new(), vec![None; domains.len()]);
        let mut encoder = Encoder {
            model,
            plan,
            domains,
            purpose,
            budget,
            encoding,
            integers,
            of_var,
            lits,
            forms,
            bounds,
            binaries,
            divisions,
            conjunctions,
            caps,
            compared,
            opened,
            refusal: None,
        };
        if purpose == Purpose::Export {
            model.solution_vars().for_each(|var| encoder.name_values(var));
        }
        encoder.find_caps();
        // Long counts and distance layers come last, when unit propagation has settled many of their literals.
        let (late, early): (Vec<&Fact>, Vec<&Fact>) = plan.facts.iter().partition(|fact| encoder.is_late(fact));
        early.into_iter().try_for_each(|fact| encoder.fact(fact))?;
        encoder.implied_sums();
        let (layers, counts): (Vec<&Fact>, Vec<&Fact>) =
            late.into_iter().partition(|fact| matches!(fact.kind, FactKind::Holds(..)));
        for stage in [layers, counts].into_iter().filter(|stage| !stage.is_empty()) {
            encoder.encoding.cnf.learn_units();
            stage.into_iter().try_for_each(|fact| encoder.fact(fact))?;
        }
        if let Some(objective) = model.objective {
            encoder.form(objective.value);
            encoder.check().map_err(|error| error.at(objective.span))?;
        }
        encoder.encoding.readouts = (0..model.vars.len() as u32).map(|var| encoder.readout(VarId(var))).collect();
        encoder.encoding.open = model.solution_vars().filter(|&var| domains.value(var).is_none()).collect();
        encoder.check().map(|()| encoder)
    }

    fn is_late(&self, fact: &Fact) -> bool {
        const LONG: usize = 40;
        match &fact.kind {
            FactKind::Linear(linear) => linear.terms.len() > LONG,
            FactKind::Holds(node, _) => {
                matches!(self.model.node(*node), Node::Connected(graph) if graph.radius.is_some())
            }
            _ => false,
        }
    }

    fn fact(&mut self, fact: &Fact) -> Result<()> {
        let before = self.encoding.cnf.len();
        match &fact.kind {
            FactKind::Distinct(vars) => self.distinct_vars(vars),
            FactKind::Table(table) => self.table(table),
            FactKind::Linear(linear) => self.linear_fact(linear),
            FactKind::Runs(cells, lengths) => {
                let cells: Vec<Lit> = cells.iter().map(|&cell| self.var_is(cell, 1)).collect();
                self.require_runs(&cells, lengths, &[]);
            }
            FactKind::Holds(node, truth) => self.post(*node, *truth, &[]),
        }
        const CHECK_EVERY: usize = 1 << 12;
        if before / CHECK_EVERY == self.encoding.cnf.len() / CHECK_EVERY && !self.is_stopped() {
            return Ok(());
        }
        let origin = &self.model.constraints[fact.constraint].origin;
        self.check().map_err(|error| error.at(origin.span).through(origin.calls.as_deref().unwrap_or_default()))
    }

    /// Once this holds the formula is abandoned, and long loops may end early.
    fn is_stopped(&self) -> bool {
        self.encoding.cnf.overflowed() || self.refusal.is_some()
    }

    fn check(&self) -> Result<()> {
        self.budget.check()?;
        match &self.refusal {
            Some(refusal) => Err(refusal.clone()),
            None if self.encoding.cnf.overflowed() => Err(CLAUSES.error()),
            None => Ok(()),
        }
    }

    /// A literal for "the objective is at least as good as this", which may be asked for between solves.
    pub fn objective_reaches(&mut self, target: &IBig) -> Result<Lit> {
        let Some(objective) = self.model.objective else { return Ok(Lit::TRUE) };
        self.compared.insert(objective.value);
        let lit = match objective.maximize {
            true => !self.node_at_most(objective.value, &(target - IBig::ONE)),
            false => self.node_at_most(objective.value, target),
        };
        self.check().map(|()| lit).map_err(|error| error.at(objective.span))
    }

    #[inline]
    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.encoding.cnf.add(clause);
    }

    /// Adds a clause that need only hold where every literal of `unless` is false.
    #[inline]
    fn add_unless(&mut self, unless: &[Lit], clause: impl IntoIterator<Item = Lit>) {
        self.add(clause.into_iter().chain(unless.iter().copied()));
    }

    fn fresh(&mut self) -> Lit {
        self.encoding.cnf.fresh()
    }

    fn simplest(&self, lit: Lit) -> Lit {
        self.encoding.cnf.simplest(lit)
    }
}
